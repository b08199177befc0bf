//! Opening a program gives the same machine, whatever came before.

use super::player::{Player, SETTINGS, at_prompt, opening};
use super::shelf::{COUNTER, game_cartridge, own_rom, storage_of};
use crate::firmware::rom;
use crate::machine::{AddOn, Model};
use crate::session::settings::controls::{Controls, Scheme};
use crate::session::{Command, FilePurpose, LaunchOptions};

#[test]
fn no_choice_breaks_a_built_in_game_and_a_built_in_game_ends_no_choice() {
    let storage = storage_of([("game.dck", game_cartridge(COUNTER))]);
    let inserting = Command::UseFile(FilePurpose::InsertCartridge, "game.dck".into());
    for choice in [
        Command::SpectrumMode,
        inserting,
        Command::Machine(&Model::TC2048),
    ] {
        let mut player = Player::start(&storage, at_prompt());
        player.apply(choice.clone());
        let was_on = player.has_on(&choice);
        player
            .session
            .open_linked("yatz".as_ref(), &Default::default(), false);
        player.sees("Roll 1");
        assert_eq!(
            (player.session.caption(), player.has_on(&choice)),
            ("yatz".into(), was_on)
        );
    }
}

#[test]
fn a_built_in_game_is_as_it_was_left_after_the_tc_2048_was_chosen() {
    let mut player = Player::start(&storage_of([]), at_prompt());
    player.apply(Command::Machine(&Model::TC2048));
    player.apply(Command::OpenBuiltIn("yatz"));
    player.sees("Roll 1");
    player.types(" r");
    player.sees("Roll 2");
    let mut player = Player::start(&player.quits(), LaunchOptions::default());
    player.sees("to Continue");
    player.apply(Command::AcceptOffer);
    player.sees("Roll 2");
    assert_eq!(player.session.caption(), "yatz");
}

#[test]
fn the_basic_button_gives_the_prompt_after_any_cartridge() {
    let storage = storage_of([("game.dck", game_cartridge(COUNTER))]);
    for purpose in [FilePurpose::Open, FilePurpose::InsertCartridge] {
        let mut player = Player::start(&storage, at_prompt());
        player.use_file(purpose, "game.dck");
        player.sees("SCORE 0.");
        player.session.open_linked_prompt(&Default::default());
        player.types("print 6*7\n");
        player.sees("42");
        assert_eq!(player.session.caption(), "BASIC");
    }
}

#[test]
fn a_change_of_model_restarts_a_program_that_was_picked_or_resumed() {
    let tape = format!("#! zmakebas -n first\n10 PAUSE 0\n#! zmakebas -n second\n{COUNTER}");
    let mut player = Player::start(
        &storage_of([("club.bas", tape.into())]),
        opening("club.bas"),
    );
    player.apply(Command::RunFile(1));
    player.scores(5);
    let program = player.session.operator().launch().program;
    player.apply(Command::Machine(&Model::TC2068));
    player.scores(6);

    let mut player = Player::start(&player.quits(), LaunchOptions::default());
    player.apply(Command::AcceptOffer);
    player.sees("SCORE 6.");
    player.apply(Command::Machine(&Model::TS2068));
    player.scores(7);
    assert_eq!(
        (
            player.session.caption(),
            player.session.operator().launch().program
        ),
        ("second".into(), program)
    );
}

#[test]
fn one_games_kempston_goes_with_it() {
    let storage = storage_of([
        ("a.bas", COUNTER.into()),
        ("b.bas", b"10 PRINT \"port \";IN 31".into()),
    ]);
    let mut player = Player::scoring(&storage, "a.bas", 1);
    player.apply(Command::SetControls(Controls::of(Scheme::Kempston)));
    assert!(player.session.operator().machine().has(AddOn::Kempston));
    player.use_file(FilePurpose::Open, "b.bas");
    player.sees("port 255");
}

#[test]
fn a_remembered_rom_that_is_missing_or_junk_gives_the_built_in_firmware_on_the_remembered_model() {
    for junk in [
        None,
        Some(b"junk".to_vec()),
        Some(vec![0x55; own_rom().len()]),
    ] {
        let settings = "machine = 'tc2068'\nrom = 'own.rom'\nspectrum-rom = 'own.rom'\n";
        let storage = storage_of([(SETTINGS, settings.into()), ("a.bas", COUNTER.into())]);
        junk.into_iter()
            .for_each(|junk| storage.put("own.rom", junk));
        let mut player = Player::scoring(&storage, "a.bas", 1);
        assert!(
            rom::is_built_in(&player.session.operator().setup().rom)
                && player.log.contains("own.rom")
        );
        assert_eq!(
            (player.session.caption(), player.session.messages().error()),
            ("a.bas (TC 2068)".into(), None)
        );
        player.session.open_linked_prompt(&Default::default());
        player.apply(Command::SpectrumMode);
        assert_eq!(player.session.caption(), "BASIC (TC 2068, Spectrum mode)");
    }
}
