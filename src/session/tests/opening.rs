//! Opening files, large and small, and watching one.

use super::player::{MOVES, Player, at_prompt, opening, storage_with};
use crate::operator::test_support::listing;
use crate::operator::typing::Stroke;
use crate::session::{Activity, Command, FilePurpose, LaunchOptions};
use crate::storage::MemoryStorage;

#[test]
fn keys_that_are_typed_while_a_tape_loads_reach_its_program() {
    let mut player = Player::running("10 INPUT a$: PRINT \"got \";a$\n");
    assert_eq!(player.session.activity(), Activity::Loading);
    player.types("early\n");
    player.sees("got early");
}

#[test]
fn a_file_that_does_not_open_leaves_the_old_program_running() {
    let mut player = Player::running(MOVES);
    player.types("a");
    player.sees("move a");
    player.use_file(FilePurpose::Open, "gone.tap");
    player.is_told("gone.tap: cannot read it");
    player.types("b");
    player.sees("move b");

    player.apply(Command::OpenBuiltIn("yatz"));
    player.apply(Command::CancelOpening);
    assert!(player.screen().contains("move b"));
    assert_eq!(player.session.title(), "test.bas");
}

#[test]
fn a_rom_that_never_starts_is_reported_and_holds_nothing_up() {
    let mut player = Player::running(MOVES);
    let (di, halt) = (0xF3, 0x76);
    player.storage.put("halts.rom", [di, halt].repeat(0x3000));
    player.use_file(FilePurpose::Rom, "halts.rom");
    player.advance();
    player.advance();
    assert_eq!(player.session.status(), "Loading");
    player.is_told("the ROM does not start up into BASIC");
}

#[test]
fn a_program_that_does_not_open_leaves_old_recordings_untouched() {
    let (storage, old) = (MemoryStorage::default(), ["a.script", "a.wav", "a.gif"]);
    old.iter().for_each(|name| storage.put(name, "old"));
    let options = LaunchOptions {
        record: Some(old[0].into()),
        ..opening("missing.bas")
    };
    let mut player = Player::start_with(&storage, options, |operator, outputs| {
        outputs.start_wav(old[1].as_ref()).unwrap();
        outputs.start_gif(operator, old[2].as_ref()).unwrap();
    });
    player.is_told("nothing is being recorded");
    player.sees("TS 2068 BASIC");
    let storage = player.quits();
    assert!(old.iter().all(|name| storage.text(name) == "old"));
}

#[test]
fn the_machine_runs_while_a_recording_is_read_and_escape_cancels_that() {
    let mut player = Player::start(&MemoryStorage::default(), at_prompt());
    let wav = listing("10 PRINT \"hello there\"\n").convert("wav", &mut Vec::new());
    player.storage.put("hello.wav", wav.unwrap());
    player.platform.hold_work();
    player.use_file(FilePurpose::Open, "hello.wav");
    player.types("print 6*7\n");
    player.sees("42");
    assert_eq!(
        player.session.opening_progress().unwrap(),
        "Reading hello.wav"
    );

    player.apply(Command::Tap(Stroke::Break));
    player.is_told("stopped reading hello.wav");
    player.platform.release_work();
    player.types("print 7*8\n");
    player.sees("56");

    player.use_file(FilePurpose::Open, "hello.wav");
    player.sees("hello there");
}

#[test]
fn a_watched_listing_runs_again_when_saved_unless_it_has_a_mistake() {
    let program = |word: &str| format!("10 PRINT AT 9,0;\"{word} \";INKEY$\n\n20 GO TO 10\n");
    let storage = storage_with(&program("first"));
    let mut player = Player::start(
        &storage,
        LaunchOptions {
            watches: true,
            ..opening("test.bas")
        },
    );
    player.sees("first");
    storage.put("test.bas", program("second"));
    player.sees("second");

    for (mistake, message) in [
        ("GO TO \"10", "test.bas:3:10"),
        ("GO TO 10+", "test.bas:3:13: line 20"),
    ] {
        storage.put("test.bas", program("third").replace("GO TO 10", mistake));
        player.is_told(message);
    }
    player.types("k");
    player.sees("second k");
    storage.put("test.bas", program("fourth"));
    player.sees("fourth");
    assert_eq!(player.session.messages().error(), None);
}
