//! The machine waits while the user chooses a file.

use std::path::Path;
use std::time::Duration;

use super::player::{Player, opening, storage_with};
use crate::session::{Command, FilePurpose, LaunchOptions};

const COUNTER: &str = "10 FOR i=1 TO 1e6: PRINT AT 0,0;\"count \";i;\".\": NEXT i\n";
const WHILE_CHOOSING: Duration = Duration::from_secs(5);

fn frames(player: &Player) -> u64 {
    player.session.operator().machine().frames()
}

#[test]
fn a_snapshot_holds_the_moment_at_which_it_was_asked_for() {
    let mut player = Player::running(COUNTER);
    player.sees("count 20.");
    player.use_file(FilePurpose::SaveSnapshot, "asked.szx");
    let asked_at = frames(&player);

    player.apply(Command::DialogOpen(true));
    player.wait(WHILE_CHOOSING);
    assert_eq!(player.session.status(), "Paused while a dialog is open");
    player.use_file(FilePurpose::SaveSnapshot, "chosen.szx");
    player.apply(Command::DialogOpen(false));
    let read = |name| player.session.storage().read(Path::new(name)).unwrap();
    assert!(read("chosen.szx") == read("asked.szx"));

    // The time under the dialog is not made up.
    player.advance();
    assert!(frames(&player) <= asked_at + 2);
    player.sees("count 30.");
}

#[test]
fn a_machine_that_was_paused_is_still_paused_after_a_dialog() {
    let mut player = Player::running(COUNTER);
    player.sees("count 20.");
    player.apply(Command::Pause);
    let paused_at = frames(&player);
    player.apply(Command::DialogOpen(true));
    player.apply(Command::DialogOpen(false));
    player.wait(WHILE_CHOOSING);
    assert_eq!(frames(&player), paused_at);
}

#[test]
fn a_watched_file_does_not_replace_the_machine_under_a_dialog() {
    let options = LaunchOptions {
        watches: true,
        ..opening("test.bas")
    };
    let mut player = Player::start(&storage_with(COUNTER), options);
    player.sees("count 20.");
    player.apply(Command::DialogOpen(true));
    player.storage.put("test.bas", "10 PRINT \"edited\"\n");
    player.wait(WHILE_CHOOSING);
    assert!(player.screen().contains("count 20."));
    player.apply(Command::DialogOpen(false));
    player.sees("edited");
}
