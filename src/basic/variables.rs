//! Reads BASIC's variables from the bytes that the machine stores.
//!
//! The top three bits of a variable's first byte give its kind, and the rest its first letter.

use super::escapes;
use super::number::{self, NUMBER_SIZE};

pub const END_MARK: u8 = 0x80;
pub(super) const STRING: u8 = 0x40;
pub(super) const NUMBER: u8 = 0x60;
const NUMBER_ARRAY: u8 = 0x80;
pub(super) const LONG_NAME: u8 = 0xA0;
const STRING_ARRAY: u8 = 0xC0;
const LOOP: u8 = 0xE0;
pub(super) const LETTER_BITS: u8 = 0x1F;
/// This bit marks the last character of a long name.
pub(super) const LAST_CHARACTER: u8 = 0x80;
/// An array's name and its length.
const ARRAY_HEADER_SIZE: usize = 3;

pub struct Variable<'a> {
    /// The name in lower case, with the `$` of a string.
    pub name: String,
    /// Empty unless the variable is an array. A string array's last dimension is its strings' length.
    pub dimensions: Vec<usize>,
    bytes: &'a [u8],
    /// For the variable of a FOR: its limit and step, and the line that it loops to.
    #[cfg_attr(not(feature = "window"), expect(dead_code))]
    pub looping: Option<String>,
}

#[derive(Default)]
pub struct Variables<'a> {
    pub all: Vec<Variable<'a>>,
    /// The offset of the first bytes that are not a variable.
    pub damage: Option<usize>,
}

/// The first byte of the array with this letter.
pub fn array_name(letter: u8, is_string: bool) -> u8 {
    letter & LETTER_BITS
        | if is_string {
            STRING_ARRAY
        } else {
            NUMBER_ARRAY
        }
}

/// The dimensions and elements of the array that starts with `first`, as SAVE stores them.
pub fn array(mut variables: &[u8], first: u8) -> Option<&[u8]> {
    loop {
        let start = variables;
        Variable::read(&mut variables)?;
        if start[0] == first {
            return start[..start.len() - variables.len()].get(ARRAY_HEADER_SIZE..);
        }
    }
}

/// Some DOSes store the byte that ends the variables in memory, and a tape does not.
pub fn without_end_mark(variables: &[u8]) -> &[u8] {
    let mut rest = variables;
    while rest != [END_MARK] {
        if Variable::read(&mut rest).is_none() {
            return variables;
        }
    }
    &variables[..variables.len() - 1]
}

fn number_text(bytes: &[u8]) -> String {
    bytes
        .first_chunk()
        .map_or_else(String::new, |bytes| number::format(number::decode(*bytes)))
}

/// Writes a string in quotes and with escapes, as in a listing.
fn string_text(mut bytes: &[u8]) -> String {
    let mut text = String::new();
    while !bytes.is_empty() {
        let (written, length) = escapes::escape_first(bytes);
        text += &written.replace('"', "\"\"");
        bytes = &bytes[length..];
    }
    format!("\"{text}\"")
}

fn word(rest: &mut &[u8]) -> Option<usize> {
    Some(u16::from_le_bytes(*rest.split_off(..2)?.first_chunk()?).into())
}

impl<'a> Variable<'a> {
    fn read(rest: &mut &'a [u8]) -> Option<Self> {
        let first = *rest.split_off_first()?;
        let letter = Some(b'`' + (first & LETTER_BITS)).filter(u8::is_ascii_lowercase)?;
        let (mut name, mut dimensions, mut looping) =
            (char::from(letter).to_string(), Vec::new(), None);
        let kind = first & !LETTER_BITS;
        name.extend(matches!(kind, STRING | STRING_ARRAY).then_some('$'));
        let bytes = match kind {
            NUMBER => rest.split_off(..NUMBER_SIZE)?,
            LONG_NAME => {
                let others =
                    rest.split_off(..=rest.iter().position(|code| code & LAST_CHARACTER != 0)?)?;
                name.extend(
                    others
                        .iter()
                        .map(|code| escapes::to_char(code & !LAST_CHARACTER).to_ascii_lowercase()),
                );
                rest.split_off(..NUMBER_SIZE)?
            }
            LOOP => {
                let (value, bounds) = rest.split_off(..3 * NUMBER_SIZE)?.split_at(NUMBER_SIZE);
                let (line, _statement) = (word(rest)?, rest.split_off_first()?);
                let [limit, step] = [bounds, &bounds[NUMBER_SIZE..]].map(number_text);
                looping = Some(format!("TO {limit} STEP {step}, in line {line}"));
                value
            }
            STRING => word(rest).and_then(|length| rest.split_off(..length))?,
            NUMBER_ARRAY | STRING_ARRAY => {
                let mut body = word(rest).and_then(|length| rest.split_off(..length))?;
                let count = *body.split_off_first().filter(|&&count| count > 0)?;
                dimensions = (0..count)
                    .map(|_| word(&mut body).filter(|&size| size > 0))
                    .collect::<Option<_>>()?;
                let element = if kind == NUMBER_ARRAY { NUMBER_SIZE } else { 1 };
                let size = dimensions
                    .iter()
                    .try_fold(element, |size, &more| size.checked_mul(more))?;
                Some(body).filter(|body| body.len() == size)?
            }
            _ => return None,
        };
        Some(Self {
            name,
            dimensions,
            bytes,
            looping,
        })
    }

