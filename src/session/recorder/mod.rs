//! Recording what the player does, frame by frame, as a script that does it again.

mod cue;
mod file_names;
mod input_event;
pub mod script_text;

use std::mem::discriminant;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::messages::Messages;
use crate::firmware::font::Font;
use crate::firmware::user_rom;
use crate::machine::{Machine, Model};
use crate::media::software::{Content, Software};
use crate::operator::Operator;
use crate::storage::Storage;
use cue::CueFinder;
use input_event::Entry;

pub use input_event::InputEvent;

/// A point in a recording that rewind can return to.
#[derive(Clone, Copy)]
pub struct Bookmark {
    entries: usize,
    frames: u64,
}

struct Recording {
    path: PathBuf,
    entries: Vec<Entry>,
    frames: u64,
    /// The session's tick at which the recording began.
    first_tick: u64,
    /// `None` until a frame runs after the last event.
    cue_finder: Option<CueFinder>,
    /// The names of the files that have been saved, which the script will find as well.
    saved: Vec<String>,
}

/// While no script is being recorded, the recorder ignores whatever it is told.
#[derive(Default)]
pub struct Recorder(Option<Recording>);

/// `NAME-ENDING`, beside the script `NAME.script`.
pub fn file_beside(script: &Path, ending: &str) -> PathBuf {
    let stem = script.file_stem().unwrap_or_default().display();
    script.with_file_name(format!("{stem}-{ending}"))
}

impl Recording {
    fn add(&mut self, event: InputEvent) {
        // An error is no action of the player's, and so ends no wait.
        let finder = self
            .cue_finder
            .take_if(|_| !matches!(event, InputEvent::SawError(_)));
        self.entries.push(Entry {
            frame: self.frames,
            event,
            cue: finder.and_then(|finder| finder.cue()),
        });
    }

    /// Adds what a script must change to have the operator's machine.
    fn add_setup(&mut self, storage: &dyn Storage, operator: &Operator) {
        use InputEvent::{ChoseModel, SetCartridge, SetKempston, SetSpectrumMode};
        let setup = operator.setup();
        if let Some(rom) = user_rom::leave_out(&operator.machine().rom(), &operator.launch().roms) {
            for (name, _) in rom.needs {
                self.add_change(&InputEvent::Stopped, InputEvent::UsedOtherRom(name));
            }
        }
        self.add_change(&ChoseModel(&Model::TS2068), ChoseModel(setup.model));
        self.add_change(
            &SetSpectrumMode(false),
            SetSpectrumMode(setup.is_spectrum_mode),
        );
        self.add_change(&SetKempston(false), SetKempston(setup.has_kempston));
        // A cartridge that is opened and starts by itself leaves the script's choice as it is.
        let is_opened = matches!(
            operator.launch().source().map(|software| &software.content),
            Some(Content::Cartridge(_))
        );
        let cartridge = setup.cartridge_in_slot();
        if !is_opened || cartridge.is_some_and(|cartridge| cartridge.works_with_tapes()) {
            let name = cartridge.map(|cartridge| {
                file_names::name_of(storage, &self.path, operator, &cartridge.software).0
            });
            self.add_change(&SetCartridge(None), SetCartridge(name));
        }
    }

    /// Adds `now`, unless the last event of its kind is the same. `first` is how a script starts.
    fn add_change(&mut self, first: &InputEvent, now: InputEvent) {
        let mut events = self.entries.iter().map(|entry| &entry.event);
        let last = events.rfind(|event| discriminant(*event) == discriminant(&now));
        if *last.unwrap_or(first) != now {
            self.add(now);
        }
    }

    fn add_opening(&mut self, storage: &dyn Storage, operator: &Operator) {
        self.add_setup(storage, operator);
        let Some(software) = &operator.launch().software else {
            return;
        };
        let stays = operator
            .setup()
            .cartridge
            .as_ref()
            .is_some_and(|cartridge| cartridge.works_with_tapes());
        match file_names::name_of(storage, &self.path, operator, software) {
            (name, Some(place)) => {
                self.add(InputEvent::Inserted(name));
                self.add(InputEvent::Picked(place));
            }
            (name, _) if stays && matches!(software.content, Content::Cartridge(_)) => {
                self.add_once(InputEvent::SetCartridge(Some(name)))
            }
            (name, _) => self.add_once(InputEvent::Opened(name)),
        }
    }

    /// Adds an event unless it has just been added.
    fn add_once(&mut self, event: InputEvent) {
        let last = self.entries.last();
        if last.is_none_or(|last| last.frame != self.frames || last.event != event) {
            self.add(event);
        }
    }

    fn write(&self, storage: &dyn Storage) -> Result<()> {
        let end = Entry {
            frame: self.frames,
            event: InputEvent::Stopped,
            cue: self.cue_finder.as_ref().and_then(CueFinder::cue),
        };
        let text = script_text::write(&[&self.entries[..], &[end]].concat());
        storage.write(&self.path, text.as_bytes())
    }
}

impl Recorder {
    fn recording(&self) -> Option<&Recording> {
        self.0.as_ref()
    }

    fn recording_mut(&mut self) -> Option<&mut Recording> {
        self.0.as_mut()
    }

    pub fn is_recording(&self) -> bool {
        self.recording().is_some()
    }

