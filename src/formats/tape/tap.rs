//! TAP files: blocks, each after its 16-bit length.

use thiserror::Error;

use super::header::{DATA_FLAG, HEADER_BLOCK_SIZE, Header};
use super::{Fault, Recorder, Tape, checksum};
use crate::formats::reader::Reader;
use crate::machine::signal::{Block, Encoding};

const PAUSE_MILLISECONDS: u16 = 1000;
/// What files were padded with: zeros, or by CP/M and XMODEM, their end mark.
const PADDINGS: [u8; 2] = [0x00, 0x1A];

#[derive(Debug, Error, PartialEq, Eq)]
#[error("a block of {0} bytes is too long for a TAP file")]
pub struct BlockTooLong(usize);

pub(super) fn is_padding(rest: &[u8]) -> bool {
    PADDINGS
        .iter()
        .any(|padding| rest.iter().all(|byte| byte == padding))
}

pub fn read(bytes: &[u8]) -> Tape {
    let mut recorder = Recorder::default();
    let mut rest = Reader(bytes);
    while !is_padding(rest.0) {
        while let Some(after_empty_block) = rest.0.strip_prefix(&[0, 0]) {
            rest.0 = after_empty_block;
        }
        let offset = bytes.len() - rest.0.len();
        let Some(length) = rest.u16().filter(|_| !recorder.is_full()) else {
            recorder.fault_at(
                offset,
                if recorder.is_full() {
                    Fault::TooLong
                } else {
                    Fault::NoLength
                },
            );
            break;
        };
        let block = rest.take_up_to(length.into());
        recorder.block(block, length.into(), Encoding::standard_for(block), offset);
        recorder.pause(PAUSE_MILLISECONDS);
    }
    recorder.finish()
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

/// Whether it has blocks, all of them sound.
pub fn is_sound(bytes: &[u8]) -> bool {
    let tape = read(bytes);
    tape.damage.is_empty() && !tape.stretches.is_empty()
}

/// TAP has no signature, so this looks for the start of a header, or any sound standard block.
pub fn has_standard_block(bytes: &[u8]) -> bool {
    let is_standard = |block: &Block| {
        Header::from_block(block).is_some() || block[0] == DATA_FLAG && checksum(block) == 0
    };
    bytes.starts_with(&[HEADER_BLOCK_SIZE as u8, 0]) || read(bytes).blocks().iter().any(is_standard)
}
