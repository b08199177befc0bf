//! Noticing that the program which is running on a 2068's ROM is a Spectrum's, and must start again as one.

use std::sync::Arc;

use super::Operator;
use crate::machine::{Machine, RomEntry};
use crate::media::{Launch, spectrum_detection};

impl Operator {
    /// Call this after each frame, and open the launch that it gives.
    pub fn take_relaunch(&mut self) -> Option<Launch> {
        if self.is_loading() {
            return None;
        }
        self.running.relaunch.take().map(Arc::unwrap_or_clone)
    }

    pub(super) fn is_relaunch_due(&self) -> bool {
        self.running.relaunch.is_some()
    }

    /// A program that has called a 2068's routine is a 2068's, whatever it calls later.
    pub(super) fn look_for_spectrum_call(&mut self, entry: RomEntry) {
        if self.running.may_relaunch() && spectrum_detection::is_timex_call(entry) {
            self.running.has_relaunch_verdict = true;
        }
        self.look_for_spectrum_sign(|_| spectrum_detection::sign_in_entry(entry));
    }

    /// Settles the matter if `find` gives a sign, and the program may still start again.
    pub(super) fn look_for_spectrum_sign(&mut self, find: impl FnOnce(&Machine) -> Option<String>) {
        if self.running.may_relaunch()
            && let Some(sign) = find(&self.machine)
        {
            let launch = self.launch();
            if !launch.source().is_some_and(spectrum_detection::suits_2068) {
                self.running.relaunch = launch.for_spectrum(sign).map(Arc::new);
            }
            self.running.has_relaunch_verdict = true;
        }
    }
}
