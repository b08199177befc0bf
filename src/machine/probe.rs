//! Finer control than whole frames, for holding two machines in step.

use super::timing::TStates;
use super::{Keys, Machine, timing};

impl Machine {
    /// Runs one instruction with `keys` held, and tells how long that took.
    pub fn run_instruction(&mut self, keys: Keys) -> TStates {
        let start = self.board.now;
        self.board.keys = keys;
        self.step();
        let elapsed = self.board.now - start;
        if self.board.now >= timing::FRAME {
            self.board.sound.clear();
            self.end_frame();
        }
        elapsed
    }

    pub fn take_events(&mut self) -> Vec<super::Event> {
        std::mem::take(&mut self.events)
    }

    pub fn pc(&self) -> u16 {
        self.cpu.pc()
    }

    /// The border, the video mode, and the memory of both display files.
    pub fn video(&self) -> (u8, u8, &[u8]) {
        let scld = &self.board.scld;
        (scld.border, scld.control, self.board.memory.video_ram())
    }

    /// Copies what the hardware counts by itself: the beam's place and the refresh register.
    pub fn keep_time_with(&mut self, other: &Self) {
        self.board.now = other.board.now;
        self.cpu.set_refresh(other.cpu.refresh());
    }
}
