//! A Spectrum's program starts as one with no question, and the user can overrule that.

use std::time::Duration;

use super::player::{Player, SETTINGS, at_prompt, opening, runs_in, storage_with};
use super::recording::replay;
use super::shelf::{mock_spectrum_rom, storage_of};
use crate::firmware::font::Font;
use crate::firmware::images;
use crate::formats::snapshot::szx;
use crate::machine::Model;
use crate::session::{Command, FilePurpose, LaunchOptions};
use crate::storage::MemoryStorage;

/// Shows where BASIC programs start, which tells the two ROMs apart.
const SHOWS_PROG: &str = "90 PRINT \"at \";PEEK 23635+256*PEEK 23636\n99 PAUSE 0: GO TO 99\n";
const ON_SPECTRUM: &str = "at 23755";
const ON_2068: &str = "at 26710";
const PLAIN_SIGN: &str = "10 CLEAR 24999\n";
/// Clears the screen with the Spectrum's routine, at an address that only running reveals.
const LATE_SIGN: &str = "10 LET a=3435: RANDOMIZE USR a\n";
const AS_SPECTRUM: &str = "test.bas (TC 2068, Spectrum mode)";

fn with_sign(sign: &str) -> MemoryStorage {
    storage_with(&format!("{sign}{SHOWS_PROG}"))
}

#[test]
fn a_spectrums_program_starts_as_one_and_the_next_program_on_the_2068() {
    for sign in [PLAIN_SIGN, LATE_SIGN] {
        let storage = with_sign(sign);
        storage.put("next.bas", SHOWS_PROG);
        let mut player = Player::start(&storage, opening("test.bas"));
        player.sees(ON_SPECTRUM);
        assert_eq!(player.session.caption(), AS_SPECTRUM);
        assert!(player.session.offer().is_none() && !player.log.contains("warning"));
        player.use_file(FilePurpose::Open, "next.bas");
        player.sees(ON_2068);
        assert_eq!(player.session.caption(), "next.bas");
    }
}

#[test]
fn a_spectrums_snapshot_is_not_closed_by_turning_spectrum_mode_off() {
    let storage = with_sign(PLAIN_SIGN);
    let mut player = Player::start(&storage, opening("test.bas"));
    player.sees(ON_SPECTRUM);
    player.use_file(FilePurpose::SaveSnapshot, "game.szx");
    player.use_file(FilePurpose::Open, "game.szx");
    player.apply(Command::SpectrumMode);
    player.sees(ON_SPECTRUM);
    assert!(player.log.contains("only as a Spectrum's"));
}

#[test]
fn a_loader_that_pokes_its_own_lines_is_a_spectrums() {
    let storage = with_sign("10 POKE VAL \"23756\",1\n");
    Player::start(&storage, opening("test.bas")).sees(ON_SPECTRUM);
}

#[test]
fn what_running_has_shown_is_remembered_and_the_false_start_is_not() {
    let storage = with_sign(&format!("5 PRINT \"ready\": PAUSE 0\n{LATE_SIGN}"));
    let mut player = Player::start(&storage, opening("test.bas"));
    player.sees("ready");
    player.types(" ");
    player.until("a restart", |player| {
        player.session.caption() == AS_SPECTRUM
    });
    player.sees("ready");
    player.types(" ");
    player.sees(ON_SPECTRUM);

    let mut player = Player::start(&player.quits(), opening("test.bas"));
    player.sees("ready");
    assert_eq!(
        (player.session.caption(), runs_in(&storage)),
        (AS_SPECTRUM.into(), 1)
    );
    player.apply(Command::AcceptOffer);
    player.sees(ON_SPECTRUM);
    assert_eq!(player.session.caption(), AS_SPECTRUM);
}

#[test]
fn the_user_can_overrule_either_way_for_one_program_and_its_links() {
    for (sign, result, caption) in [
        (PLAIN_SIGN, "M RAMTOP no good", "test.bas"),
        ("", ON_SPECTRUM, AS_SPECTRUM),
    ] {
        let mut player = Player::start(&with_sign(sign), opening("test.bas"));
        player.sees("at 2");
        player.apply(Command::SpectrumMode);
        player.sees(result);
        player.receiver().sees(result);
        player.session.open_linked_prompt(&Default::default());
        assert_eq!(player.session.caption(), "BASIC");

        let mut player = Player::start(&player.quits(), opening("test.bas"));
        player.sees(result);
        assert_eq!(player.session.caption(), caption);
    }
}

