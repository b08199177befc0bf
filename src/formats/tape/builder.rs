//! Builds a tape from pulses and blocks, and enforces the limits on a tape's size.

use super::header::Header;
use super::{Damage, Fault, LIMIT_DIVISOR, Offset, Tape, checksum, decode};
use crate::formats::reader::bits;
use crate::machine::TStates;
use crate::machine::tape::{CLOCK_HZ, Encoding, MILLISECOND, PULSES_PER_BYTE, Pulse, Segment};

/// The most pulses that are stored one by one: two hours of the ROM's fastest signal.
pub const MAX_PULSES: usize = 30_000_000 / LIMIT_DIVISOR;
/// The most segments, faults and notes, counted together.
pub const MAX_ENTRIES: usize = 200_000 / LIMIT_DIVISOR;
const MAX_DURATION: u64 = 24 * 3600 * CLOCK_HZ as u64 / LIMIT_DIVISOR as u64;
/// Each byte of a file raises the limit on its tape's length by this much, since the limit is meant
/// only to stop loops.
const TIME_PER_BYTE: u64 = PULSES_PER_BYTE as u64 * Encoding::STANDARD.bits[1] as u64;

/// About how long an encoded block plays. A short pulse costs as much to process as a long one,
/// so no pulse counts for less than the ROM's shortest.
fn encoded_time(segment: &Segment) -> u64 {
    let Segment::Encoded {
        block, encoding, ..
    } = segment
    else {
        return 0;
    };
    let [zero, one] = encoding.bits;
    let counted = |pulse: u16| u64::from(pulse.max(Encoding::STANDARD.bits[0]));
    u64::from(encoding.pilots) * counted(encoding.pilot)
        + (PULSES_PER_BYTE * block.len()) as u64 * counted(zero.midpoint(one))
}

/// Returns a test to apply to each segment of a tape in turn. It fails once the tape exceeds what
/// could have been read from a file and then extended by SAVE.
pub fn limit_checker() -> impl FnMut(&Segment) -> bool {
    const MARGIN: usize = 4;
    let (mut count, mut time, mut longest) = (0, 0, MARGIN as u64 * MAX_DURATION);
    move |segment| {
        (count, time) = (count + 1, time + encoded_time(segment));
        longest += TIME_PER_BYTE * segment.block().map_or(0, |block| block.len() as u64);
        let is_empty_block = segment.block().is_some_and(|block| block.is_empty());
        !is_empty_block && count <= MARGIN * MAX_ENTRIES && time <= longest
    }
}

#[derive(Default)]
pub(super) struct TapeBuilder {
    pub tape: Tape,
    /// Times in milliseconds or samples become T-states of this clock.
    clock_hz: u32,
    blocks: usize,
    /// The level of the next pulse.
    pub is_high: bool,
    /// The level of the last pulse, unless silence has followed it.
    last_level: Option<bool>,
    /// The last block, if that is a header.
    header: Option<Header>,
    /// The pulses that have not yet been searched for blocks.
    pulses: Vec<Pulse>,
    pulse_count: usize,
    /// About how long the tape is so far.
    time: u64,
    /// How much the size of the file raises the limit on the tape's length.
    extra_time: u64,
    /// The total length of the pulses that have been searched for blocks.
    recorded_time: u64,
    /// The offset in the file of the block being read, or `None` if the file is one recording.
    pub offset: Option<usize>,
    /// A limit of the file's own format, once the file has passed it.
    pub reader_limit: Option<&'static str>,
}

impl TapeBuilder {
    pub fn new(clock_hz: u32) -> Self {
        Self {
            clock_hz,
            ..Self::default()
        }
    }

    /// A builder for a file of `size` bytes, in a format that stores blocks as bytes.
    pub fn for_file(size: usize, clock_hz: u32) -> Self {
        Self {
            extra_time: TIME_PER_BYTE * size as u64,
            ..Self::new(clock_hz)
        }
    }

