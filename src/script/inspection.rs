//! The commands that look inside BASIC.

use anyhow::{Context, Result, ensure};

use super::UNTIL_FRAMES;
use super::run::ScriptRun;
use crate::basic::reference::Reference;
use crate::basic::variables::Variable;
use crate::basic::{self, LAST_LINE};
use crate::debugger::basic_state::{self, Area, Statement, StoredProgram};
use crate::debugger::edit::Edit;
use crate::debugger::{DebugMode, Goal};
use crate::notation::scanner::Scanner;

/// `variables` shows so many of an array's values.
const VALUES_SHOWN: usize = 32;

pub enum Inspection {
    Print(Reference),
    Expect {
        reference: Reference,
        written: String,
        values: String,
    },
    UntilLine {
        line: u16,
        limit: u32,
    },
    Set(Edit),
    Step(u32),
    StepOver,
    StepOut,
    StepBack(u32),
    Where,
    /// The first and the last line.
    List(u16, u16),
    Variables,
    Trace(bool),
}

/// The values as `variable` would print them.
fn parse_values(scanner: &mut Scanner) -> Result<String> {
    ensure!(!scanner.rest().is_empty(), "a value is missing");
    let mut values = Vec::new();
    while !scanner.rest().is_empty() {
        values.push(if scanner.rest().starts_with('"') {
            format!("\"{}\"", scanner.maybe_empty_text()?.replace('"', "\"\""))
        } else {
            let word = scanner.word("a value")?;
            let number = word.parse().ok().filter(|number: &f64| number.is_finite());
            basic::format_number(
                number
                    .with_context(|| format!("`{word}` is not a number, or a string in quotes"))?,
            )
        });
    }
    Ok(values.join(" "))
}

fn parse_line(scanner: &mut Scanner) -> Result<u16> {
    Ok(scanner.number("a line", 0..=LAST_LINE.into())? as u16)
}

impl Inspection {
    /// Gives nothing if `name` is some other command.
    pub fn parse(name: &str, scanner: &mut Scanner) -> Result<Option<Self>> {
        Ok(Some(match name {
            "variable" => Self::Print(Reference::parse(scanner.word("a variable")?)?),
            "expect-variable" => {
                let written = scanner.word("a variable")?.to_string();
                Self::Expect {
                    reference: Reference::parse(&written)?,
                    written,
                    values: parse_values(scanner)?,
                }
            }
            "set-variable" => {
                let reference = Reference::parse(scanner.word("a variable")?)?;
                let value = match scanner.rest().starts_with('"') {
                    true => format!("\"{}\"", scanner.maybe_empty_text()?.replace('"', "\"\"")),
                    false => scanner.word("a value")?.into(),
                };
                Self::Set(Edit::of_variable(reference, &value)?)
            }
            "until-line" => Self::UntilLine {
                line: parse_line(scanner)?,
                limit: scanner.optional(UNTIL_FRAMES, Scanner::frames)?,
            },
            "step" => Self::Step(scanner.count_or(1)?),
            "step-over" => Self::StepOver,
            "step-out" => Self::StepOut,
            "step-back" => Self::StepBack(scanner.count_or(1)?),
            "variables" => Self::Variables,
            "where" => Self::Where,
            "list" => Self::List(
                scanner.optional(0, parse_line)?,
                scanner.optional(u16::MAX, parse_line)?,
            ),
            "trace" => {
                let word = scanner.word("on or off")?.to_ascii_lowercase();
                ensure!(word == "on" || word == "off", "`{word}` is not on or off");
                Self::Trace(word == "on")
            }
            _ => return Ok(None),
        }))
    }

    /// Whether it must see a program's very first statement.
    pub fn follows_statements(&self) -> bool {
        matches!(
            self,
            Self::UntilLine { .. }
                | Self::Step(_)
                | Self::StepOver
                | Self::StepOut
                | Self::Trace(_)
        )
    }

    pub fn execute(&self, run: &mut ScriptRun) -> Result<()> {
        let machine = run.operator().machine();
        match self {
            Self::Print(reference) => run.print(&read_values(run, reference)?),
            Self::Expect {
                reference,
                written,
                values,
            } => match read_values(run, reference)? {
                seen if seen == *values => Ok(()),
                seen => run
                    .driver
                    .fail(format!("{written} is {seen}, not {values}")),
            },
            Self::Set(edit) => {
                let edited = run.operator_mut().edit(edit);
                or_fail(run, edited)
            }
            Self::UntilLine { line, limit } => run.run_to(
                Goal::Line(*line),
                *limit,
                &format!("line {line} did not begin"),
            ),
            Self::Step(count) => (0..*count).try_for_each(|_| {
                run.run_to(
                    Goal::Statement,
                    UNTIL_FRAMES,
                    "another statement did not begin",
                )
            }),
            Self::StepOver => run.step_to(
                Goal::over_statement(machine),
                UNTIL_FRAMES,
                "another statement did not begin",
            ),
            Self::StepOut => match Goal::out_of_go_sub(machine) {
                Some(goal) => run.step_to(goal, UNTIL_FRAMES, "the GO SUB did not return"),
                None => run.driver.fail("no GO SUB is under way"),
            },
            Self::StepBack(count) => run.step_back(DebugMode::Statements, *count),
            Self::Variables => {
                let area = or_fail(run, Area::of_variables(machine))?;
                let (variables, damage) = area.variables();
                let rows: Vec<String> = variables.all.into_iter().map(summary).collect();
                rows.iter().try_for_each(|row| run.print(row))?;
                damage.map_or(Ok(()), |damage| run.driver.fail(damage))
            }
            Self::Where => {
                let calls = or_fail(run, basic_state::go_subs(machine))?;
                let stack: Vec<String> = [Statement::running(machine)]
                    .iter()
                    .chain(&calls)
                    .map(Statement::to_string)
                    .collect();
                run.print(&stack.join(" from "))
            }
            Self::List(first, last) => {
                let (lines, damage) =
                    or_fail(run, StoredProgram::of(machine))?.lines(machine.dialect());
                let mut wanted = lines
                    .iter()
                    .filter(|line| (*first..=*last).contains(&line.number));
                wanted.try_for_each(|line| {
                    run.print(&format!("{:4} {}", line.number, line.text()))
                })?;
                damage.map_or(Ok(()), |damage| run.driver.fail(damage))
            }
            Self::Trace(is_on) => {
                run.operator_mut()
                    .debugger_mut()
                    .tracer_mut()
                    .set_tracing(*is_on);
                Ok(())
            }
        }
    }
}

/// Such as `i = 2 (TO 9 STEP 1, in line 20)` or `d(3) = 1 0 0`.
fn summary(variable: Variable) -> String {
    let mut values = variable.values(&[]).into_iter().flatten();
    let mut words: Vec<String> = values.by_ref().take(VALUES_SHOWN).collect();
    words.extend(values.next().map(|_| "...".into()));
    words.extend(variable.looping().map(|looping| format!("({looping})")));
    format!("{} = {}", variable.title(), words.join(" "))
}

/// What is wrong in the machine fails the test; the script is not at fault.
fn or_fail<T>(run: &ScriptRun, read: Result<T>) -> Result<T> {
    read.or_else(|error| run.driver.fail(error.to_string()))
}

fn read_values(run: &ScriptRun, reference: &Reference) -> Result<String> {
    Ok(or_fail(
        run,
        basic_state::values(run.operator().machine(), reference),
    )?
    .join(" "))
}
