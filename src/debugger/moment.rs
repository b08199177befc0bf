//! What is about to happen, at a moment between two instructions.

use super::basic_state::Statement;
use crate::basic::system::{ERR_NR, ERR_SP, FLAGS, NO_ERROR, RUNNING};
use crate::machine::{Machine, is_rom};

#[derive(Clone, Copy)]
pub struct Moment {
    /// The instruction that begins now. A halted CPU, an interrupt and a repeat begin none.
    pub address: Option<u16>,
    /// The BASIC statement that begins now.
    pub statement: Option<Statement>,
    /// BASIC is no longer running anything.
    pub has_ended: bool,
}

impl Moment {
    pub fn of(machine: &Machine) -> Self {
        let (pc, is_halted) = (machine.pc(), machine.is_halted());
        let begins_statement = machine.has_counted_statement()
            && machine.peek(FLAGS) & RUNNING != 0
            && machine.peek(ERR_NR) == NO_ERROR;
        let begins_instruction =
            !is_halted && !machine.is_interrupt_due() && !machine.is_mid_repeat();
        Self {
            address: begins_instruction.then_some(pc),
            statement: begins_statement.then(|| Statement::running(machine)),
            // A program that ends comes back to the top of the stack, where the ROM waits for a frame.
            has_ended: is_halted && is_rom(pc) && machine.sp() > machine.peek_word(ERR_SP),
        }
    }

    /// The line whose first statement begins now.
    pub fn line(self) -> Option<u16> {
        let first = self.statement.filter(|statement| statement.number == 1);
        first.map(|statement| statement.line)
    }

    pub fn is_between_statements(self) -> bool {
        self.statement.is_some() || self.has_ended
    }
}
