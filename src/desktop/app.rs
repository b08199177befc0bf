//! The window's event loop: input becomes commands, and the session's events go to the desktop.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::keyboard::{Key, NamedKey};
use winit::window::WindowId;

use super::dialogs::{self, Answer};
use super::folder_scanner::FolderScanner;
use super::gamepads::Gamepads;
use super::host_keys::WindowKeys;
use super::sound::WindowSound;
use super::ui::{self, Interface, VisibleState};
use super::view::View;
use crate::host::interrupt::Interrupt;
use crate::host::{self, console};
use crate::message::Message;
use crate::session::command::Terms;
use crate::session::settings::{Change, SidePane};
use crate::session::{Activity, Command, DebugCommand, Event, FilePurpose, Session};

/// While the machine is paused or minimised, only signals and old messages need attention.
const IDLE_WAKE_INTERVAL: Duration = Duration::from_millis(250);

pub struct App {
    session: Session,
    interface: Interface,
    view: Option<View>,
    host_keys: WindowKeys,
    gamepads: Gamepads,
    folder_scanner: FolderScanner,
    sound: WindowSound,
    interrupt: Interrupt,
    /// What the window showed when it was last asked to redraw.
    shown: Option<VisibleState>,
    answers: EventLoopProxy<Answer>,
    dialog_is_open: bool,
    is_closing: bool,
    cannot_draw: bool,
    failure: Option<anyhow::Error>,
}

impl App {
    pub fn new(session: Session, answers: EventLoopProxy<Answer>) -> Self {
        Self {
            interface: Interface::default(),
            session,
            view: None,
            host_keys: WindowKeys::default(),
            gamepads: Gamepads::new(),
            folder_scanner: FolderScanner::default(),
            sound: WindowSound::default(),
            interrupt: Interrupt::for_session(),
            shown: None,
            answers,
            dialog_is_open: false,
            is_closing: false,
            cannot_draw: false,
            failure: None,
        }
    }

    pub fn outcome(self) -> Result<()> {
        self.failure.map_or(Ok(()), Err)
    }

