//! One machine in real time, for a person at any front end.
//!
//! A front end turns input into [`Command`]s for [`Session::apply`], calls [`Session::advance`]
//! as time passes, handles the [`Event`]s that come back, and shows what the session holds.

pub mod automation;
pub mod command;
mod debugging;
mod dispatch;
pub mod display;
mod environment;
mod event;
mod fetch;
mod hardware;
pub mod input;
pub mod library;
mod media;
mod messages;
pub mod my_files;
pub mod opening;
mod platform;
pub mod pokes;
mod recorder;
mod saving;
pub mod settings;
mod status;
#[cfg(test)]
mod tests;
pub mod timing;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::message::{Message, Remedy, Severity};
use crate::operator::{self, Operator};
use crate::outputs::Outputs;
use crate::store::Store;
use display::video::Video;
use input::Input;
use library::Library;
use messages::Messages;
use opening::launcher::Launcher;
use opening::offer::Offers;
use opening::opener::Opener;
use pokes::PokeSwitches;
use recorder::RecordedOperator;
use saving::autosaver::Autosaver;
use saving::quick_saves::QuickSaves;
use settings::Change;
use settings::store::SettingsStore;
use timing::pacer::Pacer;
use timing::timeline::Timeline;
use timing::transport::Transport;

pub use command::{Command, DebugCommand, Dialog, FilePurpose};
pub use environment::{Environment, FrontEnd};
pub use event::Event;
pub use opening::LaunchOptions;
pub use opening::offer::Offer;
pub use platform::Platform;
pub use timing::transport::Activity;

/// Each part owns its own state. The session's methods only pass values between the parts.
pub struct Session {
    environment: Environment,
    operator: RecordedOperator,
    outputs: Outputs,
    settings: SettingsStore,
    messages: Messages,
    store: Store,
    launcher: Launcher,
    opener: Opener,
    autosaver: Autosaver,
    quick_saves: QuickSaves,
    poke_switches: PokeSwitches,
    offers: Offers,
    input: Input,
    library: Library,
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
        let codec = environment.platform.toml_codec();
        let settings = SettingsStore::read(&*environment.storage, codec).unwrap_or_else(|error| {
            let outcome = "The file is left as it is, and no setting is stored until it is corrected or removed";
            messages.show(Message::from(error).and(outcome));
            SettingsStore::default()
        });
        let store = Store::new(environment.storage.clone());
        store.set_date(environment.platform.date());
        outputs.set_store(store.clone());
        let watched = if options.watches {
            options.file.clone()
        } else {
            None
        };
        let mut session = Self {
            launcher: Launcher::new(store.clone(), operator.setup().clone()),
            store,
            opener: Opener::new(&environment, watched, options.symbol_files.clone()),
            autosaver: Autosaver::default(),
            quick_saves: QuickSaves::default(),
            poke_switches: PokeSwitches::default(),
            offers: Offers::default(),
            input: Input::default(),
            library: Library::default(),
            exported: None,
            next_retry: Duration::ZERO,
            pacer: Pacer::new(operator.machine().model(), environment.platform.now()),
            transport: Transport::default(),
            timeline: Timeline::new(),
            video: Video::new(&operator),
            events: Vec::new(),
            operator: RecordedOperator::new(operator),
            environment,
            outputs,
            settings,
            messages,
        };
        session.set_up_outputs();
        session.launch(options);
        session
    }

    fn set_up_outputs(&mut self) {
        let storage = &*self.environment.storage;
        if let Err(error) = storage.make_data_folder() {
            self.messages.show(Message::warning(error));
        }
        if self.operator.printout().is_none() {
            self.operator
                .print_to(&mut self.outputs, storage.new_picture("printout"));
        }
        if storage.has_save_tape() {
            let named = self.outputs.save_tape().target().map(PathBuf::from);
            let tape = named
                .or(self.settings().save_to.clone())
                .unwrap_or(storage.default_tape());
            self.save_to(tape);
        }
    }

    /// LOAD also finds what earlier releases, or `ts2068 run`, have put on this tape and the default one.
    fn save_to(&mut self, tape: PathBuf) {
        let mut tapes = vec![self.storage().default_tape(), tape.clone()];
        tapes.dedup();
        self.store.set_save_tapes(tapes);
        self.outputs.save_to(tape);
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        let log = self.messages.take_log().into_iter().map(Event::Message);
        log.chain(self.events.drain(..)).collect()
    }

    /// Passes on what the operator, the output files and the store have to tell.
    fn show_events(&mut self) {
        for event in self.operator.take_events(&mut self.outputs) {
            match event {
                operator::Event::Message(message) => self.show_about_machine(message),
                operator::Event::DosFailed(error) => self.show(Message::warning(error)),
                operator::Event::BasicError(report) => self.events.push(Event::BasicError(report)),
                operator::Event::ShowCatalogue => self.events.push(Event::ShowCatalogue),
                operator::Event::FoundInSaves(name) => self.show(Message::news(format!(
                    "loading the newest \"{name}\" from your saves"
                ))),
                operator::Event::Saved(_) | operator::Event::SavedToDisk { .. } => {}
            }
        }
        self.messages.set_risk(self.store.failure());
    }

    fn show_about_machine(&mut self, message: Message) {
        if message.severity() == Severity::Error && self.has_unwritten_save() {
            return self.show(
                message
                    .and("It is kept")
                    .with_remedy(Remedy::AnotherSaveTape),
            );
        }
        if message.file().is_some() && message.file() == self.outputs.save_tape().target() {
            self.messages.clear_error();
        }
        self.show(message);
    }

    fn show(&mut self, message: impl Into<Message>) {
        self.messages.show(message.into());
    }

    fn show_any_error(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.show(error);
        }
    }

    /// Shows the outcome of an action. Success clears an earlier error, unless a SAVE is still unwritten.
    fn show_outcome(&mut self, outcome: Result<()>) {
        if !self.has_unwritten_save() {
            self.messages.clear_error();
        }
        self.show_any_error(outcome);
    }

    fn has_unwritten_save(&self) -> bool {
        self.outputs.save_tape().has_unsaved_blocks()
    }

    fn set(&mut self, change: Change) {
        let stored = self.settings.set(&*self.environment.storage, change);
        self.show_any_error(stored);
    }
}
