//! Stopping the machine between two instructions, and following BASIC as it runs.
//!
//! The debugger gives the machine traps, and gets a turn only there. So it costs little time.

pub mod basic_state;
pub mod breakpoint;
pub mod breakpoints;
pub mod call_stack;
pub mod code_profile;
pub mod condition;
pub mod disassembly;
pub mod edit;
mod goal;
pub mod history;
mod moment;
mod past;
pub mod profile;
pub mod registers;
#[cfg(test)]
mod tests;
mod tracer;

use std::ops::Range;
use std::sync::Arc;

use crate::machine::{Keys, Machine, Traps};
use crate::media::symbols::Symbols;
use basic_state::Statement;
use breakpoint::Breakpoint;
use breakpoints::Breakpoints;
use moment::Moment;
use past::{Past, Replay};

pub use goal::Goal;
pub use tracer::Tracer;

#[derive(Clone, PartialEq)]
pub enum Stop {
    Goal,
    /// The breakpoint, and the BASIC statement that ran last, which for a change of a variable is its cause.
    Breakpoint(Box<Breakpoint>, Option<Statement>),
    Error(String),
}

/// What a step is, which depends on the pane that is open.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum DebugMode {
    #[default]
    Off,
    Instructions,
    Statements,
}

#[derive(Default)]
pub struct Debugger {
    mode: DebugMode,
    symbols: Arc<Symbols>,
    breakpoints: Breakpoints,
    stops_on_errors: bool,
    goal: Option<Goal>,
    /// Why the last frame was cut short.
    stop: Option<Stop>,
    /// The goal was reached there, even if a breakpoint is given as the reason.
    is_at_goal: bool,
    /// If set, opening a tape ends before its program's first statement.
    waits_at_start: bool,
    /// While a tape is being opened, the number of its segments that must play to load the program.
    /// Until they have, only BASIC's breakpoints count.
    loaded_after: Option<usize>,
    tracer: Tracer,
    past: Past,
    /// The time of the debugger's last turn, and the last statement that it saw begin.
    last_turn: Option<u64>,
    last_statement: Option<Statement>,
    /// The time from which T-states are counted.
    mark: u64,
}

impl Debugger {
    pub fn mode(&self) -> DebugMode {
        self.mode
    }

    pub fn set_mode(&mut self, mode: DebugMode) {
        self.mode = mode;
        if mode == DebugMode::Off {
            // A step that is under way has no pane left to show its end.
            self.goal = None;
        }
    }

    /// Whether a person is debugging, who may want to step back.
    fn is_in_use(&self) -> bool {
        self.mode != DebugMode::Off
            || self.stops_on_errors
            || !self.breakpoints.entries().is_empty()
    }

    pub fn is_on(&self) -> bool {
        self.is_in_use() || self.goal.is_some() || self.tracer.is_on()
    }

    pub fn symbols(&self) -> &Arc<Symbols> {
        &self.symbols
    }

    pub fn set_symbols(&mut self, symbols: Arc<Symbols>) {
        self.breakpoints.follow_labels(&symbols);
        self.symbols = symbols;
    }

    pub fn breakpoints(&self) -> &Breakpoints {
        &self.breakpoints
    }

    pub fn breakpoints_mut(&mut self) -> &mut Breakpoints {
        &mut self.breakpoints
    }

    pub fn tracer_mut(&mut self) -> &mut Tracer {
        &mut self.tracer
    }

    pub fn stops_on_errors(&self) -> bool {
        self.stops_on_errors
    }

    pub fn set_stops_on_errors(&mut self, stops: bool) {
        self.stops_on_errors = stops;
    }

