//! The cassette deck: a tape, the position on it, and the motor.

use std::sync::Arc;

use super::signal::{Block, Pulse, Segment};
use crate::machine::model::TStates;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TapePosition {
    /// The index of the segment at the head.
    pub segment: usize,
    /// The index of the pulse within that segment.
    pub pulse: usize,
    /// How much of that pulse has been played.
    pub played: TStates,
}

impl TapePosition {
    /// Orders the pulses of a tape, whose limits keep both indices within 32 bits.
    fn pulse_order(self) -> [u32; 2] {
        [self.segment as u32, self.pulse as u32]
    }
}

/// What controls the motor.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Motor {
    /// The motor runs while a loader is reading the tape.
    #[default]
    Automatic,
    /// The user has pressed Play. The motor runs to the end of the tape.
    Playing,
    /// The user has pressed Stop. The motor stays off until the program stops polling the tape.
    Stopped,
}

#[derive(Clone, Default)]
pub struct Deck {
    segments: Arc<Vec<Segment>>,
    /// How many segments at the end are the user's files, and no part of the medium that was put in.
    recorded: usize,
    pub position: TapePosition,
    /// The furthest pulse from which the tape has been wound.
    furthest: [u32; 2],
    pub is_playing: bool,
    /// The tape is playing, and a loader is reading it.
    pub is_loading: bool,
    /// The frames until a loader that is waiting listens again. The motor runs on meanwhile.
    pub loader_wait: u8,
    pub motor: Motor,
    /// The user has wound to a file, so a LOAD takes that one even if a newer version was saved.
    pub is_cued: bool,
    /// The time in this frame up to which the tape has moved.
    time: TStates,
}

impl Deck {
    pub fn new(segments: Vec<Segment>) -> Self {
        Self {
            segments: Arc::new(segments),
            ..Self::default()
        }
    }

    /// A deck as a snapshot holds it.
    pub fn resumed(segments: Vec<Segment>, position: TapePosition, is_playing: bool) -> Self {
        Self {
            position,
            is_playing,
            ..Self::new(segments)
        }
    }

    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// The tape as it was put in.
    pub fn medium(&self) -> &[Segment] {
        &self.segments[..self.segments.len() - self.recorded]
    }

    /// How many segments follow the medium's.
    pub fn recorded(&self) -> usize {
        self.recorded
    }

    pub fn set_recorded(&mut self, count: usize) {
        self.recorded = count.min(self.segments.len());
    }

    pub fn recorded_blocks(&self) -> Vec<Block> {
        let recorded = self.segments[self.medium().len()..].iter();
        recorded.filter_map(Segment::block).cloned().collect()
    }

    /// The medium alone, less the segments at which `is_dropped` holds. The head keeps its place.
    pub fn medium_without(&self, is_dropped: impl Fn(usize) -> bool) -> Self {
        let is_kept = |index: &usize| *index < self.medium().len() && !is_dropped(*index);
        let kept = (0..self.segments.len()).filter(is_kept);
        let mut deck = Self {
            segments: Arc::new(kept.map(|index| self.segments[index].clone()).collect()),
            recorded: 0,
            ..self.clone()
        };
        let head = self.position.segment;
        deck.position.segment = (0..head).filter(is_kept).count();
        if !is_kept(&head) {
            deck.wind_to(deck.position.segment);
        }
        deck
    }

