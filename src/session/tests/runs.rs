//! Nothing is dropped without being chosen.

use std::time::Duration;

use super::player::{Player, at_prompt, opening, runs_in};
use super::shelf::{COUNTER, own_rom, storage_of};
use crate::machine::Model;
use crate::session::command::MyFilesCommand;
use crate::session::{Command, FilePurpose, LaunchOptions};
use crate::storage::{MemoryStorage, Storage};

fn with_counter() -> MemoryStorage {
    storage_of([
        ("counter.bas", COUNTER.into()),
        ("other.bas", format!("5 REM\n{COUNTER}").into()),
    ])
}

#[test]
fn stray_keys_neither_drop_a_long_run_nor_take_its_place_as_the_offer() {
    let storage = Player::scoring(&with_counter(), "counter.bas", 9000).quits();
    for options in [
        opening("counter.bas"),
        opening("counter.bas"),
        LaunchOptions::default(),
    ] {
        let mut player = Player::start(&storage, options);
        player.wait(Duration::from_secs(2));
        if player.session.title() == "counter.bas" {
            player.types("1");
        }
        let offer = player.session.offer().unwrap();
        assert!(
            player
                .session
                .my_files()
                .picture_in(&offer.run.path)
                .is_some()
        );
        assert!(
            offer
                .question
                .starts_with("Resume counter.bas, played 1 s,"),
            "{}",
            offer.question
        );
        player.apply(Command::AcceptOffer);
        player.sees("SCORE 9000.");
        player.quits();
    }
    assert_eq!(runs_in(&storage), 3);
}

#[test]
fn each_visit_to_the_prompt_is_kept() {
    let storage = MemoryStorage::default();
    for visit in 1..=3 {
        let mut player = Player::start(&storage, at_prompt());
        player.types(&format!("10 print \"visit \";{visit}\n"));
        player.sees("10>PRINT");
        player.quits();
    }
    let mut player = Player::start(&storage, at_prompt());
    for (run, visit) in player.session.my_files().runs().into_iter().zip([3, 2, 1]) {
        player.apply(Command::MyFiles(MyFilesCommand::Open(run.path)));
        player.types("run\n");
        player.sees(&format!("visit {visit}"));
    }
    assert_eq!(runs_in(&player.quits()), 3);
}

#[test]
fn what_was_played_last_is_offered_though_a_forgotten_instance_closes_later() {
    let storage = with_counter();
    let mut forgotten = Player::start(&storage, LaunchOptions::default());
    forgotten.sees("to Continue");
    forgotten.types("\n");
    forgotten.sees("2/3");
    Player::scoring(&storage, "counter.bas", 5).quits();
    forgotten.wait(Duration::from_secs(40));
    let mut player = Player::start(&forgotten.quits(), LaunchOptions::default());
    player.apply(Command::AcceptOffer);
    player.sees("SCORE 5.");
}

#[test]
fn two_instances_that_resume_one_run_each_keep_their_own() {
    let storage = Player::scoring(&with_counter(), "counter.bas", 100).quits();
    let players = [1, 2].map(|more| {
        let mut player = Player::start(&storage, opening("counter.bas"));
        player.apply(Command::AcceptOffer);
        player.types(&format!("{more}\n"));
        player.sees(&format!("SCORE 10{more}."));
        player
    });
    for player in players {
        player.quits();
    }
    assert_eq!(runs_in(&storage), 2);
}

#[test]
fn a_game_whose_sound_moves_the_mic_bit_is_saved_autosaved_and_rewound() {
    let listing = "10 OUT 254,31: OUT 254,7: PRINT AT 0,0;\"at \";INT ((PEEK 23672+256*PEEK 23673-t)/60);\".\": GO TO 10\n";
    let storage = storage_of([(
        "mic.bas",
        format!("5 LET t=PEEK 23672+256*PEEK 23673\n{listing}").into(),
    )]);
    let mut player = Player::start(&storage, opening("mic.bas"));
    player.sees("at 5.");
    player.apply(Command::QuickSave(None));
    assert!(player.log.contains("saved in slot 1"));
    player.until("an autosave", |player| runs_in(&player.storage) == 1);
    player.sees("at 40.");
    player.apply(Command::RewindSeconds(2));
    assert!(
        ["at 37.", "at 38."]
            .iter()
            .any(|time| player.screen().contains(time)),
        "{}",
        player.screen()
    );
}

