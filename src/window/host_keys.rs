//! From the host's keyboard to the machine's.

use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

use crate::machine::{Keys, Stick};

/// The symbols that the host has keys of their own for, and the machine's key for each.
const SYMBOLS: [(&str, &str); 15] = [
    ("\"", "P"),
    ("'", "7"),
    (";", "O"),
    (":", "Z"),
    (",", "N"),
    (".", "M"),
    ("<", "R"),
    (">", "T"),
    ("/", "V"),
    ("?", "C"),
    ("-", "J"),
    ("_", "0"),
    ("=", "L"),
    ("+", "K"),
    ("*", "B"),
];

/// What one of the host's keys holds down.
#[derive(Clone, Copy)]
struct Chord {
    keys: Keys,
    /// The host's Shift went into choosing the character, so it is not also CAPS SHIFT.
    takes_shift: bool,
}

/// Keys are remembered by position, since their meaning may change while they are down.
#[derive(Default)]
pub struct HostKeys {
    down: Vec<(PhysicalKey, Chord)>,
    /// The joystick that the cursor keys work, if any.
    pub stick: Option<Stick>,
}

impl HostKeys {
    pub fn press(&mut self, position: PhysicalKey, meaning: &Key) {
        self.release(position);
        let switch = self
            .stick
            .and_then(|stick| stick.parse(stick_switch(position)?).ok());
        let switch = switch.map(|keys| Chord {
            keys,
            takes_shift: false,
        });
        self.down.extend(
            switch
                .or_else(|| chord(position, meaning))
                .map(|chord| (position, chord)),
        );
    }

    pub fn release(&mut self, position: PhysicalKey) {
        self.down.retain(|(held, _)| *held != position);
    }

    pub fn release_all(&mut self) {
        self.down.clear();
    }

    pub fn matrix(&self) -> Keys {
        let keys = self
            .down
            .iter()
            .fold(Keys::NONE, |keys, (_, chord)| keys | chord.keys);
        if self.down.iter().any(|(_, chord)| chord.takes_shift) {
            keys.without(Keys::CAPS)
        } else {
            keys
        }
    }
}

fn chord(position: PhysicalKey, meaning: &Key) -> Option<Chord> {
    let chord = |names: &str, takes_shift: bool| {
        Some(Chord {
            keys: Keys::parse(names).ok()?,
            takes_shift,
        })
    };
    // winit names positions after the US layout: `KeyA`, `Digit1`, `Numpad1`.
    let place = match position {
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(_) => String::new(),
    };
    let at_place = |prefix: &str| place.strip_prefix(prefix).filter(|name| name.len() == 1);
    if let Some(digit) = at_place("Numpad") {
        return chord(digit, true);
    }
    match meaning.as_ref() {
        Key::Named(named) => chord(named_key(named)?, false),
        Key::Character(text) if text.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
            chord(text, false)
        }
        Key::Character(text) if text.bytes().all(|byte| byte.is_ascii_digit()) => chord(text, true),
        _ if let Some(digit) = at_place("Digit") => chord(digit, false),
        Key::Character(text)
            if let Some((_, key)) = SYMBOLS.iter().find(|symbol| symbol.0 == text) =>
        {
            chord(&format!("SYMBOL+{key}"), true)
        }
        // A layout with another alphabet.
        _ => chord(at_place("Key")?, false),
    }
}

fn stick_switch(position: PhysicalKey) -> Option<&'static str> {
    let PhysicalKey::Code(code) = position else {
        return None;
    };
    Some(match code {
        KeyCode::ArrowUp => "up",
        KeyCode::ArrowDown => "down",
        KeyCode::ArrowLeft => "left",
        KeyCode::ArrowRight => "right",
        KeyCode::ControlRight | KeyCode::AltRight => "fire",
        _ => return None,
    })
}

fn named_key(key: NamedKey) -> Option<&'static str> {
    Some(match key {
        NamedKey::Enter => "ENTER",
        NamedKey::Space => "SPACE",
        NamedKey::Shift => "CAPS",
        NamedKey::Control | NamedKey::Alt => "SYMBOL",
        NamedKey::Tab => "CAPS+SYMBOL",
        NamedKey::Backspace | NamedKey::Delete => "CAPS+0",
        NamedKey::Escape => "CAPS+SPACE",
        NamedKey::ArrowLeft => "CAPS+5",
        NamedKey::ArrowDown => "CAPS+6",
        NamedKey::ArrowUp => "CAPS+7",
        NamedKey::ArrowRight => "CAPS+8",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {

    use super::*;

    const SHIFT: (KeyCode, Key) = (KeyCode::ShiftLeft, Key::Named(NamedKey::Shift));

    fn typed(code: KeyCode, text: &str) -> (KeyCode, Key) {
        (code, Key::Character(text.into()))
    }

    fn assert_holds(presses: &[(KeyCode, Key)], names: &str) {
        let mut host = HostKeys::default();
        presses
            .iter()
            .for_each(|(code, key)| host.press((*code).into(), key));
        assert_eq!(host.matrix(), Keys::parse(names).unwrap(), "{presses:?}");
        presses
            .iter()
            .for_each(|(code, _)| host.release((*code).into()));
        assert_eq!(host.matrix(), Keys::NONE);
    }

    #[test]
    fn letters_go_by_the_layout_or_else_by_position() {
        assert_holds(&[typed(KeyCode::KeyQ, "a")], "A");
        assert_holds(&[SHIFT, typed(KeyCode::KeyR, "R")], "CAPS+R");
        assert_holds(&[typed(KeyCode::KeyR, "к")], "R");
    }

    #[test]
    fn digits_work_on_any_layout_and_on_the_number_pad() {
        assert_holds(&[typed(KeyCode::Digit1, "&")], "1");
        assert_holds(&[SHIFT, typed(KeyCode::Digit1, "1")], "1");
        assert_holds(&[SHIFT, typed(KeyCode::Digit5, "%")], "CAPS+5");
        assert_holds(&[(KeyCode::Numpad4, Key::Named(NamedKey::ArrowLeft))], "4");
        assert_holds(
            &[(KeyCode::NumpadEnter, Key::Named(NamedKey::Enter))],
            "ENTER",
        );
    }

    #[test]
    fn a_shifted_symbol_does_not_hold_caps_shift() {
        assert_holds(&[SHIFT, typed(KeyCode::Quote, "\"")], "SYMBOL+P");
    }
}
