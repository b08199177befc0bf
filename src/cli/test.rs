//! `test`: a line for each script, the story of each failure, and the reports.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::{env, thread};

use anyhow::Result;

use super::args::TestArguments;
use super::{BAD_INPUT, EXPECTATION_FAILED, file_use};
use crate::host::DISK;
use crate::host::console::{self, print_line, tell};
use crate::printable::{printable, with_slashes};
use crate::script::suite::{self, OUTPUT_FOLDER, Outcome, Suite, html, junit};
use crate::script::{SyntaxPolicy, Updates};

pub fn test(arguments: &TestArguments) -> Result<ExitCode> {
    let mut scripts = suite::find(&arguments.paths)?;
    let default_page = arguments.output.join("report.html");
    let page = arguments.html.as_ref().unwrap_or(&default_page);
    let symbols = DISK.read_symbols(&arguments.symbols.files)?;
    let plan = file_use::plan_test(arguments, &scripts, &symbols, page)?;
    let suite = Suite {
        setup: arguments.setup.read()?,
        output: arguments.output.clone(),
        symbols,
        syntax: SyntaxPolicy::new(arguments.syntax.strict),
        profiles_lines: arguments.coverage.is_wanted(),
        profiles_labels: arguments.coverage.profile,
        updates: arguments.update.then(|| Arc::new(Updates::new(plan))),
        threads: arguments
            .jobs
            .or(thread::available_parallelism().ok())
            .unwrap_or(NonZeroUsize::MIN),
    };
    let found = scripts.len();
    let is_wanted = |script: &PathBuf| {
        let name = with_slashes(script.display());
        let mut filters = arguments.filter.iter();
        arguments.filter.is_empty() || filters.any(|text| name.contains(&with_slashes(text)))
    };
    scripts.retain(is_wanted);

    let is_output_new = !arguments.output.exists();
    let mut outcomes = suite.run(&scripts, print_outcome)?;
    let profiles = outcomes
        .iter_mut()
        .map(|outcome| std::mem::take(&mut outcome.profiles));
    arguments.coverage.report(profiles)?;
    if !outcomes.is_empty() {
        print_line(format_args!("\n{}", suite::summary(&outcomes)))?;
    }
    if let Some(path) = &arguments.junit {
        // GitLab names the project's folder, in case a job has changed to another.
        let project =
            env::var_os("CI_PROJECT_DIR").map_or_else(env::current_dir, std::path::absolute)?;
        DISK.write(path, junit::write(&outcomes, &project).as_bytes())?;
    }
    let has_failed = outcomes.iter().any(|outcome| outcome.failure.is_some());
    // A report of an earlier failure must not outlive it.
    if arguments.html.is_some() || has_failed || page.exists() {
        DISK.write(page, html::write(&outcomes).as_bytes())?;
        if has_failed {
            print_line(format_args!("report: {}", printable(page.display())))?;
        }
    }
    // A folder that the user has named or made may be meant for version control.
    if is_output_new && arguments.output == Path::new(OUTPUT_FOLDER) && arguments.output.is_dir() {
        DISK.write(&arguments.output.join(".gitignore"), b"*\n")?;
    }

    if outcomes.is_empty() {
        let paths: Vec<String> = arguments
            .paths
            .iter()
            .map(|path| path.display().to_string())
            .collect();
        let paths = paths.join(", ");
        match found {
            0 => tell(format_args!("there is no *.script file in {paths}")),
            _ => tell(format_args!("no script in {paths} passes --filter")),
        }
    }
    Ok(if outcomes.iter().any(Outcome::is_error) {
        BAD_INPUT.into()
    } else if has_failed || outcomes.is_empty() {
        EXPECTATION_FAILED.into()
    } else {
        ExitCode::SUCCESS
    })
}

fn print_outcome(outcome: &Outcome) -> Result<()> {
    print_line(format_args!("{:6} {}", outcome.verdict(), outcome.name))?;
    for change in &outcome.changes {
        print_line(format_args!("       {}", printable(change)))?;
    }
    if let Some(message) = outcome.message() {
        tell(message);
    }
    let details = outcome.details();
    if !details.is_empty() {
        console::show(&details);
    }
    Ok(())
}
