//! Recording scripts and GIFs while playing.

use std::time::Duration;
use std::{fs, io};

use super::player::{MOVES, Player, opening, storage_with};
use crate::firmware::{images, rom};
use crate::message::Message;
use crate::operator::Operator;
use crate::operator::typing::Stroke;
use crate::script::{Runner, Script};
use crate::session::{Command, FilePurpose, LaunchOptions};
use crate::storage::{MemoryStorage, Storage};

/// Runs `play.script` as `ts2068 test` would.
pub fn replay(storage: &MemoryStorage) {
    let folder = tempfile::tempdir().unwrap();
    for name in storage.list("".as_ref()) {
        fs::write(folder.path().join(&name), storage.get(&name).unwrap()).unwrap();
    }
    let script = Script::read(&folder.path().join("play.script"), &Default::default()).unwrap();
    let mut runner = Runner::for_test(Operator::new(rom::built_in()));
    runner
        .run(&script, &mut io::sink(), &mut |notice| {
            assert!(notice.text().contains("runs in Spectrum mode"), "{notice}")
        })
        .unwrap();
}

#[test]
fn what_is_played_replays_to_the_same_frames_without_what_was_rewound() {
    // The program shows when each key came and how often it had polled, so one frame's error would show.
    let listing = "10 LET n=0\n20 LET n=n+1: LET k$=INKEY$: IF k$=\"\" THEN GO TO 20\n\
                   30 PRINT k$;\"@\";PEEK 23672;\"/\";n;\" \";: BEEP .3,0: IF k$<>\"e\" THEN GO TO 20\n\
                   40 PRINT x: LET x=0\n";
    let options = LaunchOptions {
        record: Some("play.script".into()),
        ..opening("test.bas")
    };
    let mut player = Player::start(&storage_with(listing), options);
    player.types("aB\"");
    player.sees("\"@");
    player.apply(Command::Screenshot);
    player.is_told("added a check of play-1.png");
    player.wait(Duration::from_secs(2));
    player.apply(Command::SKIP_WAITING);
    player.types("z");
    player.sees("z@");
    player.apply(Command::RewindSeconds(1));
    player.apply(Command::Press(Stroke::Character(b'h')));
    player.until("held key", |player| {
        player.screen().matches("h@").count() >= 2
    });
    player.apply(Command::Release(Stroke::Character(b'h')));
    player.types("eprint 6*7\n");
    player.sees("0 OK");
    player.apply(Command::Screenshot);

    let storage = player.quits();
    let script = storage.text("play.script");
    for line in [
        "open test.bas",
        "\"h\"",
        "allow-error \"2 Variable",
        "play-1.png",
        "play-2.png",
    ] {
        assert!(script.contains(line), "{script}");
    }
    assert!(!script.contains("\"z\""), "{script}");
    replay(&storage);
}

#[test]
fn a_typed_program_is_recorded_from_a_snapshot_until_the_deck_is_worked() {
    let mut player = Player::running(MOVES);
    player.apply(Command::Reset);
    player.types("10 input a$: print a$;a$\nrun\n");
    player.wait(Duration::from_secs(3));
    player.use_file(FilePurpose::RecordScript, "play.script");
    player.types("ab\n");
    player.sees("abab");
    player.apply(Command::Screenshot);
    player.apply(Command::WindTape(0));
    player.is_told("the recording has ended, since a script cannot work the tape deck");
    assert!(
        player
            .storage
            .text("play.script")
            .contains("open play-start.szx")
    );
    replay(&player.storage);
}

#[test]
fn a_gif_is_recorded_until_it_is_stopped() {
    let mut player = Player::running(MOVES);
    player.use_file(FilePurpose::RecordGif, "a.gif");
    player.types("a");
    player.sees("move a");
    assert!(player.is_offered(&Command::StopRecordingGif));
    player.apply(Command::StopRecordingGif);
    player.is_told("wrote a.gif");
    let gif = player.storage.get("a.gif").unwrap();
    assert!(gif.starts_with(b"GIF89a") && gif.ends_with(b";"));
}

#[test]
fn a_recording_waits_for_text_and_so_survives_a_slower_program() {
    let listing = |count: u32| {
        format!(
            "10 FOR i=1 TO {count}: NEXT i: PRINT \"Press a key\": PAUSE 0\n\
                 20 FOR i=1 TO {count}: NEXT i: PRINT \"Thank you\"\n"
        )
    };
    let options = LaunchOptions {
        record: Some("play.script".into()),
        ..opening("test.bas")
    };
    let mut player = Player::start(&storage_with(&listing(100)), options);
    player.sees("Press a key");
    player.wait(Duration::from_secs(1));
    player.types("k");
    player.sees("0 OK");
    player.wait(Duration::from_secs(1));
    player.apply(Command::Screenshot);

    let storage = player.quits();
    let script = storage.text("play.script");
    assert!(script.contains("until \"Press a key\"\nwait "), "{script}");
    replay(&storage);
    storage.put("test.bas", listing(900));
    replay(&storage);
}

#[test]
fn the_end_of_a_recording_stays_in_view_while_the_program_starts_again() {
    let options = LaunchOptions {
        record: Some("play.script".into()),
        ..opening("test.bas")
    };
    let storage = storage_with("10 PRINT \"ready\"\n");
    let mut image = *images::FIRMWARE;
    *image.last_mut().unwrap() ^= 1;
    storage.put("other.rom", image);
    let mut player = Player::start(&storage, options);
    player.sees("ready");
    player.use_file(FilePurpose::Rom, "other.rom");
    player.sees("ready");
    player.wait(Duration::from_secs(1));
    let error = player.session.messages().error().map(Message::text);
    assert_eq!(
        error,
        Some("the recording has ended, since a script cannot change the ROM")
    );
}
