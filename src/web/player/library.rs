//! What the page's library shows and does.

use wasm_bindgen::prelude::*;

use super::Player;
use crate::formats::png;
use crate::machine::picture::WIDTH;
use crate::session::Command;
use crate::session::command::{LibraryCommand, Shelf};
use crate::web::archive_client::PageRequest;

#[wasm_bindgen(getter_with_clone)]
pub struct ShownLibrary {
    /// The labels of the shelves, and the index of the one that is shown.
    #[wasm_bindgen(readonly)]
    pub shelves: Vec<String>,
    #[wasm_bindgen(readonly)]
    pub shelf: usize,
    #[wasm_bindgen(readonly)]
    pub search: String,
    #[wasm_bindgen(readonly)]
    pub hint: String,
    #[wasm_bindgen(readonly)]
    pub summary: String,
    #[wasm_bindgen(readonly)]
    pub problem: Option<String>,
    #[wasm_bindgen(readonly)]
    pub count: usize,
    #[wasm_bindgen(readonly)]
    pub selected: usize,
}

#[wasm_bindgen(getter_with_clone)]
pub struct LibraryCard {
    #[wasm_bindgen(readonly)]
    pub title: String,
    #[wasm_bindgen(readonly)]
    pub details: String,
    #[wasm_bindgen(readonly)]
    pub page: Option<String>,
    /// What `libraryPicture` takes.
    #[wasm_bindgen(readonly)]
    pub picture: Option<String>,
    /// These two stand in for a picture.
    #[wasm_bindgen(readonly)]
    pub letter: String,
    #[wasm_bindgen(readonly)]
    pub colour: String,
}

#[wasm_bindgen]
impl Player {
    pub fn library(&self) -> Option<ShownLibrary> {
        let library = self.session.library()?;
        let (shelf, results) = (library.shelf(), library.results());
        Some(ShownLibrary {
            shelves: Shelf::ALL.map(|shelf| shelf.label().into()).into(),
            shelf: shelf as usize,
            search: results.search().into(),
            hint: shelf.search_hint().into(),
            summary: library.summary(),
            problem: library.problem().map(String::from),
            count: results.count(),
            selected: results.selected(),
        })
    }

    #[wasm_bindgen(js_name = libraryCard)]
    pub fn library_card(&self, place: usize) -> Option<LibraryCard> {
        let entry = self.session.library()?.results().at(place)?;
        let (letter, [red, green, blue]) = entry.monogram();
        Some(LibraryCard {
            title: entry.title.clone(),
            details: entry.details.clone(),
            page: entry.page.clone(),
            picture: entry
                .picture
                .as_ref()
                .map(|path| path.display().to_string()),
            letter: letter.into(),
            colour: format!("rgb({red} {green} {blue})"),
        })
    }

    #[wasm_bindgen(js_name = libraryPicture)]
    pub fn library_picture(&self, picture: &str) -> Option<Vec<u8>> {
        png::encode(&self.session.library_picture(picture.as_ref())?, WIDTH).ok()
    }

    #[wasm_bindgen(js_name = showShelf)]
    pub fn show_shelf(&mut self, index: usize) {
        self.use_library(LibraryCommand::Show(Shelf::ALL[index]));
    }

    #[wasm_bindgen(js_name = searchLibrary)]
    pub fn search_library(&mut self, text: String) {
        self.use_library(LibraryCommand::Search(text));
    }

    #[wasm_bindgen(js_name = setLibraryColumns)]
    pub fn set_library_columns(&mut self, count: usize) {
        self.use_library(LibraryCommand::Columns(count));
    }

    #[wasm_bindgen(js_name = startFromLibrary)]
    pub fn start_from_library(&mut self, place: usize) {
        self.use_library(LibraryCommand::Start(Some(place)));
    }

    /// Tells whether the key was taken.
    #[wasm_bindgen(js_name = pressLibraryKey)]
    pub fn press_library_key(&mut self, name: &str) -> bool {
        let command = LibraryCommand::of_key(name);
        command.map(|command| self.use_library(command)).is_some()
    }

    #[wasm_bindgen(js_name = setArchiveAddress)]
    pub fn set_archive_address(&mut self, address: String) {
        self.storage.set_archive_address(address);
    }

    #[wasm_bindgen(js_name = takeRequest)]
    pub fn take_request(&mut self) -> Option<PageRequest> {
        self.storage.client()?.take_request()
    }

    /// `status` is 0 if the server is out of reach, and 408 if it has taken too long.
    pub fn receive(&mut self, address: &str, status: u16, bytes: Vec<u8>) {
        if let Some(client) = self.storage.client() {
            client.receive(address, status, bytes);
        }
    }
}

impl Player {
    fn use_library(&mut self, command: LibraryCommand) {
        self.session.apply(Command::Library(command));
    }
}
