//! Opening the files that the user gives.

use std::path::PathBuf;

use wasm_bindgen::prelude::*;

use super::Player;
use crate::firmware::rom;
use crate::session::{Command, FilePurpose};

const PURPOSES: [(&str, FilePurpose); 6] = [
    ("open", FilePurpose::Open),
    ("insert", FilePurpose::InsertTape),
    ("cartridge", FilePurpose::InsertCartridge),
    ("rom", FilePurpose::Rom),
    ("spectrum-rom", FilePurpose::SpectrumRom),
    ("restore", FilePurpose::Restore),
];

pub fn name_of_purpose(purpose: FilePurpose) -> &'static str {
    PURPOSES
        .iter()
        .find(|named| named.1 == purpose)
        .unwrap_or(&PURPOSES[0])
        .0
}

#[wasm_bindgen]
impl Player {
    /// Holds a file, and gives the path by which it can be opened.
    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, name: &str, bytes: Vec<u8>) -> String {
        self.storage.add(name, bytes).display().to_string()
    }

    /// Opens the first of the files that the user has chosen or dropped, on any ROM among them. A ROM may come as two.
    pub fn open(&mut self, purpose: &str, paths: Vec<String>) {
        let purpose = PURPOSES
            .iter()
            .find(|named| named.0 == purpose)
            .unwrap_or(&PURPOSES[0])
            .1;
        let paths: Vec<PathBuf> = paths.into_iter().map(PathBuf::from).collect();
        let is_rom = |path: &PathBuf| {
            self.session
                .storage()
                .read(path)
                .is_ok_and(|bytes| rom::is_image(&bytes))
        };
        let (roms, paths): (Vec<PathBuf>, Vec<PathBuf>) =
            paths.into_iter().partition(|path| match purpose {
                FilePurpose::Rom | FilePurpose::SpectrumRom => true,
                FilePurpose::Open => is_rom(path),
                _ => false,
            });
        if !roms.is_empty() {
            self.use_rom(&roms);
        }
        let Some(first) = paths.first() else { return };
        self.apply([Command::UseFile(purpose, first.clone())]);
        if paths.len() > 1 {
            self.show_info(format!(
                "only the first file, {}, is opened",
                first.display()
            ));
        }
    }
}

impl Player {
    /// The ROM is stored whole, so that it is still in use at the next visit.
    fn use_rom(&mut self, paths: &[PathBuf]) {
        match self.session.store_rom(paths) {
            Ok(path) => {
                // This may start the program again, which clears any note.
                self.apply([Command::UseFile(FilePurpose::Rom, path)]);
                self.show_info(format!(
                    "{} is now the ROM. The menu can bring back the built-in firmware",
                    paths[0].display()
                ));
            }
            Err(error) => self.apply([Command::Show(error.into())]),
        }
    }
}
