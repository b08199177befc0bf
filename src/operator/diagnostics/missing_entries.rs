//! What the user is told when a program enters the built-in firmware at an address that it does not provide.

use crate::dialect::Dialect;
use crate::firmware::firmware_map;
use crate::machine::{Bank, RomEntry, Route};

/// Where the genuine EXROM has BASIC's tape statements. Ours only returns from there.
const GENUINE_TAPE_STATEMENTS: (Bank, u16) = (Bank::Exrom, 0x01AB);

/// The warning that an entry deserves, if any.
pub fn warning(
    RomEntry {
        bank,
        address,
        route,
    }: RomEntry,
    dialect: Dialect,
) -> Option<String> {
    if route == Route::Runaway {
        let text = "the program has crashed, and the CPU is running through empty memory; if it \
                    reads the ROM as data, it may need the original ROM";
        return Some(text.to_string());
    }
    if (bank, address) == GENUINE_TAPE_STATEMENTS {
        let text = "the program needs the original ROM to load and save, because it calls that \
                    ROM's own code for the tape statements";
        return Some(text.to_string());
    }
    if address == 0 && route != Route::Usr {
        let text = "the program made the machine start up again; if it was not meant to, it may \
                    need the original ROM";
        return Some(text.to_string());
    }
    let may_be_from_rom = matches!(route, Route::Indirect | Route::Resumed);
    let firmware = firmware_map::of(dialect);
    let is_provided = firmware.is_entry(bank, address)
        || may_be_from_rom && firmware.is_return_address(bank, address);
    let rom = if bank == Bank::Exrom { "EXROM" } else { "ROM" };
    (!is_provided).then(|| {
        format!(
            "the program jumped to {rom} address 0x{address:04X} ({address}), which the built-in \
             firmware does not provide"
        )
    })
}
