//! Going on from a snapshot of the genuine ROM, which many cartridges are, on the built-in firmware.

use std::ops::RangeInclusive;

use crate::basic::system::{ERR_SP, MSTBOT};
use crate::dialect::Dialect;
use crate::firmware::firmware_map::TIMEX;
use crate::firmware::images::{self, RESIDENT_SAMPLE};
use crate::machine::{Bank, Machine, RomEntry, Route};

/// The genuine ROM is at one of these addresses while it sounds a tone, with only its caller's
/// return address on the stack.
pub const GENUINE_TONE: RangeInclusive<u16> = 0x040F..=0x0435;

/// The address of the nearest thing that the firmware can do, if it cannot resume at `entry`.
pub fn address_for(machine: &Machine, entry: RomEntry) -> Option<u16> {
    if (entry.route, entry.bank) != (Route::Resumed, Bank::Home)
        || machine.dialect() != Dialect::Timex
        || !machine.watches_rom_entries()
        || TIMEX.is_entry(entry.bank, entry.address)
    {
        return None;
    }
    let statement_return = machine.peek_word(machine.peek_word(ERR_SP).wrapping_sub(2));
    let resident = machine.peek_word(MSTBOT);
    let sample = machine.peek_bytes(resident..resident.saturating_add(RESIDENT_SAMPLE as u16));
    if images::firmware_with(&sample).is_some() {
        None
    } else if GENUINE_TONE.contains(&entry.address) {
        Some(TIMEX.known_address("abandon_tone"))
    } else {
        (statement_return == TIMEX.known_address("statement_done"))
            .then(|| TIMEX.known_address("retry_statement"))
    }
}
