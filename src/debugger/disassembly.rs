//! Machine code as text, with the author's labels and the built-in firmware's.

use dez80::Instruction as Decoded;
use dez80::instruction::{InstructionType, Operand};

use crate::firmware::firmware_map::{self, FirmwareMap};
use crate::firmware::font::Font;
use crate::machine::{Machine, is_rom};
use crate::media::symbols::{LONGEST_OFFSET, Symbols};

const LONGEST_INSTRUCTION: u16 = 4;
/// Decoding from this far back has nearly always fallen into step with the true instructions.
const RUN_UP: u16 = 24;

pub struct Instruction<'a> {
    pub address: u16,
    pub bytes: Vec<u8>,
    pub label: Option<&'a str>,
    pub text: String,
}

#[derive(Clone, Copy)]
pub struct Disassembler<'a> {
    machine: &'a Machine,
    symbols: &'a Symbols,
    /// Present if the ROM is a built-in firmware.
    firmware: Option<&'static FirmwareMap>,
}

impl<'a> Disassembler<'a> {
    pub fn new(machine: &'a Machine, symbols: &'a Symbols) -> Self {
        let rom = Font::Bold.put_in(machine.rom());
        Self {
            machine,
            symbols,
            firmware: Some(firmware_map::of(machine.dialect()))
                .filter(|map| map.image.starts_with(rom.home())),
        }
    }

    fn label(self, address: u16) -> Option<&'a str> {
        if is_rom(address)
            && let Some(firmware) = self.firmware
        {
            firmware.label(self.machine.bank_at(address), address)
        } else if is_rom(address) && !self.machine.has_cartridge() {
            // A symbol file has small constants too, which are no places in the ROM.
            None
        } else {
            self.symbols.label_at(address)
        }
    }

    /// Such as `draw`, `draw+3` or `0x8000`.
    pub fn name(self, address: u16) -> String {
        let mut earlier = (0..LONGEST_OFFSET).map_while(|offset| address.checked_sub(offset));
        match earlier.find_map(|start| Some((self.label(start)?, address - start))) {
            Some((label, 0)) => label.into(),
            Some((label, offset)) => format!("{label}+{offset}"),
            None => format!("0x{address:04X}"),
        }
    }

    /// The instructions that start at `first` or later. None runs over PC or a label.
    pub fn instructions(self, first: u16) -> impl Iterator<Item = Instruction<'a>> {
        let next = move |row: &Instruction| {
            row.address
                .checked_add(row.bytes.len() as u16)
                .map(|next| self.at(next))
        };
        let rows = std::iter::successors(Some(self.at(first.saturating_sub(RUN_UP))), next);
        rows.skip_while(move |row| row.address < first)
    }

    pub fn at(self, address: u16) -> Instruction<'a> {
        let (mut decoded, mut bytes) = decode(self.machine, address);
        let is_start = |offset: &usize| {
            let inner = address.wrapping_add(*offset as u16);
            inner == self.machine.pc() || self.label(inner).is_some()
        };
        // Code that changes itself has labels within its instructions, so the one at PC stays whole.
        if address != self.machine.pc()
            && let Some(length) = (1..bytes.len()).find(is_start)
        {
            bytes.truncate(length);
            decoded = None;
        }
        let as_data = || {
            let numbers: Vec<String> = bytes.iter().map(|byte| format!("0x{byte:02x}")).collect();
            format!("DB {}", numbers.join(","))
        };
        let next = address.wrapping_add(bytes.len() as u16);
        Instruction {
            address,
            label: self.label(address),
            text: decoded.map_or_else(as_data, |decoded| self.text(&decoded, next)),
            bytes,
        }
    }

    /// An address among the operands is shown as its label, and a relative jump as its target.
    fn text(self, decoded: &Decoded, next: u16) -> String {
        let is_jump = matches!(
            decoded.r#type,
            InstructionType::Call(_) | InstructionType::Jp(_)
        );
        let operands = [decoded.source, decoded.destination].into_iter().flatten();
        operands.fold(decoded.to_string(), |text, operand| {
            let target = |address| self.label(address).or(self.symbols.label_at(address));
            let name = match operand {
                Operand::ProgramCounterRelative(offset) => {
                    let address = next.wrapping_add_signed(offset.into());
                    Some(target(address).map_or(format!("0x{address:04x}"), String::from))
                }
                Operand::DoubletImmediate(address) if is_jump || !is_rom(address) => {
                    target(address).map(String::from)
                }
                Operand::MemoryDirect(address) => target(address).map(|label| format!("({label})")),
                _ => None,
            };
            name.map_or(text.clone(), |name| {
                text.replacen(&operand.to_string(), &name, 1)
            })
        })
    }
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
