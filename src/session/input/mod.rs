//! From the host's keyboard, gamepads and keys on the screen to the machine.

pub mod controls;
pub mod detector;
pub mod host_keys;
mod layouts;
mod steering;

use std::time::Duration;

use super::Session;
use crate::basic::{self, system};
use crate::debugger::DebugMode;
use crate::machine::{AddOn, Keys, Machine, Stick};
use crate::media::ProgramId;
use crate::message::Message;
use crate::notation::{InputEvent, PastedText};
use crate::operator::typing::Stroke;
use controls::Control;
use detector::ControlDetector;

/// Two presses of one key that come within this time are a double tap.
const DOUBLE_TAP_TIME: Duration = Duration::from_millis(600);

#[derive(Default)]
pub struct Input {
    detector: ControlDetector,
    /// Each control that is down, and what it has pressed.
    held_controls: Vec<(Control, Option<Stroke>)>,
    /// The programs whose automatic controls the player has been told of, each with its key for left.
    explained: Vec<(ProgramId, Option<Keys>)>,
    last_press: Option<(Stroke, Duration)>,
}

impl Input {
    /// Whether the ROM's editor is waiting for a command, and not for the answer to an INPUT.
    pub fn is_at_prompt(&self, machine: &Machine) -> bool {
        self.detector.is_in_editor()
            && machine.peek_word(system::K_CUR) < machine.peek_word(system::WORKSP)
    }
}

/// Whatever works joystick 1 works a Kempston joystick too, so that a game may read either.
fn on_kempston(stroke: Stroke) -> Option<Stroke> {
    let names = Stick::One.names(stroke.keys());
    Stick::Kempston.parse(&names).ok().map(Stroke::Chord)
}

impl Session {
    pub(super) fn press(&mut self, stroke: Stroke) {
        // A key would wait unseen, and act when the pause ends. A debugger's user means it to.
        let is_stopped = self.is_paused() || self.is_dialog_open();
        if is_stopped && !stroke.is_switch() && self.operator.debugger().mode() == DebugMode::Off {
            if self.is_paused() {
                self.show(Message::news("keys do nothing while the machine is paused"));
            }
            return;
        }
        let waiting = self.operator.typist().keys_waiting();
        self.operator.input(InputEvent::Press(stroke));
        if self.operator.typist().keys_waiting() > waiting {
            self.note_tap(stroke);
        }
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

    /// ENTER is never a slip, since it ends each line and page of what is typed ahead.
    fn note_tap(&mut self, stroke: Stroke) {
        let now = self.environment.platform.now();
        if let Some((last, at)) = self.input.last_press.replace((stroke, now))
            && last == stroke
            && now < at + DOUBLE_TAP_TIME
            && stroke.keys() != Keys::named("ENTER")
        {
            self.operator.mark_repeat();
            self.drop_slips();
        }
    }

    /// Drops the second press of a double tap, once the first has turned out to start some long work.
    pub(super) fn drop_slips(&mut self) {
        while self.operator.typist().has_slip(self.operator.machine()) {
            self.operator.input(InputEvent::DropKey);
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
}
