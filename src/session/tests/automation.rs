//! What a web page does with a session.

use std::time::Duration;

use super::player::{MOVES, Player, at_prompt, storage_with};
use crate::basic;
use crate::session::automation::LinkedLaunch;
use crate::session::{Command, Event};
use crate::storage::{MemoryStorage, Storage};

fn presenting(storage: &MemoryStorage, file: &str, is_paused: bool) -> Player {
    let mut player = Player::start(storage, at_prompt());
    player
        .session
        .open_linked(file.as_ref(), &LinkedLaunch::default(), is_paused);
    player.until("start", |player| !player.session.is_opening());
    player
}

fn type_now(player: &mut Player, text: &str) {
    player
        .session
        .type_now(&basic::characters(text).unwrap())
        .unwrap();
}

#[test]
fn a_paused_program_moves_only_when_the_page_runs_it() {
    let listing = "10 PAUSE 30: PRINT PEEK 40000: INPUT a: PRINT a*2\n";
    let mut player = presenting(&storage_with(listing), "test.bas", true);
    player.session.poke(40000, &[77]);
    player.wait(Duration::from_secs(2));
    assert_eq!(player.screen().trim(), "Program: test");

    player.session.run_now(40);
    assert!(player.screen().contains("77"));
    type_now(&mut player, "21\n");
    assert!(player.screen().contains("42"));
}

#[test]
fn a_page_is_told_where_basic_stopped() {
    let mut player = presenting(&storage_with("10 PAUSE 5\n20 PRINT a\n"), "test.bas", true);
    player.session.run_now(30);
    let lines = player
        .session
        .take_events()
        .into_iter()
        .filter_map(|event| match event {
            Event::BasicError(report) => report.line,
            _ => None,
        });
    assert_eq!(lines.collect::<Vec<_>>(), [20]);
}

#[test]
fn a_page_offers_the_last_run_of_its_own_program_and_of_no_other() {
    let storage = storage_with(MOVES);
    let mut player = presenting(&storage, "test.bas", false);
    player.session.store_now();
    assert!(player.session.my_files().runs().is_empty());
    type_now(&mut player, "x");
    player.session.store_now();

    assert_eq!(presenting(&storage, "yatz", false).session.offer(), None);
    let mut again = presenting(&storage, "test.bas", false);
    again.apply(Command::AcceptOffer);
    again.sees("move x");
}

#[test]
fn load_finds_earlier_saves_in_any_order_and_gives_up_on_a_name_that_is_missing() {
    let storage = MemoryStorage::default();
    for name in ["one", "two"] {
        let mut player = Player::running(&format!(
            "10 SAVE \"{name}\" LINE 20\n20 PRINT \"is {name}\"\n"
        ));
        player.types("\n");
        player.is_told("saved");
        storage.put(
            format!(
                "data/saves/{}-0.tap",
                storage.list("data/saves".as_ref()).len()
            ),
            player.storage.get("data/saves.tap").unwrap(),
        );
    }
    let mut player = Player::start(&storage, at_prompt());
    for name in ["one", "two", "one"] {
        player.types(&format!("cls: load \"{name}\"\n"));
        player.sees(&format!("is {name}"));
    }
    player.types("load \"three\"\n");
    player.is_told("tape");
    assert!(!player.screen().contains("0 OK"));
}
