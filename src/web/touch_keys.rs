//! What is written on the keys that the page shows for fingers.

use wasm_bindgen::prelude::*;

use crate::machine::Keys;
use crate::operator::typing::legends::ROWS;
use crate::session::Session;

/// Every key that each built-in game uses.
const LARGE_KEYS: [(&str, &str); 2] = [
    (
        "abashi",
        "1 2 3 4 5 0=Release R=Roll T=Stop SPACE ENTER P=Play S=Save Q=Quit",
    ),
    (
        "yatz",
        "5=Left 8=Right SPACE=Hide R=Roll S=Score ENTER Q=Quit",
    ),
];

/// The keys that the program is reading. A built-in game is known by the start of its title, so that
/// its tape and its listing get the labels too.
pub fn large_keys_for(session: &Session) -> String {
    let title = session.title().to_ascii_lowercase();
    let game = LARGE_KEYS.iter().find(|(game, _)| title.starts_with(game));
    let labelled = |keys: &Keys| {
        let mut words = game.into_iter().flat_map(|game| game.1.split(' '));
        let word = words.find(|word| word.split('=').next() == Some(&keys.names()));
        word.map_or(keys.names(), String::from)
    };
    let words: Vec<String> = session.keys_in_use().keys().iter().map(labelled).collect();
    words.join(" ")
}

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
