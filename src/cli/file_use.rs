//! The files that a command's arguments name, checked before the command opens any of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::args::{Arguments, MachineArguments, RunArguments, TestArguments};
use crate::host::file_plan::FilePlan;
use crate::host::overwrite_guard::OutputKind;
use crate::media::symbols::Symbols;
use crate::script::{Script, suite};

/// For a command that makes one file, from at most one other.
pub fn check_conversion(input: Option<&Path>, path: &Path, output: OutputKind) -> Result<()> {
    let mut plan = FilePlan::default();
    if let Some(input) = input {
        plan.add_software(input);
    }
    plan.add_output(path, output)
}

pub fn check_run(arguments: &RunArguments, script: &Script) -> Result<()> {
    let mut plan = plan_machine(&arguments.machine, Some(script))?;
    write_each(&mut plan, arguments.coverage.lcov.iter())
}

pub fn check_play(arguments: &Arguments) -> Result<()> {
    let mut plan = plan_machine(&arguments.machine, None)?;
    let mut script = arguments.record.iter();
    script.try_for_each(|path| plan.add_output(path, OutputKind::Script))
}

/// `page` is where the HTML report goes, if one is written.
pub fn plan_test(
    arguments: &TestArguments,
    scripts: &[PathBuf],
    symbols: &Arc<Symbols>,
    page: &PathBuf,
) -> Result<FilePlan> {
    let mut plan = suite::plan(scripts, symbols);
    plan.add_inputs(arguments.setup.files().chain(&arguments.symbols.files));
    let reports = arguments.junit.iter().chain(&arguments.coverage.lcov);
    write_each(&mut plan, reports.chain([page]))?;
    Ok(plan)
}

fn plan_machine(machine: &MachineArguments, script: Option<&Script>) -> Result<FilePlan> {
    let mut plan = FilePlan::default();
    machine.file.iter().for_each(|file| plan.add_software(file));
    plan.add_inputs(machine.setup.files().chain(&machine.symbols.files));
    script.map_or(Ok(()), |script| script.plan(&mut plan))?;
    let outputs = [&machine.wav, &machine.gif, &machine.printer];
    write_each(&mut plan, outputs.into_iter().flatten())?;
    if let Some(picture) = &machine.printer {
        plan.add_output(&picture.with_extension("txt"), OutputKind::TextBesidePaper)?;
    }
    if let Some(tape) = &machine.save_to {
        plan.add_save_tape(tape)?;
    }
    Ok(plan)
}

fn write_each<'a>(plan: &mut FilePlan, mut paths: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    paths.try_for_each(|path| plan.add_output(path, OutputKind::Other))
}
