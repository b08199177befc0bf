//! What the user is being asked: to resume a run, to use Spectrum mode, or to give a ROM.

use std::path::Path;

use anyhow::{Context, Result};

use super::awaited_rom::AwaitedRom;
use super::opener::Intent;
use crate::media::Setup;
use crate::media::software::Software;
use crate::session::Session;
use crate::session::saving::autosaver::Run;
use crate::store::{FALSE_START_PRESSES, Item};

/// The question over the picture.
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

enum Offered<'a> {
    Run(&'a Item),
    SpectrumMode(&'a Software),
}

#[derive(Default)]
pub struct Offers {
    run: Option<Item>,
    /// The file that was opened last, and whether it has turned out to need a Spectrum's ROM.
    opened: Option<Software>,
    is_for_spectrum: bool,
    awaited_rom: Option<AwaitedRom>,
}

impl Offers {
    pub fn set_run(&mut self, run: Option<Item>) {
        self.run = run;
    }

    pub fn note_removal(&mut self, path: &Path) {
        self.run.take_if(|run| run.path == path);
    }

    pub fn note_opening(&mut self, software: Option<Software>) {
        (self.opened, self.is_for_spectrum) = (software, false);
    }

    pub fn note_new_run(&mut self) {
        (self.run, self.awaited_rom) = (None, None);
    }

    /// Tells whether there is a file to offer it for.
    pub fn offer_spectrum_mode(&mut self) -> bool {
        self.is_for_spectrum = true;
        self.opened.is_some()
    }

    /// The file that is offered in Spectrum mode.
    pub fn for_spectrum(&self) -> Option<&Software> {
        if self.is_for_spectrum {
            self.opened.as_ref()
        } else {
            None
        }
    }

    pub fn await_rom(&mut self, awaited: Option<AwaitedRom>) {
        self.awaited_rom = awaited;
    }

    /// The program that has been waiting for the ROM in `given`.
    pub fn take_awaiting(&mut self, given: &Setup) -> Option<AwaitedRom> {
        self.awaited_rom.take_if(|awaited| awaited.is_in(given))
    }

    /// A run stays on offer for the first few `presses`, which a title page may have asked for.
    fn offered(&self, presses: u64) -> Option<Offered<'_>> {
        let is_played = |run: &Item| run.label.play.is_none_or(|play| play.presses > 0);
        match (&self.run, self.for_spectrum()) {
            (Some(run), Some(_)) if presses == 0 && is_played(run) => Some(Offered::Run(run)),
            (_, Some(software)) => Some(Offered::SpectrumMode(software)),
            (Some(run), None) if presses < FALSE_START_PRESSES => Some(Offered::Run(run)),
            _ => None,
        }
    }

    pub fn decline(&mut self, presses: u64) {
        match self.offered(presses) {
            Some(Offered::SpectrumMode(_)) => self.note_opening(None),
            _ => self.run = None,
        }
    }
}

impl Session {
    pub fn offer(&self) -> Option<Offer> {
        let presses = self.autosaver.run().play().presses;
        Some(match self.offers.offered(presses)? {
            Offered::SpectrumMode(software) => Offer {
                question: format!(
                    "{} was made for a Spectrum. Start it again in Spectrum mode?",
                    software.title()
                ),
                answer: "Start again",
                run: None,
                is_aside: false,
            },
            Offered::Run(run) => Offer {
                question: format!("Resume {}?", self.my_files().describe(run)),
                answer: "Resume",
                run: Some(run.clone()),
                is_aside: presses > 0,
            },
        })
    }

    pub(crate) fn accept_offer(&mut self) {
        match self.offers.offered(self.autosaver.run().play().presses) {
            Some(Offered::Run(run)) => {
                // Another instance may have played the run on since it was offered.
                let run = match self.store.read(&run.path) {
                    Ok(_) => Some(run.clone()),
                    Err(_) => self.store.run_to_offer(Some(run.label.owner)),
                };
                self.attempt(|session| session.resume(&run.context("that run has been removed")?));
            }
            Some(Offered::SpectrumMode(software)) => {
                // The mode is for this program alone, since the user has not asked for more.
                let choices = Setup {
                    is_spectrum_mode: true,
                    ..self.launcher.chosen().clone()
                };
                self.start(software.clone(), choices, Intent::Open);
            }
            None => {}
        }
    }

    /// Goes on from a run or a quick save of any program.
    pub(crate) fn resume(&mut self, item: &Item) -> Result<()> {
        self.cancel_opening();
        self.autosaver.finish_writing();
        if self.autosaver.run().is_stored_at(&item.path) {
            // This is the run that is being played, which has gone on since.
            return Ok(());
        }
        self.leave_run();
        self.launcher
            .resume(self.operator.unrecorded("resume an earlier run"), item)?;
        self.offers.note_opening(None);
        self.begin_run(Run::continuing(item, self.environment.platform.date()));
        self.note_presses(1);
        self.video.show_current_state(&self.operator);
        Ok(())
    }
}
