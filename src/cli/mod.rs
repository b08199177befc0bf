//! The commands, their messages and their exit status.

mod args;

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;

use crate::console::tell;
use crate::formats::tap;
use crate::machine::Rom;
use crate::operator::program;
use crate::operator::software::Software;
use crate::operator::{Operator, builtin, files};
use crate::script::{Script, Unmet};
use args::{Arguments, Command, MachineArguments};

const EXPECTATION_FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;

/// Does what the process's arguments ask, as the `ts2068` binary does.
pub fn main() -> ExitCode {
    let Err(error) = dispatch(Arguments::parse()) else {
        return ExitCode::SUCCESS;
    };
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        // Whoever was reading has left, so nobody wants a message. But the script did not finish.
        return ExitCode::from(BAD_INPUT);
    }
    tell(format_args!("{error:#}"));
    let Some(unmet) = error.downcast_ref::<Unmet>() else {
        return ExitCode::from(BAD_INPUT);
    };
    crate::console::show(&unmet.screen);
    ExitCode::from(EXPECTATION_FAILED)
}

fn dispatch(arguments: Arguments) -> Result<()> {
    match arguments.command {
        None => play(arguments.machine, arguments.basic),
        Some(Command::Run {
            machine,
            script: Some(path),
            ..
        }) => run(machine, &Script::read(&path)?),
        Some(Command::Run {
            machine, commands, ..
        }) => run(machine, &Script::from_arguments(&commands)?),
        Some(Command::Tokenize {
            listing,
            output,
            name,
            line,
        }) => tokenize(&listing, &output, name.as_deref(), line),
        Some(Command::Firmware { output }) => files::write(&output, builtin::FIRMWARE),
        #[cfg(feature = "compare")]
        Some(Command::Compare(subject)) => crate::compare::run(&subject),
    }
}

fn switch_on(arguments: &MachineArguments) -> Result<Operator> {
    let rom = if arguments.rom.is_empty() {
        Rom::new(builtin::FIRMWARE)
    } else {
        files::read_rom(&arguments.rom)?
    };
    let mut operator = Operator::new(rom, arguments.save_to.clone(), arguments.wav.as_deref())?;
    if let Some(picture) = &arguments.printer {
        operator.print_to(picture.clone());
    }
    Ok(operator)
}

fn run(arguments: MachineArguments, script: &Script) -> Result<()> {
    let software = arguments.file.as_deref().map(Software::read).transpose()?;
    let mut operator = switch_on(&arguments)?;
    if let Some(software) = software {
        operator.open(&software)?;
    }
    script.run(&mut operator, &mut io::stdout().lock(), &mut |notice| {
        tell(notice)
    })
}

fn tokenize(
    listing: &Path,
    output: &Path,
    name: Option<&str>,
    start_line: Option<u16>,
) -> Result<()> {
    let blocks = program::tokenize(listing, &files::read(listing)?, name, start_line)?;
    let is_listing = output
        .canonicalize()
        .is_ok_and(|output| listing.canonicalize().is_ok_and(|own| own == output));
    ensure!(
        !is_listing,
        "{}: the tape would overwrite its own listing",
        output.display()
    );
    files::write(output, &tap::write(&blocks)?)
}

#[cfg(feature = "window")]
fn play(arguments: MachineArguments, at_prompt: bool) -> Result<()> {
    let display = crate::window::connect()?;
    let operator = switch_on(&arguments)?;
    let file = arguments
        .file
        .or_else(|| (!at_prompt).then(|| builtin::TAPES[0].0.into()));
    crate::window::play(display, operator, file, arguments.save_to.is_none())
}

#[cfg(not(feature = "window"))]
fn play(_arguments: MachineArguments, _at_prompt: bool) -> Result<()> {
    anyhow::bail!("this build has no window; `ts2068 run` needs none")
}
