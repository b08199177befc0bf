//! What the machine saves, on its way to a tape file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Notice, files};
use crate::formats::tape::header::Header;
use crate::formats::tape::{Fault, tap};
use crate::formats::{self, Kind};
use crate::machine::Block;

/// A header waits for its data, which follows a second later, so that both are written as one.
const HEADER_PATIENCE_FRAMES: u32 = 180;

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
    pub fn keep(&mut self, block: Block) -> Option<Notice> {
        let is_header = Header::from_block(&block).is_some();
        self.in_memory
            .iter_mut()
            .for_each(|all| all.push(block.clone()));
        self.unsaved.push(block);
        self.frames_until_write = Some(HEADER_PATIENCE_FRAMES);
        if is_header { None } else { self.write() }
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

fn append(path: &Path, blocks: &[Block]) -> Result<()> {
    let name = path.display();
    let mut bytes = if path.is_file() {
        files::read(path)?
    } else {
        Vec::new()
    };
    match formats::identify(&bytes) {
        Kind::Empty | Kind::Tap => {}
        _ => bail!("{name}: this is not a TAP tape, so it is left as it is"),
    }
    let tape = tap::read(&bytes);
    // A block that is cut short would swallow the start of whatever came after it.
    if let Some(damage) = tape
        .damage
        .iter()
        .find(|damage| damage.fault != Fault::Checksum)
    {
        bail!("{name}: nothing can be added to it, because {damage}");
    }
    // Blocks after padding would be out of step with it.
    bytes =
        tap::write(&[tape.blocks(), blocks.to_vec()].concat()).with_context(|| name.to_string())?;
    files::write(path, &bytes)
}
