//! What a session does when a file is opened, for each of the reasons that it may be.

pub mod launcher;
pub mod offer;
pub mod opener;
mod reader;
mod watcher;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::autosaver::Run;
use super::hardware::AwaitedRom;
use super::recorder::{self, InputEvent};
use super::{Dialog, Event, Session, settings};
use crate::formats::tape::tap;
use crate::media::software::{Content, Software};
use crate::media::{Launch, Setup};
use crate::operator::LoadOptions;
use crate::store;
use opener::{Intent, Progression, Request};

/// A program that has an earlier run, and is only left to run, is stored again once it has run this long.
const LONG_COMPUTATION: Duration = Duration::from_secs(5 * 60);

impl Session {
    pub(crate) fn open(&mut self, path: &Path, intent: Intent) {
        self.request(Request {
            path: path.into(),
            choice: None,
            choices: self.launcher.chosen().clone(),
            intent,
        });
    }

    pub(crate) fn request(&mut self, request: Request) {
        self.cancel_opening();
        self.opener.read(&self.environment, request);
        self.poll_opener();
    }

    /// Opens the watched file again, with its symbols as they now are.
    pub(crate) fn rerun(&mut self, path: &Path) {
        match self
            .storage()
            .read_symbols(self.opener.watched_symbol_files())
        {
            Ok(symbols) => {
                self.operator.debugger_mut().set_symbols(symbols);
                let running = self
                    .operator
                    .launch()
                    .source()
                    .filter(|software| software.file.path == path);
                self.request(Request {
                    path: path.into(),
                    choice: running.and_then(|software| software.choice.clone()),
                    choices: self.launcher.chosen().clone(),
                    intent: Intent::Rerun,
                });
            }
            Err(error) => self.show_open_error(error, Intent::Rerun),
        }
    }

    /// Starts software that needs no reading, with the user's choices.
    pub(crate) fn start_if_read(&mut self, software: Result<Software>, intent: Intent) {
        match software {
            Ok(software) => self.start(software, self.launcher.chosen().clone(), intent),
            Err(error) => self.show_open_error(error, intent),
        }
    }

    pub(crate) fn cancel_opening(&mut self) {
        if let Some((name, intent)) = self.opener.cancel(&mut self.operator) {
            if let Intent::First { script, .. } = intent {
                self.abandon_launch(script.is_some());
            }
            self.messages
                .show_info(format_args!("stopped reading {name}"));
        }
    }

    /// Restarts the program, so that the script does not depend on what went before.
    /// A program that came from no file is first saved as a snapshot beside the script.
    pub(crate) fn restart_and_record(&mut self, script: PathBuf) -> Result<()> {
        self.recorder
            .stop(&*self.environment.storage, &mut self.messages);
        self.environment.storage.prepare_to_write(&script)?;
        let launch = self.operator.launch();
        match launch
            .source()
            .filter(|software| !software.is_in_machine() && self.operator.is_running_its_medium())
        {
            Some(software) => self.start(
                software.clone(),
                launch.setup.clone(),
                Intent::Record(script),
            ),
            None => {
                let snapshot = recorder::file_beside(&script, "start.szx");
                self.outputs.export(&self.operator, &snapshot)?;
                self.open(&snapshot, Intent::Record(script));
            }
        }
        Ok(())
    }

    pub(crate) fn start_recording(&mut self, script: PathBuf) -> Result<()> {
        let message = format!(
            "recording {}: F12 adds a screenshot check",
            script.display()
        );
        // The recording gets a moment of its own, which rewind can reach but not pass.
        self.timeline.tick();
        let storage = &*self.environment.storage;
        self.recorder
            .start(storage, script, &self.operator, self.timeline.ticks())?;
        self.remember_moment();
        self.messages.show_info(message);
        Ok(())
    }

    pub(crate) fn poll_opener(&mut self) {
        match self.opener.poll(&mut self.operator) {
            None => {}
            Some(Progression::Read(read)) => match *read {
                (request, Ok(software)) => self.use_read(software, request),
                (request, Err(error)) => self.show_open_error(error, request.intent),
            },
            Some(Progression::Loaded(intent, Ok(()))) => self.note_loaded(intent),
            Some(Progression::Loaded(intent, Err(error))) => {
                // Loading has let go of every key, and a script must do the same.
                self.recorder.add(InputEvent::ReleasedAll);
                self.show_open_error(error, intent);
            }
        }
    }

    fn use_read(&mut self, mut software: Software, request: Request) {
        software.symbols = self.operator.debugger().symbols().clone();
        software.choice = request.choice;
        match (&software.content, request.intent) {
            (Content::Trainers(trainers), _) => {
                self.set_trainers(trainers);
                self.show_outcome(Ok(()));
                self.events.push(Event::ShowDialog(Dialog::Pokes));
            }
            (_, Intent::Open) if store::is_from_backup(&software.file.source) => {
                self.attempt(|session| session.restore(&request.path))
            }
            (_, Intent::Insert) => self.insert(&software),
            (_, intent) => self.start(software, request.choices, intent),
        }
    }

