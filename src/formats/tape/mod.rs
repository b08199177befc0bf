//! Tapes of every format, as stretches of signal with a note of any damage.

pub mod csw;
pub mod decode;
pub mod header;
pub mod pzx;
pub mod tap;
#[cfg(test)]
mod tests;
pub mod tzx;
pub mod wav;

use std::fmt;

use thiserror::Error;

use crate::machine::signal::{Block, Encoding, MILLISECOND, Pulse, Stretch};
use crate::machine::timing::{CLOCK_HZ, TStates};

/// Two hours of the busiest signal, and a stop to loops in a TZX that never end.
const MOST_PULSES: usize = 30_000_000;
const MOST_STRETCHES: usize = 200_000;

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
    /// Among the blocks of bytes, counted from 1.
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
    #[error("makes the tape endless or too long, so it ends there")]
    TooLong,
}

impl Fault {
    fn cut_short(found: &[u8], length: usize) -> Option<Self> {
        let missing = length - found.len();
        (missing > 0).then_some(Self::CutShort { length, missing })
    }
}

/// Damaged blocks are kept as they are, for the ROM to judge.
#[derive(Clone, Default)]
pub struct Tape {
    pub stretches: Vec<Stretch>,
    pub damage: Vec<Damage>,
    /// Titles and remarks.
    pub notes: Vec<String>,
}

impl Tape {
    pub fn of_blocks(blocks: impl IntoIterator<Item = Block>) -> Self {
        let stretches = blocks
            .into_iter()
            .flat_map(Stretch::standard_with_pause)
            .collect();
        Self {
            stretches,
            ..Self::default()
        }
    }

    pub fn blocks(&self) -> Vec<Block> {
        self.stretches
            .iter()
            .filter_map(Stretch::block)
            .cloned()
            .collect()
    }
}

pub fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |checksum, byte| checksum ^ byte)
}

/// Makes a tape from its signal, in order.
#[derive(Default)]
struct Recorder {
    tape: Tape,
    blocks: usize,
    /// The level of the next pulse.
    is_high: bool,
    /// Pulses in which blocks have yet to be looked for.
    pulses: Vec<Pulse>,
    pulse_count: usize,
    /// The length of the pulses that have been looked through.
    recorded_time: u64,
}

impl Recorder {
    fn is_full(&self) -> bool {
        self.pulse_count > MOST_PULSES || self.tape.stretches.len() > MOST_STRETCHES
    }

    /// Keeps the level for a time.
    fn hold(&mut self, length: TStates) {
        self.pulse_count += 1;
        match self.pulses.last_mut() {
            Some(last) if last.is_high == self.is_high => {
                last.length = last.length.saturating_add(length)
            }
            _ if length == 0 || self.pulse_count > MOST_PULSES => {}
            _ => self.pulses.push(Pulse {
                length,
                is_high: self.is_high,
            }),
        }
    }

    /// A pulse ends with an edge.
    fn pulse(&mut self, length: TStates) {
        self.hold(length);
        self.is_high = !self.is_high;
    }

    /// Adds pulses that end at these times, counted in samples.
    fn sampled(&mut self, edges: impl Iterator<Item = f64>, rate: u32) {
        let mut time = 0;
        for edge in edges {
            let end = (edge * f64::from(CLOCK_HZ) / f64::from(rate)) as u64;
            self.pulse(end.saturating_sub(time).try_into().unwrap_or(TStates::MAX));
            time = time.max(end);
        }
    }

    fn pause(&mut self, milliseconds: u16) {
        if milliseconds > 0 {
            self.hold(MILLISECOND);
            self.is_high = false;
            self.hold(TStates::from(milliseconds - 1) * MILLISECOND);
        }
    }

    /// Adds as much of a block of `length` bytes as was found at `offset` in the file.
    fn block(&mut self, found: &[u8], length: usize, encoding: Encoding, offset: usize) {
        self.look_through_pulses();
        let stretch = Stretch::Encoded {
            block: found.into(),
            encoding,
            starts_high: self.is_high,
        };
        let is_unsound = checksum(found) != 0 && !stretch.is_turbo();
        if let Some(fault) =
            Fault::cut_short(found, length).or(is_unsound.then_some(Fault::Checksum))
        {
            self.note(Offset::Byte(offset), fault);
        }
        if !found.is_empty() {
            self.is_high = stretch.is_followed_by_high();
            self.pulse_count += found.len();
            self.push(stretch);
        }
    }

    fn push(&mut self, stretch: Stretch) {
        self.blocks += usize::from(stretch.block().is_some());
        self.tape.stretches.push(stretch);
    }

    fn note(&mut self, offset: Offset, fault: Fault) {
        let is_told = self
            .tape
            .damage
            .last()
            .is_some_and(|last| last.offset == offset && last.fault == fault);
        if !is_told {
            self.tape.damage.push(Damage {
                number: self.blocks + 1,
                offset,
                fault,
            });
        }
    }

    fn look_through_pulses(&mut self) {
        for stretch in decode::stretches(&std::mem::take(&mut self.pulses)) {
            if stretch.block().is_some_and(|block| checksum(block) != 0) {
                self.note(
                    Offset::Second(self.recorded_time / u64::from(CLOCK_HZ)),
                    Fault::Checksum,
                );
            }
            self.recorded_time += stretch.length();
            self.push(stretch);
        }
    }

    /// Notes a fault of the file, which comes after whatever the pulses so far hold.
    fn fault_at(&mut self, offset: usize, fault: Fault) {
        self.look_through_pulses();
        self.note(Offset::Byte(offset), fault);
    }

    fn finish(mut self) -> Tape {
        // The last pulse needs an edge to end it.
        if self
            .pulses
            .last()
            .map_or(self.blocks > 0, |last| last.is_high != self.is_high)
        {
            self.pause(2);
        }
        self.look_through_pulses();
        self.tape
    }
}
