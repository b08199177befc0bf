//! Instant tape: loads or saves a whole block at once, in place of the ROM's tape routine.
//!
//! Both routines take a flag byte, the address in IX and the length in DE.

use std::array;

use super::drive::Drive;
use crate::dialect::Dialect;
use crate::machine::board::Board;
use crate::machine::cpu::{CARRY, Registers};
use crate::machine::devices::tape::{Block, HEADER_FLAG, checksum};
use crate::machine::wanted::{HEADER_SIZE, Wanted};
use crate::machine::{Bank, Event, Machine};

/// With this flag set, a Spectrum's routine does not check the block's flag byte.
const ZERO: u8 = 0x40;

/// Where a ROM's routines for one block are interrupted, and where each then goes on.
pub struct TapeRoutines {
    pub save: u16,
    pub load: u16,
    pub after_save: u16,
    pub after_load: u16,
    /// Whether the flag byte and the carry have moved from AF to AF' by the address `load`.
    loads_by_alternate: bool,
}

/// The EXROM's routines. The code at their exit restores the border and the interrupts.
pub const TIMEX: TapeRoutines = TapeRoutines {
    save: 0x0068,
    load: 0x00FC,
    after_save: 0x00E5,
    after_load: 0x00E5,
    loads_by_alternate: false,
};

/// The addresses that Fuse uses. They lie past the routines' starts, which many games skip.
const SPECTRUM: TapeRoutines = TapeRoutines {
    save: 0x04D0,
    load: 0x056B,
    after_save: 0x053E,
    after_load: 0x05E2,
    loads_by_alternate: true,
};

/// The routines that go with the ROM that the CPU now sees.
#[inline]
pub fn routines(board: &Board) -> &'static TapeRoutines {
    match board.memory.dialect() {
        Dialect::Timex => &TIMEX,
        Dialect::Spectrum => &SPECTRUM,
    }
}

/// Whether instant tape takes over from the ROM at `pc`.
#[inline]
pub fn is_entry(board: &Board, pc: u16) -> bool {
    let memory = &board.memory;
    if pc == TIMEX.save || pc == TIMEX.load {
        // The TS-Pico's ROM has routines of its own there, which go to its card.
        !memory.has_long_exrom()
            && memory.bank_at(pc) == Bank::Exrom
            && memory.dialect() == Dialect::Timex
    } else {
        (pc == SPECTRUM.save || pc == SPECTRUM.load) && memory.dialect() == Dialect::Spectrum
    }
}

impl Machine {
    /// Call this where [`is_entry`] holds. If the routine's work is done here, the CPU jumps to its exit.
    ///
    /// At a turbo block or the end of the tape, the ROM's routine runs instead, and so BREAK works.
    #[cold]
    pub(in crate::machine) fn enter_tape_routine(&mut self) {
        let (routines, mut registers) = (routines(&self.board), self.cpu.registers());
        let succeeded = if registers.pc == routines.save {
            if !self.has_instant_tape {
                return;
            }
            let block = save(&self.board, &mut registers);
            self.deck_mut().record(block.clone());
            self.events.push(Event::Saved(block));
            self.has_saved_in_frame = true;
            registers.pc = routines.after_save;
            true
        } else {
            if routines.loads_by_alternate {
                registers.af = registers.alternates[0];
            }
            let from_disk = self.drive.as_mut().and_then(Drive::take_block);
            let Some(block) = from_disk.or_else(|| self.take_tape_block(&registers)) else {
                return;
            };
            registers.pc = routines.after_load;
            let has_flag = !routines.loads_by_alternate || registers.af as u8 & ZERO == 0;
            load(&mut self.board, &block, has_flag, &mut registers)
        };
        registers.af = if succeeded { u16::from(CARRY) } else { 0 };
        self.cpu.set_registers(&registers);
    }

    fn take_tape_block(&mut self, registers: &Registers) -> Option<Block> {
        let [flag, _] = registers.af.to_be_bytes();
        if (flag, registers.de) == (HEADER_FLAG, HEADER_SIZE) {
            // Every ROM reads a header to just after the one that the statement describes.
            let start = registers.ix.wrapping_sub(HEADER_SIZE);
            let wanted = Wanted(array::from_fn(|at| {
                self.peek(start.wrapping_add(at as u16))
            }));
            self.wind_for(&wanted);
        }
        if self.loops_tape && !self.deck().has_block_ahead() {
            self.deck_mut().rewind();
        }
        if !self.has_instant_tape {
            return None;
        }
        let deck = self.deck_mut();
        let Some(segment) = deck.wind_to_block() else {
            self.events.push(Event::EndOfTape);
            return None;
        };
        if segment.is_turbo() {
            return None;
        }
        let block = segment.block()?.clone();
        deck.skip_segment();
        Some(block)
    }
}

fn save(board: &Board, registers: &mut Registers) -> Block {
    let [flag, _] = registers.af.to_be_bytes();
    let addresses = (0..registers.de).map(|offset| registers.ix.wrapping_add(offset));
    let mut bytes = vec![flag];
    bytes.extend(addresses.map(|address| board.memory.read(address)));
    bytes.push(checksum(&bytes));
    registers.ix = registers.ix.wrapping_add(registers.de);
    registers.de = 0;
    bytes.into()
}

/// Loads if the carry is set, and otherwise verifies. Like the ROM, it stops after DE
/// bytes and takes the next as the checksum, whatever the block's length. Without `has_flag`, the
/// flag byte is data like the rest.
fn load(board: &mut Board, block: &[u8], has_flag: bool, registers: &mut Registers) -> bool {
    let [flag, flags] = registers.af.to_be_bytes();
    let mut bytes = block.iter().copied();
    if has_flag && bytes.next() != Some(flag) {
        return false;
    }
    let mut checksum = if has_flag { flag } else { 0 };
    while registers.de > 0 {
        let Some(byte) = bytes.next() else {
            return false;
        };
        if flags & CARRY != 0 {
            board.poke(registers.ix, byte);
        } else if board.memory.read(registers.ix) != byte {
            return false;
        }
        checksum ^= byte;
        registers.ix = registers.ix.wrapping_add(1);
        registers.de -= 1;
    }
    bytes.next() == Some(checksum)
}
