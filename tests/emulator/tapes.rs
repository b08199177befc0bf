//! Tapes as people have them, and loaders that need their pulses.

use crate::making::{code_file, gzip, warajevo, words, zip};
use crate::support::{Desk, Outcome, genuine_rom};

const HELLO: &str = "10 PRINT \"hello\"\n";
const SAYS_HELLO: &str = "until \"hello\"";

#[test]
fn a_tape_opens_by_its_content_whatever_it_is_called_or_packed_in() {
    let desk = Desk::new();
    let tap = desk.make_tape("hello", HELLO);
    let (tzx, wav) = (
        desk.convert("hello.tap", "hello.tzx"),
        desk.convert("hello.tap", "hello.wav"),
    );
    let zipped = zip(&[
        ("README.TXT", b"Have fun."),
        ("__MACOSX/._a.tap", &tap),
        ("game/HELLO.TZX", &tzx),
    ]);
    for bytes in [tzx, gzip(&wav), wav, zipped] {
        desk.write("WRONG.TAP", bytes);
        desk.run(&["WRONG.TAP"], SAYS_HELLO).succeeded();
        assert_eq!(desk.convert("WRONG.TAP", "again.tap"), tap);
    }
}

#[test]
fn an_archive_says_which_file_it_gave_or_that_it_has_none() {
    let desk = Desk::new();
    let tap = desk.make_tape("hello", HELLO);
    desk.write("two.zip", zip(&[("b.tap", &tap), ("a.bas", b"10 CLS")]));
    desk.run(&["two.zip"], SAYS_HELLO)
        .said_once(0, &["took b.tap", "left out a.bas", "two.zip/a.bas"]);
    desk.write("none.zip", zip(&[("notes.txt", b"Nothing here.")]));
    desk.run(&["none.zip"], "text")
        .said_once(2, &["none.zip", "holds no tape"]);
    desk.write("cut.zip", &desk.read("two.zip")[..60]);
    desk.run(&["cut.zip"], "text")
        .said_once(2, &["cut.zip", "cannot unpack"]);
}

#[test]
fn a_gzip_may_have_several_members_and_padding_after_them() {
    let desk = Desk::new();
    let tap = desk.make_tape("hello", HELLO);
    desk.write(
        "old.gz",
        [gzip(&tap[..9]), gzip(&tap[9..]), vec![0x1A; 50]].concat(),
    );
    assert_eq!(desk.convert("old.gz", "again.tap"), tap);
}

#[test]
fn a_file_in_a_zip_that_cannot_be_unpacked_is_named_and_spoils_no_other() {
    const FLAGS: usize = 8;
    const METHOD: usize = 10;
    let desk = Desk::new();
    let tap = desk.make_tape("hello", HELLO);
    for (field, value, cause) in [(FLAGS, 1, "password"), (METHOD, 12, "method 12")] {
        let spoilt = |mut archive: Vec<u8>| {
            let first_listed = archive.windows(4).position(|tag| tag == b"PK\x01\x02");
            archive[first_listed.unwrap() + field] = value;
            archive
        };
        desk.write("one.zip", spoilt(zip(&[("A.TAP", &tap)])));
        desk.run(&["one.zip"], SAYS_HELLO)
            .said_once(2, &["one.zip", "A.TAP", cause]);
        desk.write("two.zip", spoilt(zip(&[("A.TAP", &tap), ("B.TAP", &tap)])));
        desk.run(&["two.zip"], SAYS_HELLO)
            .said_once(0, &["warning", "A.TAP", cause]);
    }
}

#[test]
fn a_zip_from_windows_may_have_backslashes_and_names_in_its_own_code_page() {
    let desk = Desk::new();
    let other = desk.make_tape("other", "10 CLS\n");
    let files = [
        ("games\\._a.tap", &other[..]),
        ("games\\~uro.bas", HELLO.as_bytes()),
    ];
    let mut archive = zip(&files);
    for at in 0..archive.len() {
        if archive[at..].starts_with(b"~uro") {
            archive[at] = 0x9C;
        }
    }
    desk.write("dos.zip", archive);
    desk.run(&["dos.zip"], "until \"hello\"\nexpect \"Program: £uro\"")
        .succeeded();
}

