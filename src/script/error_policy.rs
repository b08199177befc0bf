//! Which BASIC errors fail a script.

use std::collections::BTreeMap;

use super::{Expectation, Line, ScriptCommand};
use crate::notation::Step;
use crate::script::InputEvent;

/// A text with fewer letters than this could match an error report by chance.
const MIN_LETTERS: usize = 3;

pub enum ErrorPolicy {
    AllowAll,
    /// Holds the texts that `allow-error` has given.
    AllowOnly(Vec<String>),
    /// Each error is a warning. Holds each report so far, and how often it has come.
    Warn(BTreeMap<String, u64>),
}

impl ErrorPolicy {
    pub fn allow(&mut self, text: &str) {
        if let Self::AllowOnly(texts) = self {
            texts.push(text.to_string());
        }
    }

    /// `remaining` is the script's current line and those after it.
    pub fn allows(&self, report: &str, remaining: &[Line]) -> bool {
        let Self::AllowOnly(texts) = self else {
            return true;
        };
        texts.iter().any(|text| report.contains(text)) || is_expected(report, remaining)
    }
}

/// Whether an `until` or `expect` looks for the report before the next `open` or `reset`.
fn is_expected(report: &str, remaining: &[Line]) -> bool {
    let is_before_restart = |(index, line): &(usize, &Line)| {
        *index == 0
            || !matches!(
                line.command,
                ScriptCommand::Step(Step::Open(_)) | ScriptCommand::Input(InputEvent::Reset)
            )
    };
    let mut lines = remaining.iter().enumerate().take_while(is_before_restart);
    lines.any(|(_, line)| match &line.command {
        ScriptCommand::Expect(Expectation::OnScreen { text, .. }) => {
            report.contains(text.trim()) && text.matches(char::is_alphabetic).count() >= MIN_LETTERS
        }
        _ => false,
    })
}
