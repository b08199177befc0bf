//! What each script command does.

use anyhow::Result;

use super::driver::Driver;
use super::expectations;
use super::expected_files::ExpectedFiles;
use super::run::{BreakpointReached, ScriptRun};
use super::{CodeCommand, Expectation, ExpectedKind, Inspection, ScriptCommand};
use crate::debugger::breakpoint::Trigger;
use crate::debugger::disassembly::Disassembler;
use crate::debugger::{Goal, Stop};
use crate::host::pico_bridge::PicoBridge;
use crate::machine::{Keys, Stick};
use crate::notation::{FramesOr, InputEvent, Step};
use crate::operator::Operator;
use crate::operator::typing::{RELEASE_FRAMES, TypingWait};
use crate::printable::printable;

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
        ScriptCommand::Inspect(Inspection::StepBack(_))
        | ScriptCommand::InspectCode(CodeCommand::StepBack(_)) => driver.remember_past(),
        ScriptCommand::Inspect(inspection) if inspection.follows_statements() => {
            driver.follow_from_start()
        }
        ScriptCommand::UntilCode { .. } | ScriptCommand::Breakpoints(_) => {
            driver.follow_from_start()
        }
        // A program that was opened before the script must not use the ports until they are there.
        ScriptCommand::TsPico(_) => driver.follow_from_start(),
        ScriptCommand::Key { keys, .. } if !Stick::Kempston.names(*keys).is_empty() => {
            driver.input(&InputEvent::Kempston(true))?
        }
        // Recorded keys must act just as they did in the window, which always tracks polls.
        ScriptCommand::Input(InputEvent::Press(_) | InputEvent::Paste(_))
        | ScriptCommand::Step(Step::Tap(..)) => operator.always_track_polls(),
        ScriptCommand::Attempt(_, command) => prepare(driver, command)?,
        _ => {}
    }
    Ok(())
}

/// Whether the result of `command` depends on the very frame at which it starts.
fn counts_frames(command: &ScriptCommand) -> bool {
    matches!(
        command,
        ScriptCommand::Input(
            InputEvent::Press(_) | InputEvent::Paste(_) | InputEvent::Reset | InputEvent::Nmi
        ) | ScriptCommand::Step(Step::Wait(_) | Step::Tap(..))
            | ScriptCommand::InspectCode(
                CodeCommand::Step(_) | CodeCommand::StepOver | CodeCommand::UntilReturn(_)
            )
            | ScriptCommand::Key { .. }
            | ScriptCommand::Type(_)
            | ScriptCommand::Frames
            | ScriptCommand::Export(_)
            | ScriptCommand::Expect(_)
    )
}

/// Whether `command` has failed if a breakpoint ends it early.
fn promises_result(command: &ScriptCommand) -> bool {
    matches!(
        command,
        ScriptCommand::Expect(_)
            | ScriptCommand::UntilCode { .. }
            | ScriptCommand::Inspect(Inspection::UntilLine { .. })
            | ScriptCommand::InspectCode(CodeCommand::UntilReturn(_))
    )
}

pub fn execute(
    run: &mut ScriptRun,
    files: &mut ExpectedFiles,
    command: &ScriptCommand,
) -> Result<()> {
    run.driver.check_interrupt()?;
    if run.driver.is_live() {
        prepare(run.driver, command)?;
        if counts_frames(command) {
            run.driver.finish_first_frame();
        }
    }
    match dispatch(run, files, command) {
        Err(error) if error.is::<BreakpointReached>() => {
            let mut reason = stop_reason(run.operator());
            if promises_result(command) {
                reason.get_mut(..1).map(str::make_ascii_lowercase);
                return run
                    .driver
                    .fail(format!("{reason}, before the command was done"));
            }
            run.print(&reason)?
        }
        done => done?,
    }
    if !matches!(command, ScriptCommand::Type(_)) {
        run.driver.typed = None;
    }
    Ok(())
}

/// After an access, the reason alone would not say where the CPU is.
fn stop_reason(operator: &Operator) -> String {
    let (machine, debugger) = (operator.machine(), operator.debugger());
    let mut reason = operator.stop_reason().unwrap_or_default();
    if matches!(debugger.stop(), Some(Stop::Breakpoint(hit, _)) if matches!(hit.trigger, Trigger::Access(_)))
    {
        let place = Disassembler::new(machine, debugger.symbols()).name(machine.pc());
        reason += &format!(", with {place} next");
    }
    printable(reason)
}

