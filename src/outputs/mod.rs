//! The files that a running machine writes: its save tape, its printout, its sound and its picture.
//!
//! Sessions and scripts both run their operator through [`Outputs::run_frame`].

mod gif_recorder;
mod holdoff;
mod paper_files;
mod save_tape;
mod wav_recorder;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::machine::Keys;
use crate::media::export;
use crate::message::{Message, Severity};
use crate::operator::{Event, Operator};
use crate::storage::Storage;
use crate::store::Store;
use gif_recorder::GifRecorder;
use paper_files::PaperFiles;
use save_tape::SaveTape;
use wav_recorder::WavRecorder;

pub struct Outputs {
    storage: Arc<dyn Storage>,
    store: Store,
    save_tape: SaveTape,
    paper_files: Option<PaperFiles>,
    wav: Option<WavRecorder>,
    gif: Option<GifRecorder>,
    /// The operator's events, and the messages about the files, in their order.
    events: Vec<Event>,
}

impl Outputs {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self {
            storage,
            store: Store::default(),
            save_tape: SaveTape::default(),
            paper_files: None,
            wav: None,
            gif: None,
            events: Vec::new(),
        }
    }

    /// Until this is called, saves are stored only in memory.
    pub fn set_store(&mut self, store: Store) {
        self.store = store;
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Runs one frame of `operator` with `keys` held, and writes whatever is then due.
    pub fn run_frame(&mut self, operator: &mut Operator, keys: Keys) {
        operator.run_frame(keys);
        self.collect_events(operator);
        let machine = operator.machine();
        if machine.is_mid_frame() || operator.is_trying_boot_program() {
            return;
        }
        let saved = self.save_tape.tick(&*self.storage);
        self.tell(saved);
        if let (Some(files), Some(paper)) = (&mut self.paper_files, operator.printout()) {
            let printed = files.tick(&*self.storage, paper);
            self.tell(printed);
        }
        if let Some(Err(error)) = self.wav.as_mut().map(|wav| wav.add_frame(&machine.sound())) {
            self.wav = None;
            self.tell([error.into()]);
        }
        if let Some(Err(error)) = self
            .gif
            .as_mut()
            .map(|gif| gif.add_frame(machine.picture(), machine.model()))
        {
            self.gif = None;
            self.tell([error.into()]);
        }
    }

    fn tell(&mut self, messages: impl IntoIterator<Item = Message>) {
        self.events.extend(messages.into_iter().map(Event::Message));
    }

    /// Stores what the machine has saved.
    fn collect_events(&mut self, operator: &mut Operator) {
        for event in operator.take_events() {
            let saved = match &event {
                Event::Saved(blocks) => {
                    let launch = operator.launch();
                    self.store.put_save(launch.program, &launch.title, blocks);
                    self.save_tape.add(&*self.storage, blocks)
                }
                Event::SavedToDisk {
                    disk,
                    disk_title,
                    file,
                    blocks,
                } => {
                    self.store.put_disk_change(*disk, disk_title, file, blocks);
                    self.save_tape.add(&*self.storage, blocks)
                }
                _ => None,
            };
            self.events.push(event);
            // With no tape, only the store has the file.
            if self.save_tape.target().is_some() || self.store.failure().is_none() {
                self.tell(saved);
            }
        }
    }

    pub fn take_events(&mut self, operator: &mut Operator) -> Vec<Event> {
        self.collect_events(operator);
        std::mem::take(&mut self.events)
    }

    /// Writes the tape, a snapshot or a screenshot. The extension says which.
    pub fn export(&mut self, operator: &Operator, path: &Path) -> Result<()> {
        let mut warnings = Vec::new();
        let bytes = operator
            .export(&export::extension(path), &mut warnings)
            .with_context(|| path.display().to_string())?;
        let source = path.to_string_lossy();
        self.tell(
            warnings
                .iter()
                .map(|text| Message::warning(text).about(&source)),
        );
        self.storage.write(path, &bytes)
    }

    pub fn save_tape(&self) -> &SaveTape {
        &self.save_tape
    }

    pub fn save_tape_mut(&mut self) -> &mut SaveTape {
        &mut self.save_tape
    }

    /// Sends later saves to `path`, and also any that are still unwritten.
    pub fn save_to(&mut self, path: PathBuf) {
        let saved = self.save_tape.redirect(&*self.storage, path);
        self.tell(saved);
    }

    /// Tries again to write any unwritten saves.
    /// Only success gives a message, since the user has already been told of the failure.
    pub fn retry_saves(&mut self) {
        let saved = self.save_tape.write(&*self.storage);
        self.tell(saved.filter(|message| message.severity() == Severity::News));
    }

    /// Whether the paper that is in the printer is written to `path`, as a picture or as text.
    pub fn is_printing_to(&self, path: &Path) -> bool {
        let picture = self.paper_files.as_ref().map(PaperFiles::picture);
        picture.is_some_and(|picture| picture == path || picture.with_extension("txt") == path)
    }

    /// Starts new paper, which goes to the PNG file `picture` and as text beside it.
    pub fn print_to(&mut self, operator: &mut Operator, picture: PathBuf) {
        operator.attach_printer();
        self.write_paper(operator);
        operator.tear_off_paper();
        self.paper_files = Some(PaperFiles::new(&*self.storage, picture));
    }

    /// As [`Self::print_to`], for a file that may hold an earlier printout.
    pub fn print_over(&mut self, operator: &mut Operator, picture: PathBuf) {
        self.print_to(operator, picture.clone());
        self.paper_files = Some(PaperFiles::replacing(&*self.storage, picture));
    }

    pub fn paper_picture(&self) -> Option<&Path> {
        self.paper_files.as_ref().map(PaperFiles::picture)
    }

    fn write_paper(&mut self, operator: &Operator) {
        if let (Some(files), Some(paper)) = (&mut self.paper_files, operator.printout()) {
            let printed = files.write(&*self.storage, paper);
            self.tell(printed);
        }
    }

    pub fn start_wav(&mut self, path: &Path) -> Result<()> {
        self.wav = Some(WavRecorder::create(&*self.storage, path)?);
        Ok(())
    }

    pub fn start_gif(&mut self, operator: &Operator, path: &Path) -> Result<()> {
        self.finish_gif(operator);
        self.gif = Some(GifRecorder::create(&*self.storage, path)?);
        Ok(())
    }

    pub fn is_recording_gif(&self) -> bool {
        self.gif.is_some()
    }

    /// Gives the GIF's path, if one was being recorded and has been written whole.
    pub fn finish_gif(&mut self, operator: &Operator) -> Option<PathBuf> {
        let finished = self
            .gif
            .take()?
            .finish(&operator.next_picture(), operator.machine().model());
        finished.map_err(|error| self.tell([error.into()])).ok()
    }

    /// Stops the WAV and the GIF, and leaves older files of their names as they were.
    /// Tells whether there was anything to stop.
    pub fn abandon_recordings(&mut self) -> bool {
        self.wav.take().is_some() | self.gif.take().is_some()
    }

    /// Brings the save tape and the paper's files up to date.
    pub fn flush(&mut self, operator: &Operator) {
        let saved = self.save_tape.write(&*self.storage);
        self.tell(saved);
        self.write_paper(operator);
    }

    /// Completes every file at the end of a run. Failures come as events.
    pub fn finish(&mut self, operator: &mut Operator) {
        self.finish_gif(operator);
        operator.interrupt_save();
        self.collect_events(operator);
        self.flush(operator);
        if let Some(Err(error)) = self.wav.take().map(WavRecorder::finish) {
            self.tell([error.into()]);
        }
    }
}
