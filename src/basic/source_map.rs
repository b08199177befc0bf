//! From a program's bytes back to the places in its listing.

use super::tokenizer::REFUSAL;
use super::{Listing, Position, disk_syntax, program};

/// The statements of one line, as they would be typed.
pub struct StatementText {
    pub number: u16,
    /// The offset in the program at which the text is stored.
    pub start: usize,
    /// A remark is left out, since it may hold any bytes, and so is a disk system's statement.
    pub typed: Vec<u8>,
}

impl Listing {
    /// Empty lines are left out, and so are those that were given as raw bytes.
    pub fn statement_texts(&self) -> Vec<StatementText> {
        let has_fast_loop = disk_syntax::has_fast_loop(&self.program);
        let text = |line: &program::StoredLine| {
            let (number, text) = (line.number()?, line.text());
            let start = self.program.element_offset(text.first()?)?;
            self.places
                .binary_search_by_key(&start, |place| place.0)
                .ok()?;
            let text = disk_syntax::blanked(text, has_fast_loop);
            let (typed, _remark) = program::without_hidden_numbers(&text);
            (!typed.trim_ascii().is_empty()).then_some(StatementText {
                number,
                start,
                typed,
            })
        };
        program::split(&self.program)
            .iter()
            .filter_map(text)
            .collect()
    }

    /// The place of the item that is `offset` bytes into the text stored at `start`.
    pub fn position_at(&self, start: usize, offset: usize) -> Position {
        let count = self
            .places
            .partition_point(|place| place.0 <= start + offset);
        self.places[count - 1].1
    }

    /// Whether one of the notes already says that the machine will refuse something in this row.
    pub fn warns_of_refusal(&self, row: usize) -> bool {
        let prefix = format!("{row}:");
        self.notes
            .iter()
            .any(|note| note.starts_with(&prefix) && note.ends_with(REFUSAL))
    }
}