#[test]
fn a_rewind_into_the_last_program_keeps_both_runs_and_goes_on_with_the_first() {
    let mut player = Player::scoring(&with_counter(), "counter.bas", 1);
    player.wait(Duration::from_secs(10));
    player.use_file(FilePurpose::Open, "other.bas");
    player.scores(2);
    player.apply(Command::RewindSeconds(5));
    player.sees("SCORE 1.");
    assert_eq!(player.session.title(), "counter.bas");
    let storage = player.quits();
    assert_eq!(runs_in(&storage), 2);
    let mut player = Player::start(&storage, opening("other.bas"));
    player.apply(Command::AcceptOffer);
    player.sees("SCORE 2.");
}

#[test]
fn a_quick_save_that_is_undone_can_be_brought_back_then_or_later() {
    let mut player = Player::scoring(&with_counter(), "counter.bas", 7);
    player.apply(Command::QuickSave(None));
    player.types("1\n");
    player.sees("SCORE 8.");
    player.apply(Command::Undo);
    assert!(player.session.quick_save_in(1).is_none());
    player.apply(Command::Undo);
    assert!(
        player.session.quick_save_in(1).is_some() && player.session.my_files().runs().is_empty()
    );
    player.apply(Command::Undo);

    let mut player = Player::start(&player.quits(), opening("counter.bas"));
    player.apply(Command::MyFiles(MyFilesCommand::Open(
        player.session.my_files().runs()[1].path.clone(),
    )));
    player.sees("SCORE 7.");
}

#[test]
fn choosing_the_model_or_the_rom_that_is_running_changes_nothing() {
    let storage = with_counter();
    storage.put("own.rom", own_rom());
    let mut player = Player::scoring(&storage, "counter.bas", 7);
    player.apply(Command::Machine(&Model::TS2068));
    player.apply(Command::BuiltInRom);
    player.wait(Duration::from_secs(2));
    assert!(player.screen().contains("SCORE 7."));
    player.use_file(FilePurpose::Rom, "own.rom");
    player.scores(8);
    player.use_file(FilePurpose::Rom, "own.rom");
    player.wait(Duration::from_secs(2));
    assert!(player.screen().contains("SCORE 8."));
}

#[test]
fn a_run_that_cannot_be_stored_is_shown_as_such_and_stored_once_there_is_room() {
    let mut player = Player::scoring(&with_counter(), "counter.bas", 7);
    player.storage.set_read_only("data", true);
    player.apply(Command::Reset);
    player.wait(Duration::from_secs(20));
    assert!(
        player
            .session
            .messages()
            .risk()
            .unwrap()
            .text()
            .contains("not stored")
    );
    assert!(!player.row("counter.bas", "Run").is_stored);
    player.apply(Command::Quit);
    assert!(!player.has_quit);

    player.storage.set_read_only("data", false);
    player.is_told("everything is stored now");
    assert_eq!(player.session.messages().error(), None);
    let mut player = Player::start(&player.storage, opening("counter.bas"));
    player.apply(Command::AcceptOffer);
    player.sees("SCORE 7.");
}

#[test]
fn past_the_room_for_runs_those_with_the_least_play_go_first() {
    let storage = with_counter();
    for (score, seconds) in [(1, 20), (2, 2), (3, 10), (4, 0)] {
        let mut player = Player::scoring(&storage, "counter.bas", score);
        player.wait(Duration::from_secs(seconds));
        player.quits();
        let size = storage
            .stamp(&storage.list("data/resume".as_ref())[0])
            .unwrap()
            .size;
        storage.set_room_for_runs(size * 7 / 2);
    }
    let runs = Player::start(&storage, at_prompt())
        .session
        .my_files()
        .runs();
    let tens_of_seconds: Vec<u64> = runs
        .iter()
        .map(|run| run.label.play.unwrap().seconds / 10)
        .collect();
    assert_eq!(tens_of_seconds, [0, 1, 2]);
    assert!(runs[0].label.play.unwrap().seconds < 2);
}

#[test]
fn a_quick_load_leaves_the_run_in_my_files_and_further_tries_add_no_more() {
    let storage = with_counter();
    let mut player = Player::start(&storage, opening("counter.bas"));
    player.scores(1);
    player.apply(Command::QuickSave(None));
    for _ in 0..4 {
        player.types("9000\n");
        player.sees("SCORE 9001.");
        player.apply(Command::QuickLoad(None));
        player.sees("SCORE 1.");
    }
    let mut player = Player::start(&player.quits(), at_prompt());
    let runs = player.session.my_files().runs();
    assert_eq!(runs.len(), 2);
    player.apply(Command::MyFiles(MyFilesCommand::Open(runs[1].path.clone())));
    player.sees("SCORE 9001.");
}
