//! The file that a LOAD asks for, and finding it among blocks.

use std::ops::Range;

use super::tape::{Block, Deck, HEADER_FLAG, checksum};

/// A header without its flag and checksum: the type, the name, the length and two parameters.
pub const HEADER_SIZE: u16 = 17;
pub const HEADER_BLOCK_SIZE: usize = HEADER_SIZE as usize + 2;
pub const KIND_AND_NAME: Range<usize> = 1..12;
pub const NAME: Range<usize> = 2..12;
const START: Range<usize> = 14..16;
pub const PROGRAM: u8 = 0;
/// The first letter of the name in `LOAD ""`.
pub const ANY_NAME: u8 = 0xFF;

/// The type and the name that a LOAD asks for.
pub struct Wanted(pub [u8; 11]);

/// Whether the ROM would take a block for a header. It reads no further than a header's checksum,
/// so spare bytes may follow.
pub fn is_header(block: &[u8]) -> bool {
    let read = block.get(..HEADER_BLOCK_SIZE);
    read.is_some_and(|read| read[0] == HEADER_FLAG && checksum(read) == 0)
}

impl Wanted {
    pub(super) fn has_name(&self) -> bool {
        self.0[1] != ANY_NAME
    }

    pub fn matches(&self, block: &[u8]) -> bool {
        let length = if self.has_name() { self.0.len() } else { 1 };
        is_header(block) && block[KIND_AND_NAME][..length] == self.0[..length]
    }

    /// The first such header among these segments of the tape.
    pub(super) fn first_in(&self, deck: &Deck, mut segments: Range<usize>) -> Option<usize> {
        segments.find(|&index| {
            let segment = &deck.segments()[index];
            !segment.is_turbo() && segment.block().is_some_and(|block| self.matches(block))
        })
    }

    /// The newest version of the file in `saves`, with whatever was saved after it up to the next program.
    ///
    /// A program may save several arrays or blocks under one name, and load them in that order.
    /// So a version reaches back over the files that match, for as long as they go to other places.
    pub fn newest_in<'a>(&self, saves: &'a [Block]) -> Option<&'a [Block]> {
        let newest = saves.iter().rposition(|block| self.matches(block))?;
        let mut start = newest;
        while let Some(earlier) = start.checked_sub(2).map(|index| &saves[index])
            && self.matches(earlier)
            && self.0[0] != PROGRAM
            && (start..=newest)
                .step_by(2)
                .all(|later| saves[later][START] != earlier[START])
        {
            start -= 2;
        }
        let is_program = |block: &Block| {
            block.len() == HEADER_BLOCK_SIZE && is_header(block) && block[1] == PROGRAM
        };
        let later = saves[newest + 1..]
            .iter()
            .take_while(|block| !is_program(block));
        Some(&saves[start..=newest + later.count()])
    }
}
