//! Spectrum mode: its firmware, its tape routines and its BASIC, and telling Spectrum software.

use crate::cartridges::dck;
use crate::support::{Desk, outside};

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

fn built_in_rom(desk: &Desk) -> Vec<u8> {
    desk.ts2068(&["firmware", "--spectrum", "-o", "ours.rom"])
        .succeeded();
    desk.read("ours.rom")
}

#[test]
fn the_rom_is_the_named_one_or_else_the_built_in_firmware() {
    let desk = Desk::new();
    let ours: String = built_in_rom(&desk)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    desk.write("mine.rom", [0; 0x4000]);
    desk.write("short.rom", [0; 100]);
    for option in ["--spectrum", "--machine=tc2048"] {
        assert_eq!(desk.run(&[option], "peek 0 16384").succeeded().trim(), ours);
        let named = desk.run(&[option, "--rom", "mine.rom"], "peek 0");
        assert_eq!(named.succeeded(), "00\n");
        desk.run(&[option, "--rom", "short.rom"], "wait 1")
            .said_once(2, &["short.rom", "16384 bytes", "100"]);
    }
}

#[test]
fn a_spectrums_program_gets_50_hz_with_a_named_rom_too() {
    let desk = Desk::new();
    let mut rom = built_in_rom(&desk);
    rom[0x3D00] = 1;
    desk.write("mine.rom", rom);
    desk.write("game.bas", "10 CLEAR 24999\n20 GO TO 20\n");
    let frame_length = |options: &[&str]| {
        let arguments = [&["game.bas", "--rom", "mine.rom"], options].concat();
        let outcome = desk.run(&arguments, "mark-time\nwait 1000\nt-states");
        (outcome.output.trim().parse::<u64>().unwrap() + 500) / 1000
    };
    assert_eq!(frame_length(&[]), 69_888);
    assert_eq!(frame_length(&["--machine=ts2068"]), 58_688);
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

/// Shows where BASIC programs start, which tells the two ROMs apart.
const SHOWS_PROG: &str = "90 PRINT \"at \";PEEK 23635+256*PEEK 23636\n";
const ON_SPECTRUM: &str = "until \"at 23755\" 200";
const ON_2068: &str = "until \"at 26710\" 200";

#[test]
fn each_sign_of_a_spectrum_starts_its_program_as_one() {
    let desk = Desk::new();
    let calling = |source| desk.assemble_as_pokes(source) + "RANDOMIZE USR 40000";
    let four_calls = r"\{205}\{107}\{13}\{205}\{170}\{34}\{205}\{40}\{45}\{205}\{229}\{34}";
    for (statements, sign) in [
        ("BORDER 0: CLEAR VAL \"24199\"".into(), "CLEAR 24199"),
        ("RANDOMIZE USR 3435".into(), "0x0D6B"),
        (r"REM \{205}\{86}\{5}".into(), "tape routine"),
        (
            format!("REM {four_calls}"),
            "several of the Spectrum's routines",
        ),
        (
            "POKE VAL \"23739\",111: POKE 23739,244".into(),
            "POKE 23739,111",
        ),
        (
            r"REM \{201}".to_string() + "\n15 RANDOMIZE USR 23760",
            "first line",
        ),
        (calling("ld de,1 | ld hl,100 | jp $03B5"), "0x03B5"),
        ("LET a=24199: CLEAR a".into(), "CLEAR is too low"),
        (calling("ld bc,$5050 | jp $22AA"), "0x22AA"),
        (
            calling(
                "ld a,$18 | ld ($FFFF),a | ld hl,$C9FB | ld ($FFF4),hl | ld a,$39 | ld i,a | im 2 | ret",
            ),
            "interrupt vector",
        ),
    ] {
        let delay = "20 FOR i=1 TO 20: NEXT i";
        desk.make_tape("game", &format!("10 {statements}\n{delay}\n{SHOWS_PROG}"));
        desk.run(&["game.tap"], ON_SPECTRUM)
            .said_once(0, &["game.tap runs in Spectrum mode", sign]);
    }
}

#[test]
fn files_that_a_2068_has_no_room_for_are_a_sign() {
    let desk = Desk::new();
    desk.write("code.bin", [0; 1000]);
    desk.make_tape("stack", &format!("#! code code.bin 24200\n{SHOWS_PROG}"));
    desk.run(&["stack.tap"], ON_SPECTRUM)
        .said_once(0, &["over a 2068's stack"]);
    desk.write(
        "long.bas",
        format!("10 REM {}\n{SHOWS_PROG}", "x".repeat(40_000)),
    );
    desk.ts2068(&["tokenize", "--spectrum", "long.bas", "-o", "long.tap"])
        .succeeded();
    desk.run(&["long.tap"], ON_SPECTRUM)
        .said_once(0, &["too long for a 2068"]);
}

#[test]
fn a_hardware_block_is_a_sign_unless_it_names_the_2068_too() {
    let desk = Desk::new();
    desk.make_tape("plain", SHOWS_PROG);
    let tzx = desk.convert("plain.tap", "plain.tzx");
    desk.write("48k.tzx", [&tzx[..], &[0x33, 1, 0, 1, 0]].concat());
    desk.run(&["48k.tzx"], ON_SPECTRUM)
        .said_once(0, &["hardware block"]);
    let info = desk.ts2068(&["info", "48k.tzx"]).succeeded();
    assert!(info.contains("made for a Spectrum"));
    desk.write(
        "either.tzx",
        [&tzx[..], &[0x33, 2, 0, 1, 0, 0, 7, 0]].concat(),
    );
    desk.run(&["either.tzx"], ON_2068).succeeded();
}

#[test]
fn a_program_that_suits_a_2068_stays_on_it() {
    let desk = Desk::new();
    for lines in [
        "10 IF PEEK 23635=203 THEN CLEAR 24199\n20 CLEAR 30000",
        "10 REM RANDOMIZE USR 3435\n20 PRINT \"USR 3435\"",
        "10 SOUND 7,63: GO TO 90\n20 CLEAR 24199",
        "10 LOAD \"\": CLEAR 24199\n#! zmakebas -n second -a 10\n10 ON ERR RESET",
        "10 REM \\{211}\\{245}\\{211}\\{246} selects and writes an AY register\n20 LET a=949: RANDOMIZE USR a",
    ] {
        desk.run_listing(&format!("{lines}\n{SHOWS_PROG}"), &[], ON_2068);
    }
}

#[test]
fn calls_that_turn_up_by_chance_in_much_data_are_no_sign() {
    let desk = Desk::new();
    let rows = (0..30).map(|part| format!("#! code {part}.bin 30000\n"));
    let listing = rows.collect::<String>() + SHOWS_PROG;
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        for part in 0..30 {
            let mut bytes = vec![0; 30_000];
            random.fill(&mut bytes);
            desk.write(&format!("{part}.bin"), bytes);
        }
        desk.make_tape("levels", &listing);
        desk.run(&["levels.tap"], ON_2068).succeeded();
    }
}

