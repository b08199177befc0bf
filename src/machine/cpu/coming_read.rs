//! What the next instruction is going to read, so that it can be seen to beforehand.

use super::opcode::{Opcode, Page};
use super::registers::Pair;
use super::{Bus, Cpu, PREFIX_BITS, PREFIX_EXTENDED, PREFIX_IX, PREFIX_IY};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Read {
    Port(u16),
    Memory(u16),
}

/// LD r,(HL), and arithmetic with (HL).
fn takes_from_hl(opcode: u8) -> bool {
    matches!(opcode, 0x40..=0xBF) && opcode & 7 == 6 && opcode != 0x76
}

fn is_bit_test(opcode: u8) -> bool {
    opcode & 0xC7 == 0x46
}

/// True of every opcode for which [`Cpu::coming_read`] can give anything.
#[inline]
pub fn may_read(Opcode { page, byte }: Opcode) -> bool {
    match page {
        Page::Plain => matches!(byte, 0xDB | 0x2A | 0x3A | 0x0A | 0x1A) || takes_from_hl(byte),
        Page::Bits => is_bit_test(byte),
        Page::Extended => byte & 0xE7 == 0xA2 || byte & 0xC7 == 0x40 || byte & 0xCF == 0x4B,
        Page::Indexed => byte == PREFIX_BITS || takes_from_hl(byte),
    }
}

impl Cpu {
    /// Covers every port read, and the instructions that load or test a value in memory.
    pub fn coming_read(&self, bus: &impl Bus) -> Option<Read> {
        let (pc, ix, iy) = {
            let core = self.core.borrow();
            (Some(core.pc).filter(|_| !core.halted)?, core.ix, core.iy)
        };
        let byte = |offset: u16| bus.peek(pc.wrapping_add(offset));
        let word = |offset: u16| u16::from_le_bytes([byte(offset), byte(offset + 1)]);
        Some(match byte(0) {
            0xDB => Read::Port(self.pair(Pair::Af) & 0xFF00 | u16::from(byte(1))),
            0x2A | 0x3A => Read::Memory(word(1)),
            0x0A => Read::Memory(self.pair(Pair::Bc)),
            0x1A => Read::Memory(self.pair(Pair::De)),
            PREFIX_BITS if is_bit_test(byte(1)) => Read::Memory(self.pair(Pair::Hl)),
            PREFIX_EXTENDED => match byte(1) {
                0xA2 | 0xAA | 0xB2 | 0xBA => Read::Port(self.pair(Pair::Bc)),
                opcode if opcode & 0xC7 == 0x40 => Read::Port(self.pair(Pair::Bc)),
                opcode if opcode & 0xCF == 0x4B => Read::Memory(word(2)),
                _ => return None,
            },
            prefix @ (PREFIX_IX | PREFIX_IY)
                if takes_from_hl(byte(1)) || byte(1) == PREFIX_BITS && is_bit_test(byte(3)) =>
            {
                let base = if prefix == PREFIX_IX { ix } else { iy };
                Read::Memory(base.wrapping_add_signed(byte(2).cast_signed().into()))
            }
            opcode if takes_from_hl(opcode) => Read::Memory(self.pair(Pair::Hl)),
            _ => return None,
        })
    }
}
