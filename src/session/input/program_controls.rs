//! Choosing the controls of the program that is running.

use crate::machine::AddOn;
use crate::media::Launch;
use crate::session::Session;
use crate::session::recorder::InputEvent;
use crate::session::settings::controls::{Controls, Mapping, Scheme};
use crate::store::safe_title;

impl Session {
    /// A program's key in the settings. It ends in the program's id, after a title for the reader.
    fn controls_key(&self, launch: &Launch) -> String {
        let id = format!(" #{}", launch.program);
        let known = self
            .settings()
            .controls
            .keys()
            .find(|key| key.ends_with(&id));
        known
            .cloned()
            .unwrap_or_else(|| safe_title(&launch.title) + &id)
    }

    /// A listing that has been edited is another program, but its author still wants the same controls.
    pub(crate) fn pass_controls_to(&mut self, edited: &Launch) {
        let [old, new] = [self.operator.launch(), edited].map(|launch| self.controls_key(launch));
        if let Some(controls) = self.settings.get_mut().controls.remove(&old) {
            self.settings.get_mut().controls.insert(new, controls);
            self.store_settings();
        }
    }

    /// A key that is only a title serves every program of that title which has no controls of its own.
    pub fn controls(&self) -> Controls {
        let settings = self.settings();
        let keys = [
            self.controls_key(self.operator.launch()),
            safe_title(self.title()),
        ];
        let stored = keys.iter().find_map(|key| settings.controls.get(key));
        stored.copied().unwrap_or(settings.usual_controls())
    }

    pub(crate) fn set_controls(&mut self, controls: Controls) {
        let key = self.controls_key(self.operator.launch());
        self.settings.get_mut().controls.insert(key, controls);
        self.attach_kempston_for_controls();
        self.messages.show_info(match controls.arrows {
            arrows if arrows == Mapping::of(Scheme::Cursor) => "the arrows are cursor keys".into(),
            arrows => format!(
                "the arrows are: {}. Right Ctrl or Alt fires",
                arrows.label()
            ),
        });
    }

    /// Goes round the two joysticks and the cursor keys. The gamepad stays as it is.
    pub(crate) fn next_arrows(&mut self) {
        let controls = self.controls();
        let arrows = Mapping::of(match controls.arrows.scheme {
            Scheme::Cursor => Scheme::Joystick1,
            Scheme::Joystick1 => Scheme::Joystick2,
            _ => Scheme::Cursor,
        });
        self.set_controls(Controls { arrows, ..controls });
    }

    pub(crate) fn make_controls_usual(&mut self) {
        let (controls, settings) = (self.controls(), self.settings.get_mut());
        (settings.arrows, settings.gamepad) = (controls.arrows, controls.gamepad);
        self.messages
            .show_info("every program with no controls of its own now has these");
    }

    pub(crate) fn attach_kempston_for_controls(&mut self) {
        if self.controls().uses_kempston() && !self.operator.machine().has(AddOn::Kempston) {
            self.operator.set_kempston(true);
            self.recorder.add(InputEvent::SetKempston(true));
        }
    }
}
