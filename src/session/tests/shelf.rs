//! The programs, disks and cartridges that the stories about the store are played with.

use super::player::{Player, opening};
use crate::basic;
use crate::dialect::Dialect;
use crate::firmware::images;
use crate::formats::disk::builder;
use crate::machine::disk::{DiskFile, Dos, FileKind};
use crate::machine::{CHUNK_SIZE, Rom};
use crate::session::my_files::StoredFile;
use crate::storage::MemoryStorage;

/// Adds up the numbers that it is given.
pub const COUNTER: &str =
    "10 LET n=0\n20 PRINT AT 0,0;\"SCORE \";n;\".\": INPUT a: LET n=n+a: GO TO 20\n";

pub fn storage_of<const N: usize>(files: [(&str, Vec<u8>); N]) -> MemoryStorage {
    let storage = MemoryStorage::default();
    files
        .into_iter()
        .for_each(|(path, bytes)| storage.put(path, bytes));
    storage
}

pub fn program(name: &str, listing: &str) -> DiskFile {
    let lines = basic::tokenize(listing, Dialect::Timex).unwrap().program;
    builder::file(name, FileKind::Program, 0, &lines)
}

/// An Oliger disk whose boot program adds to the byte in its file "ledger", which starts as 1.
pub fn ledger_disk() -> Vec<u8> {
    let listing = "10 LOAD /\"ledger\"CODE\n20 PRINT \"BALANCE \";PEEK 50000;\".\": INPUT n\n\
        30 POKE 50000,PEEK 50000+n: SAVE /\"ledger\"CODE 50000,1: GO TO 10\n";
    let files = [
        program("0", listing),
        builder::file("ledger", FileKind::Code, 50000, &[1]),
    ];
    builder::image(Dos::Oliger, &files)
}

/// RAM from address 49152, and no program.
pub fn ram_cartridge() -> Vec<u8> {
    [&[0, 0, 0, 0, 0, 0, 0, 3, 3][..], &[0; 2 * CHUNK_SIZE]].concat()
}

/// A BASIC cartridge that starts by itself, and has RAM from address 49152.
pub fn game_cartridge(listing: &str) -> Vec<u8> {
    let lines = basic::tokenize(listing, Dialect::Timex).unwrap().program;
    let mut chunk = [&[1, 2, 8, 0x80, 0xEF, 1, 0, 0][..], &lines].concat();
    chunk.resize(CHUNK_SIZE, 0xFF);
    [&[0, 0, 0, 0, 0, 2, 0, 3, 0][..], &chunk, &[0; CHUNK_SIZE]].concat()
}

/// The built-in firmware with a mark in the last glyph of its font.
pub fn own_rom() -> Vec<u8> {
    let mut rom = images::FIRMWARE.to_vec();
    rom[Rom::HOME_SIZE - 8..Rom::HOME_SIZE].copy_from_slice(b"MY OWN R");
    rom
}

/// Loops for ever, and has just enough of a keyword table to pass for a Spectrum's ROM.
pub fn mock_spectrum_rom() -> Vec<u8> {
    let mut rom = b"\xF3\x18\xFEINKEY\xA4".to_vec();
    rom.resize(Rom::HOME_SIZE, 0);
    rom
}

impl Player {
    /// Starts a [`COUNTER`], and enters a number.
    pub fn scoring(storage: &MemoryStorage, file: &str, score: u32) -> Self {
        let mut player = Self::start(storage, opening(file));
        player.scores(score);
        player
    }

    pub fn scores(&mut self, score: u32) {
        self.sees("SCORE 0.");
        self.types(&format!("{score}\n"));
        self.sees(&format!("SCORE {score}."));
    }

    /// Types a line that ends in a SAVE to tape.
    pub fn saves(&mut self, line: &str) {
        let count = self.log.matches("saved \"").count();
        self.types(&format!("{line}\n\n"));
        self.until("the SAVE", |player| {
            player.log.matches("saved \"").count() > count
        });
    }

    /// The first row of this name in My files.
    #[track_caller]
    pub fn row(&self, title: &str, name: &str) -> StoredFile {
        let groups = self
            .session
            .my_files()
            .groups()
            .into_iter()
            .filter(|group| group.title == title);
        groups
            .flat_map(|group| group.rows)
            .find(|row| row.name == name)
            .expect(name)
    }
}
