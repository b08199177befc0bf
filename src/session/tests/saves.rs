//! What was saved loads back.

use std::time::Duration;

use super::player::{Player, at_prompt, opening};
use super::shelf::{game_cartridge, ledger_disk, program, ram_cartridge, storage_of};
use crate::basic;
use crate::dialect::Dialect;
use crate::formats::disk::builder;
use crate::formats::tape::{header, tap};
use crate::machine::disk::{Dos, FileKind};
use crate::media::software::Software;
use crate::operator::Operator;
use crate::session::command::MyFilesCommand;
use crate::session::{Command, FilePurpose};
use crate::storage::MemoryStorage;

fn at_prompt_with(storage: &MemoryStorage, purpose: FilePurpose, file: &str) -> Player {
    let mut player = Player::start(storage, at_prompt());
    player.use_file(purpose, file);
    player
}

fn with_a_hiscore(storage: &MemoryStorage) {
    let mut player = Player::start(storage, at_prompt());
    player.saves("poke 50000,77: save \"hiscore\" code 50000,1");
    player.quits();
}

#[test]
fn a_file_that_is_saved_over_a_disks_own_is_there_at_the_next_visit_and_the_image_is_not_written() {
    let storage = storage_of([("ledger.img", ledger_disk())]);
    for (balance, next) in [(1, 42), (42, 83)] {
        let mut player = Player::start(&storage, opening("ledger.img"));
        player.sees(&format!("BALANCE {balance}."));
        player.types("41\n");
        player.sees(&format!("BALANCE {next}."));
        player.quits();
    }
    assert!(storage.get("ledger.img") == Some(ledger_disk()));
}

#[test]
fn a_disks_changes_keep_their_whole_name_type_and_folder() {
    let in_folder = |folder: &str| crate::machine::disk::DiskFile {
        folders: vec![folder.into()],
        ..program("P", "10 REM")
    };
    let tos = [in_folder("ONE.DIR"), in_folder("TWO.DIR")];
    for (dos, files, saving, loading) in [
        (
            Dos::Oliger,
            &[program("p", "10 REM")][..],
            "let a=5: save /\"v\" val",
            "load /\"v\" val",
        ),
        (
            Dos::Aerco,
            &[program("p.bas", "10 REM")],
            "10 let a=5\nmove \"book.bas\",: let a=6: move \"book.var\",",
            "cat \"book.bas\",\nrun",
        ),
        (
            Dos::Tos,
            &tos,
            "for i=1 to 2: poke 50000,4+i: save *\"CHAPTER1.TX\"+str$ i code 50000,1: next i",
            "load *\"CHAPTER1.TX1\" code: let a=peek 50000",
        ),
        (
            Dos::Tos,
            &tos,
            "poke 50000,5: save *\"ONE:A\" code 50000,1: poke 50000,6: save *\"TWO:A\" code 50000,1",
            "load *\"ONE:A\" code: let a=peek 50000",
        ),
    ] {
        let storage = storage_of([("disk", builder::image(dos, files))]);
        let mut player = at_prompt_with(&storage, FilePurpose::InsertTape, "disk");
        player.types(&format!("{saving}: print 6*7\n"));
        player.sees("42");
        let mut player = at_prompt_with(&player.quits(), FilePurpose::InsertTape, "disk");
        player.types(&format!("{loading}\nprint \"a=\";a\n"));
        player.sees("a=5");
    }
}

#[test]
fn a_name_that_only_starts_like_a_saved_one_is_not_found() {
    let storage = storage_of([("disk", builder::image(Dos::Tos, &[program("P", "10 REM")]))]);
    let mut player = at_prompt_with(&storage, FilePurpose::InsertTape, "disk");
    player.types("save *\"CHAPTER1.TX1\" code 50000,1\nload *\"CHAPTER1.TX2\" code\n");
    player.sees("F Invalid file name");
}

