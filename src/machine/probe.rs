//! Finer control than whole frames, for trials on a copy, for debugging, and for holding two machines in step.

use super::picture::Picture;
use super::timing::TStates;
use super::{Access, Bank, Keys, Machine, Read, Registers, timing};

impl Machine {
    /// Runs one instruction with `keys` held, and tells how long that took.
    pub fn run_instruction(&mut self, keys: Keys) -> TStates {
        let start = self.board.now;
        self.board.keys = keys;
        self.step();
        let elapsed = self.board.now - start;
        if self.board.now >= timing::FRAME {
            self.end_frame();
            self.board.start_frame();
        }
        elapsed
    }

    pub fn interrupts_are_on(&self) -> bool {
        self.cpu.interrupts_are_on()
    }

    pub fn pc(&self) -> u16 {
        self.cpu.pc()
    }

    pub fn sp(&self) -> u16 {
        self.cpu.sp()
    }

    pub fn registers(&self) -> Registers {
        self.cpu.registers()
    }

    /// The T-states since power-on.
    pub fn time(&self) -> u64 {
        self.frames * u64::from(timing::FRAME) + u64::from(self.board.now)
    }

    pub fn time_in_frame(&self) -> TStates {
        self.board.now
    }

    pub fn bank_at(&self, address: u16) -> Bank {
        self.board.memory.bank_at(address)
    }

    pub fn peek_in(&self, bank: Bank, address: u16) -> u8 {
        self.board.memory.read_in(bank, address)
    }

    /// Whether the next instruction is LDIR or one of its kind.
    pub fn is_repeating(&self) -> bool {
        self.peek_word(self.pc()) & 0xF4FF == 0xB0ED
    }

    /// The screen as memory has it now, wherever the beam is.
    pub fn still_picture(&self) -> Picture {
        self.board.scld.still(&self.board.memory.video_ram())
    }

    pub fn log_accesses(&mut self, logs: bool) {
        self.board.accesses = logs.then(|| self.take_accesses());
    }

    pub fn take_accesses(&mut self) -> Vec<Access> {
        self.board
            .accesses
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    pub fn forbid_interrupts(&mut self) {
        self.cpu.forbid_interrupts();
    }

    pub fn is_halted(&self) -> bool {
        self.cpu.is_halted()
    }

    /// What the next step reads, unless that is an interrupt.
    pub fn coming_read(&self) -> Option<Read> {
        if self.board.scld.interrupts(self.board.now) && self.cpu.would_take_interrupt() {
            return None;
        }
        self.cpu.coming_read(self.board.memory.seen())
    }
}

#[cfg(feature = "compare")]
impl Machine {
    pub fn take_events(&mut self) -> Vec<super::Event> {
        std::mem::take(&mut self.events)
    }

    pub fn border(&self) -> u8 {
        self.board.scld.border
    }

    /// Copies what the hardware counts by itself: the beam's place and the refresh register.
    pub fn keep_time_with(&mut self, other: &Self) {
        self.board.now = other.board.now;
        self.cpu.set_refresh(other.cpu.refresh());
    }
}