    /// Begins the script at `path`, with how the machine is set up and the file that it has `opened`.
    pub fn start(
        &mut self,
        storage: &dyn Storage,
        path: PathBuf,
        operator: &Operator,
        first_tick: u64,
    ) -> Result<()> {
        // Files are named relative to the script's folder, which must exist for that.
        storage.prepare_to_write(&path)?;
        let mut recording = Recording {
            path,
            entries: Vec::new(),
            frames: 0,
            first_tick,
            cue_finder: None,
            saved: Vec::new(),
        };
        let events = [
            (!operator.machine().has_instant_tape).then_some(InputEvent::UsedRealTape),
            Some(InputEvent::ChoseFont(operator.setup().font)),
            Some(InputEvent::AttachedPrinter),
        ];
        events
            .into_iter()
            .flatten()
            .for_each(|event| recording.add(event));
        recording.add_opening(storage, operator);
        recording.write(storage)?;
        self.0 = Some(recording);
        Ok(())
    }

    pub fn add(&mut self, event: InputEvent) {
        if let Some(recording) = self.recording_mut() {
            recording.add(event);
        }
    }

    pub fn add_opening(&mut self, storage: &dyn Storage, operator: &Operator) {
        if let Some(recording) = self.recording_mut() {
            recording.add_opening(storage, operator);
        }
    }

    pub fn note_saved(&mut self, name: Option<String>) {
        if let Some(recording) = self.recording_mut() {
            recording.saved.extend(name);
        }
    }

    pub fn has_saved(&self, name: &str) -> bool {
        self.recording().is_some_and(|recording| {
            recording
                .saved
                .iter()
                .any(|saved| saved.eq_ignore_ascii_case(name))
        })
    }

    /// Adds nothing if the script already has this font.
    pub fn add_font(&mut self, font: Font) {
        use InputEvent::ChoseFont;
        if let Some(recording) = self.recording_mut() {
            recording.add_change(&ChoseFont(Font::Bold), ChoseFont(font));
        }
    }

    pub fn add_insertion(
        &mut self,
        storage: &dyn Storage,
        operator: &Operator,
        software: &Software,
    ) {
        if let Some(recording) = self.recording_mut() {
            let (name, _) = file_names::name_of(storage, &recording.path, operator, software);
            recording.add(InputEvent::Inserted(name));
        }
    }

    /// Call this when the machine has been switched on afresh, with no file.
    pub fn add_restart(&mut self, storage: &dyn Storage, operator: &Operator) {
        if let Some(recording) = self.recording_mut() {
            recording.add_setup(storage, operator);
            // The setup may be the same as before, and this command restarts in any case.
            recording.add_once(InputEvent::ChoseModel(operator.machine().model()));
        }
    }

    /// Where the picture of the next screenshot check belongs.
    pub fn next_check_picture(&self) -> Option<PathBuf> {
        let Recording { path, entries, .. } = self.recording()?;
        let checks = entries
            .iter()
            .filter(|entry| matches!(entry.event, InputEvent::CheckedScreenshot(_)));
        Some(file_beside(path, &format!("{}.png", checks.count() + 1)))
    }

    pub fn add_check(&mut self, storage: &dyn Storage, picture: &Path) -> Result<()> {
        if let Some(recording) = self.recording_mut() {
            recording.add(InputEvent::CheckedScreenshot(
                picture
                    .file_name()
                    .unwrap_or_default()
                    .display()
                    .to_string(),
            ));
        }
        self.write(storage)
    }

    /// Call this before each frame.
    pub fn look_at_screen(&mut self, machine: &Machine) {
        if let Some(recording) = self.0.as_mut() {
            let finder = recording
                .cue_finder
                .get_or_insert_with(|| CueFinder::new(machine));
            finder.look(machine, recording.frames);
        }
    }

    pub fn count_frame(&mut self) {
        self.0
            .iter_mut()
            .for_each(|recording| recording.frames += 1);
    }

    /// Rewind must not go back past this tick.
    pub fn first_tick(&self) -> u64 {
        self.0.as_ref().map_or(0, |recording| recording.first_tick)
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        let Recording {
            entries, frames, ..
        } = self.recording()?;
        Some(Bookmark {
            entries: entries.len(),
            frames: *frames,
        })
    }

    pub fn go_back_to(&mut self, bookmark: Bookmark) {
        if let Some(recording) = self.recording_mut() {
            recording.entries.truncate(bookmark.entries);
            (recording.frames, recording.cue_finder) = (bookmark.frames, None);
            recording.add(InputEvent::ReleasedAll);
        }
    }

    /// Writes the script as far as it has come.
    pub fn write(&self, storage: &dyn Storage) -> Result<()> {
        self.recording()
            .map_or(Ok(()), |recording| recording.write(storage))
    }

    pub fn stop(&mut self, storage: &dyn Storage, messages: &mut Messages) {
        if let Some(recording) = self.0.take() {
            match recording.write(storage) {
                Ok(()) => messages.show_info(format_args!("wrote {}", recording.path.display())),
                failed => messages.report(failed),
            }
        }
    }

    /// Call this before an `action` that no script command can repeat.
    pub fn stop_before(&mut self, action: &str, storage: &dyn Storage, messages: &mut Messages) {
        if self.is_recording() {
            self.stop(storage, messages);
            messages.show_error(format_args!(
                "the recording has ended, since a script cannot {action}"
            ));
        }
    }
}
