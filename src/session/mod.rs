//! One machine in real time, for a person at any front end.
//!
//! A front end turns input into [`Command`]s for [`Session::apply`], calls [`Session::advance`]
//! as time passes, handles the [`Event`]s that come back, and shows what the session holds.

#[cfg(any(test, target_family = "wasm"))]
mod automation;
mod autosaver;
mod closing;
pub mod command;
#[cfg(any(feature = "window", target_family = "wasm"))]
pub mod controls;
mod debugging;
mod dispatch;
mod earlier_saves;
mod environment;
mod event;
mod file_purpose;
mod hardware;
#[cfg(any(feature = "window", target_family = "wasm"))]
pub mod host_keys;
mod media;
mod messages;
#[cfg(any(feature = "window", test))]
pub mod monitor;
mod offer;
mod opener;
pub mod outputs;
mod pacer;
mod platform;
pub mod pokes;
mod program_controls;
mod program_start;
pub mod quick_saves;
#[cfg(any(feature = "window", target_family = "wasm"))]
pub mod rate_control;
pub mod recorder;
mod run_loop;
pub mod saved_run;
pub mod settings;
mod status;
pub mod storage;
#[cfg(test)]
mod tests;
mod timeline;
mod transport;
mod video;

use std::path::PathBuf;

use crate::operator::catalogue::Choice;
use crate::operator::{Operator, builtin};
use autosaver::Autosaver;
use earlier_saves::EarlierSaves;
use messages::Messages;
use offer::SpectrumOffer;
use opener::{CAN_WATCH, Intent, Opener};
use outputs::{Notice, Outputs};
use pacer::Pacer;
use pokes::Cheats;
use quick_saves::QuickSaves;
use recorder::{InputEvent, Recorder};
use settings::store::SettingsStore;
use timeline::Timeline;
use transport::Transport;
use video::Video;

pub use command::Command;
pub use debugging::DebugCommand;
pub use environment::Environment;
pub use event::{Dialog, Event};
pub use file_purpose::FilePurpose;
#[cfg(feature = "window")]
pub use offer::Offer;
#[cfg(target_family = "wasm")]
pub use opener::progress_text;
#[cfg(any(feature = "window", target_family = "wasm"))]
pub use opener::title_of;
pub use platform::Platform;
pub use transport::Activity;

/// What the command line asks for. It overrules the settings.
#[derive(Default)]
pub struct LaunchOptions {
    /// Without a file, a 2068 with an empty slot starts `default_game`, or else the first built-in one.
    pub file: Option<PathBuf>,
    /// The program of that file to start.
    pub choice: Option<Choice>,
    pub default_game: Option<PathBuf>,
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
    opener: Opener,
    recorder: Recorder,
    autosaver: Autosaver,
    quick_saves: QuickSaves,
    cheats: Cheats,
    spectrum_offer: SpectrumOffer,
    earlier_saves: EarlierSaves,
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
        outputs: Outputs,
        options: LaunchOptions,
    ) -> Self {
        let mut messages = Messages::default();
        let settings = SettingsStore::read(&*environment.storage).unwrap_or_else(|error| {
            messages.show_error(format_args!(
                "{error:#}. The file is left as it is, and no setting is stored until it is corrected or removed"
            ));
            SettingsStore::default()
        });
        let mut session = Self {
            opener: Opener::new(
                &environment,
                options
                    .file
                    .clone()
                    .filter(|_| CAN_WATCH && options.watches),
                options.symbol_files.clone(),
                options.file.clone().zip(options.choice.clone()),
            ),
            recorder: Recorder::default(),
            autosaver: Autosaver::default(),
            quick_saves: QuickSaves::default(),
            cheats: Cheats::default(),
            spectrum_offer: SpectrumOffer::default(),
            earlier_saves: EarlierSaves::default(),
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
        let set_up = session.set_up_from_settings(&options);
        session.messages.report(set_up);
        session.launch(options);
        session
    }

    fn set_up_outputs(&mut self) {
        let (storage, settings) = (&*self.environment.storage, self.settings.get());
        self.operator.always_track_polls();
        if let Err(error) = storage.make_data_folder() {
            self.messages.show_info(format_args!("warning: {error:#}"));
        }
        if self.outputs.save_tape().target().is_none() {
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
    }

    fn launch(&mut self, options: LaunchOptions) {
        let is_chosen = options.file.is_some();
        if !is_chosen {
            self.autosaver.offer_newest_run(&*self.environment.storage);
        }
        self.attach_kempston_for_controls();
        let default = options.default_game.or(Some(builtin::TAPES[0].0.into()));
        let default =
            default.filter(|_| !options.at_prompt && self.operator.setup().is_plain_2068());
        match (options.file.or(default), options.record) {
            (Some(file), script) => self.open(&file, Intent::Launch { script, is_chosen }),
            (None, Some(script)) => {
                let started = self.start_recording(script, None);
                self.messages.report(started);
            }
            (None, None) => {}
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
                Notice::Saved { .. } => {
                    self.messages.clear_error();
                    self.messages.show_info(notice);
                }
                Notice::BasicError(report) => {
                    self.recorder.add(InputEvent::SawError(report.text.clone()));
                    self.events.push(Event::BasicError(report));
                }
                Notice::MadeForSpectrum => self.spectrum_offer.make(),
                Notice::ShowCatalogue => self.events.push(Event::ShowCatalogue),
                Notice::FoundInSaves(_) => {
                    self.stop_recording_before("load from among your saves");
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

    fn refresh_earlier_saves(&mut self) {
        let target = self.outputs.save_tape().target();
        self.earlier_saves
            .refresh(&*self.environment.storage, target, &mut self.operator);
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
