//! The snapshots that the emulator keeps in the data folder: autosaves and quick saves.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::storage::Storage;

const LONGEST_TITLE: usize = 40;

#[derive(Clone, PartialEq)]
pub struct SavedRun {
    pub path: PathBuf,
    pub title: String,
    /// Since 1970.
    pub date: Duration,
}

/// The title, made safe for a file's name on any system and for a window's title.
pub fn safe_title(title: &str) -> String {
    let safe = |c: char| {
        if c.is_alphanumeric() || " .-".contains(c) {
            c
        } else {
            '_'
        }
    };
    title.chars().map(safe).take(LONGEST_TITLE).collect()
}

impl SavedRun {
    pub fn new(folder: &Path, title: &str, date: Duration) -> Self {
        let title = safe_title(title);
        let path = folder.join(format!("{}-{title}.szx", date.as_millis()));
        Self { path, title, date }
    }

    /// The newest is first. Each file is named `MILLISECONDS-TITLE.szx`.
    pub fn all_in(storage: &dyn Storage, folder: &Path) -> Vec<Self> {
        let read = |path: PathBuf| {
            let (date, title) = path
                .file_name()?
                .to_str()?
                .strip_suffix(".szx")?
                .split_once('-')?;
            Some(Self {
                title: safe_title(title),
                date: Duration::from_millis(date.parse().ok()?),
                path,
            })
        };
        let mut all: Vec<Self> = storage.list(folder).into_iter().filter_map(read).collect();
        all.sort_unstable_by_key(|run| Reverse(run.date));
        all
    }

    pub fn autosaves(storage: &dyn Storage) -> Vec<Self> {
        Self::all_in(storage, &storage.autosave_folder())
    }

    pub fn is_of(&self, title: &str) -> bool {
        self.title == safe_title(title)
    }

    /// A file that cannot be removed only takes room, so that is no error.
    pub fn remove(&self, storage: &dyn Storage) {
        let _ = storage.remove(&self.path);
    }

    /// Such as `5 minutes ago`, given today's date.
    pub fn age(&self, today: Duration) -> String {
        let minutes = today.saturating_sub(self.date).as_secs() / 60;
        match minutes {
            ..2 => "a moment ago".to_string(),
            2..120 => format!("{minutes} minutes ago"),
            120..2880 => format!("{} hours ago", minutes / 60),
            _ => format!("{} days ago", minutes / 1440),
        }
    }
}
