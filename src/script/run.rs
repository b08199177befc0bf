//! One run of one script: the current line, the output, and the checks after every frame.

use std::io::Write;

use anyhow::{Context, Result};

use super::driver::Driver;
use super::error_policy::ErrorPolicy;
use super::{CodeCommand, Line, ScriptCommand};
use crate::debugger::Goal;
use crate::host::console;
use crate::machine::Keys;
use crate::message::{Message, Severity};
use crate::operator::{Event, Operator};

pub struct ScriptRun<'a> {
    pub driver: &'a mut Driver,
    pub error_policy: &'a mut ErrorPolicy,
    /// The line that is running, and those after it.
    pub remaining: &'a [Line],
    pub output: &'a mut dyn Write,
    pub warn: &'a mut dyn FnMut(&Message),
    /// The machine stopped, during `type`, at the address that the next command waits for.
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
            done.with_context(|| line.location.clone())?;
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
            self.handle_events()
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

    fn reaches(&mut self, goal: Goal, frames: u64) -> Result<bool> {
        self.operator_mut().debugger_mut().set_goal(Some(goal));
        let mut ran = (0..frames).map(|_| {
            self.hold(Keys::NONE, 1)?;
            Ok(self.operator().debugger().is_stopped())
        });
        let outcome = ran.find(|is_there| !matches!(is_there, Ok(false)));
        self.operator_mut().debugger_mut().set_goal(None);
        outcome.unwrap_or(Ok(false))
    }

    /// Runs a frame of `type`. Once its last key is in, this stops at the address of any
    /// `until-address` that follows, and tells so: a typed USR would be over before `type` is.
    pub fn run_typing_frame(&mut self) -> Result<bool> {
        let next = self.remaining.get(1).map(|line| &line.command);
        let Some(&ScriptCommand::InspectCode(CodeCommand::UntilAddress { address, .. })) = next
        else {
            return self.hold(Keys::NONE, 1).map(|()| false);
        };
        while !self.has_arrived_early && self.reaches(Goal::Address(address), 1)? {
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
                Event::BasicError(report)
                    if !self.error_policy.allows(&report.text, self.remaining) =>
                {
                    self.driver.wait_for_report();
                    return self.driver.fail(report.to_string());
                }
                _ => {}
            }
        }
        Ok(())
    }
}
