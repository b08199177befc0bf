//! The machine's picture, written to an animated GIF as it is made.

use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::Result;
use gif::EncodingError;

use crate::formats::gif::Animation;
use crate::machine::Model;
use crate::machine::picture::{Picture, flash_swapped};
use crate::printable::plain_error;
use crate::storage::{Commit, Draft, Sink, Storage};

/// Every second frame is recorded, since viewers slow down a GIF that changes more often.
const FRAMES_PER_SAMPLE: u64 = 2;
/// A GIF's frame has a 16-bit delay, so a still picture is repeated after this many seconds.
const LONGEST_STILL: f64 = 500.0;

pub struct GifRecorder {
    path: PathBuf,
    commit: Commit,
    animation: Animation<BufWriter<Box<dyn Sink>>>,
    frames: u64,
    seconds: f64,
    /// The picture on show, its phase of FLASH and its start. It is written once it changes.
    pending: Option<(Picture, bool, f64)>,
}

fn failure(path: &Path, error: EncodingError) -> anyhow::Error {
    let cause = match error {
        EncodingError::Io(error) => plain_error(error),
        other => other.into(),
    };
    cause.context(format!("{}: cannot record the picture", path.display()))
}

impl GifRecorder {
    pub fn create(storage: &dyn Storage, path: &Path) -> Result<Self> {
        Self::start(storage, path).map_err(|error| failure(path, error))
    }

    fn start(storage: &dyn Storage, path: &Path) -> Result<Self, EncodingError> {
        let Draft { sink, commit } = storage.start_stream(path)?;
        Ok(Self {
            path: path.to_path_buf(),
            animation: Animation::new(BufWriter::new(sink))?,
            commit,
            frames: 0,
            seconds: 0.0,
            pending: None,
        })
    }

    pub fn add_frame(&mut self, picture: &Picture, model: &Model) -> Result<()> {
        if self.frames.is_multiple_of(FRAMES_PER_SAMPLE) {
            self.sample(picture)?;
        }
        self.frames += 1;
        self.seconds += model.seconds_per_frame();
        Ok(())
    }

    fn sample(&mut self, picture: &Picture) -> Result<()> {
        let flash = flash_swapped(self.frames) && picture.has_flash();
        let is_still = self
            .pending
            .as_ref()
            .is_some_and(|(pending, pending_flash, since)| {
                (pending, *pending_flash) == (picture, flash)
                    && self.seconds - since < LONGEST_STILL
            });
        if !is_still {
            self.write_pending()?;
            self.pending = Some((picture.clone(), flash, self.seconds));
        }
        Ok(())
    }

    fn write_pending(&mut self) -> Result<()> {
        let Some((picture, flash, since)) = self.pending.take() else {
            return Ok(());
        };
        let hundredths = |seconds: f64| (seconds * 100.0).round() as u64;
        let delay = hundredths(self.seconds) - hundredths(since);
        let added = self.animation.add(picture, flash, delay as u16);
        added.map_err(|error| failure(&self.path, error))
    }

    /// The last picture is held for a second, before the animation starts again. Gives the file's path.
    pub fn finish(mut self, last: &Picture, model: &Model) -> Result<PathBuf> {
        while !self.frames.is_multiple_of(FRAMES_PER_SAMPLE) {
            self.add_frame(last, model)?;
        }
        self.sample(last)?;
        self.seconds += 1.0;
        self.write_pending()?;
        self.animation
            .finish()
            .and_then(|()| Ok((self.commit)()?))
            .map_err(|error| failure(&self.path, error))?;
        Ok(self.path)
    }
}
