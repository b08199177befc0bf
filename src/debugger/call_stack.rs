//! The calls that machine code has yet to return from, as far as the stack shows them.

use crate::machine::{Machine, is_call};

/// The words of the stack that are looked at.
const DEPTH: u16 = 64;

pub struct Call {
    /// The address of the CALL or RST, and the address that it called.
    pub from: u16,
    pub to: u16,
}

/// The call that would have pushed `return_address`, if there is one before that address.
fn call_before(machine: &Machine, return_address: u16) -> Option<Call> {
    let [call, restart] = [3, 1].map(|length| return_address.wrapping_sub(length));
    match [call, restart].map(|address| machine.peek(address)) {
        [opcode, _] if is_call(opcode) => Some(Call {
            from: call,
            to: machine.peek_word(call.wrapping_add(1)),
        }),
        // RST 38 is left out, since its opcode is what unused memory holds.
        [_, opcode] if opcode & 0xC7 == 0xC7 && opcode != 0xFF => Some(Call {
            from: restart,
            to: (opcode & 0x38).into(),
        }),
        _ => None,
    }
}

/// The latest call comes first. Data that was pushed can pass for a return address.
pub fn calls(machine: &Machine) -> impl Iterator<Item = Call> {
    let slots = (0..DEPTH).map_while(|depth| machine.sp().checked_add(2 * depth));
    slots.filter_map(|slot| call_before(machine, machine.peek_word(slot)))
}
