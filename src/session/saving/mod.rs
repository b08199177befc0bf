//! Leaving a run, and ending a session, with nothing lost.

pub mod autosaver;
pub mod quick_saves;

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::{Event, Session};
use crate::message::{Message, Remedy};

/// The length of a SAVE of 64 KB in which every bit is a 1.
const LONGEST_SAVE_FRAMES: u32 = 32_000;
/// Enough for a COPY of the screen. A program may also leave the printer's motor on for good.
const LONGEST_PRINT_FRAMES: u32 = 900;
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

impl Session {
    /// Refuses once if closing would lose something.
    pub(super) fn quit(&mut self) {
        if let Err(error) = self.store_everything()
            && self
                .messages
                .warn_of_loss(Message::from(error).and("Closing again discards it"))
        {
            return;
        }
        self.events.push(Event::Quit);
    }

    /// Call this last, however the session ends.
    pub fn finish(&mut self) -> Result<()> {
        let stored = self.store_everything();
        self.operator.finish(&mut self.outputs);
        self.show_events();
        let settings_stored = self.settings.store(&*self.environment.storage);
        self.show_any_error(settings_stored);
        stored
    }

    /// Call this before another run takes the place of the one that is being played.
    pub(super) fn leave_run(&mut self) {
        self.autosaver.finish_writing();
        if self.autosaver.run().is_under_way() {
            self.autosaver.save_now(&self.store, &self.operator);
        }
        self.launcher.store_cartridge_ram(&self.operator);
    }

    /// An unwritten SAVE is tried on its own tape once more, and then on the default one.
    pub(super) fn store_everything(&mut self) -> Result<()> {
        self.cancel_opening();
        self.operator.end_recording();
        // A snapshot cannot hold half a SAVE or half a printed row, so the machine finishes those first.
        for frame in 0..LONGEST_SAVE_FRAMES {
            let machine = self.operator.machine();
            let is_finishing = machine.is_printing() || machine.may_be_saving_pulses();
            if self.operator.is_at_rest() && !(is_finishing && frame < LONGEST_PRINT_FRAMES) {
                break;
            }
            self.operator.run_frame(&mut self.outputs);
        }
        self.finish_quick_save();
        self.outputs.retry_saves();
        if self.has_unwritten_save() {
            self.outputs
                .save_to(self.environment.storage.default_tape());
        }
        self.store.retry();
        self.launcher.store_cartridge_ram(&self.operator);
        self.autosaver.save_now(&self.store, &self.operator);
        self.show_events();
        ensure!(
            !self.has_unwritten_save(),
            Message::error("a SAVE is not on disk").with_remedy(Remedy::AnotherSaveTape)
        );
        match self.store.failure() {
            Some((_, cause)) => bail!("something that you have made is not stored: {cause}"),
            None => Ok(()),
        }
    }

    /// Tries again, every few seconds, to write whatever could not be written.
    pub(super) fn retry_writes(&mut self, now: Duration) {
        if now >= self.next_retry {
            self.next_retry = now + RETRY_INTERVAL;
            self.store.retry();
            self.outputs.retry_saves();
        }
    }
}
