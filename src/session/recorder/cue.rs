//! Finding the text on the screen that a player was waiting for, so that a script can wait for it too.

use crate::machine::Machine;
use crate::operator::screen::screen_text::{ROWS, TextSearch};

/// A shorter text would too easily appear by chance.
const FEWEST_LETTERS: usize = 3;
/// A screen that changes more often than this within one wait is given up on.
const MOST_CHANGES: usize = 20_000;

/// A text that first appeared after `frame` frames, and was still there when the wait ended.
#[derive(Clone)]
pub struct Cue {
    pub frame: u64,
    pub text: String,
}

/// Follows the screen through one wait between two of the player's actions.
pub struct CueFinder {
    search: TextSearch,
    /// Every text that a row has had, in order, with the frame at which it came.
    changes: Vec<Cue>,
    /// For each row, the index of its present text in `changes`.
    rows: [usize; ROWS],
}

/// The longest part of a row that is only words. Numbers may depend on timing.
fn words_of(row: &str) -> Option<&str> {
    let letters = |part: &&str| part.bytes().filter(u8::is_ascii_alphabetic).count();
    let parts = row.split(|c: char| c.is_ascii_digit() || c == char::REPLACEMENT_CHARACTER);
    let parts = parts.flat_map(|part| part.split("  ")).map(str::trim);
    parts
        .max_by_key(letters)
        .filter(|part| letters(part) >= FEWEST_LETTERS)
}

impl CueFinder {
    pub fn new(machine: &Machine) -> Self {
        Self {
            search: TextSearch::new(machine),
            changes: Vec::new(),
            rows: [0; ROWS],
        }
    }

    /// Call this before each frame, with the number of frames that have run.
    pub fn look(&mut self, machine: &Machine, frame: u64) {
        if self.changes.len() <= MOST_CHANGES {
            for (row, text) in self.search.changed_rows(machine) {
                self.rows[row] = self.changes.len();
                self.changes.push(Cue { frame, text });
            }
        }
    }

    /// The text on the screen that appeared last, unless all was there from the start.
    pub fn cue(&self) -> Option<Cue> {
        if self.changes.len() > MOST_CHANGES {
            return None;
        }
        let start = self.changes.first()?.frame;
        let cue_in = |&index: &usize| {
            let text = words_of(&self.changes[index].text)?;
            let first = self
                .changes
                .iter()
                .find(|change| change.text.contains(text))?;
            Some(Cue {
                frame: first.frame,
                text: text.into(),
            })
        };
        let cues = self.rows.iter().filter_map(cue_in);
        cues.max_by_key(|cue| cue.frame)
            .filter(|cue| cue.frame > start)
    }
}
