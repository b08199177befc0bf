//! Carrying out each [`Command`].

use std::path::PathBuf;

use anyhow::Result;

use super::opening::opener::Intent;
use super::settings::{self, Change, SidePane, Switch};
use super::timing::timeline::TICKS_PER_MOMENT;
use super::{Command, DebugCommand, Dialog, Event, FilePurpose, Session};
use crate::machine::Keys;
use crate::media::software::Software;
use crate::message::{Message, Remedy};
use crate::notation::InputEvent;
use crate::operator::screen::screen_cells;

impl Session {
    /// While a tape is being loaded, a command waits until the program has started.
    pub fn apply(&mut self, command: Command) {
        let is_opening = self.opener.is_loading() || self.opener.progress().is_some();
        match command {
            Command::Press(stroke) | Command::Tap(stroke)
                if is_opening && stroke.keys() == Keys::BREAK =>
            {
                self.cancel_opening()
            }
            Command::CancelOpening
            | Command::Quit
            | Command::TsPico
            | Command::Debug(DebugCommand::Mode(_))
            | Command::Show(_)
            | Command::DialogOpen(_)
            | Command::Library(_)
            | Command::Set(Change::Window(_)) => self.dispatch(command),
            _ if self.opener.postpones_commands() => self.opener.postpone(command),
            _ => self.dispatch(command),
        }
    }

    pub(super) fn dispatch(&mut self, command: Command) {
        self.store.set_date(self.environment.platform.date());
        match command {
            Command::ChooseFile(purpose) => self.events.push(Event::ChooseFile(purpose)),
            Command::UseFile(purpose, path) => self.use_file(purpose, path),
            Command::DialogOpen(is_open) => self.transport.set_dialog_open(is_open),
            // Not by its path, since a file may have the same name.
            Command::OpenBuiltIn(name) => self.start_chosen(Software::built_in(name)),
            Command::OpenFound(found) => self.open_found(*found),
            Command::CancelOpening => self.cancel_opening(),
            Command::OpenLibrary => self.open_library(),
            Command::Library(command) => self.use_library(command),
            Command::MyFiles(command) => self.attempt(|session| session.use_stored(command)),
            Command::AcceptOffer => self.accept_offer(),
            Command::DeclineOffer => self.offers.set_run(None),
            Command::Screenshot | Command::AddScreenshotCheck => self.take_screenshot(),
            Command::StopRecordingScript => self.operator.end_recording(),
            Command::StopRecordingGif => {
                if let Some(path) = self.outputs.finish_gif(&self.operator) {
                    self.show(Message::news("wrote").with_file(path));
                }
            }
            Command::Show(message) => self.show(message),
            Command::DismissInfo => self.messages.dismiss_info(),
            Command::DismissError => self.messages.clear_error(),
            Command::DismissRisk => self.messages.dismiss_risk(),
            Command::Quit => self.quit(),

            Command::Press(stroke) => self.press(stroke),
            Command::Release(stroke) => self.release(stroke),
            Command::Tap(stroke) => {
                self.press(stroke);
                self.release(stroke);
            }
            Command::PressControl(control) if self.library().is_some() => {
                self.press_library_control(control)
            }
            Command::PressControl(control) => self.press_control(control),
            Command::ReleaseControl(control) => {
                self.release_library_control(control);
                self.release_control(control);
            }
            Command::Paste => self.events.push(Event::ReadClipboard),
            Command::PasteText(text) => self.paste(text),
            Command::CopyScreenText => {
                let text = screen_cells::plain_text(self.operator.machine());
                self.events.push(Event::WriteClipboard(text));
                self.show(Message::news("the screen is on the clipboard, as text"));
            }
            Command::SetControls(controls) => self.set_controls(controls),
            Command::NextArrows => self.set_controls(self.controls().with_next_arrows()),
            Command::MakeControlsUsual => {
                self.set(Change::UsualControls(self.controls()));
                self.show(Message::news(
                    "every program with no controls of its own now has these",
                ));
            }

            Command::Dialog(dialog) => {
                if dialog == Dialog::MyFiles {
                    // The list should show the run that is being played, as it now is.
                    self.leave_run();
                }
                self.events.push(Event::ShowDialog(dialog))
            }
            Command::QuickSave(slot) => self.quick_save(slot),
            Command::QuickLoad(slot) => self.attempt(|session| session.quick_load(slot)),
            Command::Undo => self.attempt(Self::undo),
            Command::Poke(text) => self.attempt(|session| session.poke_text(&text)),
            Command::SwitchPokes {
                index,
                is_on,
                values,
            } => self.attempt(|session| {
                let pokes =
                    session
                        .poke_switches
                        .switch(&session.operator, index, is_on, &values)?;
                session.poke_all(&pokes)
            }),

            Command::Restart => self.restart(),
            Command::Reset => {
                self.leave_run();
                self.operator.input(InputEvent::Reset);
                self.begin_empty_run();
                self.show(Message::news("the machine has been reset").with_remedy(Remedy::Rewind));
            }
            Command::Nmi => self.operator.input(InputEvent::Nmi),
            Command::Pause => self.transport.set_paused(!self.transport.is_paused()),
            Command::Rewind => {
                // Even the shortest press goes back a step.
                if self.transport.start_rewinding() {
                    self.go_back(TICKS_PER_MOMENT);
                    self.tell_of_card("rewind");
                }
            }
            Command::EndRewind => self.transport.stop_rewinding(),
            Command::FastForward => self.transport.set_fast_forward(true),
            Command::EndFastForward => self.transport.set_fast_forward(false),
            Command::RewindSeconds(seconds) => {
                let rate = self.operator.machine().model().frames_per_second();
                self.go_back(seconds * rate as u64);
                self.tell_of_card("rewind");
            }
            Command::Set(change) => self.change_setting(change),
            Command::PreviewVolume(percent) => self.settings.preview(Change::Volume(percent)),
            Command::Machine(model) => self.choose_model(model),
            Command::SpectrumMode => self.toggle_spectrum_mode(),
            Command::BuiltInRom => self.use_built_in_rom(),
            Command::EjectCartridge => {
                self.launcher.eject_cartridge();
                self.switch_on();
            }
            Command::Kempston => self.toggle_kempston(),
            Command::TsPico => self.attempt(Self::toggle_pico),
            Command::WindTape(index) => self
                .operator
                .unrecorded("work the tape deck")
                .deck_mut()
                .cue(index),
            Command::TapeMotor(motor) => self
                .operator
                .unrecorded("work the tape deck")
                .deck_mut()
                .set_motor(motor),
            Command::RewindTape => self.operator.input(InputEvent::RewindTape),
            Command::LoopTape => {
                let loops = self.operator.machine().loops_tape;
                self.operator.input(InputEvent::LoopTape(!loops))
            }
            Command::RunFile(index) => self.run_file(index),
            Command::TearOffPaper => {
                let picture = self.environment.storage.new_picture("printout");
                self.operator.print_to(&mut self.outputs, picture);
            }

            Command::Debug(command) => self.debug(command),

            Command::Pane(pane) if pane == self.settings().side_pane => {
                self.set(Change::SidePane(SidePane::None))
            }
            Command::Pane(pane) => self.set(Change::SidePane(pane)),
            Command::Font(font) => self.set_font(font),
            Command::Help => {
                self.set(Change::SeenHelp);
                self.events.push(Event::ToggleHelp);
            }
        }
        self.show_events();
    }

