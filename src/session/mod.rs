//! One machine in real time, for a person at any front end.
//!
//! A front end turns input into [`Command`]s for [`Session::apply`], calls [`Session::advance`]
//! as time passes, handles the [`Event`]s that come back, and shows what the session holds.

pub mod automation;
mod autosaver;
mod closing;
pub mod command;
mod debugging;
mod dispatch;
mod environment;
mod event;
mod file_purpose;
mod hardware;
pub mod input;
mod media;
mod messages;
pub mod monitor;
pub mod my_files;
pub mod opening;
mod platform;
pub mod pokes;
mod quick_saves;
pub mod recorder;
pub mod settings;
mod status;
#[cfg(test)]
mod tests;
pub mod timing;
mod video;

use std::path::PathBuf;
use std::time::Duration;

use crate::media::catalogue::Choice;
use crate::media::setup::Cartridge;
use crate::media::{ProgramId, builtin};
use crate::operator::Operator;
use crate::outputs::{Notice, Outputs};
use crate::store::Store;
use autosaver::Autosaver;
use hardware::AwaitedRom;
use messages::Messages;
use opening::launcher::Launcher;
use opening::offer::Offers;
use opening::opener::{Intent, Opener, Request};
use pokes::Cheats;
use quick_saves::QuickSaves;
use recorder::{InputEvent, Recorder};
use settings::store::SettingsStore;
use timing::pacer::Pacer;
use timing::timeline::Timeline;
use timing::transport::Transport;
use video::Video;

pub use command::Command;
pub use debugging::DebugCommand;
pub use environment::Environment;
pub use event::{Dialog, Event};
pub use file_purpose::FilePurpose;
pub use opening::offer::Offer;
pub use opening::opener::progress_text;
pub use platform::Platform;
pub use timing::transport::Activity;

/// What the command line asks for. It overrules the settings.
#[derive(Default)]
pub struct LaunchOptions {
    /// Without a file ABASHI starts, unless the command line has asked for a Spectrum's ROM or a cartridge.
    pub file: Option<PathBuf>,
    /// The program of that file to start.
    pub choice: Option<Choice>,
    /// Start at the BASIC prompt instead.
    pub at_prompt: bool,
    /// The operator already has the ROM, or the model, that the user wants.
    pub has_rom: bool,
    pub has_model: bool,
    /// Run the file again whenever it, a file that it names or one of `symbol_files` is saved.
    pub watches: bool,
    /// The operator already has their symbols.
    pub symbol_files: Vec<PathBuf>,
    /// The script to record from the start.
    pub record: Option<PathBuf>,
}

/// Each part owns its own state. The session's methods only pass values between the parts.
pub struct Session {
    environment: Environment,
    operator: Operator,
    outputs: Outputs,
    settings: SettingsStore,
    messages: Messages,
    store: Store,
    launcher: Launcher,
    opener: Opener,
    recorder: Recorder,
    autosaver: Autosaver,
    quick_saves: QuickSaves,
    cheats: Cheats,
    offers: Offers,
    awaited_rom: Option<AwaitedRom>,
    /// The stored file for which the user is choosing a place to export it to.
    exported: Option<PathBuf>,
    /// When to try again to write what could not be written.
    next_retry: Duration,
    pacer: Pacer,
    transport: Transport,
    timeline: Timeline,
    video: Video,
    events: Vec<Event>,
}

impl Session {
    /// `outputs` may already have files for saves and printing. If not, the data folder gets them.
    pub fn new(
        environment: Environment,
        operator: Operator,
        mut outputs: Outputs,
        options: LaunchOptions,
    ) -> Self {
        let mut messages = Messages::default();
        let settings = SettingsStore::read(&*environment.storage).unwrap_or_else(|error| {
            messages.show_error(format_args!(
                "{error:#}. The file is left as it is, and no setting is stored until it is corrected or removed"
            ));
            SettingsStore::default()
        });
        let store = Store::new(environment.storage.clone());
        store.set_date(environment.platform.date());
        outputs.set_store(store.clone());
        let mut session = Self {
            launcher: Launcher::new(
                environment.storage.clone(),
                store.clone(),
                operator.setup().clone(),
            ),
            store,
            opener: Opener::new(
                &environment,
                options.file.clone().filter(|_| options.watches),
                options.symbol_files.clone(),
            ),
            recorder: Recorder::default(),
            autosaver: Autosaver::default(),
            quick_saves: QuickSaves::default(),
            cheats: Cheats::default(),
            offers: Offers::default(),
            awaited_rom: None,
            exported: None,
            next_retry: Duration::ZERO,
            pacer: Pacer::new(operator.machine().model(), environment.platform.now()),
            transport: Transport::default(),
            timeline: Timeline::new(),
            video: Video::new(&operator),
            events: Vec::new(),
            environment,
            operator,
            outputs,
            settings,
            messages,
        };
        session.set_up_outputs();
        session.launch(options);
        session
    }

