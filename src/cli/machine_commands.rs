//! The commands that switch a machine on: playing, and `run`.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::args::{Arguments, MachineArguments, RunArguments};
use super::file_commands::read_with_spinner;
use super::file_use;
use crate::host::console::{self, tell};
use crate::host::interrupt::Interrupt;
use crate::host::pico_bridge::{PicoAddress, PicoBridge};
use crate::host::{DISK, Disk, System};
use crate::machine::ts_pico::PicoHost;
use crate::media::Setup;
use crate::media::symbols::Symbols;
use crate::message::Message;
use crate::operator::Operator;
use crate::outputs::Outputs;
use crate::script::{Runner, Script, SyntaxPolicy};
use crate::session::{Environment, FrontEnd, LaunchOptions, Session};
use crate::terminal;

/// How long an interrupted run may take to finish its files.
pub const GRACE_PERIOD: Duration = Duration::from_secs(10);

pub fn switch_on(
    arguments: &MachineArguments,
    setup: Setup,
    symbols: Arc<Symbols>,
    bridge: fn(PicoAddress) -> Arc<dyn PicoHost>,
) -> Result<(Operator, Outputs)> {
    let mut operator = Operator::new(setup);
    if let Some(address) = &arguments.tspico {
        operator.check_room_for_pico()?;
        operator.set_pico_host(Some(bridge(PicoAddress::or_usual(address.as_ref())?)));
    }
    operator.debugger_mut().set_symbols(symbols);
    let mut outputs = Outputs::new(Arc::new(Disk));
    if let Some(tape) = &arguments.save_to {
        outputs.save_to(tape.clone());
    }
    if let Some(wav) = &arguments.wav {
        outputs.start_wav(wav)?;
    }
    if let Some(gif) = &arguments.gif {
        outputs.start_gif(&operator, gif)?;
    }
    if arguments.real_tape {
        operator.use_real_tape();
    }
    operator.set_tape_looping(arguments.loop_tape);
    if let Some(picture) = &arguments.printer {
        outputs.print_over(&mut operator, picture.clone());
    }
    Ok((operator, outputs))
}

fn start_session(arguments: &Arguments, front_end: FrontEnd) -> Result<Session> {
    let setup = &arguments.machine.setup;
    let options = LaunchOptions {
        file: arguments.machine.file.clone(),
        choice: arguments.machine.program.clone(),
        at_prompt: arguments.basic,
        watches: arguments.watch,
        symbol_files: arguments.machine.symbols.files.clone(),
        has_rom: !setup.rom.is_empty(),
        has_model: setup.model.is_some()
            || setup.spectrum
            || setup.no_spectrum
            || setup.cartridge.is_some(),
        record: arguments.record.clone(),
    };
    let environment = Environment {
        front_end,
        // A terminal does not pass on the Command key.
        is_mac: cfg!(target_os = "macos") && front_end == FrontEnd::Window,
        storage: Arc::new(Disk),
        platform: Box::new(System {
            pico_address: arguments.machine.tspico.clone().flatten(),
        }),
    };
    let symbols = DISK.read_symbols(&options.symbol_files)?;
    let (operator, outputs) = switch_on(
        &arguments.machine,
        setup.read()?,
        symbols,
        PicoBridge::for_player,
    )?;
    Ok(Session::new(environment, operator, outputs, options))
}

pub fn run(arguments: &RunArguments) -> Result<()> {
    let RunArguments {
        machine,
        script,
        commands,
        syntax,
        coverage,
    } = arguments;
    let symbols = DISK.read_symbols(&machine.symbols.files)?;
    let script = match script {
        Some(path) => Script::read(path, &symbols)?,
        None => Script::from_arguments(commands, &symbols)?,
    };
    file_use::check_run(arguments, &script)?;
    let setup = machine.setup.read()?;
    let read = |path| read_with_spinner(path, setup.target());
    let software = machine.file.as_deref().map(read).transpose()?;

    let interrupt = Interrupt::for_script();
    interrupt.raise_within(GRACE_PERIOD, Interrupt::has_come);
    let (operator, outputs) = switch_on(machine, setup, symbols, PicoBridge::for_script)?;
    let mut runner = Runner::new(operator, outputs, interrupt.clone());
    runner.driver.syntax = SyntaxPolicy::new(syntax.strict);
    runner.prepare(&script)?;
    if coverage.is_wanted() {
        runner.start_profiling(coverage.profile);
    }
    if let Some(mut software) = software {
        software.choice = machine.program.clone();
        let task = format!("loading {}", software.file.source);
        let opened = console::with_spinner(task, || runner.driver.open(|_| Ok(software)));
        if !interrupt.has_come() {
            opened?;
        }
    }
    let mut warn = |message: &Message| tell(message);
    let ran = runner.run(&script, &mut io::stdout().lock(), &mut warn);
    let finished = runner
        .finish(&mut warn)
        .and(coverage.report([runner.driver.operator.take_profiles()]));
    if interrupt.has_come() {
        if let Err(error) = &finished {
            tell(format_args!("{error:#}"));
        }
        interrupt.raise();
    }
    ran.and(finished)
}

pub fn play(arguments: &Arguments) -> Result<()> {
    file_use::check_play(arguments)?;
    arguments
        .record
        .iter()
        .try_for_each(|script| DISK.prepare_to_write(script))?;
    #[cfg(feature = "window")]
    if !arguments.terminal
        && let Some(display) = crate::desktop::connect()
    {
        return crate::desktop::play(display, start_session(arguments, FrontEnd::Window)?);
    }
    let problem = match (arguments.terminal, cfg!(feature = "window")) {
        (true, _) => "--terminal needs a terminal for input and output",
        (_, true) => "there is no display to open a window on, and no terminal",
        (_, false) => "this build has no window, and there is no terminal",
    };
    ensure!(
        terminal::is_present(),
        "{problem}; `ts2068 run` works without one"
    );
    terminal::play(start_session(arguments, FrontEnd::Terminal)?)
}
