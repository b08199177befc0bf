//! Writing the printer's paper as a PNG, with any text that can be read in a `.txt` file beside it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::holdoff::Holdoff;
use crate::formats::{png, text};
use crate::machine::printer::DOTS;
use crate::message::Message;
use crate::operator::screen::printout::{self, Printout};
use crate::printable::plain_error;
use crate::storage::{Stamp, Storage};

/// The files are written once the printer has been still for this long.
const QUIET_FRAMES: u32 = 30;
/// Compressing so many bytes of dots takes about half as long as running a frame.
const BYTES_PER_FRAME: usize = 1024;

#[derive(Default)]
pub struct PaperFiles {
    picture: PathBuf,
    /// The PNG's stamp when this run last saw it. A change means that another run has printed there.
    stamp: Option<Stamp>,
    /// The stamp of the text that an earlier run wrote with that PNG, which must not stay beside this one.
    earlier_text: Option<Stamp>,
    /// The size that the printout had at the last frame, at the last attempt to write, and in the files.
    size_seen: usize,
    size_attempted: usize,
    size_written: usize,
    quiet_frames: u32,
    holdoff: Holdoff,
}

fn is_text_of(storage: &dyn Storage, text_file: &Path, picture: &Path) -> bool {
    // Reading a pipe would block.
    let read = |path: &Path| storage.is_file(path).then(|| storage.read(path).ok())?;
    read(text_file).is_some_and(|bytes| {
        read(picture).is_some_and(|picture| printout::is_text_of(&text::decode(&bytes), &picture))
    })
}

impl PaperFiles {
    pub fn new(storage: &dyn Storage, picture: PathBuf) -> Self {
        Self {
            stamp: storage.stamp(&picture),
            picture,
            ..Self::default()
        }
    }

    /// For a PNG that the user has named, where an earlier printout may be.
    pub fn replacing(storage: &dyn Storage, picture: PathBuf) -> Self {
        let text_file = picture.with_extension("txt");
        let has_earlier_text = is_text_of(storage, &text_file, &picture);
        Self {
            earlier_text: has_earlier_text
                .then(|| storage.stamp(&text_file))
                .flatten(),
            ..Self::new(storage, picture)
        }
    }

    pub fn picture(&self) -> &Path {
        &self.picture
    }

    /// Call this every frame.
    pub fn tick(&mut self, storage: &dyn Storage, paper: &Printout) -> Option<Message> {
        let size = paper.size();
        let is_still = std::mem::replace(&mut self.size_seen, size) == size;
        self.quiet_frames = if is_still {
            self.quiet_frames.saturating_add(1)
        } else {
            1
        };
        self.holdoff.tick();
        let is_due = size > self.size_attempted
            && self.quiet_frames >= QUIET_FRAMES
            && self.holdoff.is_over();
        if is_due {
            self.write(storage, paper)
        } else {
            None
        }
    }

    /// Writes the files, if they are out of date.
    pub fn write(&mut self, storage: &dyn Storage, paper: &Printout) -> Option<Message> {
        self.size_attempted = paper.size();
        if self.size_written == self.size_attempted {
            return None;
        }
        self.holdoff
            .start(size_of_val(paper.rows()), BYTES_PER_FRAME);
        let wanted = self.picture.clone();
        Some(match self.write_files(storage, paper) {
            Err(error) => error.into(),
            Ok(()) if self.picture == wanted => Message::news("printed to").with_file(wanted),
            Ok(()) => Message::warning(format!(
                "printed to {}, since another run has printed to {}",
                self.picture.display(),
                wanted.display()
            )),
        })
    }

    fn write_files(&mut self, storage: &dyn Storage, paper: &Printout) -> Result<()> {
        let picture = png::encode_dots(paper.rows().as_flattened(), DOTS)?;
        let _lock = storage.lock_for_writing(&self.picture)?;
        if storage
            .stamp(&self.picture)
            .is_some_and(|stamp| Some(stamp) != self.stamp)
        {
            self.picture = storage.next_free_picture(&self.picture);
        }
        let text_file = self.picture.with_extension("txt");
        let has_text = paper.has_readable_text();
        let is_stale =
            self.earlier_text.is_some() && storage.stamp(&text_file) == self.earlier_text;
        storage.write(&self.picture, &picture)?;
        self.stamp = storage.stamp(&self.picture);
        if has_text {
            storage.write(&text_file, paper.text().as_bytes())?;
        } else if is_stale {
            let removed = storage.remove(&text_file).map_err(plain_error);
            removed.with_context(|| format!("{}: cannot remove it", text_file.display()))?;
        }
        self.size_written = paper.size();
        Ok(())
    }
}
