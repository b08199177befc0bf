//! A frame as the beam drew it, and its conversion to colours.

use std::ops::Range;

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
/// Fuse's levels; no measured palette is known.
const NORMAL_LEVEL: u8 = 0xC0;
const BRIGHT_LEVEL: u8 = 0xFF;

pub type Rgb = [u8; 3];

/// The eight colours, and then the same when bright. A colour's bits are green, red, blue.
pub const PALETTE: [Rgb; 16] = {
    let mut palette = [[0; 3]; 16];
    let mut colour = 0;
    while colour < 16 {
        let level = if colour < 8 {
            NORMAL_LEVEL
        } else {
            BRIGHT_LEVEL
        };
        palette[colour as usize] = [
            (colour >> 1 & 1) * level,
            (colour >> 2 & 1) * level,
            (colour & 1) * level,
        ];
        colour += 1;
    }
    palette
};

/// Whether flashing cells have ink and paper swapped, after this many frames.
pub fn flash_swapped(frames: u64) -> bool {
    frames / FRAMES_PER_FLASH % 2 == 1
}

fn rgb(colour: u8) -> Rgb {
    PALETTE[usize::from(colour)]
}

/// Sixteen half-width pixels, bit 15 leftmost, and their attribute:
/// FLASH, BRIGHT, paper (3 bits), ink (3 bits).
#[derive(Clone, Copy)]
struct Cell {
    pixels: u16,
    attribute: u8,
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
        }
    }

    /// The paper and the ink, as indices into the palette.
    fn colours(self, flash_swapped: bool) -> [u8; 2] {
        let bright = (self.attribute & BRIGHT) >> 3;
        let (paper, ink) = (
            bright | self.attribute >> 3 & 7,
            bright | self.attribute & 7,
        );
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
            },
        }
    }
}

/// FLASH is applied only when a picture is rendered, so a screenshot can choose its phase.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    lines: Vec<ScanLine>,
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            lines: vec![ScanLine::border(0, None); LINES],
        }
    }
}

impl Picture {
    /// A stand-in that has no lines, and so takes no memory.
    pub(super) const EMPTY: Self = Self { lines: Vec::new() };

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
        self.lines[line]
            .cell(column)
            .colours(flash_swapped)
            .map(rgb)
    }

    /// Returns `WIDTH` by `HEIGHT` pixels, row by row.
    pub fn render(&self, flash_swapped: bool) -> Vec<Rgb> {
        self.render_with(flash_swapped, rgb)
    }

    /// Like [`Self::render`], but each pixel is an index into [`PALETTE`].
    pub fn render_indexed(&self, flash_swapped: bool) -> Vec<u8> {
        self.render_with(flash_swapped, |colour| colour)
    }

    fn render_with<T: Copy>(&self, flash_swapped: bool, pixel: impl Fn(u8) -> T) -> Vec<T> {
        let mut image = Vec::with_capacity(WIDTH * HEIGHT);
        for line in &self.lines {
            for cell in (0..COLUMNS).map(|column| line.cell(column)) {
                let colours = cell.colours(flash_swapped).map(&pixel);
                image.extend(
                    (0..CELL_WIDTH)
                        .map(|x| colours[usize::from(cell.pixels >> (CELL_WIDTH - 1 - x) & 1)]),
                );
            }
            image.extend_from_within(image.len() - WIDTH..);
        }
        image
    }
}
