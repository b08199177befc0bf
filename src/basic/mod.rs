//! BASIC programs as text and as the bytes that the machine stores.

mod escapes;
mod line;
mod listing;
mod number;
#[cfg(test)]
mod tests;
pub mod tokens;

use thiserror::Error;

pub use escapes::{encode_name, to_char};
pub use listing::{LAST_LINE, tokenize};

/// A mistake in a listing. Rows and columns are those of the file, counted from 1.
#[derive(Debug, Error, PartialEq, Eq)]
#[error("{}:{}: {cause}", place.row, place.column)]
pub struct ListingError {
    place: Place,
    cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
