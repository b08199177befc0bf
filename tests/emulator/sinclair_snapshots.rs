//! Snapshots that were stopped inside Sinclair's ROM, on the built-in Spectrum firmware.
//!
//! Each stack is one that was seen on that ROM, with the CPU's address on top.

use crate::support::{Desk, Outcome};

const RAM_START: usize = 0x4000;
/// Just above the last return address, after start-up.
const STACK_TOP: usize = 0xFF56;
const CODE: usize = 0x8000;

/// Runs `listing` until it waits, and then goes on from an SNA file of that memory with this stack.
fn resume(listing: &str, code: &str, stack: &[u16], script: &str) -> Outcome {
    let desk = Desk::new();
    let hex = desk.run_listing(listing, &["--spectrum"], "wait 50\npeek 16384 49152");
    let digits = hex.trim().as_bytes().chunks(2);
    let mut ram: Vec<u8> = digits
        .map(|pair| u8::from_str_radix(str::from_utf8(pair).unwrap(), 16).unwrap())
        .collect();
    let code = desk.assemble(&format!("org {CODE} | {code}"));
    ram[CODE - RAM_START..][..code.len()].copy_from_slice(&code);
    let stack: Vec<u8> = stack.iter().flat_map(|word| word.to_le_bytes()).collect();
    let sp = STACK_TOP - stack.len();
    ram[sp - RAM_START..][..stack.len()].copy_from_slice(&stack);

    let mut header = [0; 27];
    header[0] = 0x3F;
    header[15..17].copy_from_slice(&0x5C3A_u16.to_le_bytes());
    header[19] = 4;
    header[23..25].copy_from_slice(&(sp as u16).to_le_bytes());
    header[25] = 1;
    desk.write("stopped.sna", [&header[..], &ram].concat());
    desk.run(&["stopped.sna"], script)
}

#[test]
fn from_the_interrupts_key_scan_a_game_gets_its_registers_back() {
    let game = "ld ($8100),hl | ld ($8102),bc | ld ($8104),de | jr $";
    let stack = [
        0x0296,
        0x02C2,
        0x004D,
        0x6655,
        0x4433,
        0x2211,
        0,
        CODE as u16,
    ];
    let outcome = resume("10 PAUSE 0\n", game, &stack, "wait 2\npeek 0x8100 6");
    assert_eq!(outcome.succeeded(), "112233445566\n");
}

#[test]
fn a_pause_ends_at_the_next_key() {
    let listing = "10 PAUSE 0: PRINT \"woken\"\n";
    let stack = [0x0038, 0x1F49, 0x1B76, 0x1303];
    let script = "wait 20\nkey A\nuntil \"woken\"";
    resume(listing, "nop", &stack, script).succeeded();
}

#[test]
fn an_input_asks_again() {
    let listing = "10 INPUT \"Age? \";a: PRINT \"twice is \";2*a\n";
    let stack = [
        0x10AC, 0x15FE, 0, 0x15E1, 0x0F3B, 0x107F, 0xFF4A, 0x2155, 0x213A, 0xFF54, 0x5CCE, 0x209D,
        0x1B76, 0x1303,
    ];
    let script = "wait 20\nkey 4\nkey ENTER\nuntil \"twice is 8\"";
    resume(listing, "nop", &stack, script).succeeded();
}

#[test]
fn the_editor_takes_a_command() {
    let stack = [0x15E8, 0, 0x15E1, 0x0F3B, 0x107F, 0xFF54, 0x12B4];
    let script = "wait 20\nkey P\nkey 7\nkey ENTER\nuntil \"0 OK, 0:1\"";
    resume("10 STOP\n", "nop", &stack, script).succeeded();
}

#[test]
fn a_tone_is_cut_short() {
    let game = "call $03B5 | ld a,7 | ld ($8100),a | jr $";
    let stack = [0x03D6, CODE as u16 + 3];
    let outcome = resume("10 PAUSE 0\n", game, &stack, "wait 2\npeek 0x8100");
    assert_eq!(outcome.succeeded(), "07\n");
}

#[test]
fn any_other_statement_starts_again_with_a_warning() {
    let stack = [0x2C8B, 0x2946, 0x7A9B, 0x1C22, 0x1B52, 0x1B76, 0x1303];
    let script = "wait 20\nkey A\nuntil \"done\"";
    resume("10 PAUSE 0: PRINT \"done\"\n", "nop", &stack, script)
        .said_once(0, &["0x2C8B", "starts that statement again"]);
}

#[test]
fn the_result_of_usr_goes_into_a_variable_that_exists() {
    let listing = "10 LET v=1: POKE 32768,24: POKE 32769,254: LET v=USR 32768: PRINT \"v is \";v\n";
    // Sinclair's ROM has DEST one byte lower than ours.
    let code = "ld hl,(23629) | dec hl | ld (23629),hl | ld bc,77 | ret";
    let stack = [
        CODE as u16,
        0x2D2B,
        0x3365,
        0x2758,
        0x10ED,
        0x000D,
        0x0052,
        0x1C5D,
        0xCCBA,
        0x1C52,
        0x1B76,
        0x1303,
    ];
    resume(listing, code, &stack, "until \"v is 77\"").succeeded();
}
