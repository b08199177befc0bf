//! Quitting, autosaves and resuming.

use std::time::Duration;

use super::player::{MOVES, Player, at_prompt, opening, runs_in};
use crate::machine::{Keys, Stick};
use crate::operator::typing::Stroke;
use crate::session::opening::offer::Offer;
use crate::session::{Command, FilePurpose, LaunchOptions};
use crate::storage::MemoryStorage;

#[test]
fn a_run_is_autosaved_in_one_file_as_it_goes_and_the_next_start_offers_it() {
    let mut player = Player::running(MOVES);
    player.until("autosave", |player| {
        !player.session.my_files().runs().is_empty()
    });
    assert!(player.time() < Duration::from_secs(31));
    player.types("x");
    player.sees("move x");
    let storage = player.quits();
    assert_eq!(runs_in(&storage), 1);

    let mut player = Player::start(&storage, LaunchOptions::default());
    player.sees("to Continue");
    assert_eq!(
        player.session.offer().unwrap().question,
        "Resume test.bas, played 29 s, a moment ago?"
    );
    player.apply(Command::AcceptOffer);
    player.sees("move x");
    player.types("y");
    player.sees("move y");
}

#[test]
fn a_game_that_started_by_itself_and_was_never_touched_is_not_autosaved() {
    let mut player = Player::start(&MemoryStorage::default(), LaunchOptions::default());
    player.sees("to Continue");
    assert!(runs_in(&player.quits()) == 0);
}

#[test]
fn quitting_is_refused_once_if_a_save_would_be_lost() {
    let with_unwritten_save = || {
        let mut player = Player::start(&MemoryStorage::default(), at_prompt());
        player.storage.set_read_only("data", true);
        player.types("10 rem\nsave \"mine\"\n\n");
        player.is_told("It is kept. To put it on another tape, press F2");
        player.apply(Command::Quit);
        assert!(!player.has_quit && player.log.contains("Closing again discards it"));
        player
    };
    let mut stubborn = with_unwritten_save();
    stubborn.apply(Command::Quit);
    assert!(stubborn.has_quit && stubborn.session.finish().is_err());

    let mut careful = with_unwritten_save();
    careful.use_file(FilePurpose::SaveTo, "rescued.tap");
    careful.is_told("saved \"mine\" to rescued.tap");
}

#[test]
fn each_program_keeps_its_own_last_run_however_often_others_are_used() {
    let mut player = Player::running(MOVES);
    player.storage.put("other.bas", format!("{MOVES}99 REM\n"));
    player.moves("x");
    player.use_file(FilePurpose::Open, "other.bas");
    player.moves("y");
    player.apply(Command::Reset);
    let mut storage = player.quits();
    for visit in 0..12 {
        let mut player = Player::start(&storage, at_prompt());
        player.wait(Duration::from_millis(100 * visit));
        player.types("print 6*7\n");
        player.sees("42");
        storage = player.quits();
    }
    assert_eq!(runs_in(&storage), 2 + 12);

    let mut player = Player::start(&storage, opening("test.bas"));
    for (file, screen) in [("other.bas", "move y"), ("test.bas", "move x")] {
        player.use_file(FilePurpose::Open, file);
        let is_offered = |offer: Offer| offer.question.starts_with(&format!("Resume {file}"));
        player.until(file, |player| {
            player.session.offer().is_some_and(is_offered)
        });
        player.apply(Command::AcceptOffer);
        player.sees(screen);
    }
    player.apply(Command::OpenBuiltIn("yatz"));
    player.until("YATZ", |player| player.session.title() == "yatz");
    assert_eq!(player.session.offer(), None);
}

#[test]
fn the_offer_moves_aside_when_play_begins_and_only_play_is_autosaved() {
    let mut player = Player::running(MOVES);
    player.moves("x");
    let mut player = Player::start(&player.quits(), opening("test.bas"));
    player.apply(Command::Tap(Stroke::Chord(Keys::SYMBOL)));
    player.wait(Duration::from_secs(35));
    assert!(!player.session.offer().unwrap().is_aside);
    assert_eq!(runs_in(&player.storage), 1);

    player.apply(Command::Tap(Stroke::Chord(
        Stick::One.parse("fire").unwrap(),
    )));
    assert!(player.session.offer().unwrap().is_aside);
    assert_eq!(runs_in(&player.quits()), 2);
}
