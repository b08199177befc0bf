//! The signal on a tape: segments of pulses, some of which are known to be blocks of bytes.

use std::sync::Arc;

use crate::machine::model::{Model, TStates};

/// A block as it is on tape: flag, payload and checksum.
pub type Block = Arc<[u8]>;

pub const MILLISECOND: TStates = CLOCK_HZ / 1000;
/// A tape's pulses are in T-states of the machine that it was read for. This clock serves where
/// there is no machine, and for lengths that need not be exact.
pub const CLOCK_HZ: u32 = Model::TS2068.clock_hz;
pub const PULSES_PER_BYTE: usize = 16;
pub const HEADER_FLAG: u8 = 0x00;
const HEADER_PILOTS: u16 = 8063;
const DATA_PILOTS: u16 = 3223;
const FIRST_DATA_FLAG: u8 = 0x80;

/// The XOR of `bytes`, which is 0 for a whole block with no error.
pub fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |checksum, byte| checksum ^ byte)
}

/// A time for which the signal keeps one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pulse {
    pub length: TStates,
    pub is_high: bool,
}

/// How bytes become pulses: a pilot tone, two sync pulses, and two equal pulses for each bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    /// The length of a pulse of the pilot tone.
    pub pilot: u16,
    /// The number of pulses in the pilot tone.
    pub pilots: u16,
    pub sync: [u16; 2],
    /// The length of a pulse for a 0 and for a 1.
    pub bits: [u16; 2],
    pub bits_in_last_byte: u8,
}

impl Encoding {
    pub const STANDARD: Self = Self {
        pilot: 2168,
        pilots: DATA_PILOTS,
        sync: [667, 735],
        bits: [855, 1710],
        bits_in_last_byte: 8,
    };

    pub fn standard_for(block: &[u8]) -> Self {
        let is_header = block.first().is_some_and(|&flag| flag < FIRST_DATA_FLAG);
        Self {
            pilots: if is_header {
                HEADER_PILOTS
            } else {
                DATA_PILOTS
            },
            ..Self::STANDARD
        }
    }

    /// Whether the pulses are within a tenth of the standard lengths, so that the ROM can read
    /// them.
    pub fn is_near_standard(&self) -> bool {
        let lengths = |encoding: &Self| [encoding.pilot, encoding.bits[0], encoding.bits[1]];
        let mut pairs = lengths(self).into_iter().zip(lengths(&Self::STANDARD));
        self.pilots > 0 && pairs.all(|(pulse, standard)| pulse.abs_diff(standard) <= standard / 10)
    }
}

/// A part of a tape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Segment {
    /// A block, whose pulses are computed as it plays.
    Encoded {
        block: Block,
        encoding: Encoding,
        starts_high: bool,
    },
    /// Pulses that are listed one by one. `block` is what the ROM would read from the pulses, if
    /// anything.
    Recorded {
        pulses: Arc<[Pulse]>,
        block: Option<Block>,
    },
}

impl Segment {
    pub fn standard(block: Block) -> Self {
        Self::Encoded {
            encoding: Encoding::standard_for(&block),
            block,
            starts_high: false,
        }
    }

    /// Silence, which begins with the edge that ends the pulse before it.
    pub fn pause(length: TStates, starts_high: bool) -> Self {
        let first = length.min(MILLISECOND);
        let pulses = [
            Pulse {
                length: first,
                is_high: starts_high,
            },
            Pulse {
                length: length - first,
                is_high: false,
            },
        ];
        Self::Recorded {
            pulses: pulses.into(),
            block: None,
        }
    }

    /// A block as SAVE leaves it, with a second of silence after it.
    pub fn standard_with_pause(block: Block) -> [Self; 2] {
        let segment = Self::standard(block);
        let pause = Self::pause(1000 * MILLISECOND, segment.is_followed_by_high());
        [segment, pause]
    }

    pub fn block(&self) -> Option<&Block> {
        match self {
            Self::Encoded { block, .. } => Some(block),
            Self::Recorded { block, .. } => block.as_ref(),
        }
    }

    /// Whether the encoding is too far from the standard for the ROM, and needs a custom loader.
    pub fn is_turbo(&self) -> bool {
        matches!(self, Self::Encoded { encoding, .. } if !encoding.is_near_standard())
    }

    pub fn pulse_count(&self) -> usize {
        match self {
            Self::Encoded {
                block, encoding, ..
            } => {
                let unused = 8 - usize::from(encoding.bits_in_last_byte);
                usize::from(encoding.pilots)
                    + encoding.sync.len()
                    + 2 * (8 * block.len()).saturating_sub(unused)
            }
            Self::Recorded { pulses, .. } => pulses.len(),
        }
    }

    /// The number of pilot and sync pulses, or of all the pulses if the segment has no block.
    pub fn pulses_before_data(&self) -> usize {
        let bytes = self.block().map_or(0, |block| block.len());
        self.pulse_count().saturating_sub(PULSES_PER_BYTE * bytes)
    }

    #[inline]
    pub fn pulse(&self, index: usize) -> Option<Pulse> {
        let (block, encoding, starts_high) = match self {
            Self::Recorded { pulses, .. } => return pulses.get(index).copied(),
            Self::Encoded {
                block,
                encoding,
                starts_high,
            } => (block, encoding, starts_high),
        };
        let length = match index.checked_sub(encoding.pilots.into()) {
            None => encoding.pilot,
            Some(sync @ 0..2) => encoding.sync[sync],
            Some(later) => {
                let bit = later / 2 - 1;
                let is_in_last_byte = bit / 8 + 1 == block.len();
                if is_in_last_byte && bit % 8 >= encoding.bits_in_last_byte.into() {
                    return None;
                }
                encoding.bits[usize::from(block.get(bit / 8)? >> (7 - bit % 8) & 1)]
            }
        };
        Some(Pulse {
            length: length.into(),
            is_high: starts_high ^ (index % 2 == 1),
        })
    }

    pub fn pulses(&self) -> impl Iterator<Item = Pulse> {
        (0..).map_while(|index| self.pulse(index))
    }

    /// Whether the level is high after the edge that ends the segment's last pulse.
    pub fn is_followed_by_high(&self) -> bool {
        let last = self
            .pulse_count()
            .checked_sub(1)
            .and_then(|index| self.pulse(index));
        last.is_some_and(|pulse| !pulse.is_high)
    }

    /// The segment's duration in T-states.
    pub fn length(&self) -> u64 {
        let Self::Encoded {
            block, encoding, ..
        } = self
        else {
            return self.pulses().map(|pulse| u64::from(pulse.length)).sum();
        };
        // Counting the 1 bits is faster than adding up pulses, of which a tape may have millions.
        let whole = &block[..block.len().saturating_sub(1)];
        let ones: u64 = whole.iter().map(|byte| u64::from(byte.count_ones())).sum();
        let zeros = 8 * whole.len() as u64 - ones;
        let [zero, one] = encoding.bits.map(u64::from);
        let first_sync = usize::from(encoding.pilots);
        let last_byte = first_sync + encoding.sync.len() + PULSES_PER_BYTE * whole.len();
        let others = (first_sync..first_sync + encoding.sync.len()).chain(last_byte..);
        let others = others.map_while(|index| self.pulse(index));
        u64::from(encoding.pilots) * u64::from(encoding.pilot)
            + 2 * (zeros * zero + ones * one)
            + others.map(|pulse| u64::from(pulse.length)).sum::<u64>()
    }
}
