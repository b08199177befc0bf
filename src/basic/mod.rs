//! BASIC programs as text and as the bytes that the machine stores.

mod basin;
mod detokenizer;
pub mod edition;
mod errors;
mod escapes;
mod heading;
mod lister;
mod listing;
mod number;
mod paste;
mod program;
mod prose;
mod rows;
mod sections;
pub mod statements;
pub mod system;
#[cfg(test)]
mod tests;
mod tokenizer;
pub mod tokens;
pub mod typed_line;
mod val_flow;
mod val_warning;
pub mod variables;

use std::collections::BTreeMap;

pub use errors::ListingErrors;
pub use escapes::{encode_name, from_char, to_char, to_text};
pub use heading::heading;
pub use lister::list;
pub use listing::{tokenize, tokenize_all};
pub use number::{NUMBER_MARK, NUMBER_SIZE, decode as decode_number, format as format_number};
pub use paste::{Paste, characters, paste, typed_lines};
pub use program::{END_OF_LINE, LAST_LINE, without_variables};
pub use prose::is_listing;

/// The most bytes of text in a listing, whether it comes from a file or a paste.
pub const MAX_LISTING_SIZE: usize = 1 << 20;

/// One tokenized program of a listing, with its variables, as the machine stores them.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub program: Vec<u8>,
    pub variables: Vec<u8>,
    pub start_line: Option<u16>,
    /// The program's name on tape, if that is not the name of its file. `encode_name` gives its
    /// exact bytes.
    pub name: Option<String>,
    /// For each line number, the row of the file at which the line starts.
    pub rows: BTreeMap<u16, usize>,
    /// Warnings for the user, each of which starts with its row and column.
    pub notes: Vec<String>,
}
