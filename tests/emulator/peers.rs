//! Our files through Fuse's utilities and zmakebas, and theirs through us.

use crate::support::{Desk, Outcome};

const LISTING: &str = "10 LET total=BIN 101: PRINT AT 1,2;\"\\a\\:. hello\";total\n20 IF total<=9 THEN GO TO 30\n30 REM the end\n";

fn peer(desk: &Desk, command: &str) -> Outcome {
    let words: Vec<&str> = command.split(' ').collect();
    let outcome = Outcome::of(desk.command(words[0]).args(&words[1..]));
    assert_eq!(outcome.status, 0, "{command}: {outcome:?}");
    outcome
}

#[test]
#[ignore = "needs Debian's fuse-emulator-utils"]
fn tapes_pass_both_ways_with_fuse() {
    let desk = Desk::new();
    let tap = desk.make_tape("ours", LISTING);
    desk.convert("ours.tap", "ours.tzx");
    assert!(
        peer(&desk, "tzxlist ours.tzx")
            .succeeded()
            .contains("Program: \"ours")
    );
    peer(&desk, "tapeconv ours.tzx back.tap").succeeded();
    assert_eq!(desk.read("back.tap"), tap);

    desk.convert("ours.tap", "ours.wav");
    let heard = peer(&desk, "audio2tape ours.wav heard.tzx");
    assert_eq!(
        (heard.output + &heard.messages)
            .matches("Checksum:PASS")
            .count(),
        2
    );

    for (tool, theirs) in [
        ("tapeconv", "theirs.tzx"),
        ("tapeconv", "theirs.csw"),
        ("tape2wav", "theirs.wav"),
    ] {
        peer(&desk, &format!("{tool} ours.tap {theirs}"));
        assert_eq!(desk.convert(theirs, "again.tap"), tap, "{theirs}");
    }
}

#[test]
#[ignore = "needs Debian's fuse-emulator-utils"]
fn snapshots_pass_both_ways_with_fuse() {
    let desk = Desk::new();
    let listing = "10 OUT 244,128: SOUND 11,77: PRINT \"ready\": PAUSE 0: PRINT \"<\";IN 244;\" \";IN 246;\">\"\n";
    desk.run_listing(
        listing,
        &[],
        "until \"ready\"\nwait 9\nsnapshot ours.szx\nsnapshot ours.z80",
    );
    for ours in ["ours.szx", "ours.z80"] {
        for theirs in ["theirs.szx", "theirs.z80"] {
            assert!(
                !peer(&desk, &format!("snapconv {ours} {theirs}"))
                    .messages
                    .contains("error")
            );
            desk.run(&[theirs], "key A\nuntil \"<128 77>\" 20")
                .succeeded();
        }
    }
}

#[test]
#[ignore = "needs Debian's fuse-emulator-utils and zmakebas"]
fn listings_pass_both_ways_with_zmakebas_and_fuse() {
    let desk = Desk::new();
    let tap = desk.make_tape("ours", LISTING);
    desk.write("listed.bas", desk.ts2068(&["list", "ours.tap"]).succeeded());
    peer(&desk, "zmakebas -n ours -o theirs.tap listed.bas");
    assert_eq!(desk.read("theirs.tap"), tap);
    assert_eq!(
        desk.make_tape("ours", &peer(&desk, "listbasic ours.tap").output),
        tap
    );
}
