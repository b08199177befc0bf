//! Machine code in Intel HEX: rows of hexadecimal digits, each with an address and a checksum.

use anyhow::{Context, Result, bail, ensure};

use super::{limits, text};

const MEMORY_SIZE: usize = 0x10000;
/// Enough for a byte order mark, some blank rows and the shortest record, even in UTF-16.
const SAMPLE_SIZE: usize = 64;
const SHORTEST_RECORD: usize = 10;

const DATA: u8 = 0;
const END: u8 = 1;
const SEGMENT: u8 = 2;
const SEGMENTED_START: u8 = 3;
const HIGH_WORD: u8 = 4;
const LINEAR_START: u8 = 5;

/// Bytes for some of memory's addresses.
pub struct MachineCode {
    /// One for each address.
    pub memory: Vec<Option<u8>>,
    /// Where to run it from, if the file says.
    pub start: Option<u16>,
}

impl MachineCode {
    pub fn new(start: Option<u16>) -> Self {
        Self {
            memory: vec![None; MEMORY_SIZE],
            start,
        }
    }

    pub fn put(&mut self, address: usize, bytes: &[u8]) -> Result<()> {
        let size = bytes.len();
        let place = self
            .memory
            .get_mut(address..)
            .and_then(|rest| rest.get_mut(..size));
        let place = place
            .with_context(|| format!("{size} bytes do not fit in memory from address {address}"))?;
        place
            .iter_mut()
            .zip(bytes)
            .for_each(|(cell, &byte)| *cell = Some(byte));
        Ok(())
    }
}

pub fn is_intel_hex(bytes: &[u8]) -> bool {
    let start = text::decode(&bytes[..bytes.len().min(SAMPLE_SIZE)]);
    let digits = start
        .trim_start()
        .strip_prefix(':')
        .and_then(|rest| rest.get(..SHORTEST_RECORD));
    digits.is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
        && text::is_text(bytes)
}

pub fn read(bytes: &[u8]) -> Result<MachineCode> {
    if bytes.len() > limits::TEXT {
        return Err(limits::exceeded(limits::TEXT)).context("cannot read it as Intel HEX");
    }
    let (mut code, mut base) = (MachineCode::new(None), 0);
    for (record, row) in text::decode(bytes).lines().map(str::trim).zip(1_usize..) {
        if !record.is_empty()
            && add_record(record, &mut code, &mut base).with_context(|| format!("row {row}"))?
                == END
        {
            return Ok(code);
        }
    }
    bail!("it is cut short: it has no end record")
}

/// Gives the record's type. `base` is what earlier records have said to add to each address.
fn add_record(record: &str, code: &mut MachineCode, base: &mut usize) -> Result<u8> {
    let bytes = bytes_of(record).context("a record is a colon and pairs of hexadecimal digits")?;
    let (address, kind, data) = match bytes[..] {
        [count, high, low, kind, ref data @ .., _] if data.len() == usize::from(count) => {
            (u16::from_be_bytes([high, low]), kind, data)
        }
        _ => bail!("the record does not have the length that it gives"),
    };
    let sum = bytes
        .iter()
        .fold(0, |sum: u8, &byte| sum.wrapping_add(byte));
    ensure!(sum == 0, "the record has a bad checksum");
    let word = |high: u8, low: u8| usize::from(u16::from_be_bytes([high, low]));
    let start = |address: usize| {
        u16::try_from(address)
            .ok()
            .context("the start is past address 65535")
    };
    match (kind, data) {
        (DATA, _) => code.put(*base + usize::from(address), data)?,
        // The assemblers of CP/M give the start here.
        (END, _) if address != 0 => code.start = Some(address),
        (END, _) => {}
        (SEGMENT, &[high, low]) => *base = word(high, low) << 4,
        (HIGH_WORD, &[high, low]) => *base = word(high, low) << 16,
        (SEGMENTED_START, &[a, b, c, d]) => {
            code.start = Some(start((word(a, b) << 4) + word(c, d))?)
        }
        (LINEAR_START, &[a, b, c, d]) => code.start = Some(start(word(a, b) << 16 | word(c, d))?),
        _ => bail!("no record of type {kind} has {} bytes", data.len()),
    }
    Ok(kind)
}

fn bytes_of(record: &str) -> Option<Vec<u8>> {
    let (pairs, []) = record.strip_prefix(':')?.as_bytes().as_chunks() else {
        return None;
    };
    let digit = |code: u8| char::from(code).to_digit(16);
    let byte = |&[high, low]: &[u8; 2]| Some((digit(high)? << 4 | digit(low)?) as u8);
    pairs.iter().map(byte).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_giving_an_address_and_a_start_is_read() {
        for (text, start) in [
            (":01800000C9B6\r\n\r\n:00000001FF\r\n\x1A\x1A", None),
            ("\u{FEFF}\n:01800000c9b6\n:008000017F", Some(0x8000)),
            (
                ":020000020800F4\n:01000000C936\n:0400000308000000F1\n:00000001FF",
                Some(0x8000),
            ),
            (
                ":020000040000FA\n:01800000C9B6\n:040000050000800077\n:00000001FF",
                Some(0x8000),
            ),
        ] {
            assert!(is_intel_hex(text.as_bytes()), "{text}");
            let code = read(text.as_bytes()).unwrap();
            assert_eq!(
                (code.memory[0x8000], code.start),
                (Some(0xC9), start),
                "{text}"
            );
            assert_eq!(code.memory.iter().flatten().count(), 1);
        }
    }

    #[test]
    fn a_bad_record_is_named_by_its_row() {
        for (record, cause) in [
            (":01800000C9B7", "row 2: the record has a bad checksum"),
            (
                ":02800000C9B5",
                "row 2: the record does not have the length",
            ),
            (":01800000C9B", "row 2: a record is a colon"),
            (":02FFFF00C9C96E", "row 2: 2 bytes do not fit in memory"),
            (":00000006FA", "row 2: no record of type 6"),
            (":0400000500010000F6", "row 2: the start is past"),
            ("", "it has no end record"),
        ] {
            let error = read(format!(":01800000C9B6\n{record}").as_bytes())
                .err()
                .unwrap();
            assert!(format!("{error:#}").contains(cause), "{error:#}");
        }
    }
}
