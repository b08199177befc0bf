//! Reads the header rows of files from the BASin editor: a start line, a checksum, and saved variables.

use super::errors::ListingError;
use super::program::LAST_LINE;
use super::reference::Value;
use super::rows::SourceRow;
use super::variables::{LAST_CHARACTER, LETTER_BITS, LONG_NAME, NUMBER, STRING};
use super::{Listing, number};

enum BasinHeader<'a> {
    Auto(&'a str),
    Check,
    Variable {
        name: &'a str,
        kind: &'a str,
        value: &'a str,
    },
}

fn parse<'a>(row: &SourceRow<'a>) -> Option<BasinHeader<'a>> {
    let (word, rest) = row.text().split_once(' ')?;
    let rest = rest.trim();
    match word.to_ascii_lowercase().as_str() {
        "auto" if rest.bytes().all(|byte| byte.is_ascii_digit()) => Some(BasinHeader::Auto(rest)),
        "check" if rest.bytes().all(|byte| byte.is_ascii_hexdigit()) => Some(BasinHeader::Check),
        "var" => {
            let (name, definition) = rest.split_once(':')?;
            let (kind, value) = definition.split_once('=')?;
            Some(BasinHeader::Variable {
                name: name.trim(),
                kind: kind.trim(),
                value: value.trim(),
            })
        }
        _ => None,
    }
}

pub(super) fn is_header(row: &SourceRow) -> bool {
    parse(row).is_some()
}

/// Applies a header row to `listing`. Returns `None` if the row is not a header.
pub(super) fn apply_header(
    row: &SourceRow,
    listing: &mut Listing,
) -> Option<Result<(), ListingError>> {
    let position = row.start();
    match parse(row)? {
        // BASin writes a higher number to mean that there is no start line.
        BasinHeader::Auto(line) => {
            listing.start_line = line.parse().ok().filter(|&line| line <= LAST_LINE)
        }
        BasinHeader::Check => {}
        BasinHeader::Variable { name, kind, value } => {
            let variable = match kind.to_ascii_lowercase().as_str() {
                "num" => number_variable(name, value),
                "str" => string_variable(name, value),
                _ => {
                    let cause =
                        format!("left out the saved {kind} {name}; only Num and Str are kept");
                    listing.notes.push(position.note(cause));
                    Some(Vec::new())
                }
            };
            let Some(bytes) = variable else {
                return Some(Err(
                    position.error(format!("`{name}` cannot be the {kind} {value}"))
                ));
            };
            listing.variables.extend(bytes);
        }
    }
    Some(Ok(()))
}

fn number_variable(name: &str, value: &str) -> Option<Vec<u8>> {
    let mut bytes = name.replace(' ', "").to_ascii_lowercase().into_bytes();
    if !bytes.first()?.is_ascii_alphabetic() || !bytes.iter().all(u8::is_ascii_alphanumeric) {
        return None;
    }
    let last = bytes.len() - 1;
    bytes[last] |= LAST_CHARACTER;
    bytes[0] = bytes[0] & LETTER_BITS | if last == 0 { NUMBER } else { LONG_NAME };
    bytes.extend(number::encode_signed(value.parse().ok()?)?);
    Some(bytes)
}

fn string_variable(name: &str, value: &str) -> Option<Vec<u8>> {
    let &[letter @ (b'a'..=b'z' | b'A'..=b'Z')] = name.trim_end_matches('$').as_bytes() else {
        return None;
    };
    let Ok(Value::Text(text)) = Value::parse(value) else {
        return None;
    };
    let length = u16::try_from(text.len()).ok()?.to_le_bytes();
    Some([&[letter & LETTER_BITS | STRING], &length[..], &text].concat())
}
