//! The tape that a listing stands for: each program, and then the files of its `#! code` rows.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::{Content, Software, Unpacked, archive};
use crate::basic::{self, CodeRow, Listing};
use crate::formats::tape::Tape;
use crate::formats::tape::header::{self, CODE, Header, NO_START_LINE};
use crate::machine::Block;
use crate::media::export;

const MEMORY_SIZE: usize = 0x10000;
/// A tape's block has two bytes besides its data, and a length of 16 bits.
const LONGEST_CODE: usize = 0xFFFD;

impl Software {
    /// Gets the contents of each `#! code` row's file from `read`, which is given its name as written.
    pub fn read_code_files(&mut self, read: impl Fn(&str) -> Result<Vec<u8>>) -> Result<()> {
        let Content::Listing(listings) = &mut self.content else {
            return Ok(());
        };
        for row in listings.iter_mut().flat_map(|listing| &mut listing.code) {
            let place = || format!("{}:{}", self.file.source, row.position);
            let bytes = read(&row.file).with_context(place)?;
            let (name, size) = (&row.file, bytes.len());
            ensure!(
                size <= LONGEST_CODE,
                "{}: {name} has {size} bytes, which do not fit in memory",
                place()
            );
            row.bytes = Some(bytes);
        }
        Ok(())
    }

    /// A listing in a zip gets its files from that zip, and from nowhere else.
    pub(super) fn take_code_files(&mut self, files: &[Unpacked]) -> Result<()> {
        let listing = self.file.member.clone();
        self.read_code_files(|name| {
            let names = files.iter().map(|file| file.member.as_str());
            let index = archive::find_beside(&listing, name, names);
            let index = index.with_context(|| format!("the zip has no file {name}"))?;
            Ok(files[index].bytes.clone())
        })
    }

    /// A program that has no name of its own gets the name of the listing's file.
    pub(super) fn tape_of(&self, listings: &[Listing]) -> Result<Tape> {
        let mut blocks = Vec::new();
        for listing in listings {
            blocks.extend(header::program_blocks(
                &basic::encode_name(listing.name.as_deref().unwrap_or(&self.file.stem)),
                listing.start_line,
                &listing.program,
                &listing.variables,
            ));
            for row in &listing.code {
                let place = || format!("{}:{}", self.file.source, row.position);
                blocks.extend(self.code_blocks(row).with_context(place)?);
            }
        }
        Ok(Tape::of_blocks(blocks))
    }

    fn code_blocks(&self, row: &CodeRow) -> Result<[Block; 2]> {
        let (name, path) = (&row.file, Path::new(&row.file));
        let bytes = row.bytes.as_deref().with_context(|| {
            format!("{name} cannot be read from here; `ts2068 tokenize` makes a tape with it")
        })?;
        let start = self.symbols.address(&row.address)?;
        let extension = export::extension(path);
        ensure!(
            !["tap", "tzx", "png", "asm"].contains(&extension.as_str()),
            "{name} is a .{extension} file; `#! code` takes the plain bytes, as in a .bin or a .scr"
        );
        ensure!(!bytes.is_empty(), "{name} is empty");
        ensure!(
            bytes.len() <= MEMORY_SIZE - usize::from(start),
            "{name} has {} bytes, which do not fit in memory from address {start}",
            bytes.len()
        );
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let header = Header {
            kind: CODE,
            name: header::padded_name(&basic::encode_name(&stem)),
            length: bytes.len() as u16,
            start,
            program_length: NO_START_LINE,
        };
        Ok(header.with_data(bytes))
    }
}
