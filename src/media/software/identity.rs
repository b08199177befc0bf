//! What a medium is called, and what it is known by whatever it is called.

use std::path::Path;

use super::{Content, Software};
use crate::basic::edition::ABASHI_1988;
use crate::digest;
use crate::formats::Kind;
use crate::formats::tape::header;
use crate::machine::Block;
use crate::media::builtin;
use crate::media::catalogue::program_on_tape;
use crate::printable::printable;

pub fn title_of(path: &Path) -> String {
    printable(path.file_name().unwrap_or_default().display())
}

impl Software {
    /// The name of the file that was opened, which may be an archive.
    pub fn title(&self) -> String {
        match &self.index_row {
            Some(row) if !row.title.is_empty() => row.title.clone(),
            _ if self.is_in_machine() => self.file.stem.clone(),
            _ => title_of(&self.file.path),
        }
    }

    /// A name for a copy of the medium's own bytes.
    pub fn file_name(&self) -> String {
        match self.file.kind {
            _ if self.is_in_machine() => self.title(),
            Kind::Tap if self.is_built_in => format!("{}.tap", self.file.stem),
            _ => title_of(self.file.source.as_ref()),
        }
    }

    /// The short hash of the content. The ABASHI of 1988 has the same as a page and as a tape.
    pub fn medium_id(&self) -> u64 {
        let rows = self.listings().iter().flat_map(|listing| &listing.code);
        let code = rows.filter_map(|row| row.bytes.as_deref());
        match &self.content {
            _ if let Some(id) = self.medium => id,
            _ if let Some(blocks) = self.abashi_1988() => digest::short(blocks),
            _ if self.file.bytes[..] == *builtin::TAPES[0].1 => builtin::ABASHI_ID,
            Content::Disk(drive) => drive.disk.id,
            Content::Tape(tape) if self.file.bytes.is_empty() => digest::short(tape.blocks()),
            _ => digest::short([&self.file.bytes[..]].into_iter().chain(code)),
        }
    }

    /// The blocks of the 1988 ABASHI, if this is a true copy of it and nothing else.
    pub fn abashi_1988(&self) -> Option<[Block; 2]> {
        let program = match &self.content {
            Content::Listing(listings) if let [listing] = &listings[..] => listing.program.clone(),
            Content::Tape(tape) if tape.blocks().len() == 2 => program_on_tape(tape)?,
            _ => return None,
        };
        let (name, start_line) = (ABASHI_1988.name.as_bytes(), Some(ABASHI_1988.start_line));
        let is_true_copy = ABASHI_1988.is_true_copy(&program);
        is_true_copy.then(|| header::program_blocks(name, start_line, &program, &[]))
    }
}
