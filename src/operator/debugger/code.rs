//! Machine code as text, and where a call in it comes back to.

use dez80::Instruction as Decoded;
use dez80::instruction::{InstructionType, Operand};

use super::Goal;
use crate::machine::Machine;
use crate::operator::{Operator, builtin, firmware_map};

const LONGEST_INSTRUCTION: u16 = 4;
/// A restart may be followed by data, and so come back to a later address.
const MOST_DATA_AFTER_RESTART: u16 = 255;

pub struct Instruction {
    pub address: u16,
    pub bytes: Vec<u8>,
    pub label: Option<&'static str>,
    pub text: String,
}

/// A run of prefixes is no instruction, and is taken a byte at a time.
fn decode(machine: &Machine, address: u16) -> (Option<Decoded>, Vec<u8>) {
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

pub fn has_returned(machine: &Machine, next: u16, sp: u16) -> bool {
    machine.pc().wrapping_sub(next) <= MOST_DATA_AFTER_RESTART
        && machine.sp().wrapping_sub(sp).cast_signed() >= 0
        && !machine.is_halted()
}

impl Operator {
    /// The instructions from `address` on, with the built-in firmware's labels if that is in use.
    pub fn disassemble(&self, mut address: u16) -> impl Iterator<Item = Instruction> {
        let is_built_in = builtin::FIRMWARE.starts_with(&self.machine.home_rom());
        let label = move |address: u16| {
            firmware_map::label(self.machine.bank_at(address), address).filter(|_| is_built_in)
        };
        std::iter::repeat_with(move || {
            let (decoded, bytes) = decode(&self.machine, address);
            let next = address.wrapping_add(bytes.len() as u16);
            let text = decoded.map_or_else(
                || format!("DB 0x{:02x}", bytes[0]),
                |decoded| spell(&decoded, next, label),
            );
            Instruction {
                address,
                bytes,
                label: label(std::mem::replace(&mut address, next)),
                text,
            }
        })
    }

    /// The goal that takes a call, a HALT or a block instruction as one step.
    pub fn goal_over(&self) -> Goal {
        use InstructionType::{Call, Halt, Rst};
        let (pc, sp) = (self.machine.pc(), self.machine.sp());
        let (decoded, bytes) = decode(&self.machine, pc);
        match decoded.map(|decoded| decoded.r#type) {
            _ if self.machine.is_halted() => Goal::Return { next: pc, sp },
            kind if matches!(kind, Some(Call(_) | Rst(_) | Halt))
                || self.machine.is_repeating() =>
            {
                Goal::Return {
                    next: pc.wrapping_add(bytes.len() as u16),
                    sp,
                }
            }
            _ => Goal::Instruction,
        }
    }
}

/// A jump is shown with where it goes to, by name if that has one.
fn spell(decoded: &Decoded, next: u16, label: impl Fn(u16) -> Option<&'static str>) -> String {
    let text = decoded.to_string();
    let is_jump = matches!(
        decoded.r#type,
        InstructionType::Call(_) | InstructionType::Jp(_)
    );
    let (operand, target) = match decoded.source.or(decoded.destination) {
        Some(operand @ Operand::ProgramCounterRelative(offset)) => {
            (operand, next.wrapping_add_signed(offset.into()))
        }
        Some(operand @ Operand::DoubletImmediate(target)) if is_jump => (operand, target),
        _ => return text,
    };
    let name = label(target).map_or_else(|| format!("0x{target:04x}"), str::to_string);
    text.replacen(&operand.to_string(), &name, 1)
}
