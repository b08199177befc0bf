//! Runs an operator frame by frame as fast as possible, with no session and no clock.

use std::path::Path;

use anyhow::{Error, Result, bail};

use super::SyntaxPolicy;
use super::failure::{Artifact, ArtifactRole, FailedExpectation};
use super::pitch_detector::PitchDetector;
use crate::formats::png;
use crate::host::DISK;
use crate::host::interrupt::Interrupt;
use crate::machine::picture::WIDTH;
use crate::machine::{Block, Keys};
use crate::media::catalogue::Choice;
use crate::media::software::Software;
use crate::media::{Launch, Setup};
use crate::message::{Message, Remedy};
use crate::operator::diagnostics::report;
use crate::operator::{Event, LoadOptions, Operator};
use crate::outputs::Outputs;
use crate::script::InputEvent;
use crate::session::opening::launcher::Launcher;

/// An operator, with the files that it writes and the pitches that it has played.
pub struct Driver {
    pub operator: Operator,
    launcher: Launcher,
    pub(super) outputs: Outputs,
    interrupt: Interrupt,
    pub(super) pitches: PitchDetector,
    pub syntax: SyntaxPolicy,
}

impl Driver {
    pub fn new(mut operator: Operator, mut outputs: Outputs, interrupt: Interrupt) -> Self {
        outputs.save_tape_mut().write_in_batches();
        let mut launcher = Launcher::new(outputs.store().clone(), operator.setup().clone());
        let start = launcher.prepare_switching_on(&operator);
        operator.set_up(&start);
        Self {
            operator,
            launcher,
            outputs,
            interrupt,
            pitches: PitchDetector::default(),
            syntax: SyntaxPolicy::default(),
        }
    }

    /// What the script and its command line have chosen so far.
    pub fn chosen(&self) -> &Setup {
        self.launcher.chosen()
    }

    /// Switches on afresh with this change, which holds for every later file too.
    pub fn change_machine(&mut self, change: impl FnOnce(&mut Setup)) {
        self.launcher.choose(change);
        let start = self.launcher.prepare_switching_on(&self.operator);
        self.operator.set_up(&start);
    }

    /// The font and the Kempston interface hold for every later file too.
    pub fn input(&mut self, event: &InputEvent) -> Result<()> {
        match *event {
            InputEvent::Kempston(is_on) => self.launcher.set_kempston(is_on),
            InputEvent::Font(font) => self.launcher.set_font(font),
            _ => {}
        }
        event.apply(&mut self.operator)
    }

    pub fn saved_blocks(&self) -> &[Block] {
        self.outputs.save_tape().blocks_in_memory()
    }

    /// Fails if a signal has asked the process to end.
    pub fn check_interrupt(&self) -> Result<()> {
        Ok(self.interrupt.check()?)
    }

    pub fn run_frame(&mut self, keys: Keys) -> Result<()> {
        self.check_interrupt()?;
        self.outputs.run_frame(&mut self.operator, keys);
        if !self.operator.machine().is_mid_frame() {
            self.pitches.listen(self.operator.machine());
        }
        match self.operator.take_relaunch() {
            Some(launch) => self.start(launch, LoadOptions::default()),
            None => Ok(()),
        }
    }

    /// Runs until the software has loaded. If it cannot be opened, the WAV and GIF recordings are
    /// abandoned, so that older files of those names are kept.
    pub fn open(&mut self, read: impl FnOnce(&Interrupt) -> Result<Software>) -> Result<()> {
        // The file to open may be one that this run has saved or printed.
        self.outputs.flush(&self.operator);
        let opened = read(&self.interrupt)
            .and_then(|software| self.load(self.prepare(software)?, LoadOptions::default()));
        if opened.is_err() && !self.interrupt.has_come() {
            self.outputs.abandon_recordings();
        }
        opened
    }

    /// Starts a program of the tape or disk that is in.
    pub fn pick(&mut self, choice: &Choice) -> Result<()> {
        let options = LoadOptions {
            keeps_other_medium: true,
            ..LoadOptions::default()
        };
        self.load(self.operator.inserted_program(choice)?, options)
    }

    pub fn insert(&mut self, path: &Path) -> Result<()> {
        // The tape may be the one that this run saves to.
        self.outputs.flush(&self.operator);
        let target = self.operator.setup().target();
        let software = DISK.read_software_observed(path, target, &|_| self.interrupt.check())?;
        self.operator.insert(&self.prepare(software)?)
    }

    /// Gives a listing the labels, and checks its syntax.
    fn prepare(&self, mut software: Software) -> Result<Software> {
        software.symbols = self.operator.debugger().symbols().clone();
        if !software.listings().is_empty() && !software.is_built_in {
            self.syntax
                .check(&mut software, &self.chosen().running_rom())?;
        }
        Ok(software)
    }

    fn load(&mut self, software: Software, options: LoadOptions) -> Result<()> {
        let launch = self.launcher.launch(software, self.launcher.chosen())?;
        self.start(launch, options)
    }

    fn start(&mut self, launch: Launch, options: LoadOptions) -> Result<()> {
        let start = self.launcher.prepare(&self.operator, launch);
        self.operator.open(&start, options);
        loop {
            if let Some(result) = self.operator.take_open_result() {
                return result.map_err(|error| self.with_rom_warning(error));
            }
            self.check_interrupt()?;
            self.outputs.run_frame(&mut self.operator, Keys::NONE);
        }
    }

    /// No script runs after a failed load, so a warning that explains the failure must go with it.
    fn with_rom_warning(&mut self, error: Error) -> Error {
        for event in self.outputs.take_events(&mut self.operator) {
            if let Event::Message(warning) = event
                && warning.remedy() == Some(Remedy::OriginalRom)
            {
                let cause = Message::error(warning.text()).with_remedy(Remedy::OriginalRom);
                return Error::from(cause).context(format!("{error:#}"));
            }
        }
        error
    }

    /// Runs until the error report that BASIC has just begun is fully printed.
    pub fn wait_for_report(&mut self) {
        self.operator.protect_report();
        for _ in 0..report::PRINTING_FRAMES {
            self.outputs.run_frame(&mut self.operator, Keys::NONE);
        }
    }

    /// Fails with a [`FailedExpectation`] that holds the screen, as text and as a picture.
    pub fn fail<T>(&self, cause: impl Into<String>) -> Result<T> {
        let screenshot = Artifact {
            role: ArtifactRole::Actual,
            extension: "png",
            bytes: png::encode(&self.operator.screenshot(), WIDTH)?,
        };
        bail!(FailedExpectation {
            cause: cause.into(),
            screen: self.operator.screen_rows(),
            differing_rows: Vec::new(),
            artifacts: vec![screenshot]
        })
    }
}