    pub fn holds_same_tape(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.segments, &other.segments)
    }

    pub fn set_motor(&mut self, motor: Motor) {
        (self.motor, self.is_playing) = (motor, motor == Motor::Playing);
    }

    /// Sets the motor for the next frame, from whether the last frame polled port FE, and whether
    /// a loader was reading the tape.
    pub fn update_motor(&mut self, was_polled: bool, has_loader: bool) {
        if self.has_ended() || self.motor == Motor::Stopped && !was_polled {
            self.motor = Motor::Automatic;
        }
        self.is_playing = match self.motor {
            Motor::Automatic => has_loader && !self.has_ended(),
            motor => motor == Motor::Playing,
        };
        self.is_loading = self.is_playing && has_loader;
    }

    /// Whether the head has come this far, even if the tape was then wound back.
    pub fn has_reached(&self, position: TapePosition) -> bool {
        self.position.pulse_order().max(self.furthest) >= position.pulse_order()
    }

    pub fn wind_to(&mut self, segment: usize) {
        self.furthest = self.furthest.max(self.position.pulse_order());
        self.position = TapePosition {
            segment,
            ..TapePosition::default()
        };
        if self.motor == Motor::Stopped {
            self.motor = Motor::Automatic;
        }
    }

    pub fn rewind(&mut self) {
        self.wind_to(0);
        self.is_cued = false;
    }

    /// Winds to a file that the user has picked.
    pub fn cue(&mut self, segment: usize) {
        self.wind_to(segment);
        self.is_cued = true;
    }

    /// Replaces the tape with `whole`, in which the present tape starts at segment `offset`.
    /// The position and any recorded blocks are kept.
    pub fn restore_whole_tape(&mut self, whole: Vec<Segment>, offset: usize) {
        let recorded = self.segments[whole.len() - offset..].to_vec();
        self.segments = Arc::new([whole, recorded].concat());
        self.position.segment += offset;
    }

    /// The tape from the segment at the head onwards.
    pub fn remaining(&self) -> &[Segment] {
        &self.segments[self.position.segment..]
    }

    pub fn has_ended(&self) -> bool {
        self.remaining().is_empty()
    }

    /// Winds past whatever the ROM would not read, and returns the block that is then at the head.
    pub fn wind_to_block(&mut self) -> Option<&Segment> {
        while let Some(segment) = self.remaining().first()
            && (segment.block().is_none() || self.is_in_data(segment))
        {
            self.skip_segment();
        }
        self.remaining().first()
    }

    /// A block does not count once the head is in its data, where the ROM leaves one that it passes over.
    pub fn has_block_ahead(&self) -> bool {
        let is_passed = self
            .remaining()
            .first()
            .is_some_and(|first| self.is_in_data(first));
        self.blocks_from(self.position.segment + usize::from(is_passed))
            .next()
            .is_some()
    }

    fn is_in_data(&self, segment: &Segment) -> bool {
        self.position.pulse > segment.pulses_before_data()
    }

    pub fn skip_segment(&mut self) {
        self.position = TapePosition {
            segment: self.position.segment + 1,
            ..TapePosition::default()
        };
    }

    /// Adds a block at the end of the tape, where a later LOAD or VERIFY will find it.
    pub fn record(&mut self, block: Block) {
        let segments = Segment::standard_with_pause(block);
        self.recorded += segments.len();
        Arc::make_mut(&mut self.segments).extend(segments);
        self.is_cued = false;
    }

    fn blocks_from(&self, start: usize) -> impl Iterator<Item = &Block> {
        self.segments[start..].iter().filter_map(Segment::block)
    }

    fn has_at(&self, start: usize, blocks: &[Block]) -> bool {
        self.segments[start].block().is_some()
            && self.blocks_from(start).take(blocks.len()).eq(blocks)
    }

    /// Whether the block in this segment is part of a copy of `blocks`.
    pub fn is_within(&self, segment: usize, blocks: &[Block]) -> bool {
        let starts = (0..=segment).rev();
        let starts = starts.filter(|&start| self.segments[start].block().is_some());
        starts
            .take(blocks.len())
            .any(|start| self.has_at(start, blocks))
    }

    /// Winds to `blocks`, which are first added at the end unless the tape has them already.
    pub fn wind_to_or_record(&mut self, blocks: &[Block]) {
        let start = (0..self.segments.len()).rfind(|&start| self.has_at(start, blocks));
        self.wind_to(start.unwrap_or(self.segments.len()));
        if start.is_none() {
            blocks.iter().for_each(|block| self.record(block.clone()));
        }
    }

    /// Removes a block that [`Self::record`] added, and the pause after it.
    pub fn erase(&mut self, block: &Block) {
        let holds_block =
            |segment: &Segment| segment.block().is_some_and(|held| Arc::ptr_eq(held, block));
        let Some(start) = self.segments.iter().rposition(holds_block) else {
            return;
        };
        let erased = Arc::make_mut(&mut self.segments)
            .drain(start..start + 2)
            .len();
        self.recorded = self.recorded.saturating_sub(erased);
        if self.position.segment >= start + erased {
            self.position.segment -= erased;
        } else if self.position.segment >= start {
            self.wind_to(start);
        }
    }

    /// Sets the deck's clock, without moving the tape.
    pub fn set_time(&mut self, now: TStates) {
        self.time = now;
    }

    /// Whether the signal was high when it was last read, and the time until which it stays so.
    pub fn steady_level(&self) -> (bool, TStates) {
        let (true, [segment, ..]) = (self.is_playing, self.remaining()) else {
            return (false, TStates::MAX);
        };
        segment
            .pulse(self.position.pulse)
            .map_or((false, 0), |pulse| {
                let rest = pulse.length.saturating_sub(self.position.played);
                (pulse.is_high, self.time.saturating_add(rest))
            })
    }

    /// Moves the tape on to `now`, and returns what is left of the pulse there, if any plays.
    #[inline]
    pub(super) fn play_until(&mut self, now: TStates) -> Option<Pulse> {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.time, now));
        if !self.is_playing {
            return None;
        }
        self.position.played = self.position.played.saturating_add(elapsed);
        while let Some(segment) = self.remaining().first() {
            match segment.pulse(self.position.pulse) {
                Some(pulse) if self.position.played < pulse.length => {
                    let length = pulse.length - self.position.played;
                    return Some(Pulse { length, ..pulse });
                }
                Some(pulse) => {
                    self.position.played -= pulse.length;
                    self.position.pulse += 1;
                }
                None => {
                    (self.position.segment, self.position.pulse) = (self.position.segment + 1, 0)
                }
            }
        }
        self.position.played = 0;
        None
    }
}
