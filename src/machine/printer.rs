//! The TS 2040 printer, which takes its dots one by one.

use super::timing::{self, TStates};

pub const DOTS: usize = 256;
/// A row of dots, bit 7 of the first byte leftmost. A 1 is black.
pub type DotRow = [u8; DOTS / 8];

const BLACK: u8 = 0x80;
const MOTOR_OFF: u8 = 0x04;
const SLOW: u8 = 0x02;
const IDLE: u8 = 0x3E;
const ROW_STARTS: u8 = 0x80;
const WANTS_DOT: u8 = 0x01;
/// Fuse's pace, which is the ZX Printer's. The 2040's own is not known.
const DOT_TIME: TStates = 220;
/// The head's travel on either side of the paper, in dots.
const MARGIN: TStates = 64;

#[derive(Clone, Default)]
pub struct Printer {
    pub(super) is_running: bool,
    ready_at: TStates,
    /// The machine has seen that a dot is wanted, so its next write is one.
    has_asked: bool,
    row: DotRow,
    dots: usize,
}

/// Whether each is black, from the left.
pub fn dots(row: &DotRow) -> impl Iterator<Item = bool> {
    (0..DOTS).map(|dot| row[dot / 8] << (dot % 8) & BLACK != 0)
}

/// It looks at only two address lines.
pub fn answers(port: u8) -> bool {
    port & 0x84 == 0x80
}

impl Printer {
    pub fn read(&mut self, now: TStates) -> u8 {
        self.has_asked = self.is_running && now >= self.ready_at;
        match (self.has_asked, self.dots) {
            (false, _) => IDLE,
            (true, 0) => IDLE | WANTS_DOT | ROW_STARTS,
            (true, _) => IDLE | WANTS_DOT,
        }
    }

    /// Gives the row that this finishes.
    pub fn write(&mut self, value: u8, now: TStates) -> Option<DotRow> {
        let dot_time = if value & SLOW == 0 {
            DOT_TIME
        } else {
            2 * DOT_TIME
        };
        let was_running = std::mem::replace(&mut self.is_running, value & MOTOR_OFF == 0);
        let is_dot = std::mem::take(&mut self.has_asked);
        if !self.is_running {
            return (self.dots > 0).then(|| self.finish_row());
        }
        if !was_running {
            self.ready_at = now + MARGIN * dot_time;
        } else if is_dot {
            self.row[self.dots / 8] |= (value & BLACK) >> (self.dots % 8);
            self.dots += 1;
            // The head does not wait for the machine's loop, unless that is slower.
            self.ready_at = now.max(self.ready_at + dot_time);
            if self.dots == DOTS {
                self.ready_at += 2 * MARGIN * dot_time;
                return Some(self.finish_row());
            }
        }
        None
    }

    fn finish_row(&mut self) -> DotRow {
        self.dots = 0;
        std::mem::take(&mut self.row)
    }

    pub fn end_frame(&mut self) {
        self.ready_at = self.ready_at.saturating_sub(timing::FRAME);
    }
}
