//! Results that the crate gets wrong, put right after the instruction.

use super::Cpu;
use super::opcode::{Opcode, Page};
use super::registers::{CARRY, HALF_CARRY, PARITY, UNDOCUMENTED};
use super::timed_bus::Trace;

/// State that an instruction destroys and its repair needs.
#[derive(Clone, Copy)]
pub struct Before {
    pc: u16,
    memptr: u16,
    /// For SCF and CCF: bits 3 and 5 of F, unless the instruction before computed them.
    stale_flags: u8,
}

impl Cpu {
    pub(super) fn remember_for_repair(&mut self, opcode: Opcode) -> Before {
        let sets_carry = matches!(
            (opcode.page, opcode.byte),
            (Page::Plain | Page::Indexed, 0x37 | 0x3F)
        );
        let stale_flags = if sets_carry && !self.previous.computes_flags() {
            self.accumulator_and_flags()[1] & UNDOCUMENTED
        } else {
            0
        };
        let core = self.core.get_mut();
        Before {
            pc: core.pc,
            memptr: core.mem_ptr,
            stale_flags,
        }
    }

    pub(super) fn repair(&mut self, opcode: Opcode, before: Before, trace: Trace) {
        match (opcode.page, opcode.byte) {
            // SCF, CCF
            _ if before.stale_flags != 0 => self.replace_flags(before.stale_flags, UNDOCUMENTED),
            // LD (nn),IX; LD IX,(nn)
            (Page::Indexed, 0x22 | 0x2A) => self.core.get_mut().mem_ptr = trace.last_memory_address,
            // JP (IX)
            (Page::Indexed, 0xE9) => self.core.get_mut().mem_ptr = before.memptr,
            (Page::Extended, byte) => self.repair_extended(byte, before, trace),
            _ => {}
        }
    }

    fn repair_extended(&mut self, byte: u8, before: Before, trace: Trace) {
        let core = self.core.get_mut();
        let repeats = core.pc == before.pc;
        match byte {
            // IN r,(C)
            0x40..=0x7F if byte & 7 == 0 => {
                core.mem_ptr = trace.port.wrapping_add(1);
                self.replace_flags(UNDOCUMENTED, trace.port_value);
            }
            // RETI
            0x4D => core.iff1 = core.iff2,
            // The two undocumented forms of IM 0
            0x4E | 0x6E => core.interrupt_mode = 0,
            // LD A,I; LD A,R
            0x57 | 0x5F => {
                let [a, _] = self.accumulator_and_flags();
                self.replace_flags(UNDOCUMENTED, a);
            }
            // CPIR, CPDR
            0xB1 | 0xB9 if repeats => core.mem_ptr = before.pc.wrapping_add(1),
            0xB1 => core.mem_ptr = before.memptr.wrapping_add(1),
            0xB9 => core.mem_ptr = before.memptr.wrapping_sub(1),
            // INIR, OTIR; INDR
            0xB2 | 0xB3 => core.mem_ptr = trace.port.wrapping_add(1),
            0xBA => core.mem_ptr = trace.port.wrapping_sub(1),
            // OUTD, OTDR
            0xAB | 0xBB => {
                core.mem_ptr = trace.port.wrapping_sub(1);
                let [b, _] = trace.port.to_be_bytes();
                let [_, l] = trace.last_memory_address.wrapping_sub(1).to_be_bytes();
                let (sum, carried) = trace.port_value.overflowing_add(l);
                let carries = if carried { HALF_CARRY | CARRY } else { 0 };
                let parity = if (sum & 7 ^ b).count_ones().is_multiple_of(2) {
                    PARITY
                } else {
                    0
                };
                self.replace_flags(HALF_CARRY | CARRY | PARITY, carries | parity);
            }
            _ => {}
        }
    }
}
