//! Reading the name of one of the host's keys in a script.

use anyhow::{Context, Result, bail};

use super::scanner::Scanner;
use crate::operator::typing::Stroke;
use crate::session::recorder::script_text::NAMED_STROKES;

pub fn read(scanner: &mut Scanner) -> Result<Stroke> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::{Keys, Stick};
    use crate::session::recorder::script_text::stroke_name;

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
            let name = stroke_name(stroke);
            let symbols = Default::default();
            let mut scanner = Scanner::new(&name, "".as_ref(), &symbols);
            assert_eq!((read(&mut scanner).unwrap(), scanner.rest()), (stroke, ""));
        }
    }
}
