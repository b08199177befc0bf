//! Whether one program runs as a Spectrum's: finding that out in play, overruling it, and remembering it.

use super::opener::Intent;
use crate::media::software::Software;
use crate::media::{ProgramId, Setup, SpectrumMode};
use crate::session::Session;
use crate::session::settings::Change;
use crate::store::FALSE_START_PRESSES;

impl Session {
    /// `choices`, with what is remembered of this program if they leave that open.
    pub(super) fn with_spectrum_choice(&self, software: &Software, choices: Setup) -> Setup {
        if !choices.detects_spectrum() {
            return choices;
        }
        match self.settings().is_for_spectrum(ProgramId::of(software)) {
            Some(true) => choices.for_spectrum(),
            Some(false) => Setup {
                spectrum_mode: SpectrumMode::Off,
                ..choices
            },
            None => choices,
        }
    }

    /// Starts the user's program again in or out of Spectrum mode. Tells whether there is such a program.
    pub(crate) fn overrule_spectrum_mode(&mut self, is_on: bool) -> bool {
        let launch = self.operator.launch().clone();
        let Some(software) = launch.loaded_medium() else {
            return false;
        };
        self.set(Change::ForSpectrum(launch.program, is_on));
        let choices = if is_on {
            launch.setup.for_spectrum()
        } else {
            self.launcher.choose(Setup::leave_spectrum_mode);
            Setup {
                model: self.launcher.chosen().model,
                spectrum_mode: SpectrumMode::Off,
                ..launch.setup.clone()
            }
        };
        self.start(software.clone(), choices, Intent::Restart);
        true
    }

    /// Call this after each frame.
    pub(crate) fn relaunch_if_due(&mut self) {
        let Some(launch) = self.operator.take_relaunch() else {
            return;
        };
        // A program that has been played for long may be a 2068's with one stray call, so its run is kept.
        let intent = if self.autosaver.run().play().presses < FALSE_START_PRESSES {
            self.set(Change::ForSpectrum(launch.program, true));
            Intent::Relaunch
        } else {
            Intent::Restart
        };
        let name = launch.title.to_string();
        self.load(launch, name, intent);
        self.finish_opening();
    }
}
