//! A frame as the beam drew it, and its conversion to colours.

use std::ops::Range;

use super::palette::{PaletteLog, PaletteReader, PaletteRegisters};

pub use super::palette::{Colour, PALETTE, Rgb, STANDARD_COLOURS};

/// The visible part of the border, in cells across and lines down.
pub const BORDER_COLUMNS: usize = 4;
pub const BORDER_LINES: usize = 24;
pub const SCREEN_COLUMNS: usize = 32;
pub const SCREEN_LINES: usize = 192;
pub const COLUMNS: usize = SCREEN_COLUMNS + 2 * BORDER_COLUMNS;
pub const LINES: usize = SCREEN_LINES + 2 * BORDER_LINES;

/// The rendered size. A standard pixel is 2 by 2, and one of the 512-column mode is 1 by 2.
pub const WIDTH: usize = COLUMNS * CELL_WIDTH;
pub const HEIGHT: usize = LINES * 2;
pub const CELL_WIDTH: usize = 16;

pub(super) const BRIGHT: u8 = 0x40;
const FLASH: u8 = 0x80;
const FRAMES_PER_FLASH: u64 = 16;

/// Whether flashing cells have ink and paper swapped, after this many frames.
pub fn flash_swapped(frames: u64) -> bool {
    frames / FRAMES_PER_FLASH % 2 == 1
}

fn rgb(colour: Colour) -> Rgb {
    PALETTE[usize::from(colour)]
}

/// Sixteen half-width pixels, bit 15 leftmost, and their attribute:
/// FLASH, BRIGHT, paper (3 bits), ink (3 bits).
#[derive(Clone, Copy)]
struct Cell {
    pixels: u16,
    attribute: u8,
    is_hi_res: bool,
}

/// A cell as it looks: its pixels, and then its paper and its ink.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ShownCell {
    pixels: u16,
    pub colours: [Colour; 2],
}

impl ShownCell {
    #[inline]
    pub fn render<T: Copy>(self, pixel: impl Fn(Colour) -> T) -> [T; CELL_WIDTH] {
        let colours = self.colours.map(pixel);
        std::array::from_fn(|x| colours[usize::from(self.pixels >> (CELL_WIDTH - 1 - x) & 1)])
    }
}

impl Cell {
    /// A cell of eight pixels of the standard width.
    fn standard(pixels: u8, attribute: u8) -> Self {
        // Spreads the bits out to every other position.
        let spread = [(4, 0x0F0F), (2, 0x3333), (1, 0x5555)]
            .iter()
            .fold(u16::from(pixels), |bits, (shift, mask)| {
                (bits | bits << shift) & mask
            });
        Self {
            pixels: spread | spread << 1,
            attribute,
            is_hi_res: false,
        }
    }

    /// The paper and the ink.
    fn colours(self, ulaplus: Option<&PaletteRegisters>, flash_swapped: bool) -> [Colour; 2] {
        if let Some(registers) = ulaplus {
            return registers.colours_of(self.attribute, self.is_hi_res);
        }
        let bright = (self.attribute & BRIGHT) >> 3;
        let [paper, ink] =
            [self.attribute >> 3, self.attribute].map(|bits| Colour::from(bright | bits & 7));
        if flash_swapped && self.attribute & FLASH != 0 {
            [ink, paper]
        } else {
            [paper, ink]
        }
    }
}

/// A line as the bytes that the SCLD fetched. Few frames are displayed, so colours are computed
/// later.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ScanLine {
    pixels: [u8; COLUMNS],
    /// Attributes, or in the 512-column mode more pixels.
    second_bytes: [u8; COLUMNS],
    /// The attribute of each cell in the 512-column mode, and 0 for any other cell.
    hi_res_attributes: [u8; COLUMNS],
}

impl ScanLine {
    pub fn border(colour: u8, hi_res_attribute: Option<u8>) -> Self {
        Self {
            pixels: [0; COLUMNS],
            second_bytes: [hi_res_attribute.map_or(colour << 3, |_| 0); COLUMNS],
            hi_res_attributes: [hi_res_attribute.unwrap_or(0); COLUMNS],
        }
    }

