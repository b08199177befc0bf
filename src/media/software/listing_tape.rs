//! The tape that a listing stands for: each program, and then the files of its `#! code` and `#! tape` rows.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::{Content, Software, Target, Unpacked, archive};
use crate::basic::{self, CodeRow, Listing};
use crate::formats::tape::header::{self, Header};
use crate::formats::tape::{MAX_ENTRIES, Tape};
use crate::formats::{self, limits, text};
use crate::machine::Block;
use crate::media::export;
use crate::media::symbols::Symbols;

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
                size <= LONGEST_CODE || row.address.is_none(),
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

    /// Gives a listing the symbols for its `#! code` rows and its `@` labels. Making its tape reports
    /// any label that is still missing.
    pub fn set_symbols(&mut self, symbols: Arc<Symbols>) {
        self.symbols = symbols;
        if let Ok(Some(listings)) = self.with_labels_resolved() {
            self.replace_listings(listings);
        }
    }

    /// The files that the listing's rows name have been read already, and are kept.
    pub(super) fn replace_listings(&mut self, mut listings: Vec<Listing>) {
        for (listing, earlier) in listings.iter_mut().zip(self.listings()) {
            listing.code.clone_from(&earlier.code);
        }
        self.content = Content::Listing(listings);
    }

    /// The programs with the values of their missing labels, if they have any such labels.
    fn with_labels_resolved(&self) -> Result<Option<Vec<Listing>>> {
        let mut missing = (self.listings().iter())
            .flat_map(|listing| &listing.missing_labels)
            .peekable();
        if missing.peek().is_none() {
            return Ok(None);
        }
        let (source, mut values) = (&self.file.source, HashMap::new());
        for label in missing {
            if let Some(value) = self.symbols.value_of(label).context(source.clone())? {
                values.insert(label.clone(), value);
            }
        }
        let text = text::decode(&self.file.bytes);
        let listings =
            basic::tokenize_with_symbols(&text, self.target.dialect, Some(values.into()));
        Ok(Some(listings.map_err(|errors| errors.in_file(source))?))
    }

    /// A program that has no name of its own gets the name of the listing's file.
    pub(super) fn tape_of(&self, listings: &[Listing]) -> Result<Tape> {
        self.with_labels_resolved()?;
        let (mut blocks, mut size) = (Vec::new(), 0);
        for listing in listings {
            blocks.extend(header::program_blocks(
                &basic::encode_name(listing.name.as_deref().unwrap_or(&self.file.stem)),
                listing.start_line,
                &listing.program,
                &listing.variables,
            ));
            for row in &listing.code {
                let place = || format!("{}:{}", self.file.source, row.position);
                let added = self.blocks_of(row).with_context(place)?;
                size += added.iter().map(|block| block.len()).sum::<usize>();
                blocks.extend(added);
                // Each block is followed by a pause.
                let fits = size <= limits::FILE && 2 * blocks.len() <= MAX_ENTRIES;
                ensure!(
                    fits,
                    "{}: with {}, the tape is over its limit",
                    place(),
                    row.file
                );
            }
        }
        Ok(Tape::of_blocks(blocks))
    }

    fn blocks_of(&self, row: &CodeRow) -> Result<Vec<Block>> {
        let (name, path) = (&row.file, Path::new(&row.file));
        let bytes = row.bytes.as_deref().with_context(|| {
            format!("{name} cannot be read from here; `ts2068 tokenize` makes a tape with it")
        })?;
        let Some(address) = &row.address else {
            return blocks_of_tape(name, bytes);
        };
        let start = self.symbols.address(address)?;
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
        let header = Header::of_code(&basic::encode_name(&stem), start, bytes);
        Ok(header.with_data(bytes).into())
    }
}

fn blocks_of_tape(name: &str, bytes: &[u8]) -> Result<Vec<Block>> {
    let kind = formats::identify(bytes);
    ensure!(
        archive::is_tape(kind),
        "{name} is {}; `#! tape` takes a TAP, TZX or PZX",
        kind.name()
    );
    let other = Software::decode(name.as_ref(), bytes.into(), Target::default(), &|_| Ok(()))?;
    match other.damage_warning() {
        Some(damage) => Err(anyhow::Error::msg(damage)),
        None => Ok(other.tape()?.blocks()),
    }
}
