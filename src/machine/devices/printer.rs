//! The TS 2040 printer, to which the CPU sends one dot at a time.

use super::memory::Memory;
use super::{Device, DeviceContext, IDLE_BUS};
use crate::machine::Event;
use crate::machine::model::{Model, PortDecode, TStates};

pub const DOTS: usize = 256;
/// A row of dots, bit 7 of the first byte leftmost. A 1 is black.
pub type DotRow = [u8; DOTS / 8];

/// The printer decodes only two address lines: A7 high and A2 low.
const PORT: PortDecode = PortDecode {
    mask: 0x0084,
    value: 0x0080,
};

// The bits that are written to the port.
const BLACK: u8 = 0x80;
const MOTOR_OFF: u8 = 0x04;
const SLOW: u8 = 0x02;
// The bits that are read from the port.
const IDLE: u8 = 0x3E;
const ROW_STARTS: u8 = 0x80;
const WANTS_DOT: u8 = 0x01;

/// Fuse's figure, which is the ZX Printer's. The 2040's own speed is not known.
const DOT_TIME: TStates = 220;
/// The head's travel on either side of the paper, in dots.
const MARGIN: TStates = 64;

#[derive(Clone, Default)]
pub struct Printer {
    is_running: bool,
    /// When the head reaches the next dot.
    ready_at: TStates,
    /// The CPU has read that a dot is wanted, so its next write is a dot.
    expects_dot: bool,
    /// The row being printed, and how many dots it has so far.
    row: DotRow,
    dots: usize,
    /// The rows finished in this frame.
    finished_rows: Vec<DotRow>,
}

/// Whether each dot of `row` is black, from the left.
pub fn dots(row: &DotRow) -> impl Iterator<Item = bool> {
    (0..DOTS).map(|dot| row[dot / 8] << (dot % 8) & BLACK != 0)
}

impl Printer {
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    fn read(&mut self, now: TStates) -> u8 {
        self.expects_dot = self.is_running && now >= self.ready_at;
        match (self.expects_dot, self.dots) {
            (false, _) => IDLE,
            (true, 0) => IDLE | WANTS_DOT | ROW_STARTS,
            (true, _) => IDLE | WANTS_DOT,
        }
    }

    fn write(&mut self, value: u8, now: TStates) {
        let dot_time = if value & SLOW == 0 {
            DOT_TIME
        } else {
            2 * DOT_TIME
        };
        let was_running = std::mem::replace(&mut self.is_running, value & MOTOR_OFF == 0);
        let is_dot = std::mem::take(&mut self.expects_dot);
        if !self.is_running {
            if self.dots > 0 {
                self.finish_row();
            }
        } else if !was_running {
            self.ready_at = now + MARGIN * dot_time;
        } else if is_dot {
            self.row[self.dots / 8] |= (value & BLACK) >> (self.dots % 8);
            self.dots += 1;
            // The head moves at its own speed, but waits for a program that is slower.
            self.ready_at = now.max(self.ready_at + dot_time);
            if self.dots == DOTS {
                self.ready_at += 2 * MARGIN * dot_time;
                self.finish_row();
            }
        }
    }

    fn finish_row(&mut self) {
        self.dots = 0;
        self.finished_rows.push(std::mem::take(&mut self.row));
    }
}

impl Device for Printer {
    #[inline]
    fn answers(&self, port: u16, _model: &Model) -> bool {
        PORT.matches(port)
    }

    #[inline]
    fn read_port(&mut self, port: u16, context: &DeviceContext) -> u8 {
        if self.answers(port, context.model) {
            self.read(context.now)
        } else {
            IDLE_BUS
        }
    }

    #[inline]
    fn write_port(&mut self, port: u16, value: u8, context: &mut DeviceContext) {
        if self.answers(port, context.model) {
            self.write(value, context.now);
        }
    }

    fn end_frame(&mut self, context: &DeviceContext, events: &mut Vec<Event>) {
        self.ready_at = self.ready_at.saturating_sub(context.model.frame_t_states);
        events.extend(self.finished_rows.drain(..).map(Event::Printed));
    }

    /// The original machine reports the finished rows, so a checkpoint must not print them again.
    fn compact(&mut self, _memory: &Memory) {
        self.finished_rows = Vec::new();
    }
}
