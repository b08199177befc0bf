//! The BASIC programs and other files in software of any kind.

use anyhow::{Context, Result};

use super::{Content, Software};
use crate::basic::system::{PROG, VARS};
use crate::formats::cartridge;
use crate::machine::Rom;
use crate::media::catalogue::{Catalogue, Entry};

impl Software {
    /// The files of a tape, a listing or a disk. Other software has none.
    pub fn catalogue(&self) -> Catalogue {
        match &self.content {
            Content::Disk(drive) => Catalogue::of_drive(drive),
            _ => self
                .tape()
                .map(|tape| Catalogue::of_tape(&tape.segments))
                .unwrap_or_default(),
        }
    }

    /// The program that the user has chosen, if the medium has it.
    pub fn chosen_entry(&self) -> Option<Entry> {
        let choice = self.choice.as_ref()?;
        self.catalogue().choose(choice).ok().cloned()
    }

    /// The chosen program's place among the BASIC programs.
    pub fn chosen_place(&self) -> Option<usize> {
        let (choice, catalogue) = (self.choice.as_ref()?, self.catalogue());
        catalogue.place_at(catalogue.choose(choice).ok()?.location)
    }

    /// The first BASIC program's lines as they lie in memory, even if a tape's are damaged.
    pub fn first_program(&self) -> Result<Vec<u8>> {
        let in_cartridge = |chunks| Some(cartridge::basic_program(chunks)?.1);
        let program = match &self.content {
            Content::Cartridge(chunks) => in_cartridge(chunks),
            Content::Snapshot(snapshot) => program_in_memory(&snapshot.state.ram)
                .or_else(|| in_cartridge(&snapshot.state.cartridge)),
            _ => self.catalogue().programs().find_map(Entry::program),
        };
        program.with_context(|| format!("{}: it holds no BASIC program", self.file.source))
    }
}

fn program_in_memory(ram: &[u8]) -> Option<Vec<u8>> {
    let offset = |address: usize| address.checked_sub(Rom::HOME_SIZE);
    let pointer = |variable: u16| {
        offset(u16::from_le_bytes(*ram[offset(variable.into())?..].first_chunk()?).into())
    };
    ram.get(pointer(PROG)?..pointer(VARS)?)
        .filter(|program| !program.is_empty())
        .map(<[u8]>::to_vec)
}