#[test]
fn a_worn_stereo_recording_converts_to_the_exact_tape() {
    let desk = Desk::new();
    let tap = desk.make_tape("hello", HELLO);
    desk.convert("hello.tap", "clean.wav");
    let clean = hound::WavReader::open(desk.path("clean.wav")).unwrap();
    // Four percent fast, muffled, quiet, upside down, offset and hissing, on the right alone.
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: 45_864,
        ..clean.spec()
    };
    let mut worn = hound::WavWriter::create(desk.path("worn.wav"), spec).unwrap();
    let (mut random, mut level) = (fastrand::Rng::with_seed(1), 0.0);
    for sample in clean.into_samples::<i16>() {
        level += (f64::from(sample.unwrap()) - level) * 0.25;
        worn.write_sample(random.i16(-60..60)).unwrap();
        worn.write_sample(3000 - (level / 30.0) as i16 + random.i16(-150..150))
            .unwrap();
    }
    worn.finalize().unwrap();
    assert_eq!(desk.convert("worn.wav", "again.tap"), tap);
    desk.run(&["worn.wav", "--real-tape"], SAYS_HELLO)
        .succeeded();
}

#[test]
fn a_tape_of_code_alone_loads_each_part() {
    let desk = Desk::new();
    desk.write(
        "code.tap",
        [code_file(40000, &[1, 2]), code_file(0x4000, &[0x55; 6912])].concat(),
    );
    let script = "until \"0 OK, 0:2\"\npeek 40000 2\npeek 0x4800";
    assert_eq!(desk.run(&["code.tap"], script).succeeded(), "0102\n55\n");
}

/// Waits for a tone and a long pulse, then reads bits of one pulse each: 500 T-states or 1500.
const OWN_LOADER: &str = "org 40000 | di | ld c,0 | ld hl,50000
    tone: ld d,0
    more: call edge | ld a,b | cp 40 | jr nc,tone | dec d | jr nz,more
    sync: call edge | ld a,b | cp 60 | jr c,sync
    byte: ld (hl),1
    next: call edge | ld a,18 | cp b | rl (hl) | jr nc,next | inc hl | ld a,l | cp low 50005 | jr nz,byte | ei | ret
    edge: ld b,0
    poll: inc b | in a,($FE) | xor c | and $40 | jr z,poll | xor c | ld c,a | ret";

fn loaders_get_their_pulses(options: &[&str]) {
    let desk = Desk::new();
    let listing = "10 LOAD \"\" CODE: PAUSE 100: RANDOMIZE USR 40000\n\
                   20 FOR i=0 TO 4: PRINT CHR$ PEEK (50000+i);: NEXT i: PAUSE 100: LOAD \"\" CODE: PRINT PEEK 60000\n";
    desk.write(
        "first.tap",
        [
            desk.make_tape("own", listing),
            code_file(40000, &desk.assemble(OWN_LOADER)),
        ]
        .concat(),
    );
    desk.write("last.tap", code_file(60000, &[77]));
    let bits = b"hello"
        .iter()
        .flat_map(|byte| (0..8).map(move |bit| byte << bit & 0x80 != 0));
    let pulses: Vec<u8> = [4000]
        .into_iter()
        .chain(bits.map(|bit| if bit { 1500_u16 } else { 500 }))
        .flat_map(u16::to_le_bytes)
        .collect();
    let mut tape = desk.convert("first.tap", "first.tzx");

    tape.extend(
        [
            &b"\x12\xE8\x03\xD0\x07\x13\x29"[..],
            &pulses,
            b"\x20\x64\0",
            &desk.convert("last.tap", "last.tzx")[10..],
        ]
        .concat(),
    );
    desk.write("own.tzx", tape);
    for speed in [&[][..], &["--real-tape"]] {
        desk.run(
            &[&["own.tzx"], options, speed].concat(),
            "until \"hello\"\nuntil \"77\"",
        )
        .succeeded();
    }
}

fn pulses_are_saved_and_verified(options: &[&str]) {
    let desk = Desk::new();
    let listing = "10 SAVE \"own\" LINE 20: VERIFY \"\"\n20 PRINT \"hello\"\n";
    let script = format!("until \"Start tape\"\nwait 30\nkey ENTER\n{SAYS_HELLO}");
    desk.run_listing(
        listing,
        &[&["--save-to", "instant.tap"], options].concat(),
        &script,
    );
    desk.run_listing(
        listing,
        &[&["--save-to", "real.tap", "--real-tape"], options].concat(),
        &script,
    );
    assert_eq!(desk.read("real.tap"), desk.read("instant.tap"));
}

#[test]
fn a_loader_of_a_programs_own_starts_and_stops_the_tape() {
    loaders_get_their_pulses(&[]);
}

#[test]
fn a_save_as_pulses_is_the_same_tape() {
    pulses_are_saved_and_verified(&[]);
}

#[test]
#[ignore = "needs TS2068_GENUINE_ROM"]
fn pulses_load_and_save_on_the_genuine_rom() {
    loaders_get_their_pulses(&["--rom", &genuine_rom()]);
    pulses_are_saved_and_verified(&["--rom", &genuine_rom()]);
}

