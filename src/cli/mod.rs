//! The commands, their messages and their exit status.

mod args;
mod convert;
mod coverage;
mod install;
mod test;

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::Parser;

use crate::basic::{self, Mistakes};
use crate::console::{self, tell};
use crate::formats::tape::tap;
use crate::operator::live::{Messages, Session, Wishes};
use crate::operator::program;
use crate::operator::software::{self, Content, Software};
use crate::operator::{Notice, Operator, builtin, files};
use crate::script::{self, Runner, Script, Unmet};
use crate::terminal;
use args::{Arguments, Command, CoverageArguments, MachineArguments};

const EXPECTATION_FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Does what the process's arguments ask, as the `ts2068` binary does.
pub fn main() -> ExitCode {
    dispatch(Arguments::parse()).unwrap_or_else(|error| explain(&error))
}

fn explain(error: &anyhow::Error) -> ExitCode {
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        // Whoever was reading has left, so nobody wants a message. But the script did not finish.
        return ExitCode::from(BAD_INPUT);
    }
    if let Some(mistakes) = error.downcast_ref::<Mistakes>() {
        for [message, row, caret] in mistakes.in_full() {
            tell(message);
            console::show(&[format!("    {row}"), format!("    {caret}")]);
        }
        return ExitCode::from(BAD_INPUT);
    }
    tell(format_args!("{error:#}"));
    let Some(unmet) = error.downcast_ref::<Unmet>() else {
        return ExitCode::from(BAD_INPUT);
    };
    console::show(&unmet.screen);
    ExitCode::from(EXPECTATION_FAILED)
}

fn dispatch(arguments: Arguments) -> Result<ExitCode> {
    let done = match arguments.command {
        None => play(&arguments),
        Some(Command::Test(arguments)) => return test::test(&arguments),
        Some(Command::Run {
            machine,
            script,
            commands,
            coverage,
        }) => {
            spare_inputs(&machine, script.as_ref(), coverage.lcov.as_ref())?;
            let script = script.map_or_else(
                || Script::from_arguments(&commands),
                |path| Script::read(&path),
            )?;
            run(&machine, &script, &coverage)
        }
        Some(Command::Tokenize {
            listing,
            output,
            name,
            line,
        }) => tokenize(&listing, &output, name.as_deref(), line),
        Some(Command::List { file }) => list(&file),
        Some(Command::Info { file }) => {
            let lines = read_software(&file)?.describe();
            Ok(lines
                .iter()
                .try_for_each(|line| writeln!(io::stdout(), "{}", console::printable(line)))?)
        }
        Some(Command::Convert { input, output }) => convert::convert(&input, &output),
        Some(Command::Firmware { output }) => files::write(&output, builtin::FIRMWARE),
        Some(Command::Install { into }) => install::install(into),
        Some(Command::Completions { shell }) => {
            Ok(io::stdout().write_all(&install::completions(shell))?)
        }
        Some(Command::Man) => Ok(io::stdout().write_all(&install::manual()?[0].1)?),
        #[cfg(feature = "compare")]
        Some(Command::Compare(subject)) => crate::compare::run(&subject),
    };
    done.map(|()| ExitCode::SUCCESS)
}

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

fn run(arguments: &MachineArguments, script: &Script, coverage: &CoverageArguments) -> Result<()> {
    let mut runner = Runner::new(switch_on(arguments)?);
    runner.prepare(script);
    if coverage.is_wanted() {
        runner.start_profiling();
    }
    if let Some(path) = &arguments.file {
        console::while_busy(format!("opening {}", path.display()), || {
            runner.operator.open(&Software::read(path)?)
        })?;
    }
    let mut warn = |notice: &Notice| tell(notice);
    let ran = runner.run(script, &mut io::stdout().lock(), &mut warn);
    ran.and(runner.finish(&mut warn))
        .and(coverage.report(runner.operator.take_profiles()))
}

fn tokenize(
    listing: &Path,
    output: &Path,
    name: Option<&str>,
    start_line: Option<u16>,
) -> Result<()> {
    refuse_overwriting(listing, output)?;
    let Software { file, content } = read_software(listing)?;
    let Content::Listing(listing) = content else {
        bail!(
            "{}: this is {}, not a listing",
            file.source,
            file.kind.name()
        );
    };
    let tape = software::tape_of(&listing, name.unwrap_or(&file.stem), start_line);
    files::write(output, &tap::write(&tape.blocks())?)
}

fn list(path: &Path) -> Result<()> {
    let software = read_software(path)?;
    let listing = basic::list(&software.first_program()?);
    if let Content::Tape(tape) = &software.content
        && let Some(damage) = program::damage_in(tape)
    {
        tell(format_args!("warning: {}: {damage}", software.file.source));
    }
    Ok(io::stdout().write_all(listing.as_bytes())?)
}

/// Reads a file for a command that runs no machine, and passes on its warnings.
fn read_software(path: &Path) -> Result<Software> {
    let software = console::while_busy(format!("reading {}", path.display()), || {
        Software::read(path)
    })?;
    software
        .file
        .warnings
        .iter()
        .for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(software)
}

/// No output may take the place of a file that the run reads or adds to.
fn spare_inputs(
    machine: &MachineArguments,
    script: Option<&PathBuf>,
    output: Option<&PathBuf>,
) -> Result<()> {
    let paper_text = machine
        .printer
        .as_ref()
        .map(|picture| picture.with_extension("txt"));
    let outputs = [&machine.wav, &machine.gif, &machine.printer, &paper_text];
    for output in outputs.into_iter().flatten().chain(output) {
        let inputs = machine
            .file
            .iter()
            .chain(&machine.rom)
            .chain(&machine.save_to);
        inputs
            .chain(script)
            .try_for_each(|input| refuse_overwriting(input, output))?;
    }
    Ok(())
}

fn refuse_overwriting(input: &Path, output: &Path) -> Result<()> {
    let is_input = output
        .canonicalize()
        .is_ok_and(|output| input.canonicalize().is_ok_and(|own| own == output));
    ensure!(
        !is_input,
        "{}: the result would overwrite what it is made from",
        output.display()
    );
    Ok(())
}

fn play(arguments: &Arguments) -> Result<()> {
    let Arguments {
        machine,
        basic: at_prompt,
        terminal: in_terminal,
        record,
        ..
    } = arguments;
    spare_inputs(machine, None, record.as_ref())?;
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
