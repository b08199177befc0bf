//! What is wrong in a listing, and where.

use std::fmt;

use thiserror::Error;

/// So much of a long row is shown on either side of a mistake.
const SHOWN_AROUND: usize = 36;

/// A mistake in a listing. Rows and columns are those of the file, counted from 1.
#[derive(Debug, Error, PartialEq, Eq)]
#[error("{}:{}: {cause}", place.row, place.column)]
pub(super) struct ListingError {
    place: Place,
    cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub row: usize,
    pub column: usize,
}

impl Place {
    pub fn error(self, cause: impl Into<String>) -> ListingError {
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
    pub(super) fn new(mut errors: Vec<ListingError>, text: &str) -> Self {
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
