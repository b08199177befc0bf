//! Finds blocks in a train of pulses, which may come from a worn tape or one at the wrong speed.

use std::ops::Range;

use super::checksum;
use super::header::{HEADER_BLOCK_SIZE, Header};
use super::tones::{MIN_TONE_PULSES, cycle, find_tone, is_within};
use super::turbo::{self, MeasuredBlock};
use crate::machine::tape::{Block, Encoding, MILLISECOND, PULSES_PER_BYTE, Pulse, Segment};

const STANDARD: Encoding = Encoding::STANDARD;
/// The accepted lengths of a pilot tone's pulses, relative to the standard.
const SPEEDS: Range<f64> = 0.85..1.2;
/// Noise after a block may be read as up to this many extra bytes.
const MAX_STRAY_BYTES: usize = 3;

/// The cycles of a 0 and of a 1, on a tape whose pulses are `speed` times their standard length.
fn standard_cycles(speed: f64) -> [f64; 2] {
    STANDARD.bits.map(|pulse| 2.0 * f64::from(pulse) * speed)
}

/// The length of a bit's cycle, unless its second pulse runs on into the silence after the block.
fn whole_cycle(pulses: &[Pulse], at: usize, speed: f64) -> Option<f64> {
    let [_, one] = standard_cycles(speed);
    cycle(pulses, at).filter(|&length| length < one * 1.4)
}

