//! A folder's contents, as the file chooser lists them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::printable::{plain_error, printable};

pub struct FolderEntry {
    /// The name as it is shown, which ends with a slash for a folder.
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

pub struct Folder {
    pub path: PathBuf,
    /// Folders come first. Hidden files are left out.
    pub entries: Vec<FolderEntry>,
    pub error: Option<String>,
}

impl FolderEntry {
    fn of(entry: fs::DirEntry) -> Self {
        let (path, name) = (entry.path(), printable(entry.file_name().display()));
        let is_folder = path.is_dir();
        Self {
            name: if is_folder { name + "/" } else { name },
            path,
            is_folder,
        }
    }
}

impl Folder {
    pub fn read(path: &Path) -> Self {
        // This resolves any `..`, so that the folder's parent is the one above it.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let (mut entries, error) = match fs::read_dir(&path) {
            Ok(entries) => (entries.flatten().map(FolderEntry::of).collect(), None),
            Err(error) => (Vec::new(), Some(plain_error(error).to_string())),
        };
        entries.retain(|entry| !entry.name.starts_with('.'));
        entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
        Self {
            path,
            entries,
            error,
        }
    }

    /// `STEM.EXTENSION`, or with a number after the stem if a file has that name.
    pub fn free_name(&self, stem: &str, extension: &str) -> String {
        let mut name = format!("{stem}.{extension}");
        for number in 2.. {
            if !self.path.join(&name).exists() {
                break;
            }
            name = format!("{stem}-{number}.{extension}");
        }
        name
    }
}
