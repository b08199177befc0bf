//! Reading the text in two pictures, to show the rows in which they differ.

use crate::firmware::font::{GLYPH_SIZE, Glyph};
use crate::machine::Machine;
use crate::machine::picture::{
    BORDER_COLUMNS, BORDER_LINES, CELL_WIDTH, Rgb, SCREEN_COLUMNS, WIDTH,
};
use crate::machine::printer::DOTS;
use crate::operator::screen::screen_text::{Alphabet, ROWS};

/// Where a picture's characters are, in its pixels.
pub struct Grid {
    width: usize,
    left: usize,
    top: usize,
    /// The size of one of a character's dots.
    dot_width: usize,
    dot_height: usize,
    rows: usize,
    pub columns: usize,
}

impl Grid {
    pub fn of_screen(machine: &Machine) -> Self {
        let halves = if machine.video().0.is_hi_res() { 2 } else { 1 };
        Self {
            width: WIDTH,
            left: BORDER_COLUMNS * CELL_WIDTH,
            top: 2 * BORDER_LINES,
            dot_width: 2 / halves,
            dot_height: 2,
            rows: ROWS,
            columns: SCREEN_COLUMNS * halves,
        }
    }

    pub fn of_paper(pixels: &[Rgb]) -> Self {
        Self {
            width: DOTS,
            left: 0,
            top: 0,
            dot_width: 1,
            dot_height: 1,
            rows: pixels.len() / DOTS / GLYPH_SIZE,
            columns: DOTS / GLYPH_SIZE,
        }
    }

    /// The first dot is taken for paper. If it is ink, the glyph is inverted, and is known so too.
    fn glyph(&self, pixels: &[Rgb], row: usize, column: usize) -> Glyph {
        let dot = |x: usize, y: usize| {
            let (x, y) = (column * GLYPH_SIZE + x, row * GLYPH_SIZE + y);
            pixels[(self.top + y * self.dot_height) * self.width + self.left + x * self.dot_width]
        };
        std::array::from_fn(|y| {
            (0..GLYPH_SIZE).fold(0, |bits, x| bits << 1 | u8::from(dot(x, y) != dot(0, 0)))
        })
    }

    /// Two lines for each row whose text differs in a cell that is not masked: expected, then actual.
    pub fn differing_rows(
        &self,
        pictures: [&[Rgb]; 2],
        alphabet: &Alphabet,
        is_masked: impl Fn(usize, usize) -> bool,
    ) -> Vec<String> {
        let mut lines = Vec::new();
        for row in 0..self.rows {
            let [expected, actual]: [Vec<char>; 2] = pictures.map(|pixels| {
                let glyphs = (0..self.columns).map(|column| self.glyph(pixels, row, column));
                glyphs.map(|glyph| alphabet.read(glyph)).collect()
            });
            if (0..self.columns)
                .any(|column| expected[column] != actual[column] && !is_masked(row, column))
            {
                lines.push(format!(
                    "  row {row:2} expected |{}|",
                    String::from_iter(expected)
                ));
                lines.push(format!("         actual   |{}|", String::from_iter(actual)));
            }
        }
        lines
    }
}
