//! Winding the tape for a LOAD whose file is not ahead of the head, as the user would have to.
//!
//! The file may be earlier on the tape, or among the files that the user has saved.

use std::ops::Range;

use super::tape::{HEADER_FLAG, Segment, checksum};
use super::{Block, Deck, Event};

/// A header without its flag and checksum: the type, the name, the length and two parameters.
pub const HEADER_SIZE: u16 = 17;
const KIND_AND_NAME: Range<usize> = 1..12;
const START: Range<usize> = 14..16;
const PROGRAM: u8 = 0;
/// The first letter of the name in `LOAD ""`.
const ANY_NAME: u8 = 0xFF;

/// The type and the name that a LOAD asks for.
pub struct Wanted(pub [u8; 11]);

fn is_header(block: &[u8]) -> bool {
    block.len() == usize::from(HEADER_SIZE) + 2 && block[0] == HEADER_FLAG && checksum(block) == 0
}

impl Wanted {
    fn has_name(&self) -> bool {
        self.0[1] != ANY_NAME
    }

    fn matches(&self, block: &[u8]) -> bool {
        let length = if self.has_name() { self.0.len() } else { 1 };
        is_header(block) && block[KIND_AND_NAME][..length] == self.0[..length]
    }

    /// The header and the data of the first such file.
    fn first_in(&self, segments: &[Segment]) -> Option<[Block; 2]> {
        let standard = segments.iter().filter(|segment| !segment.is_turbo());
        let blocks = standard.filter_map(Segment::block);
        let mut blocks = blocks.skip_while(|block| !self.matches(block)).cloned();
        Some([blocks.next()?, blocks.next()?])
    }

    /// The newest version of the file, with whatever was saved after it up to the next program.
    ///
    /// A program may save several arrays or blocks under one name, and load them in that order.
    /// So a version reaches back over files of that name, for as long as they go to other places.
    fn newest_in<'a>(&self, saves: &'a [Block]) -> Option<&'a [Block]> {
        let newest = saves.iter().rposition(|block| self.matches(block))?;
        let (mut start, name) = (newest, &saves[newest][KIND_AND_NAME]);
        while let Some(earlier) = start.checked_sub(2).map(|index| &saves[index])
            && is_header(earlier)
            && earlier[KIND_AND_NAME] == *name
            && name[0] != PROGRAM
            && (start..=newest)
                .step_by(2)
                .all(|later| saves[later][START] != earlier[START])
        {
            start -= 2;
        }
        let is_program = |block: &Block| is_header(block) && block[1] == PROGRAM;
        let later = saves[newest + 1..]
            .iter()
            .take_while(|own| !is_program(own));
        Some(&saves[start..=newest + later.count()])
    }
}

fn holds(blocks: &[Block], file: &[Block; 2]) -> bool {
    blocks.windows(2).any(|own| own == file)
}

/// Call this when the ROM is about to read a header. `saves` has the oldest first.
pub fn wind_for(wanted: &Wanted, deck: &mut Deck, saves: &[Block]) -> Option<Event> {
    let ahead = wanted.first_in(deck.remaining());
    let behind = || wanted.first_in(deck.segments());
    let on_tape = ahead.clone().or_else(|| wanted.has_name().then(behind)?);
    // A game that asks for the other side of its tape with LOAD ""CODE must not get a save.
    let may_be_saved = wanted.has_name() || wanted.0[0] == PROGRAM;
    if let Some(newest) = wanted.newest_in(saves).filter(|_| may_be_saved)
        && on_tape.as_ref().is_none_or(|file| {
            wanted.has_name() && !deck.is_cued && holds(saves, file) && !holds(newest, file)
        })
    {
        deck.wind_to_or_record(newest);
        return Some(Event::FoundInSaves(newest[0].clone()));
    }
    let is_at_end = deck.remaining().iter().all(|own| own.block().is_none());
    if is_at_end && on_tape.is_some() {
        deck.rewind();
    }
    None
}
