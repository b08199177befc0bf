//! The files that the user has made in this browser: saved programs, printouts and snapshots.

use std::path::{Path, PathBuf};

use anyhow::Result;
use wasm_bindgen::prelude::*;

use super::storage::{self, MY_FILES, SAVES};
use crate::formats::tape::header::Header;
use crate::formats::tape::tap;
use crate::session::quick_saves::{self, SLOTS};
use crate::session::saved_run::{SavedRun, safe_title};
use crate::session::storage::Storage;
use crate::session::title_of;

#[wasm_bindgen(getter_with_clone)]
pub struct StoredFile {
    pub path: String,
    /// The heading under which the file is listed.
    pub group: String,
    pub name: String,
    /// In milliseconds since 1970.
    pub date: Option<f64>,
    #[wasm_bindgen(js_name = canOpen)]
    pub can_open: bool,
    #[wasm_bindgen(js_name = canRemove)]
    pub can_remove: bool,
}

/// The quick saves and the autosaves, each with its heading.
fn saved_runs(storage: &dyn Storage) -> impl Iterator<Item = (SavedRun, &str)> {
    let in_slots = SLOTS.flat_map(|slot| quick_saves::all_in_slot(storage, slot));
    let autosaves = SavedRun::autosaves(storage).into_iter();
    in_slots
        .map(|run| (run, "Quick saves"))
        .chain(autosaves.map(|run| (run, "Earlier runs")))
}

pub fn run_at(storage: &dyn Storage, path: &Path) -> Option<SavedRun> {
    saved_runs(storage)
        .map(|own| own.0)
        .find(|run| run.path == path)
}

/// The newest of each group is first.
pub fn list(storage: &dyn Storage) -> Vec<StoredFile> {
    let file = |path: &Path, group: &str| StoredFile {
        path: path.display().to_string(),
        group: group.into(),
        name: name_of(storage, path),
        date: None,
        can_open: path
            .extension()
            .is_some_and(|own| own == "tap" || own == "szx"),
        can_remove: true,
    };
    let saves = storage.earlier_saves();
    let whole_tape = (saves.len() > 1).then(|| StoredFile {
        can_open: false,
        can_remove: false,
        ..file(&storage.default_tape(), "All saves on one tape")
    });
    let saves = saves.iter().map(|path| StoredFile {
        date: storage::date_of_save(path).map(|date| date.as_millis() as f64),
        ..file(path, "Saved with SAVE")
    });
    let others = storage.list(MY_FILES.as_ref());
    let others = others
        .iter()
        .rev()
        .map(|path| file(path, "Printouts and other files"));
    let runs = saved_runs(storage).map(|(run, group)| StoredFile {
        date: Some(run.date.as_millis() as f64),
        ..file(&run.path, group)
    });
    saves.chain(whole_tape).chain(others).chain(runs).collect()
}

/// The name under which a stored file is listed and downloaded.
pub fn name_of(storage: &dyn Storage, path: &Path) -> String {
    if path.starts_with(SAVES) {
        let blocks = tap::blocks(&storage.read(path).unwrap_or_default());
        let name = blocks.first().and_then(|block| Header::from_block(block));
        let name = name.map_or("saved".to_string(), |header| header.name());
        return format!("{}.tap", safe_title(&name));
    }
    match run_at(storage, path) {
        Some(run) => format!("{}.szx", run.title),
        None => title_of(path),
    }
}

/// The default tape is every save, the oldest first.
pub fn read(storage: &dyn Storage, path: &Path) -> Result<Vec<u8>> {
    let paths: Vec<PathBuf> = if path == storage.default_tape() {
        storage.list(SAVES.as_ref())
    } else {
        vec![path.into()]
    };
    let files: Result<Vec<_>> = paths.iter().map(|path| storage.read(path)).collect();
    Ok(files?.concat())
}