fn dispatch(run: &mut ScriptRun, files: &mut ExpectedFiles, command: &ScriptCommand) -> Result<()> {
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
        ScriptCommand::Text => run.print(&run.operator().screen_rows().join("\n"))?,
        ScriptCommand::Frames => run.print(&run.operator().machine().frames().to_string())?,
        ScriptCommand::Export(path) => run.driver.outputs.export(&run.driver.operator, path)?,
        ScriptCommand::Mask(region) => files.masks.0.push(region.clone()),
        ScriptCommand::Unmask => files.masks.0.clear(),
        ScriptCommand::Expect(expectation) => expectations::check(run, files, expectation)?,
        ScriptCommand::Inspect(inspection) => inspection.execute(run)?,
        ScriptCommand::InspectCode(command) => command.execute(run)?,
        ScriptCommand::Memory(command) => command.execute(run)?,
        ScriptCommand::Breakpoints(command) => command.execute(run)?,
        ScriptCommand::UntilCode {
            goal,
            limit,
            failure,
        } => run_to_code(run, *goal, *limit, failure)?,
        ScriptCommand::Symbols(symbols) => run
            .operator_mut()
            .debugger_mut()
            .set_symbols(symbols.clone()),
        ScriptCommand::TsPico(address) => {
            if address.is_some() {
                run.operator().check_room_for_pico()?;
            }
            run.operator_mut()
                .set_pico_host(address.clone().map(PicoBridge::for_script))
        }
        ScriptCommand::Live => {}
        ScriptCommand::Attempt(turns, command) => {
            run.driver.last_turn = Some(run.driver.turns() + u64::from(*turns));
            drop(execute(run, files, command));
            run.driver.last_turn = None;
        }
    }
    Ok(())
}

/// A typed USR is over before `type` is. So a script stops its `type` early, and a live run goes back.
fn run_to_code(run: &mut ScriptRun, goal: Goal, limit: u32, failure: &str) -> Result<()> {
    if std::mem::take(&mut run.has_arrived_early) {
        return Ok(());
    }
    if let Some((last_key, end)) = run.driver.typed
        && end == run.operator().machine().time()
        && run.operator_mut().go_back_to_goal(goal, last_key)
    {
        return Ok(());
    }
    match goal {
        Goal::Address(_) => run.run_to(goal, limit, failure),
        _ => run.step_to(goal, limit, failure),
    }
}

fn take_step(run: &mut ScriptRun, step: &Step) -> Result<()> {
    let driver = &mut *run.driver;
    match step {
        Step::Open(path) => driver.open(|driver| driver.read(path))?,
        Step::Insert(path) => driver.insert(path)?,
        Step::Program(choice) => driver.pick(choice)?,
        Step::Machine(model) => driver.change_machine(|setup| setup.name_model(model)),
        Step::SpectrumMode(mode) => driver.change_machine(|setup| setup.spectrum_mode = *mode),
        Step::Cartridge(path) => {
            let with_it = driver.chosen().with_cartridge(&driver.read(path)?, true)?;
            driver.change_machine(|setup| *setup = with_it)
        }
        Step::Eject => driver.change_machine(|setup| setup.cartridge = None),
        Step::Wait(frames) => run.hold(Keys::NONE, *frames)?,
        &Step::Tap(stroke, FramesOr(frames)) => {
            driver.input(&InputEvent::Press(stroke))?;
            let held = run.hold(Keys::NONE, frames);
            run.driver.input(&InputEvent::Release(stroke)).and(held)?
        }
        Step::AllowError(text) => run.error_policy.allow(text),
    }
    Ok(())
}

fn type_codes(run: &mut ScriptRun, codes: &[u8]) -> Result<()> {
    let typed = wait_for_typing(run, codes);
    match &typed {
        Ok(()) if run.driver.is_live() => {
            let operator = run.operator();
            run.driver.typed = Some((operator.typist().last_key_time(), operator.machine().time()));
        }
        // Keys that were left in the queue would surprise the next command.
        Err(error) if !error.is::<BreakpointReached>() => {
            run.driver.input(&InputEvent::ReleaseAll)?
        }
        _ => {}
    }
    typed
}

fn wait_for_typing(run: &mut ScriptRun, codes: &[u8]) -> Result<()> {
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
