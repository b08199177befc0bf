//! The machine in a terminal.

mod keys;
mod screen;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::style::ResetColor;
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

use crate::host::console;
use crate::host::{self, interrupt::Interrupt};
use crate::message::Message;
use crate::session::{self, Command, FilePurpose, Session};
use keys::TerminalKeys;
use screen::TerminalView;

/// A terminal may be at the end of a slow line.
const DRAWING_INTERVAL: Duration = Duration::from_millis(33);
const EVENTS_IN_HAND: usize = 1024;

pub fn is_present() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Raw mode and the alternate screen. Dropping this restores the terminal.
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
        // In a terminal without bracketed paste, a paste comes as keys.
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
    let interrupt = Interrupt::for_session();
    let played = Takeover::begin().and_then(|_takeover| run(&mut session, &interrupt));
    let finished = session.finish();
    if let Some(error) = session.messages().error() {
        console::tell(error);
    }
    played.context("the terminal was lost").and(finished)
}

/// The terminal's events are read on a thread, since a read never returns once the terminal has gone.
fn events() -> Receiver<io::Result<Event>> {
    let (sender, receiver) = mpsc::sync_channel(EVENTS_IN_HAND);
    thread::spawn(move || while sender.send(event::read()).is_ok() {});
    receiver
}

fn run(session: &mut Session, interrupt: &Interrupt) -> io::Result<()> {
    let (mut screen, mut keyboard) = (TerminalView::default(), TerminalKeys::default());
    let (input, mut next_drawing) = (events(), Duration::ZERO);
    while !interrupt.has_come() {
        let now = host::now();
        keyboard.release_idle_keys(session, now);
        session.advance(now);
        if now >= next_drawing {
            screen.draw(session)?;
            next_drawing = now + DRAWING_INTERVAL;
        }
        loop {
            if handle_session_events(session) {
                return Ok(());
            }
            let Ok(event) = input.recv_timeout(session.wake_at().saturating_sub(host::now()))
            else {
                break;
            };
            match event? {
                Event::Key(key) if !key.is_release() => keyboard.press(key, session, host::now()),
                Event::Paste(text) => session.apply(Command::PasteText(text)),
                Event::Resize(..) => screen = TerminalView::default(),
                _ => {}
            }
        }
    }
    Ok(())
}

/// Tells whether to quit.
fn handle_session_events(session: &mut Session) -> bool {
    for event in session.take_events() {
        match event {
            session::Event::Quit => return true,
            // A terminal has no file dialog, so SAVE goes to the data folder.
            session::Event::ChooseFile(purpose @ FilePurpose::SaveTo) => {
                session.apply(Command::UseFile(purpose, session.storage().default_tape()))
            }
            // Nor has it a list to choose from.
            session::Event::ShowCatalogue => session.apply(Command::Show(Message::note(
                "this disk starts no program. To run one, start again and name it with --program",
            ))),
            _ => {}
        }
    }
    false
}
