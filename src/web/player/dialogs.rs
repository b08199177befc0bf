//! What the page's dialogs for quick saves, controls and POKEs show and do.

use wasm_bindgen::prelude::*;

use super::Player;
use crate::formats::png;
use crate::machine::Keys;
use crate::machine::picture::WIDTH;
use crate::operator::typing::legends::{OTHER_KEYS, ROWS};
use crate::session::Command;
use crate::session::settings::controls::{
    self, INPUT_LABELS, INPUTS, KEYBOARD_INPUTS, Mapping, Scheme,
};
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
pub struct CheatSwitch {
    #[wasm_bindgen(readonly)]
    pub name: String,
    #[wasm_bindgen(readonly, js_name = isOn)]
    pub is_on: bool,
    /// Only a cheat that asks for a value has one.
    #[wasm_bindgen(readonly)]
    pub value: Option<u8>,
}

/// All that an input can be made to press. `current` may be a chord, such as a cursor key.
fn targets(current: Keys) -> Vec<Keys> {
    let names = ROWS
        .into_iter()
        .flatten()
        .map(|cap| cap.name)
        .chain(OTHER_KEYS);
    let mut targets: Vec<Keys> = names.map(Keys::named).collect();
    for scheme in Scheme::ALL.into_iter().filter(|own| own.stick().is_some()) {
        targets.extend((0..KEYBOARD_INPUTS).map(|input| Mapping::of(scheme).keys(input)));
    }
    targets.push(Keys::NONE);
    if !targets.contains(&current) {
        targets.push(current);
    }
    targets
}

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(js_name = setDialogOpen)]
    pub fn set_dialog_open(&mut self, is_open: bool) {
        self.apply([Command::DialogOpen(is_open)]);
    }

    pub fn slots(&self) -> Vec<Slot> {
        let slot = |number| {
            let save = self.session.quick_save_in(number);
            let picture = save
                .as_ref()
                .and_then(|save| self.session.picture_in(&save.path));
            Slot {
                number,
                age: save.map(|save| self.session.age_of(&save)),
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

    /// The scheme, and then each input, of the gamepad or of the arrow keys.
    pub fn mapping(&self, is_gamepad: bool) -> Vec<Selection> {
        let (own, inputs) = match self.session.controls() {
            both if is_gamepad => (both.gamepad, INPUTS.len()),
            both => (both.arrows, KEYBOARD_INPUTS),
        };
        let mut rows = vec![Selection {
            label: "Start from".into(),
            options: Scheme::ALL.map(|scheme| scheme.label().into()).into(),
            chosen: Some(own.scheme as usize),
        }];
        for (input, label) in INPUT_LABELS.into_iter().enumerate().take(inputs) {
            let targets = targets(own.keys(input));
            let is_mapped = is_gamepad || own.keys_for_key(INPUTS[input]).is_some();
            rows.push(Selection {
                label: label.into(),
                chosen: targets
                    .iter()
                    .position(|&keys| is_mapped && keys == own.keys(input)),
                options: targets.into_iter().map(controls::target_label).collect(),
            });
        }
        rows
    }

    /// `row` and `option` are indices into what [`Self::mapping`] gave.
    #[wasm_bindgen(js_name = changeMapping)]
    pub fn change_mapping(&mut self, is_gamepad: bool, row: usize, option: usize) {
        let mut both = self.session.controls();
        let own = if is_gamepad {
            &mut both.gamepad
        } else {
            &mut both.arrows
        };
        *own = match row.checked_sub(1) {
            None => Mapping::of(Scheme::ALL[option]),
            Some(input) => own.with(input, targets(own.keys(input))[option]),
        };
        self.apply([Command::SetControls(both)]);
    }

    pub fn cheats(&self) -> Vec<CheatSwitch> {
        let cheats = self.session.cheats().iter();
        cheats
            .map(|cheat| CheatSwitch {
                name: cheat.trainer.name.clone(),
                is_on: self.session.is_cheat_on(cheat),
                value: cheat.trainer.asks_for_value().then_some(cheat.value),
            })
            .collect()
    }

    /// This and [`Self::enter_poke`] give the message that they have caused.
    #[wasm_bindgen(js_name = switchCheat)]
    pub fn switch_cheat(&mut self, index: usize, is_on: bool, value: u8) -> Option<String> {
        self.apply([Command::SwitchCheat {
            index,
            is_on,
            value,
        }]);
        self.session.messages().error().map(String::from)
    }

    #[wasm_bindgen(js_name = enterPoke)]
    pub fn enter_poke(&mut self, text: String) -> Option<String> {
        self.apply([Command::Poke(text)]);
        let messages = self.session.messages();
        messages.error().or(messages.info()).map(String::from)
    }
}