    fn apply(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.session.apply(command);
            self.follow_session();
        }
    }

    /// Handles the session's events, and tells it whether a debugger's pane or a dialog is open.
    fn follow_session(&mut self) {
        let mode = ui::debug_mode(self.session.settings().side_pane);
        if mode != self.session.operator().debugger().mode() {
            self.session.apply(DebugCommand::Mode(mode).into());
        }
        for event in self.session.take_events() {
            self.handle(event);
        }
        let has_dialog =
            self.dialog_is_open || self.interface.has_dialog() || self.session.library().is_some();
        if has_dialog != self.session.is_dialog_open() {
            self.session.apply(Command::DialogOpen(has_dialog));
        }
    }

    fn handle(&mut self, event: Event) {
        let settings = self.session.settings();
        match (event, &mut self.view) {
            (Event::Message(message), _) => {
                self.interface.notices.note(&message);
                self.shown = None;
                console::tell(Terms::of(&self.session).log_line(&message))
            }
            (Event::Sound(sound), _) => self.sound.play(&sound, settings),
            (Event::Quit, _) => self.is_closing = true,
            (Event::ToggleHelp, _) => {
                self.interface.toggle_help();
                self.shown = None;
            }
            (Event::ShowDialog(dialog), _) => {
                self.interface.open_dialog(dialog);
                self.shown = None;
            }
            (Event::ShowCatalogue, _) if settings.side_pane == SidePane::Tape => {}
            (Event::ShowCatalogue, _) => self.apply([Command::Pane(SidePane::Tape)]),
            (_, None) => {}
            (Event::ChooseFile(purpose), Some(view)) => {
                if !self.interface.has_dialog()
                    && !std::mem::replace(&mut self.dialog_is_open, true)
                {
                    dialogs::ask(
                        purpose,
                        &self.session.suggested_stem(purpose),
                        &view.window,
                        self.answers.clone(),
                    );
                }
            }
            (Event::ReadClipboard, Some(view)) => {
                let no_text = || Command::Show(Message::note("there is no text on the clipboard"));
                let command = view
                    .clipboard_text()
                    .map_or_else(no_text, Command::PasteText);
                self.apply([command]);
            }
            (Event::WriteClipboard(text), Some(view)) => view.copy(text),
            (Event::Resize(scale), Some(view)) => {
                view.geometry.follow(&view.window, settings);
                view.geometry.scale_to(&view.window, scale);
            }
            (Event::OpenDraft(_, text), _) => self.session.open_bytes("listing.bas", text.into()),
            (Event::BasicError(_), _) => {}
        }
    }

    /// Tells whether the key is for egui, as it is in a text field or an open menu.
    fn key(&mut self, event: &KeyEvent) -> bool {
        if !event.state.is_pressed() {
            let command = self.host_keys.release(event);
            self.apply(command);
            return true;
        }
        let context = self.view.as_ref().map(|view| view.egui.egui_ctx());
        let is_in_menu =
            context.is_some_and(egui::Context::any_popup_open) || self.interface.is_modal();
        let is_in_field = context.is_some_and(egui::Context::text_edit_focused);
        let is_modifier = matches!(
            event.logical_key,
            Key::Named(NamedKey::Shift | NamedKey::Control | NamedKey::Alt | NamedKey::Super)
        );
        let command = self.host_keys.press(event, &self.session);
        let has_library = self.session.library().is_some();
        if command != Some(Command::Help) && !is_modifier && !event.repeat {
            self.shown = None;
            // Escape would go on to break into the program.
            if self.interface.hide_help() && event.logical_key == NamedKey::Escape {
                return false;
            }
        }
        match command {
            Some(Command::Paste | Command::CopyScreenText) if is_in_field => {
                // Reading the clipboard brings egui's copy of it up to date.
                self.view.as_mut().and_then(View::clipboard_text);
                return true;
            }
            Some(Command::Undo) if is_in_field => return true,
            Some(Command::Press(_) | Command::PressControl(_)) | None
                if is_in_field || is_in_menu || has_library =>
            {
                return true;
            }
            // The library has its own use for Page Up and Page Down.
            Some(command) if has_library && command != Command::Quit => return true,
            // A shortcut could change the very machine that is about to be saved.
            Some(command) if self.session.is_dialog_open() && command != Command::Quit => {}
            command => self.apply(command),
        }
        false
    }

    fn draw(&mut self) {
        let Some(view) = &mut self.view else { return };
        let (mut commands, no_gpu) = (Vec::new(), view.canvas.no_gpu);
        let drawn = view.draw(&self.session, |ui| {
            self.interface
                .show(ui, &self.session, no_gpu, &mut commands);
        });
        if let Some(error) = view.canvas.gpu_failure.take() {
            let warning = Message::warning(error.context("the window is drawn without the GPU"));
            let plain = "the graphics card could not be used, so the picture is drawn without it";
            commands.push(Command::Show(warning.for_player(plain)));
        }
        // The machine runs on, and the next picture gets a new surface.
        if !std::mem::replace(&mut self.cannot_draw, drawn.is_err()) {
            commands.extend(drawn.err().map(|error| Command::Show(error.into())));
        }
        if !commands.is_empty() {
            self.shown = None;
        }
        self.apply(commands);
    }

    /// The dialog asked before replacing only the very name that the user gave it.
    fn use_chosen_file(&mut self, purpose: FilePurpose, chosen: PathBuf) {
        let path = purpose.complete(chosen.clone());
        if path != chosen && purpose.replaces_file() && path.exists() {
            self.interface.confirm_replacing(purpose, &path);
        } else {
            self.apply([Command::UseFile(purpose, path)]);
        }
    }
}

