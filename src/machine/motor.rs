//! Starting and stopping the tape for a loader, as a person would.
//!
//! Games poll the same port for keys as loaders do for the tape. To tell them apart, two copies of
//! the machine run on for a moment, one with a tone at EAR and one with silence.

use super::deck::Deck;
use super::signal::Stretch;
use super::timing::TStates;
use super::{Event, Machine};

/// Reads of the port in one frame. Scanning the keyboard once takes eight.
const BUSY_READS: u32 = 40;
/// Four pulses of a pilot tone.
const TRIAL: TStates = 9000;
/// A loader that hears a tone goes on listening, and a wait for a key does not.
const LOADER_READS_IN_TRIAL: u32 = 30;

impl Machine {
    /// Call this between frames.
    pub(super) fn work_the_motor(&mut self) {
        let is_busy = std::mem::take(&mut self.board.ear_reads) >= BUSY_READS;
        let deck = &self.board.deck;
        let (was_playing, has_ended) = (deck.is_playing, deck.rest().is_empty());
        let is_listening = is_busy && (was_playing || !has_ended) && {
            let (in_silence, _) = self.try_with(Vec::new());
            let (with_tone, reads) = self.try_with(vec![Stretch::standard([0].into())]);
            in_silence != with_tone && (was_playing || reads >= LOADER_READS_IN_TRIAL)
        };
        self.board.deck.is_playing = is_listening && !has_ended;
        if is_listening && has_ended {
            self.events.push(Event::RanOut);
        }
    }

    /// The addresses that the CPU would go through with this tape playing, and its reads of EAR.
    fn try_with(&self, tape: Vec<Stretch>) -> (Vec<u16>, u32) {
        let mut trial = self.clone();
        trial.has_instant_tape = false;
        trial.board.deck = Deck::new(tape);
        trial.board.deck.is_playing = true;
        let mut path = Vec::new();
        while trial.board.now < TRIAL {
            trial.step();
            path.push(trial.cpu.pc());
        }
        (path, trial.board.ear_reads)
    }
}
