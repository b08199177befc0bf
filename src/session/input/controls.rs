//! From gamepads and keys on the screen to commands.

use crate::machine::Keys;
use crate::operator::typing::Stroke;
use crate::session::Command;

/// The joystick switches that a front end has closed.
#[derive(Default)]
pub struct Switches(Keys);

impl Switches {
    /// The commands for whatever has changed since the last call.
    pub fn set(&mut self, closed: Keys) -> impl Iterator<Item = Command> + use<> {
        let before = std::mem::replace(&mut self.0, closed);
        let strokes = |keys: Keys| keys.each().map(Stroke::Chord);
        let releases = strokes(before.without(closed)).map(Command::Release);
        releases.chain(strokes(closed.without(before)).map(Command::Press))
    }
}

/// The shifts of a keyboard on the screen. A shift that is clicked stays down for the next key.
#[derive(Default)]
pub struct ShiftLatch(Keys);

impl ShiftLatch {
    pub fn holds(&self, keys: Keys) -> bool {
        self.0.overlaps(keys)
    }

    /// Both shifts together are a key press of their own, which is given at once.
    pub fn toggle(&mut self, shift: Keys) -> Option<Command> {
        self.0 = if self.0 == shift {
            Keys::NONE
        } else {
            self.0 | shift
        };
        (self.0 == Keys::SHIFTS).then(|| Command::Tap(self.take_chord(Keys::NONE)))
    }

    /// `keys` with the latched shifts, which are let go.
    pub fn take_chord(&mut self, keys: Keys) -> Stroke {
        Stroke::Chord(keys | std::mem::take(&mut self.0))
    }
}
