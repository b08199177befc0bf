//! One reading of a recording, from one channel through one filter, and joining the best of two.

use std::collections::HashSet;
use std::ops::Range;

use crate::digest;
use crate::formats::tape::tones::is_signal;
use crate::formats::tape::{Damage, Tape, TapeBuilder, checksum, decode};
use crate::machine::tape::{MILLISECOND, Pulse, Segment};
use crate::machine::wanted::is_header;

/// Channels and filters differ by less than this in where a block starts and ends.
const SLACK: u64 = 5 * MILLISECOND as u64;

/// A block in a take.
struct Found {
    /// From its pilot tone to its end, in T-states.
    time: Range<u64>,
    is_sound: bool,
    /// The hash of a header, which tells one program from another.
    header: Option<u64>,
    /// Of two readings of a block, the one that is worth more is kept.
    worth: usize,
}

pub struct Take {
    pulses: Vec<Pulse>,
    blocks: Vec<Found>,
    has_unread_signal: bool,
}

fn duration(pulses: &[Pulse]) -> u64 {
    pulses.iter().map(|pulse| u64::from(pulse.length)).sum()
}

fn worth(blocks: &[Found]) -> usize {
    blocks.iter().map(|block| block.worth).sum()
}

impl Found {
    fn new(segment: &Segment, time: Range<u64>) -> Self {
        let block = segment.block().map_or(&[][..], |block| block);
        let is_sound = checksum(block) == 0 || is_header(block);
        // A turbo loader may have its own kind of checksum.
        let weight = if is_sound {
            2
        } else {
            segment.is_turbo().into()
        };
        Self {
            time,
            is_sound,
            header: is_header(block).then(|| digest::short([block])),
            worth: weight * block.len(),
        }
    }
}

impl Take {
    pub fn of(pulses: Vec<Pulse>) -> Self {
        let (mut blocks, mut has_unread_signal) = (Vec::new(), false);
        let (mut done, mut end) = (0, 0);
        for (span, segment) in decode::blocks(&pulses) {
            let gap = &pulses[done..span.start];
            has_unread_signal |= is_signal(gap);
            let start = end + duration(gap);
            (done, end) = (span.end, start + duration(&pulses[span]));
            blocks.push(Found::new(&segment, start..end));
        }
        has_unread_signal |= is_signal(&pulses[done..]);
        Self {
            pulses,
            blocks,
            has_unread_signal,
        }
    }

    pub fn is_clean(&self) -> bool {
        let is_sound = self.blocks.iter().all(|block| block.is_sound);
        is_sound && !self.blocks.is_empty() && !self.has_unread_signal
    }

    /// Whether `other` has a file of its own at a time when this take has another, as the second
    /// track of a cassette does.
    pub fn clashes_with(&self, other: &Self) -> bool {
        let headers: HashSet<u64> = self
            .blocks
            .iter()
            .filter_map(|block| block.header)
            .collect();
        other.blocks.iter().any(|block| {
            let is_new = block
                .header
                .is_some_and(|header| !headers.contains(&header));
            is_new
                && self
                    .blocks_within(&block.time)
                    .iter()
                    .any(|own| own.is_sound)
        })
    }

    fn blocks_within(&self, time: &Range<u64>) -> &[Found] {
        let first = (self.blocks).partition_point(|block| block.time.end <= time.start + SLACK);
        let later = &self.blocks[first..];
        &later[..later.partition_point(|block| block.time.start + SLACK < time.end)]
    }

    /// The better of two takes, with each block that the other one has read better.
    pub fn joined(self, other: Self, clock_hz: u32) -> Result<Self, Damage> {
        let (base, spare) = if worth(&other.blocks) > worth(&self.blocks) {
            (other, self)
        } else {
            (self, other)
        };
        let is_better = |block: &&Found| block.worth > worth(base.blocks_within(&block.time));
        if !spare.blocks.iter().any(|block| is_better(&block)) {
            return Ok(base);
        }
        let mut builder = TapeBuilder::new(clock_hz);
        let [mut from_base, mut from_spare] = [&base, &spare].map(|take| Head(&take.pulses, 0));
        let mut done = 0;
        for Found { time, .. } in spare.blocks.iter().filter(is_better) {
            let (start, end) = (time.start + SLACK, time.end + SLACK);
            from_base.play(done..start, &mut builder);
            from_spare.play(start..end, &mut builder);
            done = end;
        }
        from_base.play(done..u64::MAX, &mut builder);
        drop((base, spare));
        builder.into_pulses().map(Self::of)
    }

    /// The takes, one after another.
    pub fn tape_of(takes: Vec<Self>, clock_hz: u32) -> Result<Tape, Damage> {
        let mut builder = TapeBuilder::new(clock_hz);
        for take in takes {
            Head(&take.pulses, 0).play(0..u64::MAX, &mut builder);
        }
        builder.finish()
    }
}

/// The pulses of a take that are yet to be played, and the time at which they start.
struct Head<'a>(&'a [Pulse], u64);

impl Head<'_> {
    fn play(&mut self, time: Range<u64>, builder: &mut TapeBuilder) {
        while let Self([pulse, rest @ ..], start) = *self {
            let end = start + u64::from(pulse.length);
            let length = end.min(time.end).saturating_sub(start.max(time.start));
            if length > 0 {
                builder.is_high = pulse.is_high;
                builder.hold(length as u32);
            }
            if end > time.end {
                return;
            }
            *self = Self(rest, end);
        }
    }
}
