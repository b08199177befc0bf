//! The machine's characters in plain text: zmakebas's backslash escapes, and a few of Unicode's.

use super::errors::{ListingError, Position};
use super::number::{self, NUMBER_MARK, NUMBER_SIZE};
use super::program::END_OF_LINE;
use super::tokens::{LESS_OR_EQUAL, MORE_OR_EQUAL, NOT_EQUAL};

const UP_ARROW: u8 = 94;
const POUND: u8 = 96;
const COPYRIGHT: u8 = 127;
const FIRST_BLOCK: u8 = 128;
const FIRST_UDG: u8 = 144;
const LAST_UDG: u8 = 164;
/// The mark that draws one column of a block graphic in an escape, and that column's bits.
const BLOCK_COLUMNS: [(char, u8); 4] = [(' ', 0), ('\'', 1), ('.', 4), (':', 5)];

/// Unicode's block elements, in the order of the machine's block graphics.
pub const BLOCKS: &str = " ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█";

/// Control codes by name, with the number of operands that the text gives.
const CONTROLS: [(&str, u8, usize); 10] = [
    ("COMMA", 6, 0),
    ("INK", 16, 1),
    ("PAPER", 17, 1),
    ("FLASH", 18, 1),
    ("BRIGHT", 19, 1),
    ("INVERSE", 20, 1),
    ("OVER", 21, 1),
    ("AT", 22, 2),
    ("TAB", TAB, 1),
    ("ENTER", END_OF_LINE, 0),
];
const TAB: u8 = 23;
/// Starts zmakebas+'s escape for the hidden bytes of a number.
const NUMBER: &str = "NUMBER";
/// In a name, a code that is not in the font is this private-use character plus the code.
const FIRST_PRIVATE_CHARACTER: u32 = 0xE000;

/// One of the machine's characters, with where and how the listing wrote it.
#[derive(Clone, Copy)]
pub(super) struct SourceChar {
    pub code: u8,
    /// An escaped character is never part of a keyword or a number, and is never a quote.
    pub escaped: bool,
    /// The character was written as `\{ENTER}`, and not by its code.
    pub is_named_enter: bool,
    pub position: Position,
}

