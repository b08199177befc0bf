//! Starting a program as a person would: switch on, wait, and type `LOAD ""`.

use anyhow::{Result, anyhow, bail};

use super::program::Program;
use super::software::Software;
use super::{Notice, Operator, is_built_in, screen_text};
use crate::machine::{Bank, Chunk, Deck, Keys};

/// The system variable that the interrupt counts up, as it scans the keyboard.
const FRAMES: u16 = 0x5C78;
/// Where the ROM remembers the last two keys, each with the frames until it is forgotten.
const KEY_SLOTS: [u16; 2] = [0x5C00, 0x5C04];
const NO_KEY: u8 = 0xFF;
/// A ROM has started up once it has counted this many interrupts in a row.
const SETTLED_FRAMES: u32 = 12;
const START_UP_LIMIT: u32 = 600;

/// The keyword LOAD is on J.
const LOAD_COMMAND: [&str; 3] = ["J", "SYMBOL+P", "SYMBOL+P"];
const HOLD_FRAMES: u32 = 2;
/// The same key is new to the ROM only after five frames without it.
const RELEASE_FRAMES: u32 = 6;
/// Loading has stopped if the tape has not moved for this long.
const STALL_LIMIT: u32 = 300;

impl Operator {
    /// Restarts the machine with `software`. On failure the old machine carries on.
    pub fn open(&mut self, software: &Software) -> Result<()> {
        self.told_of_tape_end = false;
        self.watches_entrances = is_built_in(&self.rom);
        match software {
            Software::Program(program) => return self.open_program(program),
            Software::Cartridge(chunks) => self.open_cartridge(chunks),
        }
        Ok(())
    }

    fn open_cartridge(&mut self, chunks: &[Chunk]) {
        self.machine = self.fresh_machine();
        self.machine.insert_cartridge(chunks);
        // Its chunks in the other banks may stand in for the firmware.
        self.watches_entrances &= chunks.iter().all(|chunk| chunk.bank == Bank::Dock);
    }

    fn open_program(&mut self, program: &Program) -> Result<()> {
        let mut fresh = self.fresh_machine();
        fresh.deck = Deck::new(program.blocks.clone());
        let previous = std::mem::replace(&mut self.machine, fresh);
        if let Err(error) = self.load(program.loaded_after) {
            self.machine = previous;
            return Err(error.context(program.source.clone()));
        }
        self.notices
            .extend(program.warning.clone().map(Notice::Warning));
        Ok(())
    }

    fn load(&mut self, loaded_after: usize) -> Result<()> {
        let keys = |names: &str| Keys::parse(names).map_err(|name| anyhow!("no key {name}"));
        self.wait_for_start_up()?;
        for names in LOAD_COMMAND {
            self.hold(keys(names)?, HOLD_FRAMES);
            self.hold(Keys::NONE, RELEASE_FRAMES);
        }
        self.hold(keys("ENTER")?, 1);

        let mut stalled = 0;
        while self.machine.deck.position() < loaded_after {
            let position = self.machine.deck.position();
            self.run_frame(Keys::NONE);
            stalled = if self.machine.deck.position() == position {
                stalled + 1
            } else {
                0
            };
            if stalled == STALL_LIMIT {
                let rows = screen_text::read(&self.machine);
                match rows
                    .iter()
                    .rev()
                    .map(|row| row.trim())
                    .find(|row| !row.is_empty())
                {
                    Some(row) => {
                        bail!("the machine stopped loading at block {position}, showing \"{row}\"")
                    }
                    None => bail!("the machine stopped loading at block {position}"),
                }
            }
        }
        // Loading took so little time that a new press of ENTER would pass for the old one.
        for slot in KEY_SLOTS {
            self.machine.poke(slot, NO_KEY);
            self.machine.poke(slot + 1, 0);
        }
        Ok(())
    }

    fn wait_for_start_up(&mut self) -> Result<()> {
        let mut counted = 0;
        for _ in 0..START_UP_LIMIT {
            let before = self.machine.peek(FRAMES);
            self.run_frame(Keys::NONE);
            counted = if self.machine.peek(FRAMES) == before.wrapping_add(1) {
                counted + 1
            } else {
                0
            };
            if counted == SETTLED_FRAMES {
                return Ok(());
            }
        }
        bail!("cannot load it: the ROM does not start up into BASIC")
    }

    /// Runs `frames` frames with `keys` held.
    pub fn hold(&mut self, keys: Keys, frames: u32) {
        for _ in 0..frames {
            self.run_frame(keys);
        }
    }
}
