//! The machine's characters in plain text: zmakebas's backslash escapes, and a few of Unicode's.

use super::{ListingError, Place};

const UP_ARROW: u8 = 94;
const POUND: u8 = 96;
const COPYRIGHT: u8 = 127;
const FIRST_BLOCK: u8 = 128;
const FIRST_UDG: u8 = 144;

/// Control codes by name, with the number of operands that the text gives.
const CONTROLS: [(&str, u8, usize); 9] = [
    ("COMMA", 6, 0),
    ("INK", 16, 1),
    ("PAPER", 17, 1),
    ("FLASH", 18, 1),
    ("BRIGHT", 19, 1),
    ("INVERSE", 20, 1),
    ("OVER", 21, 1),
    ("AT", 22, 2),
    ("TAB", TAB, 1),
];
const TAB: u8 = 23;

/// One of the machine's characters.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    pub code: u8,
    /// An escaped character is only itself: never part of a keyword, number or quote.
    pub escaped: bool,
    pub place: Place,
}

impl Symbol {
    /// The character as written, unless it was escaped.
    pub fn plain(&self) -> Option<u8> {
        (!self.escaped).then_some(self.code)
    }
}

/// How a character of the font, codes 32 to 127, is shown as text.
pub fn to_char(code: u8) -> char {
    match code {
        POUND => '£',
        COPYRIGHT => '©',
        b' '..=b'~' => char::from(code),
        _ => char::REPLACEMENT_CHARACTER,
    }
}

fn from_char(character: char) -> Option<u8> {
    match character {
        ' '..='~' | '\t' => Some(character as u8),
        '£' => Some(POUND),
        '©' => Some(COPYRIGHT),
        '↑' => Some(UP_ARROW),
        '\u{A0}' => Some(b' '),
        '“' | '”' => Some(b'"'),
        '‘' | '’' => Some(b'\''),
        _ => None,
    }
}

/// A name for a tape header, with `?` for what the machine cannot show.
pub fn encode_name(name: &str) -> Vec<u8> {
    name.chars()
        .map(|character| {
            from_char(character)
                .filter(|&code| code >= b' ')
                .unwrap_or(b'?')
        })
        .collect()
}

/// Adds one row of a listing to `symbols`. Tells whether it ends in the `\` that joins the next.
pub(super) fn expand(
    text: &str,
    row: usize,
    symbols: &mut Vec<Symbol>,
) -> Result<bool, ListingError> {
    let characters: Vec<char> = text.chars().collect();
    let mut rest = &characters[..];
    while !rest.is_empty() {
        let place = Place {
            row,
            column: characters.len() - rest.len() + 1,
        };
        let single = |character: char| {
            let unknown = || place.error(format!("the TS 2068 has no character {character:?}"));
            from_char(character)
                .map(|code| vec![code])
                .ok_or_else(unknown)
        };
        let (codes, length) = match *rest {
            ['\\'] => return Ok(true),
            ['\\', '{', ..] => {
                let end = rest
                    .iter()
                    .position(|&c| c == '}')
                    .ok_or_else(|| place.error("`\\{` has no closing `}`"))?;
                let inside = String::from_iter(&rest[2..end]);
                let unknown = || {
                    place.error(format!(
                        "`\\{{{inside}}}` is not a byte from 0 to 255 or a control code"
                    ))
                };
                (braced(&inside).ok_or_else(unknown)?, end + 1)
            }
            ['\\', left, right, ..] if let Some(code) = block(left, right) => (vec![code], 3),
            ['\\', letter @ ('a'..='u' | 'A'..='U'), ..] => (
                vec![FIRST_UDG + letter.to_ascii_uppercase() as u8 - b'A'],
                2,
            ),
            ['\\', '*', ..] => (vec![COPYRIGHT], 2),
            ['\\', other, ..] => (single(other)?, 2),
            _ => (single(rest[0])?, 1),
        };
        symbols.extend(codes.into_iter().map(|code| Symbol {
            code,
            escaped: length > 1,
            place,
        }));
        rest = &rest[length..];
    }
    Ok(false)
}

/// A block graphic, drawn as its two columns.
fn block(left: char, right: char) -> Option<u8> {
    let column = |mark: char| {
        [(' ', 0), ('\'', 1), ('.', 4), (':', 5)]
            .into_iter()
            .find(|pair| pair.0 == mark)
    };
    Some(FIRST_BLOCK + 2 * column(left)?.1 + column(right)?.1)
}

fn braced(inside: &str) -> Option<Vec<u8>> {
    let byte = |text: &str| match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => u8::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    };
    let mut words = inside.split([' ', ',']).filter(|word| !word.is_empty());
    let first = words.next()?;
    let operands: Vec<u8> = words.map(byte).collect::<Option<_>>()?;
    if let Some(code) = byte(first) {
        return operands.is_empty().then(|| vec![code]);
    }
    let &(_, code, count) = CONTROLS
        .iter()
        .find(|control| control.0.eq_ignore_ascii_case(first))?;
    // TAB's operand is a word.
    let high_byte: &[u8] = if code == TAB { &[0] } else { &[] };
    (operands.len() == count).then(|| [&[code], &operands[..], high_byte].concat())
}