impl ApplicationHandler<Answer> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.view.is_some() {
            return;
        }
        match View::open(event_loop, self.session.settings()) {
            Ok(view) => self.view = Some(view),
            Err(error) => return self.failure = Some(error),
        }
        let message = self.sound.open();
        self.apply(message);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let mut is_for_egui = true;
        match &event {
            WindowEvent::CloseRequested => self.apply([Command::Quit]),
            WindowEvent::Destroyed => (self.is_closing, self.view) = (true, None),
            WindowEvent::Moved(_) | WindowEvent::Resized(_) => {
                if let Some(view) = &mut self.view {
                    view.geometry.note_change(&view.window);
                }
            }
            WindowEvent::DroppedFile(path) if path.is_dir() => {
                self.apply([Command::UseFile(FilePurpose::LibraryFolder, path.clone())])
            }
            WindowEvent::DroppedFile(path) => {
                self.apply([Command::UseFile(FilePurpose::Open, path.clone())])
            }
            WindowEvent::Focused(false) => {
                let releases = self.host_keys.release_all();
                self.apply(releases);
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.host_keys.set_modifiers(modifiers.state())
            }
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } => {
                is_for_egui = !is_synthetic && self.key(event);
            }
            WindowEvent::RedrawRequested => {
                is_for_egui = false;
                self.draw();
            }
            _ => {}
        }
        if let Some(view) = &mut self.view
            && is_for_egui
            && view.egui.on_window_event(&view.window, &event).repaint
        {
            view.window.request_redraw();
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, answer: Answer) {
        self.dialog_is_open = false;
        match answer {
            Answer::Chosen(purpose, path) => self.use_chosen_file(purpose, path),
            Answer::Cancelled => {}
            Answer::NoDialog(purpose) => {
                let stem = self.session.suggested_stem(purpose);
                self.interface.choose_file(purpose, &stem);
            }
        }
        self.shown = None;
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.is_closing || self.failure.is_some() || self.interrupt.has_come() {
            return event_loop.exit();
        }
        let now = Instant::now();
        let message = self.sound.follow_device(now);
        self.apply(message);
        if self
            .view
            .as_mut()
            .is_some_and(|view| view.is_minimised(now))
        {
            self.session.skip_to(host::now());
            self.sound.set_paused(true);
            return event_loop.set_control_flow(ControlFlow::WaitUntil(now + IDLE_WAKE_INTERVAL));
        }
        let pad_commands = self.gamepads.poll();
        self.apply(pad_commands);
        self.folder_scanner.poll(&mut self.session);
        self.session.advance(host::now());
        self.follow_session();

        let Some(view) = &mut self.view else { return };
        view.geometry.follow(&view.window, self.session.settings());
        let (now, visible) = (Instant::now(), VisibleState::of(&self.session));
        view.set_title(&visible.title);
        if view.redraw_at.take_if(|at| *at <= now).is_some()
            || self.shown.as_ref() != Some(&visible)
        {
            view.window.request_redraw();
            self.shown = Some(visible);
        }
        let is_idle = self.session.is_dialog_open()
            || self.session.is_paused() && self.session.activity() == Activity::Paused;
        self.sound.set_paused(is_idle);
        // The library must follow a gamepad, and the network.
        let wait = if is_idle && self.session.library().is_none() {
            IDLE_WAKE_INTERVAL
        } else {
            self.session.wake_at().saturating_sub(host::now())
        };
        let next_tick = Instant::now() + wait;
        event_loop.set_control_flow(ControlFlow::WaitUntil(
            view.redraw_at.map_or(next_tick, |at| at.min(next_tick)),
        ));
    }

    /// When macOS quits an application from the Dock, the process ends straight after this.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        let place = self.view.as_ref().map(|view| view.geometry.place());
        self.apply(place.map(|place| Command::Set(Change::Window(place))));
        self.failure = self.failure.take().or(self.session.finish().err());
        // The surface must go while the connection to the display is still there.
        self.view = None;
        self.follow_session();
    }
}
