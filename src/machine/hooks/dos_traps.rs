//! The moments at which the DOS gets its turn, while a disk is in.

use super::instant_tape;
use crate::machine::cpu::stop_conditions::COUNT_STATEMENT;
use crate::machine::{Machine, is_rom};

pub const ERROR_RESTART: u16 = 0x0008;
/// The middle of an instruction, where the CPU comes only by a return that the DOS has arranged.
pub const RETURN_TO_DOS: u16 = 0x0011;
/// The arguments of USR by which a program calls Larken's DOS.
pub const LARKEN_PREFIX: u16 = 100;
pub const LARKEN_SAVE_STATE: u16 = 102;
const TRAPPED_ADDRESSES: [u16; 4] = [
    ERROR_RESTART,
    RETURN_TO_DOS,
    LARKEN_PREFIX,
    LARKEN_SAVE_STATE,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    /// A statement has just been counted.
    Statement,
    /// The CPU is at one of the addresses above, or has entered the ROM from a program's own code.
    Address(u16),
    /// The ROM is about to read a block from the tape.
    TapeLoad,
}

impl Machine {
    /// The addresses at which the fast path must stop for the DOS.
    #[inline]
    pub(in crate::machine) fn dos_addresses(&self) -> &'static [u16] {
        match self.drive {
            Some(_) => &TRAPPED_ADDRESSES,
            None => &[],
        }
    }

    /// Why the DOS must have its turn before the next instruction, if it must.
    #[inline]
    pub fn dos_trap(&self) -> Option<Trap> {
        if self.drive.is_none() || !is_rom(self.pc()) {
            return None;
        }
        let pc = self.pc();
        let before = pc.wrapping_sub(COUNT_STATEMENT.len() as u16);
        if TRAPPED_ADDRESSES.contains(&pc) {
            Some(Trap::Address(pc))
        } else if pc == instant_tape::routines(&self.board).load
            && instant_tape::is_entry(&self.board, pc)
        {
            Some(Trap::TapeLoad)
        } else {
            let code = (before..pc).map(|address| self.peek(address));
            code.eq(COUNT_STATEMENT).then_some(Trap::Statement)
        }
    }
}
