//! From the host's keyboard to commands.
//!
//! Keys and positions have their W3C names, which winit and browsers both use.

use super::controls::{Control, Controller};
use crate::basic;
use crate::machine::Keys;
use crate::operator::typing::Stroke;
use crate::session::command::Terms;
use crate::session::settings::controls::{DOWN, FIRE, LEFT, RIGHT, UP};
use crate::session::{Command, Session};

/// What a key means in the user's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key<'a> {
    Character(&'a str),
    /// Such as `Enter`, `ArrowLeft` or `F3`.
    Named(&'a str),
    /// A dead key, with its symbol if the host tells that.
    Dead(Option<char>),
}

#[derive(Clone, Copy, Default)]
pub struct Modifiers {
    pub shift: bool,
    pub control: bool,
    /// A Mac's Command key.
    pub command: bool,
}

pub struct KeyPress<'a> {
    /// Named after the US layout, such as `KeyA`, `Digit1` or `Numpad1`.
    pub position: &'a str,
    pub key: Key<'a>,
    pub modifiers: Modifiers,
    pub is_repeat: bool,
}

/// Keys are remembered by position, since their meaning may change while they are down.
#[derive(Default)]
pub struct HostKeys {
    down: Vec<(String, Command)>,
    /// A dead key's symbol is typed at once, so the space that usually follows it is ignored.
    follows_dead_key: bool,
}

impl HostKeys {
    /// The command of the key that is down at this position.
    pub fn held_at(&self, position: &str) -> Option<&Command> {
        let held = self.down.iter().find(|held| held.0 == position)?;
        Some(&held.1)
    }

    pub fn press(&mut self, press: &KeyPress, session: &Session) -> Option<Command> {
        if let Some(held) = self.held_at(press.position) {
            let repeats = matches!(
                held,
                Command::Press(_) | Command::PressControl(_) | Command::Debug(_)
            );
            return repeats.then(|| held.clone());
        }
        // This repeat is from a key that was pressed in another window.
        if press.is_repeat {
            return None;
        }
        let command = self.command_of(press, session)?;
        self.down.push((press.position.into(), command.clone()));
        Some(command)
    }

    /// Gives the command that ends the key's own, unless another key with that command is still down.
    pub fn release(&mut self, position: &str) -> Option<Command> {
        let index = self.down.iter().position(|held| held.0 == position)?;
        let (_, command) = self.down.remove(index);
        let is_still_held = self.down.iter().any(|held| held.1 == command);
        if is_still_held {
            None
        } else {
            command.on_release()
        }
    }

    pub fn release_all(&mut self) -> Vec<Command> {
        self.down
            .drain(..)
            .filter_map(|(_, command)| command.on_release())
            .collect()
    }

    fn holds_symbol_shift(&self) -> bool {
        let symbol_shift = Command::Press(Stroke::Chord(Keys::SYMBOL));
        self.down.iter().any(|held| held.1 == symbol_shift)
    }

    fn holds_joystick(&self, session: &Session) -> bool {
        self.down.iter().any(|held| match held.1 {
            Command::PressControl(control) => session
                .keys_for(control)
                .is_some_and(|keys| keys.without_sticks() != keys),
            _ => false,
        })
    }

    fn command_of(&mut self, press: &KeyPress, session: &Session) -> Option<Command> {
        let (position, key, settings) =
            (KeyPosition(press.position), press.key, session.settings());
        let terms = Terms::of(session);
        let is_firing = self.holds_joystick(session) || self.held_at("ControlRight").is_some();
        let has_control = if terms.is_mac() {
            press.modifiers.command
        } else {
            press.modifiers.control && terms.has_control() && !is_firing
        };
        let has_shift = press.modifiers.shift;
        if let Some(command) = shortcut_name(position, key)
            .and_then(|name| terms.command_of_key(&name, has_control, has_shift))
        {
            return Some(command);
        }
        let follows_dead_key = self.follows_dead_key;
        if key != Key::Named("Shift") {
            self.follows_dead_key = matches!(key, Key::Dead(_));
        }
        let stroke = match control_at(position) {
            Some(control)
                if session.keys_for(control).is_some() || control.input != FIRE && !has_control =>
            {
                return Some(Command::PressControl(control));
            }
            _ if has_control || follows_dead_key && key == Key::Character(" ") => return None,
            _ if settings.authentic_keyboard
                || self.holds_symbol_shift() && takes_symbol_shift(key) =>
            {
                authentic_stroke(position, key, has_shift)?
            }
            _ => pc_stroke(position, key)?,
        };
        Some(Command::Press(stroke))
    }
}

fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Whether Alt makes the key one of the machine's own. Some layouts need Alt for their symbols.
fn takes_symbol_shift(key: Key) -> bool {
    match key {
        Key::Character(text) => is_plain(text),
        Key::Named(name) => !["Enter", "Backspace", "Tab", "Escape"].contains(&name),
        Key::Dead(_) => true,
    }
}

#[derive(Clone, Copy)]
struct KeyPosition<'a>(&'a str);

impl KeyPosition<'_> {
    fn after(&self, prefix: &str) -> Option<&str> {
        self.0.strip_prefix(prefix).filter(|name| name.len() == 1)
    }

    /// The US layout's letter or digit here, for a key whose own character the 2068 lacks.
    fn letter_or_digit(&self) -> Option<&str> {
        self.after("Key").or(self.after("Digit"))
    }
}

