//! Spectrum mode: finding its ROM, its tape routines and its BASIC, and telling Spectrum software.

use crate::cartridges::dck;
use crate::support::{Desk, opense_rom};

/// Has just enough of a keyword table to pass for a Spectrum's ROM. It saves six bytes and loads
/// them back, through the addresses at which a Spectrum does that, and leaves the flags at 8100.
const MOCK_ROM: &str = "org 0 | di | ld sp,0
    ld ix,keyword | ld de,6 | ld a,255 | call $04D0
    ld ix,$8000 | ld de,6 | ld a,255 | scf | ex af,af' | call $056B
    push af | pop hl | ld ($8100),hl | jr $
    keyword: db 'I','N','K','E','Y','$'+128
    org $04D0 | jr $
    org $053E | ret
    org $056B | jr $
    org $05E2 | ret";

#[test]
fn the_rom_is_the_named_one_or_else_sinclairs_or_else_opense() {
    let desk = Desk::new();
    let says = |arguments: &[&str], status, words: &[&str]| {
        desk.run_alone(arguments, "wait 1").said_once(status, words)
    };
    says(
        &["--spectrum"],
        2,
        &["no Spectrum ROM", "opense-basic", "--rom"],
    );
    says(&["--machine", "tc2048"], 2, &["no Spectrum ROM"]);
    desk.write("share/spectrum-roms/opense.rom", [0; 0x4000]);
    says(&["--spectrum"], 0, &["OpenSE BASIC", "opense.rom"]);
    desk.write("share/spectrum-roms/48.rom", [0; 0x4000]);
    says(&["--machine", "tc2048"], 0, &["Sinclair's ROM", "48.rom"]);
    desk.write("mine.rom", [0; 0x4000]);
    says(&["--spectrum", "--rom", "mine.rom"], 0, &["mine.rom"]);
    desk.write("short.rom", [0; 100]);
    says(
        &["--spectrum", "--rom", "short.rom"],
        2,
        &["short.rom", "16384 bytes", "100"],
    );
}

#[test]
fn instant_tape_stands_in_for_the_spectrums_routines() {
    let desk = Desk::new();
    let rom = desk.make_rom(MOCK_ROM);
    let script = "wait 2\npeek 0x8000 6\npeek 0x8100";
    for option in ["--spectrum", "--machine=tc2048", "--machine=ts2068"] {
        let outcome = desk.run(&[option, "--rom", rom, "--save-to", "out.tap"], script);
        assert_eq!(outcome.output, "494e4b4559a4\n01\n");
    }
}

#[test]
fn in_the_spectrums_basic_free_is_a_name_and_a_longer_program_fits() {
    let desk = Desk::new();
    let listing = "  10 INPUT free,stick: PRINT free;\"~|\";stick\n";
    desk.write("in.bas", listing);
    desk.ts2068(&["tokenize", "--spectrum", "in.bas", "-o", "out.tap"])
        .succeeded();
    assert!(
        desk.read("out.tap")
            .windows(5)
            .any(|bytes| bytes == b"stick")
    );
    assert_eq!(
        desk.ts2068(&["list", "--spectrum", "out.tap"]).succeeded(),
        listing
    );

    desk.write("long.bas", format!("10 REM {}", "x".repeat(40_000)));
    let tokenize = ["tokenize", "long.bas", "-o", "long.tap", "--spectrum"];
    desk.ts2068(&tokenize).succeeded();
    assert_eq!(desk.ts2068(&tokenize[..4]).status, 2);
}

