//! Mapping the arrows and the gamepad, for each program.

use std::time::Duration;

use super::player::{Player, SETTINGS, opening, storage_with};
use crate::machine::Keys;
use crate::operator::typing::Stroke;
use crate::session::input::controls::Controller;
use crate::session::settings::controls::{
    Controls, DOWN, FIRE, LEFT, Mapping, RIGHT, START, Scheme, UP,
};
use crate::session::{Command, FilePurpose, LaunchOptions};
use crate::storage::MemoryStorage;

const READER: &str =
    "10 PRINT AT 0,0;\"key \";INKEY$;\". stick \";STICK (1,2);\" port \";IN 31;\".\": GO TO 10\n";

impl Player {
    /// Holds a control until the screen has `shown`.
    #[track_caller]
    fn holds_on(&mut self, controller: Controller, input: usize, shown: &str) {
        self.apply(Command::PressControl(controller.control(input)));
        self.sees(shown);
        self.apply(Command::ReleaseControl(controller.control(input)));
    }

    #[track_caller]
    fn holds(&mut self, input: usize, shown: &str) {
        self.holds_on(Controller::Keyboard, input, shown);
    }

    #[track_caller]
    fn is_offered_keys(&mut self, labels: &str) {
        self.until(labels, |player| {
            player.session.keys_in_use().to_string() == labels
        });
    }
}

/// A game that shows where it is, and that moves by the BASIC expressions `across` and `down`.
fn game(across: &str, down: &str) -> String {
    format!(
        "10 LET x=15: LET y=10\n20 LET k$=INKEY$: LET a={across}: LET d={down}\n\
         30 IF a OR d THEN PRINT AT y,x;\" \": LET x=x+a: LET y=y+d\n\
         40 PRINT AT y,x;\"*\": POKE 40000,x: POKE 40001,y: GO TO 20\n"
    )
}

/// Each direction of `controller` must move a `game` its own way, and no other.
#[track_caller]
fn steers(player: &mut Player, controller: Controller) {
    player.sees("*");
    let place = |player: &Player| {
        [40000, 40001].map(|at| i32::from(player.session.operator().machine().peek(at)))
    };
    player.until("start", |player| place(player)[1] > 0);
    for (input, way) in [
        (LEFT, [-1, 0]),
        (UP, [0, -1]),
        (RIGHT, [1, 0]),
        (DOWN, [0, 1]),
    ] {
        let before = place(player);
        player.apply(Command::PressControl(controller.control(input)));
        player.until("move", |player| place(player) != before);
        player.apply(Command::ReleaseControl(controller.control(input)));
        player.wait(Duration::from_millis(700));
        assert_eq!(
            [0, 1].map(|axis| (place(player)[axis] - before[axis]).signum()),
            way
        );
    }
}

fn game_of_keys([up, down, left, right]: [&str; 4]) -> String {
    game(
        &format!("(k$={right})-(k$={left})"),
        &format!("(k$={down})-(k$={up})"),
    )
}

#[test]
fn the_arrows_and_a_gamepad_steer_a_game_by_its_own_keys_with_no_set_up() {
    for keys in [
        ["\"q\"", "\"a\"", "\"o\"", "\"p\""],
        ["\"7\"", "\"6\"", "\"5\"", "\"8\""],
        ["\"9\"", "\"8\"", "\"6\"", "\"7\""],
        ["\"w\"", "\"s\"", "\"a\"", "\"d\""],
        ["CHR$ 11", "CHR$ 10", "CHR$ 8", "CHR$ 9"],
    ] {
        let mut player = Player::running(&game_of_keys(keys));
        steers(&mut player, Controller::Keyboard);
        steers(&mut player, Controller::Gamepad);
    }
}

#[test]
fn the_arrows_and_the_pad_steer_a_game_by_the_joystick_that_it_reads() {
    let stick = "STICK (1,2)";
    let mut player = Player::running(&game(
        &format!("({stick}=8)-({stick}=4)"),
        &format!("({stick}=2)-({stick}=1)"),
    ));
    steers(&mut player, Controller::Keyboard);
    steers(&mut player, Controller::TouchPad);
    player.is_told("the arrows are: Joystick 2");
    assert_eq!(
        player.session.mapping_of(Controller::SecondGamepad).scheme,
        Scheme::Joystick1
    );
}

