//! Programs must leave the screen that they were seen to leave on the genuine ROM.
//!
//! That screen is in a `.txt` file beside each one.

use std::fs;
use std::path::Path;

use crate::support::{Desk, genuine_rom, in_project};

/// A comment in the listing is a script command, such as a key for an INPUT.
fn screen_left_by_basic(listing: &Path, options: &[&str]) -> String {
    let text = fs::read_to_string(listing).unwrap();
    let commands: String = text
        .lines()
        .filter_map(|line| line.strip_prefix("# "))
        .map(|command| format!("{command}\nwait 10\n"))
        .collect();
    let script = format!("wait 60\n{commands}wait 3000\ntext\n");
    let arguments = [&[listing.to_str().unwrap()], options].concat();
    let mut outcome = Desk::new().run(&arguments, &script);
    // Some cases show what the machine does with such slips.
    let is_of_slip = |message: &&str| {
        message.contains("is never given a value") || message.contains("has no FOR")
    };
    outcome.messages = outcome
        .messages
        .lines()
        .filter(|message| !is_of_slip(message))
        .collect();
    outcome.succeeded()
}

fn screen_left_by_code(source: &str, options: &[&str]) -> String {
    let desk = Desk::new();
    let bytes: Vec<String> = desk.assemble(source).iter().map(u8::to_string).collect();
    let script = format!(
        "wait 30\npoke 49152 {}\nkey ENTER\nwait 200\ntext\n",
        bytes.join(" ")
    );
    desk.run_listing(
        "10 CLEAR 49151: PAUSE 0: CLS: RANDOMIZE USR 49152\n",
        options,
        &script,
    )
}

fn check_folder(folder: &str, extension: &str, screen_left_by: impl Fn(&Path) -> String) {
    let programs: Vec<_> = fs::read_dir(in_project(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .collect();
    assert!(!programs.is_empty());
    for program in programs {
        let observed = fs::read_to_string(program.with_extension("txt")).unwrap();
        let screen = screen_left_by(&program);
        assert!(
            screen == observed,
            "{} left\n{screen}\nand not\n{observed}",
            program.display()
        );
    }
}

fn check_basic(folder: &str, options: &[&str]) {
    check_folder(&format!("tests/basic-cases/{folder}"), "bas", |listing| {
        screen_left_by_basic(listing, options)
    });
}

fn check_machine_code(folder: &str, options: &[&str]) {
    check_folder(&format!("tests/machine-code/{folder}"), "asm", |source| {
        screen_left_by_code(&fs::read_to_string(source).unwrap(), options)
    });
}

#[test]
fn every_basic_case_leaves_the_observed_screen() {
    check_basic("", &[]);
}

#[test]
fn every_machine_code_case_leaves_the_observed_screen() {
    check_machine_code("", &[]);
}

#[test]
#[ignore = "needs TS2068_GENUINE_ROM"]
fn the_observed_screens_are_those_of_the_genuine_rom() {
    check_basic("", &["--rom", &genuine_rom()]);
    check_machine_code("", &["--rom", &genuine_rom()]);
}

#[test]
fn every_spectrum_case_leaves_the_observed_screen() {
    check_basic("spectrum", &["--spectrum"]);
    check_machine_code("spectrum", &["--spectrum"]);
}

#[test]
#[ignore = "needs TS2068_GENUINE_SPECTRUM_ROM"]
fn the_observed_spectrum_screens_are_those_of_sinclairs_rom() {
    let rom = std::env::var("TS2068_GENUINE_SPECTRUM_ROM").unwrap();
    check_basic("spectrum", &["--spectrum", "--rom", &rom]);
    check_machine_code("spectrum", &["--spectrum", "--rom", &rom]);
}

#[test]
fn the_bank_routines_work_whatever_a_fix_pokes_into_them() {
    let spoil = [
        (0x6340, 0x6355),
        (0x640A, 0x6449),
        (0x649D, 0x64A9),
        (0x651C, 0x651C),
        (0x654A, 0x654A),
        (0x6570, 0x6570),
        (0x6610, 0x6610),
        (0x676A, 0x676A),
    ];
    let pokes: String = spoil
        .into_iter()
        .flat_map(|(first, last)| first..=last)
        .map(|address| format!("ld ({address}),a|"))
        .collect();
    let banks = fs::read_to_string(in_project("tests/machine-code/banks.asm")).unwrap();
    let source = banks.replace(
        "main:",
        &format!("main: ld a,$C7|{pokes}xor a|ld ($6499),a|"),
    );
    let observed = fs::read_to_string(in_project("tests/machine-code/banks.txt")).unwrap();
    assert_eq!(screen_left_by_code(&source, &[]), observed);
}
