//! Writing a tape as TZX.

use super::*;
use crate::formats::reader::word_bytes;
use crate::formats::tape::decode;
use crate::machine::signal::{Encoding, MILLISECOND, Stretch};

/// The T-states of a sample at 44.1 kHz.
const SAMPLE: u16 = 80;
const LONGEST_CONTENT: usize = 0xFF_FFFF;

/// Silence and noise become pauses, and a signal that holds no block a direct recording.
pub fn write(stretches: &[Stretch]) -> Vec<u8> {
    let is_pause = |stretch: &&Stretch| stretch.block().is_none() && !decode::has_tone(stretch);
    let milliseconds = |pause: &Stretch| {
        pause
            .length()
            .div_ceil(MILLISECOND.into())
            .try_into()
            .unwrap_or(u16::MAX)
    };
    let mut bytes = [SIGNATURE, &VERSION].concat();
    let mut rest = stretches.iter().peekable();
    while let Some(stretch) = rest.next() {
        let Some(block) = stretch.block() else {
            if is_pause(&stretch) {
                add(
                    &mut bytes,
                    PAUSE,
                    &word_bytes(&[milliseconds(stretch).max(1)]),
                    &[],
                );
            } else {
                add_recording(&mut bytes, stretch);
            }
            continue;
        };
        let pause = word_bytes(&[rest.next_if(is_pause).map_or(0, milliseconds)]);
        let standard = Encoding::standard_for(block);
        let encoding = match stretch {
            Stretch::Encoded { encoding, .. } => *encoding,
            Stretch::Recorded { .. } => standard,
        };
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
                OTHER_SPEED,
                &[lengths, vec![bits_in_last_byte], pause].concat(),
                block,
            );
        }
    }
    bytes
}

fn add(bytes: &mut Vec<u8>, id: u8, fields: &[u8], content: &[u8]) {
    let width = layout(id).map_or(0, |layout| layout.width);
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

fn add_recording(bytes: &mut Vec<u8>, stretch: &Stretch) {
    let (mut levels, mut time): (Vec<bool>, u64) = (Vec::new(), 0);
    for pulse in stretch.pulses() {
        time += u64::from(pulse.length.min(u32::from(u16::MAX) * MILLISECOND));
        levels.resize((time / u64::from(SAMPLE)) as usize, pulse.is_high);
    }
    for part in levels.chunks(8 * LONGEST_CONTENT) {
        let byte = |levels: &[bool]| {
            levels
                .iter()
                .fold(0, |byte, &level| byte << 1 | u8::from(level))
                << (8 - levels.len())
        };
        let used = ((part.len() - 1) % 8 + 1) as u8;
        let fields = [word_bytes(&[SAMPLE, 0]), vec![used]].concat();
        add(
            bytes,
            DIRECT_RECORDING,
            &fields,
            &part.chunks(8).map(byte).collect::<Vec<u8>>(),
        );
    }
}
