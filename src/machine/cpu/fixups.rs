//! Corrects the results that the `z80` crate gets wrong, after the instruction has run.

use z80::Z80;

use super::opcode::{Opcode, Page};
use super::registers::{
    CARRY, HALF_CARRY, PARITY, UNDOCUMENTED, accumulator_and_flags, replace_flags,
};
use super::repeats;
use super::timed_bus::LastAccesses;

/// State that an instruction overwrites and its fixup needs.
#[derive(Clone, Copy)]
pub struct Before {
    pc: u16,
    memptr: u16,
    /// For SCF and CCF: bits 3 and 5 of F, unless the instruction before computed them.
    stale_flags: u8,
}

/// Call this before running `opcode`. `previous` is the opcode that ran before it.
#[inline]
pub fn prepare(core: &mut Z80, opcode: Opcode, previous: Opcode) -> Before {
    let keeps_flags = match (opcode.page, opcode.byte) {
        // SCF, CCF
        (Page::Plain, 0x37 | 0x3F) => !previous.computes_flags(),
        // A prefix counts as an instruction of its own, which computes no flags.
        (Page::Indexed, 0x37 | 0x3F) => true,
        _ => false,
    };
    let stale_flags = if keeps_flags {
        accumulator_and_flags(core)[1] & UNDOCUMENTED
    } else {
        0
    };
    Before {
        pc: core.pc,
        memptr: core.mem_ptr,
        stale_flags,
    }
}

/// SCF and CCF leave bits 3 and 5 of F set, unless the instruction before them computed the flags.
#[inline(never)]
pub fn restore_stale_flags(core: &mut Z80, stale_flags: u8) {
    replace_flags(core, stale_flags, UNDOCUMENTED);
}

#[inline]
pub fn apply(core: &mut Z80, opcode: Opcode, before: Before, last: LastAccesses) {
    match (opcode.page, opcode.byte) {
        // SCF, CCF
        _ if before.stale_flags != 0 => restore_stale_flags(core, before.stale_flags),
        // LD (nn),IX; LD IX,(nn)
        (Page::Indexed, 0x22 | 0x2A) => core.mem_ptr = last.memory_address,
        // JP (IX)
        (Page::Indexed, 0xE9) => core.mem_ptr = before.memptr,
        (Page::Extended, byte) => apply_extended(core, byte, before, last),
        _ => {}
    }
}

fn apply_extended(core: &mut Z80, byte: u8, before: Before, last: LastAccesses) {
    match byte {
        // IN r,(C)
        0x40..=0x7F if byte & 7 == 0 => {
            core.mem_ptr = last.port.wrapping_add(1);
            replace_flags(core, UNDOCUMENTED, last.port_value);
        }
        // RETI
        0x4D => core.iff1 = core.iff2,
        // The two undocumented forms of IM 0
        0x4E | 0x6E => core.interrupt_mode = 0,
        // LD A,I; LD A,R
        0x57 | 0x5F => {
            let [a, _] = accumulator_and_flags(core);
            replace_flags(core, UNDOCUMENTED, a);
        }
        // CPIR, CPDR
        0xB1 => core.mem_ptr = before.memptr.wrapping_add(1),
        0xB9 => core.mem_ptr = before.memptr.wrapping_sub(1),
        // OUTD, OTDR
        0xAB | 0xBB => {
            core.mem_ptr = last.port.wrapping_sub(1);
            let [b, _] = last.port.to_be_bytes();
            let [_, l] = last.memory_address.wrapping_sub(1).to_be_bytes();
            let (sum, carried) = last.port_value.overflowing_add(l);
            let carries = if carried { HALF_CARRY | CARRY } else { 0 };
            let parity = if (sum & 7 ^ b).count_ones().is_multiple_of(2) {
                PARITY
            } else {
                0
            };
            replace_flags(core, HALF_CARRY | CARRY | PARITY, carries | parity);
        }
        _ => {}
    }
    match byte {
        // LDIR, CPIR, LDDR, CPDR
        0xB0 | 0xB1 | 0xB8 | 0xB9 if core.pc == before.pc => repeats::rewind(core),
        // INIR, OTIR, INDR, OTDR
        0xB2 | 0xB3 | 0xBA | 0xBB if core.pc == before.pc => repeats::rewind_port_transfer(core),
        _ => {}
    }
}
