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
    /// Eight pixels of the usual width.
    fn wide(pixels: u8, attribute: u8) -> Self {
        // Spreads the bits out to every other place.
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

    /// Gives the paper and the ink, as places in the palette.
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

/// A line's cells as the SCLD fetched them, since that is quick to keep and few frames are looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Line {
    pixels: [u8; COLUMNS],
    /// Attributes, or in the 512-column mode more pixels.
    seconds: [u8; COLUMNS],
    /// 0 for a cell that is not in that mode.
    hi_res_attributes: [u8; COLUMNS],
}

impl Line {
    pub fn border(colour: u8, hi_res_attribute: Option<u8>) -> Self {
        Self {
            pixels: [0; COLUMNS],
            seconds: [hi_res_attribute.map_or(colour << 3, |_| 0); COLUMNS],
            hi_res_attributes: [hi_res_attribute.unwrap_or(0); COLUMNS],
        }
    }

    #[inline]
    pub fn fill_screen(&mut self, [pixels, seconds]: [&[u8]; 2]) {
        self.pixels[BORDER_COLUMNS..][..SCREEN_COLUMNS].copy_from_slice(pixels);
        self.seconds[BORDER_COLUMNS..][..SCREEN_COLUMNS].copy_from_slice(seconds);
    }

    pub fn take_from(&mut self, other: &Self, columns: Range<usize>) {
        let take = |own: &mut [u8], others: &[u8]| {
            own[columns.clone()].copy_from_slice(&others[columns.clone()]);
        };
        take(&mut self.pixels, &other.pixels);
        take(&mut self.seconds, &other.seconds);
        take(&mut self.hi_res_attributes, &other.hi_res_attributes);
    }

    fn cell(&self, column: usize) -> Cell {
        let (pixels, second) = (self.pixels[column], self.seconds[column]);
        match self.hi_res_attributes[column] {
            0 => Cell::wide(pixels, second),
            attribute => Cell {
                pixels: u16::from_be_bytes([pixels, second]),
                attribute,
            },
        }
    }
}

/// FLASH is left unresolved, so that a screenshot need not depend on the moment.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub(super) lines: Vec<Line>,
}

impl Picture {
    pub(super) fn new() -> Self {
        Self {
            lines: vec![Line::border(0, None); LINES],
        }
    }

    pub fn has_flash(&self) -> bool {
        let flashes = |line: &Line| {
            let cells = line.seconds.iter().zip(line.hi_res_attributes);
            cells.fold(0, |any, (second, hi_res)| {
                any | if hi_res == 0 { *second } else { 0 }
            }) & FLASH
                != 0
        };
        self.lines.iter().any(flashes)
    }

    /// The paper and the ink of one cell, counted from the corner of the border.
    pub fn colours(&self, line: usize, column: usize, flash_swapped: bool) -> [Rgb; 2] {
        self.lines[line]
            .cell(column)
            .colours(flash_swapped)
            .map(rgb)
    }

    /// Gives `WIDTH` by `HEIGHT` pixels, row by row.
    pub fn render(&self, flash_swapped: bool) -> Vec<Rgb> {
        self.render_with(flash_swapped, rgb)
    }

    /// The same, as places in the palette.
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
