//! Passing winit's key events to the session's table of keys.

use winit::event::KeyEvent;
use winit::keyboard::{self, ModifiersState, NamedKey, PhysicalKey};

use crate::session::input::host_keys::{HostKeys, Key, KeyPress, Modifiers};
use crate::session::{Command, Session};

#[derive(Default)]
pub struct WindowKeys {
    keys: HostKeys,
    modifiers: Modifiers,
}

/// The variants of winit's enums are the W3C names.
fn position_of(event: &KeyEvent) -> String {
    match event.physical_key {
        PhysicalKey::Code(code) => format!("{code:?}"),
        unidentified => format!("{unidentified:?}"),
    }
}

impl WindowKeys {
    pub fn set_modifiers(&mut self, state: ModifiersState) {
        self.modifiers = Modifiers {
            shift: state.shift_key(),
            control: state.control_key(),
            command: state.super_key(),
        };
    }

    pub fn press(&mut self, event: &KeyEvent, session: &Session) -> Option<Command> {
        let name;
        let key = match event.logical_key.as_ref() {
            // Programs that type for a user end a line with the Linefeed key.
            _ if event.text.as_deref() == Some("\n") && !self.modifiers.control => {
                Key::Named("Enter")
            }
            keyboard::Key::Named(NamedKey::Space) => Key::Character(" "),
            keyboard::Key::Named(named) => {
                name = format!("{named:?}");
                Key::Named(&name)
            }
            keyboard::Key::Character(text) => Key::Character(text),
            keyboard::Key::Dead(symbol) => Key::Dead(symbol),
            keyboard::Key::Unidentified(_) => Key::Named("Unidentified"),
        };
        let press = KeyPress {
            position: &position_of(event),
            key,
            modifiers: self.modifiers,
            is_repeat: event.repeat,
        };
        self.keys.press(&press, session)
    }

    pub fn release(&mut self, event: &KeyEvent) -> Option<Command> {
        self.keys.release(&position_of(event))
    }

    pub fn release_all(&mut self) -> Vec<Command> {
        self.keys.release_all()
    }
}
