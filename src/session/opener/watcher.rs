//! Noticing that the file named with `--watch` has been saved.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use crate::basic::Listing;
use crate::machine::Rom;
use crate::operator::software::Software;
use crate::operator::syntax::SyntaxChecker;
use crate::session::storage::{Stamp, Storage};

const POLLING_INTERVAL: Duration = Duration::from_millis(150);

pub struct Watcher {
    path: PathBuf,
    next_poll: Duration,
    /// The file's stamp at the last poll, and when the file was last read.
    polled: Option<Stamp>,
    read: Option<Stamp>,
    /// Trusts the lines of the program that is running.
    checker: SyntaxChecker,
}

impl Watcher {
    pub fn new(storage: &dyn Storage, path: PathBuf) -> Self {
        Self {
            next_poll: Duration::ZERO,
            polled: None,
            read: storage.stamp(&path),
            checker: SyntaxChecker::default(),
            path,
        }
    }

    /// Call this when a listing starts to run.
    pub fn accept(&mut self, listings: &[Listing]) {
        self.checker = SyntaxChecker::trusting(listings);
    }

    /// Gives the file's path if it has been saved. An editor may remove the file or write it in
    /// parts, so it must be the same at two polls in a row.
    pub fn poll(&mut self, storage: &dyn Storage, now: Duration) -> Option<&Path> {
        if now < self.next_poll {
            return None;
        }
        self.next_poll = now + POLLING_INTERVAL;
        let stamp = storage.stamp(&self.path);
        let is_settled = std::mem::replace(&mut self.polled, stamp) == stamp;
        let is_saved =
            is_settled && stamp.is_some() && std::mem::replace(&mut self.read, stamp) != stamp;
        is_saved.then_some(&self.path)
    }

    /// A check that refuses a listing if `rom`'s editor would refuse one of its changed lines.
    pub fn syntax_check(&self, rom: Rom) -> impl FnOnce(&Software) -> Result<()> + use<> {
        let (path, mut checker) = (self.path.clone(), self.checker.clone());
        move |software| {
            if let Some(bad) = checker.bad_lines(&rom, software.listings(), 1).pop() {
                bail!("{}:{}: {}", path.display(), bad.row, bad.cause);
            }
            Ok(())
        }
    }
}
