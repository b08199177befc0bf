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

/// A variable borrows all its parts, since a debugger reads every variable after every statement.
#[derive(Clone, Copy)]
pub struct Variable<'a> {
    first: u8,
    rest_of_name: &'a [u8],
    /// An array's dimensions. A string array's last dimension is its strings' length.
    sizes: &'a [[u8; 2]],
    bytes: &'a [u8],
    /// For the variable of a FOR: its limit and step, and the line and statement that it loops to.
    looping: &'a [u8],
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
        if !(b'`' + (first & LETTER_BITS)).is_ascii_lowercase() {
            return None;
        }
        let (mut rest_of_name, mut sizes, mut looping): (&[u8], &[[u8; 2]], &[u8]) =
            (&[], &[], &[]);
        let bytes = match first & !LETTER_BITS {
            NUMBER => rest.split_off(..NUMBER_SIZE)?,
            LONG_NAME => {
                rest_of_name =
                    rest.split_off(..=rest.iter().position(|code| code & LAST_CHARACTER != 0)?)?;
                rest.split_off(..NUMBER_SIZE)?
            }
            LOOP => {
                let value = rest.split_off(..NUMBER_SIZE)?;
                looping = rest.split_off(..2 * NUMBER_SIZE + 3)?;
                value
            }
            STRING => word(rest).and_then(|length| rest.split_off(..length))?,
            kind @ (NUMBER_ARRAY | STRING_ARRAY) => {
                let mut body = word(rest).and_then(|length| rest.split_off(..length))?;
                let count = *body.split_off_first().filter(|&&count| count > 0)?;
                sizes = body.split_off(..2 * usize::from(count))?.as_chunks().0;
                let element = if kind == NUMBER_ARRAY { NUMBER_SIZE } else { 1 };
                let size = sizes.iter().try_fold(element, |size, &more| {
                    size.checked_mul(u16::from_le_bytes(more).into())
                })?;
                (body.len() == size && size > 0).then_some(body)?
            }
            _ => return None,
        };
        Some(Self {
            first,
            rest_of_name,
            sizes,
            bytes,
            looping,
        })
    }

    /// The variables in `bytes`, up to the end mark or to any damage.
    pub fn all(mut bytes: &'a [u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || Self::read(&mut bytes))
    }

    /// The name in lower case, with the `$` of a string.
    pub fn name(self) -> impl Iterator<Item = char> {
        let character = |code: &u8| escapes::to_char(code & !LAST_CHARACTER).to_ascii_lowercase();
        std::iter::once(char::from(b'`' + (self.first & LETTER_BITS)))
            .chain(self.rest_of_name.iter().map(character))
            .chain(self.is_string().then_some('$'))
    }

    /// None unless the variable is an array.
    pub fn dimensions(self) -> impl Iterator<Item = usize> {
        self.sizes
            .iter()
            .map(|&size| u16::from_le_bytes(size).into())
    }

    pub fn is_array(self) -> bool {
        !self.sizes.is_empty()
    }

    pub fn is_string(self) -> bool {
        matches!(self.first & !LETTER_BITS, STRING | STRING_ARRAY)
    }

    pub fn is_plain_string(self) -> bool {
        self.is_string() && !self.is_array()
    }

    /// The loop of a FOR variable as text, such as `TO 9 STEP 1, in line 20`.
    pub fn looping(self) -> Option<String> {
        let (bounds, mut rest) = self.looping.split_at_checked(2 * NUMBER_SIZE)?;
        let [limit, step] = [bounds, &bounds[NUMBER_SIZE..]].map(number_text);
        Some(format!(
            "TO {limit} STEP {step}, in line {}",
            word(&mut rest)?
        ))
    }

    /// The name with any dimensions, such as `a`, `n$` or `d(2,5)`.
    pub fn title(self) -> String {
        let sizes: Vec<String> = self.dimensions().map(|size| size.to_string()).collect();
        match self.name().collect::<String>() {
            name if sizes.is_empty() => name,
            name => format!("{name}({})", sizes.join(",")),
        }
    }

    /// The variable as rows of text. An array has a numbered row for each of its strings, or for
    /// each run of numbers along its last dimension.
    pub fn table(self) -> String {
        let values: Vec<String> = self.values(&[]).into_iter().flatten().collect();
        let sizes: Vec<usize> = self.dimensions().collect();
        let Some((&last, outer)) = sizes.split_last().filter(|(_, outer)| !outer.is_empty()) else {
            return format!("{} = {}\n", self.title(), values.join(", "));
        };
        let mut table = format!("{}\n", self.title());
        let per_row = if self.is_string() { 1 } else { last };
        for (mut index, row) in values.chunks(per_row).enumerate() {
            let mut subscripts = Vec::new();
            for size in outer.iter().rev() {
                subscripts.insert(0, (index % size + 1).to_string());
                index /= size;
            }
            table += &format!("  ({}) = {}\n", subscripts.join(","), row.join(", "));
        }
        table
    }

    /// The bytes that `subscripts` select. With fewer subscripts than dimensions, they hold several
    /// values. A plain string may have one subscript, for a character.
    pub fn select(self, subscripts: &[usize]) -> Option<&'a [u8]> {
        let string_length = self.is_plain_string().then_some(self.bytes.len());
        let mut sizes = self.dimensions().chain(string_length);
        subscripts.iter().try_fold(self.bytes, |bytes, subscript| {
            let mut parts = bytes.chunks((bytes.len() / sizes.next()?.max(1)).max(1));
            parts.nth(subscript.checked_sub(1)?)
        })
    }

    /// The variable's values as text.
    pub fn values(self, subscripts: &[usize]) -> Option<impl Iterator<Item = String> + use<'a>> {
        let bytes = self.select(subscripts)?;
        let (size, text): (usize, fn(&[u8]) -> String) = match self.dimensions().last() {
            length if self.is_string() => (length.unwrap_or(self.bytes.len()), string_text),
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
