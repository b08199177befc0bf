//! Noticing that the file named with `--watch`, or one that goes with it, has been saved.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use crate::basic::Listing;
use crate::machine::Rom;
use crate::media::software::Software;
use crate::operator::diagnostics::syntax::SyntaxChecker;
use crate::storage::{Stamp, Storage};

const POLLING_INTERVAL: Duration = Duration::from_millis(150);

pub struct Watcher {
    path: PathBuf,
    symbol_files: Vec<PathBuf>,
    /// The files that the listing's `#! code` rows named when it was last read.
    code_files: Vec<PathBuf>,
    next_poll: Duration,
    /// The stamps of all those files at the last poll, and when they were last read.
    polled: Vec<Option<Stamp>>,
    read: Vec<Option<Stamp>>,
    /// Trusts the lines of the program that is running.
    checker: SyntaxChecker,
}

impl Watcher {
    pub fn new(storage: &dyn Storage, path: PathBuf, symbol_files: Vec<PathBuf>) -> Self {
        let mut watcher = Self {
            path,
            symbol_files,
            code_files: Vec::new(),
            next_poll: Duration::ZERO,
            polled: Vec::new(),
            read: Vec::new(),
            checker: SyntaxChecker::default(),
        };
        watcher.note_reading(storage);
        watcher
    }

    pub fn symbol_files(&self) -> &[PathBuf] {
        &self.symbol_files
    }

    fn stamps(&self, storage: &dyn Storage) -> Vec<Option<Stamp>> {
        let others = self.symbol_files.iter().chain(&self.code_files);
        let (file, _) = storage.split_at_archive(&self.path);
        let paths = [file].into_iter().chain(others.map(PathBuf::as_path));
        paths.map(|path| storage.stamp(path)).collect()
    }

    fn note_reading(&mut self, storage: &dyn Storage) {
        self.code_files = storage.code_files_of(&self.path);
        self.read = self.stamps(storage);
    }

    /// Call this when a listing starts to run.
    pub fn accept(&mut self, listings: &[Listing]) {
        self.checker = SyntaxChecker::trusting(listings);
    }

    /// Gives the watched file's path if anything has been saved. An editor or an assembler may remove
    /// a file or write it in parts, so all must be the same at two polls in a row.
    pub fn poll(&mut self, storage: &dyn Storage, now: Duration) -> Option<&Path> {
        if now < self.next_poll {
            return None;
        }
        self.next_poll = now + POLLING_INTERVAL;
        let stamps = self.stamps(storage);
        let is_new = |(now, then): (&Option<Stamp>, &Option<Stamp>)| now.is_some() && now != then;
        let is_saved = stamps == self.polled
            && stamps[0].is_some()
            && stamps.iter().zip(&self.read).any(is_new);
        self.polled = stamps;
        is_saved.then(|| self.note_reading(storage))?;
        Some(&self.path)
    }

    /// A check that refuses a listing if `rom`'s editor would refuse one of its changed lines.
    pub fn syntax_check(&self, rom: Rom) -> impl FnOnce(&Software) -> Result<()> + use<> {
        let (path, mut checker) = (self.path.clone(), self.checker.clone());
        move |software| {
            if let Some(bad) = checker.bad_lines(&rom, software.listings()).first() {
                bail!("{}:{}: {}", path.display(), bad.position, bad.cause);
            }
            Ok(())
        }
    }
}
