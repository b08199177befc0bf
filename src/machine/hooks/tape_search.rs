//! Winding the tape to the file that a LOAD should get, as the user would have to.
//!
//! That is the newest of its name that the program has saved, or else the medium's, or else the user's
//! newest. A saved file that the tape lacks is first recorded at its end.

use crate::machine::tape::Segment;
use crate::machine::wanted::{ANY_NAME, KIND_AND_NAME, NAME, PROGRAM, Wanted};
use crate::machine::{Block, Event, Machine, SavedBy};

/// The system variable that has the running line's number, and its value in a typed command.
const PPC: u16 = 0x5C45;
const TYPED_COMMAND: u16 = 0xFFFE;

impl Machine {
    /// Call this when the ROM is about to read a header.
    pub(super) fn wind_for(&mut self, wanted: &Wanted) {
        let deck = self.deck();
        let (head, end) = (deck.position.segment, deck.segments().len());
        let mut on_tape = wanted.first_in(deck, head..end);
        if wanted.has_name() {
            on_tape = on_tape.or_else(|| wanted.first_in(deck, 0..head));
        }
        let is_at_end = !deck.has_block_ahead();
        match self.saved_version(wanted, on_tape) {
            Some(version) if !on_tape.is_some_and(|at| deck.is_within(at, &version)) => {
                self.deck_mut().wind_to_or_record(&version);
                let name = version[0][NAME].trim_ascii_end().to_vec();
                self.events.push(Event::FoundInSaves(name));
            }
            _ if is_at_end && on_tape.is_some() => self.deck_mut().rewind(),
            _ => {}
        }
    }

    /// The user's file that the LOAD should get, unless it should get the medium's.
    fn saved_version(&self, wanted: &Wanted, on_tape: Option<usize>) -> Option<Vec<Block>> {
        let (deck, is_on_tape) = (self.deck(), on_tape.is_some());
        if wanted.has_name() && self.has_saved_in_frame {
            let recorded = deck.recorded_blocks();
            if let Some(version) = wanted.newest_in(&recorded) {
                return Some(version.to_vec());
            }
        }
        let files = self.user_files.as_ref()?;
        if self.is_saving_pulses() || deck.is_cued && is_on_tape {
            None
        } else if wanted.has_name() {
            let is_on_medium = wanted.first_in(deck, 0..deck.medium().len()).is_some();
            match files.for_tape(wanted, SavedBy::ThisProgram) {
                None if !is_on_medium => files.for_tape(wanted, SavedBy::Anyone),
                version => version,
            }
        } else if wanted.0[0] != PROGRAM {
            match on_tape {
                Some(segment) => self.later_version_of(segment),
                None => files.for_tape(wanted, SavedBy::ThisProgram),
            }
        } else if !is_on_tape && self.peek_word(PPC) == TYPED_COMMAND {
            // A game that asks for the other side of its tape in this way must not get a save.
            files.for_tape(wanted, SavedBy::Anyone)
        } else {
            None
        }
    }

    /// For a `LOAD ""` that has come to the header in this segment, a saved file with the very same header.
    /// There is none while the medium has more files, since winding to the save would pass them by.
    fn later_version_of(&self, segment: usize) -> Option<Vec<Block>> {
        let header = self.deck().segments()[segment].block()?;
        let rest = self.deck().medium().iter().skip(segment + 1);
        if rest.filter_map(Segment::block).count() > 1 {
            return None;
        }
        if header[NAME.start] == ANY_NAME {
            return None;
        }
        let named = Wanted(header[KIND_AND_NAME].try_into().ok()?);
        let version = self.saved_version(&named, Some(segment))?;
        (version[0] == *header).then_some(version)
    }
}
