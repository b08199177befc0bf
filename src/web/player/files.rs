//! Opening the files that the user gives, and handing back those that they have made.

use std::path::{Path, PathBuf};

use anyhow::Result;
use wasm_bindgen::prelude::*;

use super::Player;
use crate::dialect::Dialect;
use crate::machine::Rom;
use crate::operator::rom;
use crate::session::storage::Storage;
use crate::session::{Command, FilePurpose};
use crate::web::my_files::{self, StoredFile};
use crate::web::page_event::PageEvent;
use crate::web::storage::ROMS;

const PURPOSES: [(&str, FilePurpose); 5] = [
    ("open", FilePurpose::Open),
    ("insert", FilePurpose::InsertTape),
    ("cartridge", FilePurpose::InsertCartridge),
    ("rom", FilePurpose::Rom),
    ("spectrum-rom", FilePurpose::SpectrumRom),
];

pub fn name_of_purpose(purpose: FilePurpose) -> &'static str {
    PURPOSES
        .iter()
        .find(|own| own.1 == purpose)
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

    /// Opens the first of the files that the user has chosen or dropped. A ROM may come as two.
    pub fn open(&mut self, purpose: &str, paths: Vec<String>) {
        let purpose = PURPOSES
            .iter()
            .find(|own| own.0 == purpose)
            .unwrap_or(&PURPOSES[0])
            .1;
        let paths: Vec<PathBuf> = paths.into_iter().map(PathBuf::from).collect();
        let is_rom = |path: &PathBuf| {
            self.files()
                .read(path)
                .is_ok_and(|bytes| rom::is_image(&bytes))
        };
        let Some(first) = paths.first() else { return };
        let wants_rom = matches!(purpose, FilePurpose::Rom | FilePurpose::SpectrumRom);
        if wants_rom || purpose == FilePurpose::Open && paths.iter().any(is_rom) {
            let stored = self.store_rom(&paths);
            return self.report(stored);
        }
        self.apply([Command::UseFile(purpose, first.clone())]);
        if paths.len() > 1 {
            self.show_info(format!(
                "only the first file, {}, is opened",
                first.display()
            ));
        }
    }

    #[wasm_bindgen(js_name = storedFiles)]
    pub fn stored_files(&self) -> Vec<StoredFile> {
        my_files::list(self.files())
    }

    #[wasm_bindgen(js_name = openStored)]
    pub fn open_stored(&mut self, path: &str) {
        let path = Path::new(path);
        if let Some(run) = my_files::run_at(self.files(), path) {
            return self.apply([Command::Resume(run)]);
        }
        // A copy opens under the program's own name.
        let copy = self.files().read(path);
        let copy = copy.map(|bytes| {
            self.storage
                .add(&my_files::name_of(self.files(), path), bytes)
        });
        let opened = copy.map(|copy| self.apply([Command::UseFile(FilePurpose::Open, copy)]));
        self.report(opened);
    }

    #[wasm_bindgen(js_name = downloadStored)]
    pub fn download_stored(&mut self, path: &str) {
        self.download(path.as_ref());
    }

    #[wasm_bindgen(js_name = downloadUnstored)]
    pub fn download_unstored(&mut self) {
        self.unstored
            .paths()
            .iter()
            .for_each(|path| self.download(path));
    }

    #[wasm_bindgen(js_name = removeStored)]
    pub fn remove_stored(&mut self, path: &str) {
        self.unstored.forget(path.as_ref());
        let removed = self.files().remove(path.as_ref());
        self.report(removed.map_err(Into::into));
    }
}

impl Player {
    pub(super) fn files(&self) -> &dyn Storage {
        &self.storage
    }

    fn report(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.show_error(format!("{error:#}"));
        }
    }

    fn download(&mut self, path: &Path) {
        let name = my_files::name_of(self.files(), path);
        let sent = my_files::read(self.files(), path).map(|bytes| {
            self.unstored.forget(path);
            self.events.push(PageEvent::download(name, bytes));
        });
        self.report(sent);
    }

    /// The ROM is stored whole, so that it is still in use at the next visit.
    fn store_rom(&mut self, paths: &[PathBuf]) -> Result<()> {
        let rom: Rom = self.files().read_rom(paths)?;
        let (name, image) = match Dialect::is_spectrum_rom(rom.home()) {
            true => ("spectrum.rom", rom.home()),
            false => ("ts2068.rom", &rom.image()[..]),
        };
        let path = Path::new(ROMS).join(name);
        self.files().write(&path, image)?;
        self.apply([Command::UseFile(FilePurpose::Rom, path)]);
        self.show_info(format!(
            "{} is now the ROM. The menu can bring back the built-in firmware",
            paths[0].display()
        ));
        Ok(())
    }
}
