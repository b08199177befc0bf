//! What the machine saves, on its way to a tape file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::holdoff::Holdoff;
use crate::formats::tape::header::Header;
use crate::formats::tape::tap;
use crate::formats::{self, Kind};
use crate::machine::Block;
use crate::message::Message;
use crate::storage::Storage;

/// Reading and writing so many bytes of a tape takes about a third as long as running a frame.
const BYTES_PER_FRAME: usize = 4096;

#[derive(Default)]
pub struct SaveTape {
    /// Every block saved so far, if a script may check them.
    in_memory: Option<Vec<Block>>,
    /// A script saves far faster than a person, so its saves to a long tape are written in batches.
    batches: bool,
    target: Option<PathBuf>,
    /// Blocks stay here until they are on disk.
    unsaved: Vec<Block>,
    /// Set if blocks have come since the last attempt to write.
    is_write_due: bool,
    holdoff: Holdoff,
}

impl SaveTape {
    pub fn keep_in_memory(&mut self) {
        self.in_memory.get_or_insert_default();
    }

    pub fn blocks_in_memory(&self) -> &[Block] {
        self.in_memory.as_deref().unwrap_or_default()
    }

    pub fn write_in_batches(&mut self) {
        self.batches = true;
    }

    /// Takes the blocks of one whole file.
    pub(super) fn add(&mut self, storage: &dyn Storage, file: &[Block]) -> Option<Message> {
        if let Some(all) = &mut self.in_memory {
            all.extend_from_slice(file);
        }
        self.is_write_due = true;
        self.unsaved.extend_from_slice(file);
        self.write_if_due(storage)
    }

    /// Counts one frame.
    pub(super) fn tick(&mut self, storage: &dyn Storage) -> Option<Message> {
        self.holdoff.tick();
        self.write_if_due(storage)
    }

    fn write_if_due(&mut self, storage: &dyn Storage) -> Option<Message> {
        let is_due = self.is_write_due && (!self.batches || self.holdoff.is_over());
        if is_due { self.write(storage) } else { None }
    }

    /// Writes every unsaved block now.
    pub(super) fn write(&mut self, storage: &dyn Storage) -> Option<Message> {
        self.is_write_due = false;
        if self.unsaved.is_empty() {
            return None;
        }
        let path = self.target.clone();
        match path
            .as_ref()
            .map(|path| append(storage, path, &self.unsaved).context("SAVE failed"))
        {
            Some(Ok(size)) => self.holdoff.start(size, BYTES_PER_FRAME),
            Some(Err(error)) => return Some(error.into()),
            // A script's store is gone when the script ends.
            None if self.batches && self.in_memory.is_none() => {
                self.unsaved.clear();
                return Some(Message::warning(
                    "a SAVE was not kept, because --save-to names no tape",
                ));
            }
            None => {}
        }
        let name = self
            .unsaved
            .iter()
            .rev()
            .find_map(|block| Some(Header::from_block(block)?.name()));
        self.unsaved.clear();
        let saved = name.map_or("saved".into(), |name| format!("saved \"{name}\""));
        Some(match path {
            Some(path) => Message::news(saved + " to").with_file(path),
            None => Message::news(saved + " in My files"),
        })
    }

    pub fn target(&self) -> Option<&Path> {
        self.target.as_deref()
    }

    pub fn has_unsaved_blocks(&self) -> bool {
        !self.unsaved.is_empty()
    }

    pub(super) fn redirect(&mut self, storage: &dyn Storage, path: PathBuf) -> Option<Message> {
        self.target = Some(path);
        self.write(storage)
    }
}

/// Gives the tape's new size.
fn append(storage: &dyn Storage, path: &Path, blocks: &[Block]) -> Result<usize> {
    let mut size = 0;
    storage.update(path, |mut bytes| {
        ensure!(
            matches!(formats::identify(&bytes), Kind::Empty | Kind::Tap),
            "this is not a TAP tape, so it is left as it is"
        );
        let end = tap::end_of_blocks(&bytes)
            .map_err(|damage| anyhow!("nothing can be added to it, because {damage}"))?;
        bytes.truncate(end);
        bytes.extend(tap::write(blocks)?);
        ensure!(
            tap::is_within_limits(&bytes),
            "the tape is full, and with more on it could not be read"
        );
        size = bytes.len();
        Ok(bytes)
    })?;
    Ok(size)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::tape::header::program_blocks;
    use crate::message::Severity;
    use crate::storage::MemoryStorage;

    #[test]
    fn what_could_not_be_written_goes_whole_to_the_next_tape_that_is_chosen() {
        let (storage, mut tape) = (MemoryStorage::default(), SaveTape::default());
        let blocks = program_blocks(b"kept", None, &[1, 2, 3], &[]);
        storage.set_read_only("locked", true);
        tape.redirect(&storage, "locked/a.tap".into());
        let failed = tape.add(&storage, &blocks).unwrap();
        assert_eq!(failed.severity(), Severity::Error);

        let saved = tape.redirect(&storage, "b.tap".into()).unwrap();
        assert_eq!(saved.to_string(), "saved \"kept\" to b.tap");
        assert_eq!(storage.get("b.tap"), tap::write(&blocks).ok());
    }
}
