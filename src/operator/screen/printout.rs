//! What the printer has printed, as rows of dots and as text.

use super::screen_text::Alphabet;
use crate::firmware::font::GLYPH_SIZE;
use crate::formats::png;
use crate::machine::Machine;
use crate::machine::picture::Rgb;
use crate::machine::printer::{self, DOTS, DotRow};

/// The length of the paper, in lines of text.
const MOST_LINES: usize = 50_000;
const MOST_ROWS: usize = MOST_LINES * GLYPH_SIZE;

#[derive(Default)]
pub struct Printout {
    rows: Vec<DotRow>,
    text: String,
    has_run_out: bool,
}

fn read_line(rows: &[DotRow; GLYPH_SIZE], alphabet: &Alphabet) -> String {
    (0..size_of::<DotRow>())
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
    let mut written = text.lines();
    let agrees = |rows: &[DotRow; GLYPH_SIZE]| {
        let line = written.next().unwrap_or_default();
        let printed = read_line(rows, &alphabet);
        let mut cells = printed
            .chars()
            .zip(line.chars().chain(std::iter::repeat(' ')));
        line.chars().count() <= size_of::<DotRow>()
            && cells.all(|(printed, written)| {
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
            let warning = format!(
                "the paper has run out after {MOST_LINES} lines, so the rest is not printed"
            );
            return (!std::mem::replace(&mut self.has_run_out, true)).then_some(warning);
        }
        self.rows.push(row);
        if let ([.., line], []) = self.rows.as_chunks() {
            self.text += read_line(line, &Alphabet::of(machine)).trim_end();
            self.text.push('\n');
        }
        None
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
