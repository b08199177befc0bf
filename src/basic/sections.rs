//! Divides a listing at its headings into *sections*, each of which holds one program.

use super::code_row::{self, CodeRow};
use super::heading::{self, Options};
use super::rows::{self, SourceRow};

#[derive(Default)]
pub(super) struct Section<'a> {
    /// The row of the section's last heading, if it has one.
    pub heading_row: Option<usize>,
    pub options: Options,
    pub rows: Vec<SourceRow<'a>>,
    pub code: Vec<CodeRow>,
}

impl Section<'_> {
    /// Whether the next heading begins another program, and does not just add to this one's options.
    fn is_ended_by(&self, next: &Options) -> bool {
        match self.heading_row {
            // What is above the first heading may be only prose.
            None => self.rows.iter().any(SourceRow::is_surely_basic),
            Some(_) => !self.rows.is_empty() || self.options.name.is_some() && next.name.is_some(),
        }
    }
}

/// Returns at least one section.
pub(super) fn split(text: &str) -> Vec<Section<'_>> {
    let (mut sections, mut section) = (Vec::new(), Section::default());
    for row in rows::split_with_comments(text) {
        let (text, number) = row.parts[0];
        if let Some(arguments) = heading::arguments(text, number) {
            let mut in_heading = Options::default();
            in_heading.read(&arguments);
            if section.is_ended_by(&in_heading) {
                sections.push(std::mem::take(&mut section));
            }
            section.heading_row = Some(number);
            section.options.read(&arguments);
        } else if let Some(read) = code_row::read(text, number) {
            match read {
                Ok(code) => section.code.push(code),
                Err(error) => section.options.errors.push(error),
            }
        } else if !row.is_comment() {
            section.rows.push(row);
        }
    }
    sections.push(section);
    sections
}
