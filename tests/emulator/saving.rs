//! SAVE, and getting back what was saved.

use crate::making::code_file;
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
    let outcome = save(&Desk::new(), &["--save-to", "test.script/out.tap"]);
    outcome.said_once(2, &["test.script/out.tap", "SAVE failed"]);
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

#[test]
fn a_save_that_is_broken_off_is_stored_nowhere_and_the_next_one_loads() {
    let in_the_data = "key ENTER\nwait 700\nkey CAPS+SPACE 30";
    for (option, breaking) in [(&["--real-tape"][..], in_the_data), (&[], "key SPACE 30")] {
        let desk = Desk::new();
        desk.write("a.bas", "10 SAVE \"c\" CODE 0,2000\n");
        let script = format!(
            "until \"Start tape\"\n{breaking}\nuntil \"BREAK\"\n\
             type \"run\\n\"\n{START_TAPE}until \"0 OK\"\n\
             type \"load \\\"c\\\" code 40000: print 6*7\\n\"\nuntil \"42\""
        );
        desk.run(
            &[&["a.bas", "--save-to", "out.tap"], option].concat(),
            &script,
        )
        .said_once(0, &["\"c\" was interrupted"]);
        assert_eq!(desk.read("out.tap").len(), 21 + 2004);
    }
}

#[test]
fn a_run_that_ends_in_the_middle_of_a_save_stores_no_header() {
    let desk = Desk::new();
    desk.write("a.bas", "10 SAVE \"c\" CODE 0,2000\n");
    desk.run(
        &["a.bas", "--save-to", "out.tap", "--real-tape"],
        &format!("{START_TAPE}wait 700"),
    )
    .said_once(0, &["\"c\" was interrupted"]);
    assert!(!desk.path("out.tap").exists());
}

#[test]
fn a_header_that_an_old_save_left_alone_hides_no_program() {
    let desk = Desk::new();
    let whole = desk.make_tape("whole", "  10 PRINT \"whole\"\n");
    desk.write("orphan.tap", [&whole[..21], &whole].concat());
    assert_eq!(
        desk.ts2068(&["list", "orphan.tap"]).succeeded().as_bytes(),
        desk.read("whole.bas")
    );
    desk.run(&["orphan.tap"], "until \"0 OK\"")
        .said_once(0, &["block 2"]);
}

#[test]
fn a_save_onto_a_day_of_tape_can_be_read_back() {
    let desk = Desk::new();
    desk.write("out.tap", code_file(0x8000, &[0x55; 16_384]).repeat(900));
    save(&desk, &["--save-to", "out.tap"]).succeeded();
    desk.convert("out.tap", "out.tzx");
    for tape in ["out.tap", "out.tzx"] {
        assert!(desk.ts2068(&["list", tape]).succeeded().contains("kept"));
    }
    desk.run(
        &["out.tap"],
        "until \"kept 42\"\nsnapshot s.szx\nopen s.szx",
    )
    .succeeded();
}

#[test]
fn a_save_that_would_make_its_tape_unreadable_is_refused() {
    let desk = Desk::new();
    let full = b"\x02\0\xFF\xFF".repeat(99_999);
    desk.write("out.tap", &full);
    save(&desk, &["--save-to", "out.tap"]).said_once(2, &["out.tap", "the tape is full"]);
    assert_eq!(desk.read("out.tap"), full);
}
