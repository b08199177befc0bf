//! A person at a session that has no window.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::slow_host::SlowHost;
use crate::basic;
use crate::firmware::rom;
use crate::machine::ts_pico::PicoHost;
use crate::operator::Operator;
use crate::operator::screen::screen_text;
use crate::operator::typing::Stroke;
use crate::outputs::Outputs;
use crate::printable::with_slashes;
use crate::session::command::Terms;
use crate::session::{
    Command, Environment, Event, FilePurpose, FrontEnd, LaunchOptions, Platform, Session,
};
use crate::storage::{MemoryStorage, Storage};

/// Shows each key that is typed, and saves at the letter s.
pub const MOVES: &str = "10 LET k$=INKEY$: IF k$=\"\" THEN GO TO 10\n\
    20 PRINT AT 9,0;\"move \";k$: IF k$=\"s\" THEN SAVE \"game\"\n30 GO TO 10\n";
pub const SETTINGS: &str = "config/settings.toml";

/// The longest that any story waits, on the made-up clock.
const TIMEOUT: Duration = Duration::from_secs(60);
/// The session reads the clock once for each frame in a fast mode, so this is what a frame costs.
const CLOCK_STEP: Duration = Duration::from_micros(250);

type Work = Box<dyn FnOnce() + Send>;

thread_local! {
    /// A story's players share the calendar, which goes on as the clock of any of them does.
    static DATE: Cell<Duration> = const { Cell::new(Duration::from_secs(1_800_000_000)) };
}

#[derive(Clone, Default)]
pub struct FakePlatform {
    time: Rc<Cell<Duration>>,
    /// While this is set, background work waits here instead of being done at once.
    held_work: Rc<RefCell<Option<Vec<Work>>>>,
}

impl FakePlatform {
    /// Gives the time before.
    fn set_time(&self, now: Duration) -> Duration {
        DATE.set(DATE.get() + now - self.time.get());
        self.time.replace(now)
    }

    pub fn hold_work(&self) {
        self.held_work.replace(Some(Vec::new()));
    }

    pub fn release_work(&self) {
        self.held_work
            .take()
            .into_iter()
            .flatten()
            .for_each(|work| work());
    }
}

impl Platform for FakePlatform {
    fn now(&self) -> Duration {
        self.set_time(self.time.get() + CLOCK_STEP)
    }

    fn date(&self) -> Duration {
        DATE.get()
    }

    fn pico_host(&self) -> anyhow::Result<Arc<dyn PicoHost>> {
        Ok(Arc::new(SlowHost::default()))
    }

    fn spawn(&self, work: Work) {
        match self.held_work.borrow_mut().as_mut() {
            Some(held) => held.push(work),
            None => work(),
        }
    }
}

pub struct Player {
    pub session: Session,
    pub storage: MemoryStorage,
    pub platform: FakePlatform,
    /// Every message so far, a line each.
    pub log: String,
    pub audible_ticks: usize,
    pub has_quit: bool,
}

pub fn opening(file: &str) -> LaunchOptions {
    LaunchOptions {
        file: Some(file.into()),
        ..LaunchOptions::default()
    }
}

pub fn at_prompt() -> LaunchOptions {
    LaunchOptions {
        at_prompt: true,
        ..LaunchOptions::default()
    }
}

/// A storage that holds `listing` as `test.bas`.
pub fn storage_with(listing: &str) -> MemoryStorage {
    let storage = MemoryStorage::default();
    storage.put("test.bas", listing);
    storage
}

pub fn runs_in(storage: &MemoryStorage) -> usize {
    storage.list("data/resume".as_ref()).len()
}

impl Player {
    pub fn start(storage: &MemoryStorage, options: LaunchOptions) -> Self {
        Self::start_with(storage, options, |_, _| {})
    }

    /// `set_up` does what the command line's options would.
    pub fn start_with(
        storage: &MemoryStorage,
        options: LaunchOptions,
        set_up: impl FnOnce(&mut Operator, &mut Outputs),
    ) -> Self {
        let (platform, shared) = (FakePlatform::default(), Arc::new(storage.clone()));
        let (mut operator, mut outputs) =
            (Operator::new(rom::built_in()), Outputs::new(shared.clone()));
        set_up(&mut operator, &mut outputs);
        let environment = Environment {
            front_end: FrontEnd::Window,
            is_mac: false,
            storage: shared,
            platform: Box::new(platform.clone()),
        };
        Self {
            session: Session::new(environment, operator, outputs, options),
            storage: storage.clone(),
            platform,
            log: String::new(),
            audible_ticks: 0,
            has_quit: false,
        }
    }

    pub fn running(listing: &str) -> Self {
        Self::start(&storage_with(listing), opening("test.bas"))
    }

    pub fn time(&self) -> Duration {
        self.platform.time.get()
    }

    pub fn apply(&mut self, command: Command) {
        self.session.apply(command);
        self.take_events();
    }

    pub fn use_file(&mut self, purpose: FilePurpose, path: &str) {
        self.apply(Command::UseFile(purpose, path.into()));
    }

    pub fn types(&mut self, text: &str) {
        for code in basic::characters(text).unwrap() {
            self.apply(Command::Tap(Stroke::of_code(code)));
        }
    }

    fn take_events(&mut self) {
        for event in self.session.take_events() {
            match event {
                Event::Message(message) => {
                    self.log += &(Terms::of(&self.session).log_line(&message) + "\n")
                }
                Event::Sound(sound) => self.audible_ticks += usize::from(!sound.steps.is_empty()),
                Event::Quit => self.has_quit = true,
                _ => {}
            }
        }
    }

    /// Sleeps for as long as the session asks, and then advances it.
    pub fn advance(&mut self) {
        let now = self.session.wake_at().max(self.platform.now());
        self.platform.set_time(now);
        self.session.advance(now);
        self.take_events();
    }

    pub fn wait(&mut self, time: Duration) {
        let end = self.time() + time;
        while self.time() < end {
            self.advance();
        }
    }

    /// Whether the menu shows the command as on.
    pub fn has_on(&self, command: &Command) -> bool {
        Terms::of(&self.session)
            .row(command)
            .is_some_and(|row| row.is_on(&self.session))
    }

    pub fn is_offered(&self, command: &Command) -> bool {
        Terms::of(&self.session)
            .row(command)
            .is_some_and(|row| row.is_offered(&self.session))
    }

    pub fn screen(&self) -> String {
        screen_text::read(self.session.operator().machine()).join("\n")
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        let deadline = self.time() + TIMEOUT;
        while !is_so(self) {
            assert!(
                self.time() < deadline,
                "no {what}:\n{}\n{}",
                self.screen(),
                self.log
            );
            self.advance();
        }
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) {
        self.until(text, |player| player.screen().contains(text));
    }

    #[track_caller]
    pub fn is_told(&mut self, text: &str) {
        self.until(text, |player| {
            with_slashes(&player.log).contains(&with_slashes(text))
        });
    }

    #[track_caller]
    pub fn has_status(&mut self, status: &str) {
        self.until(status, |player| player.session.status() == status);
    }

    /// Quits with no warning, and gives the storage for the next start.
    #[track_caller]
    pub fn quits(mut self) -> MemoryStorage {
        self.apply(Command::Quit);
        assert!(self.has_quit, "{}", self.log);
        self.session.finish().unwrap();
        self.storage
    }
}
