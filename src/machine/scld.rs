//! The video side of the SCLD, Timex's custom chip.
//!
//! It lags behind the CPU, and catches up just before anything that it shows is changed.

use super::picture::{
    BORDER_COLUMNS, BORDER_LINES, BRIGHT, COLUMNS, Cell, LINES, Picture, SCREEN_COLUMNS,
    SCREEN_LINES,
};
use super::timing::{self, TStates};

pub const DISPLAY_FILE: u16 = 0x4000;
pub const BITMAP_SIZE: usize = SCREEN_COLUMNS * SCREEN_LINES;
pub const DISPLAY_FILE_SIZE: usize = BITMAP_SIZE + BITMAP_SIZE / 8;

/// How far the second display file is from the first.
pub const SECOND_FILE: usize = 0x2000;

// Port FF. Each of its three mode bits has its own effect, which gives all eight modes.
const PIXELS_FROM_SECOND_FILE: u8 = 0x01;
const SECOND_BITMAP_FOR_ATTRIBUTES: u8 = 0x02;
const HI_RES: u8 = 0x04;
const HI_RES_INK_SHIFT: u8 = 3;
const INHIBIT_INTERRUPT: u8 = 0x40;
/// Fuse and ZEsarUX have the 512-column mode bright. Timex's manual and MAME do not.
const HI_RES_BRIGHTNESS: u8 = BRIGHT;

const FIRST_VISIBLE_CELL: TStates = timing::FIRST_PIXEL
    - BORDER_LINES as TStates * timing::LINE
    - BORDER_COLUMNS as TStates * timing::CELL;

/// Where a line of pixels starts in the display file.
///
/// ```text
/// line:   t t r r r p p p              t third, r row within it, p pixel line within that
/// offset: t t p p p r r r 0 0 0 0 0
/// ```
pub fn line_offset(line: usize) -> usize {
    (line & 0xC0) << 5 | (line & 0x07) << 8 | (line & 0x38) << 2
}

/// What port FF says about the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode(pub u8);

impl Mode {
    pub fn is_hi_res(self) -> bool {
        self.0 & HI_RES != 0
    }

    pub fn uses_second_bitmap(self) -> bool {
        self.0 & SECOND_BITMAP_FOR_ATTRIBUTES != 0
    }

    /// Where the display file that gives the pixels starts, in video RAM.
    pub fn first_file(self) -> usize {
        usize::from(self.0 & PIXELS_FROM_SECOND_FILE) * SECOND_FILE
    }

    /// The two bytes that are fetched for a cell: its pixels, then an attribute or more pixels.
    pub fn fetch(self, line: usize, column: usize, video_ram: &[u8]) -> [u8; 2] {
        let pixels = line_offset(line) + column;
        let second = if self.uses_second_bitmap() {
            SECOND_FILE + pixels
        } else {
            self.first_file() + BITMAP_SIZE + line / 8 * SCREEN_COLUMNS + column
        };
        [video_ram[self.first_file() + pixels], video_ram[second]]
    }

    fn hi_res_attribute(self) -> u8 {
        let ink = self.0 >> HI_RES_INK_SHIFT & 7;
        HI_RES_BRIGHTNESS | (7 - ink) << 3 | ink
    }
}

#[derive(Clone)]
pub struct Scld {
    /// Port FF.
    pub control: u8,
    pub border: u8,
    picture: Picture,
    cells_drawn: usize,
}

impl Scld {
    pub fn new() -> Self {
        Self {
            control: 0,
            border: 0,
            picture: Picture::new(),
            cells_drawn: 0,
        }
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn interrupts(&self, now: TStates) -> bool {
        now < timing::INTERRUPT_END && self.control & INHIBIT_INTERRUPT == 0
    }

    /// Whether a write to `address` could change the picture.
    pub fn shows(&self, address: u16) -> bool {
        usize::from(address.wrapping_sub(DISPLAY_FILE)) < SECOND_FILE + DISPLAY_FILE_SIZE
    }

    /// Draws every cell that the beam has passed by `now`.
    pub fn catch_up(&mut self, now: TStates, video_ram: &[u8]) {
        let elapsed = now.saturating_sub(FIRST_VISIBLE_CELL);
        let cells_in_line = (elapsed % timing::LINE / timing::CELL) as usize;
        let reached = (elapsed / timing::LINE) as usize * COLUMNS + cells_in_line.min(COLUMNS);
        let reached = reached.min(COLUMNS * LINES);
        while self.cells_drawn < reached {
            let (line, first) = (self.cells_drawn / COLUMNS, self.cells_drawn % COLUMNS);
            let end = COLUMNS.min(reached - line * COLUMNS);
            for column in first..end {
                self.picture.cells[line * COLUMNS + column] = self.cell(line, column, video_ram);
            }
            self.cells_drawn += end - first;
        }
    }

    pub fn end_frame(&mut self, video_ram: &[u8]) {
        self.catch_up(timing::FRAME, video_ram);
        self.cells_drawn = 0;
    }

    /// What a whole frame would show if nothing changed.
    pub fn still(&self, video_ram: &[u8]) -> Picture {
        let mut afresh = Self {
            cells_drawn: 0,
            ..self.clone()
        };
        afresh.end_frame(video_ram);
        afresh.picture
    }

    fn cell(&self, line: usize, column: usize, video_ram: &[u8]) -> Cell {
        let (y, x) = (
            line.wrapping_sub(BORDER_LINES),
            column.wrapping_sub(BORDER_COLUMNS),
        );
        let mode = Mode(self.control);
        let is_border = y >= SCREEN_LINES || x >= SCREEN_COLUMNS;
        match (is_border, mode.is_hi_res()) {
            (true, false) => Cell::border(self.border << 3),
            (true, true) => Cell::border(mode.hi_res_attribute()),
            (false, false) => {
                let [pixels, attribute] = mode.fetch(y, x, video_ram);
                Cell::wide(pixels, attribute)
            }
            (false, true) => Cell {
                pixels: u16::from_be_bytes(mode.fetch(y, x, video_ram)),
                attribute: mode.hi_res_attribute(),
            },
        }
    }
}
