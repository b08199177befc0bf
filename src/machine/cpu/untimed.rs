//! Runs one instruction of the `z80` crate against plain memory, and records its accesses.

use std::cell::Cell;

use z80::{Z80, Z80_io};

use super::bus_activity::AccessPattern;
use super::opcode::{Opcode, Page};
use super::registers::{PUSH, Pair};
use crate::machine::model::TStates;

pub type AddressSpace = [u8; 0x10000];

/// Writes that have yet to be made. They can wait, since no instruction reads after it has written.
#[derive(Clone, Copy, Default)]
pub struct PendingWrites {
    count: u8,
    last: (u16, u8),
    first_of_two: (u16, u8),
}

impl PendingWrites {
    /// The address and value of each write, starting with the last.
    #[inline(always)]
    pub fn last_first(self) -> [Option<(u16, u8)>; 2] {
        [
            (self.count > 0).then_some(self.last),
            (self.count > 1).then_some(self.first_of_two),
        ]
    }
}

/// Runs the instruction at PC, given its first byte, its opcode, and the value that any port would
/// give. R is left as it was.
type UntimedStep =
    fn(&mut Z80, &AddressSpace, u8, Opcode, u8) -> (AccessPattern, PendingWrites, TStates);

/// Returns `None` for an opcode that needs the slow path.
///
/// Returning `step` as a pointer matters to speed. The compiler first inlines the crate's own
/// step into it, and only then copies the result into each handler, where the opcode is a constant.
#[inline]
pub fn step_for(Opcode { page, byte }: Opcode) -> Option<UntimedStep> {
    let needs_slow_path = match (page, byte) {
        // HALT, OUT and IN
        (Page::Plain | Page::Indexed, 0x76 | 0xD3 | 0xDB) => true,
        // SCF and CCF after a prefix
        (Page::Indexed, 0x37 | 0x3F) => true,
        // LD (nn),IX; LD IX,(nn); JP (IX); another prefix
        (Page::Indexed, 0x22 | 0x2A | 0xE9 | 0xDD | 0xED | 0xFD) => true,
        // RRD, RLD, and the block moves and single compares
        (Page::Extended, 0x67 | 0x6F | 0xA0 | 0xA1 | 0xA8 | 0xA9 | 0xB0 | 0xB8) => false,
        // Every other ED opcode, except arithmetic and word loads
        (Page::Extended, _) => !matches!((byte >> 6, byte & 7), (1, 2..=4)),
        _ => false,
    };
    (!needs_slow_path).then_some(step)
}

/// Reads a register pair by running a PUSH and discarding its writes, which the compiler reduces to
/// a load. The functions in `registers` would cost each handler a call of the crate's whole step.
#[inline(always)]
pub fn read_pair(core: &mut Z80, memory: &AddressSpace, pair: Pair) -> u16 {
    let (saved, push) = ((core.pc, core.sp), Opcode::plain(PUSH | pair as u8));
    let step = step_for(push).expect("PUSH is on the fast path");
    let (_, writes, _) = step(core, memory, push.byte, push, 0);
    (core.pc, core.sp) = saved;
    u16::from_le_bytes([writes.first_of_two.1, writes.last.1])
}

/// Runs a port instruction with no prefix, whose access the caller has made.
#[inline(always)]
pub fn step_with_input(core: &mut Z80, memory: &AddressSpace, opcode: Opcode, input: u8) {
    let step = step_for(Opcode::NOP).expect("NOP is on the fast path");
    step(core, memory, opcode.byte, opcode, input);
}

#[inline(always)]
fn step(
    core: &mut Z80,
    memory: &AddressSpace,
    first: u8,
    opcode: Opcode,
    input: u8,
) -> (AccessPattern, PendingWrites, TStates) {
    // Clearing this state and then restoring it lets the compiler drop the crate's code for it.
    let saved = replace_control_state(core, ControlState::default());
    let second = if opcode.page == Page::Plain {
        0
    } else {
        PREFETCHED | u32::from(opcode.byte)
    };
    let mut bus = RecordingBus {
        memory,
        prefetched: Cell::new(second << 16 | PREFETCHED | u32::from(first)),
        accesses: Cell::new(AccessPattern::EMPTY),
        writes: PendingWrites::default(),
        input,
    };
    let t_states = core.step(&mut bus);
    replace_control_state(core, saved);
    (bus.accesses.get(), bus.writes, t_states)
}

/// R, the halted state and the crate's interrupt state. The fast path handles these itself.
type ControlState = (u8, bool, [u8; 3]);

#[inline(always)]
fn replace_control_state(core: &mut Z80, (r, halted, interrupts): ControlState) -> ControlState {
    let before = (
        core.r,
        core.halted,
        [core.iff_delay, core.irq_pending, core.nmi_pending],
    );
    (core.r, core.halted) = (r, halted);
    [core.iff_delay, core.irq_pending, core.nmi_pending] = interrupts;
    before
}

/// Set beside a prefetched byte, to tell a byte of 0 from no byte.
const PREFETCHED: u32 = 0x100;

struct RecordingBus<'a> {
    memory: &'a AddressSpace,
    /// The opcode's bytes, 16 bits each, for the first reads. In a handler they are constants,
    /// which they would not be if they were read from memory.
    prefetched: Cell<u32>,
    accesses: Cell<AccessPattern>,
    writes: PendingWrites,
    input: u8,
}

impl Z80_io for RecordingBus<'_> {
    #[inline(always)]
    fn read_byte(&self, address: u16) -> u8 {
        self.accesses
            .update(|accesses| accesses.followed_by(address));
        match self.prefetched.replace(self.prefetched.get() >> 16) {
            0 => self.memory[usize::from(address)],
            prefetched => prefetched as u8,
        }
    }

    #[inline(always)]
    fn port_in(&self, _port: u16) -> u8 {
        self.input
    }

    #[inline(always)]
    fn write_byte(&mut self, address: u16, value: u8) {
        self.accesses
            .update(|accesses| accesses.followed_by(address));
        self.writes = PendingWrites {
            count: self.writes.count + 1,
            last: (address, value),
            first_of_two: self.writes.last,
        };
    }
}
