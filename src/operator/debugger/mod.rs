//! Stopping the machine between two instructions, and following BASIC as it runs.

pub mod basic_state;
pub mod disassembly;
pub mod profile;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;

use super::history::History;
use super::software::Software;
use crate::basic::LAST_LINE;
use crate::basic::system::{ERR_NR, ERR_SP, FLAGS, RUNNING};
use crate::machine::Model;
use crate::machine::drive::{COUNT_STATEMENT, Drive};
use crate::machine::{Access, Machine, is_rom};
use basic_state::Statement;
use profile::{Profile, Profiler};

/// An RST may be followed by data, and so return to a later address.
const MOST_DATA_AFTER_RESTART: u16 = 255;
const NO_ERROR: u8 = 0xFF;
/// How far back one can step, in T-states.
const STEPS_REACH: u64 = 10 * Model::TS2068.clock_hz as u64;
const STEPS_BUDGET: usize = 12 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Breakpoint {
    Line(u16),
    Address(u16),
    Write(u16),
    /// A read or write of the port. A number under 256 is matched with the low byte alone.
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
    /// The tape has played up to this segment, and the drive has delivered its file.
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

/// What a step is. While the debugger is off, it costs no time and keeps its breakpoints.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum DebugMode {
    #[default]
    Off,
    Instructions,
    /// The machine is also remembered at each BASIC statement, for stepping back.
    Statements,
}

#[derive(Default)]
pub struct Debugger {
    mode: DebugMode,
    breakpoints: BTreeSet<Breakpoint>,
    stops_on_errors: bool,
    goal: Option<Goal>,
    /// Why the last frame was cut short.
    stop: Option<Stop>,
    /// If set, opening a tape ends before its program's first statement.
    waits_at_start: bool,
    /// While a tape is being opened, only BASIC's breakpoints count.
    is_loading: bool,
    profiler: Option<Profiler>,
    /// While tracing, the lines that have begun since they were last taken.
    trace: Option<Vec<u16>>,
    /// The machine as each of the last statements began.
    steps: Option<History<()>>,
    /// The time and the address of the last instruction that was checked.
    last: Option<(u64, u16)>,
}

impl Debugger {
    pub fn mode(&self) -> DebugMode {
        self.mode
    }

    /// The web page has no debugger, and saying so here keeps it out of the download.
    pub fn is_on(&self) -> bool {
        cfg!(not(target_family = "wasm")) && self.mode != DebugMode::Off
    }

    pub fn set_mode(&mut self, mode: DebugMode) {
        if std::mem::replace(&mut self.mode, mode) == mode {
            return;
        }
        self.steps =
            (mode == DebugMode::Statements).then(|| History::new(STEPS_REACH, STEPS_BUDGET));
        if mode == DebugMode::Off {
            (self.goal, self.stop, self.last) = (None, None, None);
        }
    }

    fn switch_on(&mut self) {
        if !self.is_on() {
            self.set_mode(DebugMode::Instructions);
        }
    }

    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    pub fn breakpoints(&self) -> &BTreeSet<Breakpoint> {
        &self.breakpoints
    }

    pub fn set_breakpoint(&mut self, breakpoint: Breakpoint, is_set: bool) {
        if is_set {
            self.breakpoints.insert(breakpoint);
        } else {
            self.breakpoints.remove(&breakpoint);
        }
    }

    pub fn stops_on_errors(&self) -> bool {
        self.stops_on_errors
    }

    pub fn toggle_stop_on_errors(&mut self) {
        self.stops_on_errors ^= true;
    }

