//! Turns a program's bytes into a listing that tokenizes to the same bytes.
//!
//! Each line is written with the fewest escapes that are found to give its bytes back.

use super::detokenizer::{self, Escaping};
use super::program::{self, LAST_LINE, StoredLine};
use super::rows::RAW_BYTES;
use super::tokenizer::{self, ListingContext};
use super::{escapes, prose};
use crate::dialect::Dialect;

/// Escaping one line can change which words are names in the others, so lines are checked in
/// rounds. After this many, the keywords in every line are escaped.
const MAX_ROUNDS: usize = 8;

struct ListedLine<'a> {
    stored: StoredLine<'a>,
    dialect: Dialect,
    /// `None` for a line that must be written as raw bytes: it is out of order, or no text gives it
    /// back.
    escaping: Option<Escaping>,
}

impl ListedLine<'_> {
    fn round_trips(&self, escaping: Escaping, context: &mut ListingContext) -> bool {
        let mut symbols = Vec::new();
        let notes = context.notes.len();
        let spelled = detokenizer::line(self.stored.text(), escaping, self.dialect);
        if !prose::is_listing(&format!("1 {spelled}")) {
            return false;
        }
        let text = escapes::expand(&spelled, 1, &mut symbols)
            .and_then(|_| tokenizer::tokenize(&symbols, context));
        text.is_ok_and(|text| text == self.stored.text()) && context.notes.len() == notes
    }

    fn write(&self) -> String {
        let spelled = |escaping: Escaping| {
            format!(
                "{:4} {}",
                self.stored.number().unwrap_or(0),
                detokenizer::line(self.stored.text(), escaping, self.dialect)
            )
        };
        let raw = format!("{RAW_BYTES}{}\n", detokenizer::raw(self.stored.bytes));
        match (self.escaping, self.stored.number()) {
            (Some(escaping), _) => format!("{}\n", spelled(escaping).trim_end()),
            (None, Some(_)) => format!("# {}\n{raw}", spelled(Escaping::Minimal).trim()),
            (None, None) => raw,
        }
    }
}

/// Splits a program into lines. Only those that are complete and in order can be written as text.
fn split(program: &[u8], dialect: Dialect) -> Vec<ListedLine<'_>> {
    let mut last = None;
    let line = |stored| {
        let mut line = ListedLine {
            stored,
            dialect,
            escaping: None,
        };
        let number = line.stored.number();
        if line.stored.is_complete && number > last && number <= Some(LAST_LINE) {
            (last, line.escaping) = (number, Some(Escaping::Minimal));
        }
        line
    };
    program::split(program).into_iter().map(line).collect()
}

pub fn list(program: &[u8], dialect: Dialect) -> String {
    let mut lines = split(program, dialect);
    // How one line is written can change which words are names in another.
    for round in 0.. {
        if round == MAX_ROUNDS {
            lines
                .iter_mut()
                .for_each(|line| line.escaping = line.escaping.and(Some(Escaping::Keywords)));
        }
        let mut context = ListingContext::new(dialect);
        let mut misread = || -> Vec<usize> {
            let is_misread = |line: &ListedLine, context: &mut ListingContext| {
                line.escaping
                    .is_some_and(|escaping| !line.round_trips(escaping, context))
            };
            (0..lines.len())
                .filter(|&index| is_misread(&lines[index], &mut context))
                .collect()
        };
        misread();
        let misread = misread();
        if misread.is_empty() {
            break;
        }
        for index in misread {
            lines[index].escaping =
                (lines[index].escaping == Some(Escaping::Minimal)).then_some(Escaping::Keywords);
        }
    }
    lines.iter().map(ListedLine::write).collect()
}
