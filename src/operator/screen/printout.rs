//! What the printers have printed, as rows of dots and as text.

use super::printer_codes::{Printed, PrinterCodes};
use super::screen_text::Alphabet;
use crate::basic;
use crate::firmware::font::{FIRST_CODE, Font, GLYPH_SIZE};
use crate::formats::png;
use crate::machine::Machine;
use crate::machine::picture::Rgb;
use crate::machine::printer::{self, DOTS, DotRow};

/// The length of the paper, in lines of text.
const MOST_LINES: usize = 50_000;
const MOST_ROWS: usize = MOST_LINES * GLYPH_SIZE;
const COLUMNS: usize = size_of::<DotRow>();
const TAB_WIDTH: usize = 8;

#[derive(Default)]
pub struct Printout {
    rows: Vec<DotRow>,
    text: String,
    has_run_out: bool,
    codes: PrinterCodes,
    /// The characters in the parallel printer's unfinished line, and the spaces that are yet to follow them.
    column: usize,
    spaces: usize,
}

fn read_line(rows: &[DotRow; GLYPH_SIZE], alphabet: &Alphabet) -> String {
    (0..COLUMNS)
        .map(|column| alphabet.read(rows.map(|row| row[column])))
        .collect()
}

/// Whether `text` is what a PNG of the paper says. A cell in no built-in font may stand for any
/// character but a space.
pub fn is_text_of(text: &str, picture: &[u8]) -> bool {
    let Some(dots) = png::decode_dots(picture, DOTS, MOST_ROWS) else {
        return false;
    };
    let alphabet = Alphabet::built_in();
    let mut written = text.lines().flat_map(|line| {
        let characters: Vec<char> = line.chars().collect();
        let folded: Vec<String> = characters.chunks(COLUMNS).map(String::from_iter).collect();
        if folded.is_empty() {
            vec![String::new()]
        } else {
            folded
        }
    });
    let agrees = |rows: &[DotRow; GLYPH_SIZE]| {
        let line = written.next().unwrap_or_default();
        let printed = read_line(rows, &alphabet);
        let mut cells = printed
            .chars()
            .zip(line.chars().chain(std::iter::repeat(' ')));
        cells.all(|(printed, written)| {
            printed == written || printed == char::REPLACEMENT_CHARACTER && written != ' '
        })
    };
    dots.as_chunks().0.as_chunks().0.iter().all(agrees) && written.next().is_none()
}

impl Printout {
    pub fn rows(&self) -> &[DotRow] {
        &self.rows
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Grows with all that is printed.
    pub fn size(&self) -> usize {
        self.rows.len() + self.text.len()
    }

    /// Whether any character could be read. In a picture, or in text of 64 columns, none can.
    pub fn has_readable_text(&self) -> bool {
        let is_readable = |cell: char| !cell.is_whitespace() && cell != char::REPLACEMENT_CHARACTER;
        self.text.chars().any(is_readable)
    }

    pub fn pixels(&self) -> Vec<Rgb> {
        self.rows
            .iter()
            .flat_map(printer::dots)
            .map(|is_black| [if is_black { 0 } else { u8::MAX }; 3])
            .collect()
    }

    /// Adds a row of dots, and gives a warning when the paper has just run out.
    /// Each line of text is read as soon as it is complete, because the font may change later.
    pub fn add(&mut self, row: DotRow, machine: &Machine) -> Option<String> {
        if self.rows.len() == MOST_ROWS {
            return self.run_out();
        }
        if self.column > 0 {
            self.end_line();
        }
        self.rows.push(row);
        if let ([.., line], []) = self.rows.as_chunks() {
            self.text += read_line(line, &Alphabet::of(machine)).trim_end();
            self.text.push('\n');
        }
        None
    }

    fn run_out(&mut self) -> Option<String> {
        let warning =
            format!("the paper has run out after {MOST_LINES} lines, so the rest is not printed");
        (!std::mem::replace(&mut self.has_run_out, true)).then_some(warning)
    }

    /// As [`Self::add`], for the parallel printer. The text keeps each line whole, and the picture folds it.
    pub fn add_bytes(&mut self, bytes: &[u8]) -> Option<String> {
        for &byte in bytes {
            let lines_needed = 1 + self.spaces.div_ceil(COLUMNS);
            if self.rows.len() + lines_needed * GLYPH_SIZE > MOST_ROWS {
                return self.run_out();
            }
            match self.codes.read(byte) {
                Some(Printed::Character(b' ')) => self.spaces += 1,
                Some(Printed::Tab) => {
                    self.spaces += TAB_WIDTH - (self.column + self.spaces) % TAB_WIDTH
                }
                Some(Printed::Character(code)) => {
                    (0..std::mem::take(&mut self.spaces)).for_each(|_| self.strike(b' '));
                    self.strike(code);
                }
                Some(Printed::EndOfLine) => self.end_line(),
                None => {}
            }
        }
        None
    }

    fn feed_line(&mut self) {
        let start = self.rows.len().next_multiple_of(GLYPH_SIZE);
        self.rows.resize(start + GLYPH_SIZE, DotRow::default());
    }

    fn strike(&mut self, code: u8) {
        if self.column.is_multiple_of(COLUMNS) {
            self.feed_line();
        }
        let glyph = &Font::Bold.glyphs()[usize::from(code - FIRST_CODE) * GLYPH_SIZE..];
        let top = self.rows.len() - GLYPH_SIZE;
        for (row, &dots) in self.rows[top..].iter_mut().zip(glyph) {
            row[self.column % COLUMNS] = dots;
        }
        self.text.push(basic::to_char(code));
        self.column += 1;
    }

    fn end_line(&mut self) {
        if self.column == 0 {
            self.feed_line();
        }
        self.text.push('\n');
        (self.column, self.spaces) = (0, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::firmware::rom;

    #[test]
    fn the_paper_runs_out_with_one_warning() {
        let machine = Machine::new(&rom::built_in());
        let mut paper = Printout {
            rows: vec![DotRow::default(); MOST_ROWS - 1],
            ..Printout::default()
        };
        let notices = [(); 3].map(|()| paper.add(DotRow::default(), &machine));
        assert!(matches!(notices, [None, Some(_), None]));
        assert_eq!(paper.rows().len(), MOST_ROWS);
    }
}
