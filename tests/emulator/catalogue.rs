//! Picking, listing and extracting the files of a tape or disk.

use std::fs;

use crate::making::{code_file, tape_file, words, zip};
use crate::support::Desk;

const CLUB_TAPE: &str = "#! zmakebas -n menu -a 10\n10 PRINT \"menu runs\"\n\
    #! zmakebas -n Game\n10 PRINT \"game runs\"\n\
    #! zmakebas -n 1 -a 20\n10 STOP\n20 PRINT \"last runs\"\n";

fn names_in(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(desk.path(folder)).unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// An Oliger disk of 40 tracks on each of two sides, with one track for each file of a TAP.
pub fn oliger_disk(mut tap: &[u8]) -> Vec<u8> {
    const TRACK: usize = 5120;
    let mut image = vec![0; 80 * TRACK];
    image[0x600..0x604].copy_from_slice(&[40, 2, 79, 0]);
    let (mut directory, mut index) = (Vec::new(), 1);
    while let Some(header) = tap.get(3..20) {
        let length = usize::from(u16::from_le_bytes([header[11], header[12]]));
        let place = [index as u8 / 2, index as u8 % 2, 1];
        directory.extend([&header[1..11], &header[..1], &header[11..], &place].concat());
        image[index * TRACK..][..length].copy_from_slice(&tap[24..][..length]);
        (tap, index) = (&tap[25 + length..], index + 1);
    }
    directory.push(0x80);
    image[0x620..][..directory.len()].copy_from_slice(&directory);
    image[0x604] = 80 - index as u8;
    image
}

fn with_tape_and_disk() -> Desk {
    let desk = Desk::new();
    let disk = oliger_disk(&desk.make_tape("club", CLUB_TAPE));
    desk.write("disk.zip", zip(&[("CLUB.IMG", &disk)]));
    desk.write("club.img", disk);
    desk
}

#[test]
fn a_program_is_picked_by_its_name_or_its_place() {
    let desk = with_tape_and_disk();
    for file in ["club.tap", "club.bas", "club.img", "disk.zip"] {
        // A name comes before a place that is spelled the same.
        for (choice, text) in [
            ("game", "game runs"),
            ("2", "game runs"),
            ("1", "last runs"),
        ] {
            desk.run(&[file, "--program", choice], &format!("until \"{text}\""))
                .succeeded();
            let listing = desk.ts2068(&["list", file, "--program", choice]);
            assert!(listing.succeeded().contains(text));
        }
        desk.run(&[file, "--program", "4"], "text")
            .said_once(2, &[file, "no program \"4\"", "2 \"Game\""]);
    }
}

#[test]
fn list_mentions_the_other_programs_and_prints_all_so_that_they_read_back() {
    let desk = with_tape_and_disk();
    for file in ["club.tap", "club.img"] {
        desk.ts2068(&["list", file])
            .said_once(0, &["this is \"menu\"", "2 \"Game\", 3 \"1\""]);
        let all = desk.ts2068(&["list", file, "--all"]).succeeded();
        assert_eq!(desk.make_tape("again", &all), desk.read("club.tap"));
    }
}

#[test]
fn a_disk_is_described_and_converts_to_a_tape() {
    let desk = with_tape_and_disk();
    let info = desk.ts2068(&["info", "club.img"]).succeeded();
    assert!(
        info.contains("Oliger") && info.contains("\"menu\" LINE 10"),
        "{info}"
    );
    assert_eq!(desk.convert("club.img", "again.tap"), desk.read("club.tap"));
}

#[test]
fn extract_keeps_names_from_becoming_paths_and_writes_both_of_two_alike() {
    let desk = Desk::new();
    let named = |name: &[u8; 11], bytes: &[u8]| tape_file(name, [40000, 0x8000], bytes);
    let program = desk.make_tape("game", "10 PRINT 1\n");
    let files = [
        program.clone(),
        code_file(0x4000, &[0x55; 6912]),
        named(b"\x03../../evil", b"out"),
        named(b"\x03twin      ", b"one"),
        named(b"\x03TWIN      ", b"two"),
        named(b"\x03twin      ", b"three"),
    ];
    desk.write("club.tap", files.concat());
    for _ in 0..2 {
        desk.ts2068(&["extract", "club.tap", "-o", "new/files"])
            .succeeded();
    }
    let names = names_in(&desk, "new/files");
    assert_eq!(names.len(), 8, "{names:?}");
    assert_eq!(names_in(&desk, "new"), ["files"]);
    assert_eq!(
        desk.read("new/files/game.bin"),
        program[24..program.len() - 1]
    );
    assert!(desk.read("new/files/game.bas").ends_with(b"PRINT 1\n"));
    assert!(desk.read("new/files/code.png").starts_with(b"\x89PNG"));
    assert_eq!(desk.read("new/files/twin.bin"), b"one");
    assert_eq!(desk.read("new/files/TWIN-2.bin"), b"two");
    assert_eq!(desk.read("new/files/twin-3.bin"), b"three");
}

#[test]
fn extract_names_a_damaged_file_and_leaves_it_out() {
    let desk = Desk::new();
    let mut broken = code_file(40000, b"bytes");
    broken[25] ^= 1;
    let whole = desk.make_tape("game", "10 PRINT 1\n");
    desk.write("club.tap", [broken, whole].concat());
    let outcome = desk.ts2068(&["extract", "club.tap", "-o", "files"]);
    assert!(
        outcome
            .messages
            .contains("\"code\" has a bad checksum, so it is left out")
    );
    assert_eq!(names_in(&desk, "files"), ["game.bas", "game.bin"]);
}

/// A number array of one element.
fn array(name: &[u8; 11], value: u8) -> Vec<u8> {
    let bytes = [&[1][..], &words(&[1]), &[0, 0, value, 0, 0]].concat();
    tape_file(name, [0x8100, 0x8000], &bytes)
}

#[test]
fn a_load_by_name_looks_once_more_from_the_start_of_the_tape() {
    let desk = Desk::new();
    let game = desk.make_tape(
        "game",
        "10 LOAD \"two\" DATA b(): LOAD \"one\" DATA a(): CLS: PRINT \"got \";a(1);b(1)\n\
         20 LOAD \"three\" DATA c()\n",
    );
    let arrays = [array(b"\x01one       ", 1), array(b"\x01two       ", 2)];
    desk.write("game.tap", [game, arrays.concat()].concat());
    for options in [&["game.tap"][..], &["game.tap", "--real-tape"]] {
        desk.run(options, "until \"got 12\" 9000\nwait 3000")
            .said_once(0, &["tape, which has ended"]);
    }
}

#[test]
fn a_script_changes_and_rewinds_the_tape_while_its_program_runs_on() {
    let desk = Desk::new();
    desk.write("a.tap", array(b"\x01a         ", 7));
    desk.write("b.tap", array(b"\x01b         ", 9));
    let listing = "10 LET t=0\n20 PAUSE 0: LOAD \"\" DATA a(): LET t=t+a(1): CLS: PRINT \"sum \";t: GO TO 20\n";
    let script = "wait 9\ninsert a.tap\nkey A\nuntil \"sum 7\"\nrewind\nkey A\nuntil \"sum 14\"\n\
        insert b.tap\nkey A\nuntil \"sum 23\"";
    desk.run_listing(listing, &[], script);
}

#[test]
fn a_tape_of_arrays_alone_goes_into_the_deck_with_a_note() {
    let desk = Desk::new();
    desk.write("data.tap", array(b"\x01scores    ", 42));
    let script = "type \"load \\\"\\\" data a(): print a(1)*2\\n\"\nuntil \"84\"";
    desk.run(&["data.tap"], script)
        .said_once(0, &["data.tap", "in the deck"]);
}

#[test]
fn a_script_finds_its_changes_on_a_disk_that_is_put_in_again_and_the_next_run_finds_none() {
    let desk = with_tape_and_disk();
    let other = desk.make_tape("other", "10 STOP\n");
    desk.write("other.img", oliger_disk(&other));
    let run_game = "type \"load /\\\"Game\\\"\\nrun\\n\"\n";
    let script = format!(
        "until \"menu runs\"\ntype \"10 print \\\"mine\\\";1+1\\nsave //\\\"Game\\\"\\n\"\nwait 50\n\
         insert other.img\ninsert club.img\nreset\nuntil \"BASIC\"\n{run_game}until \"mine2\""
    );
    desk.run(
        &["club.img", "--program", "menu", "--save-to", "out.tap"],
        &script,
    )
    .succeeded();
    let script = format!("until \"menu runs\"\n{run_game}until \"game runs\"");
    desk.run(&["club.img", "--program", "menu"], &script)
        .succeeded();
}
