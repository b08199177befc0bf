//! The cassette deck, the signal on its tape, and the EAR socket through which the CPU reads it.

mod deck;
mod signal;

use super::{Device, DeviceContext, IDLE_BUS};
use crate::machine::{Event, TStates};

pub use deck::{Deck, Motor, TapePosition};
pub use signal::{
    Block, CLOCK_HZ, Encoding, HEADER_FLAG, MILLISECOND, PULSES_PER_BYTE, Pulse, Segment, checksum,
};

/// The bit of port FE that has the level at the EAR socket.
pub(super) const EAR_BIT: u8 = 0x40;
/// A program that reads port FE this often in one frame is polling it. One scan of the keyboard
/// takes eight reads.
const POLLING_READS: u32 = 40;

/// A loop that waits for an edge this soon has too few passes for any to be skipped.
pub const SHORTEST_WAIT: TStates = 130;

/// The EAR socket, with the deck that is plugged into it.
#[derive(Clone, Default)]
pub struct TapeInput {
    pub deck: Deck,
    /// Reads of port FE in this frame.
    reads: u32,
    /// When the pulse that was last read ends. It affects only the emulator's speed.
    next_edge: TStates,
}

impl TapeInput {
    /// Returns true once in a frame, when the reads first amount to polling, if the deck is
    /// stopped.
    #[inline]
    pub fn take_start_of_polling(&mut self) -> bool {
        let has_started = self.reads == POLLING_READS && !self.deck.is_playing;
        if has_started {
            self.reads += 1;
        }
        has_started
    }

    /// Whether reads may be counted without being made, since none of them could start the tape.
    #[inline]
    pub fn may_skip_reads(&self) -> bool {
        self.deck.is_playing || self.reads > POLLING_READS
    }

    /// Whether a read at `now` can neither start the tape nor begin a wait that is worth skipping.
    #[inline]
    pub fn is_plain_read(&self, now: TStates) -> bool {
        match self.deck.is_playing {
            true => self.next_edge < now + SHORTEST_WAIT,
            false => self.reads + 1 < POLLING_READS,
        }
    }

    pub fn count_reads(&mut self, count: u32) {
        self.reads += count;
    }

    /// Returns whether the port was polled in the frame that has ended, and starts a new count.
    pub fn take_was_polled(&mut self) -> bool {
        std::mem::take(&mut self.reads) >= POLLING_READS
    }
}

impl Device for TapeInput {
    #[inline]
    fn read_port(&mut self, port: u16, context: &DeviceContext) -> u8 {
        if !context.model.ports.keys_and_border.matches(port) {
            return IDLE_BUS;
        }
        self.reads += 1;
        let rest = self.deck.play_until(context.now);
        self.next_edge = rest.map_or(TStates::MAX, |rest| context.now.saturating_add(rest.length));
        if rest.is_some_and(|rest| rest.is_high) {
            IDLE_BUS
        } else {
            !EAR_BIT
        }
    }

    fn end_frame(&mut self, context: &DeviceContext, _events: &mut Vec<Event>) {
        self.deck.play_until(context.now);
        self.next_edge = TStates::MAX;
        self.deck
            .set_time(context.now - context.model.frame_t_states);
    }
}
