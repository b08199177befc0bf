//! The speaker bit of port FE.

use super::sound::Step;
use super::timing::TStates;

/// Leaves headroom for the ringing of a band-limited edge, and for the AY's three channels.
pub const AMPLITUDE: i32 = 10_000;

#[derive(Clone, Default)]
pub struct Beeper {
    high: bool,
}

impl Beeper {
    /// Gives the step in the sound, if this moves the speaker.
    pub fn set(&mut self, high: bool, now: TStates) -> Option<Step> {
        let moved = std::mem::replace(&mut self.high, high) != high;
        moved.then_some(Step {
            at: now,
            change: if high { AMPLITUDE } else { -AMPLITUDE },
        })
    }
}
