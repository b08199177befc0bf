//! Our own extension to SZX, which holds the finer state of the chips, and the tape.

use crate::formats::compressed::{deflate, inflate};
use crate::formats::reader::{Reader, word_bytes};
use crate::formats::{limits, tape};
use crate::machine::state::Details;
use crate::machine::tape::{Encoding, Pulse, Segment};
use crate::machine::{Deck, TapePosition};

/// The limit on the inflated size: enough for the longest recorded tape, at five bytes a pulse.
const MAX_SIZE: usize = 192 * limits::MB;
const ENCODED: u8 = 0;
const RECORDED: u8 = 1;

pub fn write(
    Details {
        frames,
        last_opcode,
        ay_phases,
        home_ram_chunks,
        deck,
    }: &Details,
) -> Vec<u8> {
    let mut bytes = [
        &frames.to_le_bytes()[..],
        last_opcode,
        &[*home_ram_chunks, deck.is_playing.into()],
    ]
    .concat();
    let position = [deck.position.pulse as u32, deck.position.played];
    bytes.extend(
        ay_phases
            .iter()
            .chain(&position)
            .flat_map(|number| number.to_le_bytes()),
    );
    bytes.extend((deck.position.segment as u32).to_le_bytes());
    for segment in deck.segments() {
        let block = segment.block().map_or(&[][..], |block| block);
        bytes.extend([&(block.len() as u32).to_le_bytes(), block].concat());
        match segment {
            Segment::Encoded {
                encoding,
                starts_high,
                ..
            } => {
                let Encoding {
                    pilot,
                    pilots,
                    sync,
                    bits,
                    bits_in_last_byte,
                } = *encoding;
                bytes.extend([ENCODED, bits_in_last_byte, u8::from(*starts_high)]);
                bytes.extend(word_bytes([[pilot, pilots], sync, bits].as_flattened()));
            }
            Segment::Recorded { pulses, .. } => {
                bytes.push(RECORDED);
                bytes.extend((pulses.len() as u32).to_le_bytes());
                for pulse in pulses.iter() {
                    bytes.extend(pulse.length.to_le_bytes());
                    bytes.push(pulse.is_high.into());
                }
            }
        }
    }
    deflate(&bytes)
}

pub fn read(packed: &[u8]) -> Option<Details> {
    let bytes = inflate(packed, MAX_SIZE)?;
    let mut rest = Reader(&bytes);
    let frames = rest.u64()?.min(u64::MAX / 2);
    let (last_opcode, [home_ram_chunks, is_playing]) = (rest.array()?, rest.array()?);
    let mut ay_phases = [0; 10];
    for phase in &mut ay_phases {
        *phase = rest.u32()?;
    }
    let position = TapePosition {
        pulse: rest.u32()? as usize,
        played: rest.u32()?,
        segment: rest.u32()? as usize,
    };
    let (mut segments, mut is_possible) = (Vec::new(), tape::limit_checker());
    while !rest.0.is_empty() {
        segments.push(read_segment(&mut rest).filter(&mut is_possible)?);
    }
    segments.get(position.segment..)?;
    let deck = Deck::resumed(segments, position, is_playing != 0);
    Some(Details {
        frames,
        last_opcode,
        ay_phases,
        home_ram_chunks,
        deck,
    })
}

fn read_segment(rest: &mut Reader) -> Option<Segment> {
    let length = rest.u32()? as usize;
    let block = rest.take(length)?;
    if rest.u8()? == ENCODED {
        let [bits_in_last_byte, starts_high] = rest.array()?;
        let ([pilot, pilots], sync, bits) = (rest.words()?, rest.words()?, rest.words()?);
        let encoding = Encoding {
            pilot,
            pilots,
            sync,
            bits,
            bits_in_last_byte: bits_in_last_byte.min(8),
        };
        return Some(Segment::Encoded {
            block: block.into(),
            encoding,
            starts_high: starts_high != 0,
        });
    }
    let count = rest.u32()?;
    let pulses = (0..count).map(|_| {
        Some(Pulse {
            length: rest.u32()?,
            is_high: rest.u8()? != 0,
        })
    });
    Some(Segment::Recorded {
        pulses: pulses.collect::<Option<_>>()?,
        block: (length > 0).then(|| block.into()),
    })
}
