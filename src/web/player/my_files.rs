//! What the page's My files shows and does.

use wasm_bindgen::prelude::*;

use super::Player;
use crate::formats::png;
use crate::machine::picture::WIDTH;
use crate::session::Command;
use crate::session::command::MyFilesCommand;
use crate::session::my_files::{Group, StoredFile};
use crate::web::page_event::PageEvent;

#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct MyFile {
    #[wasm_bindgen(readonly)]
    pub path: String,
    #[wasm_bindgen(readonly)]
    pub name: String,
    #[wasm_bindgen(readonly)]
    pub details: String,
    /// The label of the button that opens it.
    #[wasm_bindgen(readonly)]
    pub action: Option<String>,
    #[wasm_bindgen(readonly, js_name = hasPicture)]
    pub has_picture: bool,
    #[wasm_bindgen(readonly, js_name = isStored)]
    pub is_stored: bool,
}

#[wasm_bindgen(getter_with_clone)]
pub struct StoredProgram {
    #[wasm_bindgen(readonly)]
    pub title: String,
    #[wasm_bindgen(readonly)]
    pub files: Vec<MyFile>,
    /// For a disk or a cartridge that has been changed, its id and the label of the button that puts it back.
    #[wasm_bindgen(readonly)]
    pub medium: Option<String>,
    #[wasm_bindgen(readonly, js_name = putBack)]
    pub put_back: Option<String>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct StoredDraft {
    #[wasm_bindgen(readonly)]
    pub id: String,
    #[wasm_bindgen(readonly, js_name = isStored)]
    pub is_stored: bool,
}

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(js_name = myFiles)]
    pub fn my_files(&self) -> Vec<StoredProgram> {
        let file = |row: StoredFile| MyFile {
            path: row.path.display().to_string(),
            name: row.name,
            details: row.details,
            action: row.action.map(String::from),
            has_picture: row.has_picture,
            is_stored: row.is_stored,
        };
        let program = |group: Group| StoredProgram {
            title: group.title,
            files: group.rows.into_iter().map(file).collect(),
            medium: group.put_back.map(|(medium, _)| medium.to_string()),
            put_back: group.put_back.map(|(_, label)| label.into()),
        };
        self.session
            .my_files()
            .groups()
            .into_iter()
            .map(program)
            .collect()
    }

    /// A PNG of a run or a quick save.
    #[wasm_bindgen(js_name = pictureIn)]
    pub fn picture_in(&self, path: &str) -> Option<Vec<u8>> {
        png::encode(&self.session.my_files().picture_in(path.as_ref())?, WIDTH).ok()
    }

    #[wasm_bindgen(js_name = openStored)]
    pub fn open_stored(&mut self, path: String) {
        self.apply([Command::MyFiles(MyFilesCommand::Open(path.into()))]);
    }

    #[wasm_bindgen(js_name = downloadStored)]
    pub fn download_stored(&mut self, path: String) {
        self.apply([Command::MyFiles(MyFilesCommand::Export(path.into()))]);
        self.handle_events();
    }

    #[wasm_bindgen(js_name = downloadUnstored)]
    pub fn download_unstored(&mut self) {
        let rows = self
            .session
            .my_files()
            .groups()
            .into_iter()
            .flat_map(|group| group.rows);
        for row in rows.filter(|row| !row.is_stored) {
            self.download_stored(row.path.display().to_string());
        }
        self.dismiss_risk();
    }

    #[wasm_bindgen(js_name = dismissRisk)]
    pub fn dismiss_risk(&mut self) {
        self.storage.dismiss_failure();
        self.apply([Command::DismissRisk]);
    }

    #[wasm_bindgen(js_name = downloadAllSaves)]
    pub fn download_all_saves(&mut self) {
        self.events.push(PageEvent::download(
            "saves.tap".into(),
            self.session.my_files().all_saves(),
        ));
    }

    #[wasm_bindgen(js_name = removeStored)]
    pub fn remove_stored(&mut self, path: String) {
        self.apply([Command::MyFiles(MyFilesCommand::Remove(path.into()))]);
    }

    #[wasm_bindgen(js_name = putBack)]
    pub fn put_back(&mut self, medium: &str) {
        self.apply(
            medium
                .parse()
                .map(|medium| Command::MyFiles(MyFilesCommand::PutBack(medium))),
        );
    }

    #[wasm_bindgen(js_name = storeDraft)]
    pub fn store_draft(&mut self, text: &str, earlier: Option<String>) -> Option<StoredDraft> {
        let (path, is_stored) = self
            .session
            .store_draft(text, earlier.as_ref().map(AsRef::as_ref))?;
        Some(StoredDraft {
            id: path.display().to_string(),
            is_stored,
        })
    }
}
