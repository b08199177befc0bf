//! Runs commands as they come, goes on after a failure, and keeps them to be saved as a test.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use super::error_policy::ErrorPolicy;
use super::transcript::{Role, Transcript};
use super::{Line, Runner, Script, Source};
use crate::host::file_plan::FilePlan;
use crate::host::overwrite_guard::OutputKind;
use crate::host::{DISK, confinement};
use crate::media::software::Software;
use crate::message::Message;
use crate::notation::{Step, scanner};
use crate::operator::Operator;

pub struct LiveRunner {
    pub runner: Runner,
    /// The files of the commands that have succeeded.
    plan: FilePlan,
    transcript: Transcript,
}

impl LiveRunner {
    /// `plan` has the files of the command line.
    pub fn new(mut runner: Runner, plan: FilePlan) -> Self {
        runner.driver.go_live();
        runner.driver.pictures_failures = false;
        runner.error_policy = ErrorPolicy::Warn(BTreeMap::new());
        Self {
            runner,
            plan,
            transcript: Transcript::default(),
        }
    }

    pub fn operator(&self) -> &Operator {
        &self.runner.driver.operator
    }

    pub fn frame(&self) -> u64 {
        self.runner.driver.frame()
    }

    /// Adds to the saved script a command that does what an option has done already.
    pub fn note_option(&mut self, command: &str, file: Option<&Path>) {
        let source = match file {
            Some(path) => Source::with_file(command, path),
            None => Source {
                text: command.into(),
                file: None,
            },
        };
        self.transcript.push(source, Role::Setting);
    }

    /// Opens software that has been read from `path`, or else from no file.
    pub fn open(&mut self, software: Software, path: Option<&Path>) -> Result<()> {
        let choice = software.choice.clone();
        self.runner.driver.open(|_| Ok(software))?;
        self.transcript.note_opening();
        let Some(path) = path else {
            self.transcript
                .note_gap("a script cannot open a listing that is in no file");
            return Ok(());
        };
        self.plan.add_software(path);
        self.transcript
            .push(Source::with_file("open", path), Role::Action);
        if let Some(choice) = choice {
            let text = Step::Program(choice).to_string();
            self.transcript
                .push(Source { text, file: None }, Role::Action);
        }
        Ok(())
    }

    /// Stops at the first failure. The output files are up to date afterwards.
    pub fn run(
        &mut self,
        script: &Script,
        output: &mut dyn Write,
        warn: &mut dyn FnMut(&Message),
    ) -> Result<()> {
        self.plan.add_inputs(&script.files);
        let ran = script
            .lines
            .iter()
            .try_for_each(|line| self.run_line(line, output, warn));
        let driver = &mut self.runner.driver;
        driver.outputs.flush(&driver.operator);
        ran.and(self.runner.run_lines(&[], &mut io::sink(), warn))
    }

    fn run_line(
        &mut self,
        line: &Line,
        output: &mut dyn Write,
        warn: &mut dyn FnMut(&Message),
    ) -> Result<()> {
        let mut plan = line.source.file.as_ref().map(|_| self.plan.clone());
        plan.iter_mut().try_for_each(|plan| line.plan(plan))?;
        let (time, turns) = (self.operator().machine().time(), self.runner.driver.turns());
        let ran = self
            .runner
            .run_lines(std::slice::from_ref(line), output, warn);
        let turns = self.runner.driver.turns() - turns;
        if ran.is_ok() {
            self.transcript.add(&line.command, &line.source);
            if let Some(plan) = plan {
                self.plan = plan;
            }
        } else if turns > 0 || self.operator().machine().time() != time {
            self.transcript
                .add_failure(&line.command, &line.source, turns);
        }
        ran
    }

    /// Each BASIC error report so far, and how often it has come.
    fn reports(&self) -> impl Iterator<Item = (&String, &u64)> {
        let reports = match &self.runner.error_policy {
            ErrorPolicy::Warn(reports) => Some(reports),
            _ => None,
        };
        reports.into_iter().flatten()
    }

    /// How many BASIC errors have come so far.
    pub fn basic_errors(&self) -> u64 {
        self.reports().map(|(_, count)| count).sum()
    }

    /// Writes the commands so far as a script.
    pub fn save(&self, path: &Path, warn: &mut dyn FnMut(&Message)) -> Result<()> {
        let name = || path.display().to_string();
        scanner::check_extension(path, &["script"])?;
        confinement::check(path).with_context(name)?;
        self.plan.clone().add_output(path, OutputKind::Script)?;
        DISK.prepare_to_write(path)?;
        let folder = DISK.canonical(&Path::new(".").join(path).with_file_name(""));
        let script = self.transcript.script(
            &folder.with_context(name)?,
            self.reports().map(|(report, _)| report),
        )?;
        DISK.write(path, script.as_bytes())?;
        if let Some(file) = self.transcript.changed_file() {
            let file = file.display();
            warn(&Message::warning(format!(
                "{file} has changed since it was read, so the script may fail"
            )));
        }
        Ok(())
    }
}