#[test]
fn waiting_for_a_key_does_not_wind_the_tape() {
    let desk = Desk::new();
    let waits = desk.assemble("org 40000 | poll: xor a | in a,($FE) | cp 31 | jr z,poll | ret");
    let listing = "10 LOAD \"\" CODE: PAUSE 20: RANDOMIZE USR 40000: PAUSE 30: LOAD \"\" CODE: PRINT \"got \";PEEK 60000\n";
    desk.write(
        "parts.tap",
        [
            desk.make_tape("menu", listing),
            code_file(40000, &waits),
            code_file(60000, &[77]),
        ]
        .concat(),
    );
    desk.run(&["parts.tap"], "wait 900\nkey A\nuntil \"got 77\"")
        .succeeded();
}

#[test]
fn music_that_reaches_mic_is_not_taken_for_a_save() {
    let desk = Desk::new();
    // A note at a pilot's pitch, then one at the pitch of a 0.
    let tune = "org 40000 | di | ld hl,600 | ld c,163 | call note | ld hl,322 | ld c,62 | call note | ei | ret
                note: ld a,l | and 1 | rla | rla | rla | out ($FE),a | ld b,c | djnz $ | dec hl | ld a,h | or l | jr nz,note | ret";
    let listing = "10 LOAD \"\" CODE: RANDOMIZE USR 40000: PAUSE 20\n";
    desk.write(
        "tune.tap",
        [
            desk.make_tape("tune", listing),
            code_file(40000, &desk.assemble(tune)),
        ]
        .concat(),
    );
    desk.run(&["tune.tap", "--save-to", "saved.tap"], "until \"0 OK\"")
        .succeeded();
    assert!(!desk.path("saved.tap").exists());
}

#[test]
fn info_lists_the_blocks_and_the_damage() {
    let desk = Desk::new();
    let tape = [desk.make_tape("hello", HELLO), code_file(40000, &[1, 2, 3])].concat();
    desk.write("cut.tap", &tape[..tape.len() - 2]);
    let wanted = "cut.tap: a TAP tape\n\
                  \x20 1   0:00  Program: \"hello\", 13 bytes\n\
                  \x20 2   0:06  data, flag 255, 13 bytes\n\
                  \x20 3   0:09  Bytes: \"code\" CODE 40000,3\n\
                  \x20 4   0:15  data, flag 255, 1 bytes, bad checksum\n\
                  length: 0:18\n\
                  damage: block 4 at byte 59 is cut short: the file ends 2 of its 5 bytes early\n";
    assert_eq!(desk.ts2068(&["info", "cut.tap"]).succeeded(), wanted);
}

#[test]
fn convert_refuses_what_it_cannot_make() {
    let desk = Desk::new();
    let tape = desk.make_tape("hello", HELLO);
    for (output, cause) in [
        ("hello.tap", "overwrite"),
        ("a.doc", ".tzx"),
        ("a.szx", "only a snapshot"),
        ("hello.tap/a.tzx", "cannot write"),
    ] {
        desk.ts2068(&["convert", "hello.tap", output])
            .said_once(2, &[cause]);
    }
    assert_eq!(desk.read("hello.tap"), tape);
}

/// A TAP with `spare` at the end of each block.
fn with_spare_bytes(mut tap: &[u8], spare: &[u8]) -> Vec<u8> {
    let mut longer = Vec::new();
    while let [low, high, rest @ ..] = tap {
        let block;
        (block, tap) = rest.split_at(u16::from_le_bytes([*low, *high]).into());
        longer.extend([&words(&[(block.len() + spare.len()) as u16]), block, spare].concat());
    }
    longer
}

#[test]
fn a_header_may_have_spare_bytes_as_it_may_for_the_rom() {
    for spare in [&[0, 0][..], &[7], &[0x5A; 41]] {
        let desk = Desk::new();
        let listing = "10 LOAD \"code\" CODE: PRINT \"got \";PEEK 50000\n";
        let (program, code) = (desk.make_tape("long", listing), code_file(50000, &[40]));
        desk.write("in.tap", with_spare_bytes(&[code, program].concat(), spare));
        desk.convert("in.tap", "in.wav");
        for name in ["in.tap", "in.wav"] {
            desk.run(&[name], "until \"got 40\"").succeeded();
            desk.run(&[name, "--real-tape"], "until \"got 40\"")
                .succeeded();
            assert!(
                desk.ts2068(&["list", name])
                    .succeeded()
                    .contains("PEEK 50000")
            );
            let info = desk.ts2068(&["info", name]).succeeded();
            assert!(
                info.contains("Program: \"long\"") && !info.contains("damage"),
                "{info}"
            );
        }
        desk.write(
            "alone.tap",
            with_spare_bytes(&desk.make_tape("hello", HELLO), spare),
        );
        desk.run(&["alone.tap", "--real-tape"], SAYS_HELLO)
            .succeeded();
        desk.ts2068(&["extract", "in.tap", "-o", "out"]).succeeded();
        assert_eq!(desk.read("out/code.bin"), [40]);
    }
}

