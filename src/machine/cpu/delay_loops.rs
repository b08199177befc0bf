//! Works out in one step a loop that only counts a register down, as loaders and beeps have.

use z80::Z80;

use super::opcode::{Opcode, Page};
use super::untimed::AddressSpace;
use super::{PUSHED_PAIRS, registers};
use crate::machine::model::{TStates, is_contended};

const DJNZ: u8 = 0x10;
/// What follows DEC r in a delay loop: JR NZ to the DEC.
const JUMP_BACK: [u8; 2] = [0x20, 0xFD];
/// The displacement by which DJNZ jumps to itself.
const TO_ITSELF: u8 = 0xFE;
/// Registers are numbered as in an opcode: B, C, D, E, H, L, (HL) and A.
const AT_HL: u8 = 6;

/// Whether the instruction at `pc`, which has `opcode`, starts a delay loop that is never contended.
#[inline(always)]
pub fn begins(opcode: Opcode, memory: &AddressSpace, pc: u16) -> bool {
    let byte = |offset: u16| memory[usize::from(pc.wrapping_add(offset))];
    let is_loop = match (opcode.page, opcode.byte) {
        (Page::Plain, DJNZ) => byte(1) == TO_ITSELF,
        (Page::Plain, code) if code & 0xC7 == 0x05 && code >> 3 != AT_HL => {
            [byte(1), byte(2)] == JUMP_BACK
        }
        _ => false,
    };
    is_loop && !is_contended(pc) && !is_contended(pc.wrapping_add(2))
}

/// Skips the passes that fit in `room`, and returns their T-states and their opcode fetches. A pass
/// is always left, which starts within `room` and computes the flags.
#[inline(never)]
pub fn skip(core: &mut Z80, first_byte: u8, room: TStates) -> (TStates, u8) {
    let (register, t_states, fetches) = match first_byte {
        DJNZ => (0, 13, 1),
        _ => (usize::from(first_byte >> 3), 16, 2),
    };
    let pair = PUSHED_PAIRS[register / 2];
    let mut bytes = registers::get(core, pair).to_be_bytes();
    // A is the high byte of its pair, although its number is odd.
    let count = &mut bytes[if register < AT_HL.into() {
        register % 2
    } else {
        0
    }];
    let passes = TStates::from(count.wrapping_sub(1)).min(room.saturating_sub(1) / t_states);
    if passes > 0 {
        *count = count.wrapping_sub(passes as u8);
        registers::set(core, pair, u16::from_be_bytes(bytes));
        core.mem_ptr = core.pc;
    }
    (passes * t_states, (passes * fetches) as u8)
}