#[test]
fn a_program_that_loads_a_save_as_it_starts_gets_it() {
    let disk = |listing: &str| builder::image(Dos::Oliger, &[program("0", listing)]);
    let loads = "10 LOAD /\"hiscore\"CODE: PRINT \"ok \";PEEK 50000: PAUSE 0\n";
    let storage = storage_of([
        ("hiscore.bas", loads.replace('/', "").into()),
        ("startup.img", disk(loads)),
        (
            "onerr.img",
            disk(&format!(
                "5 ON ERR GO TO 99\n{loads}99 ON ERR RESET: PRINT \"none yet\": PAUSE 0"
            )),
        ),
    ]);
    Player::start(&storage, opening("onerr.img")).sees("none yet");
    with_a_hiscore(&storage);
    for file in ["hiscore.bas", "startup.img", "onerr.img"] {
        Player::start(&storage, opening(file)).sees("ok 77");
    }
}

#[test]
fn a_programs_own_save_comes_before_its_mediums_file_and_another_programs_comes_after() {
    let listing = |name: &str| {
        format!(
            "#! zmakebas -n {name}\n10 LOAD \"level\"\n20 SAVE \"level\" LINE 30: STOP\n\
             #! zmakebas -n level -a 1\n10 PRINT \"from the tape\": PAUSE 0\n20 SAVE \"level\" LINE 30\n30 PRINT \"saved by {name}\"\n"
        )
    };
    let storage = storage_of([
        ("a.bas", listing("a").into()),
        ("b.bas", listing("b").into()),
    ]);
    for (file, text) in [("a.bas", "saved by a"), ("b.bas", "saved by b")] {
        let mut player = Player::start(&storage, opening(file));
        player.sees("from the tape");
        player.saves("");
        player.sees(text);
    }
    Player::start(&storage, opening("a.bas")).sees("saved by a");
}

#[test]
fn a_changed_built_in_game_loads_by_its_name_at_the_prompt() {
    let storage = MemoryStorage::default();
    let mut player = Player::start(&storage, at_prompt());
    player.saves("10 print \"my \";\"own\"\nsave \"abashi\" line 10");
    let mut player = Player::start(&player.quits(), Default::default());
    player.sees("to Continue");
    player.session.open_linked_prompt(&Default::default());
    player.types("load \"abashi\"\n");
    player.sees("my own");
}

#[test]
fn a_saved_program_that_is_opened_from_my_files_loads_what_was_saved_after_it() {
    let mut player = Player::start(&MemoryStorage::default(), at_prompt());
    player.saves("10 load \"\" code: print \"got \";peek 50000\nsave \"loader\" line 10");
    player.saves("poke 50000,77: save \"bytes\" code 50000,1");
    let mut player = Player::start(&player.quits(), at_prompt());
    player.apply(Command::MyFiles(MyFilesCommand::Open(
        player.row("BASIC", "loader.tap").path,
    )));
    player.sees("got 77");
}

#[test]
fn a_game_that_asks_for_more_tape_gets_no_save_but_a_typed_load_does() {
    let storage = storage_of([("side-a.bas", b"10 LOAD \"\"".into())]);
    let mut player = Player::start(&storage, at_prompt());
    player.saves("10 print \"my \";\"diary\"\nsave \"diary\" line 10");
    Player::start(&storage, opening("side-a.bas")).is_told("waiting for more of the tape");
    let mut player = Player::start(&storage, at_prompt());
    player.types("load \"\"\n");
    player.sees("my diary");
}

#[test]
fn arrays_that_were_saved_under_one_name_load_in_their_order() {
    let mut player = Player::start(&MemoryStorage::default(), at_prompt());
    player.types("dim a(1): dim b(1): let a(1)=1\n");
    for value in [2, 3] {
        player.saves("save \"game\" data a()");
        player.saves(&format!("let b(1)={value}: save \"game\" data b()"));
    }
    for mut player in [Player::start(&player.storage, at_prompt()), player] {
        player.types(
            "clear: load \"game\" data a(): load \"game\" data b(): cls: print \"<\";a(1);b(1)\n",
        );
        player.sees("<13");
    }
}

