//! What a block instruction does to F and MEMPTR in the five T-states that put PC back on it.
//!
//! The next repeat overwrites these flags. So a program sees them only in an interrupt, or after
//! the instruction has overwritten itself. David Banks found the rules for the flags, and rofl0r
//! and Manuel Sainz de Baranda y Goñi found the rule for MEMPTR after a port transfer.

use z80::Z80;

use super::opcode::Pair;
use super::registers::{
    CARRY, HALF_CARRY, PARITY, SUBTRACT, UNDOCUMENTED, accumulator_and_flags, get, replace_flags,
};

/// Corrects any block instruction that is about to repeat, with PC back on its first byte.
pub fn rewind(core: &mut Z80) {
    let [pc_high, _] = core.pc.to_be_bytes();
    replace_flags(core, UNDOCUMENTED, pc_high);
    core.mem_ptr = core.pc.wrapping_add(1);
}

/// Corrects INIR, INDR, OTIR and OTDR. These also pass B through the ALU once more, which changes H and
/// P/V but not B.
pub fn rewind_port_transfer(core: &mut Z80) {
    rewind(core);
    let [_, flags] = accumulator_and_flags(core);
    let [b, _] = get(core, Pair::Bc).to_be_bytes();
    let result = match (flags & CARRY != 0, flags & SUBTRACT != 0) {
        (false, _) => b,
        (true, false) => b.wrapping_add(1),
        (true, true) => b.wrapping_sub(1),
    };
    let half_carry = (b ^ result) & HALF_CARRY;
    let is_even = (result & 7).count_ones().is_multiple_of(2);
    let parity = if is_even { flags } else { !flags } & PARITY;
    replace_flags(core, HALF_CARRY | PARITY, half_carry | parity);
}
