//! Storage in memory, for a script's store and for tests.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[cfg(test)]
use super::online::ArchiveClient;
use super::{Draft, Source, Stamp, Storage};

#[derive(Default)]
struct Contents {
    files: BTreeMap<PathBuf, (Vec<u8>, Stamp)>,
    read_only_folders: BTreeSet<PathBuf>,
    /// Every other folder counts as made.
    missing_folders: BTreeSet<PathBuf>,
    /// Stands in for the time in each file's stamp.
    writes: u64,
    room_for_runs: Option<u64>,
    #[cfg(test)]
    archive_client: Option<Arc<dyn ArchiveClient>>,
}

/// Clones share their files, as two instances of the emulator share a disk.
#[derive(Clone, Default)]
pub struct MemoryStorage(Arc<Mutex<Contents>>);

impl MemoryStorage {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn put(&self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        let (mut contents, bytes) = (self.contents(), bytes.into());
        contents.writes += 1;
        let stamp = Stamp {
            modified: Duration::from_secs(contents.writes),
            size: bytes.len() as u64,
        };
        contents.files.insert(path.into(), (bytes, stamp));
    }

    pub fn get(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        Some(self.contents().files.get(path.as_ref())?.0.clone())
    }

    #[cfg(test)]
    #[track_caller]
    pub fn text(&self, path: &str) -> String {
        String::from_utf8_lossy(&self.get(path).expect(path)).into_owned()
    }

    #[cfg(test)]
    pub fn set_read_only(&self, folder: &str, is_read_only: bool) {
        let folders = &mut self.contents().read_only_folders;
        if is_read_only {
            folders.insert(folder.into());
        } else {
            folders.remove(Path::new(folder));
        }
    }

    #[cfg(test)]
    pub fn set_room_for_runs(&self, bytes: u64) {
        self.contents().room_for_runs = Some(bytes);
    }

    #[cfg(test)]
    pub fn set_archive_client(&self, client: Arc<dyn ArchiveClient>) {
        self.contents().archive_client = Some(client);
    }

    /// No file can be created in `folder` until it has been made.
    #[cfg(test)]
    pub fn set_missing(&self, folder: &str) {
        self.contents().missing_folders.insert(folder.into());
    }

    fn check_access(&self, path: &Path) -> io::Result<()> {
        let folders = &self.contents().read_only_folders;
        match folders.iter().any(|folder| path.starts_with(folder)) {
            true => Err(ErrorKind::PermissionDenied.into()),
            false => Ok(()),
        }
    }
}

impl Storage for MemoryStorage {
    fn data_folder(&self) -> PathBuf {
        "data".into()
    }

    fn settings_folder(&self) -> PathBuf {
        "config".into()
    }

    #[cfg(test)]
    fn archive_client(&self) -> anyhow::Result<Arc<dyn ArchiveClient>> {
        let client = self.contents().archive_client.clone();
        anyhow::Context::context(client, "the test has no archive")
    }

    fn exists(&self, path: &Path) -> bool {
        self.stamp(path).is_some()
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        Some(self.contents().files.get(path)?.1)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let contents = self.contents();
        let from_folder = contents
            .files
            .range(folder.to_path_buf()..)
            .map(|(path, _)| path);
        let beneath = from_folder.take_while(|path| path.starts_with(folder));
        beneath
            .filter(|path| path.parent() == Some(folder))
            .cloned()
            .collect()
    }

    fn absolute(&self, path: &Path) -> Option<PathBuf> {
        Some(path.into())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        Ok(Box::new(Cursor::new(
            self.get(path).ok_or(ErrorKind::NotFound)?,
        )))
    }

    fn create(&self, path: &Path) -> io::Result<Draft> {
        self.check_access(path)?;
        let is_in = |folder: &PathBuf| path.starts_with(folder);
        if self.contents().missing_folders.iter().any(is_in) {
            return Err(ErrorKind::NotFound.into());
        }
        let (storage, path) = (self.clone(), path.to_path_buf());
        Ok(Draft::buffered(move |bytes| {
            storage.put(path, bytes);
            Ok(())
        }))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.contents()
            .files
            .remove(path)
            .ok_or(ErrorKind::NotFound)?;
        Ok(())
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        self.check_access(folder)?;
        let missing = &mut self.contents().missing_folders;
        missing.retain(|missing| !folder.starts_with(missing));
        Ok(())
    }

    fn room_for_runs(&self) -> u64 {
        self.contents().room_for_runs.unwrap_or(u64::MAX)
    }
}
