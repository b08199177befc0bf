//! A socket for an add-on. While it is empty, it answers no port and has no state.

use super::memory::Memory;
use super::szx_block::BlockKind;
use super::{Device, DeviceContext, IDLE_BUS};
use crate::machine::Event;
use crate::machine::model::Model;
use crate::machine::sound::SoundStep;

/// An add-on that is attached already keeps its state.
pub fn attach<D: Device>(socket: &mut Option<D>, is_attached: bool, model: &Model) {
    if is_attached || D::is_built_into(model) {
        socket.get_or_insert_default();
    } else {
        *socket = None;
    }
}

impl<D: Device> Device for Option<D> {
    const BLOCK: Option<BlockKind> = D::BLOCK;
    const IS_USUAL: bool = D::IS_USUAL;

    fn to_block(&self) -> Option<Vec<u8>> {
        self.as_ref()?.to_block()
    }

    /// A snapshot that has the add-on attaches it.
    fn from_block(body: &[u8]) -> Option<Self> {
        D::from_block(body).map(Some)
    }

    #[inline]
    fn read_port(&mut self, port: u16, context: &DeviceContext) -> u8 {
        self.as_mut()
            .map_or(IDLE_BUS, |device| device.read_port(port, context))
    }

    #[inline]
    fn answers(&self, port: u16, model: &Model) -> bool {
        self.as_ref()
            .is_some_and(|device| device.answers(port, model))
    }

    #[inline]
    fn write_port(&mut self, port: u16, value: u8, context: &mut DeviceContext) {
        if let Some(device) = self {
            device.write_port(port, value, context);
        }
    }

    fn reset(&mut self, context: &mut DeviceContext) {
        if let Some(device) = self {
            device.reset(context);
        }
    }

    fn start_frame(&mut self) {
        if let Some(device) = self {
            device.start_frame();
        }
    }

    fn end_frame(&mut self, context: &DeviceContext, events: &mut Vec<Event>) {
        if let Some(device) = self {
            device.end_frame(context, events);
        }
    }

    fn add_sound(&self, model: &Model, steps: &mut Vec<SoundStep>) {
        if let Some(device) = self {
            device.add_sound(model, steps);
        }
    }

    fn compact(&mut self, memory: &Memory) {
        if let Some(device) = self {
            device.compact(memory);
        }
    }

    fn expand(&mut self, memory: &Memory) {
        if let Some(device) = self {
            device.expand(memory);
        }
    }

    fn heap_size(&self) -> usize {
        self.as_ref().map_or(0, D::heap_size)
    }
}
