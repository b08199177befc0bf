//! One session, as the page sees it.

mod automation;
mod catalogue;
mod controls;
mod dialogs;
mod files;
mod library;
mod my_files;

use std::sync::Arc;
use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::browser::Browser;
use super::input::Input;
use super::page_event::{PageEvent, PageEventKind};
use super::screen::CanvasPixels;
use super::speaker::PageSound;
use super::status::Status;
use super::storage::BrowserStorage;
use super::wording::ShownMessage;
use super::{listing, menu};
use crate::firmware::rom;
use crate::media::software::title_of;
use crate::message::Message;
use crate::operator::Operator;
use crate::operator::diagnostics::syntax::SyntaxChecker;
use crate::outputs::Outputs;
use crate::session::{
    Command, Dialog, Environment, Event, FilePurpose, FrontEnd, LaunchOptions, Platform, Session,
};

const RETRY_INTERVAL: Duration = Duration::from_secs(2);

#[wasm_bindgen]
pub struct Player {
    session: Session,
    storage: BrowserStorage,
    input: Input,
    screen: CanvasPixels,
    /// There is none until the browser allows sound.
    speaker: Option<PageSound>,
    /// When to try again to store what the browser has refused.
    next_retry: Duration,
    checker: SyntaxChecker,
    shown_status: Option<Status>,
    events: Vec<PageEvent>,
}

#[wasm_bindgen]
impl Player {
    /// Starts at the BASIC prompt, or with the first built-in game.
    #[wasm_bindgen(constructor)]
    pub fn new(is_mac: bool, at_prompt: bool) -> Self {
        let storage = BrowserStorage::default();
        let environment = Environment {
            front_end: FrontEnd::Page,
            is_mac,
            storage: Arc::new(storage.clone()),
            platform: Box::new(Browser),
        };
        let outputs = Outputs::new(environment.storage.clone());
        let options = LaunchOptions {
            at_prompt,
            ..LaunchOptions::default()
        };
        Self {
            session: Session::new(
                environment,
                Operator::new(rom::built_in()),
                outputs,
                options,
            ),
            storage,
            input: Input::default(),
            screen: CanvasPixels::default(),
            speaker: None,
            next_retry: Duration::ZERO,
            checker: SyntaxChecker::default(),
            shown_status: None,
            events: Vec::new(),
        }
    }

    /// Runs the frames that are due.
    pub fn advance(&mut self) {
        let now = Browser.now();
        self.session.advance(now);
        if now >= self.next_retry {
            self.next_retry = now + RETRY_INTERVAL;
            self.storage.retry();
        }
    }

    /// Lets the time for which the tab was hidden go by.
    #[wasm_bindgen(js_name = skipToNow)]
    pub fn skip_to_now(&mut self) {
        self.session.skip_to(Browser.now());
    }

    #[wasm_bindgen(js_name = storeNow)]
    pub fn store_now(&mut self) {
        self.session.store_now();
    }

    #[wasm_bindgen(js_name = isOpening)]
    pub fn is_opening(&self) -> bool {
        self.session.is_opening()
    }

    #[wasm_bindgen(js_name = pixelsIfChanged)]
    pub fn pixels_if_changed(&mut self) -> Option<Vec<u8>> {
        self.screen.pixels_if_changed(&self.session)
    }

    #[wasm_bindgen(js_name = statusIfChanged)]
    pub fn status_if_changed(&mut self) -> Option<Status> {
        let status = Some(Status::of(&self.session, self.storage.failure()));
        let before = std::mem::replace(&mut self.shown_status, status.clone());
        status.filter(|status| before.as_ref() != Some(status))
    }

    #[wasm_bindgen(js_name = startSound)]
    pub fn start_sound(&mut self, rate: f64) {
        self.speaker = Some(PageSound::new(rate));
    }

    /// `excess` is 0 if the page has just enough sound queued, and 1 if it has twice that.
    #[wasm_bindgen(js_name = takeSamples)]
    pub fn take_samples(&mut self, excess: f64) -> Vec<f32> {
        let speaker = self.speaker.as_mut();
        speaker.map_or(Vec::new(), |speaker| speaker.take_samples(excess))
    }

    #[wasm_bindgen(js_name = showError)]
    pub fn show_error(&mut self, text: String) {
        self.apply([Command::Show(Message::error(text))]);
    }

    #[wasm_bindgen(js_name = showInfo)]
    pub fn show_info(&mut self, text: String) {
        self.apply([Command::Show(Message::note(text))]);
    }

    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&mut self) -> Vec<PageEvent> {
        self.handle_events();
        let downloads = self.storage.take_downloads().into_iter();
        self.events
            .extend(downloads.map(|(path, bytes)| PageEvent::download(title_of(&path), bytes)));
        std::mem::take(&mut self.events)
    }
}

impl Player {
    /// Full screen and the keys on the screen belong to one element, and so are no settings here.
    fn apply(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            if command == Command::FULL_SCREEN {
                self.ask(PageEventKind::ToggleFullScreen, "");
            } else if command == Command::KEYBOARD_PANE {
                self.ask(PageEventKind::ToggleKeyboard, "");
            } else {
                self.session.apply(command);
            }
        }
    }

    fn sentence(&self, message: Option<&Message>) -> Option<String> {
        Some(ShownMessage::of(&self.session, message?).text)
    }

    fn ask(&mut self, kind: PageEventKind, text: impl Into<String>) {
        self.events.push(PageEvent::new(kind, text));
    }

    fn handle_events(&mut self) {
        for event in self.session.take_events() {
            self.handle(event);
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Sound(sound) => {
                if let Some(speaker) = &mut self.speaker {
                    speaker.play_frame(&sound, self.session.settings());
                }
            }
            Event::BasicError(report) => self.events.push(PageEvent {
                row: report
                    .line
                    .and_then(|line| listing::row_of_line(&self.session, line)),
                ..PageEvent::new(PageEventKind::BasicError, report.text)
            }),
            Event::ChooseFile(purpose) => self.choose_file(purpose),
            Event::ReadClipboard => self.ask(PageEventKind::ReadClipboard, ""),
            Event::WriteClipboard(text) => self.ask(PageEventKind::WriteClipboard, text),
            Event::ShowCatalogue => self.ask(PageEventKind::ShowCatalogue, ""),
            Event::OpenDraft(path, text) => self.events.push(PageEvent {
                bytes: text.into(),
                ..PageEvent::new(PageEventKind::OpenDraft, path.display().to_string())
            }),
            Event::ShowDialog(Dialog::MyFiles) => self.ask(PageEventKind::ShowMyFiles, ""),
            Event::ShowDialog(Dialog::QuickSaves) => self.ask(PageEventKind::ShowSlots, ""),
            Event::ShowDialog(Dialog::Controls) => self.ask(PageEventKind::ShowControls, ""),
            Event::ShowDialog(Dialog::Pokes) => self.ask(PageEventKind::ShowPokes, ""),
            Event::ToggleHelp => self.ask(PageEventKind::ShowHelp, ""),
            Event::Message(_) | Event::Resize(_) | Event::Quit => {}
        }
    }

    /// A file to write needs no choosing, since it is downloaded.
    fn choose_file(&mut self, purpose: FilePurpose) {
        match purpose.extensions().first() {
            Some(extension) => self.apply([menu::download(&self.session, purpose, extension)]),
            None => self.ask(PageEventKind::ChooseFile, files::name_of_purpose(purpose)),
        }
    }
}
