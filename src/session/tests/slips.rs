//! Presses that the player did not mean, and quick ones that they did.

use std::time::Duration;

use super::player::{Player, opening, storage_with};
use super::recording::replay;
use crate::operator::typing::Stroke;
use crate::session::{Command, LaunchOptions};
use crate::storage::MemoryStorage;

/// Longer than two rolls take in the edition of 1988.
const TWO_ROLLS: Duration = Duration::from_secs(18);
const MOMENT: Duration = Duration::from_millis(80);
const SECOND: Duration = Duration::from_secs(1);

impl Player {
    /// Presses each key for a moment, with a moment between them.
    fn taps(&mut self, text: &str) {
        for code in text.replace('\n', "\r").bytes() {
            for command in [Command::Press, Command::Release] {
                self.apply(command(Stroke::of_code(code)));
                self.wait(MOMENT);
            }
        }
    }

    fn reaches_the_first_roll(mut self) -> Self {
        self.sees("to Continue");
        self.taps("\n\n\n");
        self.sees("R=Roll");
        self.wait(SECOND);
        self
    }

    /// The row of the score card that flashes in yellow.
    fn cursor_row(&self) -> Option<u16> {
        let machine = self.session.operator().machine();
        (1..22).find(|row| machine.peek(0x5800 + 32 * row) & 0xB8 == 0xB0)
    }
}

fn our_edition() -> Player {
    Player::start(&MemoryStorage::default(), LaunchOptions::default()).reaches_the_first_roll()
}

fn edition_of_1988() -> Player {
    let (folder, storage) = (
        std::env::var("TS2068_ABASHI_1988"),
        MemoryStorage::default(),
    );
    storage.put(
        "1988.bas",
        std::fs::read(folder.unwrap() + "/abashi.bas").unwrap(),
    );
    Player::start(&storage, opening("1988.bas")).reaches_the_first_roll()
}

fn double_taps_spend_one_roll_each(mut player: Player) {
    player.taps("rr");
    player.wait(TWO_ROLLS);
    player.sees("Roll 2");
    // With every die held, the roll is as short as one can be.
    player.taps("12345");
    player.wait(3 * SECOND);
    player.taps("rrr");
    player.wait(TWO_ROLLS);
    assert!(
        player.screen().contains("Roll 3") && !player.screen().contains("Third"),
        "{}",
        player.screen()
    );
}

fn keys_typed_ahead_all_count(mut player: Player) {
    player.taps(&format!("rt{}", " ".repeat(15)));
    player.sees("Register Score");
    player.until("empty queue", |player| {
        !player.session.operator().typist().has_work()
    });
    player.wait(SECOND);
    // The cursor has gone past all 13 boxes, and on to the second.
    assert_eq!(player.cursor_row(), Some(2));
}

fn presses_in_a_pause_spend_nothing(mut player: Player) {
    player.apply(Command::Pause);
    player.taps("r r r");
    player.is_told("keys do nothing while the machine is paused");
    player.apply(Command::Pause);
    player.wait(TWO_ROLLS);
    player.sees("Roll 1");
}

#[test]
fn a_slip_costs_no_roll_in_our_edition() {
    double_taps_spend_one_roll_each(our_edition());
    keys_typed_ahead_all_count(our_edition());
    presses_in_a_pause_spend_nothing(our_edition());
}

#[test]
#[ignore = "needs TS2068_ABASHI_1988"]
fn a_slip_costs_no_roll_in_the_edition_of_1988() {
    double_taps_spend_one_roll_each(edition_of_1988());
    keys_typed_ahead_all_count(edition_of_1988());
    presses_in_a_pause_spend_nothing(edition_of_1988());
}

#[test]
fn a_double_tap_is_a_slip_even_when_the_waiting_is_skipped() {
    let mut player = our_edition();
    player.apply(Command::SKIP_WAITING);
    double_taps_spend_one_roll_each(player);
}

#[test]
fn a_second_roll_can_be_typed_ahead_on_purpose() {
    let mut player = our_edition();
    player.taps("r");
    player.wait(SECOND);
    player.taps("r");
    player.sees("Roll 3");
}

#[test]
fn double_letters_that_are_typed_ahead_of_an_input_are_kept() {
    let mut player =
        Player::running("10 PRINT \"wait\": BEEP 3,0: INPUT a$: PRINT \"[\";a$;\"]\"\n");
    player.sees("wait");
    player.taps("bookkeeper 100\n");
    player.sees("[bookkeeper 100]");
}

#[test]
fn a_recording_drops_the_same_press_when_it_is_replayed() {
    let listing = "10 LET k$=INKEY$: IF k$=\"\" THEN GO TO 10\n20 PRINT k$;: BEEP 1,0: GO TO 10\n";
    let options = LaunchOptions {
        record: Some("play.script".into()),
        ..opening("test.bas")
    };
    let mut player = Player::start(&storage_with(listing), options);
    player.sees("Program");
    player.taps("aab");
    player.wait(4 * SECOND);
    player.sees("\nab ");
    player.apply(Command::Screenshot);
    replay(&player.quits());
}
