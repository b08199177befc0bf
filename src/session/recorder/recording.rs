//! A script that is being recorded.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::cue::CueFinder;
use super::file_names::{self, file_beside};
use super::line::{RecordedLine, TimedLine};
use super::script_text;
use crate::firmware::font::Font;
use crate::firmware::user_rom;
use crate::formats::tape::header::Header;
use crate::machine::disk::DiskFile;
use crate::machine::{Block, Machine, Model};
use crate::media::SpectrumMode;
use crate::media::catalogue::Choice;
use crate::media::software::{Content, Software};
use crate::notation::{Check, InputEvent, Step};
use crate::operator::Operator;
use crate::storage::Storage;

/// A point in a recording that rewind can return to.
#[derive(Clone, Copy)]
pub struct Bookmark {
    lines: usize,
    frames: u64,
}

pub struct Recording {
    storage: Arc<dyn Storage>,
    path: PathBuf,
    lines: Vec<TimedLine>,
    frames: u64,
    /// The session's tick at which the recording began.
    first_tick: u64,
    /// `None` until a frame runs after the last line.
    cue_finder: Option<CueFinder>,
    /// The names of the files that have been saved, which the script will find as well.
    saved: Vec<String>,
    saved_to_disk: Vec<DiskFile>,
}

impl Recording {
    /// Begins the script at `path`, with how the machine is set up and the file that it has opened.
    pub fn start(
        storage: Arc<dyn Storage>,
        path: PathBuf,
        operator: &Operator,
        first_tick: u64,
    ) -> Result<Self> {
        // Files are named relative to the script's folder, which must exist for that.
        storage.prepare_to_write(&path)?;
        let mut recording = Self {
            storage,
            path,
            lines: Vec::new(),
            frames: 0,
            first_tick,
            cue_finder: None,
            saved: Vec::new(),
            saved_to_disk: Vec::new(),
        };
        if !operator.machine().has_instant_tape {
            recording.add_input(InputEvent::UseRealTape);
        }
        if operator.machine().loops_tape {
            recording.add_input(InputEvent::LoopTape(true));
        }
        recording.add_input(InputEvent::Font(operator.setup().font));
        recording.add_input(InputEvent::AttachPrinter);
        recording.add_opening(operator);
        recording.write()?;
        Ok(recording)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn first_tick(&self) -> u64 {
        self.first_tick
    }

    fn add(&mut self, line: RecordedLine) {
        // An error is no action of the player's, and so ends no wait.
        let is_action = !matches!(line, RecordedLine::Step(Step::AllowError(_)));
        let cue = if is_action {
            self.cue_finder.take().and_then(|finder| finder.cue())
        } else {
            None
        };
        self.lines.push(TimedLine {
            frame: self.frames,
            line,
            cue,
        });
    }

    pub fn add_input(&mut self, event: InputEvent) {
        self.add(RecordedLine::Input(event));
    }

    pub fn add_step(&mut self, step: Step) {
        self.add(RecordedLine::Step(step));
    }

    /// Adds a step unless it has just been added.
    fn add_once(&mut self, step: Step) {
        let line = RecordedLine::Step(step);
        if self
            .lines
            .last()
            .is_none_or(|last| last.frame != self.frames || last.line != line)
        {
            self.add(line);
        }
    }

    /// Adds `line` unless it is in force. So are the last line that `is_of_its_kind`, or else `at_start`.
    fn add_change(
        &mut self,
        line: RecordedLine,
        at_start: RecordedLine,
        is_of_its_kind: fn(&RecordedLine) -> bool,
    ) {
        let last = self
            .lines
            .iter()
            .map(|timed| &timed.line)
            .rfind(|line| is_of_its_kind(line));
        if *last.unwrap_or(&at_start) != line {
            self.add(line);
        }
    }

    /// Adds what a script must change to have the operator's machine.
    fn add_setup(&mut self, operator: &Operator) {
        let setup = operator.setup();
        let rom = user_rom::leave_out(&operator.machine().rom(), &operator.launch().roms);
        for (name, _) in rom.into_iter().flat_map(|rom| rom.needs) {
            let line = RecordedLine::OtherRom(name);
            if self.lines.iter().all(|timed| timed.line != line) {
                self.add(line);
            }
        }
        let [model, usual] =
            [setup.model, &Model::TS2068].map(|model| RecordedLine::Step(Step::Machine(model)));
        self.add_change(model, usual, |line| {
            matches!(line, RecordedLine::Step(Step::Machine(_)))
        });
        let [mode, usual] = [setup.spectrum_mode, SpectrumMode::Auto]
            .map(|mode| RecordedLine::Step(Step::SpectrumMode(mode)));
        self.add_change(mode, usual, |line| {
            matches!(line, RecordedLine::Step(Step::SpectrumMode(_)))
        });
        let [kempston, off] = [setup.has_kempston, false]
            .map(|is_on| RecordedLine::Input(InputEvent::Kempston(is_on)));
        self.add_change(kempston, off, |line| {
            matches!(line, RecordedLine::Input(InputEvent::Kempston(_)))
        });
        // A cartridge that is opened and starts by itself leaves the script's choice as it is.
        let source = operator.launch().source();
        let is_opened =
            source.is_some_and(|software| matches!(software.content, Content::Cartridge(_)));
        let cartridge = setup.cartridge_in_slot();
        if !is_opened || cartridge.is_some_and(|cartridge| cartridge.works_with_tapes()) {
            let step = match cartridge {
                Some(cartridge) => Step::Cartridge(self.name_of(operator, &cartridge.software).0),
                None => Step::Eject,
            };
            self.add_change(
                RecordedLine::Step(step),
                RecordedLine::Step(Step::Eject),
                |line| matches!(line, RecordedLine::Step(Step::Cartridge(_) | Step::Eject)),
            );
        }
    }

    fn name_of(&self, operator: &Operator, software: &Software) -> (PathBuf, Option<usize>) {
        let (name, place) = file_names::name_of(&*self.storage, &self.path, operator, software);
        (name.into(), place)
    }

    pub fn add_opening(&mut self, operator: &Operator) {
        self.add_setup(operator);
        let Some(software) = &operator.launch().software else {
            return;
        };
        let cartridge = operator.setup().cartridge.as_ref();
        let stays = cartridge.is_some_and(|cartridge| cartridge.works_with_tapes());
        match self.name_of(operator, software) {
            (name, Some(place)) => {
                self.add_step(Step::Insert(name));
                self.add_step(Step::Program(Choice::Place(place)));
            }
            (name, _) if stays && matches!(software.content, Content::Cartridge(_)) => {
                self.add_once(Step::Cartridge(name))
            }
            (name, _) => self.add_once(Step::Open(name)),
        }
    }

    pub fn add_pick(&mut self, operator: &Operator, place: usize) {
        self.add_setup(operator);
        self.add_step(Step::Program(Choice::Place(place)));
    }

    pub fn add_insertion(&mut self, operator: &Operator, software: &Software) {
        self.add_step(Step::Insert(self.name_of(operator, software).0));
    }

    /// Call this when the machine has been switched on afresh, with no file.
    pub fn add_restart(&mut self, operator: &Operator) {
        self.add_setup(operator);
        // The setup may be the same as before, and this command restarts in any case.
        self.add_once(Step::Machine(operator.machine().model()));
    }

    /// Where the picture of the next screenshot check belongs.
    pub fn next_check_picture(&self) -> PathBuf {
        let checks = self
            .lines
            .iter()
            .filter(|timed| matches!(timed.line, RecordedLine::Check(_)));
        file_beside(&self.path, &format!("{}.png", checks.count() + 1))
    }

    pub fn add_check(&mut self, picture: &Path) -> Result<()> {
        self.add(RecordedLine::Check(Check::Screenshot(
            picture.file_name().unwrap_or_default().into(),
        )));
        self.write()
    }

    pub fn note_saved(&mut self, blocks: &[Block]) {
        self.saved.extend(
            blocks
                .iter()
                .find_map(|block| Header::from_block(block))
                .map(|header| header.name()),
        );
    }

    pub fn note_saved_to_disk(&mut self, file: &DiskFile) {
        self.saved_to_disk.push(file.clone());
    }

    /// Whether the disk that is in has a change that the script would not have made.
    pub fn lacks_disk_change(&self, machine: &Machine) -> bool {
        let is_recorded =
            |change: &DiskFile| self.saved_to_disk.iter().any(|file| file.replaces(change));
        machine
            .drive()
            .is_some_and(|drive| !drive.changes.iter().all(is_recorded))
    }

    pub fn has_saved(&self, name: &str) -> bool {
        self.saved
            .iter()
            .any(|saved| saved.eq_ignore_ascii_case(name))
    }

    /// Call this before each frame.
    pub fn count_frame(&mut self, machine: &Machine) {
        let finder = self
            .cue_finder
            .get_or_insert_with(|| CueFinder::new(machine));
        finder.look(machine, self.frames);
        self.frames += 1;
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            lines: self.lines.len(),
            frames: self.frames,
        }
    }

    /// A rewind keeps the `font`, though it may take its choice out of the script.
    pub fn go_back_to(&mut self, bookmark: Bookmark, font: Font) {
        self.lines.truncate(bookmark.lines);
        (self.frames, self.cue_finder) = (bookmark.frames, None);
        self.add_input(InputEvent::ReleaseAll);
        let [font, bold] =
            [font, Font::Bold].map(|font| RecordedLine::Input(InputEvent::Font(font)));
        self.add_change(font, bold, |line| {
            matches!(line, RecordedLine::Input(InputEvent::Font(_)))
        });
    }

    /// Writes the script as far as it has come.
    pub fn write(&self) -> Result<()> {
        let cue = self.cue_finder.as_ref().and_then(CueFinder::cue);
        let text = script_text::write(&self.lines, cue.as_ref(), self.frames);
        self.storage.write(&self.path, text.as_bytes())
    }
}
