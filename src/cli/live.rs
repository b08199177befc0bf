//! The commands that keep a machine switched on for whoever is driving it: `shell` and `mcp`.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::args::{McpArguments, SetupArguments, ShellArguments, SymbolArguments};
use super::file_commands::read_with_spinner;
use super::file_use;
use super::machine_commands::{GRACE_PERIOD, switch_on};
use crate::host::console::{self, tell};
use crate::host::file_plan::FilePlan;
use crate::host::interrupt::Interrupt;
use crate::host::pico_bridge::PicoBridge;
use crate::host::{DISK, Disk, confinement};
use crate::media::software::title_of;
use crate::message::Message;
use crate::operator::Operator;
use crate::outputs::Outputs;
use crate::script::{LiveRunner, Runner, Script, SyntaxPolicy};
use crate::shell;

/// A saved script has the commands that choose the same machine.
fn note_options(live: &mut LiveRunner, setup: &SetupArguments, symbols: &SymbolArguments) {
    for rom in &setup.rom {
        live.note_option(&format!("# This needs --rom with {}.", title_of(rom)), None);
    }
    let switches = [
        ("spectrum", setup.spectrum),
        ("spectrum off", setup.no_spectrum),
        ("kempston", setup.kempston),
    ];
    note_switches(live, &switches);
    if let Some(model) = setup.model {
        live.note_option(&format!("machine {}", model.id), None);
    }
    if let Some(path) = &setup.cartridge {
        live.note_option("cartridge", Some(path));
    }
    for path in &symbols.files {
        live.note_option("symbols", Some(path));
    }
}

fn note_switches(live: &mut LiveRunner, switches: &[(&str, bool)]) {
    for (command, _) in switches.iter().filter(|(_, is_on)| *is_on) {
        live.note_option(command, None);
    }
}

pub fn shell(arguments: &ShellArguments) -> Result<()> {
    let ShellArguments {
        machine,
        coverage,
        json,
        ..
    } = arguments;
    let symbols = DISK.read_symbols(&machine.symbols.files)?;
    let script = match &arguments.script {
        Some(path) => Script::read(path, &symbols)?,
        None => Script::from_arguments(&arguments.commands, &symbols)?,
    };
    let plan = file_use::plan_shell(arguments, &script)?;
    let setup = machine.setup.read()?;
    let read = |path| read_with_spinner(path, setup.target());
    let software = machine.file.as_deref().map(read).transpose()?;

    let interrupt = Interrupt::for_script();
    interrupt.raise_within(GRACE_PERIOD, Interrupt::is_final);
    let (operator, outputs) = switch_on(machine, setup, symbols, PicoBridge::for_script)?;
    let mut runner = Runner::new(operator, outputs, interrupt.clone());
    runner.driver.syntax = SyntaxPolicy::new(arguments.syntax.strict);
    if coverage.is_wanted() {
        runner.start_profiling(coverage.profile);
    }
    let mut live = LiveRunner::new(runner, plan);
    note_options(&mut live, &machine.setup, &machine.symbols);
    note_switches(
        &mut live,
        &[
            ("real-tape", machine.real_tape),
            ("loop-tape", machine.loop_tape),
        ],
    );
    if let Some(address) = &machine.tspico {
        let address = address
            .as_ref()
            .map(ToString::to_string)
            .unwrap_or_default();
        live.note_option(format!("tspico {address}").trim_end(), None);
    }
    if let Some(mut software) = software {
        software.choice = machine.program.clone();
        let task = format!("loading {}", software.file.source);
        console::with_spinner(task, || live.open(software, machine.file.as_deref()))?;
    }

    // With `--json`, standard output has only the replies, and the first of them has the file's warnings.
    let mut output: Box<dyn Write> = if *json {
        Box::new(io::stderr())
    } else {
        Box::new(io::stdout())
    };
    let mut warn = |message: &Message| tell(message);
    if (!json || !script.is_empty())
        && let Err(error) = live.run(&script, &mut output, &mut warn)
    {
        shell::tell_failure(&error);
    }
    let served = shell::serve(&mut live, &interrupt, *json);
    let finished = live.runner.finish(&mut warn);
    let reported = coverage
        .tables([live.runner.driver.operator.take_profiles()])
        .and_then(|lines| {
            let mut lines = lines.iter();
            lines.try_for_each(|line| writeln!(output, "{line}").map_err(console::stdout_error))
        });
    if interrupt.is_final() {
        if let Err(error) = &finished {
            shell::tell_failure(error);
        }
        interrupt.raise();
    }
    served.and(finished).and(reported)
}

pub fn mcp(arguments: &McpArguments) -> Result<()> {
    confinement::confine_to_current_folder().context("cannot tell what the current folder is")?;
    for path in arguments.setup.files() {
        confinement::check(path).with_context(|| path.display().to_string())?;
    }
    let mut operator = Operator::new(arguments.setup.read()?);
    operator
        .debugger_mut()
        .set_symbols(DISK.read_symbols(&arguments.symbols.files)?);
    let (interrupt, mut plan) = (Interrupt::default(), FilePlan::default());
    plan.add_inputs(arguments.setup.files().chain(&arguments.symbols.files));
    let runner = Runner::new(operator, Outputs::new(Arc::new(Disk)), interrupt.clone());
    let mut live = LiveRunner::new(runner, plan);
    note_options(&mut live, &arguments.setup, &arguments.symbols);
    shell::mcp::serve(
        &mut live,
        interrupt,
        Duration::from_secs(arguments.time_limit.into()),
    )
}
