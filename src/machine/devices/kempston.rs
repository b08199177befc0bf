//! The Kempston joystick interface, which is the one that most Spectrum games support.

use super::{Context, Device, IDLE_BUS};
use crate::machine::model::Model;

#[derive(Clone, Default)]
pub struct Kempston {
    /// Whether the add-on is plugged in. A model with the interface built in needs none.
    pub is_attached: bool,
}

impl Kempston {
    #[inline]
    pub fn is_present(&self, model: &Model) -> bool {
        self.is_attached || model.has_kempston
    }
}

impl Device for Kempston {
    #[inline]
    fn answers(&self, port: u16, model: &Model) -> bool {
        model.ports.kempston.matches(port) && self.is_present(model)
    }

    #[inline]
    fn read_port(&mut self, port: u16, context: &Context) -> u8 {
        if self.answers(port, context.model) {
            context.keys.read_kempston()
        } else {
            IDLE_BUS
        }
    }
}
