//! Serving the BASIC statements of the four disk systems, with no DOS ROM.
//!
//! The DOS looks at each statement as it begins. If the statement is its own, it has the firmware
//! evaluate the arguments, one by one. For a load it then has the firmware run `LOAD ""`, whose
//! blocks come from the drive. Each of those calls returns to a trap, where [`serve`] goes on.

mod action;
mod directory;
mod failure;
mod firmware;
mod loading;
mod saving;
mod state;
mod syntax;
#[cfg(test)]
mod tests;

use std::mem;

use crate::basic::END_OF_LINE;
use crate::basic::system::CH_ADD;
use crate::machine::disk::{DiskFile, Dos};
use crate::machine::dos_traps::{
    ERROR_RESTART, LARKEN_PREFIX, LARKEN_SAVE_STATE, RETURN_TO_DOS, Trap,
};
use crate::machine::drive::{Drive, Request, Step, Task};
use crate::machine::{Bank, Block, Machine};
use action::Action;
use failure::Failure;
use firmware::{Entries, SCREEN_STREAM};
use syntax::Form;

pub use failure::DosError;

/// Where machine code calls Oliger's DOS, which an interface switches in at that address.
const OLIGER_CALL: u16 = 0x000A;
const BANK_SELECT_PORT: u8 = 0xF4;
/// The bit of that port by which a program switches AERCO's ROM in.
const AERCO_ROM_CHUNK: u8 = 1;

pub enum DosEvent {
    /// This file has been saved, which would have these blocks on a tape.
    Saved(DiskFile, Vec<Block>),
    /// A load gets the file of this name from among the user's saves.
    FoundInSaves(Vec<u8>),
    Failed(DosError),
}

/// A machine with a disk in, at a trap.
struct Server<'a> {
    machine: &'a mut Machine,
    drive: Drive,
    entries: &'static Entries,
    events: Vec<DosEvent>,
}

/// Gives the DOS its turn, if a disk is in. It may move the CPU elsewhere.
pub fn serve(machine: &mut Machine, trap: Trap) -> Vec<DosEvent> {
    let Some(drive) = machine.drive_mut().take() else {
        return Vec::new();
    };
    let entries = Entries::of(machine.dialect());
    let mut server = Server {
        machine,
        drive,
        entries,
        events: Vec::new(),
    };
    if let Err(failure) = server.handle(trap) {
        server.fail(failure);
    }
    *server.machine.drive_mut() = Some(server.drive);
    server.events
}

impl Server<'_> {
    fn dos(&self) -> Dos {
        self.drive.disk.dos
    }

    fn handle(&mut self, trap: Trap) -> Result<(), Failure> {
        match (trap, self.drive.task.step) {
            (Trap::Statement, Step::Loading) if self.is_at_stand_in() => {}
            (Trap::Statement, _) => return self.begin_statement(),
            (Trap::TapeLoad, Step::Loading) if self.is_at_header() => {
                self.leave_stand_in();
                self.switch_screen_off();
            }
            (Trap::TapeLoad, Step::Loading) => self.switch_screen_on(),
            (Trap::Address(RETURN_TO_DOS), Step::Loading) => self.return_at_once(),
            (Trap::Address(ERROR_RESTART), _) => {
                self.switch_screen_on();
                self.drive.task = Task::default();
            }
            (Trap::Address(RETURN_TO_DOS), Step::Evaluating) => {
                self.note_operand();
                return self.read_arguments();
            }
            (Trap::Address(RETURN_TO_DOS), Step::Printing) => self.print_next(),
            (Trap::Address(RETURN_TO_DOS), Step::RemovingVariables) => self.make_room(),
            (Trap::Address(RETURN_TO_DOS), Step::MakingRoom) => self.load_into_room(),
            (Trap::Address(LARKEN_PREFIX), _) if self.is_larken_call() => {
                self.drive.task.step = Step::Prefixed;
                self.return_at_once();
            }
            (Trap::Address(LARKEN_SAVE_STATE), _) if self.is_larken_call() => {
                return Err(Failure::Unserved("USR 102, which saves a state,".into()));
            }
            (Trap::Address(OLIGER_CALL), _) if self.dos() == Dos::Oliger => {
                let call = format!("machine-code entry at 0x{OLIGER_CALL:04X}");
                return Err(Failure::Unserved(call));
            }
            _ => {}
        }
        Ok(())
    }

    /// USR leaves its argument in BC.
    fn is_larken_call(&self) -> bool {
        let pc = self.machine.pc();
        self.dos() == Dos::Larken
            && self.machine.registers().bc == pc
            && self.machine.bank_at(pc) != Bank::Exrom
    }

    fn begin_statement(&mut self) -> Result<(), Failure> {
        self.switch_screen_on();
        let is_running = self.is_running();
        let is_prefixed = mem::take(&mut self.drive.task).step == Step::Prefixed && is_running;
        self.drive.task.interpreter = self.machine.pc();
        let (text, end) = syntax::statement_at(self.machine, self.machine.peek_word(CH_ADD));
        let request = self.drive.request.take_if(|_| is_running);
        let form = match request {
            Some(_) => Form::Setting,
            None => self.form_of(&text, end, is_prefixed),
        };
        match form {
            Form::Basic => return Ok(()),
            Form::Served => {
                self.drive.task.step = Step::Evaluating;
                return self.read_arguments();
            }
            Form::Unserved if is_running => return Err(Failure::unserved(&text)),
            Form::Unserved | Form::Setting | Form::Catalogue => {}
        }
        self.machine.poke_word(CH_ADD, end);
        match request {
            Some(Request::Run(index)) => self.run_file(index),
            Some(Request::Catalogue) => self.perform(Action::Catalogue(Vec::new())),
            None if form == Form::Catalogue && is_running => {
                self.perform(Action::Catalogue(Vec::new()))
            }
            None => self.perform(Action::Nothing),
        }
    }

    /// Call this with CH_ADD at the statement's end.
    fn perform(&mut self, action: Action) -> Result<(), Failure> {
        match action {
            Action::Load { verb, name, place } => return self.load(verb, &name, place),
            Action::Catalogue(pattern) => {
                let text = directory::catalogue(&self.drive, &pattern);
                self.print(SCREEN_STREAM, &text);
                return Ok(());
            }
            Action::Type(name) => {
                let data = self.find(&name, None)?.1;
                self.print(SCREEN_STREAM, &data);
                return Ok(());
            }
            Action::Prefix(stream) if self.is_ordinary_stream(stream) => {
                self.print(stream, &[END_OF_LINE]);
                return Ok(());
            }
            Action::Prefix(_) => {
                self.finish_statement();
                self.drive.task.step = Step::Prefixed;
                return Ok(());
            }
            Action::Save { name, place } => self.save(&name, place)?,
            Action::ChangeFolder(path) => {
                self.drive.folders = directory::folder(&self.drive, &path)?
            }
            Action::Out { port, value } if port as u8 == BANK_SELECT_PORT => {
                self.machine.write_port(port, value & !AERCO_ROM_CHUNK)
            }
            Action::Out { port, value } => self.machine.write_port(port, value),
            Action::Nothing => {}
        }
        self.finish_statement();
        Ok(())
    }
}