/// It reads the rows of keys as Miner Willy does: 5 and 8 walk, and CAPS SHIFT jumps.
const MINER: &str = "10 PRINT \"any key\": PAUSE 0: CLS: LET x=9\n\
    20 IF IN 65278=30 THEN PRINT AT 0,0;\"jumped\"\n\
    30 LET x=x+(IN 61438=27)-(IN 63486=15): PRINT AT 5,0;\"at \";x;\" \": GO TO 20\n";

#[test]
fn an_arrow_presses_no_shift_in_a_game_that_jumps_at_one_even_if_held_from_the_title() {
    let mut player = Player::running(MINER);
    player.until("title", |player| {
        player.session.keys_in_use().to_string().contains("ENTER")
    });
    player.apply(Command::PressControl(Controller::Keyboard.control(RIGHT)));
    player.types("\n");
    player.holds(RIGHT, "at 20");
    assert!(!player.screen().contains("jumped"));
    player.apply(Command::Press(Stroke::Chord(Keys::CAPS)));
    player.sees("jumped");
}

#[test]
fn an_arrow_chooses_nothing_from_a_menu_and_the_player_is_told_its_keys() {
    let mut player = Player::running(
        "10 PRINT \"menu\"\n20 LET k=IN 63486: IF k<31 THEN PRINT AT 2,0;\"chose \";k\n30 GO TO 20\n",
    );
    player.is_offered_keys("1, 2, 3, 4, 5");
    player.apply(Command::PressControl(Controller::Keyboard.control(LEFT)));
    player.is_told("now reads 1, 2, 3, 4, 5. To choose the keys yourself, press Ctrl+J");
    player.wait(Duration::from_secs(2));
    assert!(!player.screen().contains("chose"));
}

#[test]
fn each_answer_to_a_question_is_offered_though_they_leave_the_same_screen() {
    let mut player = Player::running(
        "10 PRINT \"Players?\"\n20 LET k$=INKEY$: IF k$<>\"1\" AND k$<>\"2\" THEN GO TO 20\n30 CLS\n40 GO TO 40\n",
    );
    player.is_offered_keys("1, 2");
}

#[test]
fn the_arrows_edit_again_once_the_game_has_stopped() {
    let mut player = Player::running(&game_of_keys(["\"q\"", "\"a\"", "\"o\"", "\"p\""]));
    steers(&mut player, Controller::Keyboard);
    assert!(!player.session.has_program_ended());
    player.apply(Command::Tap(Stroke::Break));
    player.until("prompt", |player| player.session.has_program_ended());
    player.types("print 13");
    player.holds(LEFT, "PRINT 13");
    player.types("2\n");
    player.sees("123");

    player.apply(Command::Restart);
    player.until("new game", |player| !player.screen().contains("123"));
    steers(&mut player, Controller::Keyboard);
}

#[test]
fn a_key_that_the_player_assigns_wins_and_the_rest_stay_automatic() {
    let mut player = Player::running(&game_of_keys(["\"q\"", "\"a\"", "\"o\"", "\"p\""]));
    player.is_offered_keys("Q, O, P, A");
    let controls = Controls {
        gamepad: Mapping::of(Scheme::Automatic).with(UP, Keys::named("Z")),
        ..Controls::default()
    };
    player.apply(Command::SetControls(controls));
    player.is_told("the gamepad is: Your own keys");
    let [up, left] = [UP, LEFT].map(|input| Controller::Gamepad.control(input));
    assert_eq!(
        [up, left].map(|control| player.session.keys_for(control)),
        ["Z", "O"].map(|name| Some(Keys::named(name)))
    );
    assert_eq!(
        player.session.targets_for(up)[0],
        ("Automatic (Q)".into(), None)
    );
}

