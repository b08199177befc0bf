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
use crate::machine::drive::{DosStep, DosTask, Drive, DriveRequest};
use crate::machine::{Bank, Block, Machine};
use action::DosAction;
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
            (Trap::Statement, DosStep::Loading) if self.is_at_stand_in() => {}
            (Trap::Statement, _) => return self.begin_statement(),
            (Trap::TapeLoad, DosStep::Loading) if self.is_at_header() => {
                self.leave_stand_in();
                self.switch_screen_off();
            }
            (Trap::TapeLoad, DosStep::Loading) => self.switch_screen_on(),
            (Trap::Address(RETURN_TO_DOS), DosStep::Loading) => self.return_at_once(),
            (Trap::Address(ERROR_RESTART), _) => {
                self.switch_screen_on();
                self.drive.task = DosTask::default();
            }
            (Trap::Address(RETURN_TO_DOS), DosStep::Evaluating) => {
                self.note_operand();
                return self.read_arguments();
            }
            (Trap::Address(RETURN_TO_DOS), DosStep::Printing) => self.print_next(),
            (Trap::Address(RETURN_TO_DOS), DosStep::RemovingVariables) => self.make_room(),
            (Trap::Address(RETURN_TO_DOS), DosStep::MakingRoom) => self.load_into_room(),
            (Trap::Address(LARKEN_PREFIX), _) if self.is_larken_call() => {
                self.drive.task.step = DosStep::Prefixed;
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
        let is_prefixed = mem::take(&mut self.drive.task).step == DosStep::Prefixed && is_running;
        self.drive.task.interpreter = self.machine.pc();
        let (text, end) = syntax::statement_at(self.machine, self.machine.peek_word(CH_ADD));
        let request = if is_running {
            self.drive.request.take()
        } else {
            None
        };
        let form = match request {
            Some(_) => Form::Setting,
            None => self.form_of(&text, end, is_prefixed),
        };
        match form {
            Form::Basic => return Ok(()),
            Form::Served => {
                self.drive.task.step = DosStep::Evaluating;
                return self.read_arguments();
            }
            Form::Unserved if is_running => return Err(Failure::unserved(&text)),
            Form::Unserved | Form::Setting | Form::Catalogue => {}
        }
        self.machine.poke_word(CH_ADD, end);
        match request {
            Some(DriveRequest::Run(index)) => self.run_file(index),
            Some(DriveRequest::Catalogue) => self.perform(DosAction::Catalogue(Vec::new())),
            None if form == Form::Catalogue && is_running => {
                self.perform(DosAction::Catalogue(Vec::new()))
            }
            None => self.perform(DosAction::Nothing),
        }
    }

    /// Call this with CH_ADD at the statement's end.
    fn perform(&mut self, action: DosAction) -> Result<(), Failure> {
        match action {
            DosAction::Load { verb, name, area } => return self.load(verb, &name, area),
            DosAction::Catalogue(pattern) => {
                let text = directory::catalogue(&self.drive, &pattern);
                self.print(SCREEN_STREAM, &text);
                return Ok(());
            }
            DosAction::Type(name) => {
                let data = self.find(&name, None)?.1;
                self.print(SCREEN_STREAM, &data);
                return Ok(());
            }
            DosAction::Prefix(stream) if self.is_ordinary_stream(stream) => {
                self.print(stream, &[END_OF_LINE]);
                return Ok(());
            }
            DosAction::Prefix(_) => {
                self.finish_statement();
                self.drive.task.step = DosStep::Prefixed;
                return Ok(());
            }
            DosAction::Save { name, area } => self.save(&name, area)?,
            DosAction::ChangeFolder(path) => {
                self.drive.folders = directory::folder(&self.drive, &path)?
            }
            DosAction::Out { port, value } if port as u8 == BANK_SELECT_PORT => {
                self.machine.write_port(port, value & !AERCO_ROM_CHUNK)
            }
            DosAction::Out { port, value } => self.machine.write_port(port, value),
            DosAction::Nothing => {}
        }
        self.finish_statement();
        Ok(())
    }
}
