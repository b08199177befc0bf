//! What an earlier run wrote for one medium, so that its pages are not made again.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::download::{Download, id_of};
use crate::survey::Program;
use crate::survey::cache;
use crate::survey::output_folder::OutputFolder;
use crate::survey::sources::CACHE_FOLDER;

#[derive(Serialize, Deserialize)]
pub struct Receipt {
    /// The hash of all that the pages were made from.
    pub inputs: u64,
    pub download: Download,
    /// The path of each page and picture, from the site's folder.
    pub pages: Vec<String>,
}

/// The name begins with the key of the medium's file, so the cache removes it with that file's record.
fn path_of(program: &Program, folder: &OutputFolder) -> PathBuf {
    let medium = program.examined.medium.as_deref().unwrap_or_default();
    folder.path(&format!(
        "{CACHE_FOLDER}/{medium}-site-{}.json",
        id_of(program)
    ))
}

impl Receipt {
    /// The medium's download, if that and its pages are all there, and were made from these `inputs`.
    pub fn download_if_current(
        program: &Program,
        inputs: u64,
        folder: &OutputFolder,
    ) -> Option<Download> {
        let receipt: Self =
            serde_json::from_slice(&fs::read(path_of(program, folder)).ok()?).ok()?;
        let is_there = |name: &String| folder.path(name).is_file();
        let is_whole = is_there(&receipt.download.path()) && receipt.pages.iter().all(is_there);
        (is_whole && receipt.inputs == inputs).then_some(receipt.download)
    }

    /// Call this before changing the pages, in case the run is interrupted among them.
    pub fn remove(program: &Program, folder: &OutputFolder) {
        let _ = fs::remove_file(path_of(program, folder));
    }

    pub fn write(&self, program: &Program, folder: &OutputFolder) -> Result<()> {
        cache::write(&path_of(program, folder), &serde_json::to_vec(self)?)
    }
}
