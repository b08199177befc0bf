//! What each script command does.

use anyhow::Result;

use super::driver::Driver;
use super::expectations::{self, hexadecimal};
use super::expected_files::ExpectedFiles;
use super::run::ScriptRun;
use super::{CodeCommand, Expectation, ExpectedKind, ScriptCommand};
use crate::host::DISK;
use crate::machine::{Keys, Stick};
use crate::notation::{FramesOr, InputEvent, Step};
use crate::operator::typing::{RELEASE_FRAMES, TypingWait};

/// Sets up what `command` needs to have been in place since the script's first frame.
pub fn prepare(driver: &mut Driver, command: &ScriptCommand) -> Result<()> {
    use Expectation::{File, Printed, Saved};
    let operator = &mut driver.operator;
    match command {
        ScriptCommand::Expect(
            Printed(_) | File(ExpectedKind::PaperText | ExpectedKind::PaperPicture, _),
        ) => operator.attach_printer(),
        ScriptCommand::Expect(Saved(_) | File(ExpectedKind::SavedTape, _)) => {
            driver.outputs.save_tape_mut().keep_in_memory()
        }
        ScriptCommand::Inspect(inspection) if inspection.follows_statements() => {
            operator.debugger_mut().wait_at_start()
        }
        ScriptCommand::InspectCode(CodeCommand::UntilAddress { .. }) => {
            operator.debugger_mut().wait_at_start()
        }
        ScriptCommand::Key { keys, .. } if !Stick::Kempston.names(*keys).is_empty() => {
            driver.input(&InputEvent::Kempston(true))?
        }
        // Recorded keys must act just as they did in the window, which always tracks polls.
        ScriptCommand::Input(InputEvent::Press(_) | InputEvent::Paste(_))
        | ScriptCommand::Step(Step::Tap(..)) => operator.always_track_polls(),
        _ => {}
    }
    Ok(())
}

pub fn execute(
    run: &mut ScriptRun,
    files: &mut ExpectedFiles,
    command: &ScriptCommand,
) -> Result<()> {
    run.driver.check_interrupt()?;
    // `expect-pitch` considers only what has sounded since the last input.
    if let ScriptCommand::Step(Step::Open(_) | Step::Program(_) | Step::Tap(..))
    | ScriptCommand::Input(InputEvent::Press(_))
    | ScriptCommand::Key { .. }
    | ScriptCommand::Type(_) = command
    {
        run.driver.pitches.clear();
    }
    match command {
        ScriptCommand::Input(event) => run.driver.input(event)?,
        ScriptCommand::Step(step) => take_step(run, step)?,
        ScriptCommand::Key { keys, frames } => {
            run.hold(*keys, *frames)?;
            run.hold(Keys::NONE, RELEASE_FRAMES)?;
        }
        ScriptCommand::Type(codes) => type_codes(run, codes)?,
        ScriptCommand::Peek { address, count } => run.print(&hexadecimal(
            &run.operator().peek(*address, *count as usize),
        ))?,
        ScriptCommand::Text => run.print(&run.operator().screen_rows().join("\n"))?,
        ScriptCommand::Frames => run.print(&run.operator().machine().frames().to_string())?,
        ScriptCommand::Export(path) => run.driver.outputs.export(&run.driver.operator, path)?,
        ScriptCommand::Mask(region) => files.masks.0.push(region.clone()),
        ScriptCommand::Unmask => files.masks.0.clear(),
        ScriptCommand::Expect(expectation) => expectations::check(run, files, expectation)?,
        ScriptCommand::Inspect(inspection) => inspection.execute(run)?,
        ScriptCommand::InspectCode(command) => command.execute(run)?,
        ScriptCommand::Symbols(symbols) => run
            .operator_mut()
            .debugger_mut()
            .set_symbols(symbols.clone()),
    }
    Ok(())
}

fn take_step(run: &mut ScriptRun, step: &Step) -> Result<()> {
    let driver = &mut *run.driver;
    let target = driver.chosen().target();
    match step {
        Step::Open(path) => driver
            .open(|interrupt| DISK.read_software_observed(path, target, &|_| interrupt.check()))?,
        Step::Insert(path) => driver.insert(path)?,
        Step::Program(choice) => driver.pick(choice)?,
        Step::Machine(model) => driver.change_machine(|setup| setup.name_model(model)),
        Step::SpectrumMode(mode) => driver.change_machine(|setup| setup.spectrum_mode = *mode),
        Step::Cartridge(path) => {
            let with_it = driver
                .chosen()
                .with_cartridge(&DISK.read_software(path, target)?, true)?;
            driver.change_machine(|setup| *setup = with_it)
        }
        Step::Eject => driver.change_machine(|setup| setup.cartridge = None),
        Step::Wait(frames) => run.hold(Keys::NONE, *frames)?,
        &Step::Tap(stroke, FramesOr(frames)) => {
            driver.input(&InputEvent::Press(stroke))?;
            run.hold(Keys::NONE, frames)?;
            run.driver.input(&InputEvent::Release(stroke))?
        }
        Step::AllowError(text) => run.error_policy.allow(text),
    }
    Ok(())
}

fn type_codes(run: &mut ScriptRun, codes: &[u8]) -> Result<()> {
    let mut wait = TypingWait::start(run.operator_mut().typist_mut(), codes);
    loop {
        let operator = run.operator();
        match wait.needs_frame(operator.typist(), operator.machine()) {
            Ok(true) if !run.run_typing_frame()? => {}
            Ok(_) => return Ok(()),
            Err(timeout) => return run.driver.fail(timeout.to_string()),
        }
    }
}
