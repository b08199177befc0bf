//! Whatever is wrong with a file, the user gets one message that names it and the cause.

use crate::support::{Desk, Outcome};

const HELLO: &str = "10 PRINT \"hello\"\n";
const SEE_HELLO: &str = "until \"hello\"\n";

fn run_tape(bytes: &[u8]) -> Outcome {
    let desk = Desk::new();
    desk.write("game.tap", bytes);
    desk.run(&["game.tap"], SEE_HELLO)
}

fn good_tape() -> Vec<u8> {
    Desk::new().make_tape("hello", HELLO)
}

#[test]
fn a_missing_tape_is_named() {
    let outcome = Desk::new().run(&["gone.tap"], "text");
    outcome.said_once(2, &["gone.tap", "no such file"]);
}

#[test]
fn an_empty_tape_is_refused() {
    run_tape(b"").said_once(2, &["game.tap", "empty"]);
}

#[test]
fn a_tape_cut_anywhere_within_its_program_is_refused() {
    let tape = good_tape();
    for length in 1..tape.len() {
        run_tape(&tape[..length]).said_once(2, &["game.tap"]);
    }
}

#[test]
fn a_program_with_a_bad_checksum_is_refused() {
    let mut tape = good_tape();
    tape[30] ^= 1;
    run_tape(&tape).said_once(2, &["game.tap", "block 2", "checksum"]);
}

#[test]
fn damage_after_the_program_is_only_a_warning() {
    let tape = [&good_tape()[..], &[200, 0, 0xFF, 1, 2]].concat();
    run_tape(&tape).said_once(0, &["warning", "game.tap", "block 3", "cut short"]);
}

#[test]
fn a_damaged_program_is_wound_past_to_a_sound_one() {
    let mut first = good_tape();
    first[30] ^= 1;
    run_tape(&[first, good_tape()].concat()).said_once(0, &["warning", "block 2"]);
}

#[test]
fn a_rom_of_the_wrong_size_is_refused() {
    let desk = Desk::new();
    desk.write("short.rom", [0; 1000]);
    desk.run(&["--rom", "short.rom"], "text")
        .said_once(2, &["short.rom", "24576", "1000"]);
}

#[test]
fn a_rom_that_never_starts_up_does_not_hang() {
    let desk = Desk::new();
    desk.write("blank.rom", [0; 24_576]);
    desk.write("a.bas", "10 STOP\n");
    desk.run(&["a.bas", "--rom", "blank.rom"], "text")
        .said_once(2, &["does not start up"]);
}

#[test]
fn a_bad_script_line_stops_the_script_before_it_starts() {
    for (line, cause) in [
        ("jump 3", "`jump`"),
        ("wait soon", "`soon`"),
        ("key F1", "`F1`"),
        ("until \"open", "closing quote"),
        ("poke 65535 1 2", "past address"),
        ("screenshot a.gif", ".png"),
    ] {
        let outcome = Desk::new().run(&[], &format!("frames\n\n{line}\n"));
        outcome.said_once(2, &["test.script:3", cause]);
        assert_eq!(outcome.output, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_user_is_pointed_to_run() {
    let desk = Desk::new();
    Outcome::of(desk.command(crate::support::BINARY).env_clear()).said_once(2, &["ts2068 run"]);
}
