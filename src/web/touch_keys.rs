//! What is written on the keys that the page shows for fingers.

use wasm_bindgen::prelude::*;

use crate::machine::Keys;
use crate::operator::typing::legends::ROWS;

/// Whether `names` is a key, or keys joined by `+`, as in a script.
#[wasm_bindgen(js_name = isChord)]
pub fn is_chord(names: &str) -> bool {
    Keys::parse(names).is_ok()
}

/// The legends of a letter or a digit.
#[wasm_bindgen(getter_with_clone)]
pub struct TouchKey {
    #[wasm_bindgen(readonly)]
    pub row: usize,
    #[wasm_bindgen(readonly)]
    pub name: String,
    #[wasm_bindgen(readonly)]
    pub main: String,
    #[wasm_bindgen(readonly)]
    pub symbol: String,
    #[wasm_bindgen(readonly)]
    pub above: String,
    #[wasm_bindgen(readonly)]
    pub below: String,
}

#[wasm_bindgen(js_name = keyCaps)]
pub fn key_caps() -> Vec<TouchKey> {
    let rows = ROWS.into_iter().enumerate();
    rows.flat_map(|(row, caps)| {
        caps.iter().map(move |cap| TouchKey {
            row,
            name: cap.name.into(),
            main: cap.main.into(),
            symbol: cap.with_symbol.into(),
            above: cap.extended.into(),
            below: cap.extended_with_symbol.into(),
        })
    })
    .collect()
}
