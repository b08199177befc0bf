//! The MIC socket, whose pulses are collected into recordings for as long as they look like a SAVE.
//!
//! Many games move the MIC bit together with the beeper's, and their sound is no recording.

use std::mem;
use std::ops::Range;

use super::tape::Pulse;
use super::{Device, DeviceContext};
use crate::machine::Event;
use crate::machine::model::{Model, TStates};

const MIC_BIT: u8 = 0x08;
/// A recording ends when the level has not changed for this many frames.
const SILENT_FRAMES: u32 = 4;
/// The lengths of the pulses in each part of a standard block, with a wide margin.
const PILOT: Range<TStates> = 1600..2800;
const SYNC: Range<TStates> = 250..1100;
const DATA: Range<TStates> = SYNC.start..PILOT.end;
/// The pulses in a pilot tone. A shorter or a longer tone is taken for a note. A snapshot from before
/// the first of these counts leaves enough of the tone for the block to be saved.
const PILOT_PULSES: Range<usize> = 700..10_000;
/// More pulses than the longest block has.
const MAX_PULSES: usize = 1 << 21;

#[derive(Clone, Default)]
pub struct Microphone {
    /// A tone of the pilot's pitch, and any data after it.
    pulses: Vec<Pulse>,
    is_in_data: bool,
    /// The recordings that have ended in this frame.
    finished: Vec<Vec<Pulse>>,
    is_high: bool,
    /// When the level last changed, from the start of this frame. Earlier frames are negative.
    last_edge: i64,
}

fn longest_pulse(model: &Model) -> TStates {
    SILENT_FRAMES * model.frame_t_states
}

impl Microphone {
    pub fn is_recording(&self) -> bool {
        self.is_in_data || PILOT_PULSES.contains(&self.pulses.len())
    }

    /// As [`Self::is_recording`], and also in the start of a tone, which may yet prove to be a note.
    pub fn may_be_recording(&self) -> bool {
        self.is_in_data || (1..PILOT_PULSES.end).contains(&self.pulses.len())
    }

    fn pulse_ending_at(&self, now: TStates, model: &Model) -> Pulse {
        let length = i64::from(now) - self.last_edge;
        Pulse {
            length: length.clamp(0, longest_pulse(model).into()) as TStates,
            is_high: self.is_high,
        }
    }

    fn add(&mut self, pulse: Pulse) {
        let count = self.pulses.len();
        if self.is_in_data {
            self.pulses.push(pulse);
            if !DATA.contains(&pulse.length) || count == MAX_PULSES {
                self.finished.push(mem::take(&mut self.pulses));
                self.is_in_data = false;
            }
        } else if PILOT.contains(&pulse.length) {
            // An endless tone must not fill memory. Dropping two pulses keeps the levels alternating.
            if count > PILOT_PULSES.end {
                self.pulses.truncate(count - 2);
            }
            self.pulses.push(pulse);
        } else if SYNC.contains(&pulse.length) && count >= PILOT_PULSES.start {
            self.pulses.push(pulse);
            self.is_in_data = true;
        } else {
            self.pulses.clear();
        }
    }
}

impl Device for Microphone {
    #[inline]
    fn write_port(&mut self, port: u16, value: u8, context: &mut DeviceContext) {
        let is_high = value & MIC_BIT != 0;
        if context.model.ports.keys_and_border.matches(port) && is_high != self.is_high {
            self.add(self.pulse_ending_at(context.now, context.model));
            (self.is_high, self.last_edge) = (is_high, context.now.into());
        }
    }

    fn end_frame(&mut self, context: &DeviceContext, events: &mut Vec<Event>) {
        self.last_edge -= i64::from(context.model.frame_t_states);
        let last = self.pulse_ending_at(0, context.model);
        if last.length == longest_pulse(context.model) {
            self.add(last);
        }
        events.extend(self.finished.drain(..).map(Event::Recorded));
    }

    fn heap_size(&self) -> usize {
        size_of_val(&self.pulses[..])
    }
}