    pub(super) fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        let outcome = action(self);
        self.show_outcome(outcome);
    }

    fn change_setting(&mut self, change: Change) {
        self.set(change.clone());
        match change {
            Change::Scale(scale) => self.events.push(Event::Resize(scale)),
            Change::Flip(Switch {
                news: Some(news),
                is_on,
                ..
            }) => self.show(Message::news(news[usize::from(is_on(self.settings()))])),
            _ => {}
        }
    }

    fn use_file(&mut self, purpose: FilePurpose, path: PathBuf) {
        let (written, news) = match purpose {
            FilePurpose::Open => return self.open(&path, Intent::Open),
            FilePurpose::InsertTape => return self.open(&path, Intent::Insert),
            FilePurpose::InsertCartridge => {
                return self.attempt(|session| session.insert_cartridge(&path));
            }
            FilePurpose::Rom => return self.use_rom(&path),
            FilePurpose::SpectrumRom => return self.use_spectrum_rom(&path),
            FilePurpose::Restore => return self.attempt(|session| session.restore(&path)),
            FilePurpose::LibraryFolder => return self.add_library_folder(&path),
            FilePurpose::RecordScript => {
                let started = self.restart_and_record(path);
                return self.show_any_error(started);
            }
            FilePurpose::SaveTo => {
                self.set(Change::SaveTo(settings::storable(self.storage(), &path)));
                self.save_to(path.clone());
                (Ok(()), "SAVE now goes to")
            }
            FilePurpose::Export(_) => (self.export_stored(&path), "wrote"),
            FilePurpose::BackUp => (self.back_up(&path), "backed everything up to"),
            FilePurpose::SaveTape | FilePurpose::SaveSnapshot => {
                (self.outputs.export(&self.operator, &path), "wrote")
            }
            FilePurpose::SaveScreenshot => (
                self.outputs.export(&self.operator, &path),
                "wrote the screenshot to",
            ),
            FilePurpose::SaveFile(index) => (self.save_file(index, &path), "wrote"),
            FilePurpose::RecordGif => (self.outputs.start_gif(&self.operator, &path), "recording"),
        };
        self.show(written.map_or_else(Message::from, |()| Message::news(news).with_file(path)));
    }

    /// While a script is being recorded, the screenshot becomes a check in it.
    fn take_screenshot(&mut self) {
        let Some(recording) = self.operator.recording() else {
            return self.use_file(
                FilePurpose::SaveScreenshot,
                self.storage().new_picture("screenshot"),
            );
        };
        let picture = recording.next_check_picture();
        let written = self.outputs.export(&self.operator, &picture);
        let added = written.and_then(|()| self.operator.add_check(&picture));
        self.show(added.map_or_else(Message::from, |()| {
            Message::news("added a check of").with_file(picture)
        }));
    }
}
