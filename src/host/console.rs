//! Messages and progress on standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::printable::{plain_error, printable};

const SPINNER_INTERVAL: Duration = Duration::from_millis(200);

pub fn stdout_error(error: io::Error) -> anyhow::Error {
    plain_error(error).context("cannot write to standard output")
}

/// Whether whoever was reading the output has left.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

pub fn print_line(line: impl Display) -> Result<()> {
    writeln!(io::stdout(), "{line}").map_err(stdout_error)
}

/// For the last thing that a command does, so a reader who leaves early has had all they wanted.
pub fn print_last(text: impl AsRef<[u8]>) -> Result<()> {
    let mut output = io::stdout();
    match output
        .write_all(text.as_ref())
        .and_then(|()| output.flush())
    {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(stdout_error),
    }
}

/// Writes one message to standard error, after the program's name.
pub fn tell(message: impl Display) {
    show(&[format!("ts2068: {}", printable(message))]);
}

pub fn show(lines: &[String]) {
    // If standard error has gone there is nowhere left to say so.
    let _ = io::stderr().write_all((lines.join("\n") + "\n").as_bytes());
}

/// Shows what is being done and for how long, if standard error is a terminal.
pub fn with_spinner<T>(what: impl Display, work: impl FnOnce() -> T) -> T {
    let style =
        ProgressStyle::with_template("{spinner} {msg} ({elapsed})").expect("the template is valid");
    let spinner = ProgressBar::new_spinner()
        .with_style(style)
        .with_message(printable(what));
    spinner.enable_steady_tick(SPINNER_INTERVAL);
    let result = work();
    spinner.finish_and_clear();
    result
}

/// A bar for work on this many files, if standard error is a terminal. It goes when it is dropped.
pub fn progress(what: &'static str, files: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos} of {len} files, {eta} left");
    ProgressBar::new(files as u64)
        .with_style(style.expect("the template is valid"))
        .with_message(what)
        .with_finish(ProgressFinish::AndClear)
}
