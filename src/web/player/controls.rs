//! The player's keys, buttons and menu.

use wasm_bindgen::prelude::*;

use super::Player;
use crate::basic;
use crate::machine::Keys;
use crate::operator::typing::Stroke;
use crate::session::Command;
use crate::session::input::controls::Controller;
use crate::web::input::KeyboardEvent;
use crate::web::menu::{self, ButtonCommand, MenuButton};
use crate::web::wording::{self, KeyHelp};

#[wasm_bindgen]
impl Player {
    /// Tells whether the key was taken. If not, it is the browser's.
    #[wasm_bindgen(js_name = pressKey)]
    pub fn press_key(&mut self, event: &KeyboardEvent) -> bool {
        let commands = self.input.press(event, &self.session);
        commands.map(|commands| self.apply(commands)).is_some()
    }

    #[wasm_bindgen(js_name = releaseKey)]
    pub fn release_key(&mut self, event: &KeyboardEvent) {
        let command = self.input.host_keys.release(&event.code());
        self.apply(command);
    }

    #[wasm_bindgen(js_name = releaseKeys)]
    pub fn release_keys(&mut self) {
        let commands = self.input.host_keys.release_all();
        self.apply(commands);
    }

    /// Text that came with no key, as from a dead key or a phone's own keyboard.
    #[wasm_bindgen(js_name = enterText)]
    pub fn enter_text(&mut self, text: &str) {
        let codes = text.matches(|_| true).flat_map(basic::characters).flatten();
        self.apply(codes.map(|code| Command::Tap(Stroke::of_code(code))));
    }

    pub fn paste(&mut self, text: String) {
        self.apply([Command::PasteText(text)]);
    }

    /// `keys` are named as in a script, such as `R` or `CAPS+5`.
    pub fn touch(&mut self, keys: &str, is_down: bool) {
        let command = if is_down {
            self.input.touch(keys)
        } else {
            self.input.end_touch(keys)
        };
        self.apply(command);
    }

    /// Whether a shift on the screen is waiting for the next key.
    #[wasm_bindgen(js_name = isLatched)]
    pub fn is_latched(&self, shift: &str) -> bool {
        Keys::parse(shift).is_ok_and(|keys| self.input.shifts.holds(keys))
    }

    /// Lets go of any shift on the screen that is waiting for the next key.
    #[wasm_bindgen(js_name = unlatchShifts)]
    pub fn unlatch_shifts(&mut self) {
        self.input.shifts.take_chord(Keys::NONE);
    }

    /// `switches` are named as in a script, such as `up+fire`. The pad works as the first gamepad does.
    #[wasm_bindgen(js_name = setTouchPad)]
    pub fn set_touch_pad(&mut self, switches: &str) {
        self.set_pad(Controller::TouchPad, switches);
    }

    /// Each pad's inputs are joined by `+`.
    #[wasm_bindgen(js_name = setGamepads)]
    pub fn set_gamepads(&mut self, first: &str, second: &str) {
        self.set_pad(Controller::Gamepad, first);
        self.set_pad(Controller::SecondGamepad, second);
    }

    fn set_pad(&mut self, controller: Controller, inputs: &str) {
        let names: Vec<&str> = inputs.split('+').collect();
        let commands = self.input.pads.set(controller, &names);
        self.apply(commands);
    }

    pub fn act(&mut self, action: ButtonCommand) {
        self.apply(action.command());
    }

    /// Ends an action that lasts while its button is held.
    #[wasm_bindgen(js_name = endAction)]
    pub fn end_action(&mut self, action: ButtonCommand) {
        self.apply(action.command().and_then(|command| command.on_release()));
    }

    /// Carries out the remedy of the error that is shown, or else of the info.
    pub fn mend(&mut self, is_error: bool) {
        let messages = self.session.messages();
        let message = if is_error {
            messages.error()
        } else {
            messages.info()
        };
        self.apply(
            message
                .and_then(|message| message.remedy())
                .map(Command::mending),
        );
    }

    #[wasm_bindgen(js_name = keyHelp)]
    pub fn key_help(&self) -> Vec<KeyHelp> {
        wording::key_help(&self.session)
    }

    pub fn menu(&self) -> Vec<MenuButton> {
        let items = menu::buttons(&self.session);
        items.into_iter().map(|(item, _)| item).collect()
    }

    /// Carries out the item of [`Self::menu`] that has this group and label.
    pub fn choose(&mut self, group: &str, label: &str) {
        let mut items = menu::buttons(&self.session).into_iter();
        let chosen = items.find(|(item, _)| item.group == group && item.label == label);
        self.apply(chosen.map(|(_, command)| command));
    }
}
