//! SAVE, and getting back what was saved.

use crate::support::Desk;

const SAVES_ITSELF: &str = "10 LET a=42: SAVE \"first\" LINE 20: STOP\n20 PRINT \"kept \";a\n";
const START_TAPE: &str = "until \"Start tape\"\nkey ENTER\n";

fn save(desk: &Desk, options: &[&str]) -> crate::support::Outcome {
    desk.write("first.bas", SAVES_ITSELF);
    let script = format!("{START_TAPE}until \"9 STOP\"\n");
    desk.run(&[&["first.bas"], options].concat(), &script)
}

#[test]
fn a_saved_program_starts_at_its_line_with_its_variables() {
    let desk = Desk::new();
    save(&desk, &["--save-to", "out.tap"]).succeeded();
    desk.run(&["out.tap"], "until \"kept 42\"\nexpect \"Program: first\"")
        .succeeded();
}

#[test]
fn a_save_adds_to_the_tape() {
    let desk = Desk::new();
    let before = desk.make_tape("out", "10 REM already here\n");
    save(&desk, &["--save-to", "out.tap"]).succeeded();
    save(&desk, &["--save-to", "alone.tap"]).succeeded();
    assert_eq!(
        desk.read("out.tap"),
        [before, desk.read("alone.tap")].concat()
    );
}

#[test]
fn a_save_that_cannot_be_written_is_an_error() {
    let outcome = save(&Desk::new(), &["--save-to", "nowhere/out.tap"]);
    outcome.said_once(2, &["nowhere/out.tap", "SAVE failed"]);
}

#[test]
fn a_file_that_is_not_a_tape_is_left_alone() {
    let desk = Desk::new();
    desk.write("notes.tap", "my notes\n");
    save(&desk, &["--save-to", "notes.tap"]).said_once(2, &["notes.tap", "not a TAP"]);
    assert_eq!(desk.read("notes.tap"), b"my notes\n");
}

#[test]
fn a_save_takes_the_place_of_padding_but_does_not_follow_a_cut_block() {
    let desk = Desk::new();
    let before = desk.make_tape("out", "10 REM already here\n");
    save(&desk, &["--save-to", "out.tap"]).succeeded();
    desk.write("padded.tap", [&before[..], &[0x1A; 9]].concat());
    save(&desk, &["--save-to", "padded.tap"]).succeeded();
    assert_eq!(desk.read("padded.tap"), desk.read("out.tap"));
    desk.write("cut.tap", &before[..30]);
    save(&desk, &["--save-to", "cut.tap"]).said_once(2, &["cut.tap", "block 2", "cut short"]);
}

#[test]
fn a_save_with_nowhere_to_go_is_a_warning() {
    save(&Desk::new(), &[]).said_once(0, &["warning", "--save-to"]);
}

/// Runs `saving`, whose blocks go on the end of the tape in the deck, and then `loading`.
fn screen_after_round_trip(saving: &str, loading: &str) -> String {
    let listing = format!("10 {saving}\n20 {loading}\n");
    let script = format!("{START_TAPE}until \", 20:\"\ntext\n");
    Desk::new().run_listing(&listing, &["--save-to", "out.tap"], &script)
}

#[test]
fn every_kind_of_file_comes_back() {
    for (saving, loading, seen) in [
        (
            "POKE 40001,7: SAVE \"c\" CODE 40000,3",
            "LOAD \"c\" CODE 50000: PRINT \"got \";PEEK 50001",
            "got 7",
        ),
        (
            "DIM a(2,3): LET a(2,3)=1.5: SAVE \"n\" DATA a()",
            "LOAD \"\" DATA b(): PRINT \"got \";b(2,3)",
            "got 1.5",
        ),
        (
            "DIM a$(2,3): LET a$(2)=\"xyz\": SAVE \"s\" DATA a$()",
            "LOAD \"s\" DATA b$(): PRINT \"got \";b$(2)",
            "got xyz",
        ),
        (
            "PRINT AT 9,9;\"picture\": SAVE \"p\" SCREEN$",
            "CLS : LOAD \"\" SCREEN$",
            "picture",
        ),
        (
            "LET a=1: SAVE \"m\"",
            "LET a=2: LET b=3: MERGE \"m\": PRINT \"got \";a;b",
            "got 13",
        ),
        ("SAVE \"v\"", "VERIFY \"v\"", "0 OK"),
        (
            "SAVE \"v\" CODE 40000,3",
            "POKE 40001,1: VERIFY \"v\" CODE",
            "R Tape loading error",
        ),
    ] {
        let screen = screen_after_round_trip(saving, loading);
        assert!(screen.contains(seen), "{loading} left\n{screen}");
    }
}

#[test]
fn break_ends_the_wait_for_a_file_and_its_report_stays() {
    let desk = Desk::new();
    desk.write("wait.bas", "10 LOAD \"more\" CODE\n");
    let script = "wait 60\nkey SPACE\nwait 60\nexpect \"D BREAK - CONT repeats, 10:1\"";
    desk.run(&["wait.bas"], script)
        .said_once(0, &["waiting for more of the tape"]);
}
