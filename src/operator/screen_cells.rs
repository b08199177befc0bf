//! The screen as characters and colours, with graphics as blocks: for a terminal or a clipboard.

use super::screen_text::{self, Alphabet, GLYPH_SIZE, Glyph};
use crate::machine::Machine;
use crate::machine::picture::{BORDER_COLUMNS, BORDER_LINES, Picture, Rgb, SCREEN_COLUMNS};

/// By which quarters are inked: top left, top right, bottom left and bottom right, from bit 0.
const BLOCKS: [char; 16] = [
    ' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█',
];
/// Of a quarter's 16 pixels, so many ink it. A thin line is four.
const ENOUGH_INK: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TextCell {
    pub character: char,
    pub paper: Rgb,
    pub ink: Rgb,
}

fn block(glyph: Glyph) -> char {
    let (top, bottom) = glyph.split_at(GLYPH_SIZE / 2);
    let quarters = [(top, 0xF0), (top, 0x0F), (bottom, 0xF0), (bottom, 0x0F)];
    let inked = quarters.iter().zip(0..).filter(|((lines, half), _)| {
        let pixels = lines.iter().map(|line| (line & half).count_ones());
        pixels.sum::<u32>() >= ENOUGH_INK
    });
    BLOCKS[inked.map(|(_, bit)| 1 << bit).sum::<usize>()]
}

/// Gives the character, and whether it is inverted.
fn read_cell(alphabet: &Alphabet, glyph: Glyph) -> (char, bool) {
    let solid = [u8::MAX; GLYPH_SIZE];
    let letter = alphabet
        .find(glyph)
        .or_else(|| alphabet.find_under_rules(glyph));
    letter
        .filter(|_| glyph != solid)
        .unwrap_or((block(glyph), false))
}

/// The characters come from memory, and their colours from the middle of each cell of `picture`.
pub fn read(machine: &Machine, picture: &Picture, flash_swapped: bool) -> Vec<Vec<TextCell>> {
    let alphabet = Alphabet::of(machine);
    let read_row = |(row, glyphs): (usize, Vec<Glyph>)| {
        let line = BORDER_LINES + row * GLYPH_SIZE + GLYPH_SIZE / 2;
        let cell = |(place, &glyph): (usize, &Glyph)| {
            let column = BORDER_COLUMNS + place * SCREEN_COLUMNS / glyphs.len();
            let (character, is_inverted) = read_cell(&alphabet, glyph);
            let [paper, ink] = picture.colours(line, column, flash_swapped);
            let (paper, ink) = if is_inverted {
                (ink, paper)
            } else {
                (paper, ink)
            };
            TextCell {
                character,
                paper,
                ink,
            }
        };
        glyphs.iter().enumerate().map(cell).collect()
    };
    screen_text::glyphs(machine)
        .into_iter()
        .enumerate()
        .map(read_row)
        .collect()
}

pub fn plain_text(machine: &Machine) -> String {
    let row = |cells: Vec<TextCell>| {
        let text: String = cells.iter().map(|cell| cell.character).collect();
        format!("{}\n", text.trim_end())
    };
    let text: String = read(machine, machine.picture(), false)
        .into_iter()
        .map(row)
        .collect();
    format!("{}\n", text.trim_end())
}
