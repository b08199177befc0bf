//! The session's time in ticks, and the earlier moments that rewind can return to.
//!
//! A tick is the time of one frame at true speed, however many frames are run in it.

use crate::debugger::history::History;
use crate::machine::Machine;
use crate::operator::running::Running;
use crate::session::recorder::{Bookmark, RecordedOperator};
use crate::session::saving::autosaver::Run;

/// On the TS 2068. The other models have 50, so there the times that are made from this are longer.
pub const TICKS_PER_SECOND: u64 = 60;
pub const TICKS_PER_MOMENT: u64 = 6;
const REWIND_REACH: u64 = 10 * 60 * TICKS_PER_SECOND;
const REWIND_BUDGET: usize = 48 << 20;
/// Rewind starts at this many times true speed, and gains as much again each second.
const REWIND_SPEED: u64 = 3;

/// What goes back with the machine in a rewind.
#[derive(Clone)]
pub struct RewindContext {
    pub running: Running,
    pub run: Run,
    /// How far the script that is being recorded had come.
    pub bookmark: Option<Bookmark>,
}

pub struct Timeline {
    ticks: u64,
    history: History<RewindContext>,
}

/// How many ticks to go back, in the tick when rewind has been held for `held` of them.
pub fn rewind_step(held: u64) -> Option<u64> {
    let interval = TICKS_PER_MOMENT / REWIND_SPEED;
    held.is_multiple_of(interval)
        .then_some(TICKS_PER_MOMENT * (1 + held / TICKS_PER_SECOND))
}

impl Timeline {
    pub fn new() -> Self {
        Self {
            ticks: 0,
            history: History::new(REWIND_REACH, REWIND_BUDGET),
        }
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn tick(&mut self) {
        self.ticks += 1;
    }

    pub fn remember(&mut self, operator: &RecordedOperator, run: &Run) {
        if operator.is_at_rest() {
            let context = RewindContext {
                running: operator.running().clone(),
                run: run.clone(),
                bookmark: operator.recording().map(|recording| recording.bookmark()),
            };
            self.history.add(self.ticks, operator.machine(), context);
        }
    }

    /// Goes back by about `ticks`, but not to before the tick `earliest`, if such a moment is remembered.
    pub fn go_back(&mut self, ticks: u64, earliest: u64) -> Option<(Machine, RewindContext)> {
        let target = self.ticks.saturating_sub(ticks).max(earliest);
        let moment = self
            .history
            .back_to(target)
            .filter(|moment| moment.tick >= earliest)?;
        self.ticks = moment.tick;
        Some((moment.machine(), moment.note.clone()))
    }
}
