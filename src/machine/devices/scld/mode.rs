//! The video modes, and the layout of the display files that they read.

use super::picture::{BORDER_LINES, BRIGHT, SCREEN_COLUMNS, SCREEN_LINES, ScanLine};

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
/// Fuse and ZEsarUX have the 512-column mode bright. Timex's manual and MAME do not.
const HI_RES_BRIGHTNESS: u8 = BRIGHT;

/// Where a line of pixels starts in the display file.
///
/// ```text
/// line:   t t r r r p p p              t third, r row within it, p pixel line within that
/// offset: t t p p p r r r 0 0 0 0 0
/// ```
pub const fn line_offset(line: usize) -> usize {
    (line & 0xC0) << 5 | (line & 0x07) << 8 | (line & 0x38) << 2
}

/// The video mode, as the value of port FF.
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

    /// The two bytes that are fetched for each cell of a line: pixels, then attributes or more
    /// pixels.
    #[inline(always)]
    pub fn fetch(self, line: usize, video_ram: &[u8]) -> [&[u8]; 2] {
        let pixels = line_offset(line);
        let second = if self.uses_second_bitmap() {
            SECOND_FILE + pixels
        } else {
            self.first_file() + BITMAP_SIZE + line / 8 * SCREEN_COLUMNS
        };
        let row = |start: usize| &video_ram[start..][..SCREEN_COLUMNS];
        [row(self.first_file() + pixels), row(second)]
    }

    /// The address after the last display file that this mode reads.
    pub(super) fn end_of_display(self) -> u16 {
        let last_file = if self.0 & USES_SECOND_FILE == 0 {
            0
        } else {
            SECOND_FILE
        };
        DISPLAY_FILE + (last_file + DISPLAY_FILE_SIZE) as u16
    }

    /// Fills the part of `line` inside the border. `number` counts from the top of the border.
    #[inline(always)]
    pub(super) fn fill_screen(self, line: &mut ScanLine, number: usize, video_ram: &[u8]) {
        if let Some(y) = number
            .checked_sub(BORDER_LINES)
            .filter(|&y| y < SCREEN_LINES)
        {
            line.fill_screen(self.fetch(y, video_ram));
        }
    }

    pub(super) fn hi_res_attribute(self) -> u8 {
        let ink = self.0 >> HI_RES_INK_SHIFT & 7;
        HI_RES_BRIGHTNESS | (7 - ink) << 3 | ink
    }
}