    #[inline]
    pub fn fill_screen(&mut self, [pixels, second_bytes]: [&[u8]; 2]) {
        self.pixels[BORDER_COLUMNS..][..SCREEN_COLUMNS].copy_from_slice(pixels);
        self.second_bytes[BORDER_COLUMNS..][..SCREEN_COLUMNS].copy_from_slice(second_bytes);
    }

    pub fn copy_columns(&mut self, other: &Self, columns: Range<usize>) {
        let take = |cells: &mut [u8], others: &[u8]| {
            cells[columns.clone()].copy_from_slice(&others[columns.clone()]);
        };
        take(&mut self.pixels, &other.pixels);
        take(&mut self.second_bytes, &other.second_bytes);
        take(&mut self.hi_res_attributes, &other.hi_res_attributes);
    }

    fn cell(&self, column: usize) -> Cell {
        let (pixels, second) = (self.pixels[column], self.second_bytes[column]);
        match self.hi_res_attributes[column] {
            0 => Cell::standard(pixels, second),
            attribute => Cell {
                pixels: u16::from_be_bytes([pixels, second]),
                attribute,
                is_hi_res: true,
            },
        }
    }
}

/// FLASH is applied only when a picture is rendered, so a screenshot can choose its phase.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    lines: Vec<ScanLine>,
    /// There is none unless ULAplus was on.
    pub(in crate::machine) palette: Option<Box<PaletteLog>>,
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            lines: vec![ScanLine::border(0, None); LINES],
            palette: None,
        }
    }
}

impl Picture {
    /// A stand-in that has no lines, and so takes no memory.
    pub(super) const EMPTY: Self = Self {
        lines: Vec::new(),
        palette: None,
    };

    /// The lines among the first `count` that differ from those of `other`, with their numbers.
    pub(super) fn differences(&self, other: &Self, count: usize) -> Box<[(usize, ScanLine)]> {
        let lines = self.lines.iter().copied().enumerate().take(count);
        lines
            .filter(|(number, line)| *line != other.lines[*number])
            .collect()
    }

    pub(super) fn line_mut(&mut self, number: usize) -> &mut ScanLine {
        &mut self.lines[number]
    }

    pub fn has_flash(&self) -> bool {
        let flashes = |line: &ScanLine| {
            let cells = line.second_bytes.iter().zip(line.hi_res_attributes);
            cells.fold(0, |any, (second, hi_res)| {
                any | if hi_res == 0 { *second } else { 0 }
            }) & FLASH
                != 0
        };
        self.lines.iter().any(flashes)
    }

    /// Whether a cell, counted from the corner of the border, was drawn in the 512-column mode.
    pub fn is_hi_res(&self, line: usize, column: usize) -> bool {
        self.lines[line].hi_res_attributes[column] != 0
    }

    /// The 16 half-width pixels of one cell, counted from the corner of the border.
    pub fn pixels(&self, line: usize, column: usize) -> u16 {
        self.lines[line].cell(column).pixels
    }

    /// The paper and the ink of one cell, counted from the corner of the border.
    pub fn colours(&self, line: usize, column: usize, flash_swapped: bool) -> [Rgb; 2] {
        let (cell, mut palette) = (self.lines[line].cell(column), self.palette_reader());
        cell.colours(palette.at(line, column), flash_swapped)
            .map(rgb)
    }

    fn palette_reader(&self) -> PaletteReader<'_> {
        self.palette
            .as_deref()
            .map(PaletteLog::reader)
            .unwrap_or_default()
    }

    /// Each of the [`LINES`], from the top.
    pub fn shown_lines(&self, flash_swapped: bool) -> impl Iterator<Item = [ShownCell; COLUMNS]> {
        let mut palette = self.palette_reader();
        self.lines.iter().enumerate().map(move |(number, line)| {
            std::array::from_fn(|column| {
                let cell = line.cell(column);
                ShownCell {
                    pixels: cell.pixels,
                    colours: cell.colours(palette.at(number, column), flash_swapped),
                }
            })
        })
    }

    /// Returns `WIDTH` by `HEIGHT` pixels, row by row.
    pub fn render(&self, flash_swapped: bool) -> Vec<Rgb> {
        let mut image = Vec::with_capacity(WIDTH * HEIGHT);
        for line in self.shown_lines(flash_swapped) {
            image.extend(line.iter().flat_map(|cell| cell.render(rgb)));
            image.extend_from_within(image.len() - WIDTH..);
        }
        image
    }
}
