//! Divides a listing into *sections*, each of which holds one program.

use super::code_row::{self, CodeRow, MOST_CODE_ROWS};
use super::heading::{self, Options};
use super::rows::{self, RAW_BYTES, SourceRow};
use super::{basin, wrapping};

/// Where the numbers of a section's lines come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbering {
    Written,
    /// They are counted, since the lines have labels or no numbers.
    Implied,
    /// They are counted, since the heading asks for it.
    Requested,
}

#[derive(Default)]
pub(super) struct Section<'a> {
    /// The row of the section's last heading, if it has one.
    pub heading_row: Option<usize>,
    pub options: Options,
    pub rows: Vec<SourceRow<'a>>,
    pub code: Vec<CodeRow>,
}

impl Section<'_> {
    pub fn numbering(&self) -> Numbering {
        let rows = || self.rows.iter().filter(|row| !basin::is_header(row));
        let has_labels = rows().any(|row| row.defines_label() && !row.has_number());
        let is_unnumbered = |row: &SourceRow| {
            !row.has_number()
                && !row.defines_label()
                && !row.text().starts_with(RAW_BYTES)
                && row.looks_like_basic()
        };
        if self.options.is_label_mode {
            Numbering::Requested
        } else if has_labels && rows().any(is_unnumbered) || !rows().any(SourceRow::has_number) {
            Numbering::Implied
        } else {
            Numbering::Written
        }
    }

    /// The index of each row that follows the last line of a program, if another comes after it.
    ///
    /// A program begins where the numbers go back after some prose, or begin again after a blank row.
    /// Anywhere else a repeated number is more likely a slip.
    fn ends_of_programs(&self) -> Vec<usize> {
        let (mut ends, mut numbers, mut last) = (Vec::new(), Vec::new(), 0);
        for (index, row) in self.rows.iter().enumerate() {
            let Some(number) = row.number().filter(|_| row.is_surely_basic()) else {
                continue;
            };
            if let (Some(&first), Some(&previous)) = (numbers.first(), numbers.last()) {
                let between = &self.rows[last + 1..index];
                let is_prose = |row: &SourceRow| !row.has_number() && !row.is_surely_basic();
                let starts_again = match between {
                    [] => {
                        number == first && numbers.len() > 1 && !self.rows[last].is_just_above(row)
                    }
                    _ => number <= previous && between.iter().any(is_prose),
                };
                if starts_again {
                    ends.push(last + 1);
                    numbers.clear();
                }
            }
            numbers.push(number);
            last = index;
        }
        ends
    }

    /// Joins the wrapped rows, and divides the programs that a page has with no heading between them.
    fn programs(mut self) -> Vec<Self> {
        if self.numbering() != Numbering::Written {
            return vec![self];
        }
        self.rows = wrapping::join(std::mem::take(&mut self.rows));
        let mut programs = Vec::new();
        for end in self.ends_of_programs().into_iter().rev() {
            let mut rows = self.rows.split_off(end);
            // A row that touches the last line may be the rest of it.
            let is_stray = self.rows[end - 1].is_just_above(&rows[0]) && !rows[0].is_surely_basic();
            self.rows.extend(rows.drain(..usize::from(is_stray)));
            let last_row = self.rows[end - 1].start().row;
            let code = self
                .code
                .extract_if(.., |code| code.position.row > last_row);
            let mut program = Self {
                code: code.collect(),
                ..Self::default()
            };
            let first_line = rows.iter().find(|row| row.is_surely_basic());
            let cause = "another program starts here, since the line numbers start again";
            (program.options.notes).extend(first_line.map(|row| row.start().note(cause)));
            programs.push(Self { rows, ..program });
        }
        programs.push(self);
        programs.reverse();
        programs
    }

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
    let mut code_rows = 0;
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
            code_rows += 1;
            match read {
                _ if code_rows == MOST_CODE_ROWS + 1 => {
                    let cause = format!("it is over the limit of {MOST_CODE_ROWS} `#! code` rows");
                    section.options.errors.push(row.start().error(cause));
                }
                _ if code_rows > MOST_CODE_ROWS => {}
                Ok(code) => section.code.push(code),
                Err(error) => section.options.errors.push(error),
            }
        } else if !row.is_comment() {
            section.rows.push(row);
        }
    }
    sections.push(section);
    sections.into_iter().flat_map(Section::programs).collect()
}
