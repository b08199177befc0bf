//! TAP files: blocks, each after its 16-bit length. A block is a flag, a payload and a checksum.

use std::sync::Arc;

use thiserror::Error;

const HEADER_FLAG: u8 = 0x00;
const DATA_FLAG: u8 = 0xFF;
const HEADER_BLOCK_SIZE: usize = 19;
pub const NAME_SIZE: usize = 10;
const PROGRAM: u8 = 0;
const NO_START_LINE: u16 = 0x8000;
const FIRST_INVALID_LINE: u16 = 0x4000;

pub type Block = Arc<[u8]>;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("block {number} at byte {offset} {fault}")]
pub struct Damage {
    /// Counted from 1.
    pub number: usize,
    pub offset: usize,
    pub fault: Fault,
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Fault {
    #[error("has a bad checksum")]
    Checksum,
    #[error("is cut short: the file ends {missing} of its {length} bytes early")]
    CutShort { length: usize, missing: usize },
    #[error("is cut short within its length")]
    NoLength,
    #[error("holds pulses, not bytes, and is passed over")]
    Pulses,
}

impl Fault {
    pub(super) fn cut_short(found: &[u8], length: usize) -> Option<Self> {
        let missing = length - found.len();
        (missing > 0).then_some(Self::CutShort { length, missing })
    }
}

#[derive(Debug, Error, PartialEq, Eq)]
#[error("a block of {0} bytes is too long for a TAP file")]
pub struct BlockTooLong(usize);

/// A tape, with damaged blocks kept as they are for the ROM to judge.
#[derive(Default)]
pub struct Tape {
    pub blocks: Vec<Block>,
    pub damage: Vec<Damage>,
}

impl Tape {
    /// Adds as much of a block of `length` bytes as was found, and tells what is wrong with it.
    pub(super) fn add(&mut self, found: &[u8], length: usize) -> Option<Fault> {
        if !found.is_empty() {
            self.blocks.push(found.into());
        }
        Fault::cut_short(found, length).or((checksum(found) != 0).then_some(Fault::Checksum))
    }
}

pub fn read(bytes: &[u8]) -> Tape {
    let mut tape = Tape::default();
    let mut rest = bytes;
    // Zeros at the end are padding, even an odd number of them.
    let padding = bytes.iter().rev().take_while(|&&byte| byte == 0).count();
    while rest.len() > padding {
        let (number, offset) = (tape.blocks.len() + 1, bytes.len() - rest.len());
        let Some((length, after_length)) = rest.split_first_chunk() else {
            tape.damage.push(Damage {
                number,
                offset,
                fault: Fault::NoLength,
            });
            break;
        };
        let length = usize::from(u16::from_le_bytes(*length));
        let block;
        (block, rest) = after_length.split_at(length.min(after_length.len()));
        let fault = tape.add(block, length);
        tape.damage.extend(fault.map(|fault| Damage {
            number,
            offset,
            fault,
        }));
    }
    tape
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

/// TAP has no signature, so this looks for the start of a header, or any sound standard block.
pub fn is_tap(bytes: &[u8]) -> bool {
    let tape = read(bytes);
    bytes.starts_with(&[HEADER_BLOCK_SIZE as u8, 0])
        || (tape.damage.is_empty() && !tape.blocks.is_empty())
        || tape
            .blocks
            .iter()
            .any(|block| is_header(block) || block[0] == DATA_FLAG && checksum(block) == 0)
}

fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |checksum, byte| checksum ^ byte)
}

fn block(flag: u8, payload: &[u8]) -> Block {
    [&[flag], payload, &[flag ^ checksum(payload)]]
        .concat()
        .into()
}

/// Whether this is a sound header of any type.
pub fn is_header(block: &[u8]) -> bool {
    block.len() == HEADER_BLOCK_SIZE && block[0] == HEADER_FLAG && checksum(block) == 0
}

