//! The question over the picture: whether to resume a run, or to use Spectrum mode.

use anyhow::{Context, Result};

use super::opener::Intent;
use crate::media::Setup;
use crate::media::software::Software;
use crate::session::Session;
use crate::session::autosaver::Run;
use crate::store::{FALSE_START_PRESSES, Item};

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub question: String,
    /// The label of the button that accepts.
    pub answer: &'static str,
    /// The run that is offered, for its picture.
    pub run: Option<Item>,
    /// Once play has begun, the offer should get out of the picture's way.
    pub is_aside: bool,
}

#[derive(Default)]
pub struct Offers {
    run: Option<Item>,
    /// The file that was opened last, and whether it has turned out to need a Spectrum's ROM.
    opened: Option<Software>,
    is_for_spectrum: bool,
}

impl Offers {
    pub fn set_run(&mut self, run: Option<Item>) {
        self.run = run;
    }

    pub fn note_opening(&mut self, software: Option<Software>) {
        (self.opened, self.is_for_spectrum) = (software, false);
    }

    pub fn offer_spectrum_mode(&mut self) {
        self.is_for_spectrum = true;
    }

    /// The file that is offered in Spectrum mode.
    pub fn for_spectrum(&self) -> Option<&Software> {
        self.opened.as_ref().filter(|_| self.is_for_spectrum)
    }
}

impl Session {
    /// A run stays on offer for the first few keys, which a title page may have asked for.
    pub fn offer(&self) -> Option<Offer> {
        let presses = self.autosaver.run().play().presses;
        let run = self
            .offers
            .run
            .as_ref()
            .filter(|_| presses < FALSE_START_PRESSES);
        let is_played =
            |run: &&Item| presses == 0 && run.label.play.is_none_or(|play| play.presses > 0);
        match (run, self.offers.for_spectrum()) {
            (_, Some(software)) if run.filter(is_played).is_none() => Some(Offer {
                question: format!(
                    "{} was made for a Spectrum. Start it again in Spectrum mode?",
                    software.title()
                ),
                answer: "Start again",
                run: None,
                is_aside: false,
            }),
            (run, _) => run.map(|run| Offer {
                question: format!("Resume {}?", self.describe(run)),
                answer: "Resume",
                run: Some(run.clone()),
                is_aside: presses > 0,
            }),
        }
    }

    pub(crate) fn accept_offer(&mut self) {
        match (
            self.offer().map(|offer| offer.run),
            self.offers.for_spectrum(),
        ) {
            (Some(Some(run)), _) => self.attempt(|session| session.resume_offered(&run)),
            (Some(None), Some(software)) => {
                // The mode is for this program alone, since the user has not asked for more.
                let choices = Setup {
                    is_spectrum_mode: true,
                    ..self.launcher.chosen().clone()
                };
                self.start(software.clone(), choices, Intent::Open);
            }
            _ => {}
        }
    }

    pub(crate) fn decline_offer(&mut self) {
        match self.offer() {
            Some(Offer { run: None, .. }) => self.offers.note_opening(None),
            _ => self.offers.set_run(None),
        }
    }

    /// Another instance may have played the run on since it was offered.
    fn resume_offered(&mut self, run: &Item) -> Result<()> {
        if self.store.read(&run.path).is_ok() {
            return self.resume(run);
        }
        let later = self.store.run_to_offer(Some(run.label.owner));
        self.resume(&later.context("that run has been removed")?)
    }

    /// Goes on from a run or a quick save of any program.
    pub(crate) fn resume(&mut self, item: &Item) -> Result<()> {
        self.cancel_opening();
        self.autosaver.finish_writing();
        if self.autosaver.run().is_stored_at(&item.path) {
            // This is the run that is being played, which has gone on since.
            return Ok(());
        }
        self.stop_recording_before("resume an earlier run");
        self.leave_run();
        self.launcher.resume(&mut self.operator, item)?;
        self.offers.note_opening(None);
        self.begin_run(Run::continuing(item, self.environment.platform.date()));
        self.note_presses(1);
        self.video.show_current_state(&self.operator);
        Ok(())
    }
}
