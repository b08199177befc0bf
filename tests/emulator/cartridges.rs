//! Cartridges of each kind, as DCK files and as raw dumps.

use crate::support::{Desk, Outcome, genuine_rom};

const CHUNK: usize = 0x2000;
/// Prints through the HOME ROM, and stops.
const PRINT_AR: &str = "ld a,2 | call $1230 | ld a,'A' | rst $10 | ld a,'R' | rst $10 | jr $";

fn whole_chunks(bytes: &[u8]) -> Vec<u8> {
    let mut chunks = bytes.to_vec();
    chunks.resize(bytes.len().next_multiple_of(CHUNK), 0xFF);
    chunks
}

pub fn dck(header: [u8; 9], content: &[u8]) -> Vec<u8> {
    [&header[..], &whole_chunks(content)].concat()
}

fn output(cartridge: &[u8], options: &[&str], script: &str) -> String {
    let desk = Desk::new();
    desk.write("cartridge", cartridge);
    desk.run(&[&["cartridge"], options].concat(), script)
        .succeeded()
}

/// Counts its own interrupts, and leaves the chunks that it was given at 8001.
fn lros() -> Vec<u8> {
    Desk::new().assemble(
        "org 0 | db 0,1 | dw start | db $FE
         org $38 | inc (hl) | ei | ret
         start: ld hl,$8000 | in a,($F4) | ld ($8001),a | halt | halt | halt | di | jr $",
    )
}

fn code_aros() -> Vec<u8> {
    let header = "org $8000 | db 2,2 | dw start | db $EF,1 | dw 121";
    Desk::new().assemble(&format!("{header} | start: {PRINT_AR}"))
}

fn basic_aros(listing: &str, starts_itself: bool) -> Vec<u8> {
    let tape = Desk::new().make_tape("lines", listing);
    let header = [1, 2, 0x08, 0x80, 0xEF, starts_itself.into(), 0, 0];
    [&header, &tape[24..tape.len() - 1], &[0x80]].concat()
}

fn each_kind_starts(options: &[&str]) {
    for lros in [lros(), dck([0, 2, 0, 0, 0, 0, 0, 0, 0], &lros())] {
        assert_eq!(output(&lros, options, "wait 200\npeek 0x8000 2"), "0301\n");
    }
    for aros in [
        whole_chunks(&code_aros()),
        dck([0, 0, 0, 0, 0, 2, 0, 0, 0], &code_aros()),
    ] {
        let program_start = output(&aros, options, "until \"AR\"\npeek 23635 2");
        assert_eq!(
            program_start, "ba68\n",
            "the program lies after the 100 bytes reserved"
        );
    }

    let long_line = format!("30 GO SUB 90: REM {}", "x".repeat(300));
    let listing = format!(
        "20 FOR i=1 TO 2\n{long_line}\n\
         40 NEXT i: RESTORE 80: READ n: PRINT n;\".\": STOP\n\
         70 DATA 1+1,\"a\"\n80 DATA 3,\"b\"\n90 READ n,a$: PRINT n;a$;: RETURN\n"
    );
    let ending = "until \"9 STOP statement, 40:5\"\nexpect \"2a3b3.\"";
    output(&basic_aros(&listing, true), options, ending);
    let run = format!("wait 200\nkey R\nkey ENTER\n{ending}");
    output(&basic_aros(&listing, false), options, &run);
}

#[test]
fn each_kind_starts_on_our_firmware() {
    each_kind_starts(&[]);
}

#[test]
#[ignore = "needs TS2068_GENUINE_ROM"]
fn each_kind_starts_on_the_genuine_rom() {
    each_kind_starts(&["--rom", &genuine_rom()]);
}

#[test]
fn a_loop_that_runs_no_times_is_skipped_in_a_cartridge() {
    let listing = "10 FOR i=2 TO 1: STOP\n20 NEXT i: PRINT \"after\"\n";
    output(&basic_aros(listing, true), &[], "until \"after\"");
}

