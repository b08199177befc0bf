//! One run of one script: the current line, the output, and the checks after every frame.

use std::io::Write;

use anyhow::{Context, Result};

use super::driver::Driver;
use super::error_policy::ErrorPolicy;
use super::{Command, Line};
use crate::host::console;
use crate::machine::Keys;
use crate::operator::Operator;
use crate::session::outputs::Notice;

pub struct Run<'a> {
    driver: &'a mut Driver,
    error_policy: &'a mut ErrorPolicy,
    /// The line that is running, and those after it.
    remaining: &'a [Line],
    output: &'a mut dyn Write,
    warn: &'a mut dyn FnMut(&Notice),
}

impl<'a> Run<'a> {
    pub fn new(
        driver: &'a mut Driver,
        error_policy: &'a mut ErrorPolicy,
        remaining: &'a [Line],
        output: &'a mut dyn Write,
        warn: &'a mut dyn FnMut(&Notice),
    ) -> Self {
        Self {
            driver,
            error_policy,
            remaining,
            output,
            warn,
        }
    }

    /// Calls `execute` for each line in order, and adds the line's location to any error.
    pub fn for_each_command(
        mut self,
        mut execute: impl FnMut(&mut Self, &Command) -> Result<()>,
    ) -> Result<()> {
        self.handle_notices()?;
        while let [line, later @ ..] = self.remaining {
            let done = execute(&mut self, &line.command).and_then(|()| self.handle_notices());
            done.with_context(|| line.location.clone())?;
            self.remaining = later;
        }
        Ok(())
    }

    pub fn driver(&self) -> &Driver {
        self.driver
    }

    pub fn driver_mut(&mut self) -> &mut Driver {
        self.driver
    }

    pub fn operator(&self) -> &Operator {
        self.driver.operator()
    }

    pub fn operator_mut(&mut self) -> &mut Operator {
        self.driver.operator_mut()
    }

    pub fn allow_error(&mut self, text: &str) {
        self.error_policy.allow(text);
    }

    /// Runs `frames` frames with `keys` held down.
    pub fn hold(&mut self, keys: Keys, frames: u32) -> Result<()> {
        (0..frames).try_for_each(|_| {
            self.driver.run_frame(keys)?;
            self.handle_notices()
        })
    }

    pub fn print(&mut self, text: &str) -> Result<()> {
        writeln!(self.output, "{text}").map_err(console::stdout_error)
    }

    fn handle_notices(&mut self) -> Result<()> {
        for line in self.operator_mut().debugger_mut().take_trace() {
            self.print(&format!("line {line}"))?;
        }
        for notice in self.driver.take_notices() {
            match notice {
                Notice::Failure(error) => return Err(error),
                Notice::Warning(_) | Notice::Info(_) => (self.warn)(&notice),
                Notice::BasicError(report)
                    if !self.error_policy.allows(&report.text, self.remaining) =>
                {
                    self.driver.wait_for_report();
                    return self.driver.fail(report.to_string());
                }
                Notice::BasicError(_)
                | Notice::Saved { .. }
                | Notice::Printed(_)
                | Notice::FoundInSaves(_)
                | Notice::ShowCatalogue
                | Notice::MadeForSpectrum => {}
            }
        }
        Ok(())
    }
}
