//! Turns pasted text into the keys and program lines to type.

use super::errors::{ListingErrors, Position};
use super::escapes::from_char;
use super::listing::tokenize_all;
use super::program::{self, END_OF_LINE, StoredLine};
use super::{MAX_LISTING_SIZE, prose};
use crate::dialect::Dialect;

#[derive(Default)]
pub struct Paste {
    /// Characters to type before and after the lines.
    pub before: Vec<u8>,
    /// The program's lines, each as the editor holds it, with its number in digits.
    pub lines: Vec<Vec<u8>>,
    pub after: Vec<u8>,
    pub notes: Vec<String>,
}

/// Converts text to the machine's character codes. A new line becomes ENTER.
pub fn characters(text: &str) -> Result<Vec<u8>, ListingErrors> {
    let mut codes = Vec::new();
    for (line, row) in text.split_inclusive('\n').zip(1..) {
        for (character, column) in line.chars().zip(1..) {
            codes.push(match character {
                '\n' => END_OF_LINE,
                '\t' => b' ',
                _ => from_char(character).ok_or_else(|| {
                    let cause = format!("the TS 2068 has no character {character:?}");
                    ListingErrors::new(vec![Position { row, column }.error(cause)], text)
                })?,
            });
        }
    }
    Ok(codes)
}

/// A pasted listing is tokenized like a file, and may have commands such as RUN above or below it.
/// Only its first program is typed. Any other text is typed as it is.
pub fn paste(text: &str, dialect: Dialect) -> Result<Paste, ListingErrors> {
    if text.len() > MAX_LISTING_SIZE {
        let cause = format!("it is over the limit of {} MB", MAX_LISTING_SIZE >> 20);
        return Err(ListingErrors::new(
            vec![Position { row: 1, column: 1 }.error(cause)],
            "",
        ));
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.trim_start_matches('\u{FEFF}');
    if !text.contains('\n') || !prose::is_listing(text) {
        return Ok(Paste {
            before: characters(text)?,
            ..Paste::default()
        });
    }
    let all: Vec<&str> = text.split_inclusive('\n').collect();
    let program = prose::between_commands(text);
    // Blank rows stand in for the commands, so that messages give the right row numbers.
    let mut listings = tokenize_all(
        &("\n".repeat(program.start) + &all[program.clone()].concat()),
        dialect,
    )?;
    let (count, listing) = (listings.len(), listings.swap_remove(0));
    let (lines, mut notes) = (typed_lines(&listing.program), listing.notes);
    if count > 1 {
        // This note comes first, since a front end may have room for only one.
        notes.insert(
            0,
            format!(" only the first of its {count} programs is typed"),
        );
    }
    if !listing.code.is_empty() {
        notes.push(" the files of its `#! code` rows are left out".to_string());
    }
    if lines.len() < program::split(&listing.program).len() {
        notes.push(" line 0 and raw bytes cannot be typed, so they are left out".to_string());
    }
    Ok(Paste {
        before: characters(&all[..program.start].concat())?,
        after: characters(&all[program.end..].concat())?,
        lines,
        notes,
    })
}

/// The lines of a program that can be typed, each as the editor holds it.
pub fn typed_lines(program: &[u8]) -> Vec<Vec<u8>> {
    let typed = |line: &StoredLine| {
        let number = line
            .number()
            .filter(|&number| number > 0 && line.is_complete)?;
        let (statements, remark) = program::without_hidden_numbers(line.text());
        Some([number.to_string().as_bytes(), &statements, remark].concat())
    };
    program::split(program).iter().filter_map(typed).collect()
}
