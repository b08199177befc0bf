//! Stopping the machine between two instructions, and following BASIC as it runs.
//!
//! An operator without a [`Debugger`] does none of this work.

pub mod basic_state;
pub mod code;
mod operating;
pub mod profile;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;

use super::history::History;
use crate::basic::LAST_LINE;
use crate::basic::system::{ERR_NR, ERR_SP, FLAGS, RUNNING, SUBPPC};
use crate::machine::timing::CLOCK_HZ;
use crate::machine::{Access, Machine, is_rom};
use basic_state::Statement;
use profile::Profiler;

/// INC (IY+d), by which an interpreter counts each statement in SUBPPC as it begins.
const COUNT: [u8; 3] = [0xFD, 0x34, (SUBPPC - ERR_NR) as u8];
const NO_ERROR: u8 = 0xFF;
/// How far back one can step.
const STEPS_REACH: u64 = 10 * CLOCK_HZ as u64;
const STEPS_BUDGET: usize = 12 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Breakpoint {
    Line(u16),
    Address(u16),
    Write(u16),
    /// Read or written. One under 256 is matched by its low byte alone.
    Port(u16),
}

/// What the machine is running towards, besides any breakpoint.
#[derive(Clone, Copy)]
pub enum Goal {
    Statement,
    Line(u16),
    Instruction,
    /// The instruction at `next`, with the stack no deeper than `sp`.
    Return {
        next: u16,
        sp: u16,
    },
    /// The tape has played up to this stretch.
    Loaded(usize),
}

#[derive(Clone, PartialEq, Eq)]
pub enum Stop {
    Goal,
    Breakpoint(Breakpoint),
    Error(String),
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(formatter, "line {line}"),
            Self::Address(address) => write!(formatter, "address {address:04X}"),
            Self::Write(address) => write!(formatter, "a write to {address:04X}"),
            Self::Port(port) => write!(formatter, "port {port:02X}"),
        }
    }
}

#[derive(Default)]
pub struct Debugger {
    pub breakpoints: BTreeSet<Breakpoint>,
    pub stops_on_errors: bool,
    pub goal: Option<Goal>,
    /// Why the last frame was cut short.
    pub stop: Option<Stop>,
    /// Opening a tape then ends before its program's first statement.
    pub waits_at_start: bool,
    /// While a tape is being opened, only BASIC's breakpoints count.
    pub(super) is_opening: bool,
    pub profiler: Option<Profiler>,
    /// The lines that have begun since this was last emptied.
    pub trace: Option<Vec<u16>>,
    /// The machine as each of the last statements began.
    steps: Option<History<()>>,
    /// The time and the address of the instruction that was last looked at.
    last: Option<(u64, u16)>,
}

impl Debugger {
    pub fn keep_steps(&mut self, keeps: bool) {
        if keeps != self.steps.is_some() {
            self.steps = keeps.then(|| History::new(STEPS_REACH, STEPS_BUDGET));
        }
    }

    /// Keeps only what the user has chosen, since the machine will run on unwatched.
    pub fn put_away(self) -> Self {
        Self {
            breakpoints: self.breakpoints,
            stops_on_errors: self.stops_on_errors,
            ..Self::default()
        }
    }

    pub fn toggle(&mut self, breakpoint: Breakpoint) {
        if !self.breakpoints.remove(&breakpoint) {
            self.breakpoints.insert(breakpoint);
        }
    }

    /// Call this when the machine `left` gives way to an `earlier` state of itself, or else starts afresh.
    pub(super) fn follow_jump(&mut self, left: &Machine, earlier: Option<&Machine>) {
        (self.goal, self.stop) = (None, None);
        self.last = earlier.map(|machine| (machine.time(), machine.pc()));
        self.profiler
            .iter_mut()
            .for_each(|profiler| profiler.turn_to(left, None));
        if let Some(steps) = &mut self.steps {
            steps.forget_from(earlier.map_or(0, |machine| machine.time() + 1));
        }
    }

