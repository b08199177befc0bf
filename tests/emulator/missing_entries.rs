//! A program that enters the firmware at an address that it lacks never fails in silence.

use crate::cartridges::dck;
use crate::support::{Desk, Outcome};

/// Neither firmware has an entry there, so no program is taken for a Spectrum's.
const MISSING: [&str; 4] = ["warning", "0x0558", "1368", "--rom"];
const RESTARTED: [&str; 3] = ["warning", "start up again", "--rom"];

fn run_basic(listing: &str) -> Outcome {
    let desk = Desk::new();
    desk.write("program.bas", listing);
    desk.run(&["program.bas"], "wait 200")
}

fn run_code(source: &str) -> Outcome {
    let pokes = Desk::new().assemble_as_pokes(source);
    run_basic(&format!("10 {pokes}RANDOMIZE USR 40000\n"))
}

/// The LROS claims chunk 0 alone.
fn run_lros(source: &str) -> Outcome {
    let desk = Desk::new();
    let lros = desk.assemble(&format!(
        "org 0 | db 0,1 | dw start | db $FE | start: di | {source}"
    ));
    desk.write("lros.dck", dck([0, 2, 0, 0, 0, 0, 0, 0, 0], &lros));
    desk.run(&["lros.dck"], "wait 300")
}

#[test]
fn usr_a_jump_and_a_return_are_told_once() {
    run_basic("10 RANDOMIZE USR 1368\n").said_once(0, &MISSING);
    run_code("jp 1368").said_once(0, &MISSING);
    run_code("ld hl,1368 | push hl | ret").said_once(0, &MISSING);
}

#[test]
fn an_address_that_the_firmware_is_made_to_go_to_is_told() {
    let after_a_routine = "ld hl,1368 | push hl | ld a,2 | jp $1230";
    let channel = "ld hl,(23633) | ld (hl),$58 | inc hl | ld (hl),$05 | rst $10";
    let error_return = "ld hl,1368 | push hl | ld (23613),sp | rst 8 | db 8";
    let vector = "ld hl,1368 | ld ($A0FF),hl | ld a,$A0 | ld i,a | im 2 | halt";
    for source in [after_a_routine, channel, error_return, vector] {
        run_code(source).said_once(0, &MISSING);
    }
}

#[test]
fn a_cartridge_that_switches_itself_out_or_calls_past_its_end_is_told() {
    run_lros("xor a | jp 1366 | org 1366 | out (244),a").said_once(0, &MISSING);
    run_lros("call $2345").said_once(0, &["warning", "0x2345", "--rom"]);
}

#[test]
fn a_restart_is_told_unless_basic_asked_for_it() {
    run_code("ld hl,0 | push hl | ret").said_once(0, &RESTARTED);
    run_lros("xor a | ld hl,0 | push hl | jp $50 | org $50 | out (244),a").said_once(0, &RESTARTED);
    for statement in ["RANDOMIZE USR 0", "NEW"] {
        assert_eq!(run_basic(&format!("10 {statement}\n")).messages, "");
    }
}

/// Zebra's OS-64 patches the routine that switches banks, and makes this call for LOAD and SAVE.
const TAPE_STATEMENT: &str = "ld hl,$649D | ld (hl),$C9 | ld de,$649E | ld bc,12 | ldir
    ld hl,$01AB | push hl | ld hl,$FEFE | push hl | ld hl,0 | push hl | push hl | call $65D0";
const NEEDS_ROM_FOR_TAPES: [&str; 2] = ["needs the original ROM to load and save", "--rom"];

#[test]
fn a_call_of_the_genuine_exroms_tape_statements_is_told() {
    run_code(&format!("{TAPE_STATEMENT} | ret")).said_once(0, &NEEDS_ROM_FOR_TAPES);
}

#[test]
fn a_tape_that_fails_to_load_after_such_a_call_fails_with_that_cause() {
    let desk = Desk::new();
    let leave_no_room = "ld hl,(23653) | ld de,100 | add hl,de | ld (23730),hl";
    let aros = desk.assemble(&format!(
        "org $8000 | db 2,2 | dw start | db $EF,1 | dw 21
         start: {TAPE_STATEMENT} | {leave_no_room} | jp $0E28"
    ));
    desk.write("aros.dck", dck([0, 0, 0, 0, 0, 2, 0, 0, 0], &aros));
    desk.write("program.bas", "10 PRINT \"loaded\"\n");
    desk.run(&["--cartridge", "aros.dck", "program.bas"], "wait 1")
        .said_once(2, &NEEDS_ROM_FOR_TAPES);
}

/// TS-Tracker's player ends in this way when it takes the ROM's bytes for a song.
#[test]
fn a_crash_through_the_empty_screen_is_told_and_code_in_the_printer_buffer_is_not() {
    let desk = Desk::new();
    let pokes = desk.assemble_as_pokes("di | ld hl,$FE18 | ld ($5C00),hl | jp $5000");
    let crash = format!("10 CLS: {pokes}RANDOMIZE USR 40000\n");
    run_basic(&crash).said_once(0, &["warning", "has crashed", "--rom"]);
    let own_code = "di | ld hl,$FE18 | ld ($5C00),hl | ld a,$3C | ld ($5BFE),a | jp $5BFE";
    assert_eq!(run_code(own_code).messages, "");
}

/// This address is no entry of the genuine ROM, so there is no observed screen for it.
#[test]
fn omnicalcs_call_to_remove_bytes_removes_them() {
    let desk = Desk::new();
    let pokes = desk.assemble_as_pokes(
        "ld hl,(23627) | inc hl | ld (hl),2 | inc hl | inc hl | inc hl | ld bc,3 | jp $175D",
    );
    let listing =
        format!("10 LET a$=\"abcde\": {pokes}RANDOMIZE USR 40000: PRINT \"<\";a$;\">\"\n");
    desk.write("program.bas", listing);
    desk.run(&["program.bas"], "until \"<ae>\"").succeeded();
}

#[test]
fn a_programs_own_interrupt_routine_and_channel_are_not_told() {
    let interrupts =
        "ld hl,routine | ld ($A0FF),hl | ld a,$A0 | ld i,a | im 2 | ret | routine: jp $38";
    let channel =
        "ld hl,(23633) | ld de,driver | ld (hl),e | inc hl | ld (hl),d | ld a,'x' | rst $10 | ret
                   driver: jp $0500";
    for source in [interrupts, channel] {
        assert_eq!(run_code(source).messages, "");
    }
}
