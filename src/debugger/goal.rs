//! What the machine is running towards, besides any breakpoint.

use super::basic_state;
use super::moment::Moment;
use crate::machine::drive::Drive;
use crate::machine::{AccessTrap, Machine, Traps, is_call};

/// An RST may be followed by data, and so return to a later address.
const MOST_DATA_AFTER_RESTART: u16 = 255;

#[derive(Clone, Copy)]
pub enum Goal {
    Statement,
    /// The next statement that is within no more GO SUBs than this.
    StatementWithin(usize),
    Line(u16),
    /// So many instructions have run.
    Instructions(u32),
    Address(u16),
    /// The last instruction has made this access.
    Access(AccessTrap),
    /// The instruction at `next`, with the stack no deeper than `sp`.
    Return {
        next: u16,
        sp: u16,
    },
    /// A return that takes the stack above `highest_sp`, which is the highest that it has been since
    /// the goal was set. So the returns of calls and interrupts on the way do not count.
    Out {
        highest_sp: u16,
    },
    /// The tape has played up to this segment, and the drive has delivered its file.
    Loaded(usize),
}

impl Goal {
    /// The next instruction, with a call, a HALT or a block instruction taken as one.
    pub fn over_instruction(machine: &Machine) -> Self {
        let (pc, sp) = (machine.pc(), machine.sp());
        let prefixes = u16::from(matches!(machine.peek(pc), 0xDD | 0xFD));
        let length = match machine.peek(pc.wrapping_add(prefixes)) {
            _ if machine.is_halted() => 0,
            _ if machine.is_repeating() => 2,
            opcode if is_call(opcode) => prefixes + 3,
            // HALT and RST
            opcode if opcode == 0x76 || opcode & 0xC7 == 0xC7 => prefixes + 1,
            _ => return Self::Instructions(1),
        };
        let next = pc.wrapping_add(length);
        Self::Return { next, sp }
    }

    /// The end of the routine that is running.
    pub fn out_of_routine(machine: &Machine) -> Self {
        Self::Out {
            highest_sp: machine.sp(),
        }
    }

    /// The next statement, with any GO SUB taken as one.
    pub fn over_statement(machine: &Machine) -> Self {
        Self::StatementWithin(basic_state::go_sub_depth(machine))
    }

    /// The statement after the GO SUB that is under way, if one is.
    pub fn out_of_go_sub(machine: &Machine) -> Option<Self> {
        let outer_depth = basic_state::go_sub_depth(machine).checked_sub(1);
        outer_depth.map(Self::StatementWithin)
    }

    pub(super) fn needs_every_instruction(self) -> bool {
        matches!(
            self,
            Self::Instructions(_) | Self::Return { .. } | Self::Out { .. }
        )
    }

    pub(super) fn add_traps(self, traps: &mut Traps) {
        match self {
            Self::Statement | Self::StatementWithin(_) | Self::Line(_) => traps.statements = true,
            Self::Address(address) => traps.addresses.push(address),
            Self::Loaded(_) => traps.tape = true,
            Self::Access(trap) => traps.accesses.push(trap),
            Self::Instructions(_) | Self::Return { .. } | Self::Out { .. } => {}
        }
    }

    pub(super) fn is_reached(&mut self, machine: &Machine, moment: Moment) -> bool {
        // The stack may start at the very top of memory, which is address 0.
        let rise_from = |sp: u16| machine.sp().wrapping_sub(sp).cast_signed();
        match *self {
            Self::Statement => moment.statement.is_some(),
            Self::StatementWithin(depth) => {
                moment.statement.is_some() && basic_state::go_sub_depth(machine) <= depth
            }
            Self::Line(line) => moment.line() == Some(line),
            Self::Instructions(count) => {
                *self = Self::Instructions(count.saturating_sub(1));
                count <= 1
            }
            Self::Access(trap) => machine.has_just_made(trap),
            Self::Address(address) => moment.address == Some(address),
            Self::Return { next, sp } => {
                machine.pc().wrapping_sub(next) <= MOST_DATA_AFTER_RESTART
                    && rise_from(sp) >= 0
                    && !machine.is_halted()
            }
            Self::Out { highest_sp } if rise_from(highest_sp) > 0 => {
                *self = Self::out_of_routine(machine);
                // After a POP, PC is not the word that has just left the stack.
                machine.peek_word(machine.sp().wrapping_sub(2)) == machine.pc()
            }
            Self::Out { .. } => false,
            Self::Loaded(segment) => {
                machine.deck().position.segment >= segment
                    && !machine.drive().is_some_and(Drive::is_loading)
            }
        }
    }
}
