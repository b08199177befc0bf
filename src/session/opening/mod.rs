//! What a session does when a file is opened, for each of the reasons that it may be.

pub mod awaited_rom;
pub mod launcher;
pub mod offer;
pub mod opener;
mod reader;
mod spectrum_choice;
mod watcher;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::pokes::PokeSwitches;
use super::saving::autosaver::Run;
use super::settings::{self, Change};
use super::{Dialog, Event, Session, recorder};
use crate::formats::tape::tap;
use crate::media::catalogue::Choice;
use crate::media::setup::Cartridge;
use crate::media::software::{Content, Software};
use crate::media::{Launch, ProgramId, Setup, builtin};
use crate::message::{Message, Remedy};
use crate::operator::LoadOptions;
use crate::store;
use awaited_rom::AwaitedRom;
use opener::{Intent, OpenRequest, Progression};

/// A program that has an earlier run, and is only left to run, is stored again once it has run this long.
const LONG_COMPUTATION: Duration = Duration::from_secs(5 * 60);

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

impl Session {
    pub(super) fn launch(&mut self, options: LaunchOptions) {
        let wants_prompt = options.at_prompt || !self.launcher.chosen().is_plain_2068();
        self.choose_from_settings(&options);
        if options.record.is_some() {
            // A script has a cartridge as it was dumped.
            self.launcher.choose(|setup| {
                setup
                    .cartridge
                    .iter_mut()
                    .for_each(Cartridge::remove_battery)
            });
        }
        let start = self.launcher.prepare_switching_on(&self.operator);
        self.operator.switch_on(&start);
        self.begin_empty_run();
        let (script, is_chosen) = (options.record, options.file.is_some());
        let stored_edition =
            Some(self.storage().abashi_1988()).filter(|tape| self.storage().is_file(tape));
        let default = stored_edition.unwrap_or(builtin::TAPES[0].0.into());
        if let Some(path) = options.file.or((!wants_prompt).then_some(default)) {
            return self.request(OpenRequest {
                path,
                choice: options.choice,
                choices: self.launcher.chosen().clone(),
                intent: Intent::First { script, is_chosen },
            });
        }
        let program = self.operator.launch().program;
        self.store.adopt(program, self.title());
        let run = self.store.run_to_offer(Some(program));
        self.offers.set_run(match run {
            None if program == ProgramId::basic() => self.store.run_to_offer(None),
            run => run,
        });
        if let Some(script) = script {
            self.start_recording(script);
        }
    }

    pub(super) fn open(&mut self, path: &Path, intent: Intent) {
        self.request(OpenRequest {
            path: path.into(),
            choice: None,
            choices: self.launcher.chosen().clone(),
            intent,
        });
    }

    pub(super) fn request(&mut self, request: OpenRequest) {
        self.cancel_opening();
        self.opener.read(&self.environment, request);
        self.poll_opener();
    }

