//! The machine's sound, written to a WAV file as it is made.

use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::Result;
use hound::WavWriter;

use crate::formats::tape::wav::FORMAT;
use crate::machine::sound::{FrameSound, Sampler};
use crate::printable::plain_error;
use crate::storage::{Commit, Draft, Sink, Storage};

/// A WAV file counts its bytes in 32 bits.
const MAX_SAMPLES: u32 = u32::MAX / 2 - FORMAT.sample_rate;

pub struct WavRecorder {
    path: PathBuf,
    commit: Commit,
    sampler: Sampler,
    writer: WavWriter<BufWriter<Box<dyn Sink>>>,
}

fn failure(path: &Path, error: hound::Error) -> anyhow::Error {
    let cause = match error {
        hound::Error::IoError(error) => plain_error(error),
        other => other.into(),
    };
    cause.context(format!("{}: cannot record the sound", path.display()))
}

impl WavRecorder {
    pub fn create(storage: &dyn Storage, path: &Path) -> Result<Self> {
        Self::start(storage, path).map_err(|error| failure(path, error))
    }

    fn start(storage: &dyn Storage, path: &Path) -> hound::Result<Self> {
        let Draft { sink, commit } = storage.start_stream(path)?;
        let writer = WavWriter::new(BufWriter::new(sink), FORMAT)?;
        Ok(Self {
            path: path.to_path_buf(),
            commit,
            sampler: Sampler::new(FORMAT.sample_rate.into()),
            writer,
        })
    }

    pub fn add_frame(&mut self, sound: &FrameSound) -> Result<()> {
        anyhow::ensure!(
            self.writer.len() < MAX_SAMPLES,
            "{}: a WAV file holds no more than 4 GB",
            self.path.display()
        );
        self.write(sound)
            .map_err(|error| failure(&self.path, error))
    }

    fn write(&mut self, sound: &FrameSound) -> hound::Result<()> {
        let seconds = self.writer.len() / FORMAT.sample_rate;
        for sample in self.sampler.sample_frame(sound, |step| step.change) {
            self.writer.write_sample(sample)?;
        }
        // Each second the header is brought up to date, in case the process is killed.
        if self.writer.len() / FORMAT.sample_rate > seconds {
            self.writer.flush()?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        self.writer
            .finalize()
            .and_then(|()| Ok((self.commit)()?))
            .map_err(|error| failure(&self.path, error))
    }
}
