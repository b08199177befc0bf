//! Running the lines that a person or a program has given: script commands, and the shell's own.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::help;
use crate::host::console;
use crate::message::Message;
use crate::notation::scanner::Scanner;
use crate::script::{LiveRunner, Script};

/// Stops at the first line that fails, and names it if there are several.
pub fn run(
    live: &mut LiveRunner,
    text: &str,
    output: &mut dyn Write,
    warn: &mut dyn FnMut(&Message),
) -> Result<()> {
    let lines: Vec<&str> = text.trim_end().lines().map(str::trim).collect();
    if lines.len() <= 1 {
        return run_line(live, text.trim(), output, warn);
    }
    for (line, number) in lines.into_iter().zip(1..) {
        let name = line.split_whitespace().next().unwrap_or_default();
        run_line(live, line, output, warn).with_context(|| format!("command {number} ({name})"))?;
    }
    Ok(())
}

fn run_line(
    live: &mut LiveRunner,
    line: &str,
    output: &mut dyn Write,
    warn: &mut dyn FnMut(&Message),
) -> Result<()> {
    let symbols = live.operator().debugger().symbols().clone();
    let mut scanner = Scanner::new(line, Path::new(""), &symbols);
    if scanner.takes("help") {
        writeln!(output, "{}", help::about(scanner.rest())?).map_err(console::stdout_error)
    } else if scanner.takes("save-script") {
        live.save(&scanner.path()?, warn)
    } else {
        live.run(
            &Script::from_text(line, |_| String::new(), &symbols)?,
            output,
            warn,
        )
    }
}
