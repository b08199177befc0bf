//! Putting the blocks that the machine saves together into files, so that none is stored in part.

use super::event::Event;
use crate::formats::tape::decode;
use crate::formats::tape::header::{CODE, DATA_FLAG, Header};
use crate::machine::tape::Pulse;
use crate::machine::{Block, Deck};
use crate::operator::Message;

/// Far more than the pause between a header and its data.
const GAP_FRAMES: u32 = 360;

/// A header that waits for its data.
struct Waiting {
    block: Block,
    header: Header,
    /// At 0 the SAVE counts as interrupted. A tape copier may still bring the data later.
    frames_left: u32,
}

/// Its methods give an event for a whole file, or a warning for a SAVE that stopped after its header.
#[derive(Default)]
pub struct SaveAssembler(Option<Waiting>);

impl SaveAssembler {
    pub fn is_mid_file(&self) -> bool {
        self.0
            .as_ref()
            .is_some_and(|waiting| waiting.frames_left > 0)
    }

    /// Whether a block is only the start of the awaited data, with a checksum that fits by chance.
    fn is_cut_short(&self, block: &[u8]) -> bool {
        let is_short = |waiting: &Waiting| block.len() < waiting.header.block_size();
        self.is_mid_file()
            && block.starts_with(&[DATA_FLAG])
            && self.0.as_ref().is_some_and(is_short)
    }

    /// Takes the blocks in what the machine sent to MIC, and puts them on the tape in the deck too.
    pub fn add_pulses(&mut self, pulses: &[Pulse], deck: &mut Deck) -> Vec<Event> {
        let mut events = Vec::new();
        for block in decode::saved_blocks(pulses) {
            if !self.is_cut_short(&block) {
                deck.record(block.clone());
                events.extend(self.add(block, deck));
            }
        }
        events
    }

    /// Takes a block that is already on the tape in the deck.
    pub fn add(&mut self, block: Block, deck: &mut Deck) -> Option<Event> {
        if let Some(header) = Header::before(&block, None).filter(|header| header.kind <= CODE) {
            let warning = self.interrupt(deck);
            self.0 = Some(Waiting {
                block,
                header,
                frames_left: GAP_FRAMES,
            });
            return warning;
        }
        // A program's own routine may follow a header with data of another flag or length.
        let belongs = |waiting: &Waiting| waiting.frames_left > 0 || waiting.header.accepts(&block);
        let header_block = self.0.take().filter(belongs).map(|waiting| waiting.block);
        Some(Event::Saved(
            header_block.into_iter().chain([block]).collect(),
        ))
    }

    /// Counts one frame in which nothing went to the tape.
    pub fn tick(&mut self, deck: &mut Deck) -> Option<Event> {
        let waiting = self.0.as_mut()?;
        if waiting.frames_left == 1 {
            return self.interrupt(deck);
        }
        waiting.frames_left = waiting.frames_left.saturating_sub(1);
        None
    }

    /// Ends the wait for data. The header is erased, since it would spoil the LOAD of the next file.
    pub fn interrupt(&mut self, deck: &mut Deck) -> Option<Event> {
        let waiting = self.0.as_mut().filter(|waiting| waiting.frames_left > 0)?;
        waiting.frames_left = 0;
        deck.erase(&waiting.block);
        let name = waiting.header.name();
        let text = format!("the SAVE of \"{name}\" was interrupted, so none of it is stored");
        Some(Event::Message(Message::warning(text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::tape::header::program_blocks;

    #[test]
    fn data_that_a_copier_brings_late_still_gets_its_header() {
        let [header, data] = program_blocks(b"late", None, &[1, 2, 3], &[]);
        let (mut assembler, deck) = (SaveAssembler::default(), &mut Deck::default());
        assert!(assembler.add(header.clone(), deck).is_none());
        assert_eq!(
            (0..2 * GAP_FRAMES)
                .filter_map(|_| assembler.tick(deck))
                .count(),
            1
        );
        assert!(
            matches!(assembler.add(data.clone(), deck), Some(Event::Saved(file)) if file == [header, data])
        );
    }

    #[test]
    fn the_start_of_the_data_is_no_block_though_it_adds_up() {
        let [header, data] = program_blocks(b"cut", None, &[0xFF, 0, 0, 0, 7], &[]);
        let mut assembler = SaveAssembler::default();
        assembler.add(header, &mut Deck::default());
        assert!(assembler.is_cut_short(&data[..4]) && !assembler.is_cut_short(&data));
    }
}
