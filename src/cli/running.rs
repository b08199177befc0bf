//! The commands that switch a machine on: playing, and `run`.

use std::io;

use anyhow::{Result, ensure};

use super::args::{Arguments, MachineArguments, RunArguments};
use super::sparing;
use crate::console::{self, tell};
use crate::operator::live::{Messages, Session, Wishes};
use crate::operator::software::Software;
use crate::operator::{Notice, Operator, files};
use crate::script::{self, Runner, Script};
use crate::terminal;

fn switch_on(arguments: &MachineArguments) -> Result<Operator> {
    let mut operator = Operator::new(files::read_rom(&arguments.rom)?);
    if let Some(tape) = &arguments.save_to {
        operator.save_to(tape.clone());
    }
    if let Some(wav) = &arguments.wav {
        operator.record_sound(wav)?;
    }
    if let Some(gif) = &arguments.gif {
        operator.film(gif)?;
    }
    if arguments.real_tape {
        operator.use_real_tape();
    }
    if let Some(picture) = &arguments.printer {
        operator.print_to(picture.clone());
    }
    Ok(operator)
}

pub fn run(arguments: &RunArguments) -> Result<()> {
    let RunArguments {
        machine,
        script,
        commands,
        coverage,
    } = arguments;
    sparing::check_machine(machine, script.as_deref(), coverage.lcov.as_deref())?;
    sparing::check_reports([&coverage.lcov])?;
    let script = match script {
        Some(path) => Script::read(path)?,
        None => Script::from_arguments(commands)?,
    };
    let mut runner = Runner::new(switch_on(machine)?);
    runner.prepare(&script);
    if coverage.is_wanted() {
        runner.start_profiling();
    }
    if let Some(path) = &machine.file {
        console::while_busy(format!("opening {}", path.display()), || {
            runner.operator.open(&Software::read(path)?)
        })?;
    }
    let mut warn = |notice: &Notice| tell(notice);
    let ran = runner.run(&script, &mut io::stdout().lock(), &mut warn);
    ran.and(runner.finish(&mut warn))
        .and(coverage.report(runner.operator.take_profiles()))
}

pub fn play(arguments: &Arguments) -> Result<()> {
    let Arguments {
        machine,
        basic: at_prompt,
        terminal: in_terminal,
        record,
        ..
    } = arguments;
    sparing::check_machine(machine, None, record.as_deref())?;
    record.as_deref().map_or(Ok(()), sparing::spare_program)?;
    let start = |messages: Messages| -> Result<Session> {
        let wishes = Wishes {
            file: machine.file.clone(),
            at_prompt: *at_prompt,
            watches: arguments.watch,
            has_rom: !machine.rom.is_empty(),
        };
        let mut session = Session::start(switch_on(machine)?, wishes, messages);
        if let Some(path) = record {
            session.record(path, script::write)?;
        }
        Ok(session)
    };
    #[cfg(feature = "window")]
    if !in_terminal && let Some(display) = crate::window::connect() {
        return crate::window::play(display, start(Messages::new(true))?);
    }
    let lack = match (in_terminal, cfg!(feature = "window")) {
        (true, _) => "--terminal needs a terminal for input and output",
        (_, true) => "there is no display to open a window on, and no terminal",
        (_, false) => "this build has no window, and there is no terminal",
    };
    ensure!(
        terminal::is_present(),
        "{lack}; `ts2068 run` works without one"
    );
    terminal::play(start(Messages::new(false))?)
}
