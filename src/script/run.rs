//! One run of one script: the current line, the output, and the checks after every frame.

use std::io::Write;

use anyhow::Result;
use thiserror::Error;

use super::driver::Driver;
use super::error_policy::ErrorPolicy;
use super::{Line, ScriptCommand, located};
use crate::debugger::{DebugMode, Goal};
use crate::host::console;
use crate::machine::Keys;
use crate::message::{Message, Severity};
use crate::operator::diagnostics::report::ErrorReport;
use crate::operator::{Event, Operator};

/// Ends whatever command is running.
#[derive(Debug, Error)]
#[error("a breakpoint was reached")]
pub struct BreakpointReached;

pub struct ScriptRun<'a> {
    pub driver: &'a mut Driver,
    pub error_policy: &'a mut ErrorPolicy,
    /// The line that is running, and those after it.
    pub remaining: &'a [Line],
    pub output: &'a mut dyn Write,
    pub warn: &'a mut dyn FnMut(&Message),
    /// The machine stopped, during `type`, at the goal that the next command waits for.
    pub has_arrived_early: bool,
}

impl ScriptRun<'_> {
    /// Calls `execute` for each line in order, and adds the line's location to any error.
    pub fn for_each_command(
        mut self,
        mut execute: impl FnMut(&mut Self, &ScriptCommand) -> Result<()>,
    ) -> Result<()> {
        self.handle_events()?;
        while let [line, later @ ..] = self.remaining {
            let done = execute(&mut self, &line.command).and_then(|()| self.handle_events());
            located(done, &line.location)?;
            self.remaining = later;
        }
        Ok(())
    }

    pub fn operator(&self) -> &Operator {
        &self.driver.operator
    }

    pub fn operator_mut(&mut self) -> &mut Operator {
        &mut self.driver.operator
    }

    /// Runs `frames` frames with `keys` held down.
    pub fn hold(&mut self, keys: Keys, frames: u32) -> Result<()> {
        (0..frames).try_for_each(|_| {
            self.driver.run_frame(keys)?;
            self.handle_events()?;
            let debugger = self.operator().debugger();
            if debugger.is_at_breakpoint() && !debugger.is_at_goal() {
                return Err(BreakpointReached.into());
            }
            Ok(())
        })
    }

    /// Runs towards `goal` for `limit` frames at most. `failure` says what has not happened then.
    pub fn run_to(&mut self, goal: Goal, limit: u32, failure: &str) -> Result<()> {
        // The first frame may be the rest of one.
        match self.reaches(goal, u64::from(limit) + 1)? {
            true => Ok(()),
            false => self.driver.fail(format!("{failure} within {limit} frames")),
        }
    }

    /// As [`Self::run_to`], and where the machine is now does not count as reaching the goal.
    pub fn step_to(&mut self, goal: Goal, limit: u32, failure: &str) -> Result<()> {
        self.operator_mut().step_to(goal);
        self.run_to(goal, limit, failure)
    }

    /// Goes back by `count` statements or instructions.
    pub fn step_back(&mut self, mode: DebugMode, count: u32) -> Result<()> {
        self.operator_mut().debugger_mut().set_mode(mode);
        self.driver.begin_turn()?;
        if !self.operator_mut().step_back(count as usize) {
            return self.driver.fail("no earlier step is remembered");
        }
        Ok(())
    }

    fn reaches(&mut self, goal: Goal, frames: u64) -> Result<bool> {
        self.operator_mut().debugger_mut().set_goal(Some(goal));
        let mut ran = (0..frames).map(|_| {
            self.hold(Keys::NONE, 1)?;
            if self.driver.is_before_start() {
                // The program has started again as a Spectrum's.
                self.operator_mut().debugger_mut().set_goal(Some(goal));
                return Ok(false);
            }
            Ok(self.operator().debugger().is_stopped())
        });
        let outcome = ran.find(|is_there| !matches!(is_there, Ok(false)));
        self.operator_mut().debugger_mut().set_goal(None);
        outcome.unwrap_or(Ok(false))
    }

    /// Runs a frame of `type`. Once its last key is in, this stops at the goal of any
    /// `until-address` or its like that follows, and tells so: a typed USR would be over before `type` is.
    pub fn run_typing_frame(&mut self) -> Result<bool> {
        let next = self.remaining.get(1).map(|line| &line.command);
        let (Some(&ScriptCommand::UntilCode { goal, .. }), false) = (next, self.driver.is_live())
        else {
            return self.hold(Keys::NONE, 1).map(|()| false);
        };
        while !self.has_arrived_early && self.reaches(goal, 1)? {
            self.has_arrived_early = !self.operator().typist().has_work();
        }
        Ok(self.has_arrived_early)
    }

    pub fn warn(&mut self, text: String) {
        (self.warn)(&Message::warning(text));
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        writeln!(self.output, "{text}").map_err(console::stdout_error)
    }

    fn handle_events(&mut self) -> Result<()> {
        for line in self.operator_mut().debugger_mut().tracer_mut().take_trace() {
            self.print(&format!("line {line}"))?;
        }
        for event in self.driver.outputs.take_events(&mut self.driver.operator) {
            match event {
                Event::Message(message) => match message.severity() {
                    Severity::Error => return Err(message.into()),
                    Severity::Warning | Severity::Note => (self.warn)(&message),
                    Severity::News => {}
                },
                Event::DosFailed(error) => self.warn(error.to_string()),
                Event::BasicError(report) => self.judge(&report)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn judge(&mut self, report: &ErrorReport) -> Result<()> {
        if let ErrorPolicy::Warn(reports) = self.error_policy {
            *reports.entry(report.text.clone()).or_default() += 1;
            self.warn(report.to_string());
        } else if !self.operator().debugger().stops_on_errors()
            && !self.error_policy.allows(&report.text, self.remaining)
        {
            self.driver.wait_for_report();
            return self.driver.fail(report.to_string());
        }
        Ok(())
    }
}
