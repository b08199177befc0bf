//! The header block that goes before each file on a tape.

use super::checksum;
use crate::basic;
use crate::formats::reader::{Reader, word_bytes};
use crate::machine::disk::FileKind;
use crate::machine::tape::{Block, HEADER_FLAG};
use crate::machine::wanted::is_header;

pub use crate::machine::wanted::HEADER_BLOCK_SIZE;

pub const DATA_FLAG: u8 = 0xFF;
pub const NAME_SIZE: usize = 10;
pub const PROGRAM: u8 = 0;
pub const NUMBERS: u8 = 1;
pub const CHARACTERS: u8 = 2;
pub const CODE: u8 = 3;
/// The kind of file that each of those types stands for.
pub const FILE_KINDS: [FileKind; 4] = [
    FileKind::Program,
    FileKind::Numbers,
    FileKind::Characters,
    FileKind::Code,
];
pub const NO_START_LINE: u16 = 0x8000;
const FIRST_INVALID_LINE: u16 = 0x4000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub kind: u8,
    pub name: [u8; NAME_SIZE],
    pub length: u16,
    /// A start line, an address, or an array's name in the high byte.
    pub start: u16,
    /// The length of a program without its variables.
    pub program_length: u16,
}

fn block(flag: u8, payload: &[u8]) -> Block {
    [&[flag], payload, &[flag ^ checksum(payload)]]
        .concat()
        .into()
}

/// The start line that a header's parameter stands for.
pub fn start_line(parameter: u16) -> Option<u16> {
    (parameter < FIRST_INVALID_LINE).then_some(parameter)
}

pub fn padded_name(name: &[u8]) -> [u8; NAME_SIZE] {
    std::array::from_fn(|index| name.get(index).copied().unwrap_or(b' '))
}

impl Header {
    /// For `code` that fits in memory from `start`.
    pub fn of_code(name: &[u8], start: u16, code: &[u8]) -> Self {
        Self {
            kind: CODE,
            name: padded_name(name),
            length: code.len() as u16,
            start,
            program_length: NO_START_LINE,
        }
    }

    pub fn from_block(block: &[u8]) -> Option<Self> {
        if !is_header(block) {
            return None;
        }
        let mut fields = Reader(&block[1..]);
        let (kind, name) = (fields.u8()?, fields.array()?);
        let [length, start, program_length] = fields.words()?;
        Some(Self {
            kind,
            name,
            length,
            start,
            program_length,
        })
    }

    /// As [`Self::from_block`], for listing a tape's files. A loader's own data may start as a header
    /// does, with zeros for example. So a block with spare bytes counts only if `next` is its data.
    pub fn before(block: &[u8], next: Option<&Block>) -> Option<Self> {
        let header = Self::from_block(block)?;
        let has_data = next.is_some_and(|data| header.accepts(data) || checksum(data) != 0);
        (block.len() == HEADER_BLOCK_SIZE || has_data).then_some(header)
    }

    pub fn to_block(&self) -> Block {
        let words = word_bytes(&[self.length, self.start, self.program_length]);
        block(
            HEADER_FLAG,
            &[&[self.kind], &self.name[..], &words].concat(),
        )
    }

    pub fn with_data(&self, data: &[u8]) -> [Block; 2] {
        [self.to_block(), block(DATA_FLAG, data)]
    }

    pub fn name(&self) -> String {
        basic::to_text(self.name.trim_ascii_end())
    }

    pub fn start_line(&self) -> Option<u16> {
        start_line(self.start)
    }

    /// The size of the data block that this header describes, with the flag and the checksum.
    pub fn block_size(&self) -> usize {
        usize::from(self.length) + 2
    }

    /// Whether the ROM would load `data` under this header without an error.
    pub fn accepts(&self, data: &[u8]) -> bool {
        let read = data.get(..self.block_size());
        read.is_some_and(|read| read[0] == DATA_FLAG && checksum(read) == 0)
    }
}

/// Splits blocks into files: a header with its data, or else a block by itself.
pub fn files(mut blocks: &[Block]) -> impl Iterator<Item = &[Block]> {
    std::iter::from_fn(move || {
        let count = match blocks {
            [] => return None,
            [header, data, ..] if is_header(header) && !is_header(data) => 2,
            _ => 1,
        };
        blocks.split_off(..count)
    })
}

/// The header block and data block of a program, which must fit in the machine's memory.
pub fn program_blocks(
    name: &[u8],
    start_line: Option<u16>,
    program: &[u8],
    variables: &[u8],
) -> [Block; 2] {
    let header = Header {
        kind: PROGRAM,
        name: padded_name(name),
        length: (program.len() + variables.len()) as u16,
        start: start_line.unwrap_or(NO_START_LINE),
        program_length: program.len() as u16,
    };
    header.with_data(&[program, variables].concat())
}
