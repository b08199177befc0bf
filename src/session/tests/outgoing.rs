//! What leaves holds the running program and nothing else.

use super::player::{Player, at_prompt, opening};
use super::shelf::{
    COUNTER, game_cartridge, ledger_disk, mock_spectrum_rom, own_rom, ram_cartridge, storage_of,
};
use crate::digest;
use crate::formats::snapshot::{Snapshot, szx};
use crate::machine::Model;
use crate::media::catalogue::Catalogue;
use crate::media::software::Software;
use crate::session::automation::SharedProgram;
use crate::session::command::MyFilesCommand;
use crate::session::{Command, FilePurpose, LaunchOptions, Message};
use crate::storage::{MemoryStorage, Storage};

const TWO_PARTS: &str = "#! zmakebas -n first\n10 PRINT \"part one\": PAUSE 0: LOAD \"\"\n\
    20 REM which is most of the program\n#! zmakebas -n second -a 1\n10 PRINT \"part two\"\n";

impl Player {
    fn snapshot(&mut self) -> Snapshot {
        self.use_file(FilePurpose::SaveSnapshot, "out.szx");
        szx::read(&self.storage.get("out.szx").unwrap()).unwrap()
    }

    fn shared(&self) -> SharedProgram {
        self.session.shared_program().unwrap().unwrap()
    }

    /// Someone with a storage of their own, who has been sent the running program.
    pub fn receiver(&self) -> Self {
        let SharedProgram { file, launch, .. } = self.shared();
        let mut receiver = Self::start(&storage_of([(&file.name, file.bytes)]), at_prompt());
        receiver
            .session
            .open_linked(file.name.as_ref(), &launch, false);
        receiver
    }
}

fn names_on_tape(snapshot: &Snapshot) -> Vec<String> {
    let catalogue = Catalogue::of_tape(snapshot.state.details.as_ref().unwrap().deck.segments());
    catalogue.entries.iter().map(|entry| entry.name()).collect()
}

#[test]
fn after_new_neither_a_saved_file_nor_the_earlier_tape_leaves() {
    let mut player = Player::start(
        &storage_of([("old.bas", b"10 PRINT \"old\"".into())]),
        opening("old.bas"),
    );
    player.sees("0 OK");
    player.saves("10 rem dear diary\nsave \"diary\"");
    player.types("new\n10 print 6*7\nrun\n");
    player.sees("42");
    let snapshot = player.snapshot();
    assert!(names_on_tape(&snapshot).is_empty());
    assert!(!snapshot.state.ram.windows(5).any(|bytes| bytes == b"diary"));
    let mut receiver = player.receiver();
    receiver.sees("42");
    assert_eq!(receiver.session.catalogue().entries.len(), 1);
}

#[test]
fn one_earlier_save_that_is_loaded_brings_no_other_with_it() {
    let mut player = Player::start(&MemoryStorage::default(), at_prompt());
    player.saves("10 print 6*7\nsave \"sum\" line 10");
    player.saves("save \"diary\" code 50000,9");
    let storage = player.quits();
    let mut by_name = Player::start(&storage, at_prompt());
    by_name.types("load \"sum\"\n");
    for mut player in [by_name, Player::start(&storage, opening("data/saves.tap"))] {
        player.sees("42");
        assert!(names_on_tape(&player.snapshot()).is_empty());
        let mut receiver = player.receiver();
        receiver.sees("42");
        assert_eq!(receiver.session.catalogue().entries.len(), 1);
    }
}

#[test]
fn a_snapshot_keeps_the_tape_that_the_program_still_needs_even_if_it_has_been_edited() {
    let mut player = Player::start(
        &storage_of([("game.bas", TWO_PARTS.into())]),
        opening("game.bas"),
    );
    player.sees("part one");
    player.apply(Command::Tap(crate::operator::typing::Stroke::Break));
    player.saves("5 cls\nsave \"mine\"");
    assert_eq!(names_on_tape(&player.snapshot()), ["first", "second"]);
    assert!(player.session.shared_program().unwrap().is_none());
}

