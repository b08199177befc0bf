//! Checking a listing's syntax by typing it into a spare machine, since only the ROM's editor knows.

use std::collections::HashSet;

use super::rom;
use super::typing::{TypingError, Typist};
use crate::basic::{self, Listing, Paste};
use crate::machine::{Keys, Machine, Model, Rom};

/// Far longer than the editor takes over a line, or a ROM takes to start.
const FRAMES_FOR_A_LINE: usize = 600;

/// Remembers the lines that have passed, so that a listing is quick to check again after an edit.
#[derive(Clone, Default)]
pub struct SyntaxChecker {
    good_lines: HashSet<Vec<u8>>,
}

/// A line that the editor refuses.
pub struct BadLine {
    /// The row of the listing's text at which the line starts.
    pub row: usize,
    pub cause: String,
}

impl SyntaxChecker {
    /// A checker that takes every line of `listings` to be good.
    pub fn trusting(listings: &[Listing]) -> Self {
        Self {
            good_lines: lines_of(listings).map(|(_, line)| line).collect(),
        }
    }

    /// The first lines, up to `most` of them, that `rom`'s editor refuses.
    pub fn bad_lines(&mut self, rom: &Rom, listings: &[Listing], most: usize) -> Vec<BadLine> {
        let mut spare = None;
        let check = |(listing, line): (&Listing, Vec<u8>)| {
            if self.good_lines.contains(&line) {
                return None;
            }
            let (machine, typist) = spare
                .get_or_insert_with(|| (rom::switch_on(&Model::TS2068, rom), Typist::default()));
            let Some(number) = refusal(machine, typist, line.clone()) else {
                self.good_lines.insert(line);
                return None;
            };
            // The editor still holds the refused line.
            spare = None;
            Some(BadLine {
                row: listing.rows.get(&number).copied().unwrap_or(1),
                cause: format!("line {number} has a syntax error"),
            })
        };
        lines_of(listings).filter_map(check).take(most).collect()
    }
}

/// Each line as it would be typed, with the program that it is in.
fn lines_of(listings: &[Listing]) -> impl Iterator<Item = (&Listing, Vec<u8>)> {
    listings.iter().flat_map(|listing| {
        let lines = basic::typed_lines(&listing.program).into_iter();
        lines.map(move |line| (listing, line))
    })
}

/// Types a line, and gives its number if the editor refuses it.
fn refusal(machine: &mut Machine, typist: &mut Typist, line: Vec<u8>) -> Option<u16> {
    typist.paste(Paste {
        lines: vec![line],
        ..Paste::default()
    });
    for _ in 0..FRAMES_FOR_A_LINE {
        typist.run_frame(machine, Keys::NONE, false, None);
        if !typist.has_work() {
            break;
        }
    }
    match typist.take_errors()[..] {
        [TypingError::Refused(number)] => Some(number),
        _ => None,
    }
}
