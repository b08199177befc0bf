//! Going on, with the Spectrum firmware, from a snapshot that was stopped inside Sinclair's ROM.
//!
//! The addresses are where that ROM was seen to stop, and what it was seen to leave on the stack.

use std::mem;
use std::ops::RangeInclusive;

use super::firmware_map::SPECTRUM;
use crate::basic::system::{ERR_SP, NSPPC};
use crate::machine::{Bank, Machine, Registers, is_rom};

const INTERRUPT: RangeInclusive<u16> = 0x0038..=0x0052;
/// While the interrupt is within one of these, AF, HL, BC and DE in turn are on the stack.
const SAVED_BY_INTERRUPT: [RangeInclusive<u16>; 4] = [
    0x0039..=0x0050,
    0x003A..=0x004F,
    0x0049..=0x004E,
    0x004A..=0x004D,
];
const TONE: RangeInclusive<u16> = 0x03B5..=0x03F7;
const PAUSE: RangeInclusive<u16> = 0x1F3E..=0x1F53;
/// Scanning the keys, reading channel K, and waiting for a channel.
const KEY_WAITS: [RangeInclusive<u16>; 4] = [
    0x028E..=0x03B4,
    0x10A8..=0x10B4,
    0x15D4..=0x1600,
    0x162C..=0x162C,
];

/// Return addresses.
const TO_INTERRUPT: u16 = 0x004D;
const TO_COMMAND_LOOP: u16 = 0x12B4;
const TO_REPORT: u16 = 0x1303;
const FROM_CHANNEL: u16 = 0x15FE;
const TO_STATEMENT_LOOP: u16 = 0x1B76;

/// The stack is searched for this many words.
const DEEPEST: u16 = 48;
const CALL: u8 = 0xCD;
const RST_PRINT: u8 = 0xD7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resumption {
    /// At most a tone, a frame's count or a half-typed answer is lost.
    Harmless,
    /// A BASIC statement starts again, or a call of the ROM is cut short.
    Rough,
}

impl Resumption {
    /// What the user is told of a rough one.
    pub fn warning(address: u16) -> String {
        format!(
            "the program is a snapshot that was stopped at 0x{address:04X} in the original ROM, so \
             the built-in firmware starts that statement again or cuts it short, which may go wrong"
        )
    }
}

/// Moves the CPU to a place that our firmware has too, if it is not at one. If nothing on the
/// stack tells where to go on, the machine is unchanged.
pub fn resume(machine: &mut Machine) -> Option<Resumption> {
    let mut registers = machine.registers();
    let is_provided = |address| !is_rom(address) || SPECTRUM.is_entry(Bank::Home, address);
    let goes_on = |registers: &Registers| {
        let Registers { pc, sp, .. } = *registers;
        let has_pushed = SAVED_BY_INTERRUPT[0].contains(&pc);
        !is_rom(pc) || is_provided(pc) && !has_pushed && is_provided(machine.peek_word(sp))
    };
    if !goes_on(&registers) {
        leave_interrupt(machine, &mut registers);
    }
    let pc = registers.pc;
    if PAUSE.contains(&pc) {
        registers.pc = *PAUSE.start();
    }
    let must_unwind = !goes_on(&registers);
    if must_unwind {
        unwind(machine, &mut registers)?;
    }
    machine.set_registers(&registers);
    let is_rough = must_unwind && !TONE.contains(&pc) && !waits_for_key(pc);
    Some(if is_rough {
        Resumption::Rough
    } else {
        Resumption::Harmless
    })
}

fn waits_for_key(address: u16) -> bool {
    KEY_WAITS.iter().any(|range| range.contains(&address))
}

/// Each word on the stack, with its address.
fn stack(machine: &Machine, sp: u16) -> impl Iterator<Item = (u16, u16)> {
    let addresses = (0..DEEPEST).map_while(move |index| sp.checked_add(2 * index));
    addresses.map(|address| (address, machine.peek_word(address)))
}

/// Returns from the interrupt, if the CPU is in it.
fn leave_interrupt(machine: &Machine, registers: &mut Registers) {
    let mut nearest = stack(machine, registers.sp).take(3);
    if KEY_WAITS[0].contains(&registers.pc)
        && let Some((address, _)) = nearest.find(|&(_, word)| word == TO_INTERRUPT)
    {
        (registers.pc, registers.sp) = (TO_INTERRUPT, address.wrapping_add(2));
    }
    let Registers {
        af,
        hl,
        bc,
        de,
        pc,
        sp,
        ..
    } = registers;
    if !INTERRUPT.contains(pc) {
        return;
    }
    let mut pop = || machine.peek_word(mem::replace(sp, sp.wrapping_add(2)));
    for (pair, saved) in [af, hl, bc, de].into_iter().zip(SAVED_BY_INTERRUPT).rev() {
        if saved.contains(pc) {
            *pair = pop();
        }
    }
    *pc = pop();
    (registers.iff1, registers.iff2) = (true, true);
}

/// Goes back to whatever called the ROM: machine code, a BASIC statement or the editor.
fn unwind(machine: &mut Machine, registers: &mut Registers) -> Option<()> {
    let (mut is_in_channel, is_jumping) = (false, machine.peek(NSPPC) < 0x80);
    let words: Vec<(u16, u16)> = stack(machine, registers.sp).collect();
    let (pc, sp) = words.into_iter().find_map(|(address, word)| {
        let above = address.wrapping_add(2);
        let called = machine.peek_word(word.wrapping_sub(2));
        let is_call =
            machine.peek(word.wrapping_sub(3)) == CALL && SPECTRUM.is_entry(Bank::Home, called);
        let is_print = is_in_channel && machine.peek(word.wrapping_sub(1)) == RST_PRINT;
        let (label, error_sp, sp) = match word {
            TO_STATEMENT_LOOP => ("retry_statement", above, above),
            TO_REPORT if is_jumping => ("take_jump", address, address),
            TO_REPORT => ("retry_statement", address, address),
            TO_COMMAND_LOOP => ("edit_command", address, above),
            FROM_CHANNEL => {
                // The caller's BC, DE and HL are in the alternate registers.
                let [af, bc, de, hl] = registers.alternates;
                registers.alternates = [af, registers.bc, registers.de, machine.peek_word(above)];
                (registers.bc, registers.de, registers.hl, is_in_channel) = (bc, de, hl, true);
                return None;
            }
            _ if is_rom(word) || !(is_call || is_print) => return None,
            _ if is_call && waits_for_key(called) => return Some((called, address)),
            _ => return Some((word, above)),
        };
        machine.poke_word(ERR_SP, error_sp);
        Some((SPECTRUM.known_address(label), sp))
    })?;
    if TONE.contains(&registers.pc) {
        (registers.iff1, registers.iff2) = (true, true);
    }
    (registers.pc, registers.sp, registers.halted) = (pc, sp, false);
    Some(())
}
