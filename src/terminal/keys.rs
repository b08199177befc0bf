//! A terminal's keys. It tells only of presses, and repeats them while a key is held.

use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::basic;
use crate::machine::Keys;
use crate::operator::live::{Session, folders};
use crate::operator::typing::Stroke;

pub const HELP: [&str; 11] = [
    "Ctrl+C  quit",
    "Escape  BREAK",
    "Tab     edit the current line",
    "F4      arrows as a joystick",
    "F5      reset",
    "F6      skip the waiting",
    "F7      rewind a second",
    "F8      fast forward",
    "F9      PC or 2068 keys",
    "F12     screenshot",
    "Ctrl+P  pause",
];

/// Repeats come closer together than this, so a key that has not come for so long is up.
const REPEAT_GAP: Duration = Duration::from_millis(120);
/// Keys that come closer than this are a burst of text, not repeats.
const BURST_GAP: Duration = Duration::from_millis(8);
/// More quick presses of one key than anybody types.
const REPEATS_THAT_HOLD: u32 = 6;
const FAST_FORWARD_TIME: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Keyboard {
    /// The last key, when it came, and how often it has repeated.
    last: Option<(Stroke, Instant, u32)>,
    fast_until: Option<Instant>,
}

pub fn quits(key: KeyEvent) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL) && matches!(key.code, KeyCode::Char('c' | 'q'))
}

impl Keyboard {
    pub fn press(&mut self, key: KeyEvent, session: &mut Session) {
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::F(2), _) => session.save_to(folders::default_tape()),
            (KeyCode::F(4), _) => session.choose_next_arrows(),
            (KeyCode::F(5), _) | (KeyCode::Char('r'), true) => session.reset(),
            (KeyCode::F(6), _) => session.toggle_skip_waiting(),
            (KeyCode::F(7), _) => session.go_back_seconds(1),
            (KeyCode::F(8), _) => self.fast_until = Some(Instant::now() + FAST_FORWARD_TIME),
            (KeyCode::F(9), _) => session.toggle_keyboard(),
            (KeyCode::F(12), _) => session.take_screenshot(),
            (KeyCode::Char('p'), true) => session.is_paused ^= true,
            (KeyCode::Char('g'), true) => session.take_offer(),
            (KeyCode::Char('h'), true) => self.strike(Stroke::Backspace, session),
            (KeyCode::Char('j'), true) => self.strike(Stroke::Enter, session),
            (KeyCode::Char(_), true) => {}
            _ => {
                if let Some(stroke) = stroke(key, session) {
                    self.strike(stroke, session);
                }
            }
        }
    }

    /// A key that keeps repeating is held, so that its taps do not pile up.
    fn strike(&mut self, stroke: Stroke, session: &mut Session) {
        let now = Instant::now();
        let repeats = match self.last {
            Some((last, at, repeats)) if last == stroke && now - at > BURST_GAP => repeats + 1,
            _ => 0,
        };
        if repeats == 0 {
            self.last.inspect(|last| session.release(last.0));
        }
        self.last = Some((stroke, now, repeats));
        if repeats >= REPEATS_THAT_HOLD || stroke.is_switch() {
            session.press(stroke);
        } else {
            session.tap(stroke);
        }
    }

    pub fn let_go(&mut self, session: &mut Session, now: Instant) {
        if let Some((stroke, ..)) = self.last.take_if(|last| now > last.1 + REPEAT_GAP) {
            session.release(stroke);
        }
        session.is_fast_forward = self.fast_until.is_some_and(|until| now < until);
    }
}

fn stroke(key: KeyEvent, session: &Session) -> Option<Stroke> {
    let switch = |name: &str| {
        session
            .settings
            .arrows
            .stick()?
            .parse(name)
            .ok()
            .map(Stroke::Chord)
    };
    let stroke = match key.code {
        KeyCode::Char(name) if key.modifiers.contains(KeyModifiers::ALT) => {
            Stroke::Chord(Keys::SYMBOL | Keys::parse(&name.to_string()).ok()?)
        }
        KeyCode::Char(character) => Stroke::Character(basic::from_char(character)?),
        KeyCode::Enter => Stroke::Enter,
        KeyCode::Backspace => Stroke::Backspace,
        KeyCode::Delete => Stroke::Delete,
        KeyCode::Esc => Stroke::Break,
        KeyCode::Home => Stroke::Home,
        KeyCode::End => Stroke::End,
        KeyCode::Tab => Stroke::Edit,
        KeyCode::BackTab => Stroke::Chord(Keys::SHIFTS),
        KeyCode::Insert => switch("fire")?,
        KeyCode::Left => switch("left").unwrap_or(Stroke::Left),
        KeyCode::Right => switch("right").unwrap_or(Stroke::Right),
        KeyCode::Up => switch("up").unwrap_or(Stroke::Up),
        KeyCode::Down => switch("down").unwrap_or(Stroke::Down),
        _ => return None,
    };
    let is_chord = session.settings.authentic_keyboard && stroke.keys() != Keys::NONE;
    Some(if is_chord {
        Stroke::Chord(stroke.keys())
    } else {
        stroke
    })
}
