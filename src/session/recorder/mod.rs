//! The one way to the machine, on which what the player does is recorded as a script.
//!
//! A session can read its operator freely. To change it, the session must call a method here, and
//! each one either records the change or ends the recording. So no change is left out in silence.

mod cue;
mod file_names;
mod line;
mod recording;
mod script_text;

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use crate::debugger::breakpoint::Breakpoint;
use crate::debugger::{Debugger, Goal};
use crate::machine::{Keys, Machine};
use crate::media::Launch;
use crate::media::software::Software;
use crate::message::Message;
use crate::notation::{InputEvent, Step};
use crate::operator::running::Running;
use crate::operator::{Event, LoadOptions, Operator, Start};
use crate::outputs::Outputs;
use crate::storage::Storage;
use recording::Recording;

pub use file_names::file_beside;
pub use recording::Bookmark;

/// A script cannot do this, since the card may have changed by the time that it runs.
pub const PICO_ACTION: &str = "repeat what a TS-Pico's card gave";

pub struct RecordedOperator {
    operator: Operator,
    recording: Option<Recording>,
    /// About recordings that have ended.
    messages: Vec<Message>,
}

impl Deref for RecordedOperator {
    type Target = Operator;

    fn deref(&self) -> &Operator {
        &self.operator
    }
}

/// What a script can do again.
impl RecordedOperator {
    pub fn new(mut operator: Operator) -> Self {
        operator.always_track_polls();
        Self {
            operator,
            recording: None,
            messages: Vec::new(),
        }
    }

    fn record(&mut self, add: impl FnOnce(&mut Recording, &Operator)) {
        if let Some(recording) = &mut self.recording {
            add(recording, &self.operator);
        }
    }

    pub fn input(&mut self, event: InputEvent) {
        match event.apply(&mut self.operator) {
            Ok(()) => self.record(|recording, _| recording.add_input(event)),
            Err(error) => self.messages.push(error.into()),
        }
    }

    /// A script's `open` runs the frames of loading by itself, so those are not counted.
    pub fn run_frame(&mut self, outputs: &mut Outputs) {
        if !self.operator.is_loading() {
            self.record(|recording, operator| recording.count_frame(operator.machine()));
        }
        outputs.run_frame(&mut self.operator, Keys::NONE);
    }

    pub fn switch_on(&mut self, start: &Start) {
        self.operator.set_up(start);
        self.record(Recording::add_restart);
    }

    pub fn insert(&mut self, software: &Software) -> Result<()> {
        self.operator.insert(software)?;
        self.record(|recording, operator| recording.add_insertion(operator, software));
        Ok(())
    }

    /// The opening is recorded once [`Self::take_open_result`] has its result.
    pub fn open(&mut self, start: &Start, options: LoadOptions) {
        self.operator.open(start, options);
    }

    /// `picked` is the program's place, if it is from the tape or disk that was in.
    pub fn take_open_result(&mut self, picked: Option<usize>) -> Option<Result<()>> {
        let result = self.operator.take_open_result()?;
        self.record(|recording, operator| match (&result, picked) {
            (Ok(()), None) => recording.add_opening(operator),
            (Ok(()), Some(place)) => recording.add_pick(operator, place),
            // Loading has let go of every key, and a script must do the same.
            (Err(_), _) => recording.add_input(InputEvent::ReleaseAll),
        });
        Some(result)
    }

    pub fn cancel_opening(&mut self) {
        if self.operator.is_loading() {
            self.record(|recording, _| recording.add_input(InputEvent::ReleaseAll));
        }
        self.operator.cancel_opening();
    }

    /// `bookmark` is the one that was taken at that moment.
    pub fn go_back_to(&mut self, machine: Machine, running: Running, bookmark: Option<Bookmark>) {
        self.operator.go_back_to(machine, running);
        match bookmark {
            Some(bookmark) => self.record(|recording, operator| {
                recording.go_back_to(bookmark, operator.setup().font)
            }),
            None => self.end_recording_before("go back to before its start"),
        }
    }

    /// The operator, for an `action` that no script command can repeat.
    pub fn unrecorded(&mut self, action: &str) -> &mut Operator {
        self.end_recording_before(action);
        &mut self.operator
    }

    pub fn take_events(&mut self, outputs: &mut Outputs) -> Vec<Event> {
        let mut events = outputs.take_events(&mut self.operator);
        for event in &events {
            match (event, &mut self.recording) {
                (Event::Saved(blocks), Some(recording)) => recording.note_saved(blocks),
                (Event::SavedToDisk { file, blocks, .. }, Some(recording)) => {
                    recording.note_saved(blocks);
                    recording.note_saved_to_disk(file);
                }
                (Event::BasicError(report), Some(recording)) => {
                    recording.add_step(Step::AllowError(report.text.clone()))
                }
                (Event::FoundInSaves(name), Some(recording)) if !recording.has_saved(name) => {
                    self.end_recording_before("load from among your saves")
                }
                _ => {}
            }
        }
        if self
            .recording()
            .is_some_and(|recording| recording.lacks_disk_change(self.machine()))
        {
            self.end_recording_before("see your earlier changes to this disk");
        }
        if self.has_pico_host() {
            self.end_recording_before(PICO_ACTION);
        }
        events.extend(self.messages.drain(..).map(Event::Message));
        events
    }
}

/// What changes nothing that a program does.
impl RecordedOperator {
    pub fn debugger_mut(&mut self) -> &mut Debugger {
        self.operator.debugger_mut()
    }

    pub fn mark_repeat(&mut self) {
        self.operator.typist_mut().mark_repeat();
    }

    pub fn add_breakpoint(&mut self, breakpoint: Breakpoint) {
        self.operator.add_breakpoint(breakpoint);
    }

    pub fn step_to(&mut self, goal: Goal) {
        self.operator.step_to(goal);
    }

    pub fn take_relaunch(&mut self) -> Option<Launch> {
        self.operator.take_relaunch()
    }

    pub fn read_disk_changes(&mut self) {
        self.operator.read_disk_changes();
    }

    pub fn print_to(&mut self, outputs: &mut Outputs, picture: PathBuf) {
        outputs.print_to(&mut self.operator, picture);
    }

    pub fn finish(&mut self, outputs: &mut Outputs) {
        outputs.finish(&mut self.operator);
    }
}

/// The recording itself.
impl RecordedOperator {
    pub fn recording(&self) -> Option<&Recording> {
        self.recording.as_ref()
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Rewind must not go back past `first_tick`.
    pub fn start_recording(
        &mut self,
        storage: Arc<dyn Storage>,
        path: PathBuf,
        first_tick: u64,
    ) -> Result<()> {
        self.recording = Some(Recording::start(storage, path, &self.operator, first_tick)?);
        Ok(())
    }

    pub fn add_check(&mut self, picture: &Path) -> Result<()> {
        self.recording
            .as_mut()
            .map_or(Ok(()), |recording| recording.add_check(picture))
    }

    pub fn end_recording(&mut self) {
        if let Some(recording) = self.recording.take() {
            self.messages.push(match recording.write() {
                Ok(()) => Message::news("wrote").with_file(recording.path()),
                Err(error) => error.into(),
            });
        }
    }

    pub fn end_recording_before(&mut self, action: &str) {
        if self.is_recording() {
            self.end_recording();
            let text = format!("the recording has ended, since a script cannot {action}");
            self.messages.push(Message::error(text));
        }
    }
}
