//! How a script went, in the words that every report uses.

use std::path::PathBuf;

use crate::debugger::profile::Profiles;
use crate::printable::printable;
use crate::script::FailedExpectation;

/// Nothing in it depends on the host or the moment.
pub struct Outcome {
    pub name: String,
    /// In emulated time.
    pub seconds: f64,
    pub printed: String,
    /// Warnings, and then where the pictures of a failure are.
    pub notes: Vec<String>,
    pub changes: Vec<String>,
    pub profiles: Profiles,
    /// The script, and the pictures of its failure.
    pub path: PathBuf,
    pub pictures: Vec<PathBuf>,
    pub failure: Option<anyhow::Error>,
}

impl Outcome {
    pub fn failed_expectation(&self) -> Option<&FailedExpectation> {
        self.failure.as_ref()?.downcast_ref()
    }

    /// The script or one of its files is at fault, and not the program under test.
    pub fn is_error(&self) -> bool {
        self.failure.is_some() && self.failed_expectation().is_none()
    }

    pub fn verdict(&self) -> &'static str {
        match &self.failure {
            None => "ok",
            Some(_) if self.is_error() => "ERROR",
            Some(_) => "FAILED",
        }
    }

    pub fn message(&self) -> Option<String> {
        self.failure
            .as_ref()
            .map(|error| printable(format_args!("{error:#}")))
    }

    /// The screen in a frame, and the notes.
    pub fn details(&self) -> Vec<String> {
        let screen = self
            .failed_expectation()
            .map(FailedExpectation::framed_screen)
            .unwrap_or_default();
        screen
            .into_iter()
            .chain(self.notes.iter().map(printable))
            .collect()
    }
}

/// Such as `3 passed, 1 failed`.
pub fn summary(outcomes: &[Outcome]) -> String {
    let failed = outcomes
        .iter()
        .filter(|outcome| outcome.failure.is_some())
        .count();
    let counts = format!("{} passed, {failed} failed", outcomes.len() - failed);
    match outcomes.iter().map(|outcome| outcome.changes.len()).sum() {
        0 => counts,
        1 => format!("{counts}, 1 expected file written"),
        changed => format!("{counts}, {changed} expected files written"),
    }
}