fn usr_sees_the_cartridge_only_in_upper_memory_and_with_a_whole_header(options: &[&str]) {
    let listing = "10 FOR i=0 TO 5: READ b: POKE 30000+i,b: POKE 36864+i,b: NEXT i\n\
                   20 DATA 219,244,79,6,0,201\n\
                   30 PRINT \"chunks \";USR 36864;\" \";IN 244;\" \";USR 30000;\n\
                   40 POKE 24299,255: PRINT \" \";USR 36864;\n\
                   50 OUT 244,128: PRINT \" \";USR 36864;\" \";IN 244\n";
    let mut aros = basic_aros(listing, true);
    aros.resize(0x1000, 0);
    aros.extend(Desk::new().assemble("in a,($F4) | ld c,a | ld b,0 | ret"));
    output(&aros, options, "until \"chunks 16 0 0 0 128 128\"");
}

/// The code in RAM gives the chunks that are switched in.
fn usr_tests_the_bit_of_the_mask_that_bits_9_and_10_of_its_address_choose(options: &[&str]) {
    let listing = "10 FOR m=239 TO 223 STEP -16: FOR a=59488 TO 61024 STEP 512\n\
                   20 RESTORE: FOR i=0 TO 5: READ b: POKE a+i,b: NEXT i\n\
                   30 POKE 24302,m: LET r=USR a: POKE 24302,239: PRINT r;\" \";\n\
                   40 NEXT a: NEXT m: DATA 219,244,79,6,0,201\n";
    let aros = basic_aros(listing, true);
    output(&aros, options, "until \"16 0 0 16 0 32 0 32\"");
}

fn menu_that_switches_in(first_chunk: &[u8]) -> Vec<u8> {
    let menu = basic_aros("10 OUT 244,1\n", true);
    let content = [whole_chunks(first_chunk), menu].concat();
    dck([0, 2, 0, 0, 0, 2, 0, 0, 0], &content)
}

/// The other ROM notes where it was entered, and the two addresses on the stack.
fn a_basic_menu_switches_another_rom_in(options: &[&str]) {
    let other = Desk::new()
        .assemble("nop | org $1F09 | di | pop hl | ld ($C000),hl | pop hl | ld ($C002),hl | jr $");
    let cartridge = menu_that_switches_in(&other);
    assert_eq!(
        output(&cartridge, options, "wait 200\npeek 0xC000 4"),
        "b91a8d0e\n"
    );
}

/// What the game has at 1F09 was never meant to be run, and sends the CPU into empty memory.
fn a_basic_menu_runs_wild_into_a_game(options: &[&str]) {
    let game = Desk::new()
        .assemble("nop | org 5 | di | ld a,$5A | ld ($9000),a | jr $ | org $1F09 | di | jp $F000");
    let cartridge = menu_that_switches_in(&game);
    assert_eq!(output(&cartridge, options, "wait 200\npeek 0x9000"), "5a\n");
}

fn the_keyboard_and_screen_work_with_chunk_1_switched_out(options: &[&str]) {
    let aros = Desk::new().assemble(
        "org $8000 | db 2,2 | dw start | db $EF,1 | dw 21
         start: ld hl,$3D00 | ld de,$C100 | ld bc,768 | ldir | ld hl,$C000 | ld (23606),hl
         ld a,$12 | out ($F4),a | ld a,2 | call $1230 | set 3,(iy+1)
         wait: ld a,(23560) | and a | jr z,wait
         push af | ld hl,100 | ld de,10 | call $03F3 | pop af | rst $10 | ld a,'!' | rst $10 | jr $",
    );
    let cartridge = dck([0, 0, 0, 0, 0, 2, 0, 0, 0], &aros);
    output(&cartridge, options, "wait 200\nkey Q\nuntil \"q!\"");
}

fn cartridges_switch_banks_as_they_expect(options: &[&str]) {
    usr_sees_the_cartridge_only_in_upper_memory_and_with_a_whole_header(options);
    usr_tests_the_bit_of_the_mask_that_bits_9_and_10_of_its_address_choose(options);
    a_basic_menu_switches_another_rom_in(options);
    a_basic_menu_runs_wild_into_a_game(options);
    the_keyboard_and_screen_work_with_chunk_1_switched_out(options);
}

#[test]
fn cartridges_switch_banks_on_our_firmware() {
    cartridges_switch_banks_as_they_expect(&[]);
}

#[test]
#[ignore = "needs TS2068_GENUINE_ROM"]
fn cartridges_switch_banks_on_the_genuine_rom() {
    cartridges_switch_banks_as_they_expect(&["--rom", &genuine_rom()]);
}

