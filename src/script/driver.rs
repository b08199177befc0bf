//! Runs an operator frame by frame as fast as possible, with no session and no clock.

use std::path::Path;

use anyhow::{Error, Result, bail, ensure};

use super::SyntaxPolicy;
use super::failure::{Artifact, ArtifactRole, FailedExpectation};
use super::pitch_detector::PitchDetector;
use crate::debugger::{DebugMode, Stop};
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
    /// Commands come one at a time, so whatever a later one could need is kept ready.
    is_live: bool,
    /// A command is known to want each program from its very first statement.
    follows_from_start: bool,
    /// The frames that will have run once the frame in which the program loaded is over.
    first_frame: u64,
    is_before_start: bool,
    /// Each frame, part of a frame or step back is a turn.
    turns: u64,
    /// For `attempt`, the count of turns at which the command is cut off.
    pub(super) last_turn: Option<u64>,
    /// If the last command was `type`, the machine's times at its last key and at its end.
    pub(super) typed: Option<(u64, u64)>,
    /// A failure's picture takes far longer to make than a reply should.
    pub(super) pictures_failures: bool,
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
            is_live: false,
            follows_from_start: false,
            first_frame: 0,
            is_before_start: false,
            turns: 0,
            last_turn: None,
            typed: None,
            pictures_failures: true,
        }
    }

    pub(super) fn go_live(&mut self) {
        self.is_live = true;
        self.operator.attach_printer();
        self.outputs.save_tape_mut().keep_in_memory();
        self.operator.debugger_mut().wait_at_start();
        self.remember_past();
    }

    pub(super) fn is_live(&self) -> bool {
        self.is_live
    }

    /// From now on, the debugger can step back.
    pub(super) fn remember_past(&mut self) {
        self.operator
            .debugger_mut()
            .set_mode(DebugMode::Instructions);
    }

    pub(super) fn follow_from_start(&mut self) {
        self.follows_from_start = true;
        self.operator.debugger_mut().wait_at_start();
    }

    /// Whether a program has just loaded, and waits in the middle of a frame before its first statement.
    pub(super) fn is_before_start(&self) -> bool {
        self.is_before_start
    }

    /// A live program waits at its start in case the next command is the debugger's. For any other
    /// command, this runs the rest of that frame, so that it starts just where it would in a script.
    pub(super) fn finish_first_frame(&mut self) {
        if !self.follows_from_start && std::mem::take(&mut self.is_before_start) {
            self.outputs.run_frame(&mut self.operator, Keys::NONE);
        }
    }

    /// The frames since power-on. The one in which the program loaded counts as over.
    pub(super) fn frame(&self) -> u64 {
        let machine = self.operator.machine();
        let is_in_first = machine.is_mid_frame() && machine.frames() + 1 == self.first_frame;
        machine.frames() + u64::from(is_in_first)
    }

    pub(super) fn turns(&self) -> u64 {
        self.turns
    }

    pub(super) fn begin_turn(&mut self) -> Result<()> {
        self.check_interrupt()?;
        ensure!(self.last_turn != Some(self.turns), "the attempt is over");
        (self.turns, self.is_before_start) = (self.turns + 1, false);
        Ok(())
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
        (self.first_frame, self.is_before_start) = (0, false);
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
        self.begin_turn()?;
        self.outputs.run_frame(&mut self.operator, keys);
        if !self.operator.machine().is_mid_frame() {
            self.pitches.listen(self.operator.machine());
        }
        match self.operator.take_relaunch() {
            Some(launch) => self.start(launch, LoadOptions::default()),
            None => Ok(()),
        }
    }

    /// Runs until the software has loaded. If a script cannot open it, the WAV and GIF recordings
    /// are abandoned, so that older files of those names are kept.
    pub fn open(&mut self, read: impl FnOnce(&Self) -> Result<Software>) -> Result<()> {
        // The file to open may be one that this run has saved or printed.
        self.outputs.flush(&self.operator);
        let opened = read(self)
            .and_then(|software| self.load(self.prepare(software)?, LoadOptions::default()));
        if opened.is_err() && !self.interrupt.has_come() && !self.is_live {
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

    /// Reads a file for the chosen machine. An interrupt stops the decoding of a recording.
    pub fn read(&self, path: &Path) -> Result<Software> {
        DISK.read_software_observed(path, self.chosen().target(), &|_| self.interrupt.check())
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
        software.set_symbols(self.operator.debugger().symbols().clone());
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
                result.map_err(|error| self.with_rom_warning(error))?;
                self.is_before_start = self.operator.debugger().stop() == Some(&Stop::Goal);
                self.first_frame =
                    self.operator.machine().frames() + u64::from(self.is_before_start);
                return Ok(());
            }
            if let Err(error) = self.check_interrupt() {
                self.operator.cancel_opening();
                return Err(error);
            }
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
        let mut artifacts = Vec::new();
        if self.pictures_failures {
            artifacts.push(Artifact {
                role: ArtifactRole::Actual,
                extension: "png",
                bytes: png::encode(&self.operator.screenshot(), WIDTH)?,
            });
        }
        bail!(FailedExpectation {
            cause: cause.into(),
            screen: self.operator.screen_rows(),
            differing_rows: Vec::new(),
            artifacts
        })
    }
}
