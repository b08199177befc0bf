//! Reading the screen as text, by matching each cell against the fonts in use.

use std::collections::HashMap;

use crate::basic::{self, system::CHARS};
use crate::machine::Machine;
use crate::machine::picture::{SCREEN_COLUMNS, SCREEN_LINES};
use crate::machine::scld::{BITMAP_SIZE, Mode};

const FIRST_CODE: u8 = b' ';
pub const GLYPH_SIZE: usize = 8;
const FONT_SIZE: usize = 96 * GLYPH_SIZE;
const MOST_RULED_PIXELS: u32 = 16;
const ROM_FONT: usize = 0x3D00;

/// The glyphs of codes 32 to 127 in a HOME ROM.
pub fn rom_font(home: &[u8]) -> &[u8] {
    &home[ROM_FONT..ROM_FONT + FONT_SIZE]
}

pub type Glyph = [u8; GLYPH_SIZE];

fn font_in_use(machine: &Machine) -> Vec<u8> {
    let start = machine
        .peek_word(CHARS)
        .wrapping_add(u16::from(FIRST_CODE) * GLYPH_SIZE as u16);
    (0..FONT_SIZE as u16)
        .map(|offset| machine.peek(start.wrapping_add(offset)))
        .collect()
}

/// The characters of the font in use and of the ROM's, plain and inverted.
pub struct Alphabet(HashMap<Glyph, (char, bool)>);

impl Alphabet {
    pub fn of(machine: &Machine) -> Self {
        let mut characters = HashMap::new();
        for font in [&font_in_use(machine), rom_font(machine.home_rom())] {
            for inversion in [0, u8::MAX] {
                for (glyph, code) in font.as_chunks().0.iter().zip(FIRST_CODE..) {
                    characters
                        .entry(glyph.map(|line| line ^ inversion))
                        .or_insert((basic::to_char(code), inversion != 0));
                }
            }
        }
        Self(characters)
    }

    pub fn read(&self, glyph: Glyph) -> char {
        self.find(glyph)
            .map_or(char::REPLACEMENT_CHARACTER, |found| found.0)
    }

    /// Gives the character, and whether it is inverted.
    pub fn find(&self, glyph: Glyph) -> Option<(char, bool)> {
        self.0.get(&glyph).copied()
    }

    /// The same, for a character through which a line or two have been ruled.
    pub fn find_under_rules(&self, glyph: Glyph) -> Option<(char, bool)> {
        let upright = glyph.iter().fold(u8::MAX, |bits, line| bits & line);
        let rules = glyph.map(|line| if line == u8::MAX { line } else { upright });
        let ruled_pixels = u64::from_be_bytes(rules).count_ones();
        if rules == glyph || !(1..=MOST_RULED_PIXELS).contains(&ruled_pixels) {
            return None;
        }
        let fits = |own: &Glyph| (0..GLYPH_SIZE).all(|line| own[line] | rules[line] == glyph[line]);
        let fitting = self.0.iter().filter(|(own, _)| fits(own));
        fitting.map(|(_, &found)| found).min()
    }
}

/// All that the text depends on, besides the ROM. Comparing two is far cheaper than reading one.
#[derive(PartialEq, Eq)]
pub struct Glance {
    mode: Mode,
    video_ram: Vec<u8>,
    font: Vec<u8>,
}

impl Glance {
    pub fn at(machine: &Machine) -> Self {
        let (mode, video_ram) = machine.video();
        let shown = if mode == Mode(0) {
            BITMAP_SIZE
        } else {
            video_ram.len()
        };
        Self {
            mode,
            video_ram: video_ram[..shown].to_vec(),
            font: font_in_use(machine),
        }
    }
}

/// Gives 24 rows of 32 cells, or of 64 in the 512-column modes.
pub fn glyphs(machine: &Machine) -> Vec<Vec<Glyph>> {
    let (mode, video_ram) = machine.video();
    let halves = if mode.is_hi_res() { 2 } else { 1 };
    let glyph = |top: usize, place: usize| {
        std::array::from_fn(|line| {
            mode.fetch(top + line, place / halves, video_ram)[place % halves]
        })
    };
    let row = |top: usize| {
        (0..SCREEN_COLUMNS * halves)
            .map(|place| glyph(top, place))
            .collect()
    };
    (0..SCREEN_LINES).step_by(GLYPH_SIZE).map(row).collect()
}

pub fn read(machine: &Machine) -> Vec<String> {
    let alphabet = Alphabet::of(machine);
    let row = |glyphs: Vec<Glyph>| {
        glyphs
            .into_iter()
            .map(|glyph| alphabet.read(glyph))
            .collect()
    };
    glyphs(machine).into_iter().map(row).collect()
}
