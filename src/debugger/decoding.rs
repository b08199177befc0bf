//! Decoding one instruction, and finding where a step over it ends.

use dez80::Instruction as Decoded;
use dez80::instruction::InstructionType;

use super::Goal;
use crate::machine::Machine;

const LONGEST_INSTRUCTION: u16 = 4;

/// A run of prefixes is no instruction, and is taken a byte at a time.
pub(super) fn decode(machine: &Machine, address: u16) -> (Option<Decoded>, Vec<u8>) {
    let bytes: Vec<u8> = (0..LONGEST_INSTRUCTION)
        .map(|offset| machine.peek(address.wrapping_add(offset)))
        .collect();
    let mut rest = &bytes[..];
    let decoded = Decoded::decode_one(&mut rest).ok();
    let length = if decoded.is_some() {
        bytes.len() - rest.len()
    } else {
        1
    };
    (decoded, bytes[..length].to_vec())
}

/// The goal that takes a call, a HALT or a block instruction as one step.
pub fn goal_over(machine: &Machine) -> Goal {
    use InstructionType::{Call, Halt, Rst};
    let (pc, sp) = (machine.pc(), machine.sp());
    let (decoded, bytes) = decode(machine, pc);
    match decoded.map(|decoded| decoded.r#type) {
        _ if machine.is_halted() => Goal::Return { next: pc, sp },
        kind if matches!(kind, Some(Call(_) | Rst(_) | Halt)) || machine.is_repeating() => {
            Goal::Return {
                next: pc.wrapping_add(bytes.len() as u16),
                sp,
            }
        }
        _ => Goal::Instructions(1),
    }
}