    pub fn set_goal(&mut self, goal: Option<Goal>) {
        self.switch_on();
        self.goal = goal;
    }

    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_some()
    }

    /// Makes each tape stop loading just before its program's first statement.
    pub fn wait_at_start(&mut self) {
        self.switch_on();
        self.waits_at_start = true;
    }

    pub fn start_profiling(&mut self) {
        self.switch_on();
        self.profiler = Some(Profiler::default());
    }

    pub fn set_tracing(&mut self, is_on: bool) {
        self.switch_on();
        self.trace = is_on.then(Vec::new);
    }

    pub fn take_trace(&mut self) -> Vec<u16> {
        self.trace.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Ends profiling. The line that is still running gets its time so far.
    pub(super) fn take_profiles(&mut self, machine: &Machine) -> Vec<Profile> {
        self.profiler
            .take()
            .map_or(Vec::new(), |profiler| profiler.finish(machine))
    }

    pub(super) fn stop_here(&mut self) {
        self.stop = Some(Stop::Goal);
    }

    pub(super) fn stop_on_error(&mut self, report: String) {
        (self.goal, self.stop) = (None, self.is_on().then_some(Stop::Error(report)));
    }

    /// The machine as the last statement before `time` began, if that is remembered.
    pub(super) fn statement_before(&mut self, time: u64) -> Option<Machine> {
        let moment = self.steps.as_mut()?.back_to(time.checked_sub(1)?)?;
        (moment.tick < time).then(|| moment.machine())
    }

    /// Call this before `software` takes the place of what `old` is running.
    pub(super) fn note_software(&mut self, software: &Software, old: &Machine) {
        self.profiler
            .iter_mut()
            .for_each(|profiler| profiler.note_software(software, old));
    }

    /// `loaded_after` is the number of segments that must play to load the program.
    pub(super) fn begin_loading(&mut self, loaded_after: usize) {
        self.is_loading = true;
        self.goal = self.waits_at_start.then_some(Goal::Loaded(loaded_after));
    }

    pub(super) fn end_loading(&mut self) {
        (self.is_loading, self.goal) = (false, None);
    }

    /// Call this before `old` is reset or replaced by a new machine.
    pub(super) fn note_restart(&mut self, old: &Machine) {
        self.leave(old, 0);
        self.last = None;
    }

    /// Call this when `old` has been replaced by an `earlier` state of itself.
    pub(super) fn note_rewind(&mut self, old: &Machine, earlier: &Machine) {
        self.leave(old, earlier.time() + 1);
        self.last = Some((earlier.time(), earlier.pc()));
    }

    fn leave(&mut self, old: &Machine, forget_from: u64) {
        (self.goal, self.stop) = (None, None);
        self.profiler
            .iter_mut()
            .for_each(|profiler| profiler.switch_line(old, None));
        self.steps
            .iter_mut()
            .for_each(|steps| steps.forget_from(forget_from));
    }

    pub(super) fn begin_frame(&mut self, machine: &mut Machine) {
        self.stop = None;
        let watches_bus = |breakpoint: &Breakpoint| {
            matches!(breakpoint, Breakpoint::Write(_) | Breakpoint::Port(_))
        };
        machine.log_accesses(self.is_on() && self.breakpoints.iter().any(watches_bus));
    }

    /// Call this before each instruction. Tells whether to stop there.
    pub(super) fn stops(&mut self, machine: &mut Machine) -> bool {
        let (time, pc) = (machine.time(), machine.pc());
        let before = self.last.replace((time, pc));
        // The machine is resuming from a stop at this very instruction.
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
            Some(Goal::Return { next, sp }) => has_returned(machine, next, sp),
            Some(Goal::Loaded(segment)) => {
                machine.deck().position.segment >= segment
                    && !machine.drive().is_some_and(Drive::is_loading)
            }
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
            profiler.switch_line(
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
            steps.add(machine.time(), machine, ());
        }
    }

    /// An instruction that repeats or halts hits its breakpoint only the first time.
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
            .chain(in_code.filter(|_| !self.is_loading));
        candidates.find(|candidate| self.breakpoints.contains(candidate))
    }
}

fn has_returned(machine: &Machine, next: u16, sp: u16) -> bool {
    machine.pc().wrapping_sub(next) <= MOST_DATA_AFTER_RESTART
        && machine.sp().wrapping_sub(sp).cast_signed() >= 0
        && !machine.is_halted()
}

fn has_begun_statement(machine: &Machine, before: u16) -> bool {
    is_rom(before)
        && machine.pc() == before + COUNT_STATEMENT.len() as u16
        && (before..)
            .zip(COUNT_STATEMENT)
            .all(|(address, byte)| machine.peek(address) == byte)
        && machine.peek(FLAGS) & RUNNING != 0
        && machine.peek(ERR_NR) == NO_ERROR
}

/// A program that ends comes back to the top of the stack, where the ROM waits for a frame.
fn has_ended(machine: &Machine) -> bool {
    machine.is_halted() && is_rom(machine.pc()) && machine.sp() > machine.peek_word(ERR_SP)
}
