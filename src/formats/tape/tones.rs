//! Tells tones and data from silence and noise, in a train of pulses.

use std::ops::Range;

use crate::machine::tape::{MILLISECOND, Pulse, Segment};

/// The fewest pulses that count as a tone.
pub const MIN_TONE_PULSES: usize = 200;
/// How far a tone's cycles may stray from their mean, as a fraction of it.
const JITTER: f64 = 0.25;
/// The fewest pulses that count as data: four bytes.
const MIN_DATA_PULSES: usize = 64;
/// In data, a pulse's length recurs within this many pulses. In noise it seldom does.
const REPEAT_WINDOW: usize = 8;

/// The length of the two pulses from `at`. Wear moves edges, but hardly changes a whole cycle.
pub fn cycle(pulses: &[Pulse], at: usize) -> Option<f64> {
    let pair = pulses.get(at..at + 2)?;
    Some(pair.iter().map(|pulse| f64::from(pulse.length)).sum())
}

/// Whether `length` differs from `usual` by less than `fraction` of it.
pub fn is_within(fraction: f64, length: f64, usual: f64) -> bool {
    (length / usual - 1.0).abs() < fraction
}

/// The first steady tone from `start` on, and its mean cycle.
pub fn find_tone(pulses: &[Pulse], mut start: usize) -> Option<(Range<usize>, f64)> {
    loop {
        let mut mean = cycle(pulses, start)?;
        let mut end = start + 1;
        while let Some(length) =
            cycle(pulses, end).filter(|&length| is_within(JITTER, length, mean))
        {
            end += 1;
            mean += (length - mean) / (end - start).min(MIN_TONE_PULSES) as f64;
        }
        if end - start >= MIN_TONE_PULSES {
            return Some((start..end + 1, mean));
        }
        start = end;
    }
}

/// Whether some run of the pulses keeps to a few lengths, as data does in any encoding.
fn has_data(pulses: &[Pulse]) -> bool {
    let repeats = |recent: &&[Pulse]| {
        let (earlier, last) = (&recent[..REPEAT_WINDOW], recent[REPEAT_WINDOW].length);
        last < 2 * MILLISECOND
            && earlier
                .iter()
                .any(|pulse| pulse.length.abs_diff(last) <= last / 12)
    };
    pulses
        .chunks(REPEAT_WINDOW + MIN_DATA_PULSES)
        .any(|run| run.windows(REPEAT_WINDOW + 1).filter(repeats).count() > MIN_DATA_PULSES * 7 / 8)
}

/// Whether pulses could be something to load, and not just silence or noise.
pub fn is_signal(pulses: &[Pulse]) -> bool {
    has_data(pulses) || find_tone(pulses, 0).is_some()
}

/// Whether a segment could be something to load.
pub fn has_signal(segment: &Segment) -> bool {
    match segment {
        Segment::Encoded { .. } => true,
        Segment::Recorded { pulses, .. } => is_signal(pulses),
    }
}

/// Whether a segment could be something to load, though no block was found in it.
pub fn is_unread(segment: &Segment) -> bool {
    segment.block().is_none() && has_signal(segment)
}
