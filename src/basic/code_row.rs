//! Reads a `#! code FILE ADDRESS` or `#! tape FILE` row, which adds to a listing's tape.

use super::errors::{ListingError, Position};
use super::rows;

pub(super) const MOST_CODE_ROWS: usize = 1000;
/// Where a screen goes, which needs no address of its own.
const SCREEN_ADDRESS: &str = "16384";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeRow {
    /// Relative to the listing's folder.
    pub file: String,
    /// The address as it was written, since it may be a label. Another tape has none.
    pub address: Option<String>,
    /// Where the file's name is in the listing.
    pub position: Position,
    /// The file's contents, once they have been read.
    pub bytes: Option<Vec<u8>>,
}

/// `None` unless `text`, which is the file's row `row`, starts with `#! code` or `#! tape`.
pub(super) fn read(text: &str, row: usize) -> Option<Result<CodeRow, ListingError>> {
    let after_mark = text.trim_start().strip_prefix("#!")?.trim_start();
    let (word, rest) = after_mark
        .split_once(char::is_whitespace)
        .unwrap_or((after_mark, ""));
    let is_tape = word.eq_ignore_ascii_case("tape");
    if !is_tape && !word.eq_ignore_ascii_case("code") {
        return None;
    }
    let rest = rest.trim_start();
    let column = text.chars().count() - rest.chars().count() + 1;
    let position = Position { row, column };
    // A comment may follow. `#` alone would not tell it from a hexadecimal address.
    let rest = rest.split(" # ").next().unwrap_or_default().trim_end();
    let unquoted = |name: &str| name.trim().trim_matches('"').to_string();
    let (file, address) = match rest.rsplit_once(char::is_whitespace) {
        _ if is_tape && rest.is_empty() => {
            return Some(Err(position.error("`#! tape` needs a file")));
        }
        _ if is_tape => (rest, None),
        _ if unquoted(rest).to_ascii_lowercase().ends_with(".scr") => (rest, Some(SCREEN_ADDRESS)),
        Some((file, address)) => (file, Some(address)),
        None => return Some(Err(position.error("`#! code` needs a file and an address"))),
    };
    Some(Ok(CodeRow {
        file: unquoted(file),
        address: address.map(Into::into),
        position,
        bytes: None,
    }))
}

/// The files that a listing names, whether or not the rest of it has errors.
pub fn code_files(text: &str) -> Vec<String> {
    let rows = rows::split_with_comments(text);
    let rows = rows
        .iter()
        .filter_map(|row| read(row.parts[0].0, row.parts[0].1)?.ok());
    rows.take(MOST_CODE_ROWS).map(|row| row.file).collect()
}
