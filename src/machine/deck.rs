//! The cassette deck.

use std::sync::Arc;

/// A block as it is on tape: flag, payload and checksum.
pub type Block = Arc<[u8]>;

#[derive(Clone, Default)]
pub struct Deck {
    blocks: Vec<Block>,
    position: usize,
}

impl Deck {
    pub fn new(blocks: Vec<Block>) -> Self {
        Self {
            blocks,
            position: 0,
        }
    }

    /// How many blocks have been played.
    pub fn position(&self) -> usize {
        self.position
    }

    pub fn play(&mut self) -> Option<Block> {
        let block = self.blocks.get(self.position)?.clone();
        self.position += 1;
        Some(block)
    }

    /// Adds a block at the end of the tape, where a later LOAD or VERIFY will find it.
    pub fn record(&mut self, block: Block) {
        self.blocks.push(block);
    }
}