#[test]
fn an_option_or_a_script_can_keep_a_spectrums_program_on_the_2068() {
    let desk = Desk::new();
    desk.make_tape("low", &format!("10 CLEAR 24199\n{SHOWS_PROG}"));
    for (options, commands) in [
        (&["--no-spectrum"][..], ""),
        (&["--machine", "ts2068"], ""),
        (&[], "spectrum off"),
        (&[], "machine ts2068"),
    ] {
        let script = format!("{commands}\nopen low.tap\nuntil \"RAMTOP no good\"");
        desk.run(options, &script)
            .said_once(0, &["warning", "CLEAR 24199", "--spectrum"]);
    }
    let script = format!("spectrum auto\nopen low.tap\n{ON_SPECTRUM}");
    desk.run(&["--no-spectrum"], &script)
        .said_once(0, &["runs in Spectrum mode"]);
}

#[test]
fn a_test_passes_through_the_error_that_shows_a_spectrums_program() {
    let desk = Desk::new();
    desk.make_tape("low", &format!("10 LET a=24199: CLEAR a\n{SHOWS_PROG}"));
    desk.write("a.script", format!("open low.tap\n{ON_SPECTRUM}"));
    let outcome = desk.ts2068(&["test", "a.script"]);
    assert_eq!(outcome.status, 0, "{outcome:?}");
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
fn a_listing_runs_and_saves_at_once() {
    let desk = Desk::new();
    for option in ["--spectrum", "--machine=tc2048"] {
        program_runs_at_once(&desk, &[option], "0");
    }
}

#[test]
fn a_tape_switches_over_to_an_emulator_cartridge() {
    let desk = Desk::new();
    for header in [[0, 2, 2, 0, 0, 0, 0, 0, 0], [255, 2, 2, 1, 1, 1, 1, 1, 1]] {
        desk.write("emulator.dck", dck(header, &built_in_rom(&desk)));
        program_runs_at_once(&desk, &["--cartridge", "emulator.dck"], "255");
    }
}

#[test]
fn the_go_sub_stack_is_found_while_the_editor_runs() {
    let desk = Desk::new();
    desk.write("test.bas", "10 GO SUB 100\n100 INPUT \"who?\";a\n");
    let arguments = ["test.bas", "--spectrum"];
    let outcome = desk.run(&arguments, "until \"who?\"\nwait 9\nwhere");
    assert_eq!(outcome.output, "100:1 from 10:1\n");
}

#[test]
fn typing_pasting_and_errors_work_on_the_built_in_firmware() {
    typing_pasting_and_errors_work(&[]);
}

#[test]
#[ignore = "needs TS2068_OPENSE_ROM"]
fn typing_pasting_and_errors_work_on_opense() {
    typing_pasting_and_errors_work(&["--rom", &outside("TS2068_OPENSE_ROM")]);
}

fn typing_pasting_and_errors_work(options: &[&str]) {
    let desk = Desk::new();
    let script = "spectrum\nwait 60\ntype \"10 input stick: let score=stick*6\\n\"\n\
        paste \"20 PRINT score;\\\"~\\\"\\n30 PRINT free\\n\"\n\
        type \"run\\n7\\n\"\nuntil \"42~\"\nwait 60";
    desk.write("a.script", script);
    let outcome = desk.ts2068(&[&["test", "a.script"], options].concat());
    let is_reported = outcome.messages.contains("BASIC stopped in line 30");
    assert!(
        is_reported && outcome.messages.contains("42~"),
        "{outcome:?}"
    );
}
