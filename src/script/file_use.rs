//! The files that a script reads and writes.

use anyhow::Result;

use super::{Expectation, Line, MemoryCommand, Script, ScriptCommand, located};
use crate::host::file_plan::FilePlan;
use crate::host::overwrite_guard::OutputKind;
use crate::notation::Step;

impl Script {
    /// Adds the script's files to `plan`. Fails if a command would overwrite one that must stay.
    pub fn plan(&self, plan: &mut FilePlan) -> Result<()> {
        plan.add_inputs(&self.files);
        self.lines.iter().try_for_each(|line| line.plan(plan))
    }
}

impl Line {
    pub(super) fn plan(&self, plan: &mut FilePlan) -> Result<()> {
        located(plan_command(&self.command, plan), &self.location)
    }
}

fn plan_command(command: &ScriptCommand, plan: &mut FilePlan) -> Result<()> {
    match command {
        ScriptCommand::Step(Step::Open(path) | Step::Insert(path) | Step::Cartridge(path)) => {
            plan.add_software(path)
        }
        ScriptCommand::Memory(
            MemoryCommand::Load(path, _) | MemoryCommand::ExpectFile(path, _),
        ) => plan.add_input(path),
        ScriptCommand::Expect(Expectation::File(_, path)) => plan.add_expected(path),
        ScriptCommand::Export(path) => plan.add_export(path, OutputKind::named(path))?,
        ScriptCommand::Memory(MemoryCommand::Save(path, _, count)) => {
            plan.add_export(path, OutputKind::Memory((*count).into()))?
        }
        ScriptCommand::Attempt(_, command) => plan_command(command, plan)?,
        _ => {}
    }
    Ok(())
}
