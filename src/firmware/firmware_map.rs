//! A built-in firmware's labels, and the addresses at which a program may enter it.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use super::images;
use crate::dialect::Dialect;
use crate::machine::{Bank, ProgramJumps, Rom, WatchedJump, is_call};

/// The name that a symbol file gives to each address that is kept for programs.
const ENTRY: &str = "(entry)";

pub struct FirmwareMap {
    pub image: &'static [u8],
    symbols: &'static str,
    /// The documented addresses of the screen's output routine and the keyboard's input routine.
    standard_channel_routines: [u16; 2],
    index: OnceLock<Index>,
}

pub static TIMEX: FirmwareMap = FirmwareMap {
    image: images::FIRMWARE,
    symbols: images::SYMBOLS,
    standard_channel_routines: [0x0500, 0x0C0E],
    index: OnceLock::new(),
};

pub static SPECTRUM: FirmwareMap = FirmwareMap {
    image: images::SPECTRUM,
    symbols: images::SPECTRUM_SYMBOLS,
    standard_channel_routines: [0x09F4, 0x10A8],
    index: OnceLock::new(),
};

pub fn of(dialect: Dialect) -> &'static FirmwareMap {
    match dialect {
        Dialect::Timex => &TIMEX,
        Dialect::Spectrum => &SPECTRUM,
    }
}

struct FirmwareSymbol {
    /// The offset in the ROM image, where the EXROM follows HOME.
    offset: usize,
    name: &'static str,
}

/// The symbols by their offsets.
struct Index {
    entries: HashSet<usize>,
    labels: HashMap<usize, &'static str>,
}

impl FirmwareMap {
    fn symbols(&self) -> impl Iterator<Item = FirmwareSymbol> {
        self.symbols.lines().filter_map(|line| {
            let mut fields = line.split(' ');
            let start = match fields.next()? {
                "exrom" => Rom::HOME_SIZE,
                _ => 0,
            };
            let offset = start + usize::from_str_radix(fields.next()?, 16).ok()?;
            Some(FirmwareSymbol {
                offset,
                name: fields.next()?,
            })
        })
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let entries = self.symbols().filter(|symbol| symbol.name == ENTRY);
            let named = self.symbols().filter(|symbol| symbol.name != ENTRY);
            Index {
                entries: entries.map(|symbol| symbol.offset).collect(),
                labels: named.map(|symbol| (symbol.offset, symbol.name)).collect(),
            }
        })
    }

    /// Whether the firmware keeps this address for programs.
    pub fn is_entry(&self, bank: Bank, address: u16) -> bool {
        offset_of(bank, address).is_some_and(|offset| self.index().entries.contains(&offset))
    }

    /// Whether the firmware itself may have given a program this address to return to.
    pub fn is_return_address(&self, bank: Bank, address: u16) -> bool {
        let before = offset_of(bank, address).and_then(|offset| self.image.get(..offset));
        matches!(before, Some(&[.., opcode, _, _]) if is_call(opcode))
            || self.label(bank, address).is_some()
    }

    /// The label at exactly this address.
    pub fn label(&self, bank: Bank, address: u16) -> Option<&'static str> {
        self.index().labels.get(&offset_of(bank, address)?).copied()
    }

    /// The last label at or before this offset in the image.
    pub fn label_at(&self, offset: usize) -> &'static str {
        let earlier = self.symbols().filter(|symbol| symbol.offset <= offset);
        earlier.last().map_or("", |symbol| symbol.name)
    }

    pub fn address_of(&self, label: &str) -> Option<u16> {
        let mut symbols = self.symbols();
        let symbol = symbols.find(|symbol| symbol.name.eq_ignore_ascii_case(label))?;
        Some((symbol.offset % Rom::HOME_SIZE) as u16)
    }

    /// As [`Self::address_of`], for a label that the emulator relies on.
    pub fn known_address(&self, label: &str) -> u16 {
        self.address_of(label).expect("the firmware has this label")
    }

    /// The firmware's jumps to addresses that a program supplies.
    pub fn program_jumps(&self) -> ProgramJumps {
        ProgramJumps {
            usr: self.known_address("usr_jump"),
            error: self.known_address("error_jump"),
            channel: WatchedJump {
                address: self.known_address("channel_jump"),
                usual_targets: self.standard_channel_routines,
            },
        }
    }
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
