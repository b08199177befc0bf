//! Ending a session with nothing lost.

use anyhow::{Result, ensure};

use super::{Event, Session};
use crate::machine::Keys;

/// The length of a SAVE of 64 KB in which every bit is a 1.
const LONGEST_SAVE_FRAMES: u32 = 32_000;

impl Session {
    /// Refuses once if closing would lose a SAVE or the autosave.
    pub(super) fn quit(&mut self) {
        match self.store_everything() {
            Ok(()) => self.autosaver.wait_for_play(),
            Err(error) => {
                let is_first = self
                    .messages
                    .warn_of_loss(format_args!("{error:#}. Closing again discards it"));
                if is_first {
                    return;
                }
            }
        }
        self.events.push(Event::Quit);
    }

    /// Call this last, however the session ends.
    pub fn finish(&mut self) -> Result<()> {
        let stored = self.store_everything();
        self.outputs.finish(&mut self.operator);
        self.show_notices();
        self.store_settings();
        stored
    }

    /// Call this before another program takes the place of the one that is running.
    pub(super) fn autosave_before_leaving(&mut self) {
        if self.autosaver.is_under_way() && self.operator.is_at_rest() {
            let title = &self.timeline.program().title;
            let saved = self
                .autosaver
                .save_now(&self.environment, &self.operator, title);
            if let Err(error) = saved {
                self.messages.show_info(format_args!("warning: {error:#}"));
            }
        }
    }

    /// An unwritten SAVE is tried on its own tape once more, and then on the default one.
    pub(super) fn store_everything(&mut self) -> Result<()> {
        self.cancel_opening();
        self.recorder
            .stop(&*self.environment.storage, &mut self.messages);
        // A snapshot cannot hold half a SAVE, so the machine finishes that first.
        for _ in 0..LONGEST_SAVE_FRAMES {
            if self.operator.is_at_rest() {
                break;
            }
            self.outputs.run_frame(&mut self.operator, Keys::NONE);
        }
        self.outputs.retry_saves();
        if self.has_unwritten_save() {
            self.outputs
                .save_to(self.environment.storage.default_tape());
        }
        self.show_notices();
        let autosaved = self.autosaver.save_now(
            &self.environment,
            &self.operator,
            &self.timeline.program().title,
        );
        ensure!(
            !self.has_unwritten_save(),
            "a SAVE is not on disk: F2 chooses a file for it"
        );
        autosaved
    }
}