#[test]
fn a_call_that_the_user_types_restarts_nothing() {
    let mut player = Player::running("10 PRINT \"done\"\n");
    player.sees("0 OK");
    player.types("randomize usr 3435\n");
    player.is_told("seems to be made for one");
    player.wait(Duration::from_secs(1));
    assert_eq!(player.session.caption(), "test.bas");
}

#[test]
fn a_recording_replays_through_a_restart_and_back_to_the_2068() {
    let storage = with_sign(LATE_SIGN);
    storage.put("next.bas", SHOWS_PROG);
    let options = LaunchOptions {
        record: Some("play.script".into()),
        ..opening("test.bas")
    };
    let mut player = Player::start(&storage, options);
    player.sees(ON_SPECTRUM);
    player.apply(Command::Screenshot);
    player.use_file(FilePurpose::Open, "next.bas");
    player.sees(ON_2068);
    player.apply(Command::Screenshot);
    replay(&player.quits());
}

#[test]
fn spectrum_mode_at_the_prompt_holds_for_later_programs_and_has_both_fonts() {
    let mut player = Player::start(&storage_with(SHOWS_PROG), at_prompt());
    player.apply(Command::SpectrumMode);
    player.use_file(FilePurpose::Open, "test.bas");
    player.sees(ON_SPECTRUM);
    assert_eq!(player.session.caption(), "test.bas (Spectrum mode)");
    for font in Font::ALL {
        player.apply(Command::Font(font));
        let rom = player.session.operator().machine().rom();
        assert!(rom.home().ends_with(font.glyphs()));
    }
}

#[test]
fn a_chosen_spectrum_rom_is_remembered_until_the_built_in_firmware_is_chosen() {
    let storage = storage_of([("mine.rom", mock_spectrum_rom())]);
    let mut player = Player::start(&storage, at_prompt());
    player.use_file(FilePurpose::Rom, "mine.rom");
    assert_eq!(player.session.caption(), "BASIC (Spectrum mode, mine.rom)");

    let mut player = Player::start(&player.quits(), at_prompt());
    assert_eq!(player.session.caption(), "BASIC");
    player.apply(Command::SpectrumMode);
    assert_eq!(player.session.caption(), "BASIC (Spectrum mode, mine.rom)");
    player.apply(Command::BuiltInRom);
    player.types("print 6*7\n");
    player.sees("42");
    assert_eq!(player.session.caption(), "BASIC (Spectrum mode)");
    assert!(!player.quits().text(SETTINGS).contains("mine.rom"));
}

#[test]
fn a_snapshot_keeps_the_built_in_firmware_whatever_rom_its_receiver_has_chosen() {
    let mut player = Player::start(&with_sign(PLAIN_SIGN), opening("test.bas"));
    player.sees(ON_SPECTRUM);
    for name in ["out.szx", "out.z80"] {
        player.use_file(FilePurpose::SaveSnapshot, name);
        let mut receiver = Player::start(
            &storage_of([
                (name, player.storage.get(name).unwrap()),
                ("mine.rom", mock_spectrum_rom()),
                (SETTINGS, b"spectrum-rom = 'mine.rom'".into()),
            ]),
            opening(name),
        );
        receiver.apply(Command::Reset);
        receiver.types("print 6*7\n");
        receiver.sees("42");
    }
    // A later release, which has another firmware, needs the image itself.
    let snapshot = szx::read(&player.storage.get("out.szx").unwrap()).unwrap();
    assert!(snapshot.rom.unwrap().home() == images::SPECTRUM);
}

#[test]
fn a_spectrums_snapshot_runs_on_a_tc_2048_and_the_next_tape_on_the_2068() {
    let storage = storage_with(SHOWS_PROG);
    // An SNA whose stack, at 9000, returns to a loop at 9002.
    let mut snapshot = vec![0; 27 + 0xC000];
    snapshot[24] = 0x90;
    snapshot[27 + 0x5000..][..4].copy_from_slice(&[0x02, 0x90, 0x18, 0xFE]);
    storage.put("game.sna", snapshot);
    let mut player = Player::start(&storage, opening("game.sna"));
    assert_eq!(
        player.session.caption(),
        "game.sna (TC 2048, Spectrum mode)"
    );
    player.use_file(FilePurpose::Open, "test.bas");
    player.sees(ON_2068);
    assert!(*player.session.operator().machine().model() == Model::TS2068);
}