/// Reads the sync pulses near `pilot_end`. Returns the index of the first data pulse, and the bytes.
fn read_bytes(pulses: &[Pulse], pilot_end: usize, speed: f64) -> Option<(usize, Vec<u8>)> {
    let [zero, one] = standard_cycles(speed);
    let is_sync = |&at: &usize| cycle(pulses, at).is_some_and(|length| length < zero * 1.15);
    let start = (pilot_end - 1..=pilot_end + 1).find(is_sync)? + STANDARD.sync.len();
    let (mut bytes, mut byte) = (Vec::new(), 0);
    for (count, at) in (1_usize..).zip((start..pulses.len()).step_by(2)) {
        let whole = whole_cycle(pulses, at, speed);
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
fn trimmed_length(bytes: &[u8], header: Option<&Header>) -> usize {
    let declared = if bytes[0] == 0 {
        Some(HEADER_BLOCK_SIZE)
    } else {
        header.map(Header::block_size)
    };
    let possible = bytes.len().saturating_sub(MAX_STRAY_BYTES).max(2)..=bytes.len();
    let mut lengths = declared
        .filter(|length| possible.contains(length))
        .into_iter()
        .chain(possible.clone().rev());
    lengths
        .find(|&length| checksum(&bytes[..length]) == 0)
        .unwrap_or(bytes.len())
}

/// Whether `block` is really what the `data` pulses hold. Pulses with other timings decode as all
/// zeros or all ones.
fn is_plausible(block: &[u8], data: &[Pulse], speed: f64) -> bool {
    let is_varied = block.iter().any(|&byte| byte != 0) && block.iter().any(|&byte| byte != 0xFF);
    let is_standard = |length: &f64| {
        let usual = standard_cycles(speed);
        usual.iter().any(|&usual| is_within(0.2, *length, usual))
    };
    let cycles = (0..data.len()).step_by(2).filter_map(|at| cycle(data, at));
    is_varied && checksum(block) == 0
        || cycles.filter(is_standard).count() >= data.len() / 2 * 3 / 4
}

/// Whether the ROM can tell a 0 from a 1 with these timings.
fn rom_can_read(encoding: &Encoding, speed: f64) -> bool {
    let [zero, one] = standard_cycles(speed);
    let [encoded_zero, encoded_one] = encoding.bits.map(|pulse| 2.0 * f64::from(pulse));
    (zero * 0.45..zero.midpoint(one)).contains(&encoded_zero)
        && (zero.midpoint(one)..one * 1.4).contains(&encoded_one)
}

/// What follows a pilot tone.
enum AfterPilot {
    /// A block with the ROM's timings, and the index at which its pulses end.
    Standard(Block, usize),
    Turbo(MeasuredBlock),
    /// Pulses that hold no block, and the index at which they end.
    Unreadable(usize),
    Nothing,
}

fn read_block(
    pulses: &[Pulse],
    pilot: Range<usize>,
    speed: f64,
    header: Option<&Header>,
) -> AfterPilot {
    let measured =
        turbo::find_sync(pulses, pilot.end).and_then(|sync| turbo::read(pulses, pilot.start..sync));
    let may_be_standard = SPEEDS.contains(&speed)
        && measured
            .as_ref()
            .is_none_or(|block| rom_can_read(&block.encoding, speed));
    let Some((data, bytes)) = may_be_standard
        .then(|| read_bytes(pulses, pilot.end, speed))
        .flatten()
    else {
        return measured.map_or(AfterPilot::Nothing, AfterPilot::Turbo);
    };
    let block = &bytes[..trimmed_length(&bytes, header)];
    let end = pulses.len().min(data + PULSES_PER_BYTE * block.len());
    if is_plausible(block, &pulses[data..end], speed) {
        AfterPilot::Standard(block.into(), end)
    } else {
        measured.map_or(AfterPilot::Unreadable(end), AfterPilot::Turbo)
    }
}

/// Splits the pulses into blocks, each starting at its pilot tone, and the segments between them.
pub fn segments(pulses: &[Pulse]) -> Vec<Segment> {
    let (mut segments, mut done) = (Vec::new(), 0);
    for (span, block) in blocks(pulses) {
        add_gap(&mut segments, &pulses[done..span.start]);
        segments.push(block);
        done = span.end;
    }
    add_gap(&mut segments, &pulses[done..]);
    segments
}

/// Adds the pulses between two blocks. If the last block has run on into them, they get its edge.
fn add_gap(segments: &mut Vec<Segment>, pulses: &[Pulse]) {
    let Some(first) = pulses.first() else {
        return;
    };
    let level = segments.last().map(Segment::is_followed_by_high);
    let edge = (level == Some(!first.is_high)).then_some(Pulse {
        length: MILLISECOND,
        is_high: !first.is_high,
    });
    segments.push(Segment::Recorded {
        pulses: edge.into_iter().chain(pulses.iter().copied()).collect(),
        block: None,
    });
}

/// A block with the ROM's timings, and the indices of its pulses. A last pulse that runs on into the
/// silence is left to the silence, and the block gets one as long as the pulse before.
fn standard_block(
    pulses: &[Pulse],
    span: Range<usize>,
    block: Block,
    speed: f64,
) -> (Range<usize>, Segment) {
    let (mut end, mut last) = (span.end, pulses[span.end - 1]);
    if whole_cycle(pulses, end - 2, speed).is_none() {
        end -= 1;
        last.length = pulses[end - 1].length;
    }
    let others = pulses[span.start..span.end - 1].iter().copied();
    let segment = Segment::Recorded {
        pulses: others.chain([last]).collect(),
        block: Some(block),
    };
    (span.start..end, segment)
}

/// Each block, after the indices of its pulses.
pub fn blocks(pulses: &[Pulse]) -> Vec<(Range<usize>, Segment)> {
    let mut blocks = Vec::new();
    let (mut searched, mut header) = (0, None);
    // Where the last tone began and its mean cycle, if no block followed it.
    let mut broken_pilot: Option<(usize, f64)> = None;
    while let Some((tone, mean)) = find_tone(pulses, searched) {
        // A click in a pilot tone does not end the tone.
        let is_same_pilot = |&(_, earlier): &(usize, f64)| {
            tone.start - searched < MIN_TONE_PULSES / 10 && is_within(0.1, mean, earlier)
        };
        let start = broken_pilot
            .take()
            .filter(is_same_pilot)
            .map_or(tone.start, |pilot| pilot.0);
        let speed = mean / 2.0 / f64::from(STANDARD.pilot);
        let (span, segment) = match read_block(pulses, start..tone.end, speed, header.as_ref()) {
            AfterPilot::Standard(block, end) => standard_block(pulses, start..end, block, speed),
            AfterPilot::Turbo(MeasuredBlock {
                bytes,
                encoding,
                span,
            }) => {
                let segment = Segment::Encoded {
                    block: bytes.into(),
                    encoding,
                    starts_high: pulses[span.start].is_high,
                };
                (span, segment)
            }
            AfterPilot::Unreadable(end) => {
                searched = end;
                continue;
            }
            AfterPilot::Nothing => {
                (searched, broken_pilot) = (tone.end, Some((start, mean)));
                continue;
            }
        };
        header = segment.block().and_then(|block| Header::from_block(block));
        // A pulse that runs on is no part of the next tone.
        searched = span.start + segment.pulse_count();
        blocks.push((span, segment));
    }
    blocks
}

/// The timings of a segment's block, unless they are the standard ones on a tape that is off speed.
pub fn own_encoding(segment: &Segment) -> Option<Encoding> {
    let (pulses, block) = match segment {
        Segment::Encoded { encoding, .. } => return Some(*encoding),
        Segment::Recorded { pulses, block } => (pulses, block.as_ref()?),
    };
    let sync = segment
        .pulses_before_data()
        .checked_sub(STANDARD.sync.len())?;
    let MeasuredBlock {
        bytes, encoding, ..
    } = turbo::read(pulses, 0..sync)?;
    let usual = standard_cycles(f64::from(encoding.pilot) / f64::from(STANDARD.pilot));
    let mut cycles = encoding.bits.into_iter().zip(usual);
    let is_standard = cycles.all(|(pulse, usual)| is_within(0.1, 2.0 * f64::from(pulse), usual));
    (bytes[..] == block[..] && !is_standard).then_some(encoding)
}

/// The blocks with a valid checksum and a full pilot tone. A game's music may reach MIC too, but
/// has no such blocks.
pub fn saved_blocks(pulses: &[Pulse]) -> Vec<Block> {
    let is_saved = |segment: &Segment, block: &Block| {
        let pilots = segment.pulses_before_data();
        pilots > usize::from(STANDARD.pilots) * 3 / 4 && block.len() > 1 && checksum(block) == 0
    };
    let segments = segments(pulses);
    segments
        .iter()
        .filter_map(|segment| segment.block().filter(|block| is_saved(segment, block)))
        .cloned()
        .collect()
}

/// Whether a byte's pulses are really pilot tone. After a click the rest of the tone decodes as
/// ones, but its pulses are too long for them.
fn is_pilot(byte: &[Pulse], speed: f64) -> bool {
    let length: f64 = byte.iter().map(|pulse| f64::from(pulse.length)).sum();
    length / byte.len() as f64 > f64::from(STANDARD.bits[1].midpoint(STANDARD.pilot)) * speed
}
