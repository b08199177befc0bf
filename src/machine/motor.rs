//! Starting and stopping the tape for a loader, as a person would.
//!
//! Games poll the same port for keys as loaders do for the tape. To tell them apart, copies of the
//! machine run on for a moment: a loader goes another way if there is a tone, but not for a key.

use super::deck::{Deck, Motor};
use super::signal::{Encoding, Stretch};
use super::timing::TStates;
use super::{Event, Keys, Machine};

/// Reads of the port in one frame. Scanning the keyboard once takes eight.
const BUSY_READS: u32 = 40;
/// Longer than a loader goes between two reads within a block.
const TRIAL: TStates = 5000;
/// A loader that keeps reading is tried again this often, which is well within a pause or a pilot.
const FRAMES_PER_TRIAL: u64 = 8;

/// It starts high, so that it differs from silence before any loader could give up.
fn tone() -> Stretch {
    Stretch::Encoded {
        block: [].into(),
        encoding: Encoding::STANDARD,
        starts_high: true,
    }
}

impl Machine {
    /// Call this after each instruction. A loader gives up within a frame, so this cannot wait.
    pub(super) fn start_the_motor_for_a_loader(&mut self) {
        if self.board.ear_reads == BUSY_READS && !self.board.deck.is_playing {
            self.board.ear_reads += 1;
            let deck = &self.board.deck;
            let may_start = !deck.rest().is_empty() && deck.motor != Motor::Stopped;
            self.board.deck.is_playing = may_start && self.is_a_loader();
        }
    }

    /// Call this between frames.
    pub(super) fn stop_the_motor_unless_wanted(&mut self) {
        let is_busy = std::mem::take(&mut self.board.ear_reads) >= BUSY_READS;
        let deck = &self.board.deck;
        let has_ended = deck.rest().is_empty();
        let is_trusted = deck.motor == Motor::Automatic
            && !has_ended
            && !self.frames.is_multiple_of(FRAMES_PER_TRIAL);
        let is_wanted = deck.is_playing && is_busy && (is_trusted || self.heeds_the_tape());
        let deck = &mut self.board.deck;
        if has_ended || deck.motor == Motor::Stopped && !is_busy {
            deck.motor = Motor::Automatic;
        }
        deck.is_playing = match deck.motor {
            Motor::Automatic => is_wanted && !has_ended,
            motor => motor == Motor::Playing,
        };
        deck.is_loading = deck.is_playing && is_wanted;
        if is_wanted && has_ended {
            self.events.push(Event::RanOut);
        }
    }

    fn heeds_the_tape(&self) -> bool {
        self.path_with(vec![tone()], Keys::NONE) != self.path_with(Vec::new(), Keys::NONE)
    }

    fn is_a_loader(&self) -> bool {
        let in_silence = self.path_with(Vec::new(), Keys::NONE);
        self.path_with(vec![tone()], Keys::NONE) != in_silence
            && self.path_with(Vec::new(), Keys::ALL_BUT_BREAK) == in_silence
    }

    /// The addresses that the CPU would go through, with this tape playing and these keys held.
    fn path_with(&self, tape: Vec<Stretch>, keys: Keys) -> Vec<u16> {
        let mut trial = self.clone();
        trial.has_instant_tape = false;
        trial.board.keys = keys;
        trial.board.deck = Deck::new(tape);
        trial.board.deck.is_playing = true;
        trial.board.deck.set_time(self.board.now);
        let mut path = Vec::new();
        while trial.board.now < self.board.now + TRIAL {
            trial.step();
            path.push(trial.cpu.pc());
        }
        path
    }
}
