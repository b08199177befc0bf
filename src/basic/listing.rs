//! Tokenizes each program of a listing, and puts its lines in the order of their numbers.

use std::collections::BTreeMap;

use super::edition::ABASHI_1988;
use super::errors::{ListingError, ListingErrors, Position};
use super::escapes::{self, SourceChar};
use super::heading::StartLine;
use super::program::{END_OF_LINE, HEADER_SIZE, LAST_LINE};
use super::rows::{self, RAW_BYTES, SourceRow};
use super::sections::{self, Numbering, Section};
use super::tokenizer::{self, ListingContext, SymbolValues};
use super::{Listing, basin, mistyping, prose, unset_variables, val_warning, wrapping};
use crate::dialect::Dialect;

/// A listing with labels and no line numbers is numbered from 10 in steps of 2, as zmakebas does.
const FIRST_NUMBER: u32 = 10;
const FIRST_STEP: u32 = 2;

const NO_NUMBER: &str = "a line must start with its number, or with # if it is not BASIC";

struct ParsedLine {
    position: Position,
    /// `None` if `text` is raw bytes.
    number: Option<u16>,
    text: Vec<SourceChar>,
}

#[derive(Default)]
struct LineParser {
    /// Keyed by line number, and then by how many rows of raw bytes have followed that line.
    lines: BTreeMap<(Option<u16>, usize), ParsedLine>,
    last_key: (Option<u16>, usize),
    context: ListingContext,
    /// The labels that have been read since the last line, and will name the next.
    labels: Vec<(String, Position)>,
    /// If lines are numbered automatically, the number of the next line and the step after it.
    auto_numbering: Option<(u32, u32)>,
}

/// The most bytes in a program: from its start to the top of RAM, less what the ROM keeps free.
fn max_program_size(dialect: Dialect) -> usize {
    let start = match dialect {
        Dialect::Timex => 0x6856,
        Dialect::Spectrum => 0x5CCB,
    };
    0x10000 - start - 80
}

/// The first program of a listing. An error in any of its programs is an error of the whole.
pub fn tokenize(text: &str, dialect: Dialect) -> Result<Listing, ListingErrors> {
    Ok(tokenize_all(text, dialect)?.swap_remove(0))
}

/// Every program of a listing, in order. There is at least one.
pub fn tokenize_all(text: &str, dialect: Dialect) -> Result<Vec<Listing>, ListingErrors> {
    tokenize_with_symbols(text, dialect, Some(SymbolValues::default()))
}

/// With no `symbols`, a label that no line has is no error, and goes into [`Listing::missing_labels`].
pub fn tokenize_with_symbols(
    text: &str,
    dialect: Dialect,
    symbols: Option<SymbolValues>,
) -> Result<Vec<Listing>, ListingErrors> {
    let (listings, errors) = tokenize_sections(text, dialect, symbols);
    errors.map_or(Ok(listings), Err)
}

/// Every program of a listing, without the lines that have errors, and those errors.
pub fn tokenize_despite_errors(
    text: &str,
    dialect: Dialect,
) -> (Vec<Listing>, Option<ListingErrors>) {
    tokenize_sections(text, dialect, Some(SymbolValues::default()))
}

fn tokenize_sections(
    text: &str,
    dialect: Dialect,
    symbols: Option<SymbolValues>,
) -> (Vec<Listing>, Option<ListingErrors>) {
    let text = text.trim_start_matches('\u{FEFF}');
    let mut sections = sections::split(text);
    let has_later_heading = sections[1..]
        .iter()
        .any(|later| later.heading_row.is_some());
    let restored = match has_later_heading {
        false => ABASHI_1988.restore_if_published(text),
        true => None,
    };
    if let Some(restored) = &restored {
        sections = sections::split(restored);
        let options = &mut sections[0].options;
        options.name.get_or_insert(ABASHI_1988.name.into());
        options
            .start
            .get_or_insert(StartLine::Line(ABASHI_1988.start_line));
    }
    let (mut listings, mut errors, mut ignored) = (Vec::new(), Vec::new(), Vec::new());
    for section in sections {
        let row = section.heading_row.unwrap_or(1);
        let no_lines = Position { row, column: 1 }.error("there are no BASIC lines");
        let has_lines = section.rows.iter().any(SourceRow::is_surely_basic);
        let (mut listing, section_errors) = tokenize_section(section, dialect, symbols.clone());
        if !has_lines && listing.program.is_empty() && section_errors.is_empty() {
            // A tape may hold an empty program, which `heading` always gives a name.
            if listing.name.is_none() && !listing.code.is_empty() {
                errors.push(no_lines);
                continue;
            } else if listing.name.is_none() {
                ignored.push(no_lines);
                continue;
            }
            listing.notes.push(format!("{no_lines} in this program"));
        }
        errors.extend(section_errors);
        listings.push(listing);
    }
    let note = |no_lines| format!("{no_lines} below this row, so it is ignored");
    match listings.first_mut() {
        Some(first) => first.notes.extend(ignored.iter().map(note)),
        None => errors.extend(ignored),
    }
    let text = restored.as_deref().unwrap_or(text);
    let errors = (!errors.is_empty()).then(|| ListingErrors::new(errors, text));
    (listings, errors)
}

