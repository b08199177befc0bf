//! From the page's keys, touches and gamepads to commands.

use wasm_bindgen::prelude::*;

use super::wording::EDIT_KEY;
use crate::machine::Keys;
use crate::operator::typing::Stroke;
use crate::session::command::Terms;
use crate::session::input::controls::{Pads, ShiftLatch};
use crate::session::input::host_keys::{HostKeys, Key, KeyPress, Modifiers};
use crate::session::{Command, Session};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "KeyboardEvent")]
    pub type KeyboardEvent;
    #[wasm_bindgen(method, getter)]
    pub fn code(this: &KeyboardEvent) -> String;
    #[wasm_bindgen(method, getter)]
    fn key(this: &KeyboardEvent) -> String;
    #[wasm_bindgen(method, getter)]
    fn repeat(this: &KeyboardEvent) -> bool;
    #[wasm_bindgen(method, js_name = getModifierState)]
    fn has_modifier(this: &KeyboardEvent, name: &str) -> bool;
}

#[derive(Default)]
pub struct Input {
    pub host_keys: HostKeys,
    pub shifts: ShiftLatch,
    /// The stroke that each touched key gave, with the shifts that were latched then.
    touched: Vec<(String, Stroke)>,
    pub pads: Pads,
}

impl Input {
    /// Gives the key's commands, or nothing if the key is left to the browser.
    pub fn press(&mut self, event: &KeyboardEvent, session: &Session) -> Option<Vec<Command>> {
        let (position, name) = (event.code(), event.key());
        let key = match &name[..] {
            "Tab" => return None,
            EDIT_KEY => Key::Named("Tab"),
            _ if name.chars().count() == 1 => Key::Character(&name),
            _ => Key::Named(&name),
        };
        let modifiers = Modifiers {
            shift: event.has_modifier("Shift"),
            control: event.has_modifier("Control") && !event.has_modifier("AltGraph"),
            command: event.has_modifier("Meta"),
        };
        if modifiers.command && !Terms::of(session).is_mac() {
            return None;
        }
        let is_repeat = event.repeat();
        // A Mac reports no release of a key that was pressed with Command.
        let missed_release = (!is_repeat)
            .then(|| self.host_keys.release(&position))
            .flatten();
        let press = KeyPress {
            position: &position,
            key,
            modifiers,
            is_repeat,
        };
        let command = self.host_keys.press(&press, session);
        // The keys for pasting must reach the browser, for it to give the text.
        let is_taken = self
            .host_keys
            .held_at(&position)
            .is_some_and(|held| *held != Command::Paste);
        is_taken.then(|| missed_release.into_iter().chain(command).collect())
    }

    /// A key on the screen. A shift stays down for the next key.
    pub fn touch(&mut self, names: &str) -> Option<Command> {
        let keys = Keys::parse(names).ok()?;
        if [Keys::CAPS, Keys::SYMBOL].contains(&keys) {
            return self.shifts.toggle(keys);
        }
        let stroke = self.shifts.take_chord(keys);
        self.touched.retain(|touch| touch.0 != names);
        self.touched.push((names.into(), stroke));
        Some(Command::Press(stroke))
    }

    pub fn end_touch(&mut self, names: &str) -> Option<Command> {
        let place = self.touched.iter().position(|touch| touch.0 == names)?;
        Some(Command::Release(self.touched.remove(place).1))
    }
}
