//! The debugger under a person's hands.

use super::Session;
use super::settings::SidePane;
use crate::operator::debugger::basic_state::Statement;
use crate::operator::debugger::{Debugger, Goal, Stop};

impl Session {
    /// It is on only while one of its panes is open. Its breakpoints wait for the next time.
    pub(super) fn follow_debugging_panes(&mut self) {
        let pane = self.settings.side_pane;
        if matches!(pane, SidePane::Basic | SidePane::Z80) {
            if let Some(debugger) = self.idle_debugger.take() {
                *self.operator.debug() = debugger;
            }
            self.operator.debug().keep_steps(pane == SidePane::Basic);
        } else if let Some(debugger) = self.operator.take_debugger() {
            self.idle_debugger = Some(debugger.put_away());
        }
    }

    /// Call this after the machine has run.
    pub(super) fn heed_debugger(&mut self) {
        if self.operator.is_stopped() {
            self.stop_recording_for("stop at a breakpoint");
            self.is_paused = true;
            self.picture = self.operator.coming_picture().into();
        }
    }

    pub fn debugger(&mut self) -> &mut Debugger {
        self.follow_debugging_panes();
        self.operator.debug()
    }

    /// A step is a statement in the BASIC pane, and an instruction in the Z80's.
    pub fn step(&mut self, is_over: bool) {
        let goal = match self.settings.side_pane {
            SidePane::Z80 if is_over => self.operator.goal_over(),
            SidePane::Z80 => Goal::Instruction,
            SidePane::Basic => Goal::Statement,
            _ => return,
        };
        self.debugger().goal = Some(goal);
        self.is_paused = false;
    }

    pub fn step_back(&mut self) {
        if self.settings.side_pane != SidePane::Basic {
            return;
        }
        self.stop_recording_for("step back");
        self.is_paused = true;
        if self.operator.step_back() {
            self.picture = self.operator.coming_picture().into();
        } else {
            self.messages
                .say("no earlier statement is remembered; F7 rewinds further");
        }
    }

    /// Why the machine is standing still, if the debugger stopped it.
    pub fn stop_reason(&self) -> Option<String> {
        let machine = self.operator.machine();
        Some(match self.operator.debugger()?.stop.as_ref()? {
            Stop::Breakpoint(breakpoint) => format!("Stopped at {breakpoint}"),
            Stop::Error(report) => format!("Stopped on {report}"),
            Stop::Goal if self.settings.side_pane == SidePane::Z80 => {
                format!("Stopped at {:04X}", machine.pc())
            }
            Stop::Goal => format!("Stopped at {}", Statement::running(machine)),
        })
    }
}
