//! Separates a program from the prose, or the commands, around it in a text.

use std::ops::Range;

use super::rows::{SourceRow, statement_keyword};
use super::sections::{self, Numbering, Section};
use super::{basin, mistyping};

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

/// Returns the program's rows. Skipped prose gets a note.
pub(super) fn program_rows<'a>(
    rows: Vec<SourceRow<'a>>,
    numbering: Numbering,
    notes: &mut Vec<String>,
) -> Vec<SourceRow<'a>> {
    let (mut kept, mut rows): (Vec<SourceRow>, Vec<SourceRow>) =
        rows.into_iter().partition(basin::is_header);
    let is_basic = |row: &SourceRow| {
        row.is_surely_basic()
            || numbering != Numbering::Written && row.looks_like_basic()
            || numbering == Numbering::Requested
                && statement_keyword(row.text()).is_some()
                && !row.text().ends_with('.')
    };
    let (Some(mut first), Some(mut last)) = (
        rows.iter().position(is_basic),
        rows.iter().rposition(is_basic),
    ) else {
        // No row looks like BASIC, so the user must have meant the numbered rows as the program.
        rows.retain(SourceRow::has_number);
        return rows;
    };

    let touches_next = |index: usize| rows[index].is_just_above(&rows[index + 1]);
    while first > 0
        && mistyping::belongs_to_program(&rows[first - 1], false, touches_next(first - 1))
    {
        first -= 1;
    }
    while last + 1 < rows.len()
        && mistyping::belongs_to_program(&rows[last + 1], true, touches_next(last))
    {
        last += 1;
    }
    let (mut above, mut below, mut first_skipped) = (0, 0, None);
    for (index, row) in rows.into_iter().enumerate() {
        if (first..=last).contains(&index) || mistyping::is_mistyped_line(&row) {
            kept.push(row);
        } else {
            *(if index < first {
                &mut above
            } else {
                &mut below
            }) += 1;
            first_skipped.get_or_insert(row.start());
        }
    }
    if let Some(position) = first_skipped {
        let counts = [(above, "above"), (below, "below")].into_iter();
        let counts: Vec<String> = counts
            .filter(|&(count, _)| count > 0)
            .map(|(count, side)| format!("{count} {side} it"))
            .collect();
        let counts = counts.join(" and ");
        notes.push(position.note(format!(
            "skipped rows of text that are not the program: {counts}"
        )));
    }
    kept
}
