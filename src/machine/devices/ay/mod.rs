//! The AY-3-8912 on ports F5 and F6, with the joysticks on its I/O port.
//!
//! Most frames are never heard, so a frame only logs its writes to the chip. The sound is
//! synthesized from that log when somebody asks for it.

mod chip;
mod generators;

use super::memory::Memory;
use super::{Device, DeviceContext, IDLE_BUS};
use crate::machine::Event;
use crate::machine::model::{Model, TStates};
use crate::machine::sound::SoundStep;
use chip::Chip;

#[derive(Clone, Copy)]
struct RegisterWrite {
    at: TStates,
    register: u8,
    value: u8,
}

#[derive(Clone, Default)]
pub struct Ay {
    pub chip: Chip,
    chip_at_frame_start: Chip,
    /// The writes in this frame.
    writes: Vec<RegisterWrite>,
}

impl Device for Ay {
    #[inline]
    fn answers(&self, port: u16, model: &Model) -> bool {
        model.ports.ay_data.matches(port)
    }

    #[inline]
    fn read_port(&mut self, port: u16, context: &DeviceContext) -> u8 {
        if !self.answers(port, context.model) {
            return IDLE_BUS;
        }
        let [address_high, _] = port.to_be_bytes();
        self.chip.read(context.keys.read_sticks(address_high))
    }

    #[inline]
    fn write_port(&mut self, port: u16, value: u8, context: &mut DeviceContext) {
        let ports = &context.model.ports;
        if ports.ay_select.matches(port) {
            self.chip.select(value);
        } else if ports.ay_data.matches(port) {
            self.writes.push(RegisterWrite {
                at: context.now,
                register: self.chip.selected(),
                value,
            });
            self.chip.write(value, context.now);
        }
    }

    fn reset(&mut self, _context: &mut DeviceContext) {
        self.chip.reset();
    }

    fn start_frame(&mut self) {
        self.writes.clear();
        self.chip_at_frame_start.clone_from(&self.chip);
    }

    fn end_frame(&mut self, context: &DeviceContext, _events: &mut Vec<Event>) {
        self.chip.end_frame(context.model.frame_t_states);
    }

    /// Plays the frame's writes again on a copy of the chip.
    fn add_sound(&self, model: &Model, steps: &mut Vec<SoundStep>) {
        let mut chip = self.chip_at_frame_start.clone();
        for write in &self.writes {
            chip.play_until(write.at, steps);
            chip.select(write.register);
            steps.extend(chip.write(write.value, write.at));
        }
        chip.play_until(model.frame_t_states, steps);
    }

    fn compact(&mut self, _memory: &Memory) {
        self.writes.shrink_to_fit();
    }

    fn heap_size(&self) -> usize {
        size_of_val(&self.writes[..])
    }
}
