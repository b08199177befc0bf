//! Noticing where programs enter the ROM.

use super::memory::{Bank, is_rom};
use super::{Event, Machine};

/// A jump, call or return from a program into the ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entrance {
    pub bank: Bank,
    pub address: u16,
    /// The address came from the stack or a register, so the ROM may have supplied it.
    pub indirect: bool,
}

impl Machine {
    /// `from` is the address of the instruction that has just run.
    pub(super) fn notice_entrance(&mut self, from: u16) {
        let address = self.cpu.pc();
        let by_usr = Some(from) == self.usr_jump;
        if !is_rom(address) || (is_rom(from) && !by_usr) {
            return;
        }
        let indirect = !by_usr && is_indirect(self.peek(from));
        if !(indirect && address == self.interrupted_at) {
            let bank = self.board.memory.bank_at(address);
            self.events.push(Event::EnteredRom(Entrance {
                bank,
                address,
                indirect,
            }));
        }
    }
}

/// Tells returns and `JP (rr)` from other jumps, by their first byte.
fn is_indirect(opcode: u8) -> bool {
    let is_conditional_return = opcode & 0xC7 == 0xC0;
    is_conditional_return || matches!(opcode, 0xC9 | 0xE9 | 0xDD | 0xED | 0xFD)
}
