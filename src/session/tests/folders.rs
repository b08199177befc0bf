//! Outputs that are sent to a folder which does not exist yet.

use super::player::{MOVES, Player, opening, storage_with};
use crate::session::{Command, FilePurpose, LaunchOptions};

#[test]
fn a_recording_makes_its_folder() {
    let storage = storage_with(MOVES);
    storage.set_missing("tests");
    let options = LaunchOptions {
        record: Some("tests/played.script".into()),
        ..opening("test.bas")
    };
    let mut player = Player::start(&storage, options);
    player.types("a");
    player.sees("move a");
    let script = player.quits().text("tests/played.script");
    assert!(script.contains("tap \"a\""), "{script}");
}

#[test]
fn a_save_a_printout_and_a_gif_make_their_folders() {
    let storage = storage_with("10 LPRINT \"done\": SAVE \"game\"\n");
    for folder in ["tapes", "paper", "films"] {
        storage.set_missing(folder);
    }
    let mut player = Player::start_with(&storage, opening("test.bas"), |operator, outputs| {
        outputs.save_to("tapes/mine.tap".into());
        outputs.print_to(operator, "paper/out.png".into());
    });
    player.use_file(FilePurpose::RecordGif, "films/a.gif");
    player.sees("Start tape");
    player.types("\n");
    player.is_told("saved \"game\" to tapes/mine.tap");
    player.is_told("printed to paper/out.png");
    player.apply(Command::StopRecordingGif);
    player.is_told("wrote films/a.gif");
}
