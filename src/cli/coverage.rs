//! `--coverage`, `--profile` and `--lcov`.

use anyhow::Result;

use super::args::CoverageArguments;
use crate::host::DISK;
use crate::host::console::{print_line, tell};
use crate::operator::debugger::profile::Profile;
use crate::script::Coverage;

impl CoverageArguments {
    pub fn is_wanted(&self) -> bool {
        self.coverage || self.profile || self.lcov.is_some()
    }

    pub fn report(&self, profiles: Vec<Profile>) -> Result<()> {
        let coverage = Coverage::of(profiles);
        if let Some(path) = &self.lcov {
            let lcov = coverage.lcov();
            if lcov.is_empty() {
                tell(format_args!(
                    "warning: {} is empty, since no program came from a .bas file",
                    path.display()
                ));
            }
            DISK.write(path, lcov.as_bytes())?;
        }
        let tables = [
            self.coverage.then(|| coverage.table()),
            self.profile.then(|| coverage.hottest()),
        ];
        tables
            .into_iter()
            .flatten()
            .flatten()
            .try_for_each(print_line)
    }
}
