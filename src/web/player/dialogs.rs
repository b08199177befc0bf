//! What the page's dialogs for quick saves, controls and POKEs show and do.

use wasm_bindgen::prelude::*;

use super::Player;
use crate::formats::png;
use crate::machine::picture::WIDTH;
use crate::session::Command;
use crate::session::input::controls::Controller;
use crate::session::settings::controls::{INPUT_LABELS, INPUTS, KEYBOARD_INPUTS, Mapping, Scheme};
use crate::store::SLOTS;

#[wasm_bindgen(getter_with_clone)]
pub struct Slot {
    #[wasm_bindgen(readonly)]
    pub number: u8,
    /// An empty slot has neither of these.
    #[wasm_bindgen(readonly)]
    pub age: Option<String>,
    #[wasm_bindgen(readonly)]
    pub png: Option<Vec<u8>>,
    #[wasm_bindgen(readonly, js_name = isCurrent)]
    pub is_current: bool,
}

/// A list to choose from.
#[wasm_bindgen(getter_with_clone)]
pub struct Selection {
    #[wasm_bindgen(readonly)]
    pub label: String,
    #[wasm_bindgen(readonly)]
    pub options: Vec<String>,
    #[wasm_bindgen(readonly)]
    pub chosen: Option<usize>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct PokeCheckbox {
    #[wasm_bindgen(readonly)]
    pub name: String,
    #[wasm_bindgen(readonly, js_name = isOn)]
    pub is_on: bool,
    /// One for each POKE that asks for a value.
    #[wasm_bindgen(readonly)]
    pub values: Vec<u8>,
}

fn controller(is_gamepad: bool) -> Controller {
    if is_gamepad {
        Controller::Gamepad
    } else {
        Controller::Keyboard
    }
}

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(js_name = setDialogOpen)]
    pub fn set_dialog_open(&mut self, is_open: bool) {
        // A program finishes loading behind a dialog, so that the element becomes ready.
        let is_open = is_open && !self.session.is_opening();
        if is_open != self.session.is_dialog_open() {
            self.apply([Command::DialogOpen(is_open)]);
        }
    }

    pub fn slots(&self) -> Vec<Slot> {
        let slot = |number| {
            let save = self.session.quick_save_in(number);
            let picture = save
                .as_ref()
                .and_then(|save| self.session.my_files().picture_in(&save.path));
            Slot {
                number,
                age: save.map(|save| self.session.my_files().age_of(&save)),
                png: picture.and_then(|pixels| png::encode(&pixels, WIDTH).ok()),
                is_current: number == self.session.current_slot(),
            }
        };
        SLOTS.map(slot).collect()
    }

    #[wasm_bindgen(js_name = quickSave)]
    pub fn quick_save(&mut self, slot: u8) {
        self.apply([Command::QuickSave(Some(slot))]);
    }

    #[wasm_bindgen(js_name = quickLoad)]
    pub fn quick_load(&mut self, slot: u8) {
        self.apply([Command::QuickLoad(Some(slot))]);
    }

    /// Such as `O, P, SPACE`. It is empty while the program takes any text.
    #[wasm_bindgen(js_name = keysInUse)]
    pub fn keys_in_use(&self) -> String {
        self.session.keys_in_use().to_string()
    }

    /// The scheme, and then each input, of the gamepad or of the arrow keys.
    pub fn mapping(&self, is_gamepad: bool) -> Vec<Selection> {
        let (mapping, inputs) = match self.session.controls() {
            both if is_gamepad => (both.gamepad, INPUTS.len()),
            both => (both.arrows, KEYBOARD_INPUTS),
        };
        let mut rows = vec![Selection {
            label: "Start from".into(),
            options: Scheme::ALL.map(|scheme| scheme.label().into()).into(),
            chosen: Some(mapping.scheme as usize),
        }];
        for (input, label) in INPUT_LABELS.into_iter().enumerate().take(inputs) {
            let control = controller(is_gamepad).control(input);
            let targets = self.session.targets_for(control);
            rows.push(Selection {
                label: label.into(),
                chosen: targets
                    .iter()
                    .position(|target| target.1 == mapping.chosen(input)),
                options: targets.into_iter().map(|target| target.0).collect(),
            });
        }
        rows
    }

    /// `row` and `option` are indices into what [`Self::mapping`] gave.
    #[wasm_bindgen(js_name = changeMapping)]
    pub fn change_mapping(&mut self, is_gamepad: bool, row: usize, option: usize) {
        let mut both = self.session.controls();
        let mapping = if is_gamepad {
            &mut both.gamepad
        } else {
            &mut both.arrows
        };
        *mapping = match row.checked_sub(1) {
            None => Mapping::of(Scheme::ALL[option]),
            Some(input) => {
                let control = controller(is_gamepad).control(input);
                mapping.with(input, self.session.targets_for(control)[option].1)
            }
        };
        self.apply([Command::SetControls(both)]);
    }

    #[wasm_bindgen(js_name = pokeSwitches)]
    pub fn poke_switches(&self) -> Vec<PokeCheckbox> {
        let switches = self.session.poke_switches().iter();
        switches
            .map(|switch| PokeCheckbox {
                name: switch.set().name.clone(),
                is_on: switch.is_on(self.session.operator().machine()),
                values: switch.values().into(),
            })
            .collect()
    }

    /// This and [`Self::enter_poke`] give the message that they have caused.
    #[wasm_bindgen(js_name = switchPokes)]
    pub fn switch_pokes(&mut self, index: usize, is_on: bool, values: Vec<u8>) -> Option<String> {
        self.apply([Command::SwitchPokes {
            index,
            is_on,
            values,
        }]);
        self.sentence(self.session.messages().error())
    }

    #[wasm_bindgen(js_name = enterPoke)]
    pub fn enter_poke(&mut self, text: String) -> Option<String> {
        self.apply([Command::Poke(text)]);
        let messages = self.session.messages();
        self.sentence(messages.error().or(messages.info()))
    }
}
