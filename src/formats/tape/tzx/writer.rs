//! Writes a tape as TZX.

use std::io;

use super::*;
use crate::formats::reader::word_bytes;
use crate::formats::tape::{decode, tones};
use crate::machine::tape::{Encoding, MILLISECOND, Pulse, Segment};

/// The T-states of a sample at 44.1 kHz.
const SAMPLE: u16 = 80;
const MAX_CONTENT_SIZE: usize = 0xFF_FFFF;

/// Silence and noise are written as pauses. A signal that holds no block becomes a direct recording.
pub fn write(segments: &[Segment], clock_hz: u32) -> io::Result<Vec<u8>> {
    let is_pause = |segment: &&Segment| segment.block().is_none() && !tones::has_signal(segment);
    let milliseconds = |pause: &Segment| {
        pause
            .length()
            .div_ceil((clock_hz / 1000).into())
            .try_into()
            .unwrap_or(u16::MAX)
    };
    let mut bytes = [SIGNATURE, &VERSION].concat();
    let mut rest = segments.iter().peekable();
    // The level that a reader has come to. After a block with no pause, a recording must start at
    // that level, or the block's last pulse would have no edge.
    let (mut is_high, mut needs_edge) = (false, false);
    while let Some(segment) = rest.next() {
        let Some(block) = segment.block() else {
            if is_pause(&segment) {
                add(
                    &mut bytes,
                    PAUSE,
                    &word_bytes(&[milliseconds(segment).max(1)]),
                    &[],
                );
                is_high = false;
            } else {
                let starts_high = segment.pulse(0).is_some_and(|pulse| pulse.is_high);
                let is_inverted = needs_edge && starts_high != is_high;
                add_recording(&mut bytes, segment, is_inverted)?;
                is_high = segment.is_followed_by_high() != is_inverted;
            }
            needs_edge = false;
            continue;
        };
        let pause = rest.next_if(is_pause).map_or(0, milliseconds);
        let standard = Encoding::standard_for(block);
        let encoding = decode::own_encoding(segment).unwrap_or(standard);
        needs_edge = pause == 0;
        is_high = needs_edge && is_high != (encoding.pilots % 2 == 1);
        let pause = word_bytes(&[pause]);
        if encoding == standard && block.len() <= u16::MAX.into() {
            add(&mut bytes, STANDARD_SPEED, &pause, block);
        } else {
            let Encoding {
                pilot,
                pilots,
                sync,
                bits,
                bits_in_last_byte,
            } = encoding;
            let lengths = word_bytes(&[pilot, sync[0], sync[1], bits[0], bits[1], pilots]);
            add(
                &mut bytes,
                TURBO_SPEED,
                &[lengths, vec![bits_in_last_byte], pause].concat(),
                block,
            );
        }
    }
    Ok(bytes)
}

fn add(bytes: &mut Vec<u8>, id: u8, fields: &[u8], content: &[u8]) {
    let width = layout(id).map_or(0, |(_, width, _)| width);
    bytes.extend(
        [
            &[id],
            fields,
            &content.len().to_le_bytes()[..width],
            content,
        ]
        .concat(),
    );
}

fn add_recording(bytes: &mut Vec<u8>, segment: &Segment, is_inverted: bool) -> io::Result<()> {
    let length = |pulse: &Pulse| u64::from(pulse.length.min(u32::from(u16::MAX) * MILLISECOND));
    // A count too large for a 32-bit `usize` saturates, and so is over the limit.
    let sample_at = |time: u64| usize::try_from(time / u64::from(SAMPLE)).unwrap_or(usize::MAX);
    let count = sample_at(segment.pulses().map(|pulse| length(&pulse)).sum());
    if bytes.len() + count / 8 > limits::FILE {
        return Err(limits::exceeded(limits::FILE));
    }
    let (mut levels, mut time) = (vec![0; count.div_ceil(8)], 0);
    for pulse in segment.pulses() {
        let start = sample_at(time);
        time += length(&pulse);
        if pulse.is_high != is_inverted {
            (start..sample_at(time)).for_each(|bit| levels[bit / 8] |= 0x80 >> (bit % 8));
        }
    }
    let mut left = count;
    for part in levels.chunks(MAX_CONTENT_SIZE) {
        let bits = left.min(8 * part.len());
        let used = ((bits - 1) % 8 + 1) as u8;
        let fields = [word_bytes(&[SAMPLE, 0]), vec![used]].concat();
        add(bytes, DIRECT_RECORDING, &fields, part);
        left -= bits;
    }
    Ok(())
}
