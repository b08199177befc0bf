//! Carrying out the debugger's commands.

use anyhow::{Result, ensure};

use super::settings::{Change, SidePane};
use super::{DebugCommand, Session};
use crate::debugger::condition::Language;
use crate::debugger::edit::Edit;
use crate::debugger::{DebugMode, Goal, Stop};
use crate::message::{Message, Remedy};
use crate::operator::Operator;

impl Session {
    pub(super) fn debug(&mut self, command: DebugCommand) {
        let debugger = self.operator.debugger_mut();
        match command {
            DebugCommand::Mode(mode) => debugger.set_mode(mode),
            DebugCommand::AddBreakpoint(breakpoint) => self.operator.add_breakpoint(*breakpoint),
            DebugCommand::RemoveBreakpoint(index) => debugger.breakpoints_mut().remove(index),
            DebugCommand::EnableBreakpoint(index, is_enabled) => {
                debugger.breakpoints_mut().set_enabled(index, is_enabled)
            }
            DebugCommand::StopOnErrors => debugger.set_stops_on_errors(!debugger.stops_on_errors()),
            DebugCommand::Edit(edit) => self.attempt(|session| session.edit(&edit)),
            _ if debugger.mode() == DebugMode::Off => {}
            DebugCommand::StepBack => self.step_back(),
            step => match goal_of(&self.operator, &step) {
                Some(goal) => {
                    self.operator.step_to(goal);
                    self.transport.set_paused(false);
                }
                None => self.show(Message::news("no GO SUB is under way")),
            },
        }
    }

    fn step_back(&mut self) {
        self.transport.set_paused(true);
        if self.operator.unrecorded("step back").step_back(1) {
            self.video.show_current_state(&self.operator);
        } else {
            // Any end of a recording is told first, so that this stays in view.
            self.show_events();
            self.show(Message::news("no earlier step is remembered").with_remedy(Remedy::Rewind));
        }
    }

    fn edit(&mut self, edit: &Edit) -> Result<()> {
        ensure!(self.is_paused(), "the machine must be paused for that");
        self.operator
            .unrecorded("change a value in the debugger")
            .edit(edit)?;
        self.video.show_current_state(&self.operator);
        Ok(())
    }

    /// Pauses if the debugger has stopped the machine. A breakpoint opens the pane that shows it.
    pub(super) fn pause_if_stopped(&mut self) {
        let stop = self.operator.debugger().stop();
        let pane = match stop {
            None => return,
            Some(Stop::Goal) => None,
            Some(Stop::Breakpoint(hit, _)) if hit.kind.language() == Language::MachineCode => {
                Some(SidePane::Z80)
            }
            Some(_) => Some(SidePane::Basic),
        };
        self.operator.end_recording_before("stop at a breakpoint");
        self.transport.set_paused(true);
        self.video.show_current_state(&self.operator);
        if let Some(pane) = pane {
            self.set(Change::SidePane(pane));
        }
    }
}

fn goal_of(operator: &Operator, step: &DebugCommand) -> Option<Goal> {
    let machine = operator.machine();
    Some(match (operator.debugger().mode(), step) {
        (DebugMode::Statements, DebugCommand::StepOver) => Goal::over_statement(machine),
        (DebugMode::Statements, DebugCommand::StepOut) => Goal::out_of_go_sub(machine)?,
        (DebugMode::Statements, _) => Goal::Statement,
        (_, DebugCommand::StepOver) => Goal::over_instruction(machine),
        (_, DebugCommand::StepOut) => Goal::out_of_routine(machine),
        _ => Goal::Instructions(1),
    })
}