/// The name in a header of any type.
pub fn name_in(block: &[u8]) -> Option<&[u8; NAME_SIZE]> {
    block.get(2..).filter(|_| is_header(block))?.first_chunk()
}

/// The header of a BASIC program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgramHeader {
    pub name: [u8; NAME_SIZE],
    /// The program and its variables together.
    pub data_length: u16,
    pub start_line: Option<u16>,
    pub program_length: u16,
}

impl ProgramHeader {
    pub fn from_block(block: &[u8]) -> Option<Self> {
        if !is_header(block) || block[1] != PROGRAM {
            return None;
        }
        let word = |offset: usize| u16::from_le_bytes([block[offset], block[offset + 1]]);
        Some(Self {
            name: *name_in(block)?,
            data_length: word(12),
            start_line: Some(word(14)).filter(|&line| line < FIRST_INVALID_LINE),
            program_length: word(16),
        })
    }

    pub fn to_block(&self) -> Block {
        let words = [
            self.data_length,
            self.start_line.unwrap_or(NO_START_LINE),
            self.program_length,
        ];
        block(
            HEADER_FLAG,
            &[
                &[PROGRAM],
                &self.name[..],
                words.map(u16::to_le_bytes).as_flattened(),
            ]
            .concat(),
        )
    }

    /// Whether the ROM would load `data` under this header without an error.
    pub fn accepts(&self, data: &[u8]) -> bool {
        let read = data.get(..usize::from(self.data_length) + 2);
        read.is_some_and(|read| read[0] == DATA_FLAG && checksum(read) == 0)
    }
}

/// The header and data of a program without variables. `program` must fit in the machine.
pub fn program_blocks(name: &[u8], start_line: Option<u16>, program: &[u8]) -> Vec<Block> {
    let name = std::array::from_fn(|index| name.get(index).copied().unwrap_or(b' '));
    let length = program.len() as u16;
    let header = ProgramHeader {
        name,
        data_length: length,
        start_line,
        program_length: length,
    };
    vec![header.to_block(), block(DATA_FLAG, program)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Vec<u8> {
        write(&program_blocks(b"demo", Some(10), &[1, 2, 3])).unwrap()
    }

    #[test]
    fn a_program_is_written_as_a_header_and_its_data() {
        assert_eq!(
            sample(),
            b"\x13\0\0\0demo      \x03\0\x0A\0\x03\0\x09\x05\0\xFF\x01\x02\x03\xFF"
        );
    }

    #[test]
    fn a_written_tape_reads_back() {
        let tape = read(&sample());
        let header = ProgramHeader::from_block(&tape.blocks[0]).unwrap();
        assert_eq!((&header.name, header.start_line), (b"demo      ", Some(10)));
        assert!(header.accepts(&tape.blocks[1]));
        assert_eq!(tape.damage, []);
    }

    #[test]
    fn empty_blocks_and_padding_are_passed_over() {
        let tape = read(&[&[0, 0], &sample()[..], &[0; 5]].concat());
        assert_eq!((tape.blocks.len(), tape.damage), (2, vec![]));
    }

    #[test]
    fn damage_is_named_by_block_and_byte() {
        let mut flipped = sample();
        flipped[25] ^= 1;
        assert_eq!(
            read(&flipped).damage[0].to_string(),
            "block 2 at byte 21 has a bad checksum"
        );
        assert_eq!(
            read(&sample()[..25]).damage[0].fault,
            Fault::CutShort {
                length: 5,
                missing: 3
            }
        );
        assert_eq!(read(&sample()[..22]).damage[0].fault, Fault::NoLength);
    }

    #[test]
    fn reading_random_bytes_never_invents_any() {
        let mut random = fastrand::Rng::with_seed(2068);
        for _ in 0..2000 {
            let bytes: Vec<u8> = (0..random.usize(..60)).map(|_| random.u8(..4)).collect();
            let kept: usize = read(&bytes)
                .blocks
                .iter()
                .map(|block| block.len() + 2)
                .sum();
            assert!(kept <= bytes.len());
        }
    }
}
