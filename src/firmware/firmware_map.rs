//! The built-in firmware's labels, and the addresses at which a program may enter it.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::images::{FIRMWARE, SYMBOLS};
use crate::machine::{Bank, ProgramJumps, Rom, WatchedJump};

/// The name that the symbol file gives to each address that is kept for programs.
const ENTRY: &str = "(entry)";
/// The documented addresses of the screen's output routine and the keyboard's input routine.
const STANDARD_CHANNEL_ROUTINES: [u16; 2] = [0x0500, 0x0C0E];

struct FirmwareSymbol {
    /// The offset in the ROM image, where the EXROM follows HOME.
    offset: usize,
    name: &'static str,
}

fn symbols() -> impl Iterator<Item = FirmwareSymbol> {
    SYMBOLS.lines().filter_map(|line| {
        let mut fields = line.split(' ');
        let start = match fields.next()? {
            "home" => 0,
            "exrom" => Rom::HOME_SIZE,
            _ => return None,
        };
        let offset = start + usize::from_str_radix(fields.next()?, 16).ok()?;
        Some(FirmwareSymbol {
            offset,
            name: fields.next()?,
        })
    })
}

/// Whether the firmware keeps this address for programs.
pub fn is_entry(bank: Bank, address: u16) -> bool {
    static ENTRIES: LazyLock<HashSet<usize>> = LazyLock::new(|| {
        let entries = symbols().filter(|symbol| symbol.name == ENTRY);
        entries.map(|symbol| symbol.offset).collect()
    });
    offset_of(bank, address).is_some_and(|offset| ENTRIES.contains(&offset))
}

/// Whether the firmware itself may have given a program this address to return to.
pub fn is_return_address(bank: Bank, address: u16) -> bool {
    let is_call = |opcode: u8| opcode == 0xCD || opcode & 0xC7 == 0xC4;
    let follows_a_call =
        |offset| matches!(FIRMWARE[..offset], [.., opcode, _, _] if is_call(opcode));
    offset_of(bank, address).is_some_and(follows_a_call) || label(bank, address).is_some()
}

/// The label at exactly this address.
pub fn label(bank: Bank, address: u16) -> Option<&'static str> {
    static LABELS: LazyLock<HashMap<usize, &str>> = LazyLock::new(|| {
        let named = symbols().filter(|symbol| symbol.name != ENTRY);
        named.map(|symbol| (symbol.offset, symbol.name)).collect()
    });
    LABELS.get(&offset_of(bank, address)?).copied()
}

pub fn address_of(label: &str) -> Option<u16> {
    let symbol = symbols().find(|symbol| symbol.name.eq_ignore_ascii_case(label))?;
    Some((symbol.offset % Rom::HOME_SIZE) as u16)
}

/// As [`address_of`], for a label that the emulator relies on.
pub fn known_address(label: &str) -> u16 {
    address_of(label).expect("the firmware has this label")
}

/// The firmware's jumps to addresses that a program supplies.
pub fn program_jumps() -> ProgramJumps {
    static JUMPS: LazyLock<ProgramJumps> = LazyLock::new(|| ProgramJumps {
        usr: known_address("usr_jump"),
        error: known_address("error_jump"),
        channel: WatchedJump {
            address: known_address("channel_jump"),
            usual_targets: STANDARD_CHANNEL_ROUTINES,
        },
    });
    *JUMPS
}

/// The offset in the ROM image. There is none for RAM or a cartridge.
fn offset_of(bank: Bank, address: u16) -> Option<usize> {
    let address = usize::from(address);
    match bank {
        Bank::Home => (address < Rom::HOME_SIZE).then_some(address),
        Bank::Exrom => Some(Rom::HOME_SIZE + address % Rom::EXROM_SIZE),
        Bank::Dock => None,
    }
}

/// The last label at or before this offset in the image.
pub fn label_at(offset: usize) -> &'static str {
    let earlier = symbols().filter(|symbol| symbol.offset <= offset);
    earlier.last().map_or("", |symbol| symbol.name)
}
