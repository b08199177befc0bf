//! Joins the rows of a line that a magazine, a mail program or an editor has wrapped.

use super::errors::ListingError;
use super::escapes::SourceChar;
use super::mistyping::is_mistyped_line;
use super::rows::{SourceRow, statement_keyword};
use super::tokenizer::{plain_prefix, skip_blanks};

/// Far more than a line that fills the screen has. Each row makes the line be read again.
const MOST_ROWS: usize = 200;

/// Joins each row that is indented and has no number to the line directly above it.
pub fn join(rows: Vec<SourceRow>) -> Vec<SourceRow> {
    let lines = rows.iter().filter(|row| row.is_surely_basic());
    let margin = lines.map(SourceRow::indent).min().unwrap_or_default();
    let mut joined: Vec<SourceRow> = Vec::new();
    for row in rows {
        match joined.last_mut() {
            Some(line) if row.indent() > margin && continues(line, &row) => {
                line.parts.extend(row.parts)
            }
            _ => joined.push(row),
        }
    }
    joined
}

fn continues(line: &SourceRow, row: &SourceRow) -> bool {
    let is_line = line.has_number() && line.looks_like_basic();
    if !is_line || !line.is_just_above(row) || line.parts.len() >= MOST_ROWS {
        return false;
    }
    if row.has_number() {
        // The row may go on with a number, as in DATA. It then starts to the right of the line's.
        let digits = line.text().bytes().take_while(u8::is_ascii_digit).count();
        let is_line = statement_keyword(row.after_number()).is_some() && row.looks_like_basic();
        return row.indent() >= line.indent() + digits
            && !is_line
            && !row.after_number().starts_with(['\\', '@'])
            && !is_mistyped_line(row);
    }
    let is_remark = line.after_number().to_ascii_uppercase().starts_with("REM");
    !row.is_surely_basic() && !is_mistyped_line(row) && (is_remark || !is_sentence(row.text()))
}

/// Starts with a word that has a capital, and goes on in words alone.
fn is_sentence(text: &str) -> bool {
    let mut letters = text.chars();
    letters.next().is_some_and(char::is_uppercase)
        && letters.next().is_some_and(char::is_lowercase)
        && text.contains(' ')
        && !text.contains(['=', '"', ';', '$'])
        && statement_keyword(text).is_none()
}

#[derive(PartialEq, Eq)]
enum Place {
    Code,
    String,
    Remark,
}

fn place_after(mut symbols: &[SourceChar]) -> Place {
    let (mut is_in_string, mut is_at_statement) = (false, true);
    while let Some(first) = symbols.first() {
        let word = plain_prefix(symbols, u8::is_ascii_alphabetic).to_ascii_uppercase();
        match first.plain() {
            Some(b'"') => is_in_string ^= true,
            Some(b' ' | b'0'..=b'9') => {}
            _ if is_in_string => {}
            _ if is_at_statement && word == "REM" => return Place::Remark,
            code => is_at_statement = code == Some(b':') || word == "THEN",
        }
        symbols = &symbols[word.len().max(1)..];
    }
    if is_in_string {
        Place::String
    } else {
        Place::Code
    }
}

/// Adds `rest`, whose text is `text`, to the line whose rows so far are in `line`.
pub fn append(
    line: &mut Vec<SourceChar>,
    rest: &[SourceChar],
    text: &str,
) -> Result<(), ListingError> {
    let rest = skip_blanks(rest);
    while line.pop_if(|last| last.plain() == Some(b' ')).is_some() {}
    let (Some(&last), Some(&first)) = (line.last(), rest.first()) else {
        return Ok(());
    };
    let is_statement = statement_keyword(text.trim_start())
        .is_some_and(|keyword| !keyword.contains(char::is_lowercase));
    match place_after(line) {
        Place::String => Err(last.position.error(
            "this row breaks inside a string, so the spaces there are ambiguous; join it with the next",
        )),
        Place::Remark if is_statement => Err(first.position.error(
            "this row is ambiguous: give it a line number, or join it with the REM above",
        )),
        Place::Code if last.code.is_ascii_digit() && first.code.is_ascii_digit() => Err(first.position.error(
            "this row breaks between digits, which is ambiguous; join it with the one above",
        )),
        _ => {
            let space = SourceChar {
                code: b' ',
                escaped: false,
                ..first
            };
            line.push(space);
            line.extend(rest);
            Ok(())
        }
    }
}
