//! Seeing that no output takes the place of something that the user would miss.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::args::MachineArguments;
use crate::operator::software;
use crate::script::suite;

pub fn spare_input(input: &Path, output: &Path) -> Result<()> {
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

/// An option whose value is forgotten takes the next argument, as in `ts2068 --record game.tap`.
pub fn spare_program(output: &Path) -> Result<()> {
    ensure!(
        !software::holds_a_program(output),
        "{}: the output would overwrite a program; give the option a file name of its own",
        output.display()
    );
    Ok(())
}

/// The same, for outputs that are no scripts, as in `ts2068 test --junit *.script`.
pub fn check_reports<const N: usize>(outputs: [&Option<PathBuf>; N]) -> Result<()> {
    for output in outputs.into_iter().flatten() {
        ensure!(
            !(suite::is_script(output) && output.is_file()),
            "{}: the output would overwrite a script; give the option a file name of its own",
            output.display()
        );
        spare_program(output)?;
    }
    Ok(())
}

/// `script` and `output` are one more file that the run reads, and one more that it writes.
pub fn check_machine(
    machine: &MachineArguments,
    script: Option<&Path>,
    output: Option<&Path>,
) -> Result<()> {
    let paper_text = machine
        .printer
        .as_ref()
        .map(|picture| picture.with_extension("txt"));
    let outputs = [&machine.wav, &machine.gif, &machine.printer, &paper_text];
    let inputs = machine
        .file
        .iter()
        .chain(&machine.rom)
        .chain(&machine.save_to);
    let inputs: Vec<&Path> = inputs.map(PathBuf::as_path).chain(script).collect();
    for output in outputs.into_iter().flat_map(Option::as_deref).chain(output) {
        inputs
            .iter()
            .try_for_each(|input| spare_input(input, output))?;
    }
    check_reports([&machine.wav])
}
