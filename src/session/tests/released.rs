//! What earlier releases stored, under a title alone, opens whole.

use std::path::Path;
use std::{env, fs};

use super::player::{Player, SETTINGS, at_prompt, opening, runs_in};
use super::shelf::{COUNTER, storage_of};
use crate::session::command::MyFilesCommand;
use crate::session::{Command, FilePurpose, LaunchOptions};
use crate::storage::MemoryStorage;

/// Two programs of one title, and ten runs and a quick save that are known only by that title.
fn with_old_files() -> MemoryStorage {
    let storage = storage_of([
        ("a/game.bas", COUNTER.into()),
        ("b/game.bas", format!("5 REM\n{COUNTER}").into()),
    ]);
    let mut player = Player::scoring(&storage_of([("game.bas", COUNTER.into())]), "game.bas", 500);
    player.use_file(FilePurpose::SaveSnapshot, "old.szx");
    let snapshot = player.storage.get("old.szx").unwrap();
    for date in 1_700_000_000_000_u64..1_700_000_000_010 {
        storage.put(format!("data/resume/{date}-game.bas.szx"), snapshot.clone());
    }
    storage.put("data/slots/3/1700000000000-game.bas.szx", snapshot);
    storage
}

#[test]
fn ten_old_autosaves_of_one_program_outlast_the_playing_of_another() {
    let storage = with_old_files();
    storage.put("other.bas", COUNTER);
    assert_eq!(
        runs_in(&Player::scoring(&storage, "other.bas", 1).quits()),
        11
    );
}

#[test]
fn an_old_slot_goes_to_the_first_program_of_its_title_to_be_opened() {
    let storage = with_old_files();
    for (file, has_it) in [
        ("b/game.bas", true),
        ("a/game.bas", false),
        ("b/game.bas", true),
    ] {
        let mut player = Player::start(&storage, opening(file));
        player.sees("SCORE 0.");
        assert_eq!(player.session.quick_save_in(3).is_some(), has_it);
        assert_eq!(player.session.offer().is_some(), has_it);
    }
    assert_eq!(runs_in(&storage), 10);
}

#[test]
fn an_old_run_that_is_resumed_with_no_file_has_its_slots_and_later_meets_its_program() {
    let mut player = Player::start(&with_old_files(), LaunchOptions::default());
    player.apply(Command::AcceptOffer);
    player.apply(Command::QuickLoad(None));
    player.is_told("loaded slot 3");
    player.types("1\n");
    player.sees("SCORE 501.");
    let mut player = Player::start(&player.quits(), opening("a/game.bas"));
    player.apply(Command::AcceptOffer);
    player.sees("SCORE 501.");
}

#[test]
#[ignore = "needs TS2068_RELEASED_04B53C1"]
fn the_released_data_folder_and_settings_open_whole() {
    let (folder, storage) = (
        env::var("TS2068_RELEASED_04B53C1").unwrap(),
        MemoryStorage::default(),
    );
    for entry in walkdir::WalkDir::new(&folder)
        .into_iter()
        .map(Result::unwrap)
    {
        if let Ok(bytes) = fs::read(entry.path()) {
            storage.put(
                entry.path().strip_prefix(Path::new(&folder)).unwrap(),
                bytes,
            );
        }
    }
    storage.put(SETTINGS, storage.get("settings.toml").unwrap());
    let mut player = Player::start(&storage, opening("counter.bas"));
    player.apply(Command::AcceptOffer);
    player.sees("SCORE 525");
    assert_eq!(player.session.controls().arrows.to_string(), "qaop fire=M");
    player.apply(Command::QuickLoad(None));
    player.sees("SCORE 500");
    player.apply(Command::MyFiles(MyFilesCommand::Open(
        player.row("BASIC", "Run").path,
    )));
    assert_eq!(
        (player.session.title(), player.session.messages().error()),
        ("BASIC", None)
    );

    let mut player = Player::start(&player.quits(), at_prompt());
    player.types("load \"mine\"\nrun\n");
    player.sees("kept program");
    assert!(player.row("Earlier saves", "mine.tap").is_stored);
}

#[test]
fn the_built_in_abashi_is_the_program_that_earlier_releases_saved_for() {
    let mut player = Player::start(&MemoryStorage::default(), LaunchOptions::default());
    player.sees("to Continue");
    let program = player.session.operator().launch().program;
    assert_eq!(program.to_string(), "b31db705a749ff04");
}