#[test]
fn a_loaders_own_block_of_zeros_is_not_listed_as_a_program() {
    let desk = Desk::new();
    let zeros = [words(&[100]), vec![0; 100]].concat();
    let parts = [
        desk.make_tape("hello", HELLO),
        zeros,
        code_file(50000, &[1]),
    ];
    desk.write("in.tap", parts.concat());
    let info = desk.ts2068(&["info", "in.tap"]).succeeded();
    assert!(info.contains("data, flag 0, 98 bytes"), "{info}");
}

/// A file's two blocks as Warajevo stores them, and as a plain TAP. The data is packed, with every
/// code for a length and for a distance.
fn packed_file() -> (Vec<Vec<u8>>, Vec<u8>) {
    let mut random = fastrand::Rng::with_seed(1993);
    let mut bytes: Vec<u8> = (0..6000).map(|_| random.u8(..)).collect();
    let (mut codes, mut data) = ("0".repeat(bytes.len()), bytes.clone());
    let lengths = [
        "010", "00", "100", "101", "1100", "1101", "1110", "1111", "011", "011",
    ];
    for (length, code) in (2..=10).chain([200]).zip(lengths) {
        for high in 0..if length == 2 { 1 } else { 23 } {
            let low = random.u8(201..);
            codes += &match high {
                _ if length == 2 => format!("1{code}"),
                0 => format!("1{code}1"),
                1..3 => format!("1{code}000{:b}", high - 1),
                3..7 => format!("1{code}001{:02b}", high - 3),
                _ => format!("1{code}01{:04b}", high - 7),
            };
            data.extend((length >= 10).then(|| (length - 10) as u8));
            data.push(low);
            let start = bytes.len() + 1 - 256 * high - usize::from(low);
            bytes.extend_from_within(start..start + length);
        }
    }
    let byte = |bits: &[u8]| (0..bits.len()).map(|at| (bits[at] & 1) << (7 - at)).sum();
    let codes: Vec<u8> = codes.as_bytes().chunks(8).map(byte).collect();
    let sizes = [bytes.len(), codes.len() + data.len(), codes.len() - 1].map(|size| size as u16);
    let tap = code_file(40000, &bytes);
    let header = [&words(&[17]), &tap[2..20]].concat();
    (
        vec![header, [vec![0xFF; 3], words(&sizes), codes, data].concat()],
        tap,
    )
}

#[test]
fn warajevos_tap_is_read_packed_or_not() {
    let desk = Desk::new();
    let (tap, (packed, code)) = (desk.make_tape("hello", HELLO), packed_file());
    let plain =
        |block: &[u8]| [&words(&[block.len() as u16 - 2]), &block[..block.len() - 1]].concat();
    let file = warajevo(&[vec![plain(&tap[2..21]), plain(&tap[23..])], packed].concat());
    desk.write("old.tap", &file);
    desk.run(&["old.tap"], SAYS_HELLO).succeeded();
    assert_eq!(desk.convert("old.tap", "new.tap"), [tap, code].concat());

    desk.write("cut.tap", &file[..file.len() - 100]);
    desk.run(&["cut.tap"], SAYS_HELLO)
        .said_once(0, &["block 4 at byte"]);
    let mut endless = file;
    endless[44..48].copy_from_slice(&12_u32.to_le_bytes());
    desk.write("endless.tap", endless);
    desk.run(&["endless.tap"], SAYS_HELLO)
        .said_once(0, &["endless, so it ends"]);
}

#[test]
#[ignore = "needs Debian's fuse-emulator-utils"]
fn fuse_unpacks_warajevos_tap_to_the_same_bytes() {
    let (desk, (packed, code)) = (Desk::new(), packed_file());
    desk.write("old.tap", warajevo(&packed));
    let outcome = Outcome::of(desk.command("tapeconv").args(["old.tap", "new.tap"]));
    assert!(desk.read("new.tap") == code, "{outcome:?}");
}

#[test]
fn a_program_that_starts_by_loading_an_earlier_file_opens() {
    let desk = Desk::new();
    let program = desk.make_tape("last", "10 LOAD \"code\" CODE: PRINT \"got \";PEEK 50000\n");
    desk.write("in.tap", [code_file(50000, &[40]), program].concat());
    desk.run(&["in.tap"], "until \"got 40\"").succeeded();

    let later = desk.make_tape("later", HELLO);
    desk.write("in.tap", [desk.read("in.tap"), later].concat());
    desk.run(&["in.tap", "--real-tape"], "until \"got 40\"")
        .succeeded();
}