#[test]
fn an_inserted_cartridge_keeps_its_ram_and_an_opened_one_starts_as_dumped() {
    let counts = "10 OUT 244,80: POKE 50000,PEEK 50000+1: LET n=PEEK 50000: OUT 244,16: PRINT \"start \";n: PAUSE 0";
    let storage = storage_of([
        ("ram.dck", ram_cartridge()),
        ("game.dck", game_cartridge(counts)),
    ]);
    let reads = "clear 32767: out 244,192: let n=peek 50000: poke 50000,77: out 244,0: print \"had \";n;\".\"\n";
    for (purpose, had) in [
        (FilePurpose::InsertCartridge, 0),
        (FilePurpose::InsertCartridge, 77),
        (FilePurpose::Open, 0),
    ] {
        let mut player = at_prompt_with(&storage, purpose, "ram.dck");
        player.types(reads);
        player.sees(&format!("had {had}."));
        player.quits();
    }
    for _ in 0..2 {
        let mut player = Player::start(&storage, opening("game.dck"));
        player.sees("start 1");
        player.wait(Duration::from_secs(3));
        player.quits();
    }
}

#[test]
fn a_load_with_no_name_gets_the_programs_own_saves_in_their_order() {
    let listing = "10 INPUT n: IF n THEN POKE 50000,n: POKE 50001,n+1: SAVE \"a\"CODE 50000,1: \
        SAVE \"b\"CODE 50001,1: GO TO 10\n\
        20 LOAD \"\"CODE: LOAD \"\"CODE: CLS: PRINT \"got \";PEEK 50000;PEEK 50001\n";
    let storage = storage_of([("game.bas", listing.into())]);
    let mut player = Player::start(&storage, opening("game.bas"));
    player.types("1\n\n\n3\n\n\n0\n");
    player.sees("got 34");
    let mut player = Player::start(&player.quits(), opening("game.bas"));
    player.types("0\n");
    player.sees("got 34");
}

#[test]
fn a_load_with_no_name_gets_a_save_of_the_mediums_last_file_but_not_another_of_its_name() {
    let listing = "10 LOAD \"\"CODE: CLS: PRINT \"got \";PEEK 50000: INPUT a: POKE a,9\n\
        20 SAVE \"hi\"CODE a,1: VERIFY \"hi\"CODE: PRINT \"verified\"\n";
    let lines = basic::tokenize(listing, Dialect::Timex).unwrap().program;
    let mut blocks = header::program_blocks(b"game", Some(10), &lines, &[]).to_vec();
    let scores = builder::file("hi", FileKind::Code, 50000, &[1]);
    blocks.extend(scores.tape_blocks(b"hi").unwrap());
    for (address, then) in [(50000, "got 9"), (60000, "got 1")] {
        let storage = storage_of([("game.tap", tap::write(&blocks).unwrap())]);
        let mut player = Player::start(&storage, opening("game.tap"));
        player.sees("got 1");
        player.types(&format!("{address}\n\n"));
        player.sees("verified");
        Player::start(&player.quits(), opening("game.tap")).sees(then);
    }
}

#[test]
fn a_cartridge_from_the_command_line_keeps_its_ram() {
    let storage = storage_of([]);
    let start = |command: &str| {
        let mut player = Player::start_with(&storage, at_prompt(), |operator, _| {
            let cartridge = Software::from_bytes("ram.dck".as_ref(), ram_cartridge()).unwrap();
            *operator = Operator::new(operator.setup().with_cartridge(&cartridge, true).unwrap());
        });
        player.types(&format!("clear 32767: out 244,192: {command}: out 244,0\n"));
        player.sees("0 OK");
        player
    };
    start("poke 50000,77").quits();
    start("print \"<\";peek 50000").sees("<77");
}

#[test]
fn a_load_in_the_very_frame_of_a_save_gets_that_save_though_a_key_is_read_between() {
    let listing = "10 FOR n=1 TO 12: POKE 50000,n: PRINT AT 0,0;\"round \";n;\".\"\n\
        20 SAVE \"a\"CODE 50000,n*37: IF IN 254 THEN VERIFY \"a\"CODE\n30 NEXT n: CLS: PRINT \"all alike\"\n";
    let mut player = Player::running(listing);
    for round in 1..=12 {
        player.sees(&format!("round {round}."));
        player.types("\n");
    }
    player.sees("all alike");
}
