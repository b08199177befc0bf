//! What the user is being asked: to resume a run, or to give a ROM.

use std::path::Path;

use anyhow::{Context, Result};

use super::awaited_rom::AwaitedRom;
use crate::media::Setup;
use crate::session::Session;
use crate::session::saving::autosaver::Run;
use crate::store::{FALSE_START_PRESSES, Item};

/// The question over the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub question: String,
    /// The run that is offered, for its picture.
    pub run: Item,
    /// Once play has begun, the offer should get out of the picture's way.
    pub is_aside: bool,
}

#[derive(Default)]
pub struct Offers {
    run: Option<Item>,
    awaited_rom: Option<AwaitedRom>,
}

impl Offers {
    pub fn set_run(&mut self, run: Option<Item>) {
        self.run = run;
    }

    pub fn note_removal(&mut self, path: &Path) {
        self.run.take_if(|run| run.path == path);
    }

    pub fn note_new_run(&mut self) {
        (self.run, self.awaited_rom) = (None, None);
    }

    pub fn await_rom(&mut self, awaited: Option<AwaitedRom>) {
        self.awaited_rom = awaited;
    }

    /// The program that has been waiting for the ROM in `given`.
    pub fn take_awaiting(&mut self, given: &Setup) -> Option<AwaitedRom> {
        self.awaited_rom.take_if(|awaited| awaited.is_in(given))
    }

    /// A run stays on offer for the first few `presses`, which a title page may have asked for.
    fn offered(&self, presses: u64) -> Option<&Item> {
        if presses < FALSE_START_PRESSES {
            self.run.as_ref()
        } else {
            None
        }
    }
}

impl Session {
    pub fn offer(&self) -> Option<Offer> {
        let presses = self.autosaver.run().play().presses;
        let run = self.offers.offered(presses)?;
        Some(Offer {
            question: format!("Resume {}?", self.my_files().describe(run)),
            run: run.clone(),
            is_aside: presses > 0,
        })
    }

    pub(crate) fn accept_offer(&mut self) {
        let Some(run) = self.offers.offered(self.autosaver.run().play().presses) else {
            return;
        };
        // Another instance may have played the run on since it was offered.
        let run = match self.store.read(&run.path) {
            Ok(_) => Some(run.clone()),
            Err(_) => self.store.run_to_offer(Some(run.label.owner)),
        };
        self.attempt(|session| session.resume(&run.context("that run has been removed")?));
    }

    /// Goes on from a run or a quick save of any program.
    pub(crate) fn resume(&mut self, item: &Item) -> Result<()> {
        self.cancel_opening();
        self.autosaver.finish_writing();
        if self.autosaver.run().is_stored_at(&item.path) {
            // This is the run that is being played, which has gone on since.
            return Ok(());
        }
        self.messages.dismiss_info();
        self.leave_run();
        self.launcher
            .resume(self.operator.unrecorded("resume an earlier run"), item)?;
        self.begin_run(Run::continuing(item, self.environment.platform.date()));
        self.note_presses(1);
        self.video.show_current_state(&self.operator);
        Ok(())
    }
}
