//! Reading the screen as text, by matching each cell against the fonts in use.

use std::collections::HashMap;
use std::ops::Range;

use crate::basic::system::{CHARS, UDG};
use crate::basic::{self};
use crate::firmware::font::{self, FIRST_CODE, FONT_SIZE, Font, GLYPH_SIZE, Glyph};
use crate::machine::Machine;
use crate::machine::picture::{SCREEN_COLUMNS, SCREEN_LINES};
use crate::machine::scld::Mode;

pub const ROWS: usize = SCREEN_LINES / GLYPH_SIZE;
const MOST_RULED_PIXELS: u32 = 16;
const SOLID: Glyph = [u8::MAX; GLYPH_SIZE];

fn font_in_use(machine: &Machine) -> Vec<u8> {
    let start = machine
        .peek_word(CHARS)
        .wrapping_add(u16::from(FIRST_CODE) * GLYPH_SIZE as u16);
    (0..FONT_SIZE as u16)
        .map(|offset| machine.peek(start.wrapping_add(offset)))
        .collect()
}

/// A block graphic as its block character, or a user-defined graphic as its letter.
fn graphic(glyph: Glyph, machine: &Machine) -> Option<char> {
    let block = |quarters: u8| -> Glyph {
        let half = |bits: u8| (bits & 1) * 0x0F + (bits >> 1 & 1) * 0xF0;
        std::array::from_fn(|line| half(quarters >> (line / 4 * 2)))
    };
    let mut blocks = basic::BLOCKS.chars().zip(0..);
    if let Some((character, _)) = blocks.find(|&(_, quarters)| block(quarters) == glyph) {
        return Some(character);
    }
    let defined = machine.memory()[machine.peek_word(UDG).into()..]
        .as_chunks()
        .0;
    let with_shape = |shape: Glyph| {
        ('A'..='U')
            .zip(defined)
            .find(|(_, defined)| **defined == shape)
    };
    let found = with_shape(glyph).or_else(|| with_shape(glyph.map(|line| !line)));
    found.map(|(letter, _)| letter)
}

/// The characters of the font in use and of the ROM's, plain and inverted.
pub struct Alphabet(HashMap<Glyph, (char, bool)>);

impl Alphabet {
    /// With either built-in font in the ROM, the screen may still have text in the other.
    pub fn of(machine: &Machine) -> Self {
        let (in_use, home) = (font_in_use(machine), machine.home_rom());
        let in_rom = font::in_rom(&home);
        let mut alphabet = Self(HashMap::new());
        alphabet.add_font(&in_use);
        if font::is_built_in(in_rom) {
            alphabet.add_built_in_fonts();
        } else {
            alphabet.add_font(in_rom);
        }
        alphabet
    }

    pub fn built_in() -> Self {
        let mut alphabet = Self(HashMap::new());
        alphabet.add_built_in_fonts();
        alphabet
    }

    fn add_built_in_fonts(&mut self) {
        for font in Font::ALL {
            self.add_font(font.glyphs());
        }
        self.add(font::RETIRED_GLYPHS.into_iter());
    }

    fn add_font(&mut self, font: &[u8]) {
        self.add((FIRST_CODE..).zip(font.as_chunks().0.iter().copied()));
    }

    /// Where characters have the same glyph, the first counts.
    fn add(&mut self, glyphs: impl Iterator<Item = (u8, Glyph)> + Clone) {
        for inversion in [0, u8::MAX] {
            for (code, glyph) in glyphs.clone() {
                self.0
                    .entry(glyph.map(|line| line ^ inversion))
                    .or_insert((basic::to_char(code), inversion != 0));
            }
        }
    }

    pub fn read(&self, glyph: Glyph) -> char {
        self.find(glyph)
            .map_or(char::REPLACEMENT_CHARACTER, |found| found.0)
    }

    fn read_row(&self, glyphs: &[Glyph]) -> String {
        glyphs.iter().map(|&glyph| self.read(glyph)).collect()
    }

    /// Solid cells are full blocks, unless they touch inverted text, in which they are its spaces.
    fn read_row_with_graphics(&self, glyphs: &[Glyph], machine: &Machine) -> String {
        let is_inverted = |glyph: Option<&Glyph>| {
            glyph
                .and_then(|&glyph| self.find(glyph))
                .is_some_and(|found| found.1)
        };
        let is_drawn = |glyph: &&Glyph| **glyph != SOLID;
        let cell = |(column, &glyph): (usize, &Glyph)| {
            let (before, after) = glyphs.split_at(column);
            let is_block = glyph == SOLID
                && !is_inverted(before.iter().rfind(is_drawn))
                && !is_inverted(after.iter().find(is_drawn));
            match self.find(glyph) {
                Some((character, _)) if !is_block => character,
                _ => graphic(glyph, machine).unwrap_or(char::REPLACEMENT_CHARACTER),
            }
        };
        glyphs.iter().enumerate().map(cell).collect()
    }

