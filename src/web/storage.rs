//! A session's files in a browser. A path's first folder says where the file is.
//!
//! | Path | Where it is |
//! |---|---|
//! | No folder | In memory: a file that the user or the page has opened |
//! | `Downloads` | Handed to the page, which downloads it |
//! | `Archive` | In `localStorage`, for as long as nothing else needs the room |
//! | Any other folder | In `localStorage`. A printout or the settings wait in memory if the browser will not take them |

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};

use super::archive_client::{CACHE, PageClient};
use super::{html_parser, local_store};
use crate::basic::web_page::HtmlParser;
use crate::formats::text;
use crate::storage::online::ArchiveClient;
use crate::storage::{Draft, Source, Stamp, Storage};

pub const DOWNLOADS: &str = "Downloads";
const MY_FILES: &str = "My files";
const SETTINGS: &str = "Settings";
const ROMS: &str = "ROMs";
/// Browsers allow about 5 MB in all, which the user's saves need more.
const ROOM_FOR_RUNS: u64 = 3 << 20;

#[derive(Default)]
struct Contents {
    in_memory: BTreeMap<PathBuf, Arc<[u8]>>,
    /// The files in memory that belong in `localStorage`.
    unstored: BTreeSet<PathBuf>,
    /// Why a printout is among them, until the user has dismissed that.
    failure: Option<String>,
    downloads: Vec<(PathBuf, Vec<u8>)>,
    /// There is none until the user opens the library, so that no link can cause a request.
    client: Option<Arc<PageClient>>,
}

/// Clones share their files.
#[derive(Clone, Default)]
pub struct BrowserStorage(Arc<Mutex<Contents>>);

/// An earlier release wrote each setting's value in JSON, which is TOML too but for the table of
/// controls. No title or mapping in that table has a quote, so `":` only ever ends a key.
fn migrate_settings(stored: &str) -> String {
    let to_toml = |row: &str| {
        if row.starts_with("controls = {") {
            row.replace("\":", "\"=")
        } else {
            row.to_string()
        }
    };
    stored.split_inclusive('\n').map(to_toml).collect()
}

/// A copy from the online archive can be fetched again, so it gives way to any of the user's files.
fn write_making_room(path: &Path, bytes: &[u8]) -> io::Result<()> {
    loop {
        let written = local_store::write(path, bytes);
        if written.is_ok() || path.starts_with(CACHE) {
            return written;
        }
        match local_store::paths().find(|other| other.starts_with(CACHE)) {
            Some(copy) => local_store::remove(&copy)?,
            None => return written,
        }
    }
}

impl BrowserStorage {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Holds a file for opening, and gives its path. No name can reach into a folder.
    pub fn add(&self, name: &str, bytes: Vec<u8>) -> PathBuf {
        let path = PathBuf::from(Path::new(name).file_name().unwrap_or("file".as_ref()));
        self.contents().in_memory.insert(path.clone(), bytes.into());
        path
    }

    pub fn set_archive_address(&self, address: String) {
        let client = &mut self.contents().client;
        client.get_or_insert_with(|| Arc::new(PageClient::new(address)));
    }

    pub fn client(&self) -> Option<Arc<PageClient>> {
        self.contents().client.clone()
    }

    pub fn take_downloads(&self) -> Vec<(PathBuf, Vec<u8>)> {
        std::mem::take(&mut self.contents().downloads)
    }

    /// Why a printout is not stored, if one is not.
    pub fn failure(&self) -> Option<String> {
        let contents = self.contents();
        if contents.unstored.is_empty() {
            return None;
        }
        contents.failure.clone()
    }

    pub fn dismiss_failure(&self) {
        self.contents().failure = None;
    }

    /// Tries again to store whatever waits in memory.
    pub fn retry(&self) {
        let paths: Vec<PathBuf> = self.contents().unstored.iter().cloned().collect();
        for path in paths {
            if let Some(bytes) = self.get(&path) {
                let _ = self.commit(path, bytes.to_vec());
            }
        }
    }

