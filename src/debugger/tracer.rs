//! Following a program without stopping it: the trace of its lines, and its profiles.

use super::code_profile::CodeProfiler;
use super::moment::Moment;
use super::profile::{Profiler, Profiles};
use crate::basic::LAST_LINE;
use crate::machine::{Machine, Traps};
use crate::media::software::Software;
use crate::media::symbols::Symbols;

#[derive(Default)]
pub struct Tracer {
    /// While tracing, the lines that have begun since they were last taken.
    trace: Option<Vec<u16>>,
    lines: Option<Profiler>,
    labels: Option<CodeProfiler>,
}

impl Tracer {
    pub(super) fn is_on(&self) -> bool {
        self.trace.is_some() || self.lines.is_some()
    }

    /// Profiling machine code is slow, so it is done only `with_labels`.
    pub fn start_profiling(&mut self, with_labels: bool) {
        self.lines = Some(Profiler::default());
        self.labels = with_labels.then(CodeProfiler::default);
    }

    /// Ends profiling. The line that is still running gets its time so far.
    pub fn take_profiles(&mut self, machine: &Machine) -> Profiles {
        Profiles {
            programs: self
                .lines
                .take()
                .map_or(Vec::new(), |lines| lines.finish(machine)),
            labels: self.labels.take().map_or(Vec::new(), CodeProfiler::finish),
        }
    }

    pub fn set_tracing(&mut self, is_on: bool) {
        self.trace = is_on.then(Vec::new);
    }

    pub fn take_trace(&mut self) -> Vec<u16> {
        self.trace.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Call this before `software` takes the place of what `old` is running.
    pub fn note_software(&mut self, software: &Software, old: &Machine) {
        if let Some(lines) = &mut self.lines {
            lines.note_software(software, old);
        }
    }

    /// Call this before `old` is replaced.
    pub(super) fn leave(&mut self, old: &Machine) {
        if let Some(lines) = &mut self.lines {
            lines.switch_line(old, None);
        }
    }

    pub(super) fn traps(&self, symbols: &Symbols) -> Traps {
        Traps {
            statements: self.is_on(),
            code_in_ram: self.labels.is_some() && !symbols.is_empty(),
            ..Traps::default()
        }
    }

    pub(super) fn follow(&mut self, machine: &Machine, moment: Moment, symbols: &Symbols) {
        if let Some(labels) = &mut self.labels {
            labels.follow(machine, moment, symbols);
        }
        if moment.is_between_statements()
            && let Some(lines) = &mut self.lines
        {
            lines.switch_line(
                machine,
                moment
                    .statement
                    .filter(|statement| statement.line <= LAST_LINE),
            );
        }
        if let Some(trace) = &mut self.trace {
            trace.extend(moment.line().filter(|&line| line <= LAST_LINE));
        }
    }
}
