//! `--coverage`, `--profile` and `--lcov`.

use anyhow::Result;

use super::args::CoverageArguments;
use crate::debugger::profile::Profiles;
use crate::host::DISK;
use crate::host::console::{print_line, tell};
use crate::script::{Coverage, hottest_labels};

impl CoverageArguments {
    pub fn is_wanted(&self) -> bool {
        self.coverage || self.profile || self.lcov.is_some()
    }

    pub fn report(&self, runs: impl IntoIterator<Item = Profiles>) -> Result<()> {
        self.tables(runs)?.into_iter().try_for_each(print_line)
    }

    /// Writes any LCOV file, and gives the lines to print.
    pub fn tables(&self, runs: impl IntoIterator<Item = Profiles>) -> Result<Vec<String>> {
        let (mut programs, mut labels) = (Vec::new(), Vec::new());
        for profiles in runs {
            programs.extend(profiles.programs);
            labels.extend(profiles.labels);
        }
        let coverage = Coverage::of(programs);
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
            self.profile.then(|| hottest_labels(labels)),
        ];
        Ok(tables.into_iter().flatten().flatten().collect())
    }
}
