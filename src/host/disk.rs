//! The file system, as a session's or a script's storage.

use std::any::Any;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use anyhow::Result;
use directories::{BaseDirs, ProjectDirs};

use super::{atomic_file, confinement, html_parser, sound_decoder};
use crate::basic::web_page::HtmlParser;
use crate::formats::tape::wav::SoundDecoder;
use crate::storage::online::{self, ArchiveClient};
use crate::storage::{Draft, Source, Stamp, Storage};

pub struct Disk;

pub const DISK: &dyn Storage = &Disk;

/// A user with no home folder gets a folder in the current one.
fn user_folder(choose: fn(&ProjectDirs) -> &Path) -> PathBuf {
    ProjectDirs::from("", "", "ts2068")
        .map_or("ts2068-data".into(), |folders| choose(&folders).into())
}

/// For what can be made or fetched again.
pub fn cache_folder() -> PathBuf {
    user_folder(ProjectDirs::cache_dir)
}

impl Storage for Disk {
    fn data_folder(&self) -> PathBuf {
        user_folder(ProjectDirs::data_dir)
    }

    fn settings_folder(&self) -> PathBuf {
        user_folder(ProjectDirs::config_dir)
    }

    fn home_folder(&self) -> Option<PathBuf> {
        Some(BaseDirs::new()?.home_dir().into())
    }

    fn sound_decoder(&self) -> Option<SoundDecoder> {
        Some(sound_decoder::decode)
    }

    fn html_parser(&self) -> Option<HtmlParser> {
        Some(html_parser::parse)
    }

    #[cfg(feature = "online")]
    fn archive_client(&self) -> Result<Arc<dyn ArchiveClient>> {
        confinement::check(online::PREFIX.as_ref())?;
        let cache_folder = cache_folder().join("archive");
        Ok(Arc::new(super::http::HttpClient { cache_folder }))
    }

    fn exists(&self, path: &Path) -> bool {
        confinement::check(path).is_ok() && path.exists()
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        confinement::check(path).ok()?;
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        let modified = metadata
            .modified()
            .ok()
            .and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Some(Stamp {
            modified: modified.unwrap_or_default(),
            size: metadata.len(),
        })
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = confinement::check(folder).and_then(|()| fs::read_dir(folder));
        entries
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect()
    }

    fn absolute(&self, path: &Path) -> Option<PathBuf> {
        std::path::absolute(path).ok()
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        confinement::check(path).ok()?;
        path.canonicalize().ok()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        confinement::check(path)?;
        Ok(Box::new(File::open(path)?))
    }

    fn create(&self, path: &Path) -> io::Result<Draft> {
        confinement::check(path)?;
        atomic_file::create(path)
    }

    fn create_stream(&self, path: &Path) -> io::Result<Draft> {
        confinement::check(path)?;
        if path.exists() {
            atomic_file::create(path)
        } else {
            atomic_file::create_in_place(path)
        }
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        confinement::check(path)?;
        fs::remove_file(path)
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        confinement::check(folder)?;
        fs::create_dir_all(folder)
    }

    fn lock(&self, path: &Path) -> Result<Box<dyn Any>> {
        confinement::check(path)?;
        Ok(Box::new(atomic_file::lock_folder_of(path)?))
    }
}
