//! The TAP files of the Warajevo emulator: a linked list of blocks, which may be packed or be samples.
//!
//! The file starts with the offsets of its first and last blocks. Each block starts with the offsets
//! of the one before and the one after. The last is only a mark, with [`END`] for the one after.

use std::collections::HashSet;

use super::tap::PAUSE_MILLISECONDS;
use super::{Damage, Fault, LIMIT_DIVISOR, Tape, TapeBuilder, UNPACKED_LIMIT, checksum};
use crate::formats::limits;
use crate::formats::reader::{Reader, bits};
use crate::machine::tape::Encoding;

const END: u32 = u32::MAX;
const HEADER_SIZE: usize = 12;
/// In place of a block's size, these tell its kind.
const SAMPLES: u16 = 0xFFFE;
const PACKED: u16 = 0xFFFF;
const SAMPLE_RATES: [u32; 4] = [15_000, 22_050, 30_303, 44_100];

/// The offset that the block at `offset` links to, and the bytes after its links.
fn block_at(bytes: &[u8], offset: usize) -> Option<(u32, Reader<'_>)> {
    let mut rest = Reader(bytes.get(offset..)?.get(4..)?);
    Some((rest.u32()?, rest))
}

fn first_offset(bytes: &[u8]) -> usize {
    Reader(bytes).u32().unwrap_or(0) as usize
}

/// The header ends with [`END`], as other files may by chance. So one of its offsets must fit too.
pub fn is_warajevo(bytes: &[u8]) -> bool {
    let Some((last, mut rest)) = block_at(bytes, 0) else {
        return false;
    };
    let (first, last) = (first_offset(bytes), last as usize);
    let ends_at = |offset| block_at(bytes, offset).is_some_and(|(next, _)| next == END);
    let ends_soon_after = |offset| {
        ends_at(offset) || block_at(bytes, offset).is_some_and(|(next, _)| ends_at(next as usize))
    };
    rest.u32() == Some(END)
        && last >= HEADER_SIZE
        && (first == HEADER_SIZE && last < limits::FILE
            || (HEADER_SIZE..bytes.len()).contains(&first) && ends_soon_after(last))
}

pub fn read(bytes: &[u8], clock_hz: u32) -> Result<Tape, Damage> {
    let mut builder = TapeBuilder::for_file(bytes.len(), clock_hz);
    let (mut offset, mut seen, mut unpacked) = (first_offset(bytes), HashSet::new(), 0);
    while !builder.is_full() {
        builder.offset = Some(offset);
        let (next, body) = match block_at(bytes, offset) {
            Some((END, _)) => break,
            Some(block) if seen.insert(offset) => block,
            block => {
                builder.fault_at(offset, block.map_or(Fault::NoLength, |_| Fault::Endless));
                break;
            }
        };
        match play(body, offset, clock_hz, &mut builder) {
            Some(size) => unpacked += size,
            None => builder.fault_at(offset, Fault::Malformed),
        }
        if unpacked > limits::FILE / LIMIT_DIVISOR {
            builder.reader_limit = Some(UNPACKED_LIMIT);
        }
        offset = next as usize;
    }
    builder.finish()
}

/// Returns the size of the block's data.
fn play(
    mut body: Reader,
    offset: usize,
    clock_hz: u32,
    builder: &mut TapeBuilder,
) -> Option<usize> {
    let (kind, flag) = (body.u16()?, body.u8()?);
    let data = if kind < SAMPLES {
        body.take(kind.into())?.to_vec()
    } else {
        let [size, stored_size, last_code] = body.words()?.map(usize::from);
        if kind == PACKED || size != stored_size {
            unpack(body.take(last_code + 1)?, body, size)?
        } else {
            body.take(size)?.to_vec()
        }
    };
    if kind == SAMPLES {
        // The flag has the rate in bits 3 and 4, and the last byte's count of samples less one below.
        let count = (8 * data.len() + usize::from(flag & 7)).saturating_sub(7);
        let rate = SAMPLE_RATES[usize::from(flag >> 3 & 3)];
        builder.levels(&data, count, clock_hz / rate);
    } else {
        let block = [&[flag], &data[..], &[flag ^ checksum(&data)]].concat();
        builder.block(&block, block.len(), Encoding::standard_for(&block), offset);
        builder.pause(PAUSE_MILLISECONDS);
    }
    Some(data.len())
}

/// In `codes`, a 0 stands for the next byte of `data`. A 1 stands for a copy of earlier bytes, and is
/// followed by codes for the copy's length and for the high byte of its distance.
fn unpack(codes: &[u8], mut data: Reader, size: usize) -> Option<Vec<u8>> {
    let mut codes = bits(codes, usize::MAX);
    let mut take =
        |count: u8| (0..count).try_fold(0, |code, _| Some(code << 1 | usize::from(codes.next()?)));
    let mut bytes = Vec::new();
    while bytes.len() < size {
        if take(1)? == 0 {
            bytes.push(data.u8()?);
            continue;
        }
        let length = match take(2)? {
            0b00 => 3,
            0b01 if take(1)? == 0 => 2,
            0b01 => 10 + usize::from(data.u8()?),
            0b10 => 4 + take(1)?,
            _ => 6 + take(2)?,
        };
        let high = if length == 2 || take(1)? == 1 {
            0
        } else if take(1)? == 1 {
            7 + take(4)?
        } else if take(1)? == 1 {
            3 + take(2)?
        } else {
            1 + take(1)?
        };
        // The distance is stored as one more than it is.
        let start = (bytes.len() + 1).checked_sub(high << 8 | usize::from(data.u8()?))?;
        for at in start..start + length {
            bytes.push(*bytes.get(at)?);
        }
    }
    bytes.truncate(size);
    Some(bytes)
}
