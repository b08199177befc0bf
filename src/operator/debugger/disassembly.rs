//! Disassembling machine code, and finding where a step over an instruction ends.

use dez80::Instruction as Decoded;
use dez80::instruction::{InstructionType, Operand};

use super::Goal;
use crate::machine::Machine;
use crate::operator::font::Font;
use crate::operator::{builtin, firmware_map};

const LONGEST_INSTRUCTION: u16 = 4;

#[cfg_attr(not(feature = "window"), expect(dead_code))]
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

/// The instructions from `address` on, with the built-in firmware's labels if that is in use.
#[cfg_attr(not(any(feature = "window", test)), expect(dead_code))]
pub fn disassemble(machine: &Machine, mut address: u16) -> impl Iterator<Item = Instruction> {
    let is_built_in = builtin::FIRMWARE.starts_with(Font::Bold.put_in(machine.rom()).home());
    let label = move |address: u16| {
        firmware_map::label(machine.bank_at(address), address).filter(|_| is_built_in)
    };
    std::iter::repeat_with(move || {
        let (decoded, bytes) = decode(machine, address);
        let next = address.wrapping_add(bytes.len() as u16);
        let text = decoded.map_or_else(
            || format!("DB 0x{:02x}", bytes[0]),
            |decoded| instruction_text(&decoded, next, label),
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
        _ => Goal::Instruction,
    }
}

/// The instruction as text. A jump shows its target's address, or the label there.
fn instruction_text(
    decoded: &Decoded,
    next: u16,
    label: impl Fn(u16) -> Option<&'static str>,
) -> String {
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
