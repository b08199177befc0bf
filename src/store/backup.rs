//! All that is stored as one zip, whose folders are those of the data folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Item, Kind, Store, safe_title};
use crate::firmware::user_rom::UserRom;
use crate::formats::compressed::{self, Unpacker};
use crate::media::export;
use crate::media::software::{Unpacked, title_of};
use crate::printable::plain_error;

const ROMS: &str = "roms";
const FILES: &str = "files";
/// The kinds of file that the emulator writes directly into the data folder.
const FILE_EXTENSIONS: [&str; 3] = ["png", "txt", "tap"];

fn is_plain_file(name: &str) -> bool {
    FILE_EXTENSIONS.contains(&export::extension(name.as_ref()).as_str()) && name != "saves.tap"
}

/// Whether `file` has come out of a backup, in which it is a stored thing.
pub fn is_from_backup(file: &Unpacked) -> bool {
    Kind::all().any(|kind| {
        let name = file
            .member
            .strip_prefix(&format!("{}/", kind.folder_name()));
        name.is_some_and(|name| Item::at(kind, name.as_ref()).is_some())
    })
}

impl Store {
    /// The printouts, the screenshots and the ABASHI of 1988.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut paths = self.list(&self.storage.data_folder());
        paths.retain(|path| is_plain_file(&title_of(path)));
        paths
    }

    pub fn back_up(&self) -> Result<Vec<u8>> {
        let items = Kind::all().flat_map(|kind| self.items(kind));
        let items = items.map(|item| (item.label.kind.folder_name(), item.path));
        let roms = self
            .roms()
            .into_iter()
            .map(|(path, _)| (ROMS.to_string(), path));
        let files = self
            .files()
            .into_iter()
            .map(|path| (FILES.to_string(), path));
        let member = |(folder, path): (String, PathBuf)| {
            let name = path.file_name().unwrap_or_default().display();
            Ok((format!("{folder}/{name}"), self.read(&path)?.to_vec()))
        };
        let members: Result<Vec<_>> = items.chain(roms).chain(files).map(member).collect();
        compressed::zip(&members?)
    }

    /// Adds whatever the store lacks, and removes nothing. Gives the number of things added.
    pub fn restore(&self, backup: &[u8]) -> Result<usize> {
        let mut members = Vec::new();
        let unzipped = Unpacker::default().unzip(backup, |name, bytes| members.push((name, bytes)));
        unzipped
            .map_err(plain_error)
            .context("this is not a backup")?;
        let (before, mut is_backup) = (self.count(), false);
        for (name, bytes) in members {
            let bytes = bytes
                .map_err(plain_error)
                .with_context(|| format!("cannot unpack {name}"))?;
            let (folder, name) = name.rsplit_once('/').unwrap_or_default();
            is_backup |= self.restore_member(folder, name, bytes);
        }
        ensure!(is_backup, "this is not a backup, or it is an empty one");
        Ok(self.count().saturating_sub(before))
    }

    fn count(&self) -> usize {
        let kinds = Kind::all().filter(|kind| *kind != Kind::Hidden);
        kinds.map(|kind| self.items(kind).len()).sum::<usize>()
            + self.roms().len()
            + self.files().len()
    }

    /// Tells whether the member belongs in a backup. Its name never becomes more than a file's name.
    fn restore_member(&self, folder: &str, name: &str, bytes: Vec<u8>) -> bool {
        let path = match Kind::all().find(|kind| kind.folder_name() == folder) {
            _ if name.contains(['\\', ':']) => return false,
            Some(kind) => {
                let path = kind.folder(&*self.storage).join(name);
                if Item::at(kind, &path).is_none() {
                    return false;
                }
                path
            }
            None if folder == ROMS => {
                self.put_rom(&UserRom {
                    name: name.into(),
                    bytes: bytes.into(),
                });
                return true;
            }
            None if folder == FILES && is_plain_file(name) => self.place_for_file(name, &bytes),
            None => return false,
        };
        if !self.storage.exists(&path) {
            self.write(&path, bytes.into(), None);
        }
        true
    }

    /// Another printout may have the same name, and then this one gets a number before its own.
    fn place_for_file(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let (folder, name) = (self.storage.data_folder(), safe_title(name));
        let numbered = (2..).map(|number| folder.join(format!("{number}-{name}")));
        let is_free = |path: &Path| self.read(path).ok().is_none_or(|there| *there == *bytes);
        let mut places = [folder.join(&name)].into_iter().chain(numbered);
        places.find(|path| is_free(path)).unwrap_or_default()
    }
}
