//! The snapshots from which the last few runs can be resumed, in the data folder.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::storage::Storage;
use crate::formats::snapshot::{Snapshot, szx};

const MOST_AUTOSAVES: usize = 10;
const LONGEST_TITLE: usize = 40;

#[derive(Clone, PartialEq)]
pub struct Autosave {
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

impl Autosave {
    /// The newest is first. Each file is named `MILLISECONDS-TITLE.szx`.
    pub fn all(storage: &dyn Storage) -> Vec<Self> {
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
        let paths = storage.list(&storage.autosave_folder());
        let mut all: Vec<Self> = paths.into_iter().filter_map(read).collect();
        all.sort_by_key(|autosave| Reverse(autosave.date));
        all
    }

    pub fn new(storage: &dyn Storage, title: &str, date: Duration) -> Self {
        let title = safe_title(title);
        let path = storage
            .autosave_folder()
            .join(format!("{}-{title}.szx", date.as_millis()));
        Self { path, title, date }
    }

    pub fn is_of(&self, title: &str) -> bool {
        self.title == safe_title(title)
    }

    /// Writes the file. Then removes `earlier`, which the same run wrote, and the oldest of other runs.
    pub fn write(
        &self,
        storage: &dyn Storage,
        snapshot: &Snapshot,
        earlier: Option<&Self>,
    ) -> Result<()> {
        storage.write(&self.path, &szx::write(snapshot))?;
        let remove = |old: &Self| {
            if old.path != self.path {
                // A file that cannot be removed only takes room.
                let _ = storage.remove(&old.path);
            }
        };
        earlier.into_iter().for_each(remove);
        Self::all(storage)
            .iter()
            .skip(MOST_AUTOSAVES)
            .for_each(remove);
        Ok(())
    }

    /// Such as `abashi, 5 minutes ago`, given today's date.
    pub fn describe(&self, today: Duration) -> String {
        let minutes = today.saturating_sub(self.date).as_secs() / 60;
        let age = match minutes {
            ..2 => "a moment".to_string(),
            2..120 => format!("{minutes} minutes"),
            120..2880 => format!("{} hours", minutes / 60),
            _ => format!("{} days", minutes / 1440),
        };
        format!("{}, {age} ago", self.title)
    }
}
