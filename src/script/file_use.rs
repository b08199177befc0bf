//! The files that a script reads and writes.

use anyhow::{Context, Result};

use super::{Expectation, Script, ScriptCommand};
use crate::host::file_plan::FilePlan;
use crate::notation::Step;

impl Script {
    /// Adds the script's files to `plan`. Fails if a command would overwrite one that must stay.
    pub fn plan(&self, plan: &mut FilePlan) -> Result<()> {
        plan.add_inputs(&self.files);
        for line in &self.lines {
            match &line.command {
                ScriptCommand::Step(
                    Step::Open(path) | Step::Insert(path) | Step::Cartridge(path),
                ) => plan.add_software(path),
                ScriptCommand::Expect(Expectation::File(_, path)) => plan.add_expected(path),
                ScriptCommand::Export(path) => plan
                    .add_export(path)
                    .with_context(|| line.location.clone())?,
                _ => {}
            }
        }
        Ok(())
    }
}
