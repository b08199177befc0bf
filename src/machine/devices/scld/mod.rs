//! The SCLD, Timex's custom chip: it draws the picture, and its ports set the border, the video
//! mode and the memory banks.
//!
//! Drawing lags behind the CPU, and catches up just before anything that is displayed changes.

mod mode;
pub mod palette;
pub mod picture;

use super::memory::Memory;
use super::{Device, DeviceContext, IDLE_BUS};
use crate::machine::Event;
use crate::machine::model::{Bank, Model, TStates};
use palette::PaletteLog;
use picture::{BORDER_COLUMNS, BORDER_LINES, COLUMNS, LINES, Picture, ScanLine};

pub use mode::{BITMAP_SIZE, DISPLAY_FILE, DISPLAY_FILE_SIZE, Mode, SECOND_FILE, line_offset};

// Port FE.
const BORDER_BITS: u8 = 0x07;
// Port FF, whose other bits are the video mode.
const INHIBIT_INTERRUPT: u8 = 0x40;
pub const SELECT_EXROM: u8 = 0x80;

/// The beam crosses a cell of 8 pixels in this time.
const CELL_T_STATES: TStates = 4;

/// The line and the column of the first cell that the beam has not passed, from the corner of the border.
#[inline]
pub fn beam_at(model: &Model, now: TStates) -> (usize, usize) {
    let first_visible_cell = model.first_pixel
        - BORDER_LINES as TStates * model.line_t_states
        - BORDER_COLUMNS as TStates * CELL_T_STATES;
    let elapsed = now.saturating_sub(first_visible_cell);
    let line = LINES.min((elapsed / model.line_t_states) as usize);
    let column = COLUMNS.min((elapsed % model.line_t_states / CELL_T_STATES) as usize);
    (line, column)
}

#[derive(Clone, Default)]
pub struct Scld {
    /// The last value written to port FF.
    control: u8,
    /// The last value written to port FE.
    border_and_sound: u8,
    picture: Picture,
    /// In a checkpoint, in place of `picture`: the lines drawn in this frame that video RAM and
    /// the ports would no longer give, with their numbers.
    saved_lines: Box<[(usize, ScanLine)]>,
    /// The first cell that is not drawn yet, counted from the corner of the border.
    line: usize,
    column: usize,
}

impl Scld {
    pub fn control(&self) -> u8 {
        self.control
    }

    pub fn border_and_sound(&self) -> u8 {
        self.border_and_sound
    }

    pub fn border(&self) -> u8 {
        self.border_and_sound & BORDER_BITS
    }

