//! A program with machine code: building its tape, checking its syntax, and testing it by labels.

use crate::support::{Desk, Outcome, genuine_rom};

const HELPER: &str = "org 60000|total: defw 0|\
    sum: ld hl,0|ld de,7|ld b,10|again: call add_one|djnz again|ld (total),hl|ld b,h|ld c,l|done: ret|\
    add_one: add hl,de|ret";
const GAME: &str =
    "#! code helper.bin 60000\n10 CLEAR 59999: LOAD \"\"CODE\n20 PRINT \"sum \";USR 60002\n";

/// A folder with the game and its assembled helper in `src`.
fn desk_with_game() -> Desk {
    let desk = Desk::new();
    desk.write("src/game.bas", GAME);
    desk.write("src/helper.asm", HELPER.replace('|', "\n") + "\n");
    let arguments = ["src/helper.asm", "src/helper.bin", "helper.sym"];
    Outcome::of(desk.command("pasmo").args(arguments)).succeeded();
    desk
}

fn run_game(desk: &Desk, options: &[&str], script: &str) -> Outcome {
    let arguments = ["src/game.bas", "--symbols", "helper.sym"];
    desk.run(&[&arguments, options].concat(), script)
}

#[test]
fn one_listing_makes_a_tape_of_its_program_its_code_and_its_screen() {
    let desk = desk_with_game();
    desk.write("src/the title.scr", [0x55; 6912]);
    let listing = GAME.replace("60000", "total")
        + "#! code \"the title.scr\" # shown last\n30 LOAD \"\"SCREEN$\n";
    desk.write("src/game.bas", listing);
    let arguments = [
        "tokenize",
        "src/game.bas",
        "-o",
        "game.tap",
        "--symbols",
        "helper.sym",
    ];
    desk.ts2068(&arguments).succeeded();
    let info = desk.ts2068(&["info", "game.tap"]).succeeded();
    for text in ["helper", "60000", "the title"] {
        assert!(info.contains(text), "{info}");
    }
    let script = "until \"0 OK\"\nexpect-memory 60000 70 0\nexpect-memory 16384 0x55";
    desk.run(&["game.tap"], script).succeeded();
}

#[test]
fn a_bad_code_row_is_reported_at_its_place_and_no_input_is_overwritten() {
    let desk = desk_with_game();
    desk.write("src/empty.bin", "");
    desk.write("src/helper.tap", "bytes");
    for (arguments, cause) in [
        ("lost.bin 60000", "lost.bin: cannot read it"),
        ("helper.bin 65530", "do not fit in memory"),
        ("helper.bin 70000", "not an address from 0 to 65535"),
        ("helper.bin sum", "--symbols"),
        ("empty.bin 60000", "is empty"),
        ("helper.tap 60000", "plain bytes"),
        ("helper.bin", "needs a file and an address"),
    ] {
        desk.write("src/bad.bas", format!("10 STOP\n#! code {arguments}\n"));
        let outcome = desk.ts2068(&["tokenize", "src/bad.bas", "-o", "bad.tap"]);
        let says = |text| outcome.messages.contains(text);
        assert!(
            outcome.status == 2 && says("src/bad.bas:2:9: ") && says(cause),
            "{outcome:?}"
        );
        assert!(!desk.path("bad.tap").exists());
    }
    desk.ts2068(&["tokenize", "src/game.bas", "-o", "src/helper.bin"])
        .said_once(2, &["overwrite what it is made from"]);
}

#[test]
fn a_line_that_the_editor_would_refuse_is_a_warning_or_under_strict_an_error() {
    let desk = Desk::new();
    desk.write(
        "a.bas",
        "10 PRINT \"fine\": STOP\n\n20 LET score=USR (60000\n",
    );
    desk.write("a.script", "open a.bas\nuntil \"fine\"\n");
    for command in [
        &["tokenize", "a.bas", "-o", "a.tap"][..],
        &["run", "a.bas", "-e", "until \"fine\""],
        &["test", "a.script"],
    ] {
        let strict = desk.ts2068(&[command, &["--strict"]].concat());
        assert!(
            strict.status == 2 && strict.messages.contains("a.bas:3:24: line 20"),
            "{strict:?}"
        );
        assert_eq!(desk.path("a.tap").exists(), command[0] != "tokenize");
        desk.ts2068(command)
            .said_once(0, &["warning: a.bas:3:24: line 20 has a syntax error"]);
    }
}

fn a_routine_is_stopped_in_timed_and_changed(options: &[&str]) {
    let script = "until-address sum\nexpect-register pc sum\nuntil-address add_one\nuntil-address add_one\n\
                  register b\nexpect-register hl 7\nuntil-return\nexpect-register pc again+3\n\
                  mark-time\nuntil-address again\nt-states\nexpect-t-states 13\nexpect-t-states 13 13\n\
                  set-register e 100\nuntil-address done\npeek total 2\nexpect-register carry 0\nuntil \"sum 814\"";
    let printed = run_game(&desk_with_game(), options, script).succeeded();
    assert_eq!(printed, "9\n13\n2e03\n");
}

fn variables_are_changed(options: &[&str]) {
    let listing = "10 LET a$=\"x\": DIM m(2,2): DIM n$(2,3): LET z=1: LET b$=\"end\"\n\
                   20 PRINT a$;m(2,1);n$(2);z;b$\n30 LET b$=b$+a$: PRINT b$\n";
    let script = "until-line 20\nset-variable a$ \"longer\"\nset-variable m(2,1) -2.5\nset-variable n$(2) \"ab\"\n\
                  set-variable z 70000\nuntil-line 30\nexpect \"longer-2.5ab 70000end\"\n\
                  set-variable a$ \"!\"\nuntil \"0 OK\"\nexpect \"end!\"";
    Desk::new().run_listing(listing, options, script);
}

