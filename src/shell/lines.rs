//! Reading standard input a line at a time, in bounded memory.

use std::io::{self, BufRead, Read};

use crate::formats::limits;

pub enum InputLine {
    Bytes(Vec<u8>),
    /// All of it has been skipped.
    TooLong,
}

/// Room for the largest paste or listing, with its escapes.
const LONGEST_LINE: usize = 4 * limits::MB;

pub fn too_long() -> String {
    format!(
        "the line is over the limit of {} MB",
        LONGEST_LINE / limits::MB
    )
}

/// Gives nothing once the input has ended. The last line needs no line end.
pub fn read() -> Option<InputLine> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    let size = (&mut input)
        .take(LONGEST_LINE as u64 + 1)
        .read_until(b'\n', &mut bytes)
        .ok()?;
    if size > LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
        return Some(InputLine::TooLong);
    }
    (size > 0).then_some(InputLine::Bytes(bytes))
}
