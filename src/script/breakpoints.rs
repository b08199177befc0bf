//! The commands that set breakpoints, and run to them.

use anyhow::{Result, bail, ensure};

use super::UNTIL_FRAMES;
use super::run::ScriptRun;
use crate::debugger::breakpoint::{Breakpoint, BreakpointKind};
use crate::machine::Keys;
use crate::notation::scanner::Scanner;
use crate::printable::printable;

const KINDS: &str = "line, variable, address, read, write, port or error";

pub enum BreakpointCommand {
    Add(Box<Breakpoint>),
    StopOnErrors(bool),
    List,
    RemoveAll,
    /// These two have the breakpoint's number in the list, from 1.
    Remove(usize),
    Enable(usize, bool),
    /// These two have the most frames to run.
    Continue(u32),
    UntilBreak(u32),
}

fn parse_breakpoint(scanner: &mut Scanner) -> Result<Breakpoint> {
    let kind = match scanner.word(KINDS)?.to_ascii_lowercase().as_str() {
        "line" => BreakpointKind::Line,
        "variable" => BreakpointKind::Change,
        "address" => BreakpointKind::Address,
        "read" => BreakpointKind::Read,
        "write" => BreakpointKind::Write,
        "port" => BreakpointKind::Port,
        other => bail!("`{other}` is not {KINDS}"),
    };
    let mut place = scanner.word("the breakpoint's place")?.to_string();
    let mut has_condition = scanner.takes("if");
    if matches!(kind, BreakpointKind::Read | BreakpointKind::Write)
        && !has_condition
        && !scanner.rest().is_empty()
    {
        scanner.takes("to");
        place = format!("{place} to {}", scanner.word("the last address")?);
        has_condition = scanner.takes("if");
    }
    let condition = if has_condition {
        scanner.take_rest()
    } else {
        ""
    };
    ensure!(
        !has_condition || !condition.is_empty(),
        "a condition is missing"
    );
    Breakpoint::parse(kind, &place, condition, scanner.symbols())
}

fn parse_number(scanner: &mut Scanner) -> Result<usize> {
    Ok(scanner.number("a breakpoint's number", 1..=u32::MAX)? as usize)
}

impl BreakpointCommand {
    /// Gives nothing if `name` is some other command.
    pub fn parse(name: &str, scanner: &mut Scanner) -> Result<Option<Self>> {
        Ok(Some(match name {
            "break" if scanner.takes("error") => Self::StopOnErrors(true),
            "break" => Self::Add(parse_breakpoint(scanner)?.into()),
            "breakpoints" => Self::List,
            "unbreak" if scanner.rest().is_empty() => Self::RemoveAll,
            "unbreak" if scanner.takes("error") => Self::StopOnErrors(false),
            "unbreak" => Self::Remove(parse_number(scanner)?),
            "enable" | "disable" => Self::Enable(parse_number(scanner)?, name == "enable"),
            "continue" => Self::Continue(scanner.optional(UNTIL_FRAMES, Scanner::frames)?),
            "until-break" => Self::UntilBreak(scanner.optional(UNTIL_FRAMES, Scanner::frames)?),
            _ => return Ok(None),
        }))
    }

    /// Whether it only changes the list of breakpoints, which outlasts a restart.
    pub fn is_setting(&self) -> bool {
        !matches!(self, Self::List | Self::Continue(_) | Self::UntilBreak(_))
    }

    pub fn execute(&self, run: &mut ScriptRun) -> Result<()> {
        let count = run.operator().debugger().breakpoints().entries().len();
        let debugger = run.operator_mut().debugger_mut();
        match *self {
            Self::Add(ref breakpoint) => run.operator_mut().add_breakpoint((**breakpoint).clone()),
            Self::StopOnErrors(stops) => debugger.set_stops_on_errors(stops),
            Self::List => return list(run),
            Self::RemoveAll => {
                *debugger.breakpoints_mut() = Default::default();
                debugger.set_stops_on_errors(false);
            }
            Self::Remove(number) | Self::Enable(number, _) if number > count => {
                bail!("there is no breakpoint {number}; `breakpoints` lists them")
            }
            Self::Remove(number) => debugger.breakpoints_mut().remove(number - 1),
            Self::Enable(number, is_enabled) => debugger
                .breakpoints_mut()
                .set_enabled(number - 1, is_enabled),
            Self::UntilBreak(_) if debugger.is_at_breakpoint() => {}
            Self::Continue(limit) | Self::UntilBreak(limit) => {
                // A breakpoint ends the command from within. The first frame may be the rest of one.
                run.hold(Keys::NONE, limit.saturating_add(1))?;
                return run
                    .driver
                    .fail(format!("no breakpoint was reached within {limit} frames"));
            }
        }
        Ok(())
    }
}

fn list(run: &mut ScriptRun) -> Result<()> {
    let debugger = run.operator().debugger();
    let mut rows = Vec::new();
    for (entry, number) in debugger.breakpoints().entries().iter().zip(1..) {
        let state = if entry.is_enabled { "" } else { ", disabled" };
        rows.push(printable(format_args!(
            "{number}: {} (hits: {}{state})",
            entry.breakpoint, entry.hits
        )));
    }
    rows.extend(
        debugger
            .stops_on_errors()
            .then(|| "error: any BASIC error".into()),
    );
    rows.iter().try_for_each(|row| run.print(row))
}
