//! TAP files: blocks, each after its 16-bit length.

use thiserror::Error;

use super::header::{DATA_FLAG, HEADER_BLOCK_SIZE, Header};
use super::{Damage, Fault, Offset, Tape, TapeBuilder, checksum, unpadded_length};
use crate::formats::limits;
use crate::formats::reader::Reader;
use crate::machine::tape::{Block, CLOCK_HZ, Encoding};

pub(super) const PAUSE_MILLISECONDS: u16 = 1000;

#[derive(Debug, Error, PartialEq, Eq)]
#[error("a block of {0} bytes is too long for a TAP file")]
pub struct BlockTooLong(usize);

struct TapBlock<'a> {
    offset: usize,
    /// `None` if the file ends within the length field.
    length: Option<usize>,
    found: &'a [u8],
}

impl TapBlock<'_> {
    fn cut_short(&self) -> Option<Fault> {
        self.length.map_or(Some(Fault::NoLength), |length| {
            Fault::cut_short(self.found, length)
        })
    }
}

/// The file's blocks, without empty ones and without the padding at the end.
fn entries(bytes: &[u8]) -> impl Iterator<Item = TapBlock<'_>> {
    let (mut rest, end) = (Reader(bytes), unpadded_length(bytes));
    let entry = move || {
        let offset = bytes.len() - rest.0.len();
        if offset >= end {
            return None;
        }
        let length = rest.u16().map(usize::from);
        let found = rest.take_up_to(length.unwrap_or(usize::MAX));
        Some(TapBlock {
            offset,
            length,
            found,
        })
    };
    std::iter::from_fn(entry).filter(|entry| entry.length != Some(0))
}

/// The blocks alone, for a caller that plays nothing. A tape that is over a limit has none.
pub fn blocks(bytes: &[u8]) -> Vec<Block> {
    read(bytes, CLOCK_HZ).unwrap_or_default().blocks()
}

pub fn read(bytes: &[u8], clock_hz: u32) -> Result<Tape, Damage> {
    let mut builder = TapeBuilder::for_file(bytes.len(), clock_hz);
    for TapBlock {
        offset,
        length,
        found,
    } in entries(bytes)
    {
        builder.offset = Some(offset);
        match length {
            Some(length) => builder.block(found, length, Encoding::standard_for(found), offset),
            None => builder.fault_at(offset, Fault::NoLength),
        }
        if builder.is_full() {
            break;
        }
        builder.pause(length.map_or(0, |_| PAUSE_MILLISECONDS));
    }
    builder.finish()
}

pub fn write(blocks: &[Block]) -> Result<Vec<u8>, BlockTooLong> {
    let mut bytes = Vec::new();
    for block in blocks {
        let length = u16::try_from(block.len()).map_err(|_| BlockTooLong(block.len()))?;
        bytes.extend(length.to_le_bytes());
        bytes.extend(block.iter());
    }
    Ok(bytes)
}

/// Whether a TAP file could be read back in full, within the limits on a file and on a tape.
pub fn is_within_limits(bytes: &[u8]) -> bool {
    bytes.len() <= limits::FILE && read(bytes, CLOCK_HZ).is_ok()
}

/// The offset at which another block can be appended, which is before any padding. It is an error
/// if the last block is cut short, since that block would swallow the start of the new one.
pub fn end_of_blocks(bytes: &[u8]) -> Result<usize, Damage> {
    let Some((last, number)) = entries(bytes).zip(1..).last() else {
        return Ok(0);
    };
    match last.cut_short() {
        Some(fault) => Err(Damage {
            number,
            offset: Offset::Byte(last.offset),
            fault,
        }),
        None => Ok(last.offset + size_of::<u16>() + last.found.len()),
    }
}

/// The evidence that a file is a TAP, which has no signature.
pub struct Evidence {
    /// The file has blocks, and all are complete with a valid checksum.
    pub is_valid: bool,
    /// The file starts like a header block, or has a standard block with a valid checksum.
    pub has_standard_block: bool,
}

pub fn evidence(bytes: &[u8]) -> Evidence {
    let mut entries = entries(bytes).peekable();
    let mut evidence = Evidence {
        is_valid: entries.peek().is_some(),
        has_standard_block: bytes.starts_with(&[HEADER_BLOCK_SIZE as u8, 0]),
    };
    let mut header: Option<Header> = None;
    for entry in entries {
        let has_valid_checksum = checksum(entry.found) == 0;
        evidence.is_valid &= has_valid_checksum && entry.cut_short().is_none();
        let is_data_of_header =
            header.is_some_and(|header| header.length > 0 && header.accepts(entry.found));
        header = Header::from_block(entry.found);
        // Any run of zeros would pass for a header with spare bytes, so its data must follow.
        evidence.has_standard_block |= is_data_of_header
            || header.is_some() && entry.found.len() == HEADER_BLOCK_SIZE
            || has_valid_checksum && entry.found.starts_with(&[DATA_FLAG]);
    }
    evidence
}
