//! Choosing the controls on the screen that suit what the program is reading now.

use wasm_bindgen::prelude::*;

use crate::machine::Keys;
use crate::session::Session;
use crate::session::input::controls::Controller;
use crate::session::settings::controls::{FIRE, Mapping, Scheme};

/// The sets of keys of each built-in game, in the form of the element's `keys` attribute. Within a set
/// each key keeps its place from one prompt to the next, so that no key moves under a thumb.
const KEY_SETS: [(&str, &[&str]); 2] = [
    (
        "abashi",
        &[
            "1 2 3 4 5 0=Release R=Roll T=Stop SPACE ENTER",
            "P=Play_again S=Save_the_program Q=Quit",
        ],
    ),
    ("yatz", &["5=Left 8=Right SPACE=Hide R=Roll S=Score ENTER"]),
];
/// YATZ reads these too. Its Q is left to the keyboard, where a slip will not end the game.
const UNSHOWN_KEYS: &str = "6 7 Q";

#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum PanelTab {
    Keys = "keys",
    Keyboard = "keyboard",
    Joystick = "joystick",
}

/// Each list is in the form of the element's `keys` attribute.
#[derive(Clone, PartialEq)]
pub struct TouchControls {
    /// The tab to show until the user chooses one.
    pub tab: PanelTab,
    pub keys: String,
    /// Those of `keys` that are there only to keep their place.
    pub idle_keys: String,
    /// The keys that the program reads and the pad does not press.
    pub keys_beside_pad: String,
}

fn keys_in(list: &str) -> impl Iterator<Item = Keys> {
    list.split(' ')
        .filter_map(|word| Keys::parse(word.split('=').next()?).ok())
}

fn list_of(keys: impl Iterator<Item = Keys>) -> String {
    keys.map(|keys| keys.names()).collect::<Vec<_>>().join(" ")
}

/// A built-in game is known by the start of its title, so that its tape and its listing count too.
fn built_in_set(session: &Session) -> Option<&'static str> {
    let title = session.title().to_ascii_lowercase();
    let (_, sets) = KEY_SETS.iter().find(|(game, _)| title.starts_with(game))?;
    let has_all_in_use = |set: &&str| {
        let has = |used: &Keys| {
            keys_in(set)
                .chain(keys_in(UNSHOWN_KEYS))
                .any(|keys| keys == used.without_shifts())
        };
        session.keys_in_use().keys().iter().all(has)
    };
    if session.has_program_ended() {
        return None;
    }
    sets.iter().copied().find(has_all_in_use)
}

impl TouchControls {
    pub fn of(session: &Session) -> Self {
        let in_use = session.keys_in_use().keys().iter().copied();
        let pad = Controller::TouchPad;
        let steers = session.steering_label(pad).is_some();
        let is_on_pad =
            |keys: Keys| (0..=FIRE).any(|input| session.keys_for(pad.control(input)) == Some(keys));
        let keys_beside_pad = list_of(in_use.clone().filter(|&keys| !(steers && is_on_pad(keys))));
        if let Some(set) = built_in_set(session) {
            // Until a new prompt has been surveyed, no key is known to be idle.
            let is_known = keys_in(set).any(|keys| session.responds_to(keys));
            let is_idle = |&keys: &Keys| is_known && !session.responds_to(keys);
            return Self {
                tab: PanelTab::Keys,
                keys: set.into(),
                idle_keys: list_of(keys_in(set).filter(is_idle)),
                keys_beside_pad,
            };
        }
        let keys = list_of(in_use);
        let is_automatic = session.mapping_of(pad) == Mapping::of(Scheme::Automatic);
        let tab = if keys.is_empty() && !(steers && is_automatic) {
            PanelTab::Keyboard
        } else if steers {
            PanelTab::Joystick
        } else {
            PanelTab::Keys
        };
        Self {
            tab,
            keys,
            idle_keys: String::new(),
            keys_beside_pad,
        }
    }
}
