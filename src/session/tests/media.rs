//! The catalogue of a tape or disk, and finding what was saved on an earlier day.

use std::time::Duration;

use super::player::{Player, at_prompt, opening, storage_with};
use super::recording::replay;
use crate::basic;
use crate::dialect::Dialect;
use crate::formats::disk::builder;
use crate::machine::disk::{Dos, FileKind};
use crate::session::{Command, FilePurpose, LaunchOptions};
use crate::storage::MemoryStorage;

const CLUB_TAPE: &str = "#! zmakebas -n first -a 10\n10 PRINT \"one runs\"\n\
    #! zmakebas -n second\n10 PRINT \"two runs\"\n";

/// A storage in which "hello" has been saved twice.
fn after_two_saves() -> MemoryStorage {
    let mut player = Player::start(&MemoryStorage::default(), at_prompt());
    for (count, version) in (1..).zip(["older", "newer"]) {
        player.types(&format!(
            "10 print 6*7;\"{version}\"\nsave \"hello\" line 10\n\n"
        ));
        player.until("save", |player| {
            player.log.matches("saved \"hello\"").count() == count
        });
    }
    player.quits()
}

#[test]
fn the_newest_of_yesterdays_saves_loads_by_its_name() {
    let storage = after_two_saves();
    for has_save_tape_in in [false, true] {
        let mut player = Player::start(&storage, at_prompt());
        if has_save_tape_in {
            player.use_file(FilePurpose::InsertTape, "data/saves.tap");
        }
        player.types("load \"hello\"\n");
        player.sees("42newer");
        player.is_told("from your saves");
    }
}

#[test]
fn an_older_save_can_be_picked_or_wound_to() {
    let mut player = Player::start(&after_two_saves(), at_prompt());
    player.use_file(FilePurpose::InsertTape, "data/saves.tap");
    player.apply(Command::WindTape(0));
    player.types("load \"hello\"\n");
    player.sees("42older");
    player.apply(Command::RunFile(1));
    player.sees("42newer");
    player.apply(Command::RunFile(0));
    player.sees("42older");
}

#[test]
fn a_tapes_own_file_comes_before_a_save_of_the_same_name() {
    let storage = after_two_saves();
    storage.put(
        "game.bas",
        "#! zmakebas -n game -a 10\n10 LOAD \"hello\"\n#! zmakebas -n hello -a 10\n10 PRINT \"own\"\n",
    );
    Player::start(&storage, opening("game.bas")).sees("own");
}

#[test]
fn a_program_of_the_catalogue_runs_and_is_saved_as_a_file() {
    let mut player = Player::running(CLUB_TAPE);
    player.sees("one runs");
    player.is_told("holds 2 programs");
    player.apply(Command::RunFile(1));
    player.sees("two runs");
    assert_eq!(player.session.title(), "second");

    player.use_file(FilePurpose::SaveFile(0), "first.bas");
    assert!(player.storage.text("first.bas").contains("one runs"));
}

#[test]
fn a_recording_replays_a_change_of_tape_a_rewind_and_a_pick() {
    let storage = storage_with("10 PRINT \"ready\"\n");
    storage.put("club.bas", CLUB_TAPE);
    let options = LaunchOptions {
        record: Some("play.script".into()),
        ..opening("test.bas")
    };
    let mut player = Player::start(&storage, options);
    player.sees("0 OK");
    player.use_file(FilePurpose::InsertTape, "club.bas");
    player.apply(Command::RunFile(1));
    player.sees("two runs");
    player.apply(Command::RewindTape);
    player.types("load \"\"\n");
    player.sees("one runs");
    player.apply(Command::Screenshot);

    let storage = player.quits();
    let script = storage.text("play.script");
    for line in ["insert club.bas", "program 2", "rewind\n"] {
        assert!(script.contains(line), "{script}");
    }
    replay(&storage);
}

fn with_disk(menu: &str) -> MemoryStorage {
    let menu = basic::tokenize(menu, Dialect::Timex).unwrap().program;
    let files = [builder::file("0", FileKind::Program, 0, &menu)];
    let storage = MemoryStorage::default();
    storage.put("club.img", builder::image(Dos::Oliger, &files));
    storage
}

#[test]
fn a_save_to_a_disk_leaves_its_image_alone_and_loads_on_another_day() {
    let storage = with_disk(
        "10 PRINT \"menu\": INPUT a$: IF a$=\"s\" THEN POKE 40000,77: SAVE /\"score\"CODE 40000,1: STOP\n\
         20 LOAD /\"score\"CODE: PRINT \"best \";PEEK 40000",
    );
    let image = storage.get("club.img");
    let mut player = Player::start(&storage, opening("club.img"));
    player.types("s\n");
    player.is_told("saved \"score\" to data/saves.tap");
    let storage = player.quits();
    assert_eq!(storage.get("club.img"), image);

    let mut player = Player::start(&storage, opening("club.img"));
    player.types("l\n");
    player.sees("best 77");
}

#[test]
fn a_save_stays_on_the_disk_through_a_rewind() {
    let storage = with_disk("10 PRINT \"menu\": INPUT a$: SAVE /\"score\"CODE 40000,1");
    let mut player = Player::start(&storage, opening("club.img"));
    let count = |player: &Player| {
        player
            .session
            .operator()
            .machine()
            .drive()
            .unwrap()
            .files()
            .count()
    };
    player.sees("menu");
    player.wait(Duration::from_secs(3));
    player.types("\n");
    player.is_told("saved \"score\"");
    assert_eq!(count(&player), 2);
    player.apply(Command::RewindSeconds(2));
    assert_eq!(count(&player), 2);
}
