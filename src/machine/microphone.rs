//! What the machine sends to the MIC socket, collected into recordings.

use super::signal::Pulse;
use super::timing::{self, TStates};

/// A recording ends when MIC has been still for this long.
const QUIET: TStates = 4 * timing::FRAME;
/// More than the longest block has.
const MOST_RECORDED: usize = 1 << 21;

#[derive(Clone, Default)]
pub struct Microphone {
    pulses: Vec<Pulse>,
    is_high: bool,
    /// How long the level had lasted when this frame began, less the time of any edge since.
    lasted: i64,
}

impl Microphone {
    pub fn set(&mut self, is_high: bool, now: TStates) {
        if is_high != self.is_high && self.pulses.len() < MOST_RECORDED {
            self.pulses.push(self.pulse_up_to(now));
            (self.is_high, self.lasted) = (is_high, -i64::from(now));
        }
    }

    fn pulse_up_to(&self, now: TStates) -> Pulse {
        let length = (self.lasted + i64::from(now)).clamp(0, QUIET.into()) as TStates;
        Pulse {
            length,
            is_high: self.is_high,
        }
    }

    /// A click or two is no recording.
    pub fn is_recording(&self) -> bool {
        self.pulses.len() > 2
    }

    /// Gives a recording that has ended.
    pub fn end_frame(&mut self) -> Option<Vec<Pulse>> {
        self.lasted += i64::from(timing::FRAME);
        let last = self.pulse_up_to(0);
        (last.length == QUIET && !self.pulses.is_empty()).then(|| {
            self.pulses.push(last);
            std::mem::take(&mut self.pulses)
        })
    }
}
