//! Skips the passes of a loop that only waits: for a key, an interrupt or an edge on the tape.
//!
//! One pass is studied on the slow path. If it leaves everything as it was, or only counts in one
//! register, then later passes differ only in their contention, and that is quick to add up.

mod counting;
mod pass;
mod study;
#[cfg(test)]
mod tests;
mod timing;

use super::board::Board;
use super::cpu::Cpu;
use super::tape::SHORTEST_WAIT;
use super::traps::{Traps, Watch};
use super::{Machine, TStates};
use pass::Pass;
use study::{Finding, Study};

/// When to look for a loop that reads no port. A ROM's interrupt routine is over by then.
const SEARCH_TIME: TStates = 2400;
/// The studies that may fail in one frame.
const MOST_FAILURES: u8 = 3;
/// After a frame with nothing but failures, the program is taken to be busy for this many.
const BUSY_FRAMES: u64 = 16;
/// A loader has a counting loop for each level of the signal and each colour of the border.
const MOST_COUNTING_LOOPS: usize = 8;
/// A port instruction that comes again within this time is probably in a loop.
const LONGEST_REPEAT: TStates = 256;

/// The counting loops that have been studied. They last from frame to frame, as a load does.
#[derive(Clone, Default)]
pub struct CountingLoops {
    passes: Vec<Pass>,
    /// A loop of any kind has been skipped in this frame.
    has_found_loop: bool,
}

impl CountingLoops {
    /// Whether the port instruction at PC begins one of the loops. If so, passes are skipped.
    pub fn skip(&mut self, cpu: &mut Cpu, board: &mut Board) -> bool {
        let tape = &board.devices.tape;
        let (is_high, steady_until) = tape.deck.steady_level();
        let begins = |pass: &&mut Pass| pass.begins(cpu, board, is_high);
        let (true, Some(pass)) = (tape.may_skip_reads(), self.passes.iter_mut().find(begins))
        else {
            return false;
        };
        pass.skip(cpu, board, steady_until);
        self.has_found_loop = true;
        true
    }
}

/// What is known of the program's loops in one frame.
pub struct WaitLoops<'a> {
    watch: Watch,
    traps: &'a Traps,
    study: Option<Study>,
    /// When the search for a loop with no port is due, until it has been made.
    search_time: Option<TStates>,
    failures_left: u8,
    /// The address and the time of the last instruction that read the keys and the tape.
    last_poll: (u16, TStates),
}

impl<'a> WaitLoops<'a> {
    pub fn new(machine: &mut Machine, watch: Watch, traps: &'a Traps) -> Self {
        let known = &mut machine.counting_loops;
        known.has_found_loop = false;
        // A trap may have been set since a loop was studied.
        if known.passes.len() == MOST_COUNTING_LOOPS || traps.may_stop_in_loops() {
            known.passes.clear();
        }
        let may_wait = machine.frames() >= machine.busy_until;
        Self {
            watch,
            traps,
            study: None,
            search_time: (may_wait && !machine.deck().is_playing).then_some(SEARCH_TIME),
            failures_left: if may_wait { MOST_FAILURES } else { 0 },
            last_poll: (0, 0),
        }
    }

    pub fn is_studying(&self) -> bool {
        self.study.is_some()
    }

    /// The time from which the CPU must take the slow path, so that this sees its steps.
    #[inline]
    pub fn next_turn(&self) -> TStates {
        match self.study {
            Some(_) => 0,
            None => self.search_time.unwrap_or(TStates::MAX),
        }
    }

    /// Call this before a step on the slow path. It may move the machine on by whole passes.
    #[inline]
    pub fn before_step(&mut self, machine: &mut Machine) {
        let now = machine.time_in_frame();
        if self.is_studying() {
        } else if self.search_time.take_if(|time| now >= *time).is_some() {
            self.begin_study(machine);
        } else if self.watch == Watch::Nothing && is_polling(machine) {
            self.before_poll(machine);
        }
    }

    fn before_poll(&mut self, machine: &mut Machine) {
        let (pc, now) = (machine.pc(), machine.time_in_frame());
        let (last_pc, then) = std::mem::replace(&mut self.last_poll, (pc, now));
        let (_, steady_until) = machine.deck().steady_level();
        let is_long = steady_until.min(machine.model().frame_t_states) >= now + SHORTEST_WAIT;
        let known = &mut machine.counting_loops;
        if is_long
            && !known.skip(&mut machine.cpu, &mut machine.board)
            && last_pc == pc
            && now - then < LONGEST_REPEAT
        {
            self.begin_study(machine);
        }
    }

    fn begin_study(&mut self, machine: &Machine) {
        let has_room = machine.counting_loops.passes.len() < MOST_COUNTING_LOOPS;
        if self.failures_left > 0 && has_room && !machine.is_halted() {
            self.study = Some(Study::begin(machine));
        }
    }

    /// Call this after each step on the slow path, which must have been logged during a study.
    /// A loop that comes to a hook does more than wait.
    #[inline]
    pub fn after_step(&mut self, machine: &mut Machine, is_at_hook: bool) {
        if self.is_studying() {
            self.continue_study(machine, is_at_hook);
        }
    }

    fn continue_study(&mut self, machine: &mut Machine, is_at_hook: bool) {
        let Some(study) = &mut self.study else { return };
        let finding = if is_at_hook {
            Finding::NoLoop
        } else {
            study.follow(machine, self.watch, self.traps)
        };
        match finding {
            Finding::Unfinished => return,
            Finding::NoLoop => {
                self.failures_left -= 1;
                if !machine.counting_loops.has_found_loop {
                    machine.busy_until = machine.frames() + BUSY_FRAMES;
                }
            }
            Finding::Loop(mut pass) => {
                let (_, steady_until) = machine.deck().steady_level();
                pass.skip(&mut machine.cpu, &mut machine.board, steady_until);
                let known = &mut machine.counting_loops;
                known.passes.extend(pass.counts().then_some(*pass));
                (known.has_found_loop, machine.busy_until) = (true, 0);
            }
        }
        self.study = None;
    }
}

/// Whether the next instruction may read port FE, for a program that is known to poll it.
#[inline]
fn is_polling(machine: &Machine) -> bool {
    const IN_A_FE: u16 = 0xFEDB;
    const IN_A_C: u16 = 0x78ED;
    matches!(machine.peek_word(machine.pc()), IN_A_FE | IN_A_C)
        && machine.board.devices.tape.may_skip_reads()
}
