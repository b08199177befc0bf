//! Predicts what the next instruction will read, so that a key can be pressed just before it.

use std::ops::Deref;

use z80::Z80;

use super::opcode::{Opcode, Page, Pair};
use super::untimed::{AddressSpace, read_pair};
use super::{PREFIX_BITS, PREFIX_IX};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Read {
    Port(u16),
    Memory(u16),
}

/// Whether `opcode` is LD r,(HL) or arithmetic with (HL).
#[inline]
fn reads_from_hl(opcode: u8) -> bool {
    matches!(opcode, 0x40..=0xBF) && opcode & 7 == 6 && opcode != 0x76
}

#[inline]
fn is_bit_test(opcode: u8) -> bool {
    opcode & 0xC7 == 0x46
}

/// The read that the instruction at PC makes, given its first byte and its opcode. Covers every
/// port read, and the instructions that load or test a value in memory.
#[inline(always)]
pub fn predict(first: u8, opcode: Opcode, core: &mut Z80, memory: &AddressSpace) -> Option<Read> {
    let pc = core.pc;
    let byte = |offset: u16| memory[usize::from(pc.wrapping_add(offset))];
    let word = |offset: u16| u16::from_le_bytes([byte(offset), byte(offset + 1)]);
    Some(match (opcode.page, opcode.byte) {
        (Page::Plain, 0xDB) => Read::Port(read_pair(core, Pair::Af) & 0xFF00 | u16::from(byte(1))),
        (Page::Plain, 0x2A | 0x3A) => Read::Memory(word(1)),
        (Page::Plain, 0x0A) => Read::Memory(read_pair(core, Pair::Bc)),
        (Page::Plain, 0x1A) => Read::Memory(read_pair(core, Pair::De)),
        (Page::Plain, code) if reads_from_hl(code) => Read::Memory(read_pair(core, Pair::Hl)),
        (Page::Bits, code) if is_bit_test(code) => Read::Memory(read_pair(core, Pair::Hl)),
        // Block input; IN r,(C)
        (Page::Extended, code) if code & 0xE7 == 0xA2 || code & 0xC7 == 0x40 => {
            Read::Port(read_pair(core, Pair::Bc))
        }
        (Page::Extended, code) if code & 0xCF == 0x4B => Read::Memory(word(2)),
        (Page::Indexed, code)
            if reads_from_hl(code) || code == PREFIX_BITS && is_bit_test(byte(3)) =>
        {
            Read::Memory(indexed_address(first, core, byte(2)))
        }
        _ => return None,
    })
}

/// Whether `opcode` may read data on the fast path in a way that [`predict`] leaves out.
#[inline(always)]
pub fn may_read_otherwise(opcode: Opcode) -> bool {
    match opcode.page {
        Page::Plain => matches!(opcode.byte, 0x34 | 0x35) || reads_stack(opcode.byte),
        Page::Bits => opcode.byte & 7 == 6,
        Page::Extended => matches!(opcode.byte, 0x67 | 0x6F | 0xA0..),
        Page::Indexed => true,
    }
}

/// Whether `opcode` is a RET, a POP or EX (SP),HL.
#[inline(always)]
fn reads_stack(opcode: u8) -> bool {
    opcode & 0xC7 == 0xC0 || opcode & 0xCF == 0xC1 || matches!(opcode, 0xC9 | 0xE3)
}

/// The address of such a read, if the instruction at PC makes one.
#[inline(always)]
pub fn other_read(first: u8, opcode: Opcode, core: &mut Z80, memory: &AddressSpace) -> u16 {
    let pc = core.pc;
    let byte = |offset: u16| memory[usize::from(pc.wrapping_add(offset))];
    match (opcode.page, opcode.byte) {
        (Page::Plain | Page::Indexed, code) if reads_stack(code) => core.sp,
        // A prefix changes nothing in these three loads of A.
        (Page::Indexed, 0x0A) => read_pair(core, Pair::Bc),
        (Page::Indexed, 0x1A) => read_pair(core, Pair::De),
        (Page::Indexed, 0x3A) => u16::from_le_bytes([byte(2), byte(3)]),
        (Page::Indexed, _) => indexed_address(first, core, byte(2)),
        _ => read_pair(core, Pair::Hl),
    }
}

#[inline(always)]
fn indexed_address(prefix: u8, core: &Z80, displacement: u8) -> u16 {
    let base = if prefix == PREFIX_IX {
        core.ix
    } else {
        core.iy
    };
    base.wrapping_add_signed(displacement.cast_signed().into())
}

/// This is a generic method of `Z80` so that it is compiled in one unit with the handlers.
/// Calling `read_pair` from another unit would keep the `z80` crate from being inlined into them.
pub trait NextRead {
    fn next_read(&mut self, memory: impl Deref<Target = AddressSpace>) -> Option<Read>;
}

impl NextRead for Z80 {
    #[inline(never)]
    fn next_read(&mut self, memory: impl Deref<Target = AddressSpace>) -> Option<Read> {
        if self.halted {
            return None;
        }
        let [first, second] =
            [0, 1].map(|offset| memory[usize::from(self.pc.wrapping_add(offset))]);
        predict(first, Opcode::decode(first, second), self, &memory)
    }
}
