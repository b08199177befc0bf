//! Separates a program from the prose, or the commands, around it in a text.

use std::ops::Range;

use super::basin;
use super::rows::{RAW_BYTES, SourceRow, statement_keyword};
use super::sections::{self, Section};

/// Whether any row of `text` is a numbered line of BASIC, defines a label, or is a heading.
pub fn is_listing(text: &str) -> bool {
    let is_line =
        |row: &SourceRow| row.has_number() && row.looks_like_basic() || row.defines_label();
    sections::split(text)
        .iter()
        .any(|section| section.heading_row.is_some() || section.rows.iter().any(is_line))
}

/// The rows of the file, counted from 0, that lie between any commands at its start and its end.
pub(super) fn between_commands(text: &str) -> Range<usize> {
    let sections = sections::split(text);
    let (first, last) = (&sections[0], &sections[sections.len() - 1]);
    // Where lines need no numbers, nothing tells a command from a line.
    let needs_numbers = |section: &Section| {
        !section.options.is_label_mode
            && !section.rows.iter().any(SourceRow::defines_label)
            && section.rows.iter().any(SourceRow::has_number)
    };
    let is_command = |row: &&SourceRow| {
        !row.has_number() && !row.text().starts_with('\\') && row.looks_like_basic()
    };
    let has_commands_above = needs_numbers(first);
    let last_above = (first.rows.iter().take_while(is_command))
        .take_while(|row| {
            first
                .heading_row
                .map_or(has_commands_above, |heading| row.parts[0].1 < heading)
        })
        .last();
    let first_below = if needs_numbers(last) {
        last.rows.iter().rev().take_while(is_command).last()
    } else {
        None
    };
    let start = last_above.map_or(0, |row| row.parts[row.parts.len() - 1].1);
    start..first_below.map_or(text.lines().count(), |row| row.parts[0].1 - 1)
}

/// Returns the program's rows, and whether its lines have numbers. Skipped prose gets a note.
pub(super) fn program_rows<'a>(
    rows: Vec<SourceRow<'a>>,
    is_label_mode: bool,
    notes: &mut Vec<String>,
) -> (Vec<SourceRow<'a>>, bool) {
    let (headers, mut rows): (Vec<SourceRow>, Vec<SourceRow>) =
        rows.into_iter().partition(basin::is_header);
    let has_labels = rows
        .iter()
        .any(|row| row.defines_label() && !row.has_number());
    let is_unnumbered = |row: &SourceRow| {
        !row.has_number()
            && !row.defines_label()
            && !row.text().starts_with(RAW_BYTES)
            && row.looks_like_basic()
    };
    let has_numbers = !(is_label_mode || has_labels && rows.iter().any(is_unnumbered))
        && rows.iter().any(SourceRow::has_number);
    let is_basic = |row: &SourceRow| {
        row.is_surely_basic()
            || !has_numbers && row.looks_like_basic()
            || is_label_mode
                && statement_keyword(row.text()).is_some()
                && !row.text().ends_with('.')
    };
    let (Some(mut first), Some(mut last)) = (
        rows.iter().position(is_basic),
        rows.iter().rposition(is_basic),
    ) else {
        // No row looks like BASIC, so the user must have meant the numbered rows as the program.
        rows.retain(SourceRow::has_number);
        return (rows, true);
    };

    // A mistyped line directly above or below the program is part of it.
    let is_mistyped = |row: &SourceRow| {
        let is_upper_case = |word: &str| !word.contains(char::is_lowercase);
        let word = row.after_number().split(' ').next().unwrap_or_default();
        row.has_number() && (is_upper_case(word) || word.contains('='))
            || statement_keyword(row.text()).is_some_and(is_upper_case)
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
        let counts = counts.join(" and ");
        let cause = format!("skipped rows of text that are not the program: {counts}");
        notes.push(rows[0].start().note(cause));
    }
    (
        headers
            .into_iter()
            .chain(rows.drain(first..=last))
            .collect(),
        has_numbers,
    )
}
