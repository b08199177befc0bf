//! How a script names one of the host's keys.

use anyhow::{Context, Result, bail};

use super::words::Words;
use super::write::quote;
use crate::basic;
use crate::machine::Stick;
use crate::operator::typing::Stroke;

const NAMED: [(&str, Stroke); 11] = [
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

pub fn read(words: &mut Words) -> Result<Stroke> {
    if words.rest.starts_with('"') {
        let [code] = words.typed_text()?[..] else {
            bail!("a key is one character; `type` takes more");
        };
        return Ok(Stroke::of_code(code));
    }
    let name = words.word("a key")?;
    Ok(match name.to_ascii_lowercase().as_str() {
        "key" => Stroke::Chord(words.keys()?),
        "joystick" => Stroke::Chord(words.stick()?),
        "code" => Stroke::Character(words.number("a code", 0..=255)? as u8),
        lower => NAMED.iter().find(|named| named.0 == lower).map(|named| named.1).with_context(|| {
            let names = NAMED.map(|named| named.0).join(", ");
            format!("`{name}` is no key: give a character in quotes, key K, joystick N D, code N or one of {names}")
        })?,
    })
}

pub fn write(stroke: Stroke) -> String {
    match stroke {
        Stroke::Character(code @ b' '..=127) => quote(&basic::to_char(code).to_string()),
        Stroke::Character(code) => format!("code {code}"),
        Stroke::Chord(keys) => {
            let mut sticks = Stick::BOTH.iter().map(|stick| stick.names(keys)).zip(1..);
            match sticks.find(|(names, _)| !names.is_empty()) {
                Some((names, number)) => format!("joystick {number} {names}"),
                None => format!("key {}", keys.names()),
            }
        }
        _ => NAMED
            .iter()
            .filter(|named| named.1 == stroke)
            .map(|named| named.0)
            .collect(),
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
            .chain(NAMED.map(|named| named.1))
        {
            let mut words = Words {
                rest: &write(stroke),
                folder: "".as_ref(),
            };
            assert_eq!((read(&mut words).unwrap(), words.rest), (stroke, ""));
        }
    }
}
