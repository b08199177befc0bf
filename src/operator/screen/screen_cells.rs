//! The screen as characters and colours, with graphics as blocks: for a terminal or a clipboard.

use super::screen_text::{self, Alphabet};
use crate::firmware::font::{GLYPH_SIZE, Glyph};
use crate::machine::Machine;
use crate::machine::picture::{BORDER_COLUMNS, BORDER_LINES, Picture, Rgb, SCREEN_COLUMNS};

/// Block characters, indexed by which quarters are inked.
/// From bit 0: top left, top right, bottom left and bottom right.
const BLOCKS: [char; 16] = [
    ' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█',
];
/// Line characters, indexed by the edges that a thin line reaches.
/// From bit 0: left, right, top and bottom.
const LINES: [char; 16] = [
    ' ', '╴', '╶', '─', '╵', '┘', '└', '┴', '╷', '┐', '┌', '┬', '│', '┤', '├', '┼',
];
/// A quarter counts as inked with this many of its 16 pixels set. A thin line sets four.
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

/// The line character for a glyph of thin lines, which block characters would make too heavy.
fn thin_lines(glyph: Glyph) -> Option<char> {
    let is_thick = |pair: &[u8]| pair[0] & pair[1] & (pair[0] & pair[1]) << 1 != 0;
    let column = |bit: usize| {
        glyph
            .iter()
            .fold(0, |bits, line| bits << 1 | line >> bit & 1)
    };
    // A line that lies along an edge does not run to it.
    let runs_to = |edge: u8, inner: u8| edge & inner != 0 && edge & edge << 1 == 0;
    let arms = [
        runs_to(column(7), column(6)),
        runs_to(column(0), column(1)),
        runs_to(glyph[0], glyph[1]),
        runs_to(glyph[7], glyph[6]),
    ];
    let index = arms
        .iter()
        .rfold(0, |bits, &arm| bits << 1 | usize::from(arm));
    (index.count_ones() >= 2 && !glyph.windows(2).any(is_thick)).then_some(LINES[index])
}

/// Gives the character, and whether it is inverted.
fn read_cell(alphabet: &Alphabet, glyph: Glyph) -> (char, bool) {
    let solid = [u8::MAX; GLYPH_SIZE];
    let letter = alphabet
        .find(glyph)
        .or_else(|| alphabet.find_under_rules(glyph));
    match letter {
        Some(letter) if glyph != solid => letter,
        _ => (thin_lines(glyph).unwrap_or_else(|| block(glyph)), false),
    }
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
