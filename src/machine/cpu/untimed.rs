//! Runs one instruction of the `z80` crate against plain memory, and records its accesses.

use std::cell::Cell;

use z80::{Z80, Z80_io};

use super::bus_activity::AccessPattern;
use super::opcode::{Opcode, PUSH, Page, Pair};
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

/// The bytes that an instruction's first reads get, 16 bits each. In a handler they are constants,
/// which they would not be if they were read from memory.
#[derive(Clone, Copy)]
pub struct Prefetched(u64);

impl Prefetched {
    const NONE: Self = Self(0);
    /// Set beside each byte, to tell a byte of 0 from no byte.
    const IS_BYTE: u64 = 0x100;

    #[inline(always)]
    pub fn of(first: u8, opcode: Opcode) -> Self {
        match opcode.page {
            Page::Plain => Self::NONE.after(first),
            _ => Self::NONE.after(opcode.byte).after(first),
        }
    }

    #[inline(always)]
    fn after(self, byte: u8) -> Self {
        Self(self.0 << 16 | Self::IS_BYTE | u64::from(byte))
    }
}

/// Runs the instruction at PC, given its opcode and the value that any port would give. R is left as it was.
type UntimedStep =
    fn(&mut Z80, &AddressSpace, Prefetched, u8) -> (AccessPattern, PendingWrites, TStates);

/// Returns `None` for an opcode that needs the slow path.
///
/// Returning `step` as a pointer matters to speed. The compiler first inlines the crate's own
/// step into it, and only then copies the result into each handler, where the opcode is a constant.
#[inline(always)]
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

/// Runs a PUSH, a POP or an exchange, with `word` on a stack of its own, and returns any word that
/// it pushes. PC and SP are preserved. For a constant opcode, the compiler reduces this to a move.
#[inline(always)]
pub fn run_aside(core: &mut Z80, opcode: u8, word: u16) -> u16 {
    static NEVER_READ: AddressSpace = [0; _];
    let (saved, [low, high]) = ((core.pc, core.sp), word.to_le_bytes());
    let step = step_for(Opcode::NOP).expect("NOP is on the fast path");
    // The crate reads a word's high byte first.
    let bytes = Prefetched::NONE.after(low).after(high).after(opcode);
    let (_, writes, _) = step(core, &NEVER_READ, bytes, 0);
    (core.pc, core.sp) = saved;
    u16::from_le_bytes([writes.first_of_two.1, writes.last.1])
}

/// For the handlers, in which `registers::get` would cost a call.
#[inline(always)]
pub fn read_pair(core: &mut Z80, pair: Pair) -> u16 {
    run_aside(core, PUSH | pair as u8, 0)
}

/// Runs a port instruction with no prefix, whose access the caller has made.
#[inline(always)]
pub fn step_with_input(core: &mut Z80, memory: &AddressSpace, opcode: u8, input: u8) {
    let step = step_for(Opcode::NOP).expect("NOP is on the fast path");
    step(core, memory, Prefetched::NONE.after(opcode), input);
}

#[inline(always)]
fn step(
    core: &mut Z80,
    memory: &AddressSpace,
    prefetched: Prefetched,
    input: u8,
) -> (AccessPattern, PendingWrites, TStates) {
    // Clearing this state and then restoring it lets the compiler drop the crate's code for it.
    let saved = replace_control_state(core, ControlState::default());
    let mut bus = RecordingBus {
        memory,
        prefetched: Cell::new(prefetched.0),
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

struct RecordingBus<'a> {
    memory: &'a AddressSpace,
    prefetched: Cell<u64>,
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
