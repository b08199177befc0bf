//! Choosing the model, Spectrum mode, a cartridge and the Kempston joystick while playing.

use std::time::Duration;

use super::player::{Player, SETTINGS, at_prompt, opening, storage_with};
use super::recording::replay;
use super::shelf::mock_spectrum_rom;
use crate::machine::{Model, Stick};
use crate::operator::typing::Stroke;
use crate::session::{Command, FilePurpose, LaunchOptions};
use crate::storage::MemoryStorage;

const INSTALLED_ROM: &str = "share/spectrum-roms/48.rom";
const SHOWS_CARTRIDGE: &str =
    "10 OUT 244,32: PRINT AT 9,0;\"<\";PEEK 40960;\" \";IN 31;\">  \": GO TO 10\n";

/// 8 KB of the number 42 at address 40960, with no header that would start it.
fn data_cartridge() -> Vec<u8> {
    [&[0, 0, 0, 0, 0, 0, 2, 0, 0][..], &[42; 0x2000]].concat()
}

#[test]
fn a_tc_2068_runs_50_frames_a_second_and_is_remembered() {
    let mut player = Player::running("10 PRINT \"hello\"\n");
    player.apply(Command::Machine(&Model::TC2068));
    player.sees("hello");
    assert_eq!(player.session.caption(), "test.bas (TC 2068)");
    player.wait(Duration::from_secs(1));
    let before = player.session.operator().machine().frames();
    player.wait(Duration::from_secs(2));
    assert!((99..=102).contains(&(player.session.operator().machine().frames() - before)));
    let again = Player::start(&player.quits(), at_prompt());
    assert_eq!(again.session.caption(), "BASIC (TC 2068)");
}

#[test]
fn spectrum_mode_needs_a_rom_and_remembers_the_one_that_is_chosen() {
    let storage = MemoryStorage::default();
    let mut player = Player::start(&storage, LaunchOptions::default());
    player.sees("to Continue");
    player.apply(Command::SpectrumMode);
    player.is_told("no Spectrum ROM");
    assert_eq!(player.session.caption(), "abashi");

    storage.put(INSTALLED_ROM, mock_spectrum_rom());
    storage.put("mine.rom", mock_spectrum_rom());
    player.use_file(FilePurpose::Rom, "mine.rom");
    assert_eq!(player.session.caption(), "BASIC (Spectrum mode, mine.rom)");
    player.apply(Command::OpenBuiltIn("yatz"));
    player.until("YATZ", |player| player.session.caption() == "yatz");

    let mut again = Player::start(&player.quits(), at_prompt());
    again.apply(Command::SpectrumMode);
    again.is_told("mine.rom");
    assert!(!storage.text(SETTINGS).contains("\nrom"));
    again.apply(Command::SpectrumMode);
    assert_eq!(again.session.caption(), "BASIC");
}

#[test]
fn a_spectrums_snapshot_runs_as_a_tc_2048_and_the_next_tape_on_the_2068() {
    let storage = storage_with("10 PRINT \"hello\"\n");
    // An SNA whose stack, at 9000, returns into the ROM.
    let mut snapshot = vec![0; 27 + 0xC000];
    snapshot[24] = 0x90;
    storage.put("game.sna", snapshot);
    let mut player = Player::start(&storage, opening("game.sna"));
    player.is_told("stopped inside a Spectrum's ROM");
    player.until("an offer", |player| player.session.offer().is_some());

    storage.put(INSTALLED_ROM, mock_spectrum_rom());
    player.use_file(FilePurpose::Open, "game.sna");
    assert_eq!(
        player.session.caption(),
        "game.sna (TC 2048, Sinclair's ROM)"
    );
    player.use_file(FilePurpose::Open, "test.bas");
    player.sees("hello");
    assert_eq!(
        (player.session.caption(), player.session.offer()),
        ("test.bas".into(), None)
    );
}

#[test]
#[ignore = "needs Debian's opense-basic"]
fn a_spectrums_tape_is_offered_again_and_runs_on_opense() {
    let storage = storage_with("10 CLEAR 24999: PRINT \"it\";\" runs\"\n");
    let rom = "share/spectrum-roms/opense.rom";
    storage.put(rom, std::fs::read(format!("/usr/{rom}")).unwrap());
    let mut player = Player::start(&storage, opening("test.bas"));
    player.until("an offer", |player| player.session.offer().is_some());
    player.apply(Command::AcceptOffer);
    player.sees("it runs");
    assert_eq!(
        player.session.caption(),
        "test.bas (Spectrum mode, OpenSE BASIC)"
    );
    assert_eq!(player.session.offer(), None);
}

#[test]
fn a_cartridge_the_kempston_and_the_model_replay_from_a_recording() {
    let storage = storage_with(SHOWS_CARTRIDGE);
    storage.put("data.dck", data_cartridge());
    let options = LaunchOptions {
        record: Some("play.script".into()),
        ..opening("data.dck")
    };
    let mut player = Player::start(&storage, options);
    player.use_file(FilePurpose::Open, "test.bas");
    player.sees("<42 255>");
    assert_eq!(player.session.caption(), "test.bas (data.dck)");
    player.apply(Command::Screenshot);

    player.apply(Command::Machine(&Model::TC2068));
    player.apply(Command::Kempston);
    player.apply(Command::Press(Stroke::Chord(
        Stick::One.parse("up").unwrap(),
    )));
    player.sees("<42 8>");
    player.apply(Command::Screenshot);

    player.apply(Command::EjectCartridge);
    player.use_file(FilePurpose::Open, "test.bas");
    player.sees("<255 0>");
    player.apply(Command::Screenshot);
    let storage = player.quits();
    assert_eq!(
        storage
            .text("play.script")
            .matches("expect-screenshot")
            .count(),
        3
    );
    replay(&storage);
}
