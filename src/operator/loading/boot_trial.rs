//! Trying a disk's boot program on a spare machine, one frame at a time, to learn whether it can run.

use crate::machine::Keys;
use crate::message::Severity;
use crate::operator::dos::DosError;
use crate::operator::{Event, Operator};

/// A boot program counts as running if it has not failed after this many frames, loading included.
const TRIAL_FRAMES: u32 = 900;

pub struct BootTrial {
    spare: Operator,
    frames: u32,
    /// The program may catch this with ON ERR, as one does that looks for its own file.
    last_dos_error: Option<DosError>,
}

impl BootTrial {
    /// `spare` has begun to load the boot program.
    pub fn new(spare: Operator) -> Self {
        Self {
            spare,
            frames: 0,
            last_dos_error: None,
        }
    }

    /// Runs a frame. Once the trial is over, gives the first thing that went wrong, if any did.
    pub fn advance(&mut self) -> Option<Result<(), String>> {
        self.spare.run_frame(Keys::NONE);
        self.frames += 1;
        if self.spare.is_relaunch_due() {
            // The machine itself will come to the same point, and start again in Spectrum mode.
            return Some(Ok(()));
        }
        for event in self.spare.take_events() {
            match event {
                Event::DosFailed(error) => self.last_dos_error = Some(error),
                Event::Message(message) if message.severity() == Severity::Warning => {
                    return Some(Err(message.text().into()));
                }
                Event::BasicError(report) => {
                    let cause = self.last_dos_error.as_ref().map(ToString::to_string);
                    return Some(Err(cause.unwrap_or(report.to_string())));
                }
                _ => {}
            }
        }
        (self.frames == TRIAL_FRAMES).then(|| match &self.last_dos_error {
            // No program can do without a statement or a call that is not emulated.
            Some(error) if error.is_unserved => Err(error.to_string()),
            _ => Ok(()),
        })
    }
}
