//! Choosing the model, a cartridge and the Kempston joystick while playing.

use std::time::Duration;

use super::player::{Player, at_prompt, opening, storage_with};
use super::recording::replay;
use crate::machine::{Model, Stick};
use crate::operator::typing::Stroke;
use crate::session::{Command, FilePurpose, LaunchOptions};

const SHOWS_CARTRIDGE: &str =
    "10 OUT 244,32: PRINT AT 9,0;\"<\";PEEK 40960;\" \";IN 31;\">  \": GO TO 10\n";

/// 8 KB of the number 42 at address 40960, with no header that would start it.
fn data_cartridge() -> Vec<u8> {
    [&[0, 0, 0, 0, 0, 0, 2, 0, 0][..], &[42; 0x2000]].concat()
}

#[test]
fn a_tc_2068_runs_50_frames_a_second_and_is_remembered() {
    let mut player = Player::running("10 PRINT \"hello\"\n");
    player.apply(Command::Machine(&Model::TC2068));
    player.sees("hello");
    assert_eq!(player.session.caption(), "test.bas (TC 2068)");
    player.wait(Duration::from_secs(1));
    let before = player.session.operator().machine().frames();
    player.wait(Duration::from_secs(2));
    assert!((99..=102).contains(&(player.session.operator().machine().frames() - before)));
    let again = Player::start(&player.quits(), at_prompt());
    assert_eq!(again.session.caption(), "BASIC (TC 2068)");
}

#[test]
fn a_cartridge_the_kempston_and_the_model_replay_from_a_recording() {
    let storage = storage_with(SHOWS_CARTRIDGE);
    storage.put("data.dck", data_cartridge());
    let options = LaunchOptions {
        record: Some("play.script".into()),
        ..opening("data.dck")
    };
    let mut player = Player::start(&storage, options);
    player.use_file(FilePurpose::Open, "test.bas");
    player.sees("<42 255>");
    assert_eq!(player.session.caption(), "test.bas (data.dck)");
    player.apply(Command::Screenshot);

    player.apply(Command::Machine(&Model::TC2068));
    player.apply(Command::Kempston);
    player.apply(Command::Press(Stroke::Chord(
        Stick::One.parse("up").unwrap(),
    )));
    player.sees("<42 8>");
    player.apply(Command::Screenshot);

    player.apply(Command::EjectCartridge);
    player.use_file(FilePurpose::Open, "test.bas");
    player.sees("<255 0>");
    player.apply(Command::Screenshot);
    let storage = player.quits();
    assert_eq!(
        storage
            .text("play.script")
            .matches("expect-screenshot")
            .count(),
        3
    );
    replay(&storage);
}
