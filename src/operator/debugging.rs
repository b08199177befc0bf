//! What the operator does for the debugger, where that needs the machine as well.

use anyhow::Result;

use super::{Operator, hooks};
use crate::debugger::Goal;
use crate::debugger::breakpoint::Breakpoint;
use crate::debugger::edit::Edit;
use crate::debugger::profile::Profiles;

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

    /// Goes back by one statement or instruction, and tells whether that was remembered.
    pub fn step_back(&mut self) -> bool {
        let earlier =
            self.debugger
                .step_before(self.machine.time(), |machine, watch, traps, keys| {
                    hooks::run_frame_with_traps(machine, watch, traps, keys);
                });
        let Some(earlier) = earlier else {
            return false;
        };
        self.go_back_to(earlier, self.running.clone());
        self.debugger.stop_here();
        true
    }

    pub fn take_profiles(&mut self) -> Profiles {
        self.debugger.tracer_mut().take_profiles(&self.machine)
    }
}
