//! A session's files in a browser. A path's first folder says where the file is.
//!
//! | Path | Where it is |
//! |---|---|
//! | No folder | In memory: a file that the user or the page has opened |
//! | `Downloads` | Handed to the page, which downloads it |
//! | Any other folder | In `localStorage`, or in memory if the browser will not take it |

use std::any::Any;
use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;

use super::browser::{self, Browser};
use super::local_store;
use crate::session::Platform;
use crate::session::storage::{Draft, Source, Stamp, Storage};

pub const DOWNLOADS: &str = "Downloads";
pub const MY_FILES: &str = "My files";
/// Each SAVE has a file here, named `MILLISECONDS-RANDOM.tap`.
pub const SAVES: &str = "My files/saves";
pub const ROMS: &str = "ROMs";

/// What a write has left for the front end to deal with.
pub enum Written {
    Download(PathBuf, Vec<u8>),
    /// The file is only in memory, for this reason.
    Unstored(PathBuf, io::Error),
}

#[derive(Default)]
struct Contents {
    in_memory: BTreeMap<PathBuf, Arc<[u8]>>,
    written: Vec<Written>,
}

/// Clones share their files.
#[derive(Clone, Default)]
pub struct BrowserStorage(Arc<Mutex<Contents>>);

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

    pub fn is_in_memory(&self, path: &Path) -> bool {
        self.contents().in_memory.contains_key(path)
    }

    pub fn take_written(&self) -> Vec<Written> {
        std::mem::take(&mut self.contents().written)
    }

    fn get(&self, path: &Path) -> Option<Arc<[u8]>> {
        let in_memory = self.contents().in_memory.get(path).cloned();
        in_memory.or_else(|| local_store::read(path).map(Arc::from))
    }

    fn commit(&self, path: PathBuf, bytes: Vec<u8>) -> io::Result<()> {
        let storage = self as &dyn Storage;
        let is_run = path.starts_with(storage.autosave_folder())
            || path.starts_with(storage.quick_save_folder());
        let mut contents = self.contents();
        if path.starts_with(DOWNLOADS) {
            contents.written.push(Written::Download(path, bytes));
            return Ok(());
        }
        match local_store::write(&path, &bytes) {
            Ok(()) => drop(contents.in_memory.remove(&path)),
            // Success would remove the autosave or quick save before this one, which is stored.
            Err(error) if is_run => return Err(error),
            Err(error) => {
                contents.in_memory.insert(path.clone(), bytes.into());
                contents.written.push(Written::Unstored(path, error));
            }
        }
        Ok(())
    }
}

impl Storage for BrowserStorage {
    fn data_folder(&self) -> PathBuf {
        MY_FILES.into()
    }

    fn settings_folder(&self) -> PathBuf {
        "Settings".into()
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
        (path.starts_with(ROMS) && !self.is_in_memory(path)).then(|| path.into())
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        self.exists(path).then(|| path.into())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        Ok(Box::new(Cursor::new(
            self.get(path).ok_or(ErrorKind::NotFound)?,
        )))
    }

    fn create(&self, path: &Path) -> io::Result<Draft> {
        let (storage, path) = (self.clone(), path.to_path_buf());
        Ok(Draft::buffered(move |bytes| storage.commit(path, bytes)))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let was_in_memory = self.contents().in_memory.remove(path).is_some();
        local_store::remove(path).or_else(|error| if was_in_memory { Ok(()) } else { Err(error) })
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    /// A tab cannot wait for another, which is why each SAVE has a file of its own.
    fn lock(&self, _: &Path) -> Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn file_for_save(&self, _: &Path) -> PathBuf {
        // A coarse clock must not upset the order of the saves.
        let after_last = self
            .earlier_saves()
            .first()
            .and_then(|path| date_of_save(path));
        let date = Browser
            .date()
            .max(after_last.unwrap_or_default() + Duration::from_millis(1));
        let tag = (browser::random() * f64::from(u32::MAX)) as u32;
        format!("{SAVES}/{:013}-{tag:08x}.tap", date.as_millis()).into()
    }

    fn earlier_saves(&self) -> Vec<PathBuf> {
        self.list(SAVES.as_ref()).into_iter().rev().collect()
    }
}

/// The time since 1970 at which a file in [`SAVES`] was made.
pub fn date_of_save(path: &Path) -> Option<Duration> {
    let (milliseconds, _) = path.file_name()?.to_str()?.split_once('-')?;
    milliseconds.parse().ok().map(Duration::from_millis)
}
