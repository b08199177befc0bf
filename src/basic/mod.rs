//! BASIC programs as text and as the bytes that the machine stores.

mod basin;
mod escapes;
mod line;
mod list;
mod listing;
mod number;
mod paste;
mod rows;
mod spell;
pub mod statements;
pub mod system;
#[cfg(test)]
mod tests;
pub mod tokens;
pub mod typed_line;
pub mod variables;

use std::collections::BTreeMap;
use std::fmt;

use thiserror::Error;

pub use escapes::{encode_name, from_char, to_char};
pub use list::list;
pub use listing::{END_OF_LINE, LAST_LINE, tokenize};
pub use number::format as format_number;
pub use paste::{Paste, characters, paste, typed_lines};
pub use rows::is_listing;

/// So much of a long row is shown on either side of a mistake.
const SHOWN_AROUND: usize = 36;

/// A program as it lies in memory.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub program: Vec<u8>,
    pub variables: Vec<u8>,
    pub start_line: Option<u16>,
    /// The row of the file at which each line starts.
    pub rows: BTreeMap<u16, usize>,
    /// Each starts with its row and column.
    pub notes: Vec<String>,
}

/// A mistake in a listing. Rows and columns are those of the file, counted from 1.
#[derive(Debug, Error, PartialEq, Eq)]
#[error("{}:{}: {cause}", place.row, place.column)]
pub struct ListingError {
    place: Place,
    cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    row: usize,
    column: usize,
}

impl Place {
    fn error(self, cause: impl Into<String>) -> ListingError {
        ListingError {
            place: self,
            cause: cause.into(),
        }
    }
}

/// All of a listing's mistakes, in order, each with its row.
#[derive(Debug, Error, PartialEq, Eq)]
pub struct Mistakes {
    /// The file's name and a colon, once that is known.
    prefix: String,
    found: Vec<(ListingError, String)>,
}

impl Mistakes {
    fn new(mut errors: Vec<ListingError>, text: &str) -> Self {
        errors.sort_by_key(|error| error.place);
        let rows: Vec<&str> = text.lines().collect();
        let with_row = |error: ListingError| {
            let row = rows.get(error.place.row - 1).unwrap_or(&"").to_string();
            (error, row)
        };
        Self {
            prefix: String::new(),
            found: errors.into_iter().map(with_row).collect(),
        }
    }

    /// The first mistake, without its place.
    pub fn cause(&self) -> &str {
        &self.found[0].0.cause
    }

    pub fn in_file(self, name: &str) -> Self {
        Self {
            prefix: format!("{name}:"),
            ..self
        }
    }

    /// For each: the message, the row, and a caret under the place.
    pub fn in_full(&self) -> impl Iterator<Item = [String; 3]> {
        self.found.iter().map(|(error, row)| {
            let skipped = error.place.column.saturating_sub(1 + SHOWN_AROUND);
            let shown = row
                .chars()
                .skip(skipped)
                .take(2 * SHOWN_AROUND)
                .map(|c| if c.is_control() { ' ' } else { c });
            [
                format!("{}{error}", self.prefix),
                shown.collect(),
                format!("{:>1$}", "^", error.place.column - skipped),
            ]
        })
    }
}

/// Only the first, for where there is room for one line.
impl fmt::Display for Mistakes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.prefix, self.found[0].0)?;
        match self.found.len() {
            1 => Ok(()),
            count => write!(formatter, " (the first of {count} mistakes)"),
        }
    }
}
