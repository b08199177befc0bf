//! Refuses Vorbis headers that would make `symphonia` allocate gigabytes for their codebooks.

use std::ops::RangeInclusive;

/// Each codebook starts with these 24 bits, then 16 for its dimensions and 24 for its entries.
const SYNC: u64 = 0x56_4342;
/// `symphonia` refuses a codebook outside these ranges, but takes up to 256 that are within them.
const DIMENSIONS: RangeInclusive<u64> = 1..=32;
const ENTRIES: RangeInclusive<u64> = 0..=1 << 17;
/// The most numbers in all the codebooks, at four bytes each. Encoders use well under a million.
const MAX_VALUES: u64 = 1 << 23;

/// A codebook may start at any bit, so all of them are tried. Vorbis packs a byte from its lowest bit.
pub fn claims_huge_codebooks(headers: &[u8]) -> bool {
    let (mut window, mut values) = (0_u64, 0);
    for byte in headers {
        for bit in 0..u8::BITS {
            window = window >> 1 | u64::from(byte >> bit) << 63;
            let (sync, dimensions, entries) =
                (window & 0xFF_FFFF, window >> 24 & 0xFFFF, window >> 40);
            if sync == SYNC && DIMENSIONS.contains(&dimensions) && ENTRIES.contains(&entries) {
                values += dimensions * entries;
            }
        }
    }
    values > MAX_VALUES
}