    fn set_up_outputs(&mut self) {
        let (storage, settings) = (&*self.environment.storage, self.settings.get());
        self.operator.always_track_polls();
        if let Err(error) = storage.make_data_folder() {
            self.messages.show_info(format_args!("warning: {error:#}"));
        }
        if self.outputs.save_tape().target().is_none() && storage.has_save_tape() {
            self.outputs.save_to(
                settings
                    .save_to
                    .clone()
                    .unwrap_or_else(|| storage.default_tape()),
            );
        }
        if self.operator.printout().is_none() {
            self.outputs
                .print_to(&mut self.operator, storage.new_picture("printout"));
        }
        self.read_save_tapes();
    }

    fn launch(&mut self, options: LaunchOptions) {
        let wants_prompt = options.at_prompt || !self.launcher.chosen().is_plain_2068();
        self.choose_from_settings(&options);
        if options.record.is_some() {
            // A script has a cartridge as it was dumped.
            let _ = self.launcher.choose(|setup| {
                setup
                    .cartridge
                    .iter_mut()
                    .for_each(Cartridge::remove_battery)
            });
        }
        self.launcher.switch_on(&mut self.operator);
        self.begin_empty_run();
        let (script, is_chosen) = (options.record, options.file.is_some());
        let stored_edition =
            Some(self.storage().abashi_1988()).filter(|tape| self.storage().is_file(tape));
        let default = stored_edition.unwrap_or(builtin::TAPES[0].0.into());
        if let Some(path) = options.file.or((!wants_prompt).then_some(default)) {
            return self.request(Request {
                path,
                choice: options.choice,
                choices: self.launcher.chosen().clone(),
                intent: Intent::First { script, is_chosen },
            });
        }
        let program = self.operator.launch().program;
        self.store.adopt(program, self.title());
        let run = self.store.run_to_offer(Some(program));
        self.offers.set_run(run.or_else(|| {
            self.store
                .run_to_offer(None)
                .filter(|_| program == ProgramId::basic())
        }));
        if let Some(script) = script {
            let started = self.start_recording(script);
            self.messages.report(started);
        }
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        let log = self.messages.take_log().into_iter().map(Event::Message);
        log.chain(self.events.drain(..)).collect()
    }

    fn show_notices(&mut self) {
        for notice in self.outputs.take_notices(&mut self.operator) {
            match notice {
                Notice::Failure(_) if self.has_unwritten_save() => self.messages.show_error(
                    format_args!("{notice}. It is kept: F2 chooses another file"),
                ),
                Notice::Failure(_) => self.messages.show_error(notice),
                Notice::Saved { ref name, ref path } => {
                    self.recorder.note_saved(name.clone());
                    self.messages.clear_error();
                    if path.is_some() || self.store.failure().is_none() {
                        self.messages.show_info(notice);
                    }
                }
                Notice::BasicError(report) => {
                    self.recorder.add(InputEvent::SawError(report.text.clone()));
                    self.events.push(Event::BasicError(report));
                }
                Notice::MadeForSpectrum => self.offers.offer_spectrum_mode(),
                Notice::ShowCatalogue => self.events.push(Event::ShowCatalogue),
                Notice::FoundInSaves(ref name) => {
                    if !self.recorder.has_saved(name) {
                        self.stop_recording_before("load from among your saves");
                    }
                    self.messages.show_info(notice);
                }
                Notice::Printed(_) | Notice::Warning(_) | Notice::Info(_) => {
                    self.messages.show_info(notice)
                }
            }
        }
    }

    fn has_unwritten_save(&self) -> bool {
        self.outputs.save_tape().has_unsaved_blocks()
    }

    /// Shows the outcome of an action. Success clears an earlier error, unless a SAVE is still unwritten.
    fn show_outcome(&mut self, outcome: anyhow::Result<()>) {
        if !self.has_unwritten_save() {
            self.messages.clear_error();
        }
        self.messages.report(outcome);
    }

    /// Lets LOAD find what earlier releases, or `ts2068 run`, have put on the tapes that SAVE adds to.
    fn read_save_tapes(&self) {
        if let Some(target) = self.outputs.save_tape().target() {
            let mut tapes = vec![self.storage().default_tape(), target.into()];
            tapes.dedup();
            self.store.set_save_tapes(tapes);
        }
    }

    fn store_settings(&mut self) {
        self.messages
            .report(self.settings.store(&*self.environment.storage));
    }

    /// Call this before an `action` that no script command can repeat.
    fn stop_recording_before(&mut self, action: &str) {
        self.recorder
            .stop_before(action, &*self.environment.storage, &mut self.messages);
    }
}
