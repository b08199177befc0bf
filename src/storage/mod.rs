//! Where a session's files are: on disk, in a browser, or in memory.
//!
//! A host implements the few methods of [`Storage`]. Everything else is built on those.

mod buffer;
mod files;
mod folders;
mod memory;
pub mod online;
mod roms;

use std::any::Any;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use crate::basic::web_page::HtmlParser;
use crate::formats::tape::wav::SoundDecoder;
use online::ArchiveClient;

pub use crate::formats::Source;
pub use memory::MemoryStorage;

pub trait Sink: Write + Seek + Send {}
impl<T: Write + Seek + Send> Sink for T {}

/// Puts a new file in the place of the old one, in one step. Dropped uncalled, it discards the new file.
pub type Commit = Box<dyn FnOnce() -> io::Result<()> + Send>;

/// A file that is being written.
pub struct Draft {
    pub sink: Box<dyn Sink>,
    pub commit: Commit,
}

/// Changes whenever a file is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    /// Since 1970.
    pub modified: Duration,
    pub size: u64,
}

/// Named blobs. Other instances of the emulator may be using the same ones.
pub trait Storage: Send + Sync {
    /// Whether an opened file lies in a folder of the user's, beside the files that a listing may name.
    fn has_user_folders(&self) -> bool {
        true
    }

    /// The folder for saves, screenshots, printouts and autosaves.
    fn data_folder(&self) -> PathBuf;
    fn settings_folder(&self) -> PathBuf;
    /// The folder for the ROMs that the user has supplied.
    fn rom_folder(&self) -> PathBuf {
        self.data_folder().join("roms")
    }
    /// The folder that has the user's name, which no recording may give away.
    fn home_folder(&self) -> Option<PathBuf> {
        None
    }
    /// A browser has none, because its page turns a compressed recording into a tape beforehand.
    fn sound_decoder(&self) -> Option<SoundDecoder> {
        None
    }
    fn html_parser(&self) -> Option<HtmlParser> {
        None
    }
    fn archive_client(&self) -> Result<Arc<dyn ArchiveClient>> {
        bail!("this build of ts2068 has no network code, so it cannot reach the online archive")
    }

    /// True for a device or a pipe too.
    fn exists(&self, path: &Path) -> bool;
    /// Only an ordinary file has a stamp.
    fn stamp(&self, path: &Path) -> Option<Stamp>;
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
    /// A name for the file that means the same from any folder.
    fn absolute(&self, path: &Path) -> Option<PathBuf>;
    /// The one name of an existing file or folder, with every link followed.
    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        self.exists(path).then(|| path.into())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>>;
    /// An old file of that name is untouched until the draft is committed.
    fn create(&self, path: &Path) -> io::Result<Draft>;
    /// For a file that grows during a run. If there is no old file, it may have its name at once.
    fn create_stream(&self, path: &Path) -> io::Result<Draft> {
        self.create(path)
    }
    fn remove(&self, path: &Path) -> io::Result<()>;
    fn make_folder(&self, folder: &Path) -> io::Result<()>;
    /// Other instances wait to change the file until the result is dropped. Only a disk makes them wait.
    fn lock(&self, _path: &Path) -> Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    /// Whether each SAVE is also added to a tape file, which needs the lock.
    fn has_save_tape(&self) -> bool {
        true
    }
    /// Whether a file that the host has refused is only being held for now.
    fn is_only_in_memory(&self, _path: &Path) -> bool {
        false
    }
    /// The bytes that all runs together may take.
    fn room_for_runs(&self) -> u64 {
        500 << 20
    }
}
