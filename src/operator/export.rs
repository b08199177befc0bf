//! The tape, the machine or its screen as the bytes of a file, whose extension names the format.

use anyhow::{Result, bail, ensure};

use super::Operator;
use crate::formats::tape::Tape;
use crate::formats::{png, scr};
use crate::machine::picture::WIDTH;
use crate::media::export::{SNAPSHOTS, TAPES, WRONG_NAME, snapshot_bytes, tape_bytes};

impl Operator {
    /// The tape, machine or screen as a file with this extension.
    pub fn export(&self, extension: &str, warnings: &mut Vec<String>) -> Result<Vec<u8>> {
        Ok(match extension {
            "png" => png::encode(&self.screenshot(), WIDTH)?,
            "scr" => {
                let (mode, video_ram) = self.machine().video();
                scr::write(mode, &video_ram, self.machine().palette())
            }
            _ if SNAPSHOTS.contains(&extension) => {
                snapshot_bytes(&self.snapshot(), extension, warnings)
            }
            _ if TAPES.contains(&extension) => {
                let segments = self.machine().deck().segments();
                ensure!(
                    !segments.is_empty(),
                    "the tape is empty; SAVE puts a program on it"
                );
                tape_bytes(
                    &Tape::of_segments(segments),
                    self.machine().model().clock_hz,
                    extension,
                    warnings,
                )?
            }
            _ => bail!(WRONG_NAME),
        })
    }
}
