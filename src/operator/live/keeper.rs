//! Keeping the machine as it is played. With a long recording in the deck that takes a second and
//! many megabytes, so it is done on a thread, and less often.

use std::fs;
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};

use super::kept::Kept;
use crate::formats::limits::MB;
use crate::formats::snapshot::Snapshot;

#[derive(Default)]
pub struct Keeper {
    /// What this run has kept last, which the next replaces.
    kept: Option<Kept>,
    writing: Option<JoinHandle<Result<Kept>>>,
    /// One for each megabyte that was last written.
    turns_to_skip: u64,
}

impl Keeper {
    /// Call this at each turn to keep the machine.
    pub fn takes_turn(&mut self) -> bool {
        let is_due = self.turns_to_skip == 0 && self.writing.is_none();
        self.turns_to_skip = self.turns_to_skip.saturating_sub(1);
        is_due
    }

    pub fn start(&mut self, snapshot: Snapshot, title: String) {
        // If an earlier write has failed, this one makes up for it.
        let _ = self.wait();
        let earlier = self.kept.clone();
        let write = move || Kept::keep(&snapshot, &title, earlier.as_ref());
        self.writing = Some(thread::spawn(write));
    }

    /// Tells how a write went, once it has ended.
    pub fn poll(&mut self) -> Result<()> {
        match &self.writing {
            Some(writing) if writing.is_finished() => self.wait(),
            _ => Ok(()),
        }
    }

    pub fn wait(&mut self) -> Result<()> {
        let Some(writing) = self.writing.take() else {
            return Ok(());
        };
        let kept = writing.join().expect("writing a snapshot does not panic");
        let kept = kept.context("the machine cannot be kept for the next start")?;
        self.turns_to_skip = fs::metadata(&kept.path).map_or(0, |file| file.len() / MB as u64);
        self.kept = Some(kept);
        Ok(())
    }
}
