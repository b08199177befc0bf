//! BASIC programs as text and as the bytes that the machine stores.

mod basin;
mod code_row;
mod detokenizer;
mod disk_syntax;
pub mod edition;
mod errors;
mod escapes;
mod heading;
mod lister;
mod listing;
mod mistyping;
mod number;
mod paste;
mod program;
mod prose;
pub mod reference;
mod rows;
mod sections;
mod source_map;
pub mod statements;
pub mod system;
#[cfg(test)]
mod tests;
mod tokenizer;
pub mod tokens;
pub mod typed_line;
mod unset_variables;
mod val_flow;
mod val_warning;
pub mod variables;
pub mod web_page;
mod wrapping;

use std::collections::{BTreeMap, BTreeSet};

pub use code_row::{CodeRow, code_files};
pub use errors::{ListingErrors, Position};
pub use escapes::{BLOCKS, encode_name, from_char, to_char, to_text};
pub use heading::heading;
pub use lister::list;
pub use listing::tokenize;
pub use listing::{tokenize_despite_errors, tokenize_with_symbols};
pub use number::{NUMBER_MARK, NUMBER_SIZE, decode as decode_number, format as format_number};
pub use paste::typed_lines;
pub use paste::{Paste, characters, paste};
pub use program::{END_OF_LINE, LAST_LINE, split as split_lines, without_variables};
pub use prose::is_listing;
pub use source_map::StatementText;

/// The most bytes of text in a listing, whether it comes from a file or a paste.
pub const MAX_LISTING_SIZE: usize = 1 << 20;

/// One tokenized program of a listing, with its variables, as the machine stores them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub program: Vec<u8>,
    pub variables: Vec<u8>,
    pub start_line: Option<u16>,
    /// The program's name on tape, if that is not the name of its file. `encode_name` gives its
    /// exact bytes.
    pub name: Option<String>,
    /// For each line number, the row of the file at which the line starts.
    pub rows: BTreeMap<u16, usize>,
    /// For the start of each item and the end of each line, its offset in `program` and its place.
    places: Vec<(usize, Position)>,
    /// The files that follow the program on its tape.
    pub code: Vec<CodeRow>,
    /// The labels that no line has, and that stand for 0 until an assembler's symbols are given.
    pub missing_labels: BTreeSet<String>,
    /// Warnings for the user, each of which starts with its row and column.
    pub notes: Vec<String>,
    /// Warnings in the same form, which hold only if the listing is the whole of a program.
    pub doubts: Vec<String>,
}
