//! Quick saves, their slots, and undoing them.

use std::time::Duration;

use super::player::{MOVES, Player, opening};
use crate::machine::picture::WIDTH;
use crate::session::{Command, FilePurpose};

impl Player {
    pub(super) fn moves(&mut self, key: &str) {
        self.types(key);
        self.sees(&format!("move {key}"));
    }
}

#[test]
fn a_quick_load_goes_back_and_can_be_undone_and_done_again() {
    let mut player = Player::running(MOVES);
    player.apply(Command::QuickLoad(None));
    player.is_told("this program has no quick save in slot 1");
    player.moves("a");
    player.apply(Command::QuickSave(None));
    player.moves("b");
    for (command, screen) in [
        (Command::QuickLoad(None), "move a"),
        (Command::Undo, "move b"),
        (Command::Undo, "move a"),
    ] {
        player.apply(command);
        player.sees(screen);
    }
    player.moves("c");
    assert_eq!(player.session.title(), "test.bas");
}

#[test]
fn a_save_that_was_meant_as_a_load_can_be_undone() {
    let mut player = Player::running(MOVES);
    player.moves("a");
    player.apply(Command::QuickSave(None));
    player.moves("b");
    player.apply(Command::QuickSave(None));
    player.apply(Command::Undo);
    player.apply(Command::QuickLoad(None));
    player.sees("move a");
    assert_eq!(
        player.session.storage().list("data/slots/1".as_ref()).len(),
        1
    );
}

#[test]
fn each_program_has_slots_of_its_own_with_a_picture_and_a_time() {
    let mut player = Player::running(&format!("5 BORDER 2\n{MOVES}"));
    player.moves("a");
    player.apply(Command::QuickSave(Some(2)));
    player.moves("b");
    player.apply(Command::QuickSave(Some(5)));
    player.apply(Command::OpenBuiltIn("yatz"));
    player.until("YATZ", |player| player.session.title() == "yatz");
    assert!(player.session.quick_save_in(5).is_none());

    let mut player = Player::start(&player.quits(), opening("test.bas"));
    player.wait(Duration::from_secs(1));
    assert_eq!(player.session.current_slot(), 5);
    let save = player.session.quick_save_in(2).unwrap();
    assert_eq!(player.session.my_files().age_of(&save), "a moment ago");
    let mut older = save.clone();
    older.label.date -= Duration::from_secs(300);
    assert_eq!(player.session.my_files().age_of(&older), "5 minutes ago");
    let picture = player.session.my_files().picture_in(&save.path).unwrap();
    assert!(matches!(picture[WIDTH + 1], [0x80..=0xFF, 0, 0]));
    player.apply(Command::QuickLoad(Some(2)));
    player.sees("move a");
    assert_eq!(
        (player.session.current_slot(), player.session.offer()),
        (2, None)
    );
}

#[test]
fn a_save_that_fails_keeps_the_old_one_and_a_damaged_one_keeps_the_game() {
    let mut player = Player::running(MOVES);
    player.moves("a");
    player.apply(Command::QuickSave(None));
    player.moves("b");
    player.storage.set_read_only("data", true);
    player.apply(Command::QuickSave(None));
    player.is_told("is not stored");
    let mut other = Player::start(&player.storage, opening("test.bas"));
    other.apply(Command::QuickLoad(None));
    other.sees("move a");
    player.storage.set_read_only("data", false);
    player.is_told("everything is stored now");

    let path = player.session.quick_save_in(1).unwrap().path;
    player.storage.put(path.to_str().unwrap(), b"ZXST\x01");
    player.apply(Command::QuickLoad(None));
    player.until("error", |player| {
        player.session.messages().error().is_some()
    });
    player.moves("c");
}

#[test]
fn a_load_is_not_undone_from_within_another_program() {
    let mut player = Player::running(MOVES);
    player.storage.put("other.bas", "10 PRINT \"other\"\n");
    player.moves("a");
    player.apply(Command::QuickSave(None));
    player.apply(Command::QuickLoad(None));
    player.use_file(FilePurpose::Open, "other.bas");
    player.apply(Command::Undo);
    player.is_told("no quick load or save to undo");
    player.sees("other");
}
