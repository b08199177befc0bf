//! Which rows of a text are the program, and which are prose around it.

use std::ops::Range;

use super::{Place, basin, tokens};

/// Starts a row of bytes that go into the program as they are.
pub(super) const RAW_BYTES: &str = "\\{bytes}";

/// A row, with those that a final `\` joins to it. Each has its number in the file.
pub(super) struct Row<'a> {
    pub parts: Vec<(&'a str, usize)>,
}

impl<'a> Row<'a> {
    pub fn text(&self) -> &'a str {
        self.parts[0].0.trim_start()
    }

    fn has_number(&self) -> bool {
        self.text().starts_with(|c: char| c.is_ascii_digit())
    }

    fn after_number(&self) -> &str {
        let rest = self.text().trim_start_matches(|c: char| c.is_ascii_digit());
        let step = rest
            .strip_prefix('+')
            .map(|step| step.trim_start_matches(|c: char| c.is_ascii_digit()));
        step.unwrap_or(rest).trim_start()
    }

    /// Prose may start with a number or a keyword too, but then has the keyword in a sentence's case.
    fn looks_like_basic(&self) -> bool {
        let text = self.after_number();
        let keyword = statement_keyword(text);
        let is_in_one_case =
            |word: &str| word == word.to_uppercase() || word == word.to_lowercase();
        let is_marked = text.starts_with('\\')
            || self.defines_label()
            || self.has_number() && text.starts_with(':');
        is_marked
            || keyword.is_some_and(|word| {
                is_in_one_case(word) || self.has_number() && !text.ends_with('.')
            })
    }

    fn defines_label(&self) -> bool {
        let label = self.after_number().strip_prefix('@');
        label.is_some_and(|label| label.trim_start_matches(is_in_label).starts_with(':'))
    }

    fn is_just_above(&self, next: &Self) -> bool {
        self.parts[self.parts.len() - 1].1 + 1 == next.parts[0].1
    }
}

pub(super) fn is_in_label(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '.')
}

/// The keyword of a statement that the text starts with, as it is written there.
fn statement_keyword(text: &str) -> Option<&str> {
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

fn split(text: &str) -> Vec<Row<'_>> {
    let is_continued = |text: &str| text.chars().rev().take_while(|&c| c == '\\').count() % 2 == 1;
    let mut rows: Vec<Row> = Vec::new();
    let mut continues = false;
    for (text, number) in text.lines().zip(1..) {
        match rows.last_mut() {
            Some(row) if continues => row.parts.push((text, number)),
            _ if text.trim().is_empty() || text.trim_start().starts_with('#') => continue,
            _ => rows.push(Row {
                parts: vec![(text, number)],
            }),
        }
        continues = is_continued(text);
    }
    rows
}

pub fn is_listing(text: &str) -> bool {
    split(text)
        .iter()
        .any(|row| row.has_number() && row.looks_like_basic() || row.defines_label())
}

/// The rows of the file, counted from 0, that lie between any commands at its start and its end.
pub(super) fn between_commands(text: &str) -> Range<usize> {
    let rows = split(text);
    let has_labels = rows.iter().any(Row::defines_label);
    let is_command = |row: &&Row| {
        !has_labels && !row.has_number() && !row.text().starts_with('\\') && row.looks_like_basic()
    };
    let last_above = rows.iter().take_while(is_command).last();
    let first_below = rows.iter().rev().take_while(is_command).last();
    let start = last_above.map_or(0, |row| row.parts[row.parts.len() - 1].1);
    start..first_below.map_or(text.lines().count(), |row| row.parts[0].1 - 1)
}

/// Gives the program's rows, and whether its lines have numbers. Notes what it leaves out.
pub(super) fn of_program<'a>(text: &'a str, notes: &mut Vec<String>) -> (Vec<Row<'a>>, bool) {
    let (headers, mut rows): (Vec<Row>, Vec<Row>) =
        split(text).into_iter().partition(basin::is_header);
    let is_numbered = |row: &Row| row.has_number() && row.looks_like_basic();
    let has_labels = rows
        .iter()
        .any(|row| row.defines_label() && !row.has_number());
    let is_unnumbered = |row: &Row| {
        !row.has_number()
            && !row.defines_label()
            && !row.text().starts_with(RAW_BYTES)
            && row.looks_like_basic()
    };
    let has_numbers =
        !(has_labels && rows.iter().any(is_unnumbered)) && rows.iter().any(Row::has_number);
    let is_basic = |row: &Row| {
        is_numbered(row)
            || row.defines_label()
            || row.text().starts_with(RAW_BYTES)
            || !has_numbers && row.looks_like_basic()
    };
    let (Some(mut first), Some(mut last)) = (
        rows.iter().position(is_basic),
        rows.iter().rposition(is_basic),
    ) else {
        // Numbered rows that are no BASIC are still what the user meant for a program.
        rows.retain(Row::has_number);
        return (rows, true);
    };

    // A mistyped line that touches the program is part of it.
    let is_mistyped = |row: &Row| {
        let is_shouted = |word: &str| word == word.to_uppercase();
        let word = row.after_number().split(' ').next().unwrap_or_default();
        row.has_number() && (is_shouted(word) || word.contains('='))
            || statement_keyword(row.text()).is_some_and(is_shouted)
    };
    while first > 0
        && rows[first - 1].is_just_above(&rows[first])
        && rows[first - 1].has_number()
        && is_mistyped(&rows[first - 1])
    {
        first -= 1;
    }
    while last + 1 < rows.len()
        && rows[last].is_just_above(&rows[last + 1])
        && is_mistyped(&rows[last + 1])
    {
        last += 1;
    }
    let prose = [(&rows[..first], "above"), (&rows[last + 1..], "below")];
    let skipped = prose.iter().filter(|(rows, _)| !rows.is_empty());
    let counts: Vec<String> = skipped
        .clone()
        .map(|(rows, side)| format!("{} {side} it", rows.len()))
        .collect();
    if let Some((rows, _)) = skipped.clone().next() {
        let place = Place {
            row: rows[0].parts[0].1,
            column: 1,
        };
        notes.push(
            place
                .error(format!(
                    "skipped rows of text that are not the program: {}",
                    counts.join(" and ")
                ))
                .to_string(),
        );
    }
    (
        headers
            .into_iter()
            .chain(rows.drain(first..=last))
            .collect(),
        has_numbers,
    )
}
