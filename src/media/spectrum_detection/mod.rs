//! The signs that a program was made for a Spectrum, and will fail on a 2068's ROM.
//!
//! Each sign is given in words that can follow "since".

mod parts;

use super::software::{Content, Software};
use crate::dialect::Dialect;
use crate::firmware::firmware_map;
use crate::machine::{Bank, Machine, RomEntry, Route};
use parts::Parts;

/// A Spectrum scans its keys, beeps and saves here. A 2068 only returns, and so gives no warning.
const IGNORED_BY_2068: [u16; 3] = [0x02BF, 0x03B5, 0x04C2];

/// Whether the firmware of `dialect` has an entry at `address`, and the other has none.
fn is_only_in(dialect: Dialect, address: u16) -> bool {
    let has_it = |dialect| firmware_map::of(dialect).is_entry(Bank::Home, address);
    has_it(dialect) && has_it(Dialect::Timex) != has_it(Dialect::Spectrum)
}

fn call_sign(address: u16) -> String {
    format!("it calls the Spectrum's routine at 0x{address:04X}")
}

/// A sign that shows without running the program.
pub fn sign_in(software: &Software) -> Option<String> {
    let parts = Parts::of(software)?;
    match &software.content {
        _ if parts.has_timex_statements() => None,
        Content::Tape(tape) if tape.is_marked_for_spectrum => {
            Some("its hardware block says so".into())
        }
        _ => parts.sign(),
    }
}

/// Whether the program uses what only a 2068 has. That outweighs any sign that shows as it runs,
/// since a game that was converted for the 2068 may have kept a few of its old calls.
pub fn suits_2068(software: &Software) -> bool {
    Parts::of(software).is_some_and(|parts| parts.has_timex_statements() || parts.has_timex_code())
}

fn called_address(entry: RomEntry) -> Option<u16> {
    let is_call = entry.bank == Bank::Home && matches!(entry.route, Route::Direct | Route::Usr);
    is_call.then_some(entry.address)
}

/// Whether a program has called a Spectrum's routine, where a 2068 has none.
pub fn is_call(entry: RomEntry) -> bool {
    called_address(entry).is_some_and(|address| is_only_in(Dialect::Spectrum, address))
}

/// Whether a program has called a routine that only a 2068 has.
pub fn is_timex_call(entry: RomEntry) -> bool {
    called_address(entry).is_some_and(|address| is_only_in(Dialect::Timex, address))
}

pub fn sign_in_entry(entry: RomEntry) -> Option<String> {
    let address = called_address(entry)?;
    (is_call(entry) || IGNORED_BY_2068.contains(&address)).then(|| call_sign(address))
}

/// `report` is as on the screen.
pub fn sign_in_report(report: &str) -> Option<String> {
    let is_bad_ramtop = report.starts_with("M ");
    is_bad_ramtop.then(|| "its CLEAR is too low for a 2068".into())
}

/// Games take their interrupt vector from a part of the Spectrum's ROM that is all FF.
pub fn sign_in_registers(machine: &Machine) -> Option<String> {
    let registers = machine.registers();
    let is_in_empty_part = registers.interrupt_mode == 2 && (0x39..=0x3B).contains(&registers.i);
    is_in_empty_part.then(|| "it takes its interrupt vector from the Spectrum's ROM".into())
}
