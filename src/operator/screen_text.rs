//! Reading the screen as text, by matching each cell against the fonts in use.

use std::collections::HashMap;

use crate::basic;
use crate::machine::Machine;
use crate::machine::picture::{SCREEN_COLUMNS, SCREEN_LINES};
use crate::machine::scld::{self, BITMAP_SIZE};

/// The system variable that points 256 bytes below the font.
const CHARS: u16 = 0x5C36;
const FIRST_CODE: u8 = b' ';
const GLYPH_SIZE: usize = 8;
const FONT_SIZE: usize = 96 * GLYPH_SIZE;
const ROM_FONT: usize = 0x3D00;

/// The glyphs of codes 32 to 127 in a HOME ROM.
pub fn rom_font(home: &[u8]) -> &[u8] {
    &home[ROM_FONT..ROM_FONT + FONT_SIZE]
}

/// All that the text depends on, besides the ROM. Comparing two is far cheaper than reading one.
#[derive(PartialEq, Eq)]
pub struct Glance {
    bitmap: Vec<u8>,
    font: Vec<u8>,
}

impl Glance {
    pub fn at(machine: &Machine) -> Self {
        let font = machine
            .peek_word(CHARS)
            .wrapping_add(u16::from(FIRST_CODE) * GLYPH_SIZE as u16);
        Self {
            bitmap: machine.display_file()[..BITMAP_SIZE].to_vec(),
            font: (0..FONT_SIZE as u16)
                .map(|offset| machine.peek(font.wrapping_add(offset)))
                .collect(),
        }
    }
}

/// Gives 24 rows of 32 characters.
pub fn read(machine: &Machine) -> Vec<String> {
    let Glance { bitmap, font } = Glance::at(machine);
    let mut characters: HashMap<u64, char> = HashMap::new();
    for font in [&font, rom_font(machine.home_rom())] {
        for inversion in [0, u64::MAX] {
            for (glyph, code) in font.as_chunks().0.iter().zip(FIRST_CODE..) {
                characters
                    .entry(u64::from_be_bytes(*glyph) ^ inversion)
                    .or_insert(basic::to_char(code));
            }
        }
    }
    let character = |top: usize, column: usize| {
        let cell = u64::from_be_bytes(std::array::from_fn(|line| {
            bitmap[scld::line_offset(top + line) + column]
        }));
        characters
            .get(&cell)
            .copied()
            .unwrap_or(char::REPLACEMENT_CHARACTER)
    };
    let row = |top: usize| {
        (0..SCREEN_COLUMNS)
            .map(|column| character(top, column))
            .collect()
    };
    (0..SCREEN_LINES).step_by(GLYPH_SIZE).map(row).collect()
}
