//! The run that is being played: how much it has been, and storing it.
//!
//! With a long recording in the deck a snapshot takes a second and many megabytes. So it is
//! written in the background, and less often the larger it is.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use crate::formats::limits::MB;
use crate::formats::snapshot::szx;
use crate::operator::Operator;
use crate::session::platform::{Platform, Task};
use crate::store::{FALSE_START_PRESSES, Item, Kind, Label, Play, Store};

/// Time counts as played for this long after a key, so that a forgotten window gains none.
const ATTENTION: Duration = Duration::from_secs(60);
/// A quick load that comes this soon after the last is another try, and begins no run of its own.
const RETRY_TIME: Duration = Duration::from_secs(5 * 60);

#[derive(Default)]
struct RunProgress {
    played: Duration,
    presses: u64,
    /// The time that the run has gone on, in all and at the last key.
    elapsed: Duration,
    elapsed_at_key: Duration,
    /// The date of the last key, or else of the start.
    played_at: Duration,
    /// With no key pressed, the run is worth storing once it has gone on for this long.
    unplayed_worth: Option<Duration>,
    /// The time played when a quick save was last loaded in this run.
    played_at_load: Option<Duration>,
    has_changes: bool,
    /// The last state that was stored, which the next one replaces.
    stored: Option<PathBuf>,
}

/// One run of one program. Clones are the same run, as rewind keeps them.
#[derive(Clone, Default)]
pub struct Run(Rc<RefCell<RunProgress>>);

impl Run {
    /// `unplayed_worth` is how long a program must work by itself before it is stored, if it ever is.
    pub fn new(today: Duration, unplayed_worth: Option<Duration>) -> Self {
        Self(Rc::new(RefCell::new(RunProgress {
            played_at: today,
            unplayed_worth,
            has_changes: true,
            ..RunProgress::default()
        })))
    }

    /// Goes on from a stored run, which it will replace, or from a quick save, which it will not.
    pub fn continuing(item: &Item, today: Duration) -> Self {
        let run = Self::new(today, None);
        run.0.borrow_mut().stored = (item.label.kind == Kind::Run).then(|| item.path.clone());
        run.inherit_play(item);
        run
    }

    /// Whether a quick load now would leave so little behind that it may stay within this run.
    pub fn is_retry(&self) -> bool {
        let state = self.0.borrow();
        let since_load = |at| state.played < at + RETRY_TIME;
        state.played_at_load.is_some_and(since_load)
    }

    /// A run that has loaded a state has been played at least as much as that.
    pub fn inherit_play(&self, item: &Item) {
        let uncounted = Play {
            seconds: 0,
            presses: FALSE_START_PRESSES,
        };
        let (play, mut state) = (item.label.play.unwrap_or(uncounted), self.0.borrow_mut());
        state.played = state.played.max(Duration::from_secs(play.seconds));
        state.presses = state.presses.max(play.presses);
        state.played_at_load = (item.label.kind != Kind::Run).then_some(state.played);
    }

    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub fn play(&self) -> Play {
        let state = self.0.borrow();
        Play {
            seconds: state.played.as_secs(),
            presses: state.presses,
        }
    }

    pub fn note_presses(&self, count: u64, today: Duration) {
        let state = &mut *self.0.borrow_mut();
        state.presses = state.presses.saturating_add(count);
        (state.played_at, state.elapsed_at_key, state.has_changes) = (today, state.elapsed, true);
    }

    pub fn note_time(&self, time: Duration) {
        let state = &mut *self.0.borrow_mut();
        (state.elapsed, state.has_changes) = (state.elapsed + time, true);
        if state.elapsed <= state.elapsed_at_key + ATTENTION {
            state.played += time;
        }
    }

    /// Whether the run is worth keeping when another program takes its place.
    pub fn is_under_way(&self) -> bool {
        let state = self.0.borrow();
        state.presses > 0 || state.stored.is_some()
    }

    fn needs_storing(&self) -> bool {
        let state = self.0.borrow();
        let has_worked = state
            .unplayed_worth
            .is_some_and(|worth| state.elapsed >= worth);
        state.has_changes && (self.is_under_way() || has_worked)
    }

    pub fn is_stored_at(&self, path: &Path) -> bool {
        self.0.borrow().stored.as_deref() == Some(path)
    }

    /// Once the user has removed the run from the store, only more play puts it back.
    pub fn note_removal(&self) {
        let mut state = self.0.borrow_mut();
        (state.stored, state.presses, state.unplayed_worth) = (None, 0, None);
    }
}

/// Where a run has been stored, and its size in bytes.
type Written = (PathBuf, usize);

#[derive(Default)]
pub struct Autosaver {
    run: Run,
    writing: Option<(Run, Task<Written>)>,
    /// One for each megabyte that was last written.
    turns_to_skip: usize,
}

impl Autosaver {
    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn set_run(&mut self, run: Run) {
        (self.run, self.turns_to_skip) = (run, 0);
    }

    /// Call this at regular turns during play. The machine runs on while the file is written.
    pub fn take_turn(&mut self, platform: &dyn Platform, store: &Store, operator: &Operator) {
        if self.run.needs_storing() && operator.is_at_rest() {
            let is_due = self.turns_to_skip == 0 && self.writing.is_none();
            self.turns_to_skip = self.turns_to_skip.saturating_sub(1);
            if is_due {
                let task = Task::start(platform, self.prepare(store, operator));
                self.writing = Some((self.run.clone(), task));
            }
        }
    }

    /// Stores any changes, and waits until that has been tried.
    pub fn save_now(&mut self, store: &Store, operator: &Operator) {
        self.finish_writing();
        if self.run.needs_storing() {
            let (path, _) = self.prepare(store, operator)();
            self.run.0.borrow_mut().stored = Some(path);
        }
    }

    pub fn finish_writing(&mut self) {
        if let Some((run, task)) = self.writing.take()
            && let Some(written) = task.wait()
        {
            self.note_written(&run, written);
        }
    }

    /// Takes a snapshot, and gives the slow work of storing it.
    fn prepare(
        &self,
        store: &Store,
        operator: &Operator,
    ) -> impl FnOnce() -> Written + Send + use<> {
        let (store, snapshot, launch) =
            (store.clone(), operator.whole_snapshot(), operator.launch());
        let play = Some(self.run.play());
        let mut state = self.run.0.borrow_mut();
        state.has_changes = false;
        let label = Label {
            kind: Kind::Run,
            date: state.played_at,
            owner: launch.program,
            title: launch.title.to_string(),
            play,
        };
        let earlier = state.stored.clone();
        move || {
            let bytes = szx::write(&snapshot);
            (
                store.put_run(label, &bytes, earlier.as_deref()).path,
                bytes.len(),
            )
        }
    }

    pub fn poll(&mut self) {
        if let Some(written) = self.writing.as_ref().and_then(|(_, task)| task.poll())
            && let Some((run, _)) = self.writing.take()
        {
            self.note_written(&run, written);
        }
    }

    fn note_written(&mut self, run: &Run, (path, size): Written) {
        run.0.borrow_mut().stored = Some(path);
        self.turns_to_skip = size / MB;
    }
}
