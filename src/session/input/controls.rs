//! From gamepads and keys on the screen to commands.

use crate::machine::Keys;
use crate::operator::typing::Stroke;
use crate::session::Command;
use crate::session::settings::controls::INPUTS;

pub use crate::session::settings::controls::{Control, Controller};

/// The directions and buttons that a front end has found down on its pads.
#[derive(Default)]
pub struct Pads {
    down: Vec<Control>,
    is_select_down: bool,
}

impl Pads {
    /// `names` are those of [`INPUTS`] that are now down, and `select`, which on the first gamepad
    /// opens the library. Gives the commands for whatever has changed.
    pub fn set(&mut self, controller: Controller, names: &[&str]) -> Vec<Command> {
        let mut commands = Vec::new();
        if controller == Controller::Gamepad {
            let was_down = std::mem::replace(&mut self.is_select_down, names.contains(&"select"));
            if self.is_select_down && !was_down {
                commands.push(Command::OpenLibrary);
            }
        }
        for (input, name) in INPUTS.iter().enumerate() {
            let control = controller.control(input);
            match (
                self.down.iter().position(|&held| held == control),
                names.contains(name),
            ) {
                (Some(index), false) => {
                    commands.insert(0, Command::ReleaseControl(self.down.remove(index)))
                }
                (None, true) => {
                    self.down.push(control);
                    commands.push(Command::PressControl(control));
                }
                _ => {}
            }
        }
        commands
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