    pub fn mode(&self) -> Mode {
        Mode(self.control)
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Gives the finished picture the colours of ULAplus, or its own again.
    pub fn set_palette(&mut self, palette: Option<Box<PaletteLog>>) {
        self.picture.palette = palette;
    }

    pub fn inhibits_interrupt(&self) -> bool {
        self.control & INHIBIT_INTERRUPT != 0
    }

    /// Whether a write to `address` could change the picture.
    pub fn displays(&self, address: u16) -> bool {
        (DISPLAY_FILE..self.end_of_display()).contains(&address)
    }

    pub fn end_of_display(&self) -> u16 {
        self.mode().end_of_display()
    }

    /// The whole lines drawn in this frame, counted from the top of the border.
    pub fn lines_drawn(&self) -> usize {
        self.line
    }

    /// Draws every cell that the beam has passed by `now`.
    pub fn catch_up(&mut self, model: &Model, now: TStates, video_ram: &[u8]) {
        let (line, column) = beam_at(model, now);
        self.draw_lines_until(line, video_ram);
        if self.line == line && line < LINES && self.column < column {
            self.draw_columns_until(column, video_ram);
        }
    }

    /// The picture that a whole frame would have if nothing changed.
    pub fn still_picture(&self, video_ram: &[u8]) -> Picture {
        let mut scld = Self {
            control: self.control,
            border_and_sound: self.border_and_sound,
            ..Self::default()
        };
        scld.draw_lines_until(LINES, video_ram);
        scld.picture
    }

    #[inline]
    fn draw_lines_until(&mut self, end: usize, video_ram: &[u8]) {
        if self.line < end && self.column > 0 {
            self.draw_columns_until(COLUMNS, video_ram);
            (self.line, self.column) = (self.line + 1, 0);
        }
        let (mode, border) = (self.mode(), self.border_line());
        while self.line < end {
            let line = self.picture.line_mut(self.line);
            *line = border;
            mode.fill_screen(line, self.line, video_ram);
            self.line += 1;
        }
    }

    fn draw_columns_until(&mut self, end: usize, video_ram: &[u8]) {
        let mut whole = self.border_line();
        self.mode().fill_screen(&mut whole, self.line, video_ram);
        self.picture
            .line_mut(self.line)
            .copy_columns(&whole, self.column..end);
        self.column = end;
    }

    fn border_line(&self) -> ScanLine {
        let mode = self.mode();
        ScanLine::border(
            self.border(),
            mode.is_hi_res().then(|| mode.hi_res_attribute()),
        )
    }

    fn set_control(&mut self, value: u8, context: &mut DeviceContext) {
        self.catch_up(context.model, context.now, &context.memory.video_ram());
        self.control = value;
        self.switch_chunks(context.memory.switched_chunks(), context.memory);
    }

    fn switch_chunks(&self, chunks: u8, memory: &mut Memory) {
        let other_bank = match self.control & SELECT_EXROM {
            0 => Bank::Dock,
            _ => Bank::Exrom,
        };
        memory.switch(chunks, other_bank);
    }
}

impl Device for Scld {
    #[inline]
    fn answers(&self, port: u16, model: &Model) -> bool {
        model.ports.bank_select.matches(port) || model.ports.control.matches(port)
    }

    #[inline]
    fn read_port(&mut self, port: u16, context: &DeviceContext) -> u8 {
        let ports = &context.model.ports;
        if ports.bank_select.matches(port) {
            context.memory.switched_chunks()
        } else if ports.control.matches(port) {
            self.control
        } else {
            IDLE_BUS
        }
    }

    #[inline]
    fn write_port(&mut self, port: u16, value: u8, context: &mut DeviceContext) {
        let ports = &context.model.ports;
        if ports.keys_and_border.matches(port) {
            if value & BORDER_BITS != self.border() {
                self.catch_up(context.model, context.now, &context.memory.video_ram());
            }
            self.border_and_sound = value;
        } else if ports.bank_select.matches(port) {
            self.switch_chunks(value, context.memory);
        } else if ports.control.matches(port) {
            self.set_control(value, context);
        }
    }

    /// Clears ports F4 and FF. The border keeps its colour.
    fn reset(&mut self, context: &mut DeviceContext) {
        self.switch_chunks(0, context.memory);
        self.set_control(0, context);
    }

    fn end_frame(&mut self, context: &DeviceContext, _events: &mut Vec<Event>) {
        self.draw_lines_until(LINES, &context.memory.video_ram());
        (self.line, self.column) = (0, 0);
    }

    fn compact(&mut self, memory: &Memory) {
        let lines_begun = self.line + usize::from(self.column > 0);
        if lines_begun > 0 {
            let still = self.still_picture(&memory.video_ram());
            self.saved_lines = self.picture.differences(&still, lines_begun);
        }
        self.picture = Picture::EMPTY;
    }

    fn expand(&mut self, memory: &Memory) {
        self.picture = self.still_picture(&memory.video_ram());
        for (number, line) in std::mem::take(&mut self.saved_lines) {
            *self.picture.line_mut(number) = line;
        }
    }

    fn heap_size(&self) -> usize {
        size_of_val(&*self.saved_lines)
    }
}