fn tokenize_section(
    section: Section,
    dialect: Dialect,
    symbols: Option<SymbolValues>,
) -> (Listing, Vec<ListingError>) {
    let (numbering, options) = (section.numbering(), section.options);
    let mut listing = Listing {
        name: options.name,
        notes: options.notes,
        code: section.code,
        ..Listing::default()
    };
    let mut errors = options.errors;
    let rows = prose::program_rows(section.rows, numbering, &mut listing.notes);
    let first_number = options.first_number.map_or(FIRST_NUMBER, u32::from);
    let step = options.step.map_or(FIRST_STEP, u32::from);
    let mut parser = LineParser {
        auto_numbering: (numbering != Numbering::Written).then_some((first_number, step)),
        context: ListingContext::new(dialect),
        ..LineParser::default()
    };
    parser.context.symbols = symbols;
    for row in &rows {
        let read = match basin::apply_header(row, &mut listing) {
            Some(read) => read,
            None => parser.add(row),
        };
        errors.extend(read.err());
    }
    errors.extend(
        parser
            .labels
            .first()
            .map(|(name, position)| position.error(format!("no line follows the label @{name}"))),
    );
    match options.start {
        Some(StartLine::Line(line)) => listing.start_line = Some(line),
        Some(StartLine::Label(name, position)) => match parser.context.line_of(&name, position) {
            Ok(line) => listing.start_line = Some(line),
            Err(error) => errors.push(error),
        },
        None => {}
    }

    // A first pass collects the names, since one such as `free` may be used above the line that
    // assigns it.
    parser
        .lines
        .values()
        .for_each(|line| drop(line.bytes(&mut parser.context)));
    parser.context.notes.clear();
    let (max_size, mut overflow) = (max_program_size(dialect), None);
    let mut line_items = Vec::new();
    for line in parser.lines.values() {
        listing
            .rows
            .extend(line.number.map(|number| (number, line.position.row)));
        let start = listing.program.len() + HEADER_SIZE;
        let bytes = line.bytes(&mut parser.context);
        let items = std::mem::take(&mut parser.context.items);
        match bytes {
            Ok(bytes) => listing.program.extend(bytes),
            Err(error) => {
                errors.push(error);
                continue;
            }
        }
        if let (Some(_), Some(last)) = (line.number, line.text.last()) {
            let column = last.position.column + 1;
            let end = (
                listing.program.len().saturating_sub(1),
                Position {
                    column,
                    ..last.position
                },
            );
            let places = items
                .iter()
                .map(|item| (start + item.offset, item.position));
            listing.places.extend(places.chain([end]));
        }
        line_items.extend(line.number.map(|number| (number, items)));
        if listing.program.len() + listing.variables.len() > max_size {
            overflow.get_or_insert(line.position);
        }
    }
    let size = listing.program.len() + listing.variables.len();
    errors.extend(overflow.map(|position| {
        position.error(format!(
            "the program is too big: it has {size} bytes, and memory is full here, at {max_size}"
        ))
    }));
    listing.notes.append(&mut parser.context.notes);
    listing.missing_labels = parser.context.missing_labels;
    if errors.is_empty() {
        listing
            .notes
            .extend(val_warning::warnings(&line_items, dialect));
        // Raw bytes may be lines that give a variable its value.
        if parser.lines.values().all(|line| line.number.is_some()) {
            listing.doubts = unset_variables::warnings(&line_items, &listing.variables);
        }
    }
    (listing, errors)
}

