//! The name of one of the host's keys in a script.

use anyhow::{Context, Result, bail};

use super::argument::{Argument, quote};
use super::scanner::Scanner;
use crate::basic;
use crate::machine::Stick;
use crate::operator::typing::Stroke;

/// The keys that a script names with one word.
const NAMED_STROKES: [(&str, Stroke); 11] = [
    ("enter", Stroke::Enter),
    ("backspace", Stroke::Backspace),
    ("delete", Stroke::Delete),
    ("left", Stroke::Left),
    ("right", Stroke::Right),
    ("up", Stroke::Up),
    ("down", Stroke::Down),
    ("home", Stroke::Home),
    ("end", Stroke::End),
    ("edit", Stroke::Edit),
    ("break", Stroke::Break),
];

impl Argument for Stroke {
    fn read(scanner: &mut Scanner) -> Result<Self> {
        if scanner.rest().starts_with('"') {
            let [code] = scanner.typed_text()?[..] else {
                bail!("a key is one character; `type` takes more");
            };
            return Ok(Stroke::of_code(code));
        }
        let name = scanner.word("a key")?;
        Ok(match name.to_ascii_lowercase().as_str() {
        "key" => Stroke::Chord(scanner.keys()?),
        "joystick" => Stroke::Chord(scanner.stick()?),
        "code" => Stroke::Character(scanner.number("a code", 0..=255)? as u8),
        lower => NAMED_STROKES.iter().find(|named| named.0 == lower).map(|named| named.1).with_context(|| {
            let names = NAMED_STROKES.map(|named| named.0).join(", ");
            format!("`{name}` is no key: give a character in quotes, key K, joystick N D, code N or one of {names}")
        })?,
    })
    }

    fn write(&self) -> String {
        match *self {
            Stroke::Character(code @ b' '..=127) => quote(&basic::to_char(code).to_string()),
            Stroke::Character(code) => format!("code {code}"),
            Stroke::Chord(keys) => {
                let mut sticks = Stick::ALL
                    .iter()
                    .map(|stick| (stick.names(keys), stick.name()));
                match sticks.find(|(names, _)| !names.is_empty()) {
                    Some((names, stick)) => format!("joystick {stick} {names}"),
                    None => format!("key {}", keys.names()),
                }
            }
            _ => NAMED_STROKES
                .iter()
                .filter(|named| named.1 == *self)
                .map(|named| named.0)
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Keys;

    #[test]
    fn every_stroke_reads_back_as_it_was_written() {
        let chords = [
            Keys::named("SYMBOL+P"),
            Keys::CAPS,
            Stick::Two.parse("up+fire").unwrap(),
        ];
        let characters = (0..=255).map(Stroke::Character);
        for stroke in characters
            .chain(chords.map(Stroke::Chord))
            .chain(NAMED_STROKES.map(|named| named.1))
        {
            let name = stroke.write();
            let symbols = Default::default();
            let mut scanner = Scanner::new(&name, "".as_ref(), &symbols);
            assert_eq!(
                (Stroke::read(&mut scanner).unwrap(), scanner.rest()),
                (stroke, "")
            );
        }
    }
}
