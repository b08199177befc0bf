//! The session's messages and keys in the page's terms.

use wasm_bindgen::prelude::*;

use crate::message::Message;
use crate::session::command::Terms;
use crate::session::{Command, Session};

/// Tab must move the focus, so this stands in for it.
pub const EDIT_KEY: &str = "F2";
const PAGE_KEYS: [[&str; 2]; 3] = [
    ["Move on to the buttons", "Tab"],
    ["Keep a program in My files", "save \"name\""],
    ["Load it again", "load \"name\""],
];

#[wasm_bindgen(getter_with_clone)]
#[derive(Clone, PartialEq)]
pub struct ShownMessage {
    #[wasm_bindgen(readonly)]
    pub text: String,
    /// The label of a button that carries out its remedy.
    #[wasm_bindgen(readonly)]
    pub remedy: Option<String>,
}

impl ShownMessage {
    pub fn of(session: &Session, message: &Message) -> Self {
        let terms = Terms::of(session);
        let row = message
            .remedy()
            .and_then(|remedy| terms.row(&Command::mending(remedy)));
        let (means, remedy) = match row.map(|row| (&row.command, row.label)) {
            None => (None, None),
            // A button in the message would be gone before the user had let go of it.
            Some((command, label)) if command.on_release().is_some() => {
                (Some(format!("hold the {label} button")), None)
            }
            Some((Command::ChooseFile(purpose), _)) => (None, Some(purpose.title().into())),
            Some((_, label)) => (None, Some(label.into())),
        };
        Self {
            text: terms.sentence(message, means.as_deref()),
            remedy,
        }
    }
}

/// One line in the list of keys.
#[wasm_bindgen(getter_with_clone)]
pub struct KeyHelp {
    #[wasm_bindgen(readonly)]
    pub heading: String,
    #[wasm_bindgen(readonly)]
    pub job: String,
    #[wasm_bindgen(readonly)]
    pub keys: String,
}

pub fn key_help(session: &Session) -> Vec<KeyHelp> {
    let mut groups = Terms::of(session).key_groups(EDIT_KEY);
    // Typing is what a visitor needs first.
    groups.rotate_right(1);
    groups[0]
        .rows
        .extend(PAGE_KEYS.map(|row| row.map(String::from)));
    let lines = groups.into_iter().flat_map(|group| {
        group.rows.into_iter().map(|[job, keys]| KeyHelp {
            heading: group.heading.into(),
            job,
            keys,
        })
    });
    lines.collect()
}
