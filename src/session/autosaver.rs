//! Autosaving each program's run, and offering it when that program is next opened.
//!
//! With a long recording in the deck a snapshot takes a second and many megabytes. So it is
//! written in the background, and less often the larger it is.

use anyhow::{Context, Result};

use super::environment::Environment;
use super::platform::Task;
use super::quick_saves;
use super::saved_run::SavedRun;
use super::storage::Storage;
use crate::formats::limits::MB;
use crate::formats::snapshot::szx;
use crate::operator::Operator;

/// A browser has only a few megabytes, which the user's own saves need more.
const MOST_PROGRAMS: usize = if cfg!(target_family = "wasm") { 10 } else { 50 };
/// The second is for a player who began anew by mistake.
const MOST_RUNS_OF_A_PROGRAM: usize = 2;

/// An autosave that has been written, and its size in bytes.
type Written = Result<(SavedRun, usize)>;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Progress {
    /// There is nothing to keep.
    #[default]
    None,
    /// The program is running by itself, and may be working something out.
    Started,
    Played,
}

#[derive(Default)]
pub struct Autosaver {
    /// An earlier run that the user has neither resumed nor declined.
    offer: Option<SavedRun>,
    progress: Progress,
    /// This run's last autosave, which the next one replaces.
    last: Option<SavedRun>,
    writing: Option<Task<Written>>,
    /// One for each megabyte that was last written.
    turns_to_skip: usize,
    has_last_write_failed: bool,
}

fn remove_old_runs(storage: &dyn Storage) {
    let (runs, mut programs) = (SavedRun::autosaves(storage), 0);
    for (index, run) in runs.iter().enumerate() {
        let newer = runs[..index].iter().filter(|own| own.title == run.title);
        let newer = newer.count();
        programs += usize::from(newer == 0);
        if newer >= MOST_RUNS_OF_A_PROGRAM || programs > MOST_PROGRAMS {
            run.remove(storage);
        }
    }
}

impl Autosaver {
    pub fn offer(&self) -> Option<&SavedRun> {
        self.offer.as_ref()
    }

    /// Offers the last run of this program. That run must not be pushed out by one that nobody has
    /// played, so nothing is autosaved until play begins.
    pub fn offer_run_of(&mut self, storage: &dyn Storage, title: &str) {
        let mut runs = SavedRun::autosaves(storage).into_iter();
        self.offer = runs.find(|run| run.is_of(title));
        if self.offer.is_some() {
            self.wait_for_play();
        }
    }

    /// For a start at which the user has named no program.
    pub fn offer_newest_run(&mut self, storage: &dyn Storage) {
        self.offer = SavedRun::autosaves(storage).into_iter().next();
    }

    pub fn take_offer(&mut self) -> Option<SavedRun> {
        self.offer.take()
    }

    /// The next autosave will be a new run's, and so replace none.
    pub fn begin_run(&mut self) {
        (self.offer, self.last, self.progress) = (None, None, Progress::Started);
    }

    /// Nothing is autosaved until the next [`Self::note_play`].
    pub fn wait_for_play(&mut self) {
        self.progress = Progress::None;
    }

    pub fn note_play(&mut self) {
        (self.offer, self.progress) = (None, Progress::Played);
    }

    pub fn has_changes(&self) -> bool {
        self.progress != Progress::None
    }

    /// Whether the run is worth keeping when another program takes its place.
    pub fn is_under_way(&self) -> bool {
        self.progress == Progress::Played || self.has_changes() && self.last.is_some()
    }

    /// Call this at regular turns during play. The machine runs on while the file is written.
    pub fn take_turn(&mut self, environment: &Environment, operator: &Operator, title: &str) {
        if operator.is_at_rest() {
            let is_due = self.turns_to_skip == 0 && self.writing.is_none();
            self.turns_to_skip = self.turns_to_skip.saturating_sub(1);
            if is_due {
                let write = self.prepare(environment, operator, title);
                self.writing = Some(Task::start(&*environment.platform, write));
            }
        }
    }

    /// Autosaves any changes, and waits until they are stored.
    pub fn save_now(
        &mut self,
        environment: &Environment,
        operator: &Operator,
        title: &str,
    ) -> Result<()> {
        let written = self.writing.take().and_then(Task::wait);
        let earlier = written.map_or(Ok(()), |written| self.end_writing(written));
        if !self.has_changes() {
            return earlier;
        }
        // If the earlier write has failed, this one makes up for it.
        let written = self.prepare(environment, operator, title)();
        self.end_writing(written)
    }

    /// Takes a snapshot, and gives the slow work of writing it.
    fn prepare(
        &self,
        environment: &Environment,
        operator: &Operator,
        title: &str,
    ) -> impl FnOnce() -> Written + Send + use<> {
        let (storage, snapshot) = (environment.storage.clone(), operator.snapshot());
        let run = SavedRun::new(
            &storage.autosave_folder(),
            title,
            environment.platform.date(),
        );
        // A rewind may have gone back to another program.
        let earlier = (self.last.clone()).filter(|last| last.is_of(title));
        move || {
            let bytes = szx::write(&snapshot);
            quick_saves::replace(&*storage, earlier.as_ref(), &run, &bytes)?;
            remove_old_runs(&*storage);
            Ok((run, bytes.len()))
        }
    }

    /// Gives the error of a background write that has just failed, unless the one before failed too.
    pub fn poll(&mut self) -> Result<()> {
        let Some(written) = self.writing.as_ref().and_then(Task::poll) else {
            return Ok(());
        };
        let is_known = std::mem::replace(&mut self.has_last_write_failed, written.is_err());
        let ended = self.end_writing(written);
        if is_known { Ok(()) } else { ended }
    }

    fn end_writing(&mut self, written: Written) -> Result<()> {
        self.writing = None;
        let (run, size) = written.context("the machine cannot be autosaved for the next start")?;
        (self.last, self.turns_to_skip) = (Some(run), size / MB);
        Ok(())
    }
}
