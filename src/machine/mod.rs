//! The hardware, as one plain value: keys and tape blocks in; pictures, sound and blocks out.

mod ay;
mod beeper;
mod board;
mod cpu;
mod deck;
mod entrance;
mod instant_tape;
mod keyboard;
mod memory;
mod motor;
pub mod picture;
pub mod printer;
mod probe;
pub mod scld;
pub mod signal;
pub mod sound;
pub mod state;
#[cfg(test)]
mod tests;
pub mod timing;

use std::ops::Range;

use board::Board;
use cpu::Cpu;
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
pub use memory::{Bank, CHUNK_SIZE, CHUNKS, Chunk, Rom};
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
        self.run_frame_with(|_| Some(keys))
    }

    /// The same, but asks for the keys before each instruction. With no answer it stops there,
    /// and the next call runs the rest of the frame.
    pub fn run_frame_with(
        &mut self,
        mut keys: impl FnMut(&mut Self) -> Option<Keys>,
    ) -> Vec<Event> {
        if !std::mem::take(&mut self.is_mid_frame) {
            self.board.sound.clear();
        }
        while self.board.now < timing::FRAME {
            let Some(keys) = keys(self) else {
                self.is_mid_frame = true;
                return std::mem::take(&mut self.events);
            };
            self.board.keys = keys;
            self.step();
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
    pub fn sound(&self) -> &[Step] {
        &self.board.sound
    }

    /// The times in the last frame at which the speaker went high.
    pub fn speaker_rises(&self) -> impl Iterator<Item = timing::TStates> {
        let rises = self
            .sound()
            .iter()
            .filter(|step| step.change == beeper::AMPLITUDE);
        rises.map(|step| step.at)
    }

    pub fn ay_pitches(&self) -> impl Iterator<Item = f64> {
        self.board.ay.pitches()
    }

    pub fn home_rom(&self) -> &[u8] {
        self.board.memory.home_rom()
    }

    /// The video mode, and the memory from address 4000 that it shows.
    pub fn video(&self) -> (Mode, &[u8]) {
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
