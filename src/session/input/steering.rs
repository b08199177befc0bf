//! Sending the arrow keys, the gamepads and the pad on the screen to what the program reads.

use std::time::Duration;

use super::controls::{Control, Controller};
use super::detector::KeysInUse;
use crate::machine::{AddOn, Keys};
use crate::message::{Message, Remedy};
use crate::notation::InputEvent;
use crate::operator::typing::Stroke;
use crate::session::settings::Change;
use crate::session::settings::controls::{
    Controls, FIRE, LEFT, Mapping, START, Scheme, target_label, target_rows,
};
use crate::session::{FrontEnd, Session};

/// The time that trials may take in each tick, and while the player is waiting for their result.
const TRIAL_TIME: Duration = Duration::from_millis(2);
const URGENT_TRIAL_TIME: Duration = Duration::from_millis(60);
const ARROWS: [Stroke; 4] = [Stroke::Up, Stroke::Down, Stroke::Left, Stroke::Right];

impl Session {
    /// What the user has chosen for the program that is running.
    pub fn controls(&self) -> Controls {
        self.settings().controls_for(self.operator.launch())
    }

    /// The keys that the program responds to now, for large buttons or to be assigned.
    pub fn keys_in_use(&self) -> &KeysInUse {
        self.input.detector.keys_in_use()
    }

    pub fn responds_to(&self, keys: Keys) -> bool {
        self.input.detector.responds_to(keys)
    }

    pub fn mapping_of(&self, controller: Controller) -> Mapping {
        match controller {
            Controller::Keyboard => self.controls().arrows,
            Controller::Gamepad | Controller::TouchPad => self.controls().gamepad,
            Controller::SecondGamepad => {
                let first = self.keys_for(Controller::Gamepad.control(FIRE));
                let is_taken = first == Some(Scheme::Joystick2.keys(FIRE));
                Mapping::of(if is_taken {
                    Scheme::Joystick1
                } else {
                    Scheme::Joystick2
                })
            }
        }
    }

    /// What `control` presses now. With none, a key of the keyboard does its usual job.
    pub fn keys_for(&self, control: Control) -> Option<Keys> {
        let mapping = self.mapping_of(control.controller);
        mapping
            .chosen(control.input)
            .or_else(|| self.keys_in_scheme(control, mapping.scheme))
    }

    /// The same, had the user chosen only `scheme`.
    fn keys_in_scheme(&self, control: Control, scheme: Scheme) -> Option<Keys> {
        let (input, detector) = (control.input, &self.input.detector);
        let is_key = control.controller == Controller::Keyboard;
        match (scheme, detector.layout()) {
            (Scheme::Cursor, _) if is_key => None,
            (Scheme::Automatic, Some(_)) if input == START => Some(Keys::NONE),
            (Scheme::Automatic, Some(layout)) => Some(layout.keys[input.min(FIRE)]),
            (Scheme::Automatic, _) if is_key && input == FIRE => None,
            (Scheme::Automatic, _) if is_key => detector.in_place_of(Scheme::Cursor.keys(input)),
            (Scheme::Automatic, _)
                if input >= FIRE
                    && let Some(key) = detector.start_key() =>
            {
                Some(key)
            }
            (Scheme::Automatic, _) => Some(Scheme::Joystick1.keys(input)),
            _ => Some(scheme.keys(input)),
        }
    }

    /// What `control` presses unless the user assigns it a key, such as `Automatic (O)` or `Cursor left`.
    pub fn unassigned_label(&self, control: Control) -> String {
        let scheme = self.mapping_of(control.controller).scheme;
        let label = match self.keys_in_scheme(control, scheme) {
            None if control.input == FIRE => "Nothing".into(),
            keys => target_label(keys.unwrap_or(Scheme::Cursor.keys(control.input))),
        };
        match scheme {
            Scheme::Automatic => format!("Automatic ({label})"),
            _ => label,
        }
    }

    /// All that can be assigned to `control`, with labels, for a list to choose from. The first leaves
    /// it unassigned, and the keys that the program is reading come next.
    pub fn targets_for(&self, control: Control) -> Vec<(String, Option<Keys>)> {
        let mut targets = vec![(self.unassigned_label(control), None)];
        let others = target_rows()
            .into_iter()
            .flat_map(|row| row.1)
            .map(|target| target.1);
        let chosen = self.mapping_of(control.controller).chosen(control.input);
        for keys in self
            .keys_in_use()
            .keys()
            .iter()
            .copied()
            .chain(others)
            .chain(chosen)
        {
            if targets.iter().all(|target| target.1 != Some(keys)) {
                targets.push((target_label(keys), Some(keys)));
            }
        }
        targets
    }

    /// What a controller now works as, such as `Joystick 1`, unless it is left to its usual job.
    pub fn steering_label(&self, controller: Controller) -> Option<String> {
        match self.mapping_of(controller) {
            mapping if mapping == Mapping::of(Scheme::Automatic) => {
                Some(self.input.detector.layout()?.label())
            }
            mapping => Some(mapping.label().into()),
        }
    }

