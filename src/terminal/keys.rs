//! From a terminal's keys to commands. A terminal reports only presses, and repeats a held key.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::basic;
use crate::machine::Keys;
use crate::operator::typing::Stroke;
use crate::session::command::Terms;
use crate::session::input::controls::Controller;
use crate::session::settings::controls::{DOWN, FIRE, LEFT, RIGHT, UP};
use crate::session::{Command, Session};

const OWN_KEYS: [[&str; 2]; 3] = [
    ["Ctrl+C", "Quit"],
    ["Escape", "BREAK"],
    ["Tab", "Edit the current line"],
];

/// Repeats come closer together than this, so a key that has not come for so long is up.
const REPEAT_GAP: Duration = Duration::from_millis(120);
/// Keys that come closer than this are a burst of text, not repeats.
const BURST_GAP: Duration = Duration::from_millis(8);
/// More quick presses of one key than anybody types.
const REPEATS_THAT_HOLD: u32 = 6;
const FAST_FORWARD_TIME: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct TerminalKeys {
    /// The last key, when it came, and how often it has repeated.
    last: Option<(Stroke, Duration, u32)>,
    fast_forward_until: Option<Duration>,
}

/// A line for each key, to show beside the screen.
pub fn help(session: &Session) -> Vec<String> {
    let terms = Terms::of(session);
    let mut rows: Vec<[String; 2]> = Vec::new();
    for row in terms.rows().filter(|row| row.is_offered(session)) {
        // Ctrl+C quits too, and a message names each of the other keys when it is of use.
        if !matches!(
            row.command,
            Command::Quit | Command::ChooseFile(_) | Command::AcceptOffer | Command::Undo
        ) {
            rows.extend(
                terms
                    .shortcut(&row.command)
                    .map(|key| [key, row.label.into()]),
            );
        }
    }
    rows.sort_by_key(|[key, _]| (key.len(), key.clone()));
    rows.splice(..0, OWN_KEYS.map(|row| row.map(String::from)));
    rows.iter()
        .map(|[key, label]| format!("{key:9}{label}"))
        .collect()
}

impl TerminalKeys {
    pub fn press(&mut self, key: KeyEvent, session: &mut Session, now: Duration) {
        match command_of(without_alt_graph(key), session) {
            Some(Command::Press(stroke)) => self.strike(stroke, session, now),
            // No release will come to end these two, so each press has a fixed effect.
            Some(Command::Rewind) => session.apply(Command::RewindSeconds(1)),
            Some(Command::FastForward) => {
                self.fast_forward_until = Some(now + FAST_FORWARD_TIME);
                session.apply(Command::FastForward);
            }
            Some(command) => session.apply(command),
            None => {}
        }
    }

    /// A key that keeps repeating counts as held, so that its taps do not pile up.
    fn strike(&mut self, stroke: Stroke, session: &mut Session, now: Duration) {
        let repeats = match self.last {
            Some((last, at, repeats)) if last == stroke && now - at > BURST_GAP => repeats + 1,
            _ => 0,
        };
        if repeats == 0
            && let Some((last, ..)) = self.last
        {
            session.apply(Command::Release(last));
        }
        self.last = Some((stroke, now, repeats));
        let is_held = repeats >= REPEATS_THAT_HOLD || stroke.is_switch();
        session.apply(if is_held {
            Command::Press(stroke)
        } else {
            Command::Tap(stroke)
        });
    }

    /// Releases the keys that have stopped repeating.
    pub fn release_idle_keys(&mut self, session: &mut Session, now: Duration) {
        if let Some((stroke, ..)) = self.last.take_if(|last| now > last.1 + REPEAT_GAP) {
            session.apply(Command::Release(stroke));
        }
        if self
            .fast_forward_until
            .take_if(|until| now >= *until)
            .is_some()
        {
            session.apply(Command::EndFastForward);
        }
    }
}

/// Windows reports a symbol that was typed with AltGr as one with Ctrl and Alt.
fn without_alt_graph(key: KeyEvent) -> KeyEvent {
    let has_both = key
        .modifiers
        .contains(KeyModifiers::CONTROL | KeyModifiers::ALT);
    match key.code {
        KeyCode::Char(symbol) if has_both && !symbol.is_ascii_alphanumeric() => key.code.into(),
        _ => key,
    }
}

fn command_of(key: KeyEvent, session: &Session) -> Option<Command> {
    let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
    let name = match (key.code, has_control) {
        (KeyCode::Char('c'), true) => return Some(Command::Quit),
        // Some terminals send these for Backspace and Enter.
        (KeyCode::Char('h'), true) => return Some(Command::Press(Stroke::Backspace)),
        (KeyCode::Char('j'), true) => return Some(Command::Press(Stroke::Enter)),
        (KeyCode::Char(letter), true) => letter.to_uppercase().to_string(),
        (KeyCode::PageUp | KeyCode::PageDown, _) => format!("{:?}", key.code),
        (KeyCode::F(number), _) => format!("F{number}"),
        _ => return stroke(key, session).map(Command::Press),
    };
    Terms::of(session).command_of_key(&name, has_control, false)
}

fn stroke(key: KeyEvent, session: &Session) -> Option<Stroke> {
    let control = |input| session.stroke_for(Controller::Keyboard.control(input));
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
        KeyCode::Insert => control(FIRE)?,
        KeyCode::Left => control(LEFT)?,
        KeyCode::Right => control(RIGHT)?,
        KeyCode::Up => control(UP)?,
        KeyCode::Down => control(DOWN)?,
        _ => return None,
    };
    let is_chord = session.settings().authentic_keyboard && stroke.keys() != Keys::NONE;
    Some(if is_chord {
        Stroke::Chord(stroke.keys())
    } else {
        stroke
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_symbol_typed_with_alt_graph_is_no_shortcut() {
        let with_both = |character| {
            let both = KeyModifiers::CONTROL | KeyModifiers::ALT;
            KeyEvent::new(KeyCode::Char(character), both)
        };
        assert_eq!(without_alt_graph(with_both('@')), KeyCode::Char('@').into());
        assert_eq!(without_alt_graph(with_both('c')), with_both('c'));
    }
}
