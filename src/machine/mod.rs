//! The hardware, as one plain value: keys and tape blocks in; pictures, sound and blocks out.

mod ay;
mod board;
mod cpu;
mod deck;
mod entrance;
mod hazards;
mod instant_tape;
mod keyboard;
mod memory;
mod microphone;
mod motor;
pub mod picture;
pub mod printer;
mod probe;
pub mod scld;
#[cfg(test)]
mod shortcut_tests;
pub mod signal;
pub mod sound;
mod soundtrack;
pub mod state;
#[cfg(test)]
mod tests;
pub mod timing;

use std::borrow::Cow;
use std::ops::Range;

use board::Board;
use cpu::{Bounds, Cpu};
use memory::RAM_START;
use picture::Picture;
use printer::{DotRow, Printer};
use scld::Mode;
use signal::Pulse;
use sound::Step;

pub use board::{Access, PORT_AY_DATA, PORT_KEYS_AND_BORDER};
pub use cpu::{Read, Registers};
pub use deck::{Deck, Motor, Place};
pub use entrance::Entrance;
pub use keyboard::{Keys, Stick};
pub use memory::{Bank, CHUNK_SIZE, CHUNKS, Chunk, Rom, is_rom};
pub use signal::Block;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Saved(Block),
    /// What went to the MIC socket, in which there may be blocks.
    Recorded(Vec<Pulse>),
    /// The machine asked for a block after the last one.
    RanOut,
    EnteredRom(Entrance),
    Printed(DotRow),
}

/// Where the ROM serves the interrupt.
pub const TICK: u16 = 0x0038;

/// Before which instructions the caller must be asked for the keys. The fewer, the quicker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    Nothing,
    /// Those whose [`Machine::coming_read`] is of a port or of memory from one address up to
    /// another, those that turn interrupts off, and the one at [`TICK`].
    Reads(u16, u16),
    Everything,
}

#[derive(Clone)]
pub struct Machine {
    cpu: Cpu,
    board: Board,
    /// Whether standard blocks load and save at once.
    pub has_instant_tape: bool,
    events: Vec<Event>,
    frames: u64,
    is_mid_frame: bool,
    /// An instruction in the ROM whose jump counts as a program's.
    pub usr_jump: Option<u16>,
    /// Where the last interrupt will return to.
    interrupted_at: u16,
}

impl Machine {
    /// A machine that has just been switched on.
    pub fn new(rom: &Rom) -> Self {
        Self {
            cpu: Cpu::new(),
            board: Board::new(rom),
            has_instant_tape: true,
            events: Vec::new(),
            frames: 0,
            is_mid_frame: false,
            usr_jump: None,
            interrupted_at: 0,
        }
    }

    pub fn insert_cartridge(&mut self, chunks: &[Chunk]) {
        chunks
            .iter()
            .for_each(|chunk| self.board.memory.insert(chunk));
    }

    pub fn attach_printer(&mut self) {
        self.board.printer = Some(Printer::default());
    }

    /// Pulls the reset line, as a button on the rear connector does.
    pub fn reset(&mut self) {
        self.cpu = Cpu::new();
        self.board.reset();
    }

    /// Runs one frame with `keys` held, and tells what happened.
    pub fn run_frame(&mut self, keys: Keys) -> Vec<Event> {
        self.run_frame_with(Watch::Nothing, |_| Some(keys))
    }

    /// The same, but asks for the keys before the instructions in `watch`, and some others.
    /// With no answer it stops there, and the next call runs the rest of the frame.
    pub fn run_frame_with(
        &mut self,
        watch: Watch,
        mut keys: impl FnMut(&mut Self) -> Option<Keys>,
    ) -> Vec<Event> {
        if !std::mem::take(&mut self.is_mid_frame) {
            self.board.start_frame();
        }
        while self.board.now < timing::FRAME {
            let Some(keys) = keys(self) else {
                self.is_mid_frame = true;
                return std::mem::take(&mut self.events);
            };
            self.board.keys = keys;
            self.step();
            if watch != Watch::Everything && self.board.now >= timing::INTERRUPT_END {
                self.run_quickly(watch);
            }
        }
        self.end_frame();
        std::mem::take(&mut self.events)
    }

    fn step(&mut self) {
        let pc = self.cpu.pc();
        if self.board.scld.interrupts(self.board.now) && self.cpu.interrupt(&mut self.board) {
            self.interrupted_at = pc;
            return;
        }
        self.take_tape_shortcut();
        self.cpu.step(&mut self.board);
        self.notice_entrance(pc);
        self.start_the_motor_for_a_loader();
    }

    /// Goes on up to where `step` does more than run an instruction, or the caller must be asked.
    fn run_quickly(&mut self, watch: Watch) {
        let watched = match watch {
            Watch::Reads(start, end) => start..end,
            _ => 0..0,
        };
        let (save, load) = (instant_tape::SAVE_ENTRY, instant_tape::LOAD_ENTRY);
        let bounds = &Bounds {
            area: if is_rom(self.cpu.pc()) {
                0..=RAM_START - 1
            } else {
                RAM_START..=u16::MAX
            },
            low_addresses: [save, load, if watched.is_empty() { load } else { TICK }],
            address: self.usr_jump,
            watched,
        };
        let start = self.board.now;
        let (now, last_address) = self.cpu.run_quickly(&mut self.board, start, bounds);
        self.board.now = now;
        if let Some(from) = last_address {
            self.notice_entrance(from);
        }
    }

    fn end_frame(&mut self) {
        self.board.end_frame();
        self.events
            .extend(self.board.printed.drain(..).map(Event::Printed));
        self.events
            .extend(self.board.microphone.end_frame().map(Event::Recorded));
        self.stop_the_motor_unless_wanted();
        self.frames += 1;
    }

    pub fn deck(&self) -> &Deck {
        &self.board.deck
    }

    pub fn deck_mut(&mut self) -> &mut Deck {
        &mut self.board.deck
    }

    pub fn is_mid_frame(&self) -> bool {
        self.is_mid_frame
    }

    /// The frames run since power-on.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The last frame's picture.
    pub fn picture(&self) -> &Picture {
        self.board.scld.picture()
    }

    /// The last frame's sound.
    pub fn sound(&self) -> Vec<Step> {
        self.board.soundtrack.steps()
    }

    /// The times in the last frame at which the speaker went high.
    pub fn speaker_rises(&self) -> impl Iterator<Item = timing::TStates> {
        self.board.soundtrack.speaker_rises()
    }

    pub fn ay_pitches(&self) -> impl Iterator<Item = f64> {
        self.board.ay.pitches()
    }

    pub fn home_rom(&self) -> Cow<'_, [u8]> {
        self.board.memory.home_rom()
    }

    /// The video mode, and the memory from address 4000 that it shows.
    pub fn video(&self) -> (Mode, Cow<'_, [u8]>) {
        (Mode(self.board.scld.control), self.board.memory.video_ram())
    }

    /// Reads memory as the CPU now sees it.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.memory.read(address)
    }

    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    pub fn peek_bytes(&self, addresses: Range<u16>) -> Vec<u8> {
        addresses.map(|address| self.peek(address)).collect()
    }

    pub fn poke_word(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.poke(address, low);
        self.poke(address.wrapping_add(1), high);
    }

    /// Writes memory as the CPU now sees it.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.board.store(address, value);
    }
}
