//! What the operator does for the debugger, where that needs the machine as well.

use anyhow::Result;

use super::{Operator, hooks};
use crate::debugger::basic_state::Statement;
use crate::debugger::breakpoint::{Breakpoint, Trigger};
use crate::debugger::edit::Edit;
use crate::debugger::profile::Profiles;
use crate::debugger::{DebugMode, Goal, Stop};
use crate::machine::{Keys, Machine, Traps, Watch};

fn replay(
    machine: &mut Machine,
    watch: Watch,
    traps: &Traps,
    keys: &mut dyn FnMut(&mut Machine) -> Option<Keys>,
) {
    hooks::run_frame_with_traps(machine, watch, traps, keys);
}

impl Operator {
    pub fn add_breakpoint(&mut self, breakpoint: Breakpoint) {
        self.debugger
            .breakpoints_mut()
            .add(breakpoint, &self.machine);
    }

    pub fn edit(&mut self, edit: &Edit) -> Result<()> {
        edit.apply(&mut self.machine)?;
        self.debugger.note_edit(&self.machine);
        Ok(())
    }

    /// From now on, the debugger counts T-states from this moment.
    pub fn mark_time(&mut self) {
        self.debugger.set_mark(&self.machine);
    }

    /// The next frames stop at `goal`, but not before they have run something.
    pub fn step_to(&mut self, goal: Goal) {
        self.debugger.step_from(&self.machine, goal);
    }

    /// Goes back by `count` statements or instructions, and tells whether so many were remembered.
    pub fn step_back(&mut self, count: usize) -> bool {
        let found = self
            .debugger
            .steps_before(self.machine.time(), count, replay);
        let (earlier, steps) = found.unzip();
        self.stop_at(earlier);
        steps.unwrap_or(0) == count
    }

    /// Goes back to the first moment after the time `since` at which `goal` was reached, if there was one.
    pub fn go_back_to_goal(&mut self, goal: Goal, since: u64) -> bool {
        let times = since..self.machine.time();
        let earlier = self.debugger.first_at_goal(goal, times, replay);
        self.stop_at(earlier)
    }

    fn stop_at(&mut self, earlier: Option<Machine>) -> bool {
        let Some(earlier) = earlier else {
            return false;
        };
        self.go_back_to(earlier, self.running.clone());
        self.machine.retrace_pico_accesses();
        self.debugger.stop_here();
        true
    }

    /// Why the debugger has stopped the machine, if it has.
    pub fn stop_reason(&self) -> Option<String> {
        Some(match self.debugger.stop()? {
            Stop::Breakpoint(hit, Some(cause)) if matches!(hit.trigger, Trigger::Change(_)) => {
                format!("Stopped at {hit}, made by {cause}")
            }
            Stop::Breakpoint(hit, _) => format!("Stopped at {hit}"),
            Stop::Error(report) => format!("Stopped on {report}"),
            Stop::Goal if self.debugger.mode() == DebugMode::Instructions => {
                format!("Stopped at {:04X}", self.machine.pc())
            }
            Stop::Goal => format!("Stopped at {}", Statement::running(&self.machine)),
        })
    }

    pub fn take_profiles(&mut self) -> Profiles {
        self.debugger.tracer_mut().take_profiles(&self.machine)
    }
}
