//! Follows one pass of what may be a waiting loop, and decides whether it is one.

use super::counting::Counter;
use super::pass::Pass;
use super::timing::Timing;
use crate::machine::bus_log::BusEvent;
use crate::machine::cpu::PREFIX_EXTENDED;
use crate::machine::hooks::instant_tape;
use crate::machine::traps::{Access, Traps, Watch};
use crate::machine::{INTERRUPT_HANDLER, Keys, Machine, Registers, TStates};

/// Enough for an editor's loop, or for a scan of the whole keyboard.
const LONGEST_PASS: usize = 128;
const DI: u8 = 0xF3;
/// After ED, the two instructions that use R, which changes from pass to pass.
const USES_OF_R: [u8; 2] = [0x4F, 0x5F];

pub enum Finding {
    Unfinished,
    NoLoop,
    Loop(Box<Pass>),
}

/// The CPU's whole state but R.
fn cpu_state(machine: &Machine) -> (Registers, [u8; 2]) {
    let registers = Registers {
        r: 0,
        ..machine.registers()
    };
    (registers, machine.cpu.last_opcode())
}

pub struct Study {
    /// The machine as the pass began.
    cpu: (Registers, [u8; 2]),
    start: TStates,
    keys: Keys,
    level: (bool, TStates),
    reported_events: usize,
    /// The address of the instruction that runs next, and the first two bytes of each that has run.
    pc: u16,
    instructions: Vec<[u8; 2]>,
    bus: Vec<BusEvent>,
}

impl Study {
    pub fn begin(machine: &Machine) -> Self {
        Self {
            cpu: cpu_state(machine),
            start: machine.time_in_frame(),
            keys: machine.board.keys(),
            level: machine.deck().steady_level(),
            reported_events: machine.events.len(),
            pc: machine.pc(),
            instructions: Vec::new(),
            bus: Vec::new(),
        }
    }

    /// Call this after each step.
    pub fn follow(&mut self, machine: &Machine, watch: Watch, traps: &Traps) -> Finding {
        let address = std::mem::replace(&mut self.pc, machine.pc());
        let instruction = machine.peek_word(address).to_le_bytes();
        self.instructions.push(instruction);
        self.bus.extend(machine.board.log.events());
        if self.instructions.len() > LONGEST_PASS
            || self.has_acted(machine, instruction)
            || is_watched(machine, instruction, watch, traps)
        {
            return Finding::NoLoop;
        }
        if (machine.pc(), machine.sp()) != (self.cpu.0.pc, self.cpu.0.sp) {
            return Finding::Unfinished;
        }
        let (cpu, is_high) = (cpu_state(machine), self.level.0);
        let counter = Counter::of(&self.instructions, &self.cpu.0, &cpu.0);
        if counter.is_none() && !(cpu == self.cpu && self.has_kept_memory(machine)) {
            return Finding::Unfinished;
        }
        let timing = Timing::of(&self.bus, self.start..machine.time_in_frame());
        Finding::Loop(Pass::new(machine, &self.bus, timing, counter, is_high).into())
    }

    /// Whether the last step did more than a waiting loop may, or met a change from outside.
    fn has_acted(&self, machine: &Machine, [first, second]: [u8; 2]) -> bool {
        let (board, pc) = (&machine.board, machine.pc());
        let acts = |event: &BusEvent| match *event {
            BusEvent::Output(_) => true,
            BusEvent::Write { address, .. } => board.devices.scld.displays(address),
            BusEvent::Input { port, at } => {
                !machine.model().ports.keys_and_border.matches(port)
                    || !board.devices.tape.may_skip_reads()
                    || at >= self.level.1
                    || machine.deck().steady_level() != self.level
            }
            _ => false,
        };
        board.log.events().iter().any(acts)
            || first == PREFIX_EXTENDED && USES_OF_R.contains(&second)
            || machine.is_halted()
            || board.is_frame_over()
            || board.keys() != self.keys
            || machine.events.len() != self.reported_events
            || machine.has_counted_statement()
            || machine.dos_trap().is_some()
            || instant_tape::is_entry(board, pc)
    }

    fn has_kept_memory(&self, machine: &Machine) -> bool {
        let mut written = Vec::new();
        self.bus.iter().all(|event| match *event {
            BusEvent::Write { address, old } if !written.contains(&address) => {
                written.push(address);
                machine.peek(address) == old
            }
            _ => true,
        })
    }
}

/// Whether the caller is owed a turn for the last step or the next, and so for every pass.
fn is_watched(machine: &Machine, instruction: [u8; 2], watch: Watch, traps: &Traps) -> bool {
    let is_caught = |access: Access| {
        traps.accesses.iter().any(|&trap| access.is_caught_by(trap))
            || match (watch, access) {
                (Watch::Reads(start, end), Access::Read(address)) => {
                    (start..end).contains(&address)
                }
                (Watch::Reads(..), Access::Port(_)) => true,
                _ => false,
            }
    };
    machine.last_accesses().any(is_caught)
        || traps.addresses.contains(&machine.pc())
        || machine.is_in_trapped_ram(traps)
        || watch != Watch::Nothing
            && (instruction.contains(&DI) || machine.pc() == INTERRUPT_HANDLER)
}
