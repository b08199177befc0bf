//! Finer control than whole frames, for trials on a copy and for holding two machines in step.

use super::timing::TStates;
use super::{Keys, Machine, Read, timing};

impl Machine {
    /// Runs one instruction with `keys` held, and tells how long that took.
    pub fn run_instruction(&mut self, keys: Keys) -> TStates {
        let start = self.board.now;
        self.board.keys = keys;
        self.step();
        let elapsed = self.board.now - start;
        if self.board.now >= timing::FRAME {
            self.end_frame();
            self.board.sound.clear();
        }
        elapsed
    }

    pub fn interrupts_are_on(&self) -> bool {
        self.cpu.interrupts_are_on()
    }

    pub fn pc(&self) -> u16 {
        self.cpu.pc()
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
        self.cpu.coming_read(&self.board)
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
