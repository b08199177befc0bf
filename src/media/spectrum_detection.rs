//! The signs that a program was made for a Spectrum, and will fail on a 2068's ROM.

use std::ops::Range;

use super::catalogue::program_on_tape;
use crate::basic::statements;
use crate::dialect::Dialect;
use crate::firmware::firmware_map;
use crate::formats::tape::Tape;
use crate::machine::{Bank, RomEntry, Route};

/// From where a Spectrum's BASIC program starts to where a 2068's does.
const BELOW_2068_PROGRAM: Range<u16> = 23755..26710;

/// CALL 0556, in machine code that is kept inside a BASIC program.
const CALL_LOADER: &[u8] = &[0xCD, 0x56, 0x05];

/// The published addresses of the Spectrum's routines that programs call most.
#[rustfmt::skip]
const ROUTINES: [u16; 30] = [
    0x028E, 0x02BF, 0x031E, 0x0333,                 // the keyboard
    0x03B5, 0x03F8,                                 // the beeper
    0x04C2, 0x04C6, 0x0556, 0x0562, 0x0802,         // the tape
    0x0D6B, 0x0D6E, 0x0DAF, 0x0DFE, 0x0E44, 0x229B, // clearing, scrolling and the border
    0x0CD0, 0x0D02,                                 // more scrolling
    0x1601, 0x1A1B, 0x203C, 0x2DE3,                 // printing
    0x22AA, 0x22E5, 0x24BA,                         // plotting
    0x1F54, 0x2D28, 0x2D2B, 0x2DA2,                 // BREAK, and the calculator's stack
];

/// Gives the sign in words.
pub fn on_tape(tape: &Tape) -> Option<String> {
    if tape.is_marked_for_spectrum {
        return Some("its hardware block says so".to_string());
    }
    let program = program_on_tape(tape)?;
    if program
        .windows(CALL_LOADER.len())
        .any(|bytes| bytes == CALL_LOADER)
    {
        return Some("its loader calls the Spectrum's tape routine".to_string());
    }
    let lines = statements::lines(&program, Dialect::Spectrum).lines;
    // A CLEAR after THEN may be in a loader that suits both machines.
    let mut always_run = lines.iter().flat_map(|line| {
        let statements = line.statements.iter();
        statements.take_while(|statement| !statement.starts_with("IF "))
    });
    let address = always_run.find_map(|statement| cleared_address(statement))?;
    BELOW_2068_PROGRAM
        .contains(&address)
        .then(|| format!("its CLEAR {address} is too low for a 2068"))
}

fn cleared_address(statement: &str) -> Option<u16> {
    let argument = statement.strip_prefix("CLEAR ")?;
    let number = argument.trim_start_matches("VAL ");
    number.trim_matches(['"', ':', ' ']).parse().ok()
}

/// Whether a program has called a Spectrum's routine, where a 2068 has none.
pub fn is_call(entry: RomEntry) -> bool {
    entry.bank == Bank::Home
        && matches!(entry.route, Route::Direct | Route::Usr)
        && ROUTINES.contains(&entry.address)
        && !firmware_map::TIMEX.is_entry(entry.bank, entry.address)
}