#[test]
fn a_script_works_by_labels_registers_and_variables() {
    a_routine_is_stopped_in_timed_and_changed(&[]);
    variables_are_changed(&[]);
}

#[test]
#[ignore = "needs TS2068_GENUINE_ROM"]
fn a_script_works_alike_on_the_genuine_rom() {
    let options = ["--rom", &genuine_rom()];
    a_routine_is_stopped_in_timed_and_changed(&options);
    variables_are_changed(&options);
}

#[test]
fn a_routine_that_is_called_by_typing_is_caught_and_its_registers_are_printed() {
    let script = "until \"0 OK\"\ntype \"print usr 60002\\n\"\nuntil-address done 5\nregisters";
    let printed = run_game(&desk_with_game(), &[], script).succeeded();
    assert!(
        printed.contains(" bc=0x0046 de=0x0007 hl=0x0046 "),
        "{printed}"
    );
}

#[test]
fn a_wrong_label_is_bad_input_and_a_wrong_value_fails_the_test() {
    let desk = desk_with_game();
    for (script, status, cause) in [
        (
            "until-address summ",
            2,
            "`summ` is not an address, and no label has that name",
        ),
        ("expect-register q 1", 2, "`q` is not a register"),
        ("expect-register a 256", 2, "from 0 to 255"),
        ("symbols src/helper.asm", 2, "helper.asm:1: this row is not"),
        ("set-variable a$ 5", 2, "a$ needs a string"),
        (
            "until-address total 30",
            1,
            "at total did not begin within 30 frames",
        ),
        (
            "until-address done\nexpect-register hl 71",
            1,
            "hl is 70 (0x46), not 71",
        ),
        (
            "until-address sum\nmark-time\nuntil-return\nexpect-t-states 99",
            1,
            "more than 99",
        ),
    ] {
        let outcome = run_game(&desk, &[], script);
        assert!(
            outcome.status == status && outcome.messages.contains(cause),
            "{outcome:?}"
        );
    }
}

#[test]
fn the_profile_counts_machine_code_by_its_labels() {
    let printed = run_game(&desk_with_game(), &["--profile"], "until \"0 OK\"").succeeded();
    let (_, table) = printed.split_once("machine code").unwrap();
    let numbers = |label: &str| -> Vec<&str> {
        let row = table.lines().find(|row| row.ends_with(label)).unwrap();
        row.split_whitespace().take(2).collect()
    };
    assert_eq!(numbers(" sum"), ["1", "27"]);
    assert_eq!(numbers(" add_one")[0], "10");
}

const COUNTDOWN: &str = "10 PRINT FLASH 1;\"Score\": FOR i=1 TO 9: PRINT AT 3,0;\"Count \";i: PAUSE 20: NEXT i\n20 PAUSE 0\n";

#[test]
fn until_still_outlasts_changes_but_not_flash_and_update_warns_without_it() {
    let desk = Desk::new();
    desk.write("a.bas", COUNTDOWN);
    desk.write(
        "a.script",
        "open a.bas\nuntil \"Count 2\"\nexpect-screenshot a.png\n",
    );
    desk.ts2068(&["test", "a.script", "--update"])
        .said_once(0, &["a.png", "still changing"]);

    desk.write(
        "a.script",
        "open a.bas\nuntil-still\nexpect \"Count 9\"\nexpect-screenshot a.png\n",
    );
    desk.ts2068(&["test", "a.script", "--update"]).succeeded();
    let outcome = desk.run(&["a.bas"], "until-still 100");
    assert!(
        outcome.status == 1 && outcome.messages.contains("within 100 frames"),
        "{outcome:?}"
    );
    desk.run(&["a.bas"], "mask-cells 3 6 1 1\nuntil-still 100")
        .succeeded();
}

#[test]
fn a_failed_picture_shows_its_rows_and_is_attached_for_gitlab() {
    let desk = Desk::new();
    desk.write("a.bas", COUNTDOWN);
    desk.write(
        "tests/a.script",
        "open ../a.bas\nuntil-still\nexpect-screenshot a.png\n",
    );
    desk.ts2068(&["test", "tests", "--update"]).succeeded();
    desk.write("a.bas", COUNTDOWN.replace("TO 9", "TO 8"));
    let outcome = desk.ts2068(&["test", "tests", "--junit", "out.xml"]);
    let rows: Vec<&str> = outcome
        .messages
        .lines()
        .skip_while(|row| !row.contains("expected |"))
        .collect();
    assert!(
        rows[0].contains("row  3 expected |Count 9 ") && rows[1].contains("actual   |Count 8 "),
        "{rows:?}"
    );
    assert!(!rows[2].contains('|'));

    let xml = String::from_utf8(desk.read("out.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    let element = |name| {
        document
            .descendants()
            .find(|node| node.has_tag_name(name))
            .unwrap()
    };
    assert_eq!(
        element("testcase").attribute("file"),
        Some("tests/a.script")
    );
    let first = element("system-out")
        .text()
        .unwrap()
        .lines()
        .next()
        .unwrap();
    assert_eq!(first, "[[ATTACHMENT|test-results/tests/a-difference.png]]");
    assert!(desk.path("test-results/tests/a-difference.png").exists());
}