    fn is_string(&self) -> bool {
        self.name.ends_with('$')
    }

    /// The name with any dimensions, such as `a`, `n$` or `d(2,5)`.
    pub fn title(&self) -> String {
        let sizes: Vec<String> = self.dimensions.iter().map(usize::to_string).collect();
        if sizes.is_empty() {
            self.name.clone()
        } else {
            format!("{}({})", self.name, sizes.join(","))
        }
    }

    /// The values that `subscripts` select. With fewer subscripts than dimensions, there may be
    /// several.
    pub fn values(&self, subscripts: &[usize]) -> Option<impl Iterator<Item = String>> {
        let is_plain_string = self.is_string() && self.dimensions.is_empty();
        let own_length = [self.bytes.len()];
        let dimensions = if is_plain_string {
            &own_length[..]
        } else {
            &self.dimensions
        };
        let mut bytes = self.bytes;
        for (&subscript, &size) in subscripts.iter().zip(dimensions.get(..subscripts.len())?) {
            bytes = bytes
                .chunks((bytes.len() / size.max(1)).max(1))
                .nth(subscript.checked_sub(1)?)?;
        }
        let (size, text): (usize, fn(&[u8]) -> String) = match dimensions.last() {
            Some(&length) if self.is_string() => (length, string_text),
            _ => (NUMBER_SIZE, number_text),
        };
        let count = (bytes.len() / size.max(1)).max(1);
        Some(
            (0..count)
                .map(move |index| text(&bytes[index * size..bytes.len().min((index + 1) * size)])),
        )
    }
}

impl<'a> Variables<'a> {
    pub fn read(bytes: &'a [u8]) -> Self {
        let (mut variables, mut rest) = (Self::default(), bytes);
        while rest.first() != Some(&END_MARK) {
            let offset = bytes.len() - rest.len();
            let Some(variable) = Variable::read(&mut rest) else {
                variables.damage = Some(offset);
                break;
            };
            variables.all.push(variable);
        }
        variables
    }
}

/// A variable as a person names it: `total`, `n$`, `d(3)`, or `d()` for a whole array.
#[derive(Clone)]
pub struct Reference {
    pub name: String,
    /// `None` if the reference has no brackets.
    pub subscripts: Option<Vec<usize>>,
}

impl Reference {
    pub fn parse(text: &str) -> Option<Self> {
        let (name, subscripts) = match text.split_once('(') {
            None => (text, None),
            Some((name, inside)) => {
                let numbers = inside.strip_suffix(')')?.split_terminator(',');
                (
                    name,
                    Some(
                        numbers
                            .map(|number| number.trim().parse().ok())
                            .collect::<Option<_>>()?,
                    ),
                )
            }
        };
        let letters = name.strip_suffix('$').unwrap_or(name);
        let is_name = letters.starts_with(char::is_alphabetic)
            && letters.bytes().all(|code| code.is_ascii_alphanumeric());
        is_name.then(|| Self {
            name: name.to_ascii_lowercase(),
            subscripts,
        })
    }

    /// A number and an array may share a name. Then the brackets tell which is meant.
    pub fn find<'a>(&self, variables: &'a Variables<'a>) -> Option<&'a Variable<'a>> {
        let named = variables
            .all
            .iter()
            .filter(|variable| variable.name == self.name);
        named.min_by_key(|variable| variable.dimensions.is_empty() == self.subscripts.is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::statements;

    #[test]
    fn any_bytes_are_read_as_variables_or_lines_without_a_panic() {
        let mut random = fastrand::Rng::with_seed(2068);
        for _ in 0..20_000 {
            // Small numbers make lengths and dimensions that fit.
            let byte = |_| {
                if random.bool() {
                    random.u8(..4)
                } else {
                    random.u8(..)
                }
            };
            let bytes: Vec<u8> = (0..40).map(byte).collect();
            let variables = Variables::read(&bytes);
            assert!(variables.damage.is_none_or(|offset| offset <= bytes.len()));
            for variable in &variables.all {
                assert!(variable.values(&[]).unwrap().count() > 0);
                [&[0][..], &[1], &[2, 1], &[1, 1, 9]]
                    .iter()
                    .for_each(|at| _ = variable.values(at).map(Iterator::count));
            }
            assert!(
                statements::lines(&bytes, Default::default())
                    .damage
                    .is_none_or(|offset| offset < bytes.len())
            );
        }
    }
}