    /// Gives the character, and whether it is inverted.
    pub fn find(&self, glyph: Glyph) -> Option<(char, bool)> {
        self.0.get(&glyph).copied()
    }

    /// As [`Self::find`], for a character through which a line or two have been ruled.
    pub fn find_under_rules(&self, glyph: Glyph) -> Option<(char, bool)> {
        let upright = glyph.iter().fold(u8::MAX, |bits, line| bits & line);
        let rules = glyph.map(|line| if line == u8::MAX { line } else { upright });
        let ruled_pixels = u64::from_be_bytes(rules).count_ones();
        if rules == glyph || !(1..=MOST_RULED_PIXELS).contains(&ruled_pixels) {
            return None;
        }
        let fits = |candidate: &Glyph| {
            (0..GLYPH_SIZE).all(|line| candidate[line] | rules[line] == glyph[line])
        };
        let fitting = self.0.iter().filter(|(candidate, _)| fits(candidate));
        fitting.map(|(_, &found)| found).min()
    }
}

/// Looks for a text frame after frame, reading again only the rows that have changed.
pub struct TextSearch {
    font: Vec<u8>,
    alphabet: Alphabet,
    /// The bytes of each row as it was last read.
    rows: [Vec<u8>; ROWS],
}

impl TextSearch {
    pub fn new(machine: &Machine) -> Self {
        Self {
            font: font_in_use(machine),
            alphabet: Alphabet::of(machine),
            rows: Default::default(),
        }
    }

    /// The number and the text of each row that has changed since the last call.
    pub fn changed_rows(&mut self, machine: &Machine) -> Vec<(usize, String)> {
        if font_in_use(machine) != self.font {
            *self = Self::new(machine);
        }
        let (mode, video_ram) = machine.video();
        let (mut bytes, mut changed) = (Vec::new(), Vec::new());
        for (row, last_read) in self.rows.iter_mut().enumerate() {
            bytes.clear();
            for line in lines_of(row) {
                let [pixels, more] = mode.fetch(line, &video_ram);
                bytes.extend_from_slice(pixels);
                bytes.extend_from_slice(if mode.is_hi_res() { more } else { &[] });
            }
            std::mem::swap(&mut bytes, last_read);
            if bytes != *last_read {
                changed.push((row, self.alphabet.read_row(&row_of(row, mode, &video_ram))));
            }
        }
        changed
    }

    /// Whether `text` stands in a row that has changed since the last call, with or without its graphics read.
    pub fn sees(&mut self, text: &str, machine: &Machine) -> bool {
        let rows = self.changed_rows(machine);
        let (mode, video_ram) = machine.video();
        let with_graphics = |row: usize| {
            self.alphabet
                .read_row_with_graphics(&row_of(row, mode, &video_ram), machine)
        };
        rows.iter()
            .any(|(row, plain)| plain.contains(text) || with_graphics(*row).contains(text))
    }
}

fn lines_of(row: usize) -> Range<usize> {
    row * GLYPH_SIZE..(row + 1) * GLYPH_SIZE
}

/// Gives 32 cells, or 64 in the 512-column modes.
fn row_of(row: usize, mode: Mode, video_ram: &[u8]) -> Vec<Glyph> {
    let halves = if mode.is_hi_res() { 2 } else { 1 };
    let lines: [_; GLYPH_SIZE] =
        std::array::from_fn(|line| mode.fetch(row * GLYPH_SIZE + line, video_ram));
    let glyph = |place: usize| lines.map(|line| line[place % halves][place / halves]);
    (0..SCREEN_COLUMNS * halves).map(glyph).collect()
}

pub fn glyphs(machine: &Machine) -> Vec<Vec<Glyph>> {
    let (mode, video_ram) = machine.video();
    (0..ROWS).map(|row| row_of(row, mode, &video_ram)).collect()
}

/// Any graphic reads as U+FFFD, and any solid cell as a space.
pub fn read(machine: &Machine) -> Vec<String> {
    let alphabet = Alphabet::of(machine);
    glyphs(machine)
        .iter()
        .map(|row| alphabet.read_row(row))
        .collect()
}

pub fn read_with_graphics(machine: &Machine) -> Vec<String> {
    let alphabet = Alphabet::of(machine);
    let read_row = |row: &Vec<Glyph>| alphabet.read_row_with_graphics(row, machine);
    glyphs(machine).iter().map(read_row).collect()
}
