//! The video side of the SCLD, Timex's custom chip.
//!
//! It lags behind the CPU, and catches up just before anything that it shows is changed.

use super::picture::{
    BORDER_COLUMNS, BORDER_LINES, COLUMNS, Cell, LINES, Picture, SCREEN_COLUMNS, SCREEN_LINES,
};
use super::timing::{self, TStates};

pub const DISPLAY_FILE: u16 = 0x4000;
pub const BITMAP_SIZE: usize = SCREEN_COLUMNS * SCREEN_LINES;
pub const DISPLAY_FILE_SIZE: usize = BITMAP_SIZE + BITMAP_SIZE / 8;

const INHIBIT_INTERRUPT: u8 = 0x40;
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

#[derive(Clone)]
pub struct Scld {
    /// Port FF. Bits 0-5 choose the video mode, of which only the standard one is drawn.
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
        usize::from(address.wrapping_sub(DISPLAY_FILE)) < DISPLAY_FILE_SIZE
    }

    /// Draws every cell that the beam reached before `now`.
    pub fn catch_up(&mut self, now: TStates, video_ram: &[u8]) {
        let elapsed = now.saturating_sub(FIRST_VISIBLE_CELL);
        let cells_in_line = (elapsed % timing::LINE).div_ceil(timing::CELL) as usize;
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

    fn cell(&self, line: usize, column: usize, video_ram: &[u8]) -> Cell {
        let (y, x) = (
            line.wrapping_sub(BORDER_LINES),
            column.wrapping_sub(BORDER_COLUMNS),
        );
        if y >= SCREEN_LINES || x >= SCREEN_COLUMNS {
            return Cell::border(self.border);
        }
        Cell {
            pixels: video_ram[line_offset(y) + x],
            attribute: video_ram[BITMAP_SIZE + y / 8 * SCREEN_COLUMNS + x],
        }
    }
}
