//! From the host's keyboard, gamepads and keys on the screen to the machine.

pub mod controls;
pub mod host_keys;

use super::settings::Change;
use super::settings::controls::{Controls, Mapping, Scheme};
use super::{FrontEnd, Session};
use crate::basic;
use crate::machine::{AddOn, Keys, Stick};
use crate::message::Message;
use crate::notation::{InputEvent, PastedText};
use crate::operator::typing::Stroke;

/// Whatever works joystick 1 works a Kempston joystick too, so that a game may read either.
fn on_kempston(stroke: Stroke) -> Option<Stroke> {
    let names = Stick::One.names(stroke.keys());
    Stick::Kempston.parse(&names).ok().map(Stroke::Chord)
}

impl Session {
    pub(super) fn press(&mut self, stroke: Stroke) {
        self.operator.input(InputEvent::Press(stroke));
        if self.operator.machine().has(AddOn::Kempston)
            && let Some(twin) = on_kempston(stroke)
        {
            self.operator.input(InputEvent::Press(twin));
        }
        self.pacer.note_activity();
        // A shift alone may be the start of one of the desktop's shortcuts.
        if !stroke.is_switch() || stroke.keys().without_shifts() != Keys::NONE {
            self.note_presses(1);
        }
    }

    pub(super) fn release(&mut self, stroke: Stroke) {
        for stroke in [stroke].into_iter().chain(on_kempston(stroke)) {
            // The key's press may have gone to a menu or a text field.
            if self.operator.typist().holds(stroke) {
                self.operator.input(InputEvent::Release(stroke));
            }
        }
    }

    pub(super) fn paste(&mut self, text: String) {
        match basic::paste(&text, self.operator.machine().dialect()) {
            Ok(paste) => {
                if let Some(note) = paste.notes.first() {
                    self.show(Message::warning(format!("the pasted text:{note}")));
                }
                self.note_presses(text.len());
                self.operator.input(InputEvent::Paste(PastedText(text)));
                self.transport.start_pasting();
            }
            Err(errors) => self.show(Message::error(format!(
                "{}; nothing was typed",
                errors.in_file("the pasted text")
            ))),
        }
    }

    /// Call this whenever the user does something to the running program.
    pub(super) fn note_presses(&self, count: usize) {
        self.autosaver
            .run()
            .note_presses(count as u64, self.environment.platform.date());
    }

    /// Those of the program that is running.
    pub fn controls(&self) -> Controls {
        self.settings().controls_for(self.operator.launch())
    }

    pub(super) fn set_controls(&mut self, controls: Controls) {
        let key = self.settings().controls_key(self.operator.launch());
        self.set(Change::Controls(key, controls));
        self.attach_kempston_for_controls();
        let fire = match self.environment.front_end {
            FrontEnd::Window | FrontEnd::Page => "Right Ctrl or Alt",
            FrontEnd::Terminal => "Insert",
        };
        self.show(Message::news(match controls.arrows {
            arrows if arrows == Mapping::of(Scheme::Cursor) => "the arrows are cursor keys".into(),
            arrows => format!("the arrows are: {}. {fire} fires", arrows.label()),
        }));
    }

    pub(super) fn attach_kempston_for_controls(&mut self) {
        if self.controls().uses_kempston() && !self.operator.machine().has(AddOn::Kempston) {
            self.operator.input(InputEvent::Kempston(true));
        }
    }
}