#[test]
fn a_disks_changes_stay_behind_whether_a_snapshot_is_taken_or_a_run_is_exported() {
    let mut player = Player::start(
        &storage_of([("ledger.img", ledger_disk())]),
        opening("ledger.img"),
    );
    player.types("41\n");
    player.sees("BALANCE 42.");
    player.snapshot();
    player.apply(Command::Reset);
    player.apply(Command::MyFiles(MyFilesCommand::Export(
        player.row("ledger.img", "Run").path,
    )));
    player.use_file(FilePurpose::Export(&["szx"]), "run.szx");
    for name in ["out.szx", "run.szx"] {
        let mut receiver = Player::start(
            &storage_of([(name, player.storage.get(name).unwrap())]),
            opening(name),
        );
        receiver.sees("BALANCE 42.");
        assert_eq!(
            receiver.session.catalogue().entries[1].file.data.as_deref(),
            Ok(&[1][..])
        );
    }
}

#[test]
fn a_rom_of_the_users_own_is_named_and_the_snapshot_opens_once_that_is_given_or_stored() {
    let mut player = Player::start(
        &storage_of([("a.bas", COUNTER.into()), ("roms/own.rom", own_rom())]),
        opening("a.bas"),
    );
    player.use_file(FilePurpose::Rom, "roms/own.rom");
    player.scores(7);
    let (snapshot, hash) = (player.snapshot(), digest::of(&own_rom()).to_string());
    assert!(
        snapshot.rom.is_none()
            && snapshot
                .partial_rom
                .unwrap()
                .rest
                .image()
                .iter()
                .all(|&byte| byte == 0)
    );
    assert_eq!(player.shared().launch.rom, Some(hash.clone()));
    let bytes = player.storage.get("out.szx").unwrap();
    let description = Software::from_bytes("out.szx".as_ref(), bytes.clone())
        .unwrap()
        .describe()
        .join("\n");
    assert!(
        description.contains(&format!("runs on: the ROM \"own.rom\" (SHA-1 {hash})")),
        "{description}"
    );

    let mut receiver = Player::start(
        &storage_of([("out.szx", bytes), ("given.rom", own_rom())]),
        opening("out.szx"),
    );
    receiver.is_told(&hash);
    receiver.use_file(FilePurpose::Rom, "given.rom");
    receiver.sees("SCORE 7.");
    assert_eq!(receiver.session.settings().rom, None);
    receiver.storage.remove("given.rom".as_ref()).unwrap();
    Player::start(&receiver.quits(), opening("out.szx")).sees("SCORE 7.");
}

#[test]
fn a_link_carries_the_choice_of_program_the_model_and_spectrum_mode() {
    let mut player = Player::start(
        &storage_of([("game.bas", TWO_PARTS.into())]),
        opening("game.bas"),
    );
    player.apply(Command::RunFile(1));
    player.apply(Command::Machine(&Model::TC2068));
    player.sees("part two");
    let mut receiver = player.receiver();
    receiver.sees("part two");
    assert_eq!(receiver.session.caption(), "second (TC 2068)");
    receiver.apply(Command::OpenBuiltIn("yatz"));
    receiver.until("YATZ", |receiver| receiver.session.caption() == "yatz");

    player.apply(Command::SpectrumMode);
    player.sees("part two");
    let mut receiver = player.receiver();
    receiver.sees("part two");
    assert_eq!(
        receiver.session.caption(),
        "second (TC 2068, Spectrum mode)"
    );
}

