//! What the machine saves, on its way to a tape file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::{Notice, files};
use crate::formats::tape::header::Header;
use crate::formats::tape::tap;
use crate::formats::{self, Kind};
use crate::machine::signal::{Encoding, PULSES_PER_BYTE};
use crate::machine::{Block, timing};

/// More than the pause after a header and the pilot tone of its data.
const GAP_FRAMES: u32 = 360;

#[derive(Default)]
pub struct Saves {
    /// Every block, if a script may ask for them.
    pub in_memory: Option<Vec<Block>>,
    target: Option<PathBuf>,
    /// Blocks stay here until they are on disk.
    unsaved: Vec<Block>,
    frames_until_write: Option<u32>,
}

impl Saves {
    /// A header waits for its data, so that both are written as one and nothing comes between them.
    pub fn keep(&mut self, block: Block) -> Option<Notice> {
        self.frames_until_write = Header::from_block(&block).as_ref().map(patience);
        self.in_memory
            .iter_mut()
            .for_each(|all| all.push(block.clone()));
        self.unsaved.push(block);
        if self.frames_until_write.is_some() {
            None
        } else {
            self.write()
        }
    }

    /// Counts one frame.
    pub fn tick(&mut self) -> Option<Notice> {
        let frames = self.frames_until_write.as_mut()?;
        *frames -= 1;
        if *frames == 0 { self.write() } else { None }
    }

    /// Writes every unsaved block now.
    pub fn write(&mut self) -> Option<Notice> {
        self.frames_until_write = None;
        if self.unsaved.is_empty() {
            return None;
        }
        let Some(path) = self.target.clone() else {
            self.unsaved.clear();
            let warning = "a SAVE was not kept, because --save-to names no tape";
            return self
                .in_memory
                .is_none()
                .then(|| Notice::Warning(warning.to_string()));
        };
        if let Err(error) = append(&path, &self.unsaved).context("SAVE failed") {
            return Some(Notice::Failure(error));
        }
        let name = self
            .unsaved
            .iter()
            .rev()
            .find_map(|block| Some(Header::from_block(block)?.name()));
        self.unsaved.clear();
        Some(Notice::Saved { name, path })
    }

    pub fn target(&self) -> Option<&Path> {
        self.target.as_deref()
    }

    pub fn has_unsaved_blocks(&self) -> bool {
        !self.unsaved.is_empty()
    }

    pub fn redirect(&mut self, path: PathBuf) -> Option<Notice> {
        self.target = Some(path);
        self.write()
    }
}

/// For how many frames a header waits. As pulses, its data takes longest if every bit is a 1.
fn patience(header: &Header) -> u32 {
    let t_states =
        (PULSES_PER_BYTE * header.block_size()) as u32 * u32::from(Encoding::STANDARD.bits[1]);
    GAP_FRAMES + t_states / timing::FRAME
}

fn append(path: &Path, blocks: &[Block]) -> Result<()> {
    files::update(path, |mut bytes| {
        ensure!(
            matches!(formats::identify(&bytes), Kind::Empty | Kind::Tap),
            "this is not a TAP tape, so it is left as it is"
        );
        let end = tap::end_of_blocks(&bytes)
            .map_err(|damage| anyhow!("nothing can be added to it, because {damage}"))?;
        bytes.truncate(end);
        bytes.extend(tap::write(blocks)?);
        Ok(bytes)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::tape::header::program_blocks;

    #[test]
    fn what_could_not_be_written_goes_whole_to_the_next_tape_that_is_chosen() {
        let folder = tempfile::tempdir().unwrap();
        let blocks = program_blocks(b"kept", None, &[1, 2, 3], &[]);
        let mut saves = Saves::default();
        saves.redirect(folder.path().join("no folder/a.tap"));
        let notices = blocks.clone().map(|block| saves.keep(block));
        assert!(matches!(notices, [None, Some(Notice::Failure(_))]));

        let other = folder.path().join("b.tap");
        assert!(matches!(
            saves.redirect(other.clone()),
            Some(Notice::Saved { .. })
        ));
        assert_eq!(files::read(&other).unwrap(), tap::write(&blocks).unwrap());
    }
}
