//! Speed, pausing, rewind, typing and settings.

use std::time::Duration;

use super::player::{MOVES, Player, SETTINGS, at_prompt};
use crate::session::{Change, Command, LaunchOptions, Message};
use crate::storage::MemoryStorage;

const SECOND: Duration = Duration::from_secs(1);

/// The frames that run in two seconds.
fn frames_run(player: &mut Player) -> u64 {
    let before = player.session.operator().machine().frames();
    player.wait(2 * SECOND);
    player.session.operator().machine().frames() - before
}

#[test]
fn the_machine_keeps_its_speed_and_is_silent_when_that_is_fast() {
    let mut player = Player::running("10 PRINT \"tune\"\n20 BEEP 10,0: GO TO 20\n");
    player.sees("tune");
    assert!((119..=122).contains(&frames_run(&mut player)));
    assert!(player.audible_ticks > 100);

    player.apply(Command::FastForward);
    player.audible_ticks = 0;
    assert!((8 * 119..=8 * 122).contains(&frames_run(&mut player)));
    assert_eq!(player.audible_ticks, 0);

    player.apply(Command::EndFastForward);
    player.apply(Command::Set(Change::Speed(50)));
    assert!((59..=62).contains(&frames_run(&mut player)));
    player.apply(Command::Pause);
    assert_eq!(
        (frames_run(&mut player), player.session.status()),
        (0, "Paused".into())
    );
}

#[test]
fn the_waiting_is_skipped_and_that_is_remembered() {
    // At true speed this takes 100 seconds, which is longer than a story may wait.
    let mut player = Player::running("10 FOR i=1 TO 10: BEEP 10,0: NEXT i: PRINT \"done\"\n");
    player.apply(Command::SKIP_WAITING);
    player.sees("done");
    assert!(
        player
            .storage
            .text(SETTINGS)
            .contains("skip-waiting = true")
    );
}

#[test]
fn rewind_takes_back_a_move_and_a_reset_but_not_a_save() {
    let mut player = Player::running(MOVES);
    player.wait(SECOND);
    player.types("as\n");
    player.is_told("saved");
    player.sees("move s");
    player.apply(Command::Reset);
    player.sees("TS 2068 BASIC");

    player.apply(Command::Rewind);
    player.until("start", |player| {
        player.screen().contains("Program: test") && !player.screen().contains("move")
    });
    player.apply(Command::EndRewind);
    player.types("b");
    player.sees("move b");
    assert_eq!(player.session.title(), "test.bas");
    assert!(player.storage.text("data/saves.tap").contains("game"));
}

#[test]
fn a_pasted_listing_is_entered_and_a_bad_one_is_refused() {
    let mut player = Player::start(&MemoryStorage::default(), at_prompt());
    player.apply(Command::PasteText("10 PRINT \"1\n".into()));
    player.is_told("nothing was typed");
    player.apply(Command::PasteText("10 PRINT 6*7\nrun\n".into()));
    player.sees("42");
}

#[test]
fn an_info_goes_by_itself_and_an_error_stays_until_it_is_dismissed() {
    let mut player = Player::start(&MemoryStorage::default(), at_prompt());
    player.apply(Command::Show(Message::news("a\x1b[2J")));
    player.apply(Command::Show(Message::error("trouble")));
    assert_eq!(
        player.session.messages().info().map(Message::text),
        Some("a\\u{1b}[2J")
    );
    player.until("end of the info", |player| {
        player.session.messages().info().is_none()
    });
    assert!(player.time() > 7 * SECOND);
    assert_eq!(
        player.session.messages().error().map(Message::text),
        Some("trouble")
    );
    player.apply(Command::DismissError);
    assert_eq!(player.session.messages().error(), None);
}

#[test]
fn the_volume_is_stored_when_the_slider_is_let_go() {
    let mut player = Player::start(&MemoryStorage::default(), at_prompt());
    player.apply(Command::PreviewVolume(30));
    player.wait(SECOND);
    assert_eq!(
        (
            player.session.settings().volume,
            player.storage.get(SETTINGS)
        ),
        (30, None)
    );
    player.apply(Command::Set(Change::Volume(30)));
    assert!(player.storage.text(SETTINGS).contains("volume = 30"));
}

#[test]
fn damaged_settings_are_reported_and_kept() {
    let (storage, damaged) = (MemoryStorage::default(), "volume = 40\nspeed = fast\n");
    storage.put(SETTINGS, damaged);
    let mut player = Player::start(&storage, LaunchOptions::default());
    player.sees("to Continue");
    assert!(
        player
            .session
            .messages()
            .error()
            .unwrap()
            .text()
            .contains("settings.toml: row 2")
    );
    player.apply(Command::SKIP_WAITING);
    assert_eq!(player.quits().text(SETTINGS), damaged);
}