#[test]
fn an_lros_starts_whichever_chunks_it_claims() {
    // One that claims all of RAM leaves nowhere to switch from, so chunk 3 stays.
    for (mask, switched) in [(0xF0, "0f"), (0x70, "8f"), (0x10, "ef"), (0x02, "f5")] {
        let lros = Desk::new().assemble(&format!(
            "org 0 | db 0,1 | dw start | db {mask}
             start: di | in a,($F4) | ld b,a | ld a,1 | out ($F4),a | ld a,b | ld ($9000),a | jr $"
        ));
        let lros = dck([0, 2, 0, 0, 0, 0, 0, 0, 0], &lros);
        assert_eq!(output(&lros, &[], "wait 100\npeek 0x9000").trim(), switched);
    }
}

/// Does what a snapshot's loader does: replaces the resident routines, makes the stack that the
/// genuine ROM would have in line 10, and ends with RETN.
fn resume_snapshot(first_line: &str, resuming: &str) -> Outcome {
    let desk = Desk::new();
    let pokes = desk.assemble_as_pokes(&format!(
        "di | ld hl,$6200 | ld (hl),1 | ld de,$6201 | ld bc,99 | ldir
         ld sp,$61FE | ld hl,$0E8D | push hl | ld hl,$1AB9 | push hl
         ld hl,20 | call $16D6 | ld (23637),hl | dec hl | ld (23645),hl
         ld hl,10 | ld (23621),hl | {resuming} | ei | retn"
    ));
    let listing = format!(
        "1 GO TO 40\n10 {first_line}\n20 PRINT \"next\": STOP\n30 PRINT \"jumped\": STOP\n\
         40 {pokes}REM\n50 RANDOMIZE USR 40000\n60 LET a=0\n"
    );
    desk.write("snapshot.bas", listing);
    desk.run(&["snapshot.bas"], "until \"9 STOP\"\ntext")
}

#[test]
fn a_snapshot_of_the_genuine_rom_resumes_in_a_pause_a_tone_or_usr() {
    let in_pause = "ld hl,$1FF3 | push hl | ld hl,$38 | push hl | ld bc,5";
    let in_tone = "ld hl,$0414 | push hl";
    let in_usr = "ld hl,$3882 | push hl | ld hl,$30E9 | push hl | ld bc,30";
    for (line, resuming, word) in [
        ("PAUSE a", in_pause, "next"),
        ("BEEP a,a", in_tone, "next"),
        ("GO TO USR a", in_usr, "jumped"),
    ] {
        let screen = resume_snapshot(line, resuming).succeeded();
        assert!(screen.contains(word), "{line}: {screen}");
    }
}

#[test]
fn a_snapshot_that_was_stopped_anywhere_else_starts_its_statement_again() {
    let outcome = resume_snapshot(
        "PRINT \"again\"",
        "ld hl,$1702 | push hl | ld hl,$38 | push hl",
    );
    assert!(outcome.output.contains("again\nnext"), "{}", outcome.output);
    outcome.said_once(0, &["0x1702", "statement again", "--rom"]);
}

#[test]
fn an_unknown_language_needs_an_lros() {
    let aros = dck([0, 0, 0, 0, 0, 2, 0, 0, 0], &[3, 2, 8, 0x80, 0xEF, 1, 0, 0]);
    output(&aros, &[], "until \"S Missing LROS\"");
}

#[test]
fn ram_rom_and_empty_chunks_lie_in_any_bank() {
    let program = "di | ld a,$E0 | out ($F4),a | jr $";
    let home = dck(
        [0xFF, 2, 0, 0, 0, 0, 0, 0, 0],
        &Desk::new().assemble(program),
    );
    let dock = dck([0, 0, 0, 0, 0, 0, 1, 2, 0], &[7]);
    let script = "wait 2\npoke 0xA000 1\npoke 0xC000 1\npoke 0xE000 1\npeek 0xA000 2\npeek 0xC000\npeek 0xE000";
    assert_eq!(
        output(&[home, dock].concat(), &[], script),
        "0100\n07\nff\n"
    );

    let program = "di | ld a,$80 | out ($FF),a | out ($F4),a | jr $";
    let home = dck(
        [0xFF, 2, 0, 0, 0, 0, 0, 0, 0],
        &Desk::new().assemble(program),
    );
    let exrom = dck([0xFE, 0, 0, 0, 0, 0, 0, 0, 3], &[7, 8]);
    let script = "wait 2\npoke 0xE000 1\npeek 0xE000 2";
    assert_eq!(output(&[home, exrom].concat(), &[], script), "0108\n");
}

