//! Going on, with the built-in firmware, from a snapshot of the genuine ROM that restores itself.
//! Many cartridges are such snapshots, and so are the tapes that copiers made.

use std::ops::RangeInclusive;

use crate::basic::system::{ERR_SP, MSTBOT};
use crate::dialect::Dialect;
use crate::firmware::firmware_map::{SPECTRUM, TIMEX};
use crate::firmware::images::{self, RESIDENT_SAMPLE};
use crate::firmware::sinclair_snapshot::{self, Resumption};
use crate::machine::{Bank, Machine, Registers, RomEntry, Route};

/// The genuine ROM is at one of these addresses while it sounds a tone, with only its caller's
/// return address on the stack.
const GENUINE_TONE: RangeInclusive<u16> = 0x040F..=0x0435;

/// Sends the CPU to the nearest thing that the firmware can do, if it cannot go on at `entry`.
pub fn attempt(machine: &mut Machine, entry: RomEntry) -> Option<Resumption> {
    let RomEntry {
        bank,
        address,
        route,
    } = entry;
    if bank != Bank::Home || !machine.watches_rom_entries() {
        return None;
    }
    match (machine.dialect(), route) {
        (Dialect::Timex, Route::Resumed) if !TIMEX.is_entry(bank, address) => {
            leave_timex_rom(machine)
        }
        (Dialect::Spectrum, Route::Resumed | Route::Indirect)
            if !SPECTRUM.is_entry(bank, address) && !SPECTRUM.is_return_address(bank, address) =>
        {
            sinclair_snapshot::resume(machine)
        }
        _ => None,
    }
}

fn leave_timex_rom(machine: &mut Machine) -> Option<Resumption> {
    let statement_return = machine.peek_word(machine.peek_word(ERR_SP).wrapping_sub(2));
    let resident = machine.peek_word(MSTBOT);
    let sample = machine.peek_bytes(resident..resident.saturating_add(RESIDENT_SAMPLE as u16));
    let (label, resumption) = if images::firmware_with(&sample).is_some() {
        return None;
    } else if GENUINE_TONE.contains(&machine.pc()) {
        ("abandon_tone", Resumption::Harmless)
    } else if statement_return == TIMEX.known_address("statement_done") {
        ("retry_statement", Resumption::Rough)
    } else {
        return None;
    };
    machine.set_registers(&Registers {
        pc: TIMEX.known_address(label),
        ..machine.registers()
    });
    Some(resumption)
}
