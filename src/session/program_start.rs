//! What a session does when a file is opened, for each of the reasons that it may be.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;

use super::opener::{Intent, Opened, title_of};
use super::recorder::{self, InputEvent};
use super::timeline::ProgramInfo;
use super::{Dialog, Event, Session, settings};
use crate::basic::edition::ABASHI_1988;
use crate::operator::software::{self, Content, Software};
use crate::printable::printable;

/// The name of the program that was chosen from a tape or a disk.
fn chosen_name(software: &Software) -> Option<String> {
    let (choice, catalogue) = (software.choice.as_ref()?, software.catalogue());
    Some(printable(catalogue.choose(choice).ok()?.name()))
}

impl Session {
    pub(super) fn open(&mut self, path: &Path, intent: Intent) {
        self.cancel_opening();
        if !matches!(
            intent,
            Intent::Insert | Intent::QuickLoad { .. } | Intent::Rerun
        ) {
            self.autosave_before_leaving();
        }
        self.opener
            .start(&self.environment, &self.operator, path, intent);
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
                self.open(path, Intent::Rerun);
            }
            Err(error) => self.show_open_error(error, Intent::Rerun),
        }
    }

    pub(super) fn open_built_in(&mut self, name: &str) {
        self.cancel_opening();
        self.autosave_before_leaving();
        self.set_up_for_built_in_game();
        // Not by its path, since a file may have the same name.
        self.opener
            .start_with(Software::built_in(name), name.as_ref(), Intent::BuiltIn);
        self.poll_opener();
    }

    pub(super) fn cancel_opening(&mut self) {
        if let Some((path, intent)) = self.opener.cancel(&mut self.operator) {
            if let Intent::Launch { script, .. } = intent {
                self.abandon_launch(script.is_some());
            }
            self.messages
                .show_info(format_args!("stopped reading {}", path.display()));
        }
    }

    /// Restarts the program, so that the script does not depend on what went before.
    /// A program that came from no file is first saved as a snapshot beside the script.
    pub(super) fn restart_and_record(&mut self, script: PathBuf) -> Result<()> {
        self.recorder
            .stop(&*self.environment.storage, &mut self.messages);
        self.environment.storage.prepare_to_write(&script)?;
        let source = match self.timeline.program().source.clone() {
            Some(source) => source,
            None => {
                let snapshot = recorder::file_beside(&script, "start.szx");
                self.outputs.export(&self.operator, &snapshot)?;
                snapshot.into()
            }
        };
        self.open(&source, Intent::Record(script));
        Ok(())
    }

    pub(super) fn start_recording(
        &mut self,
        script: PathBuf,
        opened: Option<&Software>,
    ) -> Result<()> {
        let message = format!(
            "recording {}: F12 adds a screenshot check",
            script.display()
        );
        // The recording gets a moment of its own, which rewind can reach but not pass.
        self.timeline.tick();
        let storage = &*self.environment.storage;
        self.recorder.start(
            storage,
            script,
            &self.operator,
            opened,
            self.timeline.ticks(),
        )?;
        self.timeline
            .remember(&self.operator, self.recorder.bookmark());
        self.messages.show_info(message);
        Ok(())
    }

    pub(super) fn poll_opener(&mut self) {
        let was_loading = self.opener.is_loading();
        let is_recording = self.recorder.is_recording();
        let Some(Opened {
            path,
            intent,
            result,
        }) = self
            .opener
            .poll(&self.environment, &mut self.operator, is_recording)
        else {
            return;
        };
        if let Ok(Software {
            content: Content::Trainers(trainers),
            ..
        }) = &result
        {
            self.set_trainers(trainers);
            self.show_outcome(Ok(()));
            return self.events.push(Event::ShowDialog(Dialog::Pokes));
        }
        match intent {
            Intent::Insert | Intent::QuickLoad { .. } => {}
            Intent::Pick(_) => self.spectrum_offer.forget(),
            _ => self.spectrum_offer.note_opening(&path),
        }
        match result {
            Ok(software) => self.use_opened(&software, &path, intent),
            Err(error) => {
                // Loading has let go of every key, and a script must do the same.
                if was_loading {
                    self.recorder.add(InputEvent::ReleasedAll);
                }
                self.show_open_error(error, intent);
            }
        }
    }

    fn use_opened(&mut self, software: &Software, path: &Path, intent: Intent) {
        let title: Rc<str> = match intent {
            Intent::Insert => return self.insert(software, path),
            Intent::QuickLoad { slot, before } => return self.finish_quick_load(slot, before),
            Intent::Restart(ref title) => title.clone(),
            Intent::Record(_) => self.timeline.program().title.clone(),
            _ => chosen_name(software).unwrap_or(title_of(path)).into(),
        };
        let can_restart = !software.is_in_machine()
            && !matches!(software.content, Content::Snapshot(_) | Content::Screen(_));
        match intent {
            Intent::Pick(place) => self.recorder.add(InputEvent::Picked(place)),
            _ => self
                .recorder
                .add_opening(&*self.environment.storage, &self.operator, software),
        }
        self.set_program(ProgramInfo {
            title,
            source: can_restart.then(|| path.into()),
        });
        self.offer_earlier_run(&intent);
        self.pause_if_stopped();
        // At the launch, any error in the settings stays.
        if !matches!(intent, Intent::Launch { .. }) {
            self.show_outcome(Ok(()));
        }
        if matches!(intent, Intent::Launch { .. } | Intent::Open) {
            self.add_to_menus(software, path);
            self.find_trainers_beside(path);
            self.mention_other_programs(software, path);
        }
        match intent {
            Intent::Launch {
                script: Some(script),
                ..
            }
            | Intent::Record(script) => {
                let started = self.start_recording(script, Some(software));
                self.messages.report(started);
            }
            Intent::Present { is_paused } => self.transport.set_paused(is_paused),
            Intent::Rerun => self
                .messages
                .show_info(format_args!("{} was saved, and runs again", path.display())),
            _ => {}
        }
    }

    fn offer_earlier_run(&mut self, intent: &Intent) {
        if matches!(
            intent,
            Intent::Restart(_) | Intent::Record(_) | Intent::Rerun
        ) {
            return;
        }
        let storage = &*self.environment.storage;
        self.autosaver
            .offer_run_of(storage, &self.timeline.program().title);
        // A program that the user has not chosen is not worth an autosave until they play it.
        let is_default = matches!(
            intent,
            Intent::Launch {
                is_chosen: false,
                ..
            }
        );
        if is_default || matches!(intent, Intent::Present { .. }) {
            self.autosaver.wait_for_play();
        }
        if is_default && self.autosaver.offer().is_none() {
            self.autosaver.offer_newest_run(storage);
        }
    }

    fn show_open_error(&mut self, error: anyhow::Error, intent: Intent) {
        match intent {
            Intent::Launch { script, .. } => {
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

    pub(super) fn set_program(&mut self, program: ProgramInfo) {
        self.timeline.set_program(program);
        self.transport.set_paused(false);
        self.autosaver.begin_run();
        self.forget_undo();
        self.attach_kempston_for_controls();
    }

    /// Lists the file among the recent ones, and the 1988 ABASHI among the built-in tapes.
    fn add_to_menus(&mut self, software: &Software, path: &Path) {
        let storage = &*self.environment.storage;
        if let Some(path) = settings::storable(storage, path).filter(|path| storage.exists(path)) {
            self.settings.get_mut().add_recent(path);
        }
        let tape = storage.abashi_1988();
        if !storage.exists(&tape)
            && let Some(program) = software
                .first_program()
                .ok()
                .filter(|program| ABASHI_1988.is_true_copy(program))
        {
            let written =
                software::tape_of_1988(&program).and_then(|bytes| storage.write(&tape, &bytes));
            self.messages.show_info(match written {
                Ok(()) => {
                    "this is the ABASHI of 1988, which is now among the built-in tapes".to_string()
                }
                Err(error) => format!("warning: {error:#}"),
            });
        }
        self.store_settings();
    }
}
