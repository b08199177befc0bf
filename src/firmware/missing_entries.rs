//! What is done when a program enters the built-in firmware at an address that it does not provide.
//!
//! The user is told. A snapshot of the genuine ROM, which many cartridges are, is also sent on to
//! the nearest thing that the firmware can do.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::images;
use crate::basic::system::{ERR_SP, MSTBOT};
use crate::firmware::firmware_map::{self, is_entry, is_return_address};
use crate::machine::{Bank, Machine, ProgramJumps, RomEntry, Route, WatchedJump};

/// The documented addresses of the screen's output routine and the keyboard's input routine.
const STANDARD_CHANNEL_ROUTINES: [u16; 2] = [0x0500, 0x0C0E];
/// The genuine ROM is at one of these addresses while it sounds a tone, with only its caller's
/// return address on the stack.
const GENUINE_TONE: RangeInclusive<u16> = 0x040F..=0x0435;

fn address_of(label: &str) -> u16 {
    firmware_map::address_of(label).expect("the firmware has this label")
}

/// Call this on a machine that has the built-in firmware.
pub fn watch(machine: &mut Machine) {
    static JUMPS: LazyLock<ProgramJumps> = LazyLock::new(|| ProgramJumps {
        usr: address_of("usr_jump"),
        error: address_of("error_jump"),
        channel: WatchedJump {
            address: address_of("channel_jump"),
            usual_targets: STANDARD_CHANNEL_ROUTINES,
        },
    });
    machine.watch_rom_entries(*JUMPS, rescue);
}

fn rescue(
    machine: &Machine,
    RomEntry {
        bank,
        address,
        route,
    }: RomEntry,
) -> Option<u16> {
    if route != Route::Resumed || bank != Bank::Home || is_entry(bank, address) {
        return None;
    }
    let statement_return = machine.peek_word(machine.peek_word(ERR_SP).wrapping_sub(2));
    let resident = machine.peek_word(MSTBOT);
    let sample =
        machine.peek_bytes(resident..resident.saturating_add(images::RESIDENT_SAMPLE as u16));
    if images::firmware_with(&sample).is_some() {
        None
    } else if GENUINE_TONE.contains(&address) {
        Some(address_of("abandon_tone"))
    } else {
        (statement_return == address_of("statement_done")).then(|| address_of("retry_statement"))
    }
}

/// The warning that an entry deserves, if any.
pub fn warning(
    RomEntry {
        bank,
        address,
        route,
    }: RomEntry,
) -> Option<String> {
    if address == 0 && route != Route::Usr {
        let text = "the program made the machine start up again; if it was not meant to, it may \
                    need the original ROM, which --rom takes";
        return Some(text.to_string());
    }
    let may_be_own = matches!(route, Route::Indirect | Route::Resumed);
    let is_provided = is_entry(bank, address) || may_be_own && is_return_address(bank, address);
    let rom = if bank == Bank::Exrom { "EXROM" } else { "ROM" };
    (!is_provided).then(|| {
        format!(
            "the program jumped to {rom} address 0x{address:04X} ({address}), which the built-in \
             firmware does not provide; --rom takes the original ROM"
        )
    })
}

/// Cutting a tone short does no harm, but running half a statement twice might.
pub fn rescue_warning(RomEntry { address, .. }: RomEntry) -> Option<String> {
    (!GENUINE_TONE.contains(&address)).then(|| {
        format!(
            "the program is a snapshot that was stopped at 0x{address:04X} in the original ROM, so \
             the built-in firmware starts that BASIC statement again; if it goes wrong, --rom takes \
             the original ROM"
        )
    })
}