#[test]
fn the_keys_on_offer_follow_abashi_from_prompt_to_prompt() {
    let mut player = Player::start(&MemoryStorage::default(), LaunchOptions::default());
    for page in ["1/3", "2/3", "3/3"] {
        player.sees(page);
        player.wait(Duration::from_secs(2));
        player.is_offered_keys("ENTER");
        player.holds_on(Controller::Gamepad, START, "");
    }
    for (labels, typed) in [
        ("R", "r"),
        ("1, 2, 3, 4, 5, R, T", "1234"),
        ("1, 2, 3, 4, 5, 0, R, T", "0t"),
        ("SPACE", " "),
        ("SPACE, ENTER", "\n"),
        ("R", ""),
    ] {
        player.is_offered_keys(labels);
        player.wait(Duration::from_secs(3));
        assert_eq!(player.session.steering_label(Controller::Keyboard), None);
        player.types(typed);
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
        player.holds(LEFT, shown);
    }
}

#[test]
fn controls_are_remembered_for_their_own_program_alone() {
    let mut player = Player::running(READER);
    let controls = Controls {
        arrows: Mapping::of(Scheme::Kempston).with(FIRE, Keys::named("M")),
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
    player.holds(UP, "port 8.");
    player.holds(FIRE, "key m.");
    player.holds_on(Controller::Gamepad, UP, "key q.");
    player.holds_on(Controller::SecondGamepad, UP, "stick 1");
}

#[test]
fn the_arrows_of_a_released_settings_file_are_those_of_every_program() {
    let storage = storage_with(READER);
    storage.put(SETTINGS, "arrows = \"joystick2\"\n");
    let mut player = Player::start(&storage, opening("test.bas"));
    player.sees("key .");
    player.holds(UP, "stick 1");
    assert_eq!(player.session.controls().gamepad.scheme, Scheme::Automatic);

    player.apply(Command::SetControls(Controls::of(Scheme::Qaop)));
    player.apply(Command::MakeControlsUsual);
    player.apply(Command::Reset);
    assert_eq!(player.session.controls(), Controls::of(Scheme::Qaop));
}

#[test]
fn a_game_whose_cartridge_takes_the_roms_addresses_gets_its_keys() {
    // An LROS that starts at 5, and runs through the interrupt's address. Then: DI; LD A,DF; IN A,(FE); LD (4000),A; JR back to the LD A.
    let mut cartridge = vec![0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 1, 5, 0, 0xFE];
    cartridge.resize(9 + 0x40, 0);
    cartridge.extend([0xF3, 0x3E, 0xDF, 0xDB, 0xFE, 0x32, 0x00, 0x40, 0x18, 0xF7]);
    cartridge.resize(9 + 8192, 0);
    let storage = MemoryStorage::default();
    storage.put("game.dck", cartridge);
    let mut player = Player::start(&storage, opening("game.dck"));
    let row = |player: &Player| player.session.operator().machine().peek(0x4000) & 0x1F;
    player.until("start", |player| row(player) == 0x1F);
    player.types("p");
    player.until("key", |player| row(player) == 0x1E);
}

#[test]
fn a_program_that_takes_only_capitals_is_offered_those() {
    let mut player = Player::running("10 IF INKEY$<>\"Y\" THEN GO TO 10\n20 PRINT \"yes\"\n");
    player.is_offered_keys("CAPS+Y");
}

#[test]
fn two_keys_of_no_convention_steer_if_they_move_something_left_and_right() {
    let mut player = Player::running(&game_of_keys(["\"1\"", "\"q\"", "\"g\"", "\"h\""]));
    steers(&mut player, Controller::Keyboard);
}

#[test]
fn the_answers_of_a_quiz_are_not_taken_for_directions() {
    let mut player = Player::running(
        "10 LET k$=INKEY$: IF k$>=\"a\" AND k$<=\"d\" THEN PRINT AT 5,0;k$\n20 GO TO 10\n",
    );
    player.is_offered_keys("A, D, C, B");
    assert_eq!(player.session.steering_label(Controller::Keyboard), None);
}
