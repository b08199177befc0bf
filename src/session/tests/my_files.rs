//! Listing, exporting, removing, putting back, backing up and restoring what is stored.

use super::player::{Player, at_prompt, opening};
use super::shelf::{COUNTER, ledger_disk, own_rom, ram_cartridge, storage_of};
use crate::formats::compressed;
use crate::session::command::MyFilesCommand::{self, Export, Open, PutBack, Remove};
use crate::session::{Command, FilePurpose};
use crate::storage::{MemoryStorage, Storage};

const READS_RAM: &str = "clear 32767: out 244,192: let n=peek 50000: poke 50000,77: out 244,0: print \"had \";n;\".\"\n";

fn media() -> MemoryStorage {
    storage_of([
        ("counter.bas", COUNTER.into()),
        ("ledger.img", ledger_disk()),
        ("ram.dck", ram_cartridge()),
        ("own.rom", own_rom()),
    ])
}

/// A player who has made one of everything.
fn collector() -> Player {
    let mut player = Player::scoring(&media(), "counter.bas", 7);
    player.apply(Command::QuickSave(Some(2)));
    player.use_file(FilePurpose::Open, "ledger.img");
    player.types("41\n");
    player.sees("BALANCE 42.");
    player.session.open_linked_prompt(&Default::default());
    player.use_file(FilePurpose::Rom, "own.rom");
    player.use_file(FilePurpose::InsertCartridge, "ram.dck");
    player.types(READS_RAM);
    player.saves("10 lprint \"paper\": print 6*7\nrun\nsave \"sum\" line 10");
    player.session.store_draft("10 REM a draft", None);
    player.apply(Command::BuiltInRom);
    Player::start(&player.quits(), at_prompt())
}

impl Player {
    fn does(&mut self, command: MyFilesCommand) {
        self.apply(Command::MyFiles(command));
    }

    fn outline(&self) -> Vec<String> {
        let groups = self.session.my_files().groups().into_iter();
        let names = |rows: Vec<crate::session::my_files::StoredFile>| {
            rows.into_iter()
                .map(|row| row.name)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let mut outline: Vec<String> = groups
            .map(|group| format!("{}: {}", group.title, names(group.rows)))
            .collect();
        outline.sort();
        outline
    }
}

#[test]
fn all_that_is_stored_is_listed_by_program() {
    let player = collector();
    assert_eq!(
        player.outline(),
        [
            "BASIC: Run, sum.tap",
            "Drafts: 10 REM a draft",
            "Printouts and other files: printout-1.txt, printout-1.png",
            "ROMs: own.rom",
            "counter.bas: Run, Quick save 2",
            "ledger.img: Run, ledger",
            "ram.dck: The cartridge's RAM",
        ]
    );
    assert_eq!(
        player.row("counter.bas", "Run").details,
        "played 1 s, a moment ago"
    );
}

#[test]
fn a_quick_save_of_any_program_is_resumed_and_stays_in_its_slot() {
    let mut player = collector();
    player.does(Open(player.row("counter.bas", "Quick save 2").path));
    player.types("1\n");
    player.sees("SCORE 8.");
    player.apply(Command::QuickLoad(None));
    player.sees("SCORE 7.");
}

#[test]
fn a_disks_change_and_a_cartridges_ram_export_as_files_that_open() {
    let mut player = collector();
    player.does(Export(player.row("ledger.img", "ledger").path));
    player.use_file(FilePurpose::Export(&["tap"]), "ledger.tap");
    player.does(Export(player.row("ram.dck", "The cartridge's RAM").path));
    player.use_file(FilePurpose::Export(&["dck"]), "kept.dck");
    player.use_file(FilePurpose::Open, "kept.dck");
    player.types(READS_RAM);
    player.sees("had 77.");
    player.use_file(FilePurpose::Open, "ledger.tap");
    player.types("print \"byte \";peek 50000\n");
    player.sees("byte 42");
}

#[test]
fn a_removed_save_no_longer_loads_though_the_save_tape_still_has_it() {
    let mut player = collector();
    player.does(Remove(player.row("BASIC", "sum.tap").path));
    let mut player = Player::start(&player.quits(), at_prompt());
    assert!(!player.outline().concat().contains("sum.tap"));
    player.types("load \"sum\"\n");
    player.is_told("waiting for more of the tape");
}

#[test]
fn a_disk_and_a_cartridge_are_put_back_as_they_were() {
    let mut player = collector();
    player.use_file(FilePurpose::InsertCartridge, "ram.dck");
    for (medium, _) in player
        .session
        .my_files()
        .groups()
        .into_iter()
        .filter_map(|group| group.put_back)
    {
        player.does(PutBack(medium));
    }
    player.types(READS_RAM);
    player.sees("had 0.");
    player.use_file(FilePurpose::Open, "ledger.img");
    player.sees("BALANCE 1.");
}

#[test]
fn a_backup_restores_everything_elsewhere_and_a_second_time_adds_nothing() {
    let mut player = collector();
    player.use_file(FilePurpose::BackUp, "backup.zip");
    let mut elsewhere = Player::start(&media(), at_prompt());
    elsewhere
        .storage
        .put("backup.zip", player.storage.get("backup.zip").unwrap());
    for said in ["11 things", "already has all"] {
        elsewhere.use_file(FilePurpose::Restore, "backup.zip");
        elsewhere.is_told(said);
        assert_eq!(elsewhere.outline(), player.outline());
    }
    Player::start(&elsewhere.quits(), opening("ledger.img")).sees("BALANCE 42.");
}

#[test]
fn a_zip_that_is_no_backup_is_refused_and_no_name_in_it_becomes_a_path() {
    let names = [
        "game.tap",
        "resume/../../1-x.szx",
        "files/../settings.toml",
        "resume/..\\1-x.szx",
        "/etc/1-x.szx",
    ];
    let zip = compressed::zip(&names.map(|name| (name.to_string(), vec![1]))).unwrap();
    let mut player = Player::start(
        &storage_of([("bad.zip", zip), ("text.zip", b"hello".into())]),
        at_prompt(),
    );
    for file in ["bad.zip", "text.zip"] {
        player.use_file(FilePurpose::Restore, file);
        player.is_told(&format!("{file}: this is not a backup"));
    }
    assert!(player.outline().is_empty() && player.storage.list("".as_ref()).len() == 2);
}

#[test]
fn an_opened_backup_is_restored_and_a_version_that_it_covers_is_marked_and_can_come_back() {
    let play = |amount: u8| {
        let mut player = Player::start(&storage_of([("l.img", ledger_disk())]), opening("l.img"));
        player.wait(std::time::Duration::from_secs(amount.into()));
        player.types(&format!("{amount}\n"));
        player.sees(&format!("BALANCE {}.", amount + 1));
        player
    };
    let (mut here, mut elsewhere) = (play(1), play(8));
    elsewhere.use_file(FilePurpose::BackUp, "all.zip");
    here.storage
        .put("all.zip (1)", elsewhere.storage.get("all.zip").unwrap());
    here.use_file(FilePurpose::Open, "all.zip (1)");
    here.is_told("from the backup");
    let rows = here
        .session
        .my_files()
        .groups()
        .into_iter()
        .flat_map(|group| group.rows);
    let versions: Vec<_> = rows.filter(|row| row.name == "ledger").collect();
    let is_older = [0, 1].map(|index| versions[index].details.contains("older"));
    assert_eq!(is_older, [false, true]);
    here.apply(Command::MyFiles(MyFilesCommand::Remove(
        versions[0].path.clone(),
    )));
    Player::start(&here.quits(), opening("l.img")).sees("BALANCE 2.");
}
