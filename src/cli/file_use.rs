//! The files that a command's arguments name, checked before the command opens any of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::args::{Arguments, MachineArguments, RunArguments, ShellArguments, TestArguments};
use crate::host::file_plan::FilePlan;
use crate::host::overwrite_guard::OutputKind;
use crate::media::export;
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
    write_text(&mut plan, arguments.coverage.lcov.as_ref(), "lcov")
}

pub fn plan_shell(arguments: &ShellArguments, script: &Script) -> Result<FilePlan> {
    let mut plan = plan_machine(&arguments.machine, Some(script))?;
    write_text(&mut plan, arguments.coverage.lcov.as_ref(), "lcov")?;
    Ok(plan)
}

pub fn check_play(arguments: &Arguments) -> Result<()> {
    let mut plan = plan_machine(&arguments.machine, None)?;
    if let Some(script) = &arguments.record {
        plan.add_output(script, OutputKind::Script)?;
        export::check_text_name(script, "script")?;
    }
    Ok(())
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
    write_text(&mut plan, arguments.junit.as_ref(), "xml")?;
    write_text(&mut plan, arguments.coverage.lcov.as_ref(), "lcov")?;
    write_text(&mut plan, Some(page), "html")?;
    Ok(plan)
}

fn plan_machine(machine: &MachineArguments, script: Option<&Script>) -> Result<FilePlan> {
    let mut plan = FilePlan::default();
    machine.file.iter().for_each(|file| plan.add_software(file));
    plan.add_inputs(machine.setup.files().chain(&machine.symbols.files));
    script.map_or(Ok(()), |script| script.plan(&mut plan))?;
    let outputs = [&machine.wav, &machine.gif, &machine.printer];
    for path in outputs.into_iter().flatten() {
        plan.add_output(path, OutputKind::Other)?;
    }
    if let Some(sound) = &machine.wav {
        export::check_name(sound, &["wav"])?;
    }
    if let Some(picture) = &machine.printer {
        plan.add_output(&picture.with_extension("txt"), OutputKind::TextBesidePaper)?;
    }
    if let Some(tape) = &machine.save_to {
        plan.add_save_tape(tape)?;
        export::check_name(tape, &["tap"])?;
    }
    Ok(plan)
}

/// `usual` is the extension of the text's format.
fn write_text(plan: &mut FilePlan, path: Option<&PathBuf>, usual: &str) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    plan.add_output(path, OutputKind::Other)?;
    export::check_text_name(path, usual)
}
