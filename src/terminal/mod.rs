//! The machine in a terminal.

mod keys;
mod screen;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::style::ResetColor;
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

use crate::console;
use crate::operator::live::Session;
use keys::Keyboard;
use screen::Screen;

/// A terminal may be at the end of a slow line.
const DRAWING_INTERVAL: Duration = Duration::from_millis(33);
const EVENTS_IN_HAND: usize = 1024;

pub fn is_present() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// The terminal is as it was once this is dropped.
struct Takeover;

impl Takeover {
    fn begin() -> io::Result<Self> {
        // A panic's message would otherwise go with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            drop(Self);
            report(panic);
        }));
        let takeover = Self;
        terminal::enable_raw_mode()?;
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            DisableLineWrap,
            cursor::Hide
        )?;
        // Where there is no such thing, a paste comes as keys.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(takeover)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        // These fail only if the terminal has gone.
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(
            io::stdout(),
            ResetColor,
            cursor::Show,
            EnableLineWrap,
            LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

pub fn play(mut session: Session) -> Result<()> {
    let played = Takeover::begin().and_then(|_takeover| run(&mut session));
    let finished = session.finish();
    session
        .messages
        .trouble()
        .inspect(|trouble| console::tell(trouble));
    played.context("the terminal was lost").and(finished)
}

/// They are read on a thread of their own, since reading never ends once the terminal has gone.
fn events() -> Receiver<io::Result<Event>> {
    let (sender, receiver) = mpsc::sync_channel(EVENTS_IN_HAND);
    thread::spawn(move || while sender.send(event::read()).is_ok() {});
    receiver
}

fn run(session: &mut Session) -> io::Result<()> {
    let (mut screen, mut keyboard) = (Screen::default(), Keyboard::default());
    let (events, mut next_drawing) = (events(), Instant::now());
    while !session.is_told_to_quit() {
        let now = Instant::now();
        keyboard.let_go(session, now);
        session.run_until(now, |_| {});
        session.store_settings();
        if now >= next_drawing {
            screen.draw(session)?;
            next_drawing = now + DRAWING_INTERVAL;
        }
        let wait = |session: &Session| {
            session
                .next_tick_at()
                .saturating_duration_since(Instant::now())
        };
        while let Ok(event) = events.recv_timeout(wait(session)) {
            match event? {
                Event::Key(key) if keys::quits(key) && session.may_close() => return Ok(()),
                Event::Key(key) if !key.is_release() => keyboard.press(key, session),
                Event::Paste(text) => session.paste(&text),
                Event::Resize(..) => screen = Screen::default(),
                _ => {}
            }
        }
    }
    Ok(())
}
