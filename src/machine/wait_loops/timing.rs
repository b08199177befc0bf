//! How long a pass of a loop takes, wherever the beam is.

use std::ops::Range;

use crate::machine::bus_log::BusEvent;
use crate::machine::model::{Contention, Model, TStates};

/// No contended cycle waits longer.
const LONGEST_DELAY: TStates = 8;

#[derive(Clone)]
pub struct Timing {
    /// The pass's length, and the start of each of its contended cycles, if none of them waits.
    length: TStates,
    contended_cycles: Vec<TStates>,
    /// The T-states that follow the pass's last read of the tape, at least.
    after_last_read: Option<TStates>,
    /// For a pass that lies within the contended lines, by its phase, which is where it starts in its
    /// line: its length, and the next one's phase. The length is 0 until it has been computed.
    by_phase: [(u16, u8); 256],
}

impl Timing {
    /// The timing of a pass that did `bus` during `time`.
    pub fn of(bus: &[BusEvent], time: Range<TStates>) -> Self {
        let (mut contended_cycles, mut last_read, mut origin) = (Vec::new(), None, time.start);
        for event in bus {
            match *event {
                BusEvent::Contention { at, delay } => {
                    contended_cycles.push(at - origin);
                    origin += delay;
                }
                BusEvent::Input { at, .. } => last_read = Some(at - origin),
                _ => {}
            }
        }
        let length = time.end - origin;
        Self {
            length,
            contended_cycles,
            after_last_read: last_read.map(|at| length - at),
            by_phase: [(0, 0); _],
        }
    }

    /// How many passes from `start` end within the frame and read the tape before `next_edge`, `most`
    /// at most, and when they end.
    pub fn passes_from(
        &mut self,
        model: &Model,
        start: TStates,
        next_edge: TStates,
        most: u32,
    ) -> (u32, TStates) {
        let limit = self
            .after_last_read
            .map_or(TStates::MAX, |rest| next_edge.saturating_add(rest));
        let limit = limit.min(model.frame_t_states);
        let (line, first) = (model.line_t_states, model.contention.start);
        let last_contended = first + Contention::LINES * line;
        let longest = self.length + LONGEST_DELAY * self.contended_cycles.len() as TStates;
        let meets_contention = first.saturating_sub(self.length)..last_contended;
        let stays_in_contention = first..last_contended.saturating_sub(longest);
        let (mut passes, mut now) = (0, start);
        let phase_at = |time: TStates| (time % line) as u8;
        let mut phase = phase_at(start);
        while passes < most {
            let length = if stays_in_contention.contains(&now) {
                if self.by_phase[usize::from(phase)].0 == 0 {
                    let length = self.add_up(model, now);
                    self.by_phase[usize::from(phase)] = (length as u16, phase_at(now + length));
                }
                let length;
                (length, phase) = self.by_phase[usize::from(phase)];
                length.into()
            } else if meets_contention.contains(&now) {
                let length = self.add_up(model, now);
                phase = phase_at(now + length);
                length
            } else {
                self.length
            };
            if now + length >= limit {
                break;
            }
            (passes, now) = (passes + 1, now + length);
        }
        (passes, now)
    }

    #[inline(never)]
    fn add_up(&self, model: &Model, start: TStates) -> TStates {
        let cycles = self.contended_cycles.iter();
        self.length
            + cycles.fold(0, |delay, at| {
                delay + model.contention_delay(start + at + delay)
            })
    }
}
