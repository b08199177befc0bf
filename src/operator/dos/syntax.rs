//! Telling a DOS statement from an ordinary one, and reading its arguments into an outline.
//!
//! An outline is the statement with [`NUMBER`] or [`STRING`] in place of each expression, such as
//! `LOAD / STRING CODE NUMBER`. The expressions' values wait on the calculator's stack.

use super::action::{self, Argument, DosAction, NUMBER, STRING};
use super::{Failure, Server};
use crate::basic::system::{CH_ADD, FLAGS, IS_NUMBER, STKEND};
use crate::basic::tokens::{
    ABS, CAT, CLOSE, DATA, ERASE, FORMAT, GO_TO, INK_CONTROL, LET, LOAD, MERGE, MOVE, NEXT, OPEN,
    OUT, OVER_CONTROL, PRINT, REM, SAVE, SCREEN, VAL, VERIFY,
};
use crate::basic::{END_OF_LINE, NUMBER_MARK, NUMBER_SIZE, decode_number};
use crate::machine::Machine;
use crate::machine::disk::Dos;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// The statement is none of the DOS's.
    Basic,
    /// The statement chooses a drive, a printer or the like, and so has no effect here.
    Setting,
    /// A CAT whose arguments do not matter.
    Catalogue,
    Served,
    Unserved,
}

/// The first address from `at` that holds no space and no colour control.
fn skip_blanks(machine: &Machine, mut at: u16) -> u16 {
    while at < u16::MAX {
        at = at.saturating_add(match machine.peek(at) {
            b' ' => 1,
            INK_CONTROL..=OVER_CONTROL => 2,
            _ => break,
        });
    }
    at
}

/// The rest of a statement without its blanks and hidden numbers, and the address of its end.
pub fn statement_at(machine: &Machine, mut at: u16) -> (Vec<u8>, u16) {
    let (mut text, mut is_in_string) = (Vec::new(), false);
    loop {
        at = skip_blanks(machine, at);
        match machine.peek(at) {
            _ if at == u16::MAX => break,
            END_OF_LINE => break,
            b':' if !is_in_string => break,
            NUMBER_MARK if !is_in_string => at = at.saturating_add(NUMBER_SIZE as u16),
            code => {
                is_in_string ^= code == b'"';
                text.push(code);
            }
        }
        at = at.saturating_add(1);
    }
    (text, at)
}

impl Server<'_> {
    /// `text` and `end` come from [`statement_at`].
    pub(super) fn form_of(&self, text: &[u8], end: u16, is_prefixed: bool) -> Form {
        let is_stream_alone = |rest: &[u8]| {
            !rest.iter().any(|code| b";,'".contains(code)) && self.machine.peek(end) == b':'
        };
        match (self.dos(), text) {
            (_, [] | [REM, ..]) => Form::Basic,

            (Dos::Larken, [PRINT, b'#', rest @ ..]) if is_stream_alone(rest) => Form::Served,
            (Dos::Larken, _) if !is_prefixed => Form::Basic,
            (Dos::Larken, [LOAD | SAVE | MERGE | VERIFY | PRINT | OPEN, ..]) => Form::Served,
            (Dos::Larken, [CAT, ..]) => Form::Catalogue,
            (Dos::Larken, [GO_TO | CLOSE, ..]) => Form::Setting,
            (Dos::Larken, _) => Form::Unserved,

            (Dos::Oliger, [LOAD] | [LOAD | SAVE | MERGE | VERIFY, b'/', ..]) => Form::Served,
            (Dos::Oliger, [CAT] | [CAT, b'/', ..]) => Form::Catalogue,
            (Dos::Oliger, [LET, b'/', ..]) => Form::Setting,
            (Dos::Oliger, [NEXT] | [_, b'/', ..]) => Form::Unserved,

            (Dos::Aerco, [CAT | MOVE, ..]) => Form::Served,
            (Dos::Aerco, [OUT, ..]) if !self.machine.has_cartridge() => Form::Served,
            (Dos::Aerco, [FORMAT | ERASE, ..]) => Form::Unserved,

            (Dos::Tos, [LOAD | SAVE | MERGE | VERIFY | CAT | GO_TO, b'*', ..]) => Form::Served,
            (Dos::Tos, [_, b'*', ..]) => Form::Unserved,
            _ => Form::Basic,
        }
    }

    /// Adds to the outline up to the next expression, or else performs the statement.
    pub(super) fn read_arguments(&mut self) -> Result<(), Failure> {
        loop {
            let at = skip_blanks(self.machine, self.machine.peek_word(CH_ADD));
            self.machine.poke_word(CH_ADD, at);
            let ((rest, end), outline) = (statement_at(self.machine, at), &self.drive.task.bytes);
            let Some(&code) = rest.first() else {
                let action = self.action()?;
                return self.perform(action);
            };
            let is_due = match outline.last() {
                None | Some(&(NUMBER | STRING | SCREEN | ABS | VAL)) => false,
                Some(_) => !b"/*#,".contains(&code),
            };
            if is_due {
                self.evaluate(at, &rest);
                return Ok(());
            }
            let (marks, next) = match code {
                DATA => (&rest[..], end),
                // This closes the name of a variable that `evaluate` took out of its quotes.
                b'"' if self.dos() == Dos::Aerco => (&[][..], at.wrapping_add(1)),
                _ => (&rest[..1], at.wrapping_add(1)),
            };
            self.drive.task.bytes.extend(marks);
            self.machine.poke_word(CH_ADD, next);
        }
    }

    fn evaluate(&mut self, at: u16, rest: &[u8]) {
        // To AERCO's DOS, "w$" is the name that the variable w$ holds.
        if let (Dos::Aerco, [b'"', letter, b'$', b'"', ..]) = (self.dos(), rest)
            && letter.is_ascii_alphabetic()
        {
            self.machine.poke_word(CH_ADD, at.wrapping_add(1));
        }
        self.call(self.entries.expression, |_| {});
    }

    pub(super) fn note_operand(&mut self) {
        let is_number = self.machine.peek(FLAGS) & IS_NUMBER != 0;
        let operand = if is_number { NUMBER } else { STRING };
        self.drive.task.bytes.push(operand);
    }

    /// While the syntax is being checked there are no values, and only the outline can be wrong.
    fn action(&self) -> Result<DosAction, Failure> {
        let outline = &self.drive.task.bytes;
        if self.is_running() {
            return action::of(self.dos(), outline, &self.values());
        }
        match action::of(self.dos(), outline, &[]) {
            Err(Failure::Nonsense) => Err(Failure::Nonsense),
            _ => Ok(DosAction::Nothing),
        }
    }

    fn values(&self) -> Vec<Argument> {
        let (machine, outline) = (&*self.machine, &self.drive.task.bytes);
        let mut top = machine.peek_word(STKEND);
        let value = |&operand: &u8| {
            top = top.wrapping_sub(NUMBER_SIZE as u16);
            let bytes = std::array::from_fn(|at| machine.peek(top.wrapping_add(at as u16)));
            if operand == NUMBER {
                return Argument::Number(decode_number(bytes));
            }
            let [start, length] = [1, 3].map(|at| u16::from_le_bytes([bytes[at], bytes[at + 1]]));
            Argument::String(machine.peek_bytes(start..start.saturating_add(length)))
        };
        let operands = outline.iter().filter(|&&item| item <= STRING);
        let mut values: Vec<Argument> = operands.rev().map(value).collect();
        values.reverse();
        values
    }
}
