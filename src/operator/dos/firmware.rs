//! Having the firmware work for the DOS, through entries that every ROM of a dialect has.

use std::mem;

use super::{DosEvent, Failure, Server};
use crate::basic::END_OF_LINE;
use crate::basic::system::{CH_ADD, CHANS, FLAGS, MEMBOT, RUNNING, STRMS};
use crate::debugger::basic_state::Statement;
use crate::dialect::Dialect;
use crate::machine::Registers;
use crate::machine::dos_traps::{ERROR_RESTART, RETURN_TO_DOS};
use crate::machine::drive::{DosStep, DosTask};

pub const SCREEN_STREAM: u8 = 2;
const PRINT_RESTART: u16 = 0x0010;
/// The screen's channel is the second, and starts with the address of its output routine.
const SCREEN_CHANNEL: u16 = 5;
/// STRMS starts with three streams that only the ROM uses.
const HIDDEN_STREAMS: u16 = 3;
/// The last ten bytes of the calculator's memory, which no statement keeps for the next. Unlike
/// the workspace, they do not move while a statement runs.
const SCRATCH: u16 = MEMBOT + 20;

pub struct Entries {
    /// Evaluates the expression at CH_ADD onto the calculator's stack.
    pub expression: u16,
    /// Where a statement's routine returns to.
    statement_done: u16,
    /// Selects the stream in A.
    select_stream: u16,
    /// Opens BC bytes at HL.
    pub make_room: u16,
    /// Removes the bytes from DE up to HL.
    pub remove: u16,
}

impl Entries {
    pub fn of(dialect: Dialect) -> &'static Self {
        match dialect {
            Dialect::Timex => &Self {
                expression: 0x2854,
                statement_done: 0x1AB9,
                select_stream: 0x1230,
                make_room: 0x12BB,
                remove: 0x174D,
            },
            Dialect::Spectrum => &Self {
                expression: 0x24FB,
                statement_done: 0x1B76,
                select_stream: 0x1601,
                make_room: 0x1655,
                remove: 0x19E5,
            },
        }
    }
}

impl Server<'_> {
    /// False while the editor is checking a line's syntax.
    pub(super) fn is_running(&self) -> bool {
        self.machine.peek(FLAGS) & RUNNING != 0
    }

    fn jump(&mut self, pc: u16, registers: Registers) {
        self.machine.set_registers(&Registers { pc, ..registers });
    }

    fn call_from(&mut self, caller: u16, routine: u16, mut registers: Registers) {
        registers.sp = registers.sp.wrapping_sub(2);
        self.machine.poke_word(registers.sp, caller);
        self.jump(routine, registers);
    }

    /// The DOS gets its next turn when the routine returns.
    pub(super) fn call(&mut self, routine: u16, set_arguments: impl FnOnce(&mut Registers)) {
        let mut registers = self.machine.registers();
        set_arguments(&mut registers);
        self.call_from(RETURN_TO_DOS, routine, registers);
    }

    /// Leaves the routine that the CPU has just entered.
    pub(super) fn return_at_once(&mut self) {
        let mut registers = self.machine.registers();
        let caller = self.machine.peek_word(registers.sp);
        registers.sp = registers.sp.wrapping_add(2);
        self.jump(caller, registers);
    }

    pub(super) fn finish_statement(&mut self) {
        self.drive.task = DosTask::default();
        self.jump(self.entries.statement_done, self.machine.registers());
    }

    /// Stops the statement with a report, which ON ERR can catch like any other.
    pub(super) fn fail(&mut self, failure: Failure) {
        let error = failure.error_in(Statement::running(self.machine));
        self.events.extend(error.map(DosEvent::Failed));
        let number = failure.report().to_digit(36).unwrap_or_default() as u8;
        self.machine.poke(SCRATCH, number.wrapping_sub(1));
        self.call_from(SCRATCH, ERROR_RESTART, self.machine.registers());
    }

    /// Has the firmware run a short tape statement in place of the DOS's, whose end CH_ADD is at.
    pub(super) fn run_stand_in(&mut self, statement: &[u8]) {
        self.drive.task.step = DosStep::Loading;
        self.drive.task.end = self.machine.peek_word(CH_ADD);
        self.machine
            .poke_bytes(SCRATCH, &[statement, &[END_OF_LINE]].concat());
        self.machine.poke_word(CH_ADD, SCRATCH);
        // The interpreter tests the flags that counting the statement has left.
        let registers = Registers {
            af: 0,
            ..self.machine.registers()
        };
        self.jump(self.drive.task.interpreter, registers);
    }

    pub(super) fn is_at_stand_in(&self) -> bool {
        self.machine.peek_word(CH_ADD) == SCRATCH
    }

    pub(super) fn is_at_header(&self) -> bool {
        self.drive.task.blocks.len() == 2
    }

    /// The ROM has read the whole stand-in once it asks for the header. From then on CH_ADD must
    /// be back in the program, so that the ROM adjusts it when a load moves the program.
    pub(super) fn leave_stand_in(&mut self) {
        self.machine.poke_word(CH_ADD, self.drive.task.end);
    }

    fn screen_channel(&self) -> u16 {
        self.machine.peek_word(CHANS).wrapping_add(SCREEN_CHANNEL)
    }

    /// The ROM prints the name in each header that it reads, and a DOS prints nothing.
    pub(super) fn switch_screen_off(&mut self) {
        if self.drive.task.screen_output == 0 {
            self.drive.task.screen_output = self.machine.peek_word(self.screen_channel());
            self.machine.poke_word(self.screen_channel(), RETURN_TO_DOS);
        }
    }

    pub(super) fn switch_screen_on(&mut self) {
        if let routine @ 1.. = mem::take(&mut self.drive.task.screen_output) {
            self.machine.poke_word(self.screen_channel(), routine);
        }
    }

    /// Prints `text`, and then ends the statement.
    pub(super) fn print(&mut self, stream: u8, text: &[u8]) {
        self.drive.task.step = DosStep::Printing;
        self.drive.task.bytes = text.iter().rev().copied().collect();
        self.call_with_a(self.entries.select_stream, stream);
    }

    pub(super) fn print_next(&mut self) {
        match self.drive.task.bytes.pop() {
            Some(code) => self.call_with_a(PRINT_RESTART, code),
            None => self.finish_statement(),
        }
    }

    fn call_with_a(&mut self, routine: u16, value: u8) {
        self.call(routine, |registers| {
            registers.af = u16::from_be_bytes([value, 0])
        });
    }

    /// Whether the stream is open to the keyboard, the screen or the printer.
    pub(super) fn is_ordinary_stream(&self, stream: u8) -> bool {
        let machine = &*self.machine;
        let offset = machine.peek_word(STRMS + 2 * (HIDDEN_STREAMS + u16::from(stream)));
        // The offset counts from 1, and a channel's letter follows its two routines.
        let letter = machine.peek(
            machine
                .peek_word(CHANS)
                .wrapping_add(offset)
                .wrapping_add(3),
        );
        offset != 0 && matches!(letter, b'K' | b'S' | b'P')
    }
}
