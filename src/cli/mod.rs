//! The commands, their messages and their exit status.

mod args;
mod coverage;
mod extract;
mod file_commands;
mod file_use;
mod info;
mod install;
mod list;
mod live;
mod machine_commands;
mod search;
mod setup;
mod survey;
mod test;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::basic::ListingErrors;
use crate::host::console::{self, print_last, tell};
use crate::script::FailedExpectation;
use args::{Arguments, Command};

const EXPECTATION_FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
/// What a shell gives for a program that SIGPIPE has ended.
const CLOSED_PIPE: u8 = 141;

/// Does what the process's arguments ask, as the `ts2068` binary does.
pub fn main() -> ExitCode {
    dispatch(Arguments::parse_from(args::words())).unwrap_or_else(|error| report_error(&error))
}

fn report_error(error: &anyhow::Error) -> ExitCode {
    if console::is_closed_pipe(error) {
        // Whoever was reading has left, so nobody wants a message. But the work is not finished.
        return ExitCode::from(CLOSED_PIPE);
    }
    if let Some(errors) = error.downcast_ref::<ListingErrors>() {
        for [message, row, caret] in errors.diagnostics() {
            tell(message);
            console::show(&[format!("    {row}"), format!("    {caret}")]);
        }
        return ExitCode::from(BAD_INPUT);
    }
    tell(format_args!("{error:#}"));
    let Some(failed_expectation) = error.downcast_ref::<FailedExpectation>() else {
        return ExitCode::from(BAD_INPUT);
    };
    console::show(
        &[
            &failed_expectation.screen[..],
            &failed_expectation.differing_rows,
        ]
        .concat(),
    );
    ExitCode::from(EXPECTATION_FAILED)
}

fn dispatch(arguments: Arguments) -> Result<ExitCode> {
    let done = match arguments.command {
        None => {
            let played = machine_commands::play(&arguments);
            #[cfg(all(windows, feature = "window"))]
            if let Err(error) = &played {
                crate::desktop::show_failure(error);
            }
            played
        }
        Some(Command::Run(arguments)) => machine_commands::run(&arguments),
        Some(Command::Test(arguments)) => return test::test(&arguments),
        Some(Command::Shell(arguments)) => live::shell(&arguments),
        Some(Command::Mcp(arguments)) => live::mcp(&arguments),
        Some(Command::Tokenize(arguments)) => file_commands::tokenize(&arguments),
        Some(Command::List {
            file,
            program,
            all,
            dialect,
        }) => list::list(&file, program, all, dialect.dialect()),
        Some(Command::Extract {
            file,
            output,
            dialect,
        }) => extract::extract(&file, &output, dialect.dialect()),
        Some(Command::Info { files, json }) => return info::info(&files, json),
        Some(Command::Survey(arguments)) => survey::survey(&arguments),
        Some(Command::Publish(arguments)) => survey::publish(&arguments),
        Some(Command::Convert { input, output }) => file_commands::convert(&input, &output),
        Some(Command::Firmware { output, spectrum }) => file_commands::firmware(&output, spectrum),
        Some(Command::Search { words }) => search::search(&words),
        Some(Command::Install { into }) => install::install(into),
        Some(Command::Completions { shell }) => print_last(install::completions(shell)),
        Some(Command::Man) => print_last(&install::manual()?[0].1),
        #[cfg(feature = "compare")]
        Some(Command::Compare(comparison)) => crate::compare::run(&comparison),
    };
    done.map(|()| ExitCode::SUCCESS)
}
