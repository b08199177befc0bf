//! The keyboard on port FE. The joysticks' switches are [`Keys`] too, but other devices read them.

mod keys;

use super::tape::EAR_BIT;
use super::{Device, DeviceContext, IDLE_BUS};
use crate::machine::model::Model;

pub use keys::{Keys, Stick};

/// The keyboard has no state: the keys that are held are an input to the machine.
#[derive(Clone, Default)]
pub struct KeyMatrix;

impl Device for KeyMatrix {
    #[inline]
    fn answers(&self, port: u16, model: &Model) -> bool {
        model.ports.keys_and_border.matches(port)
    }

    /// Bits 0-4 are the keys, bits 5 and 7 read 0, and bit 6 is left to the tape.
    #[inline]
    fn read_port(&mut self, port: u16, context: &DeviceContext) -> u8 {
        if !self.answers(port, context.model) {
            return IDLE_BUS;
        }
        let [address_high, _] = port.to_be_bytes();
        context.keys.read(address_high) | EAR_BIT
    }
}
