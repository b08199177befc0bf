//! Recognises a loop that counts its passes in one register, as a tape loader's does.
//!
//! The count must affect only the flags until it reaches 0, so only simple instructions are allowed.

use crate::machine::Registers;
use crate::machine::cpu::{CARRY, Cpu, PREFIX_BITS, PREFIX_EXTENDED, PUSHED_PAIRS};

/// Registers are numbered as in an opcode: B, C, D, E, H, L, (HL) and A.
const B: u8 = 0;
const C: u8 = 1;
const AT_HL: u8 = 6;
const A: u8 = 7;
const DJNZ: u8 = 0x10;
/// The bits of AF that matter: A, and the two flags that the allowed instructions can test.
const A_ZERO_AND_CARRY: u16 = 0xFF41;

enum Effect {
    /// Works on A and the flags, with the registers whose bits are set.
    Reads(u8),
    Counts {
        register: u8,
        step: i8,
    },
}

/// `None` for an instruction that a counting loop may not have.
fn effect([first, second]: [u8; 2]) -> Option<Effect> {
    let (target, source) = (first >> 3 & 7, first & 7);
    let counts = |register, step| Effect::Counts { register, step };
    Some(match first {
        // NOP; the rotations of A; CPL; INC A; DEC A; LD A,n; IN A,(n)
        0x00 | 0x07 | 0x0F | 0x17 | 0x1F | 0x2F | 0x3C | 0x3D | 0x3E | 0xDB => Effect::Reads(0),
        // JR and JP; and JR, JP and RET on the zero flag or the carry
        0x18 | 0xC3 | 0x20 | 0x28 | 0x30 | 0x38 => Effect::Reads(0),
        0xC2 | 0xCA | 0xD2 | 0xDA | 0xC0 | 0xC8 | 0xD0 | 0xD8 => Effect::Reads(0),
        // Arithmetic with a number
        0xC0.. if source == AT_HL => Effect::Reads(0),
        // LD A,r; arithmetic with a register
        0x78..=0xBF if source != AT_HL => Effect::Reads(1 << source),
        // BIT n,A
        PREFIX_BITS if second >> 6 == 1 && second & 7 == A => Effect::Reads(0),
        // IN A,(C)
        PREFIX_EXTENDED if second == 0x78 => Effect::Reads(1 << B | 1 << C),
        // DJNZ; INC r; DEC r
        DJNZ => counts(B, -1),
        ..0x30 if source == 4 => counts(target, 1),
        ..0x30 if source == 5 => counts(target, -1),
        _ => return None,
    })
}

/// The bits of F that an allowed instruction computes.
fn flags_computed([first, _]: [u8; 2]) -> u8 {
    match first {
        // The rotations of A and CPL keep S, Z and P/V.
        0x07 | 0x0F | 0x17 | 0x1F => 0x3B,
        0x2F => 0x3A,
        // BIT; IN A,(C); INC; DEC
        PREFIX_BITS | PREFIX_EXTENDED => !CARRY,
        ..0x40 if first & 6 == 4 => !CARRY,
        // Arithmetic
        0x80..=0xBF => 0xFF,
        0xC0.. if first & 7 == AT_HL => 0xFF,
        _ => 0,
    }
}

/// A register's place in its pair.
fn shift(register: u8) -> u8 {
    8 * (1 - register % 2)
}

fn pairs(registers: &Registers) -> [u16; 4] {
    [registers.bc, registers.de, registers.hl, registers.af]
}

#[derive(Clone)]
pub struct Counter {
    register: u8,
    step: i8,
    /// The bits of BC, DE, HL and AF that decide the loop's path, and their values at its start.
    masks: [u16; 4],
    values: [u16; 4],
    /// The INC or the DEC, unless the loop counts with DJNZ.
    opcode: Option<u8>,
    /// The bits of F that are computed after that opcode, and so end every pass as in `flags`.
    fixed_flags: u8,
    flags: u8,
}

impl Counter {
    /// The counter of a pass that ran `instructions`, if it would take the same path again.
    pub fn of(instructions: &[[u8; 2]], before: &Registers, after: &Registers) -> Option<Self> {
        let (mut read, mut counter) = (0, None);
        let (mut opcode, mut fixed_flags) = (None, 0);
        for &instruction @ [first, _] in instructions {
            fixed_flags |= flags_computed(instruction);
            match effect(instruction)? {
                Effect::Reads(registers) => read |= registers,
                Effect::Counts { register, step } if counter.is_none() => {
                    counter = Some((register, step));
                    if first != DJNZ {
                        (opcode, fixed_flags) = (Some(first), 0);
                    }
                }
                Effect::Counts { .. } => return None,
            }
        }
        let (register, step) = counter.filter(|(register, _)| read >> register & 1 == 0)?;
        let mut masks = [0, 0, 0, A_ZERO_AND_CARRY];
        for other in (B..AT_HL).filter(|other| read >> other & 1 != 0) {
            masks[usize::from(other / 2)] |= 0xFF << shift(other);
        }
        let flags = after.af as u8;
        let [before, after] = [before, after].map(pairs);
        let masked = |pairs: [u16; 4]| std::array::from_fn(|pair| pairs[pair] & masks[pair]);
        let count = (after[usize::from(register / 2)] >> shift(register)) as u8;
        (count != 0 && masked(before) == masked(after)).then(|| Self {
            register,
            step,
            masks,
            values: masked(after),
            opcode,
            fixed_flags,
            flags,
        })
    }

    /// Whether the registers would send the loop along the path that was studied.
    pub fn fits(&self, cpu: &Cpu) -> bool {
        (0..4).all(|pair| {
            let mask = self.masks[pair];
            mask == 0 || cpu.pair(PUSHED_PAIRS[pair]) & mask == self.values[pair]
        })
    }

    /// Leaves the count and the flags as they are after the passes that `choose` returns, when it is
    /// given the most that keep the count off 0.
    pub fn advance(&self, cpu: &mut Cpu, choose: impl FnOnce(u32) -> u32) -> u32 {
        let pair = PUSHED_PAIRS[usize::from(self.register / 2)];
        let mut bytes = cpu.pair(pair).to_be_bytes();
        let count = &mut bytes[usize::from(self.register % 2)];
        let passes_left = match self.step {
            1 => !*count,
            _ => count.wrapping_sub(1),
        };
        let passes = choose(passes_left.into());
        if passes == 0 {
            return 0;
        }
        let added = passes - u32::from(self.opcode.is_some());
        *count = count.wrapping_add_signed(self.step.wrapping_mul(added as i8));
        cpu.set_pair(pair, u16::from_be_bytes(bytes));
        if let Some(opcode) = self.opcode {
            cpu.run_aside(opcode);
        }
        if self.fixed_flags != 0 {
            cpu.replace_flags(self.fixed_flags, self.flags);
        }
        passes
    }
}