#[test]
fn a_tape_that_was_plainly_made_for_a_spectrum_is_told() {
    let desk = Desk::new();
    let is_told = |file: &str, sign: &str| {
        desk.run(&[file], "wait 60")
            .said_once(0, &["Spectrum", sign, "--spectrum"])
    };
    desk.make_tape("low", "10 BORDER 0: CLEAR VAL \"24199\"\n");
    is_told("low.tap", "CLEAR 24199");
    desk.make_tape("calls", "10 RANDOMIZE USR 3435\n");
    is_told("calls.tap", "0x0D6B");
    desk.make_tape("loader", "10 REM \\{205}\\{86}\\{5}\n");
    is_told("loader.tap", "tape routine");

    desk.make_tape(
        "both",
        "10 IF PEEK 23635=203 THEN CLEAR 24199\n20 CLEAR 30000\n",
    );
    let tzx = desk.convert("both.tap", "both.tzx");
    desk.write("48k.tzx", [&tzx[..], &[0x33, 1, 0, 1, 0]].concat());
    is_told("48k.tzx", "hardware block");
    assert!(
        desk.ts2068(&["info", "48k.tzx"])
            .succeeded()
            .contains("made for a Spectrum")
    );
    desk.write(
        "either.tzx",
        [&tzx[..], &[0x33, 2, 0, 1, 0, 0, 7, 0]].concat(),
    );
    desk.run(&["either.tzx"], "wait 60").succeeded();
}

const PROGRAM: &str = "10 READ free: DATA 7: PRINT free;\"{|}~\";IN 31\n\
    20 SAVE \"x\" CODE 16384,10: LOAD \"x\" CODE 30000: PRINT \"loaded\"\n";

/// No tape that was played as pulses could be done in so few frames.
fn program_runs_at_once(desk: &Desk, options: &[&str], kempston: &str) {
    desk.write("test.bas", PROGRAM);
    let script =
        format!("until \"7{{|}}~{kempston}\" 20\nwait 20\nkey A\nuntil \"loaded\" 150\nframes");
    let outcome = desk.run(&[&["test.bas"], options].concat(), &script);
    let frames = outcome.output.trim().parse::<u32>();
    assert!(frames.is_ok_and(|frames| frames < 450), "{outcome:?}");
}

#[test]
#[ignore = "needs Debian's opense-basic"]
fn a_listing_runs_and_saves_at_once_on_opense() {
    let desk = Desk::new();
    desk.write("spectrum.rom", opense_rom());
    for option in ["--spectrum", "--machine=tc2048"] {
        program_runs_at_once(&desk, &[option, "--rom", "spectrum.rom"], "0");
    }
}

#[test]
#[ignore = "needs Debian's opense-basic"]
fn a_tape_switches_over_to_an_emulator_cartridge_with_opense() {
    let desk = Desk::new();
    for header in [[0, 2, 2, 0, 0, 0, 0, 0, 0], [255, 2, 2, 1, 1, 1, 1, 1, 1]] {
        desk.write("emulator.dck", dck(header, &opense_rom()));
        program_runs_at_once(&desk, &["--cartridge", "emulator.dck"], "255");
    }
}

#[test]
#[ignore = "needs Debian's opense-basic"]
fn the_go_sub_stack_is_found_while_the_editor_of_opense_runs() {
    let desk = Desk::new();
    desk.write("spectrum.rom", opense_rom());
    desk.write("test.bas", "10 GO SUB 100\n100 INPUT \"who?\";a\n");
    let arguments = ["test.bas", "--spectrum", "--rom", "spectrum.rom"];
    let outcome = desk.run(&arguments, "until \"who?\"\nwait 9\nwhere");
    assert_eq!(outcome.output, "100:1 from 10:1\n");
}

#[test]
#[ignore = "needs Debian's opense-basic"]
fn typing_pasting_and_errors_work_on_opense() {
    let desk = Desk::new();
    desk.write("spectrum.rom", opense_rom());
    let script = "spectrum\nwait 60\ntype \"10 input stick: let score=stick*6\\n\"\n\
        paste \"20 PRINT score;\\\"~\\\"\\n30 PRINT free\\n\"\n\
        type \"run\\n7\\n\"\nuntil \"42~\"\nwait 60";
    desk.write("a.script", script);
    let outcome = desk.ts2068(&["test", "a.script", "--rom", "spectrum.rom"]);
    let is_reported = outcome.messages.contains("BASIC stopped in line 30");
    assert!(
        is_reported && outcome.messages.contains("42~"),
        "{outcome:?}"
    );
}