impl ParsedLine {
    fn bytes(&self, context: &mut ListingContext) -> Result<Vec<u8>, ListingError> {
        let Some(number) = self.number else {
            return Ok(self.text.iter().map(|symbol| symbol.code).collect());
        };
        let text = tokenizer::tokenize(&self.text, context)?;
        let length = (text.len() + 1) as u16;
        Ok([
            &number.to_be_bytes()[..],
            &length.to_le_bytes(),
            &text,
            &[END_OF_LINE],
        ]
        .concat())
    }
}

impl LineParser {
    fn add(&mut self, row: &SourceRow) -> Result<(), ListingError> {
        let mut symbols = Vec::new();
        let raw = row.text().strip_prefix(RAW_BYTES);
        for (index, (text, number)) in row.parts.iter().enumerate() {
            let text = if index == 0 {
                raw.unwrap_or(text)
            } else {
                text
            };
            if index == 0 || rows::is_continued(row.parts[index - 1].0) {
                escapes::expand(text, *number, &mut symbols)?;
            } else {
                let mut wrapped = Vec::new();
                escapes::expand(text, *number, &mut wrapped)?;
                wrapping::append(&mut symbols, &wrapped, text)?;
            }
        }
        let start = row.start();
        if raw.is_some() {
            self.last_key.1 += 1;
            self.lines.insert(
                self.last_key,
                ParsedLine {
                    position: start,
                    number: None,
                    text: symbols,
                },
            );
            return Ok(());
        }

        let position = tokenizer::skip_blanks(&symbols)
            .first()
            .map_or(start, |symbol| symbol.position);
        let (written, rest) = self.read_number(tokenizer::skip_blanks(&symbols));
        if written.is_some() && mistyping::has_letter_in_number(row.text()) {
            return Err(position.error("this line's number has a letter in it"));
        }
        let text = self.read_labels(rest);
        if text.is_empty() && written.is_none() {
            return Ok(());
        }
        let counted = self.auto_numbering.map(|(next, _)| next);
        let number = written
            .or(counted)
            .ok_or_else(|| position.error(NO_NUMBER))?;
        if let Some((next, step)) = &mut self.auto_numbering {
            *next = number.saturating_add(*step);
        }
        let number = u16::try_from(number)
            .ok()
            .filter(|&number| number <= LAST_LINE);
        let number = number
            .ok_or_else(|| position.error(format!("this line's number is over {LAST_LINE}")))?;
        self.last_key = (Some(number), 0);
        if let Some(earlier) = self.lines.get(&self.last_key) {
            return Err(position.error(format!(
                "line {number} is already in row {}",
                earlier.position.row
            )));
        }
        self.lines.insert(
            self.last_key,
            ParsedLine {
                position,
                number: Some(number),
                text: text.to_vec(),
            },
        );
        for (name, position) in std::mem::take(&mut self.labels) {
            if self.context.labels.insert(name.clone(), number).is_some() {
                return Err(position.error(format!("the label @{name} is already defined")));
            }
        }
        Ok(())
    }

    /// Reads a line's number. If lines are numbered automatically, `9000+2` sets the step too.
    fn read_number<'a>(&mut self, symbols: &'a [SourceChar]) -> (Option<u32>, &'a [SourceChar]) {
        let split = |symbols: &'a [SourceChar]| {
            let digits = tokenizer::plain_prefix(symbols, u8::is_ascii_digit);
            (
                (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX)),
                &symbols[digits.len()..],
            )
        };
        let (number, rest) = split(symbols);
        if let (Some((_, step)), Some(_), [plus, after @ ..]) =
            (&mut self.auto_numbering, number, rest)
            && plus.plain() == Some(b'+')
            && let (Some(new_step), rest) = split(after)
        {
            *step = new_step;
            return (number, rest);
        }
        (number, rest)
    }

    fn read_labels<'a>(&mut self, mut symbols: &'a [SourceChar]) -> &'a [SourceChar] {
        loop {
            symbols = tokenizer::skip_blanks(symbols);
            let Some((name, [colon, rest @ ..])) = tokenizer::label(symbols) else {
                return symbols;
            };
            if colon.plain() != Some(b':') {
                return symbols;
            }
            self.labels.push((name, symbols[0].position));
            symbols = rest;
        }
    }
}
