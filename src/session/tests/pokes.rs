//! POKEs that are typed, and POK files.

use std::time::Duration;

use super::player::{Player, opening, storage_with};
use super::recording::replay;
use crate::formats::compressed;
use crate::session::{Command, FilePurpose, LaunchOptions};

const GAME: &str = "10 POKE 40000,3\n20 PRINT AT 0,0;\"lives \";PEEK 40000;\" level \";PEEK 40001;\".\": GO TO 20\n";
const POK: &str = "NMany lives\r\nZ 8 40000 200 0\r\nNLevel\r\nZ 8 40001 256 0\r\nNMusic\r\nZ 4 50000 1 0\r\nY\r\n";

fn switch(index: usize, is_on: bool, value: u8) -> Command {
    Command::SwitchPokes {
        index,
        is_on,
        values: vec![value],
    }
}

fn is_on(player: &Player, index: usize) -> bool {
    player.session.poke_switches()[index].is_on(player.session.operator().machine())
}

#[test]
fn a_poke_is_typed_as_a_magazine_prints_it() {
    let mut player = Player::running(GAME);
    player.sees("lives 3 level 0.");
    player.apply(Command::Poke("POKE 40000,9: POKE 0x9C41, $10".into()));
    player.sees("lives 9 level 16.");
    player.is_told("40000 held 3 and now holds 9");
    for (text, cause) in [
        ("40000", "an address and a value"),
        ("70000,1", "70000 is no address"),
        ("40000,256", "256 is no value"),
        ("0,1", "0 is in ROM"),
    ] {
        player.apply(Command::Poke(text.into()));
        player.is_told(cause);
    }
    player.apply(Command::Poke("40002,5:100,1:40003,6".into()));
    player.is_told("100 is in ROM, which a POKE cannot change. Nothing was poked");
    assert_eq!(player.session.operator().peek(40002, 2), [0, 0]);
}

#[test]
fn the_pok_file_beside_a_game_gives_switches_that_follow_a_rewind() {
    let storage = storage_with(GAME);
    storage.put("test.pok", POK);
    let mut player = Player::start(&storage, opening("test.bas"));
    player.is_told("test.pok has POKEs for this program");
    player.wait(Duration::from_secs(2));
    player.apply(switch(0, true, 0));
    player.apply(switch(1, true, 7));
    player.apply(switch(1, true, 8));
    player.sees("lives 200 level 8.");
    player.apply(switch(1, false, 8));
    player.sees("lives 200 level 0.");
    assert!(is_on(&player, 0) && !is_on(&player, 1));
    player.apply(Command::RewindSeconds(1));
    assert!(!is_on(&player, 0));
    player.apply(switch(2, true, 0));
    player.is_told("\"Music\" is for a 128K Spectrum");
}

#[test]
fn an_opened_pok_file_leaves_the_game_running_and_goes_with_it() {
    let mut player = Player::running(GAME);
    player.sees("lives 3");
    player
        .storage
        .put("bad.txt", "Na\nM 8 1 1 1\nZ 8 99999 1 1\n");
    player.use_file(FilePurpose::Open, "bad.txt");
    player.is_told("bad.txt: row 3: 99999 is no address");
    player.storage.put("pokes.txt", POK);
    player.use_file(FilePurpose::Open, "pokes.txt");
    player.apply(switch(0, true, 0));
    player.sees("lives 200");
    player.apply(Command::OpenBuiltIn("yatz"));
    player.sees("Roll 1");
    assert!(player.session.poke_switches().is_empty());
}

#[test]
fn a_recording_repeats_a_poke() {
    let options = LaunchOptions {
        record: Some("play.script".into()),
        ..opening("test.bas")
    };
    let mut player = Player::start(&storage_with(GAME), options);
    player.sees("lives 3");
    player.apply(Command::Poke("40000,9".into()));
    player.sees("lives 9");
    player.apply(Command::AddScreenshotCheck);
    replay(&player.quits());
}

#[test]
fn a_pok_file_in_the_games_zip_is_found_and_each_of_its_values_is_asked_for() {
    let storage = storage_with("");
    let files = [
        ("game.bas", GAME),
        (
            "cheats/trainer.pok",
            "NBoth\nM 8 40000 256 0\nZ 8 40001 256 0\nY",
        ),
    ];
    let files = files.map(|(name, text)| (name.to_string(), text.into()));
    storage.put("game.zip", compressed::zip(&files).unwrap());
    let mut player = Player::start(&storage, opening("game.zip"));
    player.is_told("trainer.pok has POKEs for this program");
    player.sees("lives 3 level 0.");
    player.apply(Command::SwitchPokes {
        index: 0,
        is_on: true,
        values: vec![5, 6],
    });
    player.sees("lives 5 level 6.");
}
