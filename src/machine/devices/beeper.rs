//! The beeper: a loudspeaker on one bit of port FE.

use super::memory::Memory;
use super::{Device, DeviceContext};
use crate::machine::model::{Model, TStates};
use crate::machine::sound::SoundStep;

const SPEAKER_BIT: u8 = 0x10;
/// Leaves headroom for the ringing of a band-limited edge, and for the AY's three channels.
const AMPLITUDE: i32 = 10_000;

#[derive(Clone, Default)]
pub struct Beeper {
    is_high: bool,
    /// The changes of level in this frame.
    steps: Vec<SoundStep>,
}

impl Beeper {
    /// The times in this frame at which the level went high.
    pub fn rising_edges(&self) -> impl Iterator<Item = TStates> {
        let rises = self.steps.iter().filter(|step| step.change > 0);
        rises.map(|step| step.at)
    }
}

impl Device for Beeper {
    #[inline]
    fn write_port(&mut self, port: u16, value: u8, context: &mut DeviceContext) {
        let is_high = value & SPEAKER_BIT != 0;
        if context.model.ports.keys_and_border.matches(port) && is_high != self.is_high {
            self.is_high = is_high;
            self.steps.push(SoundStep {
                at: context.now,
                change: if is_high { AMPLITUDE } else { -AMPLITUDE },
                side: 0,
            });
        }
    }

    fn start_frame(&mut self) {
        self.steps.clear();
    }

    fn add_sound(&self, _model: &Model, steps: &mut Vec<SoundStep>) {
        steps.extend(&self.steps);
    }

    fn compact(&mut self, _memory: &Memory) {
        self.steps.shrink_to_fit();
    }

    fn heap_size(&self) -> usize {
        size_of_val(&self.steps[..])
    }
}
