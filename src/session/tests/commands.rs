//! The commands' rows, as a front end uses them.

use super::player::{Player, at_prompt};
use crate::session::Command;
use crate::session::command::{RowKind, Terms};
use crate::storage::MemoryStorage;

#[test]
fn every_shortcut_gives_its_own_command() {
    let player = Player::start(&MemoryStorage::default(), at_prompt());
    let terms = Terms::of(&player.session);
    // F12 is one key with two labels: the screenshot becomes a check while a script is recorded.
    for row in terms
        .rows()
        .filter(|row| row.command != Command::AddScreenshotCheck)
    {
        for shortcut in row.keys.split_whitespace() {
            let key = shortcut.rsplit('+').next().unwrap();
            let found =
                terms.command_of_key(key, shortcut.contains("Ctrl+"), shortcut.contains("Shift+"));
            assert!(found.as_ref() == Some(&row.command), "{shortcut}");
        }
    }
    // A game may have the player holding Shift.
    assert!(terms.command_of_key("F7", false, true) == Some(Command::Rewind));
    assert!(terms.command_of_key("S", false, true).is_none());
}

#[test]
fn every_toggle_shows_that_it_has_been_switched() {
    let mut player = Player::start(&MemoryStorage::default(), at_prompt());
    let rows = Terms::of(&player.session)
        .rows()
        .filter(|row| row.kind == RowKind::Toggle);
    for row in rows.collect::<Vec<_>>() {
        for is_on in [true, false] {
            player.apply(row.command.clone());
            assert_eq!(row.is_on(&player.session), is_on, "{}", row.label);
        }
    }
}
