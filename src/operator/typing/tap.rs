//! One press of a key, from when it is queued until the machine has read it.

use super::stroke::Stroke;
use crate::machine::Keys;

#[derive(Clone, Copy)]
pub struct Tap {
    pub stroke: Stroke,
    /// The machine's keys for the stroke, with any shift that was held at the time.
    pub keys: Keys,
    /// The user has not yet released the key.
    pub is_held: bool,
    /// The press came quickly after one of the same key.
    pub is_repeat: bool,
}

impl Tap {
    /// Stands in for a stroke that went straight into the edit line, and so presses no key.
    pub const NO_KEYS: Self = Self {
        stroke: Stroke::Chord(Keys::NONE),
        keys: Keys::NONE,
        is_held: false,
        is_repeat: false,
    };

    /// Marks this tap as released, if it is a press of `stroke`.
    pub fn release(&mut self, stroke: Stroke) {
        self.is_held &= self.stroke != stroke;
    }
}
