//! The machine as each of the last few runs left it, kept as snapshots in the data folder.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::Result;

use super::folders;
use crate::formats::snapshot::{Snapshot, szx};
use crate::operator::files;

const MOST_KEPT: usize = 10;
const LONGEST_TITLE: usize = 40;

#[derive(Clone, PartialEq)]
pub struct Kept {
    pub path: PathBuf,
    pub title: String,
    /// Since 1970.
    time: Duration,
}

fn folder() -> PathBuf {
    folders::data_file("resume")
}

fn now() -> Duration {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
}

/// Fit for a file's name on any system, and for a window's title.
fn harmless(title: &str) -> String {
    let harmless = |c: char| {
        if c.is_alphanumeric() || " .-".contains(c) {
            c
        } else {
            '_'
        }
    };
    title.chars().map(harmless).take(LONGEST_TITLE).collect()
}

impl Kept {
    /// The newest is first. Each file is named `MILLISECONDS-TITLE.szx`.
    pub fn all() -> Vec<Self> {
        let read = |entry: fs::DirEntry| {
            let name = entry.file_name();
            let (time, title) = name.to_str()?.strip_suffix(".szx")?.split_once('-')?;
            Some(Self {
                path: entry.path(),
                title: harmless(title),
                time: Duration::from_millis(time.parse().ok()?),
            })
        };
        let entries = fs::read_dir(folder()).into_iter().flatten().flatten();
        let mut all: Vec<Self> = entries.filter_map(read).collect();
        all.sort_by_key(|kept| std::cmp::Reverse(kept.time));
        all
    }

    /// `earlier` is what this same run has kept before, which this replaces.
    pub fn keep(snapshot: &Snapshot, title: &str, earlier: Option<&Self>) -> Result<Self> {
        let title = harmless(title);
        let time = now();
        let path = folder().join(format!("{}-{title}.szx", time.as_millis()));
        files::write_with_folder(&path, &szx::write(snapshot))?;
        let remove = |old: &Self| {
            if old.path != path {
                // One that cannot be removed only takes room.
                let _ = fs::remove_file(&old.path);
            }
        };
        earlier.into_iter().for_each(remove);
        Self::all().iter().skip(MOST_KEPT).for_each(remove);
        Ok(Self { path, title, time })
    }

    /// Such as `abashi, 5 minutes ago`.
    pub fn describe(&self) -> String {
        let minutes = now().saturating_sub(self.time).as_secs() / 60;
        let age = match minutes {
            ..2 => "a moment".to_string(),
            2..120 => format!("{minutes} minutes"),
            120..2880 => format!("{} hours", minutes / 60),
            _ => format!("{} days", minutes / 1440),
        };
        format!("{}, {age} ago", self.title)
    }
}
