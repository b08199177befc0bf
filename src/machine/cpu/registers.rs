//! The registers as plain values.
//!
//! The `z80` crate keeps AF, BC, DE, HL and their alternates private, so they are reached by
//! running PUSH, POP and the exchanges.

use z80::Z80;

use super::opcode::{POP, PUSH, Pair};
use super::untimed;

pub const CARRY: u8 = 0x01;
pub const SUBTRACT: u8 = 0x02;
pub const PARITY: u8 = 0x04;
pub const HALF_CARRY: u8 = 0x10;
/// Flag bits 3 and 5, which most instructions copy from their result.
pub const UNDOCUMENTED: u8 = 0x28;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    pub af: u16,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    /// AF', BC', DE' and HL'.
    pub alternates: [u16; 4],
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    /// Points past the HALT while the CPU is halted.
    pub pc: u16,
    pub memptr: u16,
    pub i: u8,
    pub r: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub interrupt_mode: u8,
    pub halted: bool,
}

const PAIRS: [Pair; 4] = [Pair::Af, Pair::Bc, Pair::De, Pair::Hl];
const EX_AF: u8 = 0x08;
const EXX: u8 = 0xD9;

/// This is a generic method of `Z80` so that it is compiled in one unit with the handlers, and the
/// crate's code can be inlined into it.
pub trait RunAside {
    fn run_aside<const OPCODE: u8>(&mut self, word: u16) -> u16;
    /// Slower, since the opcode is not a constant. The argument's type keeps this generic too.
    fn run_any_aside(&mut self, opcode: impl Into<u8>);
}

impl RunAside for Z80 {
    #[inline(never)]
    fn run_aside<const OPCODE: u8>(&mut self, word: u16) -> u16 {
        untimed::run_aside(self, OPCODE, word)
    }

    #[inline(never)]
    fn run_any_aside(&mut self, opcode: impl Into<u8>) {
        untimed::run_aside(self, opcode.into(), 0);
    }
}

#[inline]
pub fn get(core: &mut Z80, pair: Pair) -> u16 {
    match pair {
        Pair::Bc => core.run_aside::<{ PUSH | Pair::Bc as u8 }>(0),
        Pair::De => core.run_aside::<{ PUSH | Pair::De as u8 }>(0),
        Pair::Hl => core.run_aside::<{ PUSH | Pair::Hl as u8 }>(0),
        Pair::Af => core.run_aside::<{ PUSH | Pair::Af as u8 }>(0),
    }
}

#[inline]
pub fn set(core: &mut Z80, pair: Pair, value: u16) {
    match pair {
        Pair::Bc => core.run_aside::<{ POP | Pair::Bc as u8 }>(value),
        Pair::De => core.run_aside::<{ POP | Pair::De as u8 }>(value),
        Pair::Hl => core.run_aside::<{ POP | Pair::Hl as u8 }>(value),
        Pair::Af => core.run_aside::<{ POP | Pair::Af as u8 }>(value),
    };
}

fn exchange(core: &mut Z80) {
    core.run_aside::<EX_AF>(0);
    core.run_aside::<EXX>(0);
}

pub fn read(core: &mut Z80) -> Registers {
    let [af, bc, de, hl] = PAIRS.map(|pair| get(core, pair));
    exchange(core);
    let alternates = PAIRS.map(|pair| get(core, pair));
    exchange(core);
    Registers {
        af,
        bc,
        de,
        hl,
        alternates,
        ix: core.ix,
        iy: core.iy,
        sp: core.sp,
        pc: core.pc,
        memptr: core.mem_ptr,
        i: core.i,
        r: core.r,
        iff1: core.iff1,
        iff2: core.iff2,
        interrupt_mode: core.interrupt_mode,
        halted: core.halted,
    }
}

pub fn write(core: &mut Z80, registers: &Registers) {
    for values in [
        [registers.af, registers.bc, registers.de, registers.hl],
        registers.alternates,
    ] {
        for (pair, value) in PAIRS.into_iter().zip(values) {
            set(core, pair, value);
        }
        exchange(core);
    }
    core.ix = registers.ix;
    core.iy = registers.iy;
    core.sp = registers.sp;
    core.pc = registers.pc;
    core.mem_ptr = registers.memptr;
    core.i = registers.i;
    core.r = registers.r;
    core.iff1 = registers.iff1;
    core.iff2 = registers.iff2;
    core.interrupt_mode = registers.interrupt_mode;
    core.halted = registers.halted;
}

pub fn accumulator_and_flags(core: &mut Z80) -> [u8; 2] {
    get(core, Pair::Af).to_be_bytes()
}

/// Sets the flags in `mask` to the values that they have in `bits`.
pub fn replace_flags(core: &mut Z80, mask: u8, bits: u8) {
    let [a, f] = accumulator_and_flags(core);
    set(
        core,
        Pair::Af,
        u16::from_be_bytes([a, f & !mask | bits & mask]),
    );
}