#[test]
fn a_cartridge_of_ram_alone_is_nine_bytes() {
    output(&[0, 0, 0, 0, 0, 1, 1, 1, 1], &[], "until \"TS 2068 BASIC\"");
}

#[test]
fn a_cut_or_impossible_cartridge_is_refused_with_its_cause() {
    let sound = dck(
        [0, 0, 0, 0, 0, 2, 2, 0, 0],
        &[&code_aros()[..], &[0x55; CHUNK]].concat(),
    );
    let changed = |at: usize, byte: u8| {
        let mut bytes = sound.clone();
        bytes[at] = byte;
        bytes
    };
    let too_long = [whole_chunks(&code_aros()), vec![0; 4 * CHUNK]].concat();
    for (bytes, cause) in [
        (
            sound[..10_000].to_vec(),
            "chunk 5, at byte 8201, has only 1799",
        ),
        (sound[..7].to_vec(), "only 7 of its 9 header bytes"),
        (changed(0, 7), "bank 7"),
        (changed(6, 9), "chunk 5 type 9"),
        (
            [&sound[..], &[0xFE, 2]].concat(),
            "the record at byte 16393",
        ),
        (too_long, "room for only 32768"),
    ] {
        let desk = Desk::new();
        desk.write("bad.dck", bytes);
        desk.run(&["bad.dck"], "text")
            .said_once(2, &["bad.dck", cause]);
    }
}

#[test]
fn a_cartridge_of_three_banks_is_no_snapshot_though_it_has_the_size_of_one() {
    let desk = Desk::new();
    let record = |bank| dck([bank, 2, 2, 0, 0, 0, 0, 0, 0], &[0x55; 2 * CHUNK]);
    desk.write("three", [0xFF, 0xFE, 0].map(record).concat());
    assert_eq!(desk.read("three").len(), 49_179);
    assert!(
        desk.ts2068(&["info", "three"])
            .succeeded()
            .starts_with("three: a DCK cartridge")
    );
}

#[test]
fn a_cartridge_that_is_put_in_stays_for_a_tape_until_it_is_ejected() {
    let desk = Desk::new();
    desk.write("data.dck", dck([0, 0, 0, 0, 0, 0, 2, 0, 0], &[42]));
    desk.write("test.bas", "10 OUT 244,32: PRINT \"<\";PEEK 40960;\">\"\n");
    let opens = |value: u8| format!("open test.bas\nuntil \"<{value}>\" 60\n");
    let script = [&opens(42), &opens(42), "eject\n", &opens(255)].concat();
    desk.run(&["--cartridge", "data.dck"], &script).succeeded();
    for command in ["cartridge", "open"] {
        let script = format!("{command} data.dck\n{script}");
        desk.run(&[], &script).succeeded();
    }
}

#[test]
fn a_tape_is_left_in_the_deck_for_a_cartridge_that_starts_by_itself() {
    let desk = Desk::new();
    desk.write("loader.rom", basic_aros("10 PAUSE 0: LOAD \"\"\n", true));
    desk.write("test.bas", "10 PRINT \"from the tape\"\n");
    desk.ts2068(&["tokenize", "test.bas", "--line", "10", "-o", "test.tap"])
        .succeeded();
    let script = "frames\nwait 60\nkey A\nuntil \"Program: test\"";
    let outcome = desk.run(&["--cartridge", "loader.rom", "test.tap"], script);
    outcome.said_once(0, &["test.tap is in the deck", "eject"]);
    assert_eq!(outcome.output, "0\n");
}

#[test]
fn only_a_cartridge_goes_in_the_slot_and_the_tc_2048_has_none() {
    let desk = Desk::new();
    desk.run(&[], "cartridge abashi")
        .said_once(2, &["test.script:1", "not a cartridge"]);
    desk.write("lros.rom", lros());
    let rom = desk.make_rom("jr $");
    desk.run(
        &[
            "--machine",
            "tc2048",
            "--rom",
            rom,
            "--cartridge",
            "lros.rom",
        ],
        "wait 1",
    )
    .said_once(2, &["lros.rom", "TC 2048 has no slot"]);
}
