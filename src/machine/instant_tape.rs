//! The one shortcut: whole blocks load and save at the EXROM's two tape entries.
//!
//! Both take the flag in A, the address in IX and the length in DE, and leave by a common
//! exit that restores the border and the interrupts.

use super::cpu::{CARRY, Registers};

use super::memory::Bank;
use super::{Block, Event, Machine, signal};

pub const SAVE_ENTRY: u16 = 0x0068;
pub const LOAD_ENTRY: u16 = 0x00FC;
pub const EXIT: u16 = 0x00E5;

impl Machine {
    /// Does a tape routine's work, if the CPU is about to enter one.
    pub(super) fn take_tape_shortcut(&mut self) {
        let pc = self.cpu.pc();
        if matches!(pc, SAVE_ENTRY | LOAD_ENTRY)
            && self.board.memory.bank_at(pc) == Bank::Exrom
            && self.has_instant_tape
        {
            self.transfer_block(pc);
        }
    }

    #[cold]
    fn transfer_block(&mut self, pc: u16) {
        let mut registers = self.cpu.registers();
        let succeeded = if pc == SAVE_ENTRY {
            let block = self.save(&mut registers);
            self.board.deck.record(block.clone());
            self.events.push(Event::Saved(block));
            true
        } else {
            // Where the ROM's own routine is left to listen, it answers BREAK too.
            let Some(stretch) = self.board.deck.wind_to_block() else {
                return self.events.push(Event::RanOut);
            };
            let Some(block) = stretch.block().filter(|_| !stretch.is_turbo()).cloned() else {
                return;
            };
            self.board.deck.wind_on();
            self.load(&block, &mut registers)
        };
        registers.af = if succeeded { u16::from(CARRY) } else { 0 };
        registers.pc = EXIT;
        self.cpu.set_registers(&registers);
    }

    fn save(&self, registers: &mut Registers) -> Block {
        let [flag, _] = registers.af.to_be_bytes();
        let mut bytes = vec![flag];
        bytes.extend((0..registers.de).map(|offset| self.peek(registers.ix.wrapping_add(offset))));
        bytes.push(signal::checksum(&bytes));
        registers.ix = registers.ix.wrapping_add(registers.de);
        registers.de = 0;
        bytes.into()
    }

    /// Loads if the carry is set, and otherwise verifies. Like the ROM, it stops after DE
    /// bytes and takes the next as the checksum, whatever the block's length.
    fn load(&mut self, block: &[u8], registers: &mut Registers) -> bool {
        let [flag, flags] = registers.af.to_be_bytes();
        let mut bytes = block.iter().copied();
        if bytes.next() != Some(flag) {
            return false;
        }
        let mut checksum = flag;
        while registers.de > 0 {
            let Some(byte) = bytes.next() else {
                return false;
            };
            if flags & CARRY != 0 {
                self.poke(registers.ix, byte);
            } else if self.peek(registers.ix) != byte {
                return false;
            }
            checksum ^= byte;
            registers.ix = registers.ix.wrapping_add(1);
            registers.de -= 1;
        }
        bytes.next() == Some(checksum)
    }
}
