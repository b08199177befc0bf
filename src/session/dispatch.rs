//! Carrying out each [`Command`].

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::opening::opener::Intent;
use super::recorder::InputEvent;
use super::settings::{self, SidePane};
use super::timing::timeline::TICKS_PER_MOMENT;
use super::{Command, DebugCommand, Dialog, Event, FilePurpose, Session};
use crate::basic;
use crate::machine::{AddOn, Keys, Stick};
use crate::media::software::Software;
use crate::operator::screen::screen_cells;
use crate::operator::typing::Stroke;

/// Whatever works joystick 1 works a Kempston joystick too, so that a game may read either.
fn on_kempston(stroke: Stroke) -> Option<Stroke> {
    let names = Stick::One.names(stroke.keys());
    Stick::Kempston.parse(&names).ok().map(Stroke::Chord)
}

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
            | Command::Debug(DebugCommand::Mode(_))
            | Command::ShowInfo(_)
            | Command::DialogOpen(_)
            | Command::RememberWindow(_) => self.dispatch(command),
            _ if self.opener.postpones_commands() => self.opener.postpone(command),
            _ => self.dispatch(command),
        }
    }

    pub(super) fn dispatch(&mut self, command: Command) {
        self.store.set_date(self.environment.platform.date());
        let settings = self.settings.get_mut();
        match command {
            Command::ChooseFile(purpose) => self.events.push(Event::ChooseFile(purpose)),
            Command::UseFile(purpose, path) => self.use_file(purpose, path),
            Command::DialogOpen(is_open) => self.transport.set_dialog_open(is_open),
            // Not by its path, since a file may have the same name.
            Command::OpenBuiltIn(name) => {
                self.start_if_read(Software::built_in(name), Intent::Open)
            }
            Command::CancelOpening => self.cancel_opening(),
            Command::MyFiles(command) => self.attempt(|session| session.use_stored(command)),
            Command::AcceptOffer => self.accept_offer(),
            Command::DeclineOffer => self.decline_offer(),
            Command::Screenshot | Command::AddScreenshotCheck => self.take_screenshot(),
            Command::StopRecordingScript => self
                .recorder
                .stop(&*self.environment.storage, &mut self.messages),
            Command::StopRecordingGif => {
                if let Some(path) = self.outputs.finish_gif(&self.operator) {
                    self.messages
                        .show_info(format_args!("wrote {}", path.display()));
                }
            }
            Command::ShowInfo(text) => self.messages.show_info(text),
            Command::ShowError(text) => self.messages.show_error(text),
            Command::DismissError => self.messages.clear_error(),
            Command::DismissRisk => self.messages.dismiss_risk(),
            Command::Quit => self.quit(),

            Command::Press(stroke) => self.press(stroke),
            Command::Release(stroke) => self.release(stroke),
            Command::Tap(stroke) => {
                self.press(stroke);
                self.release(stroke);
            }
            Command::Paste => self.events.push(Event::ReadClipboard),
            Command::PasteText(text) => self.paste(text),
            Command::CopyScreenText => {
                self.events
                    .push(Event::WriteClipboard(screen_cells::plain_text(
                        self.operator.machine(),
                    )));
                self.messages
                    .show_info("the screen is on the clipboard, as text");
            }
            Command::SwitchKeyboard => {
                settings.authentic_keyboard ^= true;
                self.messages.show_info(match settings.authentic_keyboard {
                    true => "2068 keys: a keyword is one key, and Ctrl is SYMBOL SHIFT",
                    false => "PC keys: keywords are spelled out",
                });
            }
            Command::SetControls(controls) => self.set_controls(controls),
            Command::NextArrows => self.next_arrows(),
            Command::MakeControlsUsual => self.make_controls_usual(),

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
            Command::SwitchCheat {
                index,
                is_on,
                value,
            } => self.attempt(|session| session.switch_cheat(index, is_on, value)),

            Command::Reset => self.reset(),
            Command::Nmi => {
                self.operator.nmi();
                self.recorder.add(InputEvent::Nmi);
            }
            Command::Pause => self.transport.set_paused(!self.transport.is_paused()),
            Command::Rewind => {
                // Even the shortest press goes back a step.
                if self.transport.start_rewinding() {
                    self.go_back(TICKS_PER_MOMENT);
                }
            }
            Command::EndRewind => self.transport.stop_rewinding(),
            Command::FastForward => self.transport.set_fast_forward(true),
            Command::EndFastForward => self.transport.set_fast_forward(false),
            Command::RewindSeconds(seconds) => {
                let rate = self.operator.machine().model().frames_per_second();
                self.go_back(seconds * rate as u64)
            }
            Command::SkipWaiting => {
                settings.skip_waiting ^= true;
                self.messages.show_info(match settings.skip_waiting {
                    true => "the machine now runs fast while a program computes",
                    false => "the machine now always runs at its true speed",
                });
            }
            Command::Speed(percent) => settings.speed = percent,
            Command::Volume(percent) => settings.volume = percent,
            Command::PreviewVolume(percent) => return settings.volume = percent,
            Command::Mute => settings.muted ^= true,
            Command::Machine(model) => self.choose_model(model),
            Command::SpectrumMode => self.toggle_spectrum_mode(),
            Command::BuiltInRom => self.use_rom(None),
            Command::EjectCartridge => self.eject_cartridge(),
            Command::Kempston => self.toggle_kempston(),
            Command::WindTape(index) => self.deck_mut().cue(index),
            Command::RewindTape => self.rewind_tape(),
            Command::RunFile(index) => self.run_file(index),
            Command::TapeMotor(motor) => self.deck_mut().set_motor(motor),
            Command::TearOffPaper => {
                let picture = self.environment.storage.new_picture("printout");
                self.outputs.print_to(&mut self.operator, picture);
            }

            // The page has no debugger, which would make it much larger.
            Command::Debug(command) => self.debug(command),

            Command::Pane(pane) if pane == settings.side_pane => {
                settings.side_pane = SidePane::None
            }
            Command::Pane(pane) => settings.side_pane = pane,
            Command::KeyboardPane => settings.keyboard_pane ^= true,
            Command::Scale(scale) => {
                settings.set_scale(scale);
                self.events.push(Event::Resize(scale));
            }
            Command::WholePixels => settings.whole_pixels ^= true,
            Command::FullScreen => settings.full_screen ^= true,
            Command::Font(font) => self.set_font(font),
            Command::Look(look) => settings.look = look,
            Command::Border(border) => settings.border = border,
            Command::Monochrome(monochrome) => settings.monochrome = monochrome,
            Command::RememberWindow(place) => settings.remember_window(place),
            Command::Help => {
                settings.has_seen_help = true;
                self.events.push(Event::ToggleHelp);
            }
        }
        self.store_settings();
        self.show_risk();
    }

    pub(super) fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<()>) {
        let outcome = action(self);
        self.show_outcome(outcome);
    }

    fn use_file(&mut self, purpose: FilePurpose, path: PathBuf) {
        match purpose {
            FilePurpose::Open => self.open(&path, Intent::Open),
            FilePurpose::InsertTape => self.open(&path, Intent::Insert),
            FilePurpose::InsertCartridge => self.attempt(|session| session.insert_cartridge(&path)),
            FilePurpose::Rom => self.use_rom(Some(path)),
            FilePurpose::SpectrumRom => self.use_spectrum_rom(&path),
            FilePurpose::SaveTo => {
                if !self.has_unwritten_save() {
                    self.messages
                        .show_info(format_args!("SAVE now goes to {}", path.display()));
                }
                self.settings.get_mut().save_to =
                    settings::storable(&*self.environment.storage, &path);
                self.outputs.save_to(path);
                self.read_save_tapes();
            }
            FilePurpose::Export(_) => {
                let written = self.export_stored(&path);
                self.show_file_outcome(written, "wrote", &path);
            }
            FilePurpose::BackUp => {
                let written = self.back_up(&path);
                self.show_file_outcome(written, "backed everything up to", &path);
            }
            FilePurpose::Restore => self.attempt(|session| session.restore(&path)),
            FilePurpose::SaveTape | FilePurpose::SaveSnapshot | FilePurpose::SaveScreenshot => {
                let written = self.outputs.export(&self.operator, &path);
                self.show_file_outcome(written, "wrote", &path);
            }
            FilePurpose::SaveFile(index) => {
                let written = self.save_file(index, &path);
                self.show_file_outcome(written, "wrote", &path);
            }
            FilePurpose::RecordScript => {
                let started = self.restart_and_record(path);
                self.messages.report(started);
            }
            FilePurpose::RecordGif => {
                let started = self.outputs.start_gif(&self.operator, &path);
                self.show_file_outcome(started, "recording", &path);
            }
        }
    }

    fn show_file_outcome(&mut self, outcome: Result<()>, action: &str, path: &Path) {
        match outcome {
            Ok(()) => self
                .messages
                .show_info(format_args!("{action} {}", path.display())),
            failed => self.messages.report(failed),
        }
    }

    /// While a script is being recorded, the screenshot becomes a check in it.
    fn take_screenshot(&mut self) {
        let storage = &*self.environment.storage;
        let Some(picture) = self.recorder.next_check_picture() else {
            return self.use_file(
                FilePurpose::SaveScreenshot,
                storage.new_picture("screenshot"),
            );
        };
        let written = self.outputs.export(&self.operator, &picture);
        let added = written.and_then(|()| self.recorder.add_check(storage, &picture));
        self.show_file_outcome(added, "added a check of", &picture);
    }

    fn press(&mut self, stroke: Stroke) {
        self.operator.typist_mut().press(stroke);
        self.recorder.add(InputEvent::Pressed(stroke));
        if let Some(twin) =
            on_kempston(stroke).filter(|_| self.operator.machine().has(AddOn::Kempston))
        {
            self.operator.typist_mut().press(twin);
            self.recorder.add(InputEvent::Pressed(twin));
        }
        self.pacer.note_activity();
        // A shift alone may be the start of one of the desktop's shortcuts.
        if !stroke.is_switch() || stroke.keys().without_shifts() != Keys::NONE {
            self.note_presses(1);
        }
    }

    /// Call this whenever the user does something to the running program.
    pub(super) fn note_presses(&self, count: usize) {
        self.autosaver
            .run()
            .note_presses(count as u64, self.environment.platform.date());
    }

    fn release(&mut self, stroke: Stroke) {
        // The key's press may have gone to a menu or a text field.
        if self.operator.typist().holds(stroke) {
            self.operator.typist_mut().release(stroke);
            self.recorder.add(InputEvent::Released(stroke));
        }
        on_kempston(stroke).inspect(|&twin| self.release(twin));
    }

    fn paste(&mut self, text: String) {
        match basic::paste(&text, self.operator.machine().dialect()) {
            Ok(paste) => {
                if let Some(note) = paste.notes.first() {
                    self.messages
                        .show_info(format_args!("warning: the pasted text:{note}"));
                }
                self.operator.typist_mut().paste(paste);
                self.note_presses(text.len());
                self.recorder.add(InputEvent::Pasted(text));
                self.transport.start_pasting();
            }
            Err(errors) => self.messages.show_error(format_args!(
                "{}; nothing was typed",
                errors.in_file("the pasted text")
            )),
        }
    }

    fn reset(&mut self) {
        self.leave_run();
        self.operator.reset();
        self.recorder.add(InputEvent::Reset);
        self.begin_empty_run();
        self.messages
            .show_info("the machine has been reset; F7 rewinds to before that");
    }
}