    fn passed_limit(&self) -> Option<&'static str> {
        let tape = &self.tape;
        if self.pulse_count > MAX_PULSES {
            Some("30 million pulses")
        } else if self.time > MAX_DURATION + self.extra_time {
            Some("24 hours")
        } else if tape.segments.len() + tape.damage.len() + tape.notes.len() > MAX_ENTRIES {
            Some("200,000 blocks, pauses and faults")
        } else {
            self.reader_limit
        }
    }

    pub fn is_full(&self) -> bool {
        self.passed_limit().is_some()
    }

    /// Keeps the signal at its present level for `length`.
    pub fn hold(&mut self, length: TStates) {
        self.pulse_count += 1;
        self.time += u64::from(length);
        if length == 0 || self.is_full() {
            return;
        }
        let is_high = self.is_high;
        let has_no_edge = self.last_level.replace(is_high) == Some(is_high);
        match self.pulses.last_mut() {
            Some(last)
                if last.is_high == is_high
                    && let Some(sum) = last.length.checked_add(length) =>
            {
                last.length = sum;
                return;
            }
            // The block before must end with an edge, whichever level follows it.
            None if has_no_edge => self.pulses.push(Pulse {
                length: MILLISECOND,
                is_high: !is_high,
            }),
            _ => {}
        }
        self.pulses.push(Pulse { length, is_high });
    }

    /// Keeps the present level for `length`, and then inverts it.
    pub fn pulse(&mut self, length: TStates) {
        self.hold(length);
        self.is_high = !self.is_high;
    }

    /// Adds samples that are `sample` long. Each of the first `count` bits of `data` is a level.
    pub fn levels(&mut self, data: &[u8], count: usize, sample: TStates) {
        let mut levels = bits(data, count).peekable();
        while let Some(level) = levels.next() {
            let count = 1 + std::iter::from_fn(|| levels.next_if_eq(&level)).count();
            self.is_high = level;
            self.pulse(sample.saturating_mul(count as u32));
        }
    }

    /// Returns a function that adds one pulse, given the time of its end in samples from now.
    pub fn sampler(&mut self, rate: u32) -> impl FnMut(f64) {
        let mut time = 0;
        move |edge| {
            let end = (edge * f64::from(self.clock_hz) / f64::from(rate)) as u64;
            let mut length = end.saturating_sub(time);
            while length > TStates::MAX.into() && !self.is_full() {
                self.hold(TStates::MAX);
                length -= u64::from(TStates::MAX);
            }
            self.pulse(length as TStates);
            time = time.max(end);
        }
    }

    /// Adds silence at a level. Its first millisecond gives the edge that ends the last pulse.
    pub fn silence(&mut self, length: TStates, is_high: bool) {
        if length > 0 {
            let first = length.min(self.clock_hz / 1000);
            self.is_high = self.last_level.map_or(self.is_high, |level| !level);
            self.hold(first);
            self.is_high = is_high;
            self.hold(length - first);
            self.last_level = None;
        }
    }

    pub fn pause(&mut self, milliseconds: u16) {
        self.silence(TStates::from(milliseconds) * (self.clock_hz / 1000), false);
    }

    /// Adds the bytes `found` at `offset` in the file, for a block that should have `length` bytes.
    pub fn block(&mut self, found: &[u8], length: usize, encoding: Encoding, offset: usize) {
        if self.last_level == Some(self.is_high) {
            self.is_high = !self.is_high;
            self.pulse(MILLISECOND);
        }
        self.decode_pending_pulses();
        let segment = Segment::Encoded {
            block: found.into(),
            encoding,
            starts_high: self.is_high,
        };
        let is_corrupt = self.has_bad_checksum(&segment);
        if let Some(fault) =
            Fault::cut_short(found, length).or(is_corrupt.then_some(Fault::Checksum))
        {
            self.add_damage(Offset::Byte(offset), fault);
        }
        self.time += encoded_time(&segment);
        if !found.is_empty() && !self.is_full() {
            self.is_high = segment.is_followed_by_high();
            self.last_level = Some(!self.is_high);
            self.push(segment);
        }
    }

    /// The ROM reads no spare bytes after a header or its data. Turbo blocks are not checked, since
    /// a turbo loader may have its own kind of checksum.
    fn has_bad_checksum(&self, segment: &Segment) -> bool {
        let (Some(block), false) = (segment.block(), segment.is_turbo()) else {
            return false;
        };
        checksum(block) != 0
            && Header::from_block(block).is_none()
            && !(self.header.as_ref()).is_some_and(|header| header.accepts(block))
    }

    fn push(&mut self, segment: Segment) {
        if let Some(block) = segment.block() {
            self.blocks += 1;
            self.header = Header::from_block(block);
        }
        self.tape.segments.push(segment);
    }

    fn add_damage(&mut self, offset: Offset, fault: Fault) {
        let is_duplicate = self
            .tape
            .damage
            .last()
            .is_some_and(|last| last.offset == offset && last.fault == fault);
        if !is_duplicate {
            self.tape.damage.push(Damage {
                number: self.blocks + 1,
                offset,
                fault,
            });
        }
    }

    fn recorded_offset(&self) -> Offset {
        Offset::Second(self.recorded_time / u64::from(self.clock_hz))
    }

    fn decode_pending_pulses(&mut self) {
        for segment in decode::segments(&std::mem::take(&mut self.pulses)) {
            if self.has_bad_checksum(&segment) {
                self.add_damage(self.recorded_offset(), Fault::Checksum);
            }
            self.recorded_time += segment.length();
            self.push(segment);
        }
    }

    /// Records a fault in the file. Pending pulses are decoded first, so that it gets the right
    /// block number.
    pub fn fault_at(&mut self, offset: usize, fault: Fault) {
        self.decode_pending_pulses();
        self.add_damage(Offset::Byte(offset), fault);
    }

    /// The pulses of a recording, with no search for its blocks.
    pub fn into_pulses(mut self) -> Result<Vec<Pulse>, Damage> {
        self.check_limits()?;
        Ok(self.pulses)
    }

    fn check_limits(&mut self) -> Result<(), Damage> {
        let Some(limit) = self.passed_limit() else {
            return Ok(());
        };
        self.decode_pending_pulses();
        Err(Damage {
            number: self.blocks + 1,
            offset: self.offset.map_or(self.recorded_offset(), Offset::Byte),
            fault: Fault::OverLimit(limit),
        })
    }

    /// Fails for a tape that is over a limit.
    pub fn finish(mut self) -> Result<Tape, Damage> {
        // The last pulse needs an edge to end it.
        if self.last_level.is_some() {
            self.pause(2);
        }
        self.decode_pending_pulses();
        self.check_limits()?;
        Ok(self.tape)
    }
}
