//! The video side of the SCLD, Timex's custom chip.
//!
//! It lags behind the CPU, and catches up just before anything that it shows is changed.

use super::picture::{
    BORDER_COLUMNS, BORDER_LINES, BRIGHT, COLUMNS, LINES, Line, Picture, SCREEN_COLUMNS,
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
const USES_SECOND_FILE: u8 = PIXELS_FROM_SECOND_FILE | SECOND_BITMAP_FOR_ATTRIBUTES;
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
pub const fn line_offset(line: usize) -> usize {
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

    /// The two bytes that are fetched for each cell of a line: pixels, then attributes or more pixels.
    pub fn fetch(self, line: usize, video_ram: &[u8]) -> [&[u8]; 2] {
        let pixels = line_offset(line);
        let second = if self.uses_second_bitmap() {
            SECOND_FILE + pixels
        } else {
            self.first_file() + BITMAP_SIZE + line / 8 * SCREEN_COLUMNS
        };
        [self.first_file() + pixels, second].map(|start| &video_ram[start..][..SCREEN_COLUMNS])
    }

    /// `number` counts from the top of the border.
    #[inline]
    fn fill_screen(self, line: &mut Line, number: usize, video_ram: &[u8]) {
        if let Some(y) = number
            .checked_sub(BORDER_LINES)
            .filter(|&y| y < SCREEN_LINES)
        {
            line.fill_screen(self.fetch(y, video_ram));
        }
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
    /// The first cell that is not drawn yet.
    line: usize,
    column: usize,
}

impl Scld {
    pub fn new() -> Self {
        Self {
            control: 0,
            border: 0,
            picture: Picture::new(),
            line: 0,
            column: 0,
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
        (DISPLAY_FILE..self.end_of_display()).contains(&address)
    }

    pub fn end_of_display(&self) -> u16 {
        let last_file = if self.control & USES_SECOND_FILE == 0 {
            0
        } else {
            SECOND_FILE
        };
        DISPLAY_FILE + (last_file + DISPLAY_FILE_SIZE) as u16
    }

    /// Counted from the top of the border.
    pub fn lines_drawn(&self) -> usize {
        self.line
    }

    /// Draws every cell that the beam has passed by `now`.
    pub fn catch_up(&mut self, now: TStates, video_ram: &[u8]) {
        let elapsed = now.saturating_sub(FIRST_VISIBLE_CELL);
        let line = LINES.min((elapsed / timing::LINE) as usize);
        let column = COLUMNS.min((elapsed % timing::LINE / timing::CELL) as usize);
        if self.line < line && self.column > 0 {
            self.draw_part_of_line(COLUMNS, video_ram);
            (self.line, self.column) = (self.line + 1, 0);
        }
        let (mode, border) = (Mode(self.control), self.border_line());
        while self.line < line {
            let drawn = &mut self.picture.lines[self.line];
            *drawn = border;
            mode.fill_screen(drawn, self.line, video_ram);
            self.line += 1;
        }
        if self.line == line && line < LINES && self.column < column {
            self.draw_part_of_line(column, video_ram);
        }
    }

    fn draw_part_of_line(&mut self, end: usize, video_ram: &[u8]) {
        let mut whole = self.border_line();
        Mode(self.control).fill_screen(&mut whole, self.line, video_ram);
        self.picture.lines[self.line].take_from(&whole, self.column..end);
        self.column = end;
    }

    pub fn end_frame(&mut self, video_ram: &[u8]) {
        self.catch_up(timing::FRAME, video_ram);
        (self.line, self.column) = (0, 0);
    }

    /// What a whole frame would show if nothing changed.
    pub fn still(&self, video_ram: &[u8]) -> Picture {
        let mut afresh = Self {
            line: 0,
            column: 0,
            ..self.clone()
        };
        afresh.end_frame(video_ram);
        afresh.picture
    }

    fn border_line(&self) -> Line {
        let mode = Mode(self.control);
        Line::border(
            self.border,
            mode.is_hi_res().then(|| mode.hi_res_attribute()),
        )
    }
}