    /// Opens the watched file again, with its symbols as they now are.
    pub(super) fn rerun(&mut self, path: &Path) {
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
                self.request(OpenRequest {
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
    pub(super) fn start_chosen(&mut self, software: Result<Software>) {
        match software {
            Ok(software) => self.start(software, self.launcher.chosen().clone(), Intent::Open),
            Err(error) => self.show_outcome(Err(error)),
        }
    }

    pub(super) fn cancel_opening(&mut self) {
        if let Some((name, intent)) = self.opener.cancel(&mut self.operator) {
            if let Intent::First { script, .. } = intent {
                self.abandon_launch(script.is_some());
            }
            self.show(Message::news(format!("stopped reading {name}")));
        }
    }

    /// Whether the program came from a file, or is built in, and so can be started afresh.
    pub fn can_restart(&self) -> bool {
        self.operator.launch().source().is_some()
    }

    /// Whether such a program has ended, and left the user at BASIC's prompt.
    pub fn has_program_ended(&self) -> bool {
        self.can_restart() && self.input.is_at_prompt(self.operator.machine())
    }

    pub(super) fn restart(&mut self) {
        let launch = self.operator.launch();
        if let Some(software) = launch.source() {
            self.start(software.clone(), launch.setup.clone(), Intent::Restart);
        }
    }

    /// Restarts the program, so that the script does not depend on what went before.
    /// A program that came from no file is first saved as a snapshot beside the script.
    pub(super) fn restart_and_record(&mut self, script: PathBuf) -> Result<()> {
        self.operator.end_recording();
        self.environment.storage.prepare_to_write(&script)?;
        let launch = self.operator.launch();
        match launch.source() {
            Some(software)
                if !software.is_in_machine() && self.operator.is_running_its_medium() =>
            {
                self.start(
                    software.clone(),
                    launch.setup.clone(),
                    Intent::Record(script),
                )
            }
            _ => {
                let snapshot = recorder::file_beside(&script, "start.szx");
                self.outputs.export(&self.operator, &snapshot)?;
                self.open(&snapshot, Intent::Record(script));
            }
        }
        Ok(())
    }

    fn start_recording(&mut self, script: PathBuf) {
        let news = Message::news("recording")
            .with_file(&script)
            .with_remedy(Remedy::AddCheck);
        // The recording gets a moment of its own, which rewind can reach but not pass.
        self.timeline.tick();
        let storage = self.environment.storage.clone();
        let started = self
            .operator
            .start_recording(storage, script, self.timeline.ticks());
        self.remember_moment();
        self.show(started.map_or_else(Message::from, |()| news));
    }

    pub(super) fn poll_opener(&mut self) {
        match self.opener.poll(&mut self.operator) {
            None => {}
            Some(Progression::Read(read)) => match *read {
                (request, Ok(software)) => self.use_read(software, request),
                (request, Err(error)) => self.show_open_error(error, request.intent),
            },
            Some(Progression::Loaded(intent, Ok(()))) => self.note_loaded(intent),
            Some(Progression::Loaded(intent, Err(error))) => self.show_open_error(error, intent),
        }
    }

    fn use_read(&mut self, mut software: Software, request: OpenRequest) {
        software.set_symbols(self.operator.debugger().symbols().clone());
        software.choice = request.choice;
        match (&software.content, request.intent) {
            (Content::Pokes(sets), _) => {
                self.poke_switches = PokeSwitches::new(sets, self.operator.launch().program);
                self.show_outcome(Ok(()));
                self.events.push(Event::ShowDialog(Dialog::Pokes));
            }
            (_, Intent::Open) if store::is_from_backup(&software.file) => {
                self.attempt(|session| session.restore(&request.path))
            }
            (_, Intent::Insert) => self.insert(&software),
            (_, intent) => self.start(software, request.choices, intent),
        }
    }

    /// Starts `software` on the machine that it and `choices` call for.
    pub(super) fn start(&mut self, software: Software, mut choices: Setup, intent: Intent) {
        self.cancel_opening();
        let is_recording = self.operator.is_recording() || intent.starts_recording();
        if is_recording && let Some(cartridge) = &mut choices.cartridge {
            // A script has the cartridge as it was dumped.
            cartridge.remove_battery();
        }
        let choices = self.with_spectrum_choice(&software, choices);
        let mut launch = match self.launcher.launch(software.clone(), &choices) {
            Ok(launch) => launch,
            Err(error) => {
                let remedy = error.downcast_ref().and_then(Message::remedy);
                self.offers.await_rom(remedy.map(|remedy| AwaitedRom {
                    remedy,
                    software,
                    choices,
                    intent: intent.clone(),
                }));
                return self.show_open_error(error, intent);
            }
        };
        let running = self.operator.launch();
        let is_watched = running
            .source()
            .is_some_and(|source| source.file.path == software.file.path);
        match intent {
            Intent::Restart | Intent::Record(_) => {
                (launch.program, launch.title) = (running.program, running.title.clone())
            }
            // A listing that has been edited is another program, but its author still wants the same controls.
            Intent::Rerun if is_watched => {
                let [from, to] =
                    [running, &launch].map(|launch| self.settings().controls_key(launch));
                self.set(Change::MoveControls { from, to });
            }
            _ => {}
        }
        // A message about one program would mislead over the next. At the first start, any trouble
        // with the settings stays.
        if !matches!(intent, Intent::First { .. }) {
            self.show_outcome(Ok(()));
            self.messages.dismiss_info();
        }
        self.load(launch, software.title(), intent);
    }

    /// `name` is that of the launch's file.
    fn load(&mut self, launch: Launch, name: String, intent: Intent) {
        let is_recording = self.operator.is_recording() || intent.starts_recording();
        let options = opener::load_options(&self.environment, &intent, is_recording);
        self.begin_loading(launch, options);
        self.opener.follow_load(name, intent);
        self.poll_opener();
    }

    pub(super) fn begin_loading(&mut self, launch: Launch, options: LoadOptions) {
        self.leave_run();
        let start = self.launcher.prepare(&self.operator, launch);
        self.operator.open(&start, options);
    }

    fn note_loaded(&mut self, intent: Intent) {
        let launch = self.operator.launch().clone();
        self.store.adopt(launch.program, &launch.title);
        self.begin_run_of(&launch, &intent);
        self.pause_if_stopped();
        if let Some(software) = &launch.software {
            self.opener.note_started(software);
            self.keep_abashi_1988(software);
            match intent {
                Intent::First {
                    is_chosen: true, ..
                }
                | Intent::Open => {
                    self.add_to_recent(&software.file.path);
                    self.find_pokes_for(&software.file);
                    self.mention_other_programs(software);
                }
                Intent::Pick(_) | Intent::Linked { .. } if software.file.pok.is_some() => {
                    self.find_pokes_for(&software.file)
                }
                Intent::Rerun => self.show(Message::news(format!(
                    "{} was saved, and runs again",
                    software.title()
                ))),
                _ => {}
            }
        }
        match intent {
            Intent::First {
                script: Some(script),
                ..
            }
            | Intent::Record(script) => self.start_recording(script),
            Intent::Linked { is_paused } => self.transport.set_paused(is_paused),
            _ => {}
        }
    }

    /// Offers the program's earlier run, or for a program that nobody has chosen, the last run of any.
    fn begin_run_of(&mut self, launch: &Launch, intent: &Intent) {
        if matches!(intent, Intent::Relaunch) {
            return self.attach_kempston_for_controls();
        }
        let earlier = self.store.run_to_offer(Some(launch.program));
        let unplayed_worth = match intent {
            Intent::First {
                is_chosen: false, ..
            }
            | Intent::Linked { .. } => None,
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

    pub(super) fn begin_run(&mut self, run: Run) {
        self.autosaver.set_run(run);
        self.offers.note_new_run();
        self.transport.set_paused(false);
        self.quick_saves.forget();
        self.attach_kempston_for_controls();
    }

    /// For a machine that has been switched on or reset, with no file. Only play makes it worth storing.
    pub(super) fn begin_empty_run(&mut self) {
        self.begin_run(Run::new(self.environment.platform.date(), None));
    }

    fn show_open_error(&mut self, error: anyhow::Error, intent: Intent) {
        match intent {
            Intent::First { script, .. } => {
                self.abandon_launch(script.is_some());
                self.show(error);
            }
            Intent::Rerun => {
                self.show(Message::from(error).and("The last good program keeps running"))
            }
            _ => self.show_outcome(Err(error)),
        }
    }

    /// The recordings that the command line asked for were meant for a program that has not opened.
    fn abandon_launch(&mut self, had_script: bool) {
        if self.outputs.abandon_recordings() || had_script {
            self.show(Message::news(
                "nothing is being recorded, since the program has not opened",
            ));
        }
    }

    fn add_to_recent(&mut self, path: &Path) {
        let storage = &*self.environment.storage;
        let exists = |path: &PathBuf| storage.exists(storage.split_at_archive(path).0);
        if let Some(path) = settings::storable(storage, path).filter(exists) {
            self.set(Change::Recent(path));
        }
    }

    fn keep_abashi_1988(&mut self, software: &Software) {
        let tape = self.storage().abashi_1988();
        if let Some(blocks) = software.abashi_1988()
            && !self.storage().exists(&tape)
        {
            let written = tap::write(&blocks)
                .map_err(Into::into)
                .and_then(|bytes| self.storage().write(&tape, &bytes));
            self.show(match written {
                Ok(()) => Message::news(
                    "this is the ABASHI of 1988, which now starts when no file is named",
                ),
                Err(error) => Message::from(error).into_warning(),
            });
        }
    }
}
