//! The errors in a listing, each with its row and column.

use std::fmt;

use thiserror::Error;

/// How many characters of a long row are shown on either side of an error.
const CONTEXT_WIDTH: usize = 36;

/// One error in a listing. Rows and columns are those of the file, counted from 1.
#[derive(Debug, Error, PartialEq, Eq)]
#[error("{position}: {cause}")]
pub(super) struct ListingError {
    position: Position,
    cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub row: usize,
    pub column: usize,
}

impl Position {
    pub(super) fn error(self, cause: impl Into<String>) -> ListingError {
        ListingError {
            position: self,
            cause: cause.into(),
        }
    }

    /// A warning, which is worded like an error.
    pub(super) fn note(self, cause: impl Into<String>) -> String {
        self.error(cause).to_string()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.row, self.column)
    }
}

impl ListingError {
    pub fn cause(&self) -> &str {
        &self.cause
    }

    pub fn at(self, position: Position) -> Self {
        Self { position, ..self }
    }
}

/// All of a listing's errors in order, each with the text of its row.
#[derive(Debug, Error, PartialEq, Eq)]
pub struct ListingErrors {
    /// The file's name and a colon, or empty if the name is not known.
    prefix: String,
    errors: Vec<(ListingError, String)>,
}

impl ListingErrors {
    pub(super) fn new(mut errors: Vec<ListingError>, text: &str) -> Self {
        errors.sort_by_key(|error| error.position);
        let rows: Vec<&str> = text.lines().collect();
        let with_row = |error: ListingError| {
            let row = rows.get(error.position.row - 1).unwrap_or(&"").to_string();
            (error, row)
        };
        Self {
            prefix: String::new(),
            errors: errors.into_iter().map(with_row).collect(),
        }
    }

    /// `None` if there is no cause.
    pub fn of(causes: impl IntoIterator<Item = (Position, String)>, text: &str) -> Option<Self> {
        let errors = causes
            .into_iter()
            .map(|(position, cause)| position.error(cause));
        let all = Self::new(errors.collect(), text);
        (!all.errors.is_empty()).then_some(all)
    }

    /// The first error's message, without its row and column.
    pub fn cause(&self) -> &str {
        &self.errors[0].0.cause
    }

    /// Each error's row and cause.
    pub fn each(&self) -> impl Iterator<Item = (usize, &str)> {
        let errors = self.errors.iter().map(|(error, _)| error);
        errors.map(|error| (error.position.row, error.cause.as_str()))
    }

    pub fn in_file(self, name: &str) -> Self {
        Self {
            prefix: format!("{name}:"),
            ..self
        }
    }

    /// Three lines for each error: the message, the text of the row, and a caret under the column.
    pub fn diagnostics(&self) -> impl Iterator<Item = [String; 3]> {
        self.errors.iter().map(|(error, row)| {
            let skipped = error.position.column.saturating_sub(1 + CONTEXT_WIDTH);
            let shown = row
                .chars()
                .skip(skipped)
                .take(2 * CONTEXT_WIDTH)
                .map(|c| if c.is_control() { ' ' } else { c });
            [
                format!("{}{error}", self.prefix),
                shown.collect(),
                format!("{:>1$}", "^", error.position.column - skipped),
            ]
        })
    }
}

/// Shows only the first error, for callers that have room for one line.
impl fmt::Display for ListingErrors {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.prefix, self.errors[0].0)?;
        match self.errors.len() {
            1 => Ok(()),
            count => write!(formatter, " (the first of {count} errors)"),
        }
    }
}