impl SourceChar {
    /// The character's code, unless it was escaped.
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

/// A name as text, a character for each byte.
pub fn to_text(codes: &[u8]) -> String {
    codes.iter().copied().map(to_char).collect()
}

pub fn from_char(character: char) -> Option<u8> {
    match character {
        ' '..='~' | '\t' => Some(character as u8),
        '−' | '–' | '—' | '‐' | '‑' => Some(b'-'),
        '£' => Some(POUND),
        '©' => Some(COPYRIGHT),
        '↑' => Some(UP_ARROW),
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => Some(b' '),
        '“' | '”' | '„' | '″' => Some(b'"'),
        '‘' | '’' => Some(b'\''),
        _ => None,
    }
}

/// As [`from_char`], but also for the block graphics and the signs that have no key of their own.
fn from_listing_char(character: char) -> Option<u8> {
    let block = || BLOCKS.chars().position(|block| block == character);
    match character {
        '≤' => Some(LESS_OR_EQUAL),
        '≥' => Some(MORE_OR_EQUAL),
        '≠' => Some(NOT_EQUAL),
        _ => from_char(character).or_else(|| Some(FIRST_BLOCK + block()? as u8)),
    }
}

/// The character that `encode_name` turns into `code`.
pub(super) fn name_character(code: u8) -> char {
    match code {
        b' '..=COPYRIGHT => to_char(code),
        _ => char::from_u32(FIRST_PRIVATE_CHARACTER + u32::from(code)).unwrap_or('?'),
    }
}

/// Encodes a name for a tape header, with `?` for each character that the machine lacks.
pub fn encode_name(name: &str) -> Vec<u8> {
    name.chars()
        .map(|character| {
            let private = u32::from(character).wrapping_sub(FIRST_PRIVATE_CHARACTER);
            from_char(character)
                .filter(|&code| code >= b' ')
                .or(private.try_into().ok())
                .unwrap_or(b'?')
        })
        .collect()
}

/// Expands the escapes in one row of a listing, and appends it to `symbols` without any final `\`.
pub(super) fn expand(
    text: &str,
    row: usize,
    symbols: &mut Vec<SourceChar>,
) -> Result<(), ListingError> {
    let characters: Vec<char> = text.chars().collect();
    let mut rest = &characters[..];
    while !rest.is_empty() {
        let position = Position {
            row,
            column: characters.len() - rest.len() + 1,
        };
        let single = |character: char| {
            let unknown = || position.error(format!("the TS 2068 has no character {character:?}"));
            from_listing_char(character)
                .map(|code| vec![code])
                .ok_or_else(unknown)
        };
        let (codes, length) = match *rest {
            ['\\'] => break,
            ['\u{200B}' | '\u{FEFF}' | '\u{AD}', ..] => (Vec::new(), 1),
            ['…', ..] => (b"...".into(), 1),
            ['\\', '#', a, b, c, ..] if let Ok(code) = String::from_iter([a, b, c]).parse() => {
                (vec![code], 5)
            }
            ['\\', '{', ..] => {
                let end = rest
                    .iter()
                    .position(|&c| c == '}')
                    .ok_or_else(|| position.error("`\\{` has no closing `}`"))?;
                let inside = String::from_iter(&rest[2..end]);
                let unknown = || {
                    let wanted = match number_operand(&inside) {
                        Some(_) => "a number up to 1.7E38, or 0x and ten hex digits",
                        None => "a byte from 0 to 255 or a control code",
                    };
                    position.error(format!("`\\{{{inside}}}` is not {wanted}"))
                };
                (parse_braced(&inside).ok_or_else(unknown)?, end + 1)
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
        let is_named_enter = codes == [END_OF_LINE] && matches!(rest, [_, '{', 'E' | 'e', ..]);
        symbols.extend(codes.into_iter().map(|code| SourceChar {
            code,
            escaped: length > 1,
            is_named_enter,
            position,
        }));
        rest = &rest[length..];
    }
    Ok(())
}

/// The code of the block graphic whose two columns are drawn by these marks.
fn block(left: char, right: char) -> Option<u8> {
    let column = |mark: char| BLOCK_COLUMNS.into_iter().find(|pair| pair.0 == mark);
    Some(FIRST_BLOCK + 2 * column(left)?.1 + column(right)?.1)
}

/// Parses BASin's short control codes, such as `i6p1` for INK 6 and PAPER 1, or `vi` for INVERSE 1.
fn basin_controls(inside: &str) -> Option<Vec<u8>> {
    let (pairs, []) = inside.as_bytes().as_chunks() else {
        return None;
    };
    let control = |&[letter, value]: &[u8; 2]| {
        let code = CONTROLS[1 + b"ipfbvo".iter().position(|&known| known == letter)?].1;
        match (letter, value) {
            (b'v', b'i' | b'n') => Some([code, u8::from(value == b'i')]),
            (_, b'0'..=b'9') => Some([code, value - b'0']),
            _ => None,
        }
    };
    let controls: Option<Vec<[u8; 2]>> = pairs.iter().map(control).collect();
    controls
        .filter(|controls| !controls.is_empty())
        .map(Vec::into_flattened)
}

fn hex_digits(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or(text.strip_prefix("0X"))
}

/// The value in the text of a `\{NUMBER n}` escape.
fn number_operand(inside: &str) -> Option<&str> {
    let (word, operand) = inside.split_at_checked(NUMBER.len())?;
    word.eq_ignore_ascii_case(NUMBER).then(|| operand.trim())
}

fn parse_hidden_bytes(digits: &str) -> Option<Vec<u8>> {
    if digits.len() != 2 * NUMBER_SIZE {
        return None;
    }
    let value = u64::from_str_radix(digits, 16).ok()?;
    Some([&[NUMBER_MARK], &value.to_be_bytes()[8 - NUMBER_SIZE..]].concat())
}

fn parse_braced(inside: &str) -> Option<Vec<u8>> {
    let operand = number_operand(inside);
    if let Some(digits) = inside.strip_prefix('=').or(operand.and_then(hex_digits)) {
        return parse_hidden_bytes(digits);
    }
    if let Some(decimal) = operand {
        let value = number::encode_signed(decimal.parse().ok()?)?;
        return Some([&[NUMBER_MARK], &value[..]].concat());
    }
    if let Some(controls) = basin_controls(inside) {
        return Some(controls);
    }
    let byte = |text: &str| match hex_digits(text) {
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
    // TAB's operand is stored in two bytes.
    let high_byte: &[u8] = if code == TAB { &[0] } else { &[] };
    (operands.len() == count).then(|| [&[code], &operands[..], high_byte].concat())
}

/// Returns the text for the first character in `bytes`, and how many bytes that text stands for.
pub(super) fn escape_first(bytes: &[u8]) -> (String, usize) {
    let control = CONTROLS
        .iter()
        .find(|control| control.1 == bytes[0] && control.2 > 0);
    let text = match (control, bytes) {
        (Some((name, TAB, _)), [_, column, 0, ..]) => return (format!("\\{{{name} {column}}}"), 3),
        (Some((name, _, 2)), [_, row, column, ..]) => {
            return (format!("\\{{{name} {row},{column}}}"), 3);
        }
        (Some((name, ..TAB, 1)), [_, value @ ..=9, ..]) => {
            return (format!("\\{{{name} {value}}}"), 2);
        }
        (_, [b'\\', ..]) => "\\\\".to_string(),
        (_, [COPYRIGHT, ..]) => "\\*".to_string(),
        (_, [code @ b' '..COPYRIGHT, ..]) => char::from(*code).to_string(),
        (_, [code @ FIRST_BLOCK..FIRST_UDG, ..]) => {
            let column = |bits: u8| {
                BLOCK_COLUMNS
                    .iter()
                    .find(|column| column.1 == bits & 5)
                    .map_or(' ', |column| column.0)
            };
            format!("\\{}{}", column(code >> 1), column(*code))
        }
        (_, [code @ FIRST_UDG..=LAST_UDG, ..]) => {
            format!("\\{}", char::from(code - FIRST_UDG + b'a'))
        }
        _ => escape_as_numbers(&bytes[..1]),
    };
    (text, 1)
}

pub(super) fn escape_as_numbers(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("\\{{{byte}}}")).collect()
}

pub(super) fn hidden_number(value: &[u8]) -> String {
    let digits: String = value.iter().map(|byte| format!("{byte:02X}")).collect();
    format!("\\{{={digits}}}")
}
