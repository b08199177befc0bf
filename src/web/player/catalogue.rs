//! The files of the tape and the disk, for the page to list.

use wasm_bindgen::prelude::*;

use super::Player;
use crate::media::catalogue::Entry;
use crate::printable::printable;
use crate::session::{Command, FilePurpose};
use crate::web::menu;

#[wasm_bindgen(getter_with_clone)]
pub struct ListedFile {
    #[wasm_bindgen(readonly)]
    pub name: String,
    #[wasm_bindgen(readonly)]
    pub details: String,
    /// The forms in which the file can be saved. A program has `bas`, a screen `png`, and a damaged
    /// file none.
    #[wasm_bindgen(readonly)]
    pub extensions: Vec<String>,
}

/// What the file holds, or what is wrong with it. The page shows its name separately.
fn details(entry: &Entry) -> String {
    match &entry.file.data {
        Ok(_) => entry.file.describe("").replacen(": \"\"", "", 1),
        Err(cause) => format!("This file {cause}"),
    }
}

#[wasm_bindgen]
impl Player {
    /// The other methods here take a file's index in this list.
    pub fn catalogue(&self) -> Vec<ListedFile> {
        let file = |entry: &Entry| ListedFile {
            name: printable(entry.path()),
            details: printable(details(entry)),
            extensions: entry.extensions().into_iter().map(String::from).collect(),
        };
        self.session.catalogue().entries.iter().map(file).collect()
    }

    #[wasm_bindgen(js_name = runFile)]
    pub fn run_file(&mut self, index: usize) {
        self.apply([Command::RunFile(index)]);
    }

    #[wasm_bindgen(js_name = fileAs)]
    pub fn file_as(&self, index: usize, extension: &str) -> Option<Vec<u8>> {
        let dialect = self.session.operator().machine().dialect();
        self.session
            .catalogue()
            .entries
            .get(index)?
            .export(extension, dialect)
            .ok()
    }

    #[wasm_bindgen(js_name = downloadFile)]
    pub fn download_file(&mut self, index: usize, extension: &str) {
        self.apply([menu::download(
            &self.session,
            FilePurpose::SaveFile(index),
            extension,
        )]);
    }
}
