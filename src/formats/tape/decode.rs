//! Finding the ROM's blocks in a train of pulses, which may be worn and off speed.
//!
//! Wear moves edges, but hardly changes a whole cycle, so pulses are judged in pairs.

use std::ops::Range;

use super::checksum;
use super::header::{HEADER_BLOCK_SIZE, Header};
use crate::machine::signal::{Block, Encoding, PULSES_PER_BYTE, Pulse, Stretch};

const STANDARD: Encoding = Encoding::STANDARD;
/// The fewest pulses that count as a tone.
const LEAST_TONE: usize = 200;
/// How far a tone's cycles may stray from their mean, as a part of it.
const JITTER: f64 = 0.25;
/// How much longer or shorter than the standard a pilot's pulses may be.
const SPEEDS: Range<f64> = 0.85..1.2;
/// Noise after a block may pass for this many more bytes.
const MOST_STRAY_BYTES: usize = 3;

fn cycle(pulses: &[Pulse], at: usize) -> Option<f64> {
    let pair = pulses.get(at..at + 2)?;
    Some(pair.iter().map(|pulse| f64::from(pulse.length)).sum())
}

/// The first steady tone from `start` on, and its mean cycle.
fn find_tone(pulses: &[Pulse], mut start: usize) -> Option<(Range<usize>, f64)> {
    loop {
        let mut mean = cycle(pulses, start)?;
        let mut end = start + 1;
        while let Some(length) =
            cycle(pulses, end).filter(|length| (length / mean - 1.0).abs() < JITTER)
        {
            end += 1;
            mean += (length - mean) / (end - start).min(LEAST_TONE) as f64;
        }
        if end - start >= LEAST_TONE {
            return Some((start..end + 1, mean));
        }
        start = end;
    }
}

/// Whether a stretch could be something to load, and not just silence or noise.
pub fn has_tone(stretch: &Stretch) -> bool {
    match stretch {
        Stretch::Encoded { .. } => true,
        Stretch::Recorded { pulses, .. } => find_tone(pulses, 0).is_some(),
    }
}

/// Whether a stretch could be something to load, though no block was found in it.
pub fn is_unread(stretch: &Stretch) -> bool {
    stretch.block().is_none() && has_tone(stretch)
}

/// Reads sync pulses near `pilot_end`, and the bytes after them. Gives where those start too.
fn read_bytes(pulses: &[Pulse], pilot_end: usize, speed: f64) -> Option<(usize, Vec<u8>)> {
    let [zero, one] = STANDARD.bits.map(|pulse| 2.0 * f64::from(pulse) * speed);
    let is_sync = |&at: &usize| cycle(pulses, at).is_some_and(|length| length < zero * 1.15);
    let start = (pilot_end - 1..=pilot_end + 1).find(is_sync)? + STANDARD.sync.len();
    let (mut bytes, mut byte) = (Vec::new(), 0);
    for (count, at) in (1_usize..).zip((start..pulses.len()).step_by(2)) {
        // The very last pulse may run on into the silence.
        let whole = cycle(pulses, at).filter(|&length| length < one * 1.4);
        let length = whole.unwrap_or(2.0 * f64::from(pulses[at].length));
        if !(zero * 0.45..one * 1.5).contains(&length) {
            break;
        }
        byte = byte << 1 | u8::from(length > zero.midpoint(one));
        if count % 8 == 0 {
            bytes.push(byte);
            if bytes.len() == 2 && is_pilot(&pulses[start..][..PULSES_PER_BYTE], speed) {
                return None;
            }
        }
        if whole.is_none() {
            break;
        }
    }
    (!bytes.is_empty()).then_some((start, bytes))
}

/// The length of the block without stray bytes, going by its checksum and its header.
fn true_length(bytes: &[u8], header: Option<&Header>) -> usize {
    let promised = if bytes[0] == 0 {
        Some(HEADER_BLOCK_SIZE)
    } else {
        header.map(Header::block_size)
    };
    let possible = bytes.len().saturating_sub(MOST_STRAY_BYTES).max(2)..=bytes.len();
    let mut lengths = promised
        .filter(|length| possible.contains(length))
        .into_iter()
        .chain(possible.clone().rev());
    lengths
        .find(|&length| checksum(&bytes[..length]) == 0)
        .unwrap_or(bytes.len())
}

/// Cuts the pulses into blocks, each from its pilot tone on, and what lies between them.
pub fn stretches(pulses: &[Pulse]) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    let mut add = |span: Range<usize>, block: Option<&[u8]>| {
        if !span.is_empty() {
            stretches.push(Stretch::Recorded {
                pulses: pulses[span].into(),
                block: block.map(Into::into),
            });
        }
    };
    let (mut done, mut searched, mut header) = (0, 0, None);
    let mut pilot_start = None;
    while let Some((tone, mean)) = find_tone(pulses, searched) {
        // A click in a pilot tone does not end it.
        let is_same_pilot = tone.start - searched < LEAST_TONE / 10;
        let start = pilot_start
            .take()
            .filter(|_| is_same_pilot)
            .unwrap_or(tone.start);
        searched = tone.end;
        let speed = mean / 2.0 / f64::from(STANDARD.pilot);
        if !SPEEDS.contains(&speed) {
            continue;
        }
        let Some((data, bytes)) = read_bytes(pulses, tone.end, speed) else {
            pilot_start = Some(start);
            continue;
        };
        let block = &bytes[..true_length(&bytes, header.as_ref())];
        let end = pulses.len().min(data + PULSES_PER_BYTE * block.len());
        add(done..start, None);
        add(start..end, Some(block));
        (done, searched, header) = (end, end, Header::from_block(block));
    }
    add(done..pulses.len(), None);
    stretches
}

/// The sound blocks with a full pilot tone. A game's music may reach MIC too, and has none.
pub fn saved_blocks(pulses: &[Pulse]) -> Vec<Block> {
    let is_saved = |stretch: &Stretch, block: &Block| {
        let pilots = stretch.pulses_before_data();
        pilots > usize::from(STANDARD.pilots) * 3 / 4 && block.len() > 1 && checksum(block) == 0
    };
    let stretches = stretches(pulses);
    stretches
        .iter()
        .filter_map(|stretch| stretch.block().filter(|block| is_saved(stretch, block)))
        .cloned()
        .collect()
}

/// After a click, the rest of a pilot tone reads as bytes of ones, but they are too slow.
fn is_pilot(byte: &[Pulse], speed: f64) -> bool {
    let length: f64 = byte.iter().map(|pulse| f64::from(pulse.length)).sum();
    length / byte.len() as f64 > f64::from(STANDARD.bits[1].midpoint(STANDARD.pilot)) * speed
}