    pub(super) fn begin_frame(&mut self, machine: &mut Machine) {
        self.stop = None;
        let watches_bus = |breakpoint: &Breakpoint| {
            matches!(breakpoint, Breakpoint::Write(_) | Breakpoint::Port(_))
        };
        machine.log_accesses(self.breakpoints.iter().any(watches_bus));
    }

    /// Call this before each instruction.
    pub(super) fn stops(&mut self, machine: &mut Machine) -> bool {
        let (time, pc) = (machine.time(), machine.pc());
        let before = self.last.replace((time, pc));
        // It was here that the machine stopped, and now it is going on.
        if before.is_some_and(|(then, _)| then == time) {
            return false;
        }
        let before = before.map(|(_, before)| before);
        let begun = before
            .filter(|&before| has_begun_statement(machine, before))
            .map(|_| Statement::running(machine));
        self.follow_basic(machine, begun);

        let line = begun
            .filter(|statement| statement.number == 1)
            .map(|statement| statement.line);
        let is_there = match self.goal {
            None => false,
            Some(Goal::Statement) => begun.is_some(),
            Some(Goal::Line(wanted)) => line == Some(wanted),
            Some(Goal::Instruction) => true,
            Some(Goal::Return { next, sp }) => code::has_returned(machine, next, sp),
            Some(Goal::Loaded(stretch)) => machine.deck().place.stretch >= stretch,
        };
        let hit = self.hit(machine, line, before != Some(pc));
        self.stop = hit.map(Stop::Breakpoint).or(is_there.then_some(Stop::Goal));
        self.goal.take_if(|_| self.stop.is_some());
        self.stop.is_some()
    }

    fn follow_basic(&mut self, machine: &Machine, begun: Option<Statement>) {
        if let Some(profiler) = &mut self.profiler
            && (begun.is_some() || has_ended(machine))
        {
            profiler.turn_to(
                machine,
                begun.filter(|statement| statement.line <= LAST_LINE),
            );
        }
        let Some(statement) = begun else { return };
        if let Some(trace) = &mut self.trace
            && statement.number == 1
            && statement.line <= LAST_LINE
        {
            trace.push(statement.line);
        }
        if let Some(steps) = self.steps.as_mut().filter(|_| machine.can_be_resumed()) {
            steps.add(machine.time(), machine.state(), ());
        }
    }

    /// An instruction that repeats or halts is stopped at only as it is come to.
    fn hit(&self, machine: &mut Machine, line: Option<u16>, has_moved: bool) -> Option<Breakpoint> {
        if self.breakpoints.is_empty() {
            return None;
        }
        let address = Some(machine.pc())
            .filter(|_| !machine.is_halted() && (has_moved || !machine.is_repeating()));
        let accesses = machine
            .take_accesses()
            .into_iter()
            .flat_map(|access| match access {
                Access::Write(address) => [Breakpoint::Write(address); 2],
                Access::Port(port) => [port, port & 0xFF].map(Breakpoint::Port),
            });
        let in_code = address.map(Breakpoint::Address).into_iter().chain(accesses);
        let mut candidates = line
            .map(Breakpoint::Line)
            .into_iter()
            .chain(in_code.filter(|_| !self.is_opening));
        candidates.find(|candidate| self.breakpoints.contains(candidate))
    }
}

fn has_begun_statement(machine: &Machine, before: u16) -> bool {
    is_rom(before)
        && machine.pc() == before + COUNT.len() as u16
        && (before..)
            .zip(COUNT)
            .all(|(address, byte)| machine.peek(address) == byte)
        && machine.peek(FLAGS) & RUNNING != 0
        && machine.peek(ERR_NR) == NO_ERROR
}

/// A program that ends comes back to the top of the stack, where the ROM waits for a frame.
fn has_ended(machine: &Machine) -> bool {
    machine.is_halted() && is_rom(machine.pc()) && machine.sp() > machine.peek_word(ERR_SP)
}
