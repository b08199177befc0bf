//! Tapes. Every format is read into segments of signal, with a list of any damage.

mod builder;
pub mod csw;
pub mod decode;
pub mod header;
pub mod pzx;
pub mod tap;
#[cfg(test)]
mod tests;
pub mod tones;
mod turbo;
pub mod tzx;
pub mod warajevo;
pub mod wav;

use std::fmt;

use thiserror::Error;

use crate::machine::tape::{Block, Segment, checksum};
use builder::TapeBuilder;

pub use builder::{MAX_ENTRIES, MAX_PULSES, limit_checker};

/// Divides the limits for the fuzzer, which would otherwise spend its time in reaching them.
pub const LIMIT_DIVISOR: usize = if cfg!(fuzzing) { 100 } else { 1 };
/// Names the limit on the bytes that a file unpacks to, or plays through its loops.
const UNPACKED_LIMIT: &str = "128 MB of data";
/// The bytes that files are padded with: zero, or the end-of-file mark of CP/M and XMODEM.
const PADDINGS: [u8; 2] = [0x00, 0x1A];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offset {
    Byte(usize),
    Second(u64),
}

impl fmt::Display for Offset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Byte(byte) => write!(formatter, "byte {byte}"),
            Self::Second(second) => write!(formatter, "{}:{:02}", second / 60, second % 60),
        }
    }
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("block {number} at {offset} {fault}")]
pub struct Damage {
    /// The block's number among those that hold bytes, counted from 1.
    pub number: usize,
    pub offset: Offset,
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
    #[error("is of the unknown type 0x{0:02X}, and is passed over")]
    UnknownType(u8),
    #[error("does not hold what its fields promise")]
    Malformed,
    #[error("makes the tape endless, so it ends there")]
    Endless,
    /// A tape with this fault is refused.
    #[error("takes the tape over the limit of {0}")]
    OverLimit(&'static str),
    #[error("and any after it are lost, since the rest of the sound cannot be decoded")]
    Undecodable,
}

impl Fault {
    fn cut_short(found: &[u8], length: usize) -> Option<Self> {
        let missing = length - found.len();
        (missing > 0).then_some(Self::CutShort { length, missing })
    }
}

/// A tape read from a file. Damaged blocks are kept as they are, for the ROM to accept or reject.
#[derive(Clone, Default)]
pub struct Tape {
    pub segments: Vec<Segment>,
    pub damage: Vec<Damage>,
    /// The titles and remarks in the file.
    pub notes: Vec<String>,
    /// The file lists the machines that the tape runs on: a Spectrum is among them, and no 2068.
    pub is_marked_for_spectrum: bool,
    /// For a tape that is taken from a deck, how many segments at its end are the user's files.
    pub recorded: usize,
}

impl Tape {
    pub fn of_blocks(blocks: impl IntoIterator<Item = Block>) -> Self {
        let segments = blocks
            .into_iter()
            .flat_map(Segment::standard_with_pause)
            .collect();
        Self {
            segments,
            ..Self::default()
        }
    }

    pub fn of_segments(segments: &[Segment]) -> Self {
        Self {
            segments: segments.to_vec(),
            ..Self::default()
        }
    }

    pub fn blocks(&self) -> Vec<Block> {
        self.segments
            .iter()
            .filter_map(Segment::block)
            .cloned()
            .collect()
    }
}

/// Each block on a tape, after the index of its segment.
pub fn indexed_blocks(segments: &[Segment]) -> impl Iterator<Item = (usize, &Block)> {
    let indexed = segments.iter().enumerate();
    indexed.filter_map(|(index, segment)| Some((index, segment.block()?)))
}

/// Where the padding at the end of a file starts, or its length if it has none.
pub(super) fn unpadded_length(bytes: &[u8]) -> usize {
    let padding = bytes.last().filter(|last| PADDINGS.contains(last));
    let last = bytes.iter().rposition(|byte| Some(byte) != padding);
    last.map_or(0, |last| last + 1)
}