    fn get(&self, path: &Path) -> Option<Arc<[u8]>> {
        if let Some(bytes) = self.contents().in_memory.get(path) {
            return Some(bytes.clone());
        }
        let mut bytes = local_store::read(path)?;
        if path == (self as &dyn Storage).settings_file() {
            bytes = migrate_settings(&text::decode(&bytes)).into();
        }
        Some(bytes.into())
    }

    fn commit(&self, path: PathBuf, bytes: Vec<u8>) -> io::Result<()> {
        let mut contents = self.contents();
        if path.starts_with(DOWNLOADS) {
            contents.downloads.push((path, bytes));
            return Ok(());
        }
        let may_wait = [MY_FILES, SETTINGS]
            .iter()
            .any(|folder| path.parent() == Some(folder.as_ref()));
        match write_making_room(&path, &bytes) {
            Ok(()) => {
                contents.in_memory.remove(&path);
                contents.unstored.remove(&path);
            }
            Err(error) if may_wait => {
                contents.in_memory.insert(path.clone(), bytes.into());
                if contents.unstored.insert(path.clone()) && path.starts_with(MY_FILES) {
                    contents.failure = Some(error.to_string());
                }
            }
            // The store holds its own files, and must know that an older one is still needed.
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

impl Storage for BrowserStorage {
    fn has_user_folders(&self) -> bool {
        false
    }

    fn data_folder(&self) -> PathBuf {
        MY_FILES.into()
    }

    fn settings_folder(&self) -> PathBuf {
        SETTINGS.into()
    }

    fn rom_folder(&self) -> PathBuf {
        ROMS.into()
    }

    fn html_parser(&self) -> Option<HtmlParser> {
        Some(html_parser::parse)
    }

    fn archive_client(&self) -> Result<Arc<dyn ArchiveClient>> {
        Ok(self
            .client()
            .context("only the library opens the online archive")?)
    }

    fn exists(&self, path: &Path) -> bool {
        self.get(path).is_some()
    }

    /// `localStorage` has no dates, so a checksum stands in to show that a file has changed.
    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let (bytes, mut checksum) = (self.get(path)?, flate2::Crc::new());
        checksum.update(&bytes);
        Some(Stamp {
            modified: Duration::from_nanos(checksum.sum().into()),
            size: bytes.len() as u64,
        })
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> = self.contents().in_memory.keys().cloned().collect();
        paths.extend(local_store::paths());
        paths.retain(|path| path.parent() == Some(folder));
        paths.sort_unstable();
        paths.dedup();
        paths
    }

    /// Only a ROM is still there at the next visit, so the settings may name nothing else.
    fn absolute(&self, path: &Path) -> Option<PathBuf> {
        (path.starts_with(ROMS) && !self.is_only_in_memory(path)).then(|| path.into())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        Ok(Box::new(Cursor::new(self.get(path).ok_or(
            io::Error::new(ErrorKind::NotFound, "there is no such file"),
        )?)))
    }

    fn create(&self, path: &Path) -> io::Result<Draft> {
        let (storage, path) = (self.clone(), path.to_path_buf());
        Ok(Draft::buffered(move |bytes| storage.commit(path, bytes)))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.contents().unstored.remove(path);
        let was_in_memory = self.contents().in_memory.remove(path).is_some();
        local_store::remove(path).or_else(|error| if was_in_memory { Ok(()) } else { Err(error) })
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    /// A tab cannot wait for another, so there is no save tape for tabs to share.
    fn has_save_tape(&self) -> bool {
        false
    }

    fn is_only_in_memory(&self, path: &Path) -> bool {
        self.contents().in_memory.contains_key(path)
    }

    fn room_for_runs(&self) -> u64 {
        ROOM_FOR_RUNS
    }
}
