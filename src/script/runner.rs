//! Runs scripts, and holds the state that lasts from one script to the next.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::Result;

use super::driver::Driver;
use super::error_policy::ErrorPolicy;
use super::expected_files::ExpectedFiles;
use super::run::ScriptRun;
use super::{Line, Script, ScriptCommand, commands};
use crate::host::Disk;
use crate::host::interrupt::Interrupt;
use crate::message::Message;
use crate::operator::Operator;
use crate::outputs::Outputs;

pub struct Runner {
    pub driver: Driver,
    pub(super) error_policy: ErrorPolicy,
    pub expected_files: ExpectedFiles,
}

impl Runner {
    /// A runner for `ts2068 run`, in which a BASIC error does not fail the script.
    pub fn new(operator: Operator, outputs: Outputs, interrupt: Interrupt) -> Self {
        Self {
            driver: Driver::new(operator, outputs, interrupt),
            error_policy: ErrorPolicy::AllowAll,
            expected_files: ExpectedFiles::default(),
        }
    }

    /// A runner that fails on an unexpected BASIC error, and writes what is saved to no file.
    pub fn for_test(operator: Operator) -> Self {
        let mut runner = Self::new(operator, Outputs::new(Arc::new(Disk)), Interrupt::default());
        runner.error_policy = ErrorPolicy::AllowOnly(Vec::new());
        runner.driver.outputs.save_tape_mut().keep_in_memory();
        runner
    }

    pub fn start_profiling(&mut self, with_labels: bool) {
        let debugger = self.driver.operator.debugger_mut();
        debugger.tracer_mut().start_profiling(with_labels);
    }

    /// Sets up what the script needs from the first frame, such as the printer. `run` does this
    /// too, so it is needed only before opening software ahead of the script.
    pub fn prepare(&mut self, script: &Script) -> Result<()> {
        let mut lines = script.lines.iter();
        if lines
            .clone()
            .any(|line| matches!(line.command, ScriptCommand::Live))
        {
            self.driver.go_live();
            return Ok(());
        }
        lines.try_for_each(|line| commands::prepare(&mut self.driver, &line.command))
    }

    /// Stops at the first error, which is a [`super::FailedExpectation`] if a check failed.
    pub fn run(
        &mut self,
        script: &Script,
        output: &mut dyn Write,
        warn: &mut dyn FnMut(&Message),
    ) -> Result<()> {
        self.expected_files.add_script(script)?;
        self.prepare(script)?;
        self.run_lines(&script.lines, output, warn)
    }

    /// Completes the output files. Call this whether or not the script failed.
    pub fn finish(&mut self, warn: &mut dyn FnMut(&Message)) -> Result<()> {
        self.driver.outputs.finish(&mut self.driver.operator);
        self.run_lines(&[], &mut io::sink(), warn)
    }

    pub(super) fn run_lines(
        &mut self,
        lines: &[Line],
        output: &mut dyn Write,
        warn: &mut dyn FnMut(&Message),
    ) -> Result<()> {
        let run = ScriptRun {
            driver: &mut self.driver,
            error_policy: &mut self.error_policy,
            remaining: lines,
            output,
            warn,
            has_arrived_early: false,
        };
        run.for_each_command(|run, command| {
            commands::execute(run, &mut self.expected_files, command)
        })
    }
}
