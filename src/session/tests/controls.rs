//! Mapping the arrows and the gamepad, for each program.

use super::player::{Player, SETTINGS, opening, storage_with};
use crate::machine::{Keys, Stick};
use crate::operator::typing::Stroke;
use crate::session::settings::controls::{Controls, Mapping, Scheme};
use crate::session::{Command, FilePurpose};

const READER: &str =
    "10 PRINT AT 0,0;\"key \";INKEY$;\". stick \";STICK (1,2);\" port \";IN 31;\".\": GO TO 10\n";

impl Player {
    /// Does what a front end does for an arrow key.
    fn holds(&mut self, arrow: &str, shown: &str) {
        let keys = self.session.controls().arrows.keys_for_key(arrow).unwrap();
        self.apply(Command::Press(Stroke::Chord(keys)));
        self.sees(shown);
        self.apply(Command::Release(Stroke::Chord(keys)));
    }
}

#[test]
fn the_arrows_press_keys_either_joystick_or_a_kempston_that_is_then_attached() {
    let mut player = Player::running(READER);
    player.sees("key .");
    for (scheme, shown) in [
        (Scheme::Qaop, "key o."),
        (Scheme::Digits, "key 5."),
        (Scheme::Joystick2, "stick 4"),
        (Scheme::Kempston, "port 2."),
    ] {
        player.apply(Command::SetControls(Controls::of(scheme)));
        player.holds("left", shown);
    }
}

#[test]
fn controls_are_remembered_for_their_own_program_alone() {
    let mut player = Player::running(READER);
    let controls = Controls {
        arrows: Mapping::of(Scheme::Kempston).with(4, Keys::named("M")),
        gamepad: Mapping::of(Scheme::Qaop),
    };
    player.apply(Command::SetControls(controls));
    let id = player.session.operator().launch().program;
    player.storage.put("other.bas", "10 PRINT \"other\"\n");
    player.use_file(FilePurpose::Open, "other.bas");
    player.until("other", |player| player.session.title() == "other.bas");
    assert_eq!(player.session.controls(), Controls::default());
    player.apply(Command::NextArrows);
    let storage = player.quits();
    let row =
        format!("\"test.bas #{id}\" = {{ arrows = \"kempston fire=M\", gamepad = \"qaop\" }}");
    assert!(
        storage.text(SETTINGS).contains(&row),
        "{}",
        storage.text(SETTINGS)
    );

    let mut player = Player::start(&storage, opening("test.bas"));
    player.sees("key .");
    player.holds("up", "port 8.");
    player.holds("fire", "key m.");
    let [first, second] = player.session.controls().gamepads();
    assert_eq!(first.keys_of(["up", "fire2"]), Keys::named("Q+SPACE"));
    assert_eq!(Ok(second.keys_of(["up"])), Stick::Two.parse("up"));
}

#[test]
fn the_arrows_of_a_released_settings_file_are_those_of_every_program() {
    let storage = storage_with(READER);
    storage.put(SETTINGS, "arrows = \"joystick2\"\n");
    let mut player = Player::start(&storage, opening("test.bas"));
    player.sees("key .");
    player.holds("up", "stick 1");
    assert_eq!(player.session.controls().gamepad.scheme, Scheme::Joystick1);

    player.apply(Command::SetControls(Controls::of(Scheme::Qaop)));
    player.apply(Command::MakeControlsUsual);
    player.apply(Command::Reset);
    assert_eq!(player.session.controls(), Controls::of(Scheme::Qaop));
}