    pub fn set_goal(&mut self, goal: Option<Goal>) {
        self.goal = goal;
    }

    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_some()
    }

    /// A BASIC error counts, if the debugger has stopped on it.
    pub fn is_at_breakpoint(&self) -> bool {
        matches!(self.stop, Some(Stop::Breakpoint(..) | Stop::Error(_)))
    }

    pub fn is_at_goal(&self) -> bool {
        self.is_at_goal
    }

    /// Makes each tape stop loading just before its program's first statement.
    pub fn wait_at_start(&mut self) {
        self.waits_at_start = true;
    }

    pub(super) fn set_mark(&mut self, machine: &Machine) {
        self.mark = machine.time();
    }

    /// Since the mark, or else since the machine was switched on.
    pub fn t_states(&self, machine: &Machine) -> u64 {
        machine.time().saturating_sub(self.mark)
    }

    /// As [`Self::set_goal`], and where the machine is now does not count as reaching the goal.
    pub(super) fn step_from(&mut self, machine: &Machine, goal: Goal) {
        (self.goal, self.last_turn) = (Some(goal), Some(machine.time()));
    }

    pub(super) fn stop_here(&mut self) {
        self.stop = Some(Stop::Goal);
    }

    pub(super) fn stop_on_error(&mut self, report: String) {
        (self.goal, self.stop) = (None, self.is_on().then_some(Stop::Error(report)));
    }

    /// The machine up to `count` steps before `time`, with the number that are remembered.
    pub(super) fn steps_before(
        &self,
        time: u64,
        count: usize,
        replay: Replay,
    ) -> Option<(Machine, usize)> {
        self.past.steps_before(time, count, self.mode, replay)
    }

    /// The machine as it first reached `goal` within `times`, if it did and that is remembered.
    pub(super) fn first_at_goal(
        &self,
        goal: Goal,
        times: Range<u64>,
        replay: Replay,
    ) -> Option<Machine> {
        self.past.first_at_goal(goal, times, replay)
    }

    /// `loaded_after` is the number of segments that must play to load the program.
    pub(super) fn begin_loading(&mut self, loaded_after: usize) {
        self.loaded_after = Some(loaded_after);
        self.goal = self.waits_at_start.then_some(Goal::Loaded(loaded_after));
    }

    pub(super) fn end_loading(&mut self) {
        (self.loaded_after, self.goal) = (None, None);
    }

    /// Call this before `old` is reset or replaced by a new machine.
    pub(super) fn note_restart(&mut self, old: &Machine) {
        self.leave(old, 0);
        (self.last_turn, self.mark) = (None, 0);
    }

    /// Call this when `old` has been replaced by an `earlier` state of itself.
    pub(super) fn note_rewind(&mut self, old: &Machine, earlier: &Machine) {
        self.leave(old, earlier.time() + 1);
        self.last_turn = Some(earlier.time());
        self.last_statement = Moment::of(earlier).statement;
        self.note_edit(earlier);
    }

    /// Call this when the user has changed the machine, so that no breakpoint blames the program.
    pub(super) fn note_edit(&mut self, machine: &Machine) {
        if self.is_on() {
            self.breakpoints.note_variables(machine);
        }
    }

    fn leave(&mut self, old: &Machine, forget_from: u64) {
        (self.goal, self.stop, self.last_statement) = (None, None, None);
        self.tracer.leave(old);
        self.past.forget_from(forget_from);
    }

    pub(super) fn begin_frame(&mut self) {
        (self.stop, self.is_at_goal) = (None, false);
        self.past.begin_frame();
    }

    pub(super) fn needs_every_instruction(&self) -> bool {
        self.goal.is_some_and(Goal::needs_every_instruction)
    }

    pub(super) fn traps(&self) -> Traps {
        let mut traps = self.tracer.traps(&self.symbols);
        self.breakpoints.add_traps(&mut traps);
        if let Some(goal) = self.goal {
            goal.add_traps(&mut traps);
        }
        traps
    }

    /// Call this at each of the machine's turns. Tells whether to stop there.
    pub(super) fn stops(&mut self, machine: &Machine) -> bool {
        // The machine is resuming from a stop at this very instruction.
        if self.last_turn.replace(machine.time()) == Some(machine.time()) {
            return false;
        }
        let (moment, last_statement) = (Moment::of(machine), self.last_statement);
        self.last_statement = moment.statement.or(last_statement);
        self.tracer.follow(machine, moment, &self.symbols);
        self.is_at_goal = self
            .goal
            .as_mut()
            .is_some_and(|goal| goal.is_reached(machine, moment));
        // A disk has no segments to go by.
        let is_loading = self
            .loaded_after
            .is_some_and(|segment| segment == 0 || machine.deck().position.segment < segment);
        self.stop = match self.breakpoints.hit(machine, moment, is_loading) {
            Some(hit) => Some(Stop::Breakpoint(hit.into(), last_statement)),
            None => self.is_at_goal.then_some(Stop::Goal),
        };
        if self.stop.is_some() {
            self.goal = None;
        }
        self.stop.is_some()
    }

    /// Call this at each turn at which the machine goes on, once its keys are known.
    pub(super) fn note_keys(&mut self, machine: &Machine, keys: Keys) {
        if self.is_in_use() {
            self.past.note(machine, keys);
        }
    }
}
