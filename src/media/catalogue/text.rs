//! A stored text, array or set of variables, in a form that a person can read.

use super::Entry;
use crate::basic;
use crate::basic::variables::{Variable, array_name};
use crate::machine::disk::FileKind;

/// Tasword stores rows of this length, with nothing between them.
const ROW_LENGTH: usize = 64;
/// A text whose rows are longer than this on average has no marks at their ends.
const LONGEST_MARKED_ROW: usize = 1000;
const SHORTEST_TEXT: usize = 16;
/// The bytes that fill the rest of a file's last sector.
const PADDING: [u8; 4] = [0x00, 0x1A, 0xE5, b' '];

impl Entry {
    pub fn text(&self) -> Option<String> {
        let data = self.file.data.as_ref().ok()?;
        match self.file.kind {
            FileKind::Numbers | FileKind::Characters => {
                let is_string = self.file.kind == FileKind::Characters;
                // Some DOSes do not keep the array's letter.
                let letter = (self.file.start >> 8) as u8 % 32;
                let name = array_name(letter.clamp(1, 26), is_string);
                let length = (data.len() as u16).to_le_bytes();
                let table = variables_text(&[&[name], &length[..], data].concat());
                // A plain string may be saved as an array too.
                Some(table.unwrap_or_else(|| basic::to_text(data) + "\n"))
            }
            FileKind::Variables => variables_text(data),
            FileKind::Code | FileKind::Data if self.has_text() => Some(prose(data)),
            _ => None,
        }
    }

    /// Whether [`Self::text`] gives one. This is quick enough to ask for each frame of a window.
    pub(super) fn has_text(&self) -> bool {
        match (&self.file.data, self.file.kind) {
            (Ok(data), FileKind::Code | FileKind::Data) => is_prose(unpadded(data)),
            (Ok(data), FileKind::Variables) => Variable::all(data).next().is_some(),
            (Ok(_), FileKind::Numbers | FileKind::Characters) => true,
            _ => false,
        }
    }
}

fn variables_text(bytes: &[u8]) -> Option<String> {
    Variable::all(bytes)
        .map(Variable::table)
        .reduce(|all, next| all + &next)
}

fn unpadded(bytes: &[u8]) -> &[u8] {
    let last = bytes.iter().rposition(|byte| !PADDING.contains(byte));
    &bytes[..last.map_or(0, |index| index + 1)]
}

/// A word processor's file has a few codes for the printer among its words.
fn is_prose(bytes: &[u8]) -> bool {
    let count = |test: fn(&u8) -> bool| bytes.iter().filter(|byte| test(byte)).count();
    let (spaces, visible) = (count(u8::is_ascii_whitespace), count(u8::is_ascii_graphic));
    let marks = bytes.len() - spaces;
    marks >= SHORTEST_TEXT
        && spaces > 0
        && visible * 10 >= marks * 9
        && count(u8::is_ascii_alphanumeric) * 2 >= marks
}

fn prose(bytes: &[u8]) -> String {
    let bytes = unpadded(bytes);
    let row_end = if bytes.contains(&b'\r') { b'\r' } else { b'\n' };
    let mut rows: Vec<&[u8]> = bytes.split(|&byte| byte == row_end).collect();
    if bytes.len() > rows.len() * LONGEST_MARKED_ROW || rows.len() == 1 {
        rows = bytes.chunks(ROW_LENGTH).collect();
    }
    let character = |&code: &u8| match code {
        b'\t' => Some('\t'),
        ..b' ' => None,
        0x80.. => Some(' '),
        _ => Some(basic::to_char(code)),
    };
    let text = |row: &[u8]| -> String {
        let text: String = row.iter().filter_map(character).collect();
        format!("{}\n", text.trim_end())
    };
    rows.into_iter().map(text).collect()
}