    /// The stroke that `control` gives now, if it gives any.
    pub fn stroke_for(&self, control: Control) -> Option<Stroke> {
        match (self.keys_for(control), ARROWS.get(control.input)) {
            (Some(Keys::NONE), _) | (None, None) => None,
            (Some(keys), _) => Some(Stroke::Chord(keys)),
            (None, Some(arrow)) if self.settings().authentic_keyboard => {
                Some(Stroke::Chord(arrow.keys()))
            }
            (None, Some(arrow)) => Some(*arrow),
        }
    }

    pub(in crate::session) fn press_control(&mut self, control: Control) {
        let mut held = self.input.held_controls.iter();
        let stroke = match held.find(|held| held.0 == control) {
            Some(&(_, repeated)) => repeated,
            None => {
                self.make_trials(true);
                let stroke = self.stroke_for(control);
                self.input.held_controls.push((control, stroke));
                self.explain_steering(control);
                stroke
            }
        };
        if let Some(stroke) = stroke {
            self.press(stroke);
        }
    }

    pub(in crate::session) fn release_control(&mut self, control: Control) {
        let controls = &mut self.input.held_controls;
        if let Some(index) = controls.iter().position(|held| held.0 == control)
            && let (_, Some(stroke)) = controls.remove(index)
            && controls.iter().all(|held| held.1 != Some(stroke))
        {
            self.release(stroke);
        }
    }

    /// Call this after running frames. A direction that is held as a game begins goes on to steer it.
    pub(in crate::session) fn follow_controls(&mut self) {
        let is_steering = !self.input.held_controls.is_empty();
        self.input.detector.follow(&self.operator, is_steering);
        self.make_trials(is_steering);
        for (control, stroke) in self.input.held_controls.clone() {
            if control.input < FIRE && self.stroke_for(control) != stroke {
                self.release_control(control);
                self.press_control(control);
            }
        }
    }

    fn make_trials(&mut self, is_steering: bool) {
        let (platform, detector) = (&self.environment.platform, &mut self.input.detector);
        if detector.has_trials() {
            let is_urgent = is_steering && detector.is_undecided();
            let deadline = platform.now()
                + if is_urgent {
                    URGENT_TRIAL_TIME
                } else {
                    TRIAL_TIME
                };
            while detector.advance() && platform.now() < deadline {}
        }
    }

    /// Says what the automatic controls have made of the program, when the player first steers it.
    fn explain_steering(&mut self, control: Control) {
        let controller = control.controller;
        if control.input >= FIRE || self.mapping_of(controller) != Mapping::of(Scheme::Automatic) {
            return;
        }
        let text = match (self.steering_label(controller), self.keys_in_use()) {
            (Some(label), _) if label == Scheme::Cursor.label() => return,
            (Some(_), _) => self.describe(controller),
            (None, in_use) if self.input.detector.has_only_other_keys() => {
                format!("no keys for steering were found. This program now reads {in_use}")
            }
            _ => return,
        };
        let topic = (
            self.operator.launch().program,
            self.input.detector.layout().map(|layout| layout.keys[LEFT]),
        );
        if !self.input.explained.contains(&topic) {
            self.input.explained.push(topic);
            self.show(Message::news(text).with_remedy(Remedy::Controls));
        }
    }

    fn describe(&self, controller: Controller) -> String {
        let label = self.steering_label(controller);
        let label = label.as_deref().unwrap_or("whatever the program reads");
        let fire = match self.environment.front_end {
            FrontEnd::Window | FrontEnd::Page => "Right Ctrl or Alt",
            FrontEnd::Terminal => "Insert",
        };
        match controller {
            Controller::Keyboard if label == Scheme::Cursor.label() => {
                "the arrows are cursor keys".into()
            }
            Controller::Keyboard => format!("the arrows are: {label}. {fire} fires"),
            Controller::TouchPad => format!("the pad is: {label}"),
            Controller::Gamepad | Controller::SecondGamepad => format!("the gamepad is: {label}"),
        }
    }

    pub(in crate::session) fn set_controls(&mut self, controls: Controls) {
        let before = self.controls();
        let key = self.settings().controls_key(self.operator.launch());
        self.set(Change::Controls(key, controls));
        self.attach_kempston_for_controls();
        let is_gamepad = controls.arrows == before.arrows && controls.gamepad != before.gamepad;
        let changed = if is_gamepad {
            Controller::Gamepad
        } else {
            Controller::Keyboard
        };
        self.show(Message::news(self.describe(changed)));
    }

    pub(in crate::session) fn attach_kempston_for_controls(&mut self) {
        let machine = self.operator.machine();
        if self.controls().uses_kempston()
            && !machine.has(AddOn::Kempston)
            && !machine.has(AddOn::TsPico)
        {
            self.operator.input(InputEvent::Kempston(true));
        }
    }
}
