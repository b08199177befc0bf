//! Winding the tape to the file that a LOAD should get, as the user would have to.
//!
//! That is the newest of its name that the program has saved, or else the medium's, or else the user's
//! newest. A saved file that the tape lacks is first recorded at its end.

use std::ops::Range;

use super::tape::{HEADER_FLAG, Segment, checksum};
use super::{Block, Deck, Event, Machine, SavedBy};

/// A header without its flag and checksum: the type, the name, the length and two parameters.
pub const HEADER_SIZE: u16 = 17;
const KIND_AND_NAME: Range<usize> = 1..12;
const NAME: Range<usize> = 2..12;
const START: Range<usize> = 14..16;
const PROGRAM: u8 = 0;
/// The first letter of the name in `LOAD ""`.
const ANY_NAME: u8 = 0xFF;
/// The system variable that has the running line's number, and its value in a typed command.
const PPC: u16 = 0x5C45;
const TYPED_COMMAND: u16 = 0xFFFE;

/// The type and the name that a LOAD asks for.
pub struct Wanted(pub [u8; 11]);

fn is_header(block: &[u8]) -> bool {
    block.len() == usize::from(HEADER_SIZE) + 2 && block[0] == HEADER_FLAG && checksum(block) == 0
}

impl Wanted {
    fn has_name(&self) -> bool {
        self.0[1] != ANY_NAME
    }

    pub fn matches(&self, block: &[u8]) -> bool {
        let length = if self.has_name() { self.0.len() } else { 1 };
        is_header(block) && block[KIND_AND_NAME][..length] == self.0[..length]
    }

    /// The first such header among these segments of the tape.
    fn first_in(&self, deck: &Deck, mut segments: Range<usize>) -> Option<usize> {
        segments.find(|&index| {
            let segment = &deck.segments()[index];
            !segment.is_turbo() && segment.block().is_some_and(|block| self.matches(block))
        })
    }

    /// The newest version of the file in `saves`, with whatever was saved after it up to the next program.
    ///
    /// A program may save several arrays or blocks under one name, and load them in that order.
    /// So a version reaches back over the files that match, for as long as they go to other places.
    pub fn newest_in<'a>(&self, saves: &'a [Block]) -> Option<&'a [Block]> {
        let newest = saves.iter().rposition(|block| self.matches(block))?;
        let mut start = newest;
        while let Some(earlier) = start.checked_sub(2).map(|index| &saves[index])
            && self.matches(earlier)
            && self.0[0] != PROGRAM
            && (start..=newest)
                .step_by(2)
                .all(|later| saves[later][START] != earlier[START])
        {
            start -= 2;
        }
        let is_program = |block: &Block| is_header(block) && block[1] == PROGRAM;
        let later = saves[newest + 1..]
            .iter()
            .take_while(|block| !is_program(block));
        Some(&saves[start..=newest + later.count()])
    }
}

impl Machine {
    /// Call this when the ROM is about to read a header.
    pub(super) fn wind_for(&mut self, wanted: &Wanted) {
        let deck = self.deck();
        let (head, end) = (deck.position.segment, deck.segments().len());
        let mut on_tape = wanted.first_in(deck, head..end);
        if wanted.has_name() {
            on_tape = on_tape.or_else(|| wanted.first_in(deck, 0..head));
        }
        let is_at_end = deck.remaining().iter().all(|rest| rest.block().is_none());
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
        let named = Wanted(
            header[KIND_AND_NAME]
                .try_into()
                .ok()
                .filter(|_| header[NAME.start] != ANY_NAME)?,
        );
        let version = self.saved_version(&named, Some(segment))?;
        (version[0] == *header).then_some(version)
    }
}