/// The key as a shortcut names it.
fn shortcut_name(position: KeyPosition, key: Key) -> Option<String> {
    Some(match key {
        Key::Named(name) if position.after("Numpad").is_none() => name.replace("Arrow", ""),
        Key::Character(text) if is_plain(text) => text.to_ascii_uppercase(),
        _ => position.letter_or_digit()?.to_string(),
    })
}

fn pc_stroke(position: KeyPosition, key: Key) -> Option<Stroke> {
    let of_text = |text: &str| basic::from_char(text.chars().next()?).map(Stroke::Character);
    if let Some(digit) = position.after("Numpad") {
        return of_text(digit);
    }
    Some(match key {
        Key::Character(text) => {
            let by_position = || match position.letter_or_digit()? {
                name if text.chars().any(char::is_uppercase) => of_text(name),
                name => of_text(&name.to_ascii_lowercase()),
            };
            match of_text(text) {
                None if text.chars().all(char::is_alphabetic) => by_position()?,
                stroke => stroke?,
            }
        }
        Key::Dead(Some('¨')) => Stroke::Character(b'"'),
        Key::Dead(Some('´')) => Stroke::Character(b'\''),
        Key::Dead(Some(symbol)) => Stroke::Character(basic::from_char(symbol)?),
        Key::Named("Shift") => Stroke::Chord(Keys::CAPS),
        Key::Named("Alt") => Stroke::Chord(Keys::SYMBOL),
        Key::Named("Enter") => Stroke::Enter,
        Key::Named("Backspace") => Stroke::Backspace,
        Key::Named("Delete") => Stroke::Delete,
        Key::Named("Escape") => Stroke::Break,
        Key::Named("Tab") => Stroke::Edit,
        Key::Named("Home") => Stroke::Home,
        Key::Named("End") => Stroke::End,
        Key::Named("ArrowLeft") => Stroke::Left,
        Key::Named("ArrowRight") => Stroke::Right,
        Key::Named("ArrowUp") => Stroke::Up,
        Key::Named("ArrowDown") => Stroke::Down,
        _ => return None,
    })
}

fn authentic_stroke(position: KeyPosition, key: Key, has_shift: bool) -> Option<Stroke> {
    let named = |name: &str| Keys::parse(name).ok();
    let keys = match (key, pc_stroke(position, key)) {
        (Key::Named("Control"), _) => Keys::SYMBOL,
        (Key::Named("Tab"), _) => Keys::SHIFTS,
        // The host's Shift went into choosing this digit, so it is not also CAPS SHIFT.
        (_, digit @ Some(Stroke::Character(b'0'..=b'9'))) if has_shift => return digit,
        _ if let Some(digit) = position.after("Digit") => named(digit)?,
        (_, Some(Stroke::Character(code))) if code.is_ascii_alphabetic() => {
            named(&char::from(code).to_string())?
        }
        (_, Some(stroke)) if stroke.keys() == Keys::NONE => return Some(stroke),
        (_, stroke) => stroke?.keys(),
    };
    Some(Stroke::Chord(keys))
}

fn control_at(position: KeyPosition) -> Option<Control> {
    Some(Controller::Keyboard.control(match position.0 {
        "ArrowUp" => UP,
        "ArrowDown" => DOWN,
        "ArrowLeft" => LEFT,
        "ArrowRight" => RIGHT,
        "ControlRight" | "AltRight" => FIRE,
        _ => return None,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chord(names: &str) -> Option<Stroke> {
        Some(Stroke::Chord(Keys::named(names)))
    }

    fn character(code: u8) -> Option<Stroke> {
        Some(Stroke::Character(code))
    }

    #[test]
    fn pc_keys_go_by_the_layout_or_else_by_position() {
        for (code, key, stroke) in [
            ("KeyQ", Key::Character("a"), character(b'a')),
            ("Digit2", Key::Character("\""), character(b'"')),
            ("Digit3", Key::Character("£"), character(96)),
            ("KeyR", Key::Character("К"), character(b'R')),
            ("Digit2", Key::Character("é"), character(b'2')),
            ("KeyE", Key::Character("€"), None),
            ("Backquote", Key::Dead(Some('^')), character(b'^')),
            ("Numpad4", Key::Named("ArrowLeft"), character(b'4')),
        ] {
            assert_eq!(pc_stroke(KeyPosition(code), key), stroke, "{key:?}");
        }
    }

    #[test]
    fn the_machines_own_keys_leave_the_shifts_to_the_machine() {
        for (code, key, has_shift, stroke) in [
            ("KeyQ", Key::Character("A"), true, chord("A")),
            ("KeyR", Key::Character("к"), false, chord("R")),
            ("Digit5", Key::Character("%"), true, chord("5")),
            ("Digit5", Key::Character("5"), false, chord("5")),
            ("Digit1", Key::Character("&"), false, chord("1")),
            ("Digit1", Key::Character("1"), true, character(b'1')),
            ("Quote", Key::Character("\""), true, chord("SYMBOL+P")),
            ("Backspace", Key::Named("Backspace"), false, chord("CAPS+0")),
        ] {
            assert_eq!(
                authentic_stroke(KeyPosition(code), key, has_shift),
                stroke,
                "{key:?}"
            );
        }
    }
}
