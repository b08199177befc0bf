//! Whatever a user may open, told by its content.

use std::path::Path;

use anyhow::{Context, Result};

use super::program::{self, Program};
use super::{builtin, files};
use crate::formats::tap::{self, Tape};
use crate::formats::{self, Kind, cartridge, tzx};
use crate::machine::Chunk;

pub enum Software {
    Program(Program),
    Cartridge(Vec<Chunk>),
}

impl Software {
    /// Reads a file, or the built-in tape of that name if there is no such file.
    pub fn read(path: &Path) -> Result<Self> {
        let built_in = builtin::TAPES
            .iter()
            .find(|(name, _)| path.as_os_str() == *name && !path.is_file());
        let bytes = built_in.map_or_else(|| files::read(path), |(_, bytes)| Ok(bytes.to_vec()))?;
        let source = path.display().to_string();
        let tape = match formats::identify(&bytes) {
            Kind::Dck => {
                return cartridge::read_dck(&bytes)
                    .map(Self::Cartridge)
                    .context(source);
            }
            Kind::Dump(address) => {
                return cartridge::read_dump(&bytes, address)
                    .map(Self::Cartridge)
                    .context(source);
            }
            Kind::Tap => tap::read(&bytes),
            Kind::Tzx => tzx::read(&bytes),
            _ => Tape {
                blocks: program::tokenize(path, &bytes, None, None)?,
                damage: Vec::new(),
            },
        };
        Program::first_on(tape, source).map(Self::Program)
    }
}
