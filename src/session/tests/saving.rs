//! SAVE and the printer lose nothing, whatever goes wrong.

use super::player::{Player, SETTINGS, at_prompt, opening, storage_with};
use crate::session::{Command, FilePurpose};
use crate::storage::MemoryStorage;

const TAPE: &str = "data/saves.tap";

#[test]
fn a_save_goes_to_the_data_folder_at_once_and_loads_from_there() {
    let mut player = Player::running("10 SAVE \"mine\" LINE 20\n20 PRINT \"again\"\n");
    player.types("\n");
    player.is_told("saved \"mine\" to data/saves.tap");

    let mut next = Player::start(&player.storage, at_prompt());
    next.use_file(FilePurpose::InsertTape, TAPE);
    next.types("load \"mine\"\n");
    next.sees("again");
}

#[test]
fn a_failed_save_is_kept_and_written_with_the_next() {
    let mut player = Player::running("10 SAVE \"one\": PRINT \"alive\": SAVE \"two\"\n");
    player.storage.set_read_only("data", true);
    player.types("\n");
    player.is_told("SAVE failed");
    player.sees("alive");

    player.storage.set_read_only("data", false);
    player.types("\n");
    player.is_told("saved \"two\"");
    let tape = player.storage.text(TAPE);
    assert!(tape.contains("one       ") && tape.contains("two       "));
    assert_eq!(player.session.messages().error(), None);
}

/// The SAVE has put out its header as pulses, and is some way into its data.
fn in_the_middle_of_a_save() -> Player {
    let storage = storage_with("10 PRINT \"ready\": PAUSE 30: CLS: SAVE \"c\" CODE 0,3000\n");
    let mut player = Player::start_with(&storage, opening("test.bas"), |operator, _| {
        operator.use_real_tape()
    });
    player.sees("Start tape");
    player.types("\n");
    for is_saving in [true, false, true] {
        player.until("pulses", |player| {
            player.session.operator().machine().is_saving_pulses() == is_saving
        });
    }
    player.wait(std::time::Duration::from_secs(4));
    assert_eq!(storage.get(TAPE), None);
    player
}

#[test]
fn quitting_in_the_middle_of_a_save_finishes_it() {
    let storage = in_the_middle_of_a_save().quits();
    assert_eq!(storage.get(TAPE).unwrap().len(), 21 + 3004);
}

#[test]
fn rewinding_in_the_middle_of_a_save_goes_to_before_it_and_stores_nothing() {
    let mut player = in_the_middle_of_a_save();
    player.apply(Command::RewindSeconds(1));
    player.is_told("\"c\" was interrupted");
    player.sees("Start tape");
    assert_eq!(player.quits().get(TAPE), None);
}

#[test]
fn a_printout_goes_to_the_data_folder_and_new_paper_to_a_new_file() {
    let mut player = Player::running("10 LPRINT \"first\": PAUSE 0: LPRINT \"second\"\n");
    player.is_told("printed to data/printout-1.png");
    player.apply(Command::TearOffPaper);
    player.types("\n");
    player.is_told("printed to data/printout-2.png");
    assert_eq!(player.storage.text("data/printout-1.txt"), "first\n");
    assert_eq!(player.storage.text("data/printout-2.txt"), "second\n");
}

#[test]
fn two_sessions_keep_both_printouts_and_each_others_settings() {
    let storage = MemoryStorage::default();
    storage.put(SETTINGS, "# Mine\nhas-seen-help = true # long ago\n");
    let players = ["first", "second"].map(|word| {
        let file = format!("{word}.bas");
        storage.put(&file, format!("10 LPRINT \"{word}\"\n"));
        Player::start(&storage, opening(&file))
    });
    for (mut player, setting) in players
        .into_iter()
        .zip([Command::SKIP_WAITING, Command::MUTE])
    {
        player.apply(setting);
        player.is_told("printed to");
    }
    assert_eq!(storage.text("data/printout-1.txt"), "first\n");
    assert_eq!(storage.text("data/printout-2.txt"), "second\n");
    let settings = storage.text(SETTINGS);
    for kept in [
        "# Mine",
        "# long ago",
        "skip-waiting = true",
        "muted = true",
        "first.bas",
        "second.bas",
    ] {
        assert!(settings.contains(kept), "{settings}");
    }
}
