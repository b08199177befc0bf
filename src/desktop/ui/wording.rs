//! The session's messages in the window's terms.

use crate::message::Message;
use crate::session::command::Terms;
use crate::session::{Command, Session};

/// A remedy is a key, or else a place in the menus.
pub fn sentence(session: &Session, message: &Message) -> String {
    let terms = Terms::of(session);
    let means = message.remedy().map(Command::mending).and_then(|command| {
        let by_menu = || Some(format!("choose {}", terms.menu_path(&command)?));
        terms.by_key(&command).or_else(by_menu)
    });
    terms.sentence(message, means.as_deref())
}

/// Such as `Rewind (hold F7)`, for a button that has only a sign or a short name.
pub fn tooltip(session: &Session, command: &Command) -> String {
    let terms = Terms::of(session);
    let label = terms.row(command).map_or("", |row| row.label);
    match terms.by_key(command) {
        Some(key) => format!("{label} ({})", key.trim_start_matches("press ")),
        None => label.into(),
    }
}
