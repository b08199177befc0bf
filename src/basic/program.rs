//! How a program's lines are laid out in memory.

use super::number::{NUMBER_MARK, NUMBER_SIZE};
use super::tokens::REM;

pub const LAST_LINE: u16 = 9999;
pub const END_OF_LINE: u8 = 0x0D;
/// A line starts with its number and its length.
pub(super) const HEADER_SIZE: usize = 4;
/// A first byte of this value or more starts a variable, not a line number.
const NOT_A_LINE: u8 = 0x40;

/// One line as it is stored, or else the damaged bytes that stand in its place.
pub struct StoredLine<'a> {
    pub bytes: &'a [u8],
    /// The line has the length that its header gives, and ends with ENTER.
    pub is_complete: bool,
}

impl StoredLine<'_> {
    pub fn number(&self) -> Option<u16> {
        let has_header = self.bytes.len() > HEADER_SIZE && self.bytes[0] < NOT_A_LINE;
        has_header.then(|| u16::from_be_bytes([self.bytes[0], self.bytes[1]]))
    }

    /// The bytes between the header and the final ENTER.
    pub fn text(&self) -> &[u8] {
        let text = self.bytes.get(HEADER_SIZE..).unwrap_or_default();
        text.strip_suffix(&[END_OF_LINE]).unwrap_or(text)
    }
}

/// Splits a program into lines, which together hold every one of its bytes.
pub fn split(mut program: &[u8]) -> Vec<StoredLine<'_>> {
    let mut lines = Vec::new();
    while !program.is_empty() {
        let length = match *program {
            [first, _, low, high, ..] if first < NOT_A_LINE => {
                HEADER_SIZE + usize::from(u16::from_le_bytes([low, high]))
            }
            _ => usize::MAX,
        };
        let bytes;
        (bytes, program) = program.split_at(length.min(program.len()));
        let is_complete = bytes.len() == length && bytes.ends_with(&[END_OF_LINE]);
        lines.push(StoredLine { bytes, is_complete });
    }
    lines
}

/// The lines up to the first variable, for a program whose stored length takes some in.
pub fn without_variables(program: &[u8]) -> &[u8] {
    let lines = split(program).into_iter().map(|line| line.bytes);
    let length = lines
        .take_while(|line| line[0] < NOT_A_LINE)
        .map(<[u8]>::len)
        .sum();
    &program[..length]
}

/// Gives the text up to and with any REM, and then the remark as it is.
pub(super) fn without_hidden_numbers(mut text: &[u8]) -> (Vec<u8>, &[u8]) {
    let (mut kept, mut is_in_string) = (Vec::new(), false);
    while let [code, rest @ ..] = text {
        match *code {
            REM if !is_in_string => {
                kept.push(REM);
                return (kept, rest);
            }
            NUMBER_MARK if !is_in_string => text = rest.get(NUMBER_SIZE..).unwrap_or_default(),
            code => {
                is_in_string ^= code == b'"';
                kept.push(code);
                text = rest;
            }
        }
    }
    (kept, text)
}