    /// Starts `software` on the machine that it and `choices` call for.
    pub(crate) fn start(&mut self, software: Software, mut choices: Setup, intent: Intent) {
        self.cancel_opening();
        let is_recording = self.recorder.is_recording() || intent.starts_recording();
        if let Some(cartridge) = choices.cartridge.as_mut().filter(|_| is_recording) {
            // A script has the cartridge as it was dumped.
            cartridge.remove_battery();
        }
        let mut launch = match self.launcher.launch(software.clone(), &choices) {
            Ok(launch) => launch,
            Err(error) => {
                self.awaited_rom = AwaitedRom::of(&error, software, choices, intent.clone());
                return self.show_open_error(error, intent);
            }
        };
        let present = self.operator.launch();
        let is_watched = present
            .source()
            .is_some_and(|source| source.file.path == software.file.path);
        match intent {
            Intent::Restart | Intent::Record(_) => {
                (launch.program, launch.title) = (present.program, present.title.clone())
            }
            Intent::Rerun if is_watched => self.pass_controls_to(&launch),
            _ => {}
        }
        let name = software.file.source.clone();
        self.offers.note_opening(Some(software));
        let options = opener::load_options(&self.environment, &intent, is_recording);
        self.begin_loading(launch, options);
        self.opener.follow_load(name, intent);
        self.poll_opener();
    }

    pub(crate) fn begin_loading(&mut self, launch: Launch, options: LoadOptions) {
        self.leave_run();
        let start = self.launcher.prepare(&self.operator, launch);
        self.operator.open(&start, options);
    }

    fn note_loaded(&mut self, intent: Intent) {
        let launch = self.operator.launch().clone();
        match intent {
            Intent::Pick(place) => self.recorder.add(InputEvent::Picked(place)),
            _ => self
                .recorder
                .add_opening(&*self.environment.storage, &self.operator),
        }
        self.store.adopt(launch.program, &launch.title);
        self.begin_run_of(&launch, &intent);
        self.pause_if_stopped();
        // At the first start, any error in the settings stays.
        if !matches!(intent, Intent::First { .. }) {
            self.show_outcome(Ok(()));
        }
        if let Some(software) = &launch.software {
            self.opener.note_started(software);
            self.keep_abashi_1988(software);
            match intent {
                Intent::First {
                    is_chosen: true, ..
                }
                | Intent::Open => {
                    self.add_to_recent(&software.file.path);
                    self.find_trainers_beside(&software.file.path);
                    self.mention_other_programs(software);
                }
                Intent::Rerun => self.messages.show_info(format_args!(
                    "{} was saved, and runs again",
                    software.file.source
                )),
                _ => {}
            }
        }
        match intent {
            Intent::First {
                script: Some(script),
                ..
            }
            | Intent::Record(script) => {
                let started = self.start_recording(script);
                self.messages.report(started);
            }
            Intent::Present { is_paused } => self.transport.set_paused(is_paused),
            _ => {}
        }
    }

    /// Offers the program's earlier run, or for a program that nobody has chosen, the last run of any.
    fn begin_run_of(&mut self, launch: &Launch, intent: &Intent) {
        let earlier = self.store.run_to_offer(Some(launch.program));
        let unplayed_worth = match intent {
            Intent::First {
                is_chosen: false, ..
            }
            | Intent::Present { .. } => None,
            _ if earlier.is_some() => Some(LONG_COMPUTATION),
            _ => Some(Duration::ZERO),
        };
        self.begin_run(Run::new(self.environment.platform.date(), unplayed_worth));
        self.offers.set_run(match intent {
            Intent::First {
                is_chosen: false, ..
            } => self.store.run_to_offer(None),
            Intent::Restart | Intent::Record(_) | Intent::Rerun => None,
            _ => earlier,
        });
    }

    pub(crate) fn begin_run(&mut self, run: Run) {
        self.autosaver.set_run(run);
        self.offers.set_run(None);
        self.awaited_rom = None;
        self.transport.set_paused(false);
        self.forget_undo();
        self.attach_kempston_for_controls();
    }

    /// For a machine that has been switched on or reset, with no file. Only play makes it worth storing.
    pub(crate) fn begin_empty_run(&mut self) {
        self.offers.note_opening(None);
        self.begin_run(Run::new(self.environment.platform.date(), None));
    }

    fn show_open_error(&mut self, error: anyhow::Error, intent: Intent) {
        match intent {
            Intent::First { script, .. } => {
                self.abandon_launch(script.is_some());
                self.messages.report(Err(error));
            }
            Intent::Rerun => self.messages.show_error(format_args!(
                "{error:#}. The last good program keeps running"
            )),
            _ => self.show_outcome(Err(error)),
        }
    }

    /// The recordings that the command line asked for were meant for a program that has not opened.
    fn abandon_launch(&mut self, had_script: bool) {
        if self.outputs.abandon_recordings() || had_script {
            self.messages
                .show_info("nothing is being recorded, since the program has not opened");
        }
    }

    fn add_to_recent(&mut self, path: &Path) {
        let storage = &*self.environment.storage;
        if let Some(path) = settings::storable(storage, path).filter(|path| storage.exists(path)) {
            self.settings.get_mut().add_recent(path);
            self.store_settings();
        }
    }

    fn keep_abashi_1988(&mut self, software: &Software) {
        let tape = self.storage().abashi_1988();
        if let Some(blocks) = software
            .abashi_1988()
            .filter(|_| !self.storage().exists(&tape))
        {
            let written = tap::write(&blocks)
                .map_err(Into::into)
                .and_then(|bytes| self.storage().write(&tape, &bytes));
            self.messages.show_info(match written {
                Ok(()) => {
                    "this is the ABASHI of 1988, which now starts when no file is named".to_string()
                }
                Err(error) => format!("warning: {error:#}"),
            });
        }
    }
}
