//! A zip is a folder: all that is in it can be reached, and nothing is taken from outside it.

use crate::making::{gzip, zip};
use crate::support::Desk;

const CODE: &[u8] = &[0x01, 7, 0, 0xC9];
const CALLS_CODE: &[u8] =
    b"#! code ../bin/CODE.BIN 60000\n10 CLEAR 59999: LOAD \"\"CODE: PRINT \"got \";USR 60000\n";

fn desk_with_sides() -> Desk {
    let desk = Desk::new();
    let first = desk.make_tape("first", "10 PRINT \"turn over\": PAUSE 0: LOAD \"\"\n");
    let second = desk.make_tape("second", "#! zmakebas -a 10\n10 PRINT \"side two\"\n");
    let (last, as_tzx) = (
        desk.make_tape("last", "10 PRINT \"side ten\"\n"),
        desk.convert("second.tap", "second.tzx"),
    );
    let sides = [
        ("Side 10.tap", &last[..]),
        ("side 2.tap", &second),
        ("side 2.tzx", &as_tzx),
        ("Side 1.tap", &first),
    ];
    desk.write("sides.zip", zip(&sides));
    desk
}

#[test]
fn the_tapes_of_a_zip_play_in_order_and_are_one_catalogue() {
    let desk = desk_with_sides();
    desk.run(
        &["sides.zip"],
        "until \"turn over\"\nkey ENTER\nuntil \"side two\"",
    )
    .succeeded();
    desk.run(&["sides.zip", "--program", "last"], "until \"side ten\"")
        .succeeded();
    let listing = desk.ts2068(&["list", "sides.zip", "--all"]).succeeded();
    assert_eq!(listing.matches("#! zmakebas").count(), 3, "{listing}");
    desk.ts2068(&["extract", "sides.zip", "-o", "out"])
        .succeeded();
    assert_eq!(
        desk.read("out/last.bas")
            .trim_ascii_end()
            .rsplit(|&byte| byte == b'\n')
            .next()
            .unwrap(),
        b"  10 PRINT \"side ten\""
    );
    desk.convert("sides.zip", "all.tzx");
    assert_eq!(
        desk.ts2068(&["list", "all.tzx", "--all"]).succeeded(),
        listing
    );
    let info = desk.ts2068(&["info", "sides.zip"]).succeeded();
    assert!(info.contains("Side 10.tap starts at block 5"), "{info}");
}

#[test]
fn a_path_leads_into_a_zip_and_into_the_archives_in_it() {
    let desk = desk_with_sides();
    let script =
        "until \"turn over\"\ninsert \"sides.zip/Side 10.tap\"\nkey ENTER\nuntil \"Program: last\"";
    desk.run(&["sides.zip"], script).succeeded();
    let (sides, packed) = (desk.read("sides.zip"), gzip(&desk.read("last.tap")));
    desk.write(
        "all.zip",
        zip(&[
            ("a.tap", &desk.read("first.tap")),
            ("old/sides.zip", &sides),
            ("b.tap.gz", &packed),
        ]),
    );
    for path in ["all.zip/old/sides.zip/Side 10.tap", "all.zip/b.tap.gz"] {
        desk.run(&[path], "until \"side ten\"").succeeded();
    }
    desk.run(&["all.zip/old/lost.tap"], "text")
        .said_once(2, &["all.zip", "nothing to open at old/lost.tap"]);
}

#[test]
fn a_listing_gets_its_files_from_its_zip_and_never_from_beside_it() {
    let desk = Desk::new();
    let picture = [0xAA; 6912];
    let files = [
        ("game/src/game.bas", CALLS_CODE),
        ("game/bin/code.bin", CODE),
        ("game/a.scr", &picture),
    ];
    desk.write("game.zip", zip(&files));
    desk.run(&["game.zip"], "until \"got 7\"").succeeded();

    desk.write("bin/CODE.BIN", CODE);
    desk.write("src/alone.zip", zip(&[("game.bas", CALLS_CODE)]));
    desk.run(&["src/alone.zip"], "text")
        .said_once(2, &["alone.zip/game.bas:1:9", "the zip has no file"]);
}

#[test]
fn a_zip_may_have_other_bytes_before_it() {
    let desk = Desk::new();
    let archive = zip(&[("a.bas", b"10 PRINT \"inside\"")]);
    for start in [
        &b"PK\x07\x08"[..],
        b"PK00",
        &[b"MZ", &[0x90; 3000][..]].concat(),
    ] {
        desk.write("odd.zip", [start, &archive].concat());
        desk.run(&["odd.zip"], "until \"inside\"").succeeded();
    }
}

#[test]
fn no_tape_of_a_zip_is_passed_over_in_silence() {
    let desk = desk_with_sides();
    let [first, last] = ["first.tap", "last.tap"].map(|name| desk.read(name));
    for [one, other] in [
        ["Dr. Who A", "Dr. Who B"],
        ["game.1", "game.2"],
        ["X.TAP", "x.tap"],
    ] {
        desk.write("two.zip", zip(&[(other, &last), (one, &first)]));
        assert_eq!(
            desk.convert("two.zip", "two.tap"),
            [&first[..], &last].concat()
        );
    }
    desk.write("half.zip", zip(&[("a.tap", &first), ("b.tap", b"")]));
    desk.ts2068(&["info", "half.zip"])
        .said_once(0, &["b.tap is an empty file"]);
}