#[test]
fn a_link_has_an_inserted_cartridge_as_it_was_dumped() {
    let storage = storage_of([
        ("ram.dck", ram_cartridge()),
        ("game.dck", game_cartridge(COUNTER)),
    ]);
    let mut player = Player::start(&storage, at_prompt());
    player.use_file(FilePurpose::InsertCartridge, "ram.dck");
    player.types("10 clear 32767: out 244,192: poke 50000,77: out 244,0: print 6*7\nrun\n");
    player.sees("42");
    assert!(player.shared().cartridge.unwrap().bytes == ram_cartridge());
    player.use_file(FilePurpose::InsertCartridge, "game.dck");
    player.sees("SCORE 0.");
    player.receiver().sees("SCORE 0.");
}

#[test]
fn a_recording_names_the_rom() {
    let storage = storage_of([("48.rom", mock_spectrum_rom())]);
    let options = LaunchOptions {
        record: Some("play.script".into()),
        has_rom: true,
        ..at_prompt()
    };
    let setup = (&storage as &dyn Storage)
        .read_setup(&["48.rom".into()], false)
        .unwrap();
    Player::start_with(&storage, options, |operator, _| {
        *operator = crate::operator::Operator::new(setup)
    })
    .quits();
    let named = format!("\"48.rom\" (SHA-1 {})", digest::of(&mock_spectrum_rom()));
    assert!(storage.text("play.script").contains(&named));
}

#[test]
fn a_saved_program_takes_with_it_only_the_saves_that_it_has_loaded() {
    let mut player = Player::start(&MemoryStorage::default(), at_prompt());
    player.saves("10 print \"the game\": pause 0: load \"\" code: print \"loaded\"\nsave \"game\"");
    player.saves("10 rem\nsave \"diary\"");
    player.saves("save \"level\" code 50000,1");
    player.saves("save \"pin\" code 50001,1");
    let game = player.row("BASIC", "game.tap").path;
    player.apply(Command::MyFiles(MyFilesCommand::Open(game)));
    let names = |player: &Player| {
        let tape = Software::from_bytes("a.tap".as_ref(), player.shared().file.bytes).unwrap();
        let entries = tape.catalogue().entries;
        entries.iter().map(|entry| entry.name()).collect::<Vec<_>>()
    };
    player.sees("the game");
    assert_eq!(names(&player), ["game"]);
    player.types("\n");
    player.sees("loaded");
    assert_eq!(names(&player), ["game", "level"]);
}

#[test]
fn a_listing_that_is_changed_in_the_machine_is_shared_as_it_now_is() {
    let mut player = Player::running("10 REM most of the program\n20 PRINT \"as \";\"given\"\n");
    player.sees("as given");
    player.types("30 print \"and \";\"more\"\nrun\n");
    player.sees("and more");
    player.receiver().sees("and more");
}

#[test]
fn a_recording_says_that_it_has_ended_when_the_program_needs_a_save() {
    let mut player = Player::start(&storage_of([("l.img", ledger_disk())]), opening("l.img"));
    player.types("41\n");
    player.sees("BALANCE 42.");
    let options = LaunchOptions {
        record: Some("a.script".into()),
        ..opening("l.img")
    };
    let mut player = Player::start(&player.quits(), options);
    player.sees("BALANCE 42.");
    player.wait(std::time::Duration::from_secs(5));
    let error = player.session.messages().error().map_or("", Message::text);
    assert!(error.contains("the recording has ended"), "{}", player.log);
}

#[test]
fn a_recording_goes_on_through_its_own_changes_to_a_disk_and_ends_at_earlier_ones() {
    let recording = || LaunchOptions {
        record: Some("a.script".into()),
        ..opening("l.img")
    };
    let mut player = Player::start(&storage_of([("l.img", ledger_disk())]), recording());
    player.types("41\n");
    player.sees("BALANCE 42.");
    player.wait(std::time::Duration::from_secs(1));
    assert!(
        player.is_offered(&Command::StopRecordingScript),
        "{}",
        player.log
    );

    let options = LaunchOptions {
        record: Some("b.script".into()),
        ..at_prompt()
    };
    let mut player = Player::start(&player.quits(), options);
    player.use_file(FilePurpose::InsertTape, "l.img");
    player.is_told("a script cannot see your earlier changes to this disk");
}
