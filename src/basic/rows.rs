//! Splits a text into rows. A *row* is a line of the file, and a *line* is a line of BASIC.

use super::errors::Position;
use super::tokens;

/// Starts a row of bytes that go into the program as they are.
pub const RAW_BYTES: &str = "\\{bytes}";

/// A row and those that a final `\` or wrapping joins to it, each with its row number in the file.
pub struct SourceRow<'a> {
    pub parts: Vec<(&'a str, usize)>,
}

impl<'a> SourceRow<'a> {
    pub fn text(&self) -> &'a str {
        self.parts[0].0.trim_start()
    }

    pub fn start(&self) -> Position {
        let row = self.parts[0].1;
        Position { row, column: 1 }
    }

    pub fn indent(&self) -> usize {
        let blanks = self.parts[0].0.chars().take_while(|c| c.is_whitespace());
        blanks.count()
    }

    pub fn number(&self) -> Option<u32> {
        let mut digits = self.text().split(|c: char| !c.is_ascii_digit());
        digits.next()?.parse().ok()
    }

    pub fn has_number(&self) -> bool {
        self.text().starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn after_number(&self) -> &str {
        let rest = self.text().trim_start_matches(|c: char| c.is_ascii_digit());
        let step = rest
            .strip_prefix('+')
            .map(|step| step.trim_start_matches(|c: char| c.is_ascii_digit()));
        step.unwrap_or(rest).trim_start()
    }

    /// Prose may start with a number or a keyword too, but then it is capitalised like a sentence.
    pub fn looks_like_basic(&self) -> bool {
        let text = self.after_number();
        let keyword = statement_keyword(text);
        let is_marked = text.starts_with('\\')
            || self.defines_label()
            || self.has_number() && text.starts_with(':');
        is_marked
            || keyword.is_some_and(|word| {
                is_in_one_case(word) || self.has_number() && !text.ends_with('.')
            })
    }

    /// Whether the row is a numbered line of BASIC, defines a label, or holds raw bytes.
    pub fn is_surely_basic(&self) -> bool {
        self.has_number() && self.looks_like_basic()
            || self.defines_label()
            || self.text().starts_with(RAW_BYTES)
    }

    pub fn is_comment(&self) -> bool {
        // A wrapped row may start with a stream, as in `#0;`.
        let after_stream = self
            .text()
            .trim_start_matches(|c: char| c == '#' || c.is_ascii_digit());
        let is_stream =
            self.text().len() - after_stream.len() > 1 && after_stream.starts_with([';', ',']);
        self.text().starts_with('#') && !(is_stream && self.indent() > 0)
    }

    pub fn defines_label(&self) -> bool {
        let label = self.after_number().strip_prefix('@');
        label.is_some_and(|label| label.trim_start_matches(is_in_label).starts_with(':'))
    }

    pub fn is_just_above(&self, next: &Self) -> bool {
        self.parts[self.parts.len() - 1].1 + 1 == next.parts[0].1
    }
}

pub fn is_in_one_case(word: &str) -> bool {
    !word.contains(char::is_lowercase) || !word.contains(char::is_uppercase)
}

/// Whether a row ends with a `\` that joins the next to it.
pub fn is_continued(text: &str) -> bool {
    text.chars().rev().take_while(|&c| c == '\\').count() % 2 == 1
}

pub fn is_in_label(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '.')
}

/// The statement keyword that `text` starts with, as it is written there.
pub fn statement_keyword(text: &str) -> Option<&str> {
    let letter = text
        .bytes()
        .next()
        .filter(u8::is_ascii_alphabetic)?
        .to_ascii_uppercase();
    let statements = tokens::spellings().filter(|&(token, spelling)| {
        spelling.as_bytes()[0] == letter && tokens::is_statement(token)
    });
    statements
        .map(|(_, spelling)| spelling)
        .find_map(|spelling| {
            let (first, second) = spelling.split_once(' ').unwrap_or((spelling, ""));
            let rest = after_word(text, first)?;
            let rest = match second {
                "" => rest,
                _ => after_word(rest.strip_prefix(' ').unwrap_or(rest), second)?,
            };
            let runs_on = second != "#" && rest.starts_with(char::is_alphabetic);
            (!runs_on).then(|| &text[..text.len() - rest.len()])
        })
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

pub fn split(text: &str) -> Vec<SourceRow<'_>> {
    let mut rows = split_with_comments(text);
    rows.retain(|row| !row.is_comment());
    rows
}

pub fn split_with_comments(text: &str) -> Vec<SourceRow<'_>> {
    let mut rows: Vec<SourceRow> = Vec::new();
    let mut continues = false;
    for (text, number) in text.lines().zip(1..) {
        match rows.last_mut() {
            Some(row) if continues => row.parts.push((text, number)),
            _ if text.trim().is_empty() => continue,
            _ => rows.push(SourceRow {
                parts: vec![(text, number)],
            }),
        }
        let is_comment = !continues && rows.last().is_some_and(SourceRow::is_comment);
        continues = is_continued(text) && !is_comment;
    }
    rows
}
