//! The last seconds of a run, for stepping back. Any moment is reached by replaying from a checkpoint.

use std::ops::Range;

use super::history::{History, StoredMoment};
use super::moment::Moment;
use super::{DebugMode, Goal};
use crate::machine::{Keys, Machine, Model, Traps, Watch};

/// How far back one can step, in T-states.
const REACH: u64 = 10 * Model::TS2068.clock_hz as u64;
const BUDGET: usize = 24 << 20;

/// Runs the rest of a frame as it was run the first time, with the machine's hooks served.
pub type Replay = fn(&mut Machine, Watch, &Traps, &mut dyn FnMut(&mut Machine) -> Option<Keys>);

/// There is a checkpoint at the start of each frame, and at each change that comes from outside the
/// machine. So the keys are the same from one checkpoint to the next.
pub struct Past {
    checkpoints: History<Keys>,
    /// The keys and the count of pokes at this frame's last checkpoint.
    inputs: Option<(Keys, u32)>,
}

impl Default for Past {
    fn default() -> Self {
        Self {
            checkpoints: History::new(REACH, BUDGET),
            inputs: None,
        }
    }
}

impl Past {
    pub fn begin_frame(&mut self) {
        self.inputs = None;
    }

    /// Call this when `machine` is about to go on with `keys`.
    pub fn note(&mut self, machine: &Machine, keys: Keys) {
        let inputs = (keys, machine.pokes());
        if self.inputs.replace(inputs) != Some(inputs) && !machine.is_saving_pulses() {
            self.forget_from(machine.time() + 1);
            self.checkpoints.add(machine.time(), machine, keys);
        }
    }

    pub fn forget_from(&mut self, time: u64) {
        self.checkpoints.forget_from(time);
    }

    /// The machine as it first reached `goal` after the start of `times`, and by their end.
    pub fn first_at_goal(&self, mut goal: Goal, times: Range<u64>, run: Replay) -> Option<Machine> {
        let (mut traps, mut spans, mut end) = (Traps::default(), Vec::new(), times.end);
        goal.add_traps(&mut traps);
        for checkpoint in self.checkpoints.newest_first() {
            if end > times.start {
                spans.push((checkpoint, std::mem::replace(&mut end, checkpoint.tick)));
            }
        }
        spans.into_iter().rev().find_map(|(checkpoint, end)| {
            let (mut machine, mut is_there) = (checkpoint.machine(), false);
            let mut turn = |machine: &mut Machine| {
                is_there = (times.start + 1..=end).contains(&machine.time())
                    && goal.is_reached(machine, Moment::of(machine));
                (!is_there && machine.time() < end).then_some(checkpoint.note)
            };
            run(&mut machine, Watch::Nothing, &traps, &mut turn);
            // The last instruction of a frame has no turn after it.
            turn(&mut machine);
            is_there.then_some(machine)
        })
    }

    /// The machine `count` statements or instructions before `time`, or as far back as is remembered,
    /// with the number of steps that that is.
    pub fn steps_before(
        &self,
        mut time: u64,
        count: usize,
        mode: DebugMode,
        run: Replay,
    ) -> Option<(Machine, usize)> {
        let by_statements = mode == DebugMode::Statements;
        let watch = if by_statements {
            Watch::Nothing
        } else {
            Watch::Everything
        };
        let traps = Traps {
            statements: true,
            ..Traps::default()
        };
        let begins_step = |machine: &Machine| match by_statements {
            true => Moment::of(machine).statement.is_some(),
            false => !machine.is_halted(),
        };
        // Gives the machine at `end` or at the frame's end, and when each of its steps began.
        let replay = |checkpoint: &StoredMoment<Keys>, end: u64| {
            let (mut machine, mut starts) = (checkpoint.machine(), Vec::new());
            run(&mut machine, watch, &traps, &mut |machine| {
                if machine.time() >= end {
                    return None;
                }
                if begins_step(machine) && starts.last() != Some(&machine.time()) {
                    starts.push(machine.time());
                }
                Some(checkpoint.note)
            });
            (machine, starts)
        };
        let (mut steps, mut earliest) = (0, None);
        for checkpoint in self.checkpoints.newest_first() {
            if checkpoint.tick < time && steps < count {
                let (_, starts) = replay(checkpoint, std::mem::replace(&mut time, checkpoint.tick));
                for &start in starts.iter().rev().take(count - steps) {
                    (steps, earliest) = (steps + 1, Some((checkpoint, start)));
                }
            }
        }
        earliest.map(|(checkpoint, start)| (replay(checkpoint, start).0, steps))
    }
}
