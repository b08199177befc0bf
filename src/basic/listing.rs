//! A whole listing: its rows become numbered lines, in order.

use std::collections::BTreeMap;

use super::escapes::{self, Symbol};
use super::line::{self, Names};
use super::{ListingError, Place};

pub const LAST_LINE: u16 = 9999;
const END_OF_LINE: u8 = 0x0D;
/// All of the machine's RAM. Whether a shorter program fits is the firmware's to say.
const MAX_PROGRAM: usize = 0xC000;

struct Line {
    place: Place,
    text: Vec<Symbol>,
}

/// Gives the program as it lies in memory.
pub fn tokenize(listing: &str) -> Result<Vec<u8>, ListingError> {
    let lines = read_lines(listing)?;
    if lines.is_empty() {
        return Err(Place { row: 1, column: 1 }.error("there are no BASIC lines"));
    }
    // A name such as `free` may be used above the line that assigns it.
    let mut names = Names::new();
    for line in lines.values() {
        line::tokenize(&line.text, &mut names)?;
    }
    let mut program = Vec::new();
    for (number, line) in &lines {
        let mut text = line::tokenize(&line.text, &mut names)?;
        text.push(END_OF_LINE);
        program.extend(number.to_be_bytes());
        program.extend((text.len() as u16).to_le_bytes());
        program.extend(text);
        if program.len() > MAX_PROGRAM {
            return Err(line
                .place
                .error("the program has outgrown the machine's 48 KB"));
        }
    }
    Ok(program)
}

fn read_lines(listing: &str) -> Result<BTreeMap<u16, Line>, ListingError> {
    let mut lines: BTreeMap<u16, Line> = BTreeMap::new();
    let mut rows = listing.lines().zip(1..);
    while let Some((text, row)) = rows.next() {
        if text.trim().is_empty() || text.trim_start().starts_with('#') {
            continue;
        }
        let mut symbols = Vec::new();
        let mut continues = escapes::expand(text, row, &mut symbols)?;
        while continues && let Some((text, row)) = rows.next() {
            continues = escapes::expand(text, row, &mut symbols)?;
        }
        let (number, line) = split_number(line::skip_blanks(&symbols), row)?;
        if let Some(earlier) = lines.get(&number) {
            return Err(line.place.error(format!(
                "line {number} is already in row {}",
                earlier.place.row
            )));
        }
        lines.insert(number, line);
    }
    Ok(lines)
}

fn split_number(symbols: &[Symbol], row: usize) -> Result<(u16, Line), ListingError> {
    let place = symbols
        .first()
        .map_or(Place { row, column: 1 }, |symbol| symbol.place);
    let digits = line::run_of(symbols, u8::is_ascii_digit);
    match digits.parse() {
        Ok(number @ 1..=LAST_LINE) => Ok((
            number,
            Line {
                place,
                text: symbols[digits.len()..].to_vec(),
            },
        )),
        _ if digits.is_empty() => Err(place.error("a line must start with its number")),
        _ => Err(place.error(format!("line number {digits} is not from 1 to {LAST_LINE}"))),
    }
}
