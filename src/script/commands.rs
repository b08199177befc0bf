//! What each script command does.

use anyhow::Result;

use super::driver::Driver;
use super::expectations::{self, hexadecimal};
use super::expected_files::ExpectedFiles;
use super::run::Run;
use super::{CodeCommand, Command, Expectation, FileKind};
use crate::basic;
use crate::host::DISK;
use crate::machine::{Keys, Stick};
use crate::operator::typing::{RELEASE_FRAMES, TypingWait, Typist};

/// Sets up what `command` needs to have been in place since the script's first frame.
pub fn prepare(driver: &mut Driver, command: &Command) -> Result<()> {
    use Expectation::{File, Printed, Saved};
    let operator = driver.operator_mut();
    match command {
        Command::Expect(Printed(_) | File(FileKind::PaperText | FileKind::PaperPicture, _)) => {
            operator.attach_printer()
        }
        Command::Expect(Saved(_) | File(FileKind::SavedTape, _)) => driver.keep_saves_in_memory(),
        Command::Inspect(inspection) if inspection.follows_statements() => {
            operator.debugger_mut().wait_at_start()
        }
        Command::InspectCode(CodeCommand::UntilAddress { .. }) => {
            operator.debugger_mut().wait_at_start()
        }
        Command::Key { keys, .. } if !Stick::Kempston.names(*keys).is_empty() => {
            driver.set_kempston(true)?
        }
        // Recorded keys must act just as they did in the window, which always tracks polls.
        Command::Press(_) | Command::Tap { .. } | Command::Paste(_) => {
            operator.always_track_polls()
        }
        _ => {}
    }
    Ok(())
}

pub fn execute(run: &mut Run, files: &mut ExpectedFiles, command: &Command) -> Result<()> {
    run.driver().check_interrupt()?;
    // `expect-pitch` considers only what has sounded since the last input.
    if let Command::Open(_)
    | Command::Program(_)
    | Command::Key { .. }
    | Command::Type(_)
    | Command::Press(_)
    | Command::Tap { .. } = command
    {
        run.driver_mut().pitches_mut().clear();
    }
    let operator = run.operator_mut();
    match command {
        Command::Open(path) => {
            let target = run.driver().chosen().target();
            run.driver_mut().open(|interrupt| {
                DISK.read_software_observed(path, target, &|_| interrupt.check())
            })?
        }
        Command::Insert(path) => run.driver_mut().insert(path)?,
        Command::Rewind => operator.deck_mut().rewind(),
        Command::Program(choice) => run.driver_mut().pick(choice)?,
        Command::Reset => operator.reset(),
        Command::Nmi => operator.nmi(),
        &Command::Machine(model) => run
            .driver_mut()
            .change_machine(|setup| setup.model = model)?,
        &Command::SpectrumMode(is_on) => run
            .driver_mut()
            .change_machine(|setup| setup.is_spectrum_mode = is_on)?,
        Command::Cartridge(path) => {
            let chosen = run.driver().chosen();
            let with_it =
                chosen.with_cartridge(&DISK.read_software(path, chosen.target())?, true)?;
            run.driver_mut().change_machine(|setup| *setup = with_it)?
        }
        Command::Eject => run
            .driver_mut()
            .change_machine(|setup| setup.cartridge = None)?,
        Command::Kempston(is_on) => run.driver_mut().set_kempston(*is_on)?,
        Command::Font(font) => run.driver_mut().set_font(*font)?,
        Command::AttachPrinter => operator.attach_printer(),
        Command::UseRealTape => operator.use_real_tape(),
        Command::Wait(frames) => run.hold(Keys::NONE, *frames)?,
        Command::Key { keys, frames } => {
            run.hold(*keys, *frames)?;
            run.hold(Keys::NONE, RELEASE_FRAMES)?;
        }
        Command::Type(codes) => type_codes(run, codes)?,
        Command::Press(stroke) => operator.typist_mut().press(*stroke),
        Command::Release(stroke) => operator.typist_mut().release(*stroke),
        Command::Tap { stroke, frames } => {
            operator.typist_mut().press(*stroke);
            run.hold(Keys::NONE, *frames)?;
            run.operator_mut().typist_mut().release(*stroke);
        }
        Command::ReleaseAll => *operator.typist_mut() = Typist::default(),
        Command::Paste(text) => {
            let paste = basic::paste(text, operator.machine().dialect())?;
            operator.typist_mut().paste(paste)
        }
        Command::Poke { address, bytes } => {
            (*address..=u16::MAX)
                .zip(bytes)
                .for_each(|(address, &byte)| operator.poke(address, byte));
        }
        Command::Peek { address, count } => {
            run.print(&hexadecimal(&run.driver().peek(*address, *count as usize)))?
        }
        Command::Text => run.print(&run.driver().screen().join("\n"))?,
        Command::Frames => run.print(&run.operator().machine().frames().to_string())?,
        Command::Export(path) => run.driver_mut().export(path)?,
        Command::Mask(region) => files.masks_mut().add(region.clone()),
        Command::Unmask => files.masks_mut().clear(),
        Command::AllowError(text) => run.allow_error(text),
        Command::Expect(expectation) => expectations::check(run, files, expectation)?,
        Command::Inspect(inspection) => inspection.execute(run)?,
        Command::InspectCode(command) => command.execute(run)?,
        Command::Symbols(symbols) => operator.debugger_mut().set_symbols(symbols.clone()),
    }
    Ok(())
}

fn type_codes(run: &mut Run, codes: &[u8]) -> Result<()> {
    let mut wait = TypingWait::start(run.operator_mut().typist_mut(), codes);
    loop {
        let operator = run.operator();
        match wait.needs_frame(operator.typist(), operator.machine()) {
            Ok(true) if !run.run_typing_frame()? => {}
            Ok(_) => return Ok(()),
            Err(timeout) => return run.driver().fail(timeout.to_string()),
        }
    }
}
