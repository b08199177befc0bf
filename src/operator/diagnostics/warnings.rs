//! Warnings about the running program, each of which is given only once.

use super::missing_entries;
use super::port_wait::PortWaitDetector;
use crate::dialect::Dialect;
use crate::firmware::sinclair_snapshot::Resumption;
use crate::machine::{Machine, RomEntry};
use crate::message::{Message, Remedy};
use crate::operator::dos::DosError;

pub const TAPE_END: &str =
    "the machine is waiting for more of the tape, which has ended; BREAK stops it";

#[derive(Default)]
pub struct Warnings {
    has_reported_tape_end: bool,
    has_reported_rescue: bool,
    has_reported_rom_entry: bool,
    /// The entry that was reported.
    stray_entry: Option<RomEntry>,
    has_reported_port_wait: bool,
    port_wait: PortWaitDetector,
    last_dos_error: Option<DosError>,
}

impl Warnings {
    pub fn note_tape_change(&mut self) {
        self.has_reported_tape_end = false;
    }

    pub fn stray_entry(&self) -> Option<RomEntry> {
        self.stray_entry
    }

    pub fn for_tape_end(&mut self) -> Option<String> {
        (!std::mem::replace(&mut self.has_reported_tape_end, true)).then(|| TAPE_END.to_string())
    }

    /// Call this after each frame.
    pub fn for_port_wait(&mut self, machine: &Machine) -> Option<Message> {
        if self.has_reported_port_wait {
            return None;
        }
        let port = self.port_wait.detect(machine)?;
        self.has_reported_port_wait = true;
        let warning = Message::warning(format!(
            "the program keeps reading port 0x{port:02X} ({port}), which has nothing on it; it may \
             be waiting for a printer or another device that is not attached"
        ));
        Some(warning.for_player(
            "the program seems to be waiting for a printer or another device that is not attached",
        ))
    }

    /// A program with ON ERR may fail in the same way over and over.
    pub fn is_new(&mut self, error: &DosError) -> bool {
        self.last_dos_error.replace(error.clone()).as_ref() != Some(error)
    }

    pub fn for_rescue(&mut self, entry: RomEntry) -> Option<Message> {
        let text = Resumption::warning(entry.address);
        let is_first = !std::mem::replace(&mut self.has_reported_rescue, true);
        let plain =
            "this program was saved on the original ROM, and may go wrong on the built-in firmware";
        is_first.then(|| {
            Message::warning(text)
                .for_player(plain)
                .with_remedy(Remedy::OriginalRom)
        })
    }

    /// After one bad jump the CPU runs wild, so only the first is worth reporting.
    pub fn for_rom_entry(&mut self, entry: RomEntry, dialect: Dialect) -> Option<Message> {
        let text = missing_entries::warning(entry, dialect)?;
        let is_first = !std::mem::replace(&mut self.has_reported_rom_entry, true);
        self.stray_entry.get_or_insert(entry);
        let plain =
            "this program has gone wrong, and may need something that the built-in firmware lacks";
        is_first.then(|| {
            Message::warning(text)
                .for_player(plain)
                .with_remedy(Remedy::OriginalRom)
        })
    }

    pub fn for_spectrum_call(&mut self, entry: RomEntry, is_built_in: bool) -> Option<Message> {
        if std::mem::replace(&mut self.has_reported_rom_entry, true) {
            return None;
        }
        self.stray_entry = Some(entry);
        let address = entry.address;
        let jump = if is_built_in {
            missing_entries::warning(entry, Dialect::Timex)
        } else {
            None
        };
        let jump = jump.unwrap_or(format!(
            "the program jumped to ROM address 0x{address:04X} ({address})"
        ));
        let sign = "A Spectrum has a routine there, so the program seems to be made for one";
        Some(
            Message::warning(jump)
                .and(sign)
                .for_player("this program seems to be made for a Spectrum")
                .with_remedy(Remedy::SpectrumMode),
        )
    }

    /// Call this when the user knows already why the program may jump wildly.
    pub fn skip_rom_entries(&mut self) {
        self.has_reported_rom_entry = true;
    }
}
