//! BASIC's state, from the documented system variables. Any of it may be corrupt.

use std::fmt;

use anyhow::{Context, Result, ensure};

use crate::basic::LAST_LINE;
use crate::basic::reference::{Reference, Value};
use crate::basic::statements::{self, ProgramLine};
use crate::basic::system::{
    ARSFLG, BASIC_AROS, E_LINE, ERR_NR, ERR_SP, PPC, PROG, SHOWS_MESSAGE, SUBPPC, TV_FLAG, VARS,
};
use crate::basic::variables::{Variable, Variables};
use crate::dialect::Dialect;
use crate::firmware::rom;
use crate::formats::cartridge;
use crate::machine::{Machine, is_rom};

/// The high byte of the word that lies under the GO SUB stack.
const GO_SUB_END: u8 = 0x3E;
/// The line number that a GO SUB in a typed command returns to.
const TYPED_COMMAND: u16 = 0xFFFE;
const GO_SUB_SIZE: u16 = 3;
/// More nested GO SUBs than the ROM has room for.
const MOST_GO_SUBS: u16 = 200;
/// The reports of STOP and BREAK, which a user asks for, are not errors.
const DELIBERATE_REPORTS: [char; 4] = ['9', 'D', 'H', 'L'];
const REPORT_CODES: u32 = 36;
/// OpenSE sets this bit of ERR_NR once it has printed a report.
const OPENSE_PRINTED: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statement {
    pub line: u16,
    pub number: u8,
}

impl Statement {
    pub fn running(machine: &Machine) -> Self {
        Self {
            line: machine.peek_word(PPC),
            number: machine.peek(SUBPPC),
        }
    }
}

/// Shown as in an error report, where a typed command is line 0.
impl fmt::Display for Statement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}:{}",
            if self.line <= LAST_LINE { self.line } else { 0 },
            self.number
        )
    }
}

/// The code of the error that the system variables say is on the screen.
pub fn error_code(machine: &Machine) -> Option<char> {
    let mut number = machine.peek(ERR_NR).wrapping_add(1);
    if number == 0 || machine.peek(TV_FLAG) & SHOWS_MESSAGE == 0 {
        return None;
    }
    if number > OPENSE_PRINTED && rom::runs_opense(machine) {
        number -= OPENSE_PRINTED;
    }
    let code = char::from_digit(number.into(), REPORT_CODES)?.to_ascii_uppercase();
    (!DELIBERATE_REPORTS.contains(&code)).then_some(code)
}

/// `offset` is that of the first bad byte after `start`, if there is one.
fn damage(what: &str, start: u16, offset: Option<usize>) -> Option<String> {
    let address = usize::from(start) + offset?;
    Some(format!("{what} corrupt from address {address}"))
}

/// Whether BASIC takes its lines from a cartridge, and not from RAM.
pub fn runs_cartridge(machine: &Machine) -> bool {
    machine.has_cartridge()
        && machine.dialect() == Dialect::Timex
        && machine.peek(ARSFLG) & BASIC_AROS != 0
}

/// The lines that BASIC runs, as they are stored in RAM or in a cartridge.
pub struct StoredProgram {
    start: u16,
    pub bytes: Vec<u8>,
}

impl StoredProgram {
    /// A cartridge's program also counts while RAM has none, as before the ROM has started.
    pub fn of(machine: &Machine) -> Result<Self> {
        let in_ram = Area::between(machine, "the program", [PROG, VARS]);
        if (runs_cartridge(machine) || !in_ram.as_ref().is_ok_and(|area| !area.bytes.is_empty()))
            && let Some((start, bytes)) = cartridge::basic_program(&machine.cartridge())
        {
            return Ok(Self { start, bytes });
        }
        in_ram.map(|area| Self {
            start: area.start,
            bytes: area.bytes.into(),
        })
    }

    /// The lines that can be read, and what is wrong with the rest.
    pub fn lines(&self, dialect: Dialect) -> (Vec<ProgramLine>, Option<String>) {
        let read = statements::lines(&self.bytes, dialect);
        (
            read.lines,
            damage("the program is", self.start, read.damage),
        )
    }
}

/// The memory between two pointers.
pub struct Area<'a> {
    start: u16,
    pub bytes: &'a [u8],
}

impl<'a> Area<'a> {
    fn between(machine: &'a Machine, what: &str, pointers: [u16; 2]) -> Result<Self> {
        let [start, end] = pointers.map(|pointer| machine.peek_word(pointer));
        ensure!(
            !is_rom(start) && start <= end,
            "{what} cannot be found: the system variables have it from {start} to {end}"
        );
        Ok(Self {
            start,
            bytes: &machine.memory()[start.into()..end.into()],
        })
    }

    pub fn of_variables(machine: &'a Machine) -> Result<Self> {
        Self::between(machine, "the variables' area", [VARS, E_LINE])
    }

    /// The variables that can be read, and what is wrong with the rest.
    pub fn variables(&self) -> (Variables<'_>, Option<String>) {
        let read = Variables::read(self.bytes);
        let damage = damage("the variables are", self.start, read.damage);
        (read, damage)
    }

    /// The variable that `reference` names, and the bytes of it that the subscripts select.
    pub fn select(&self, reference: &Reference) -> Result<(Variable<'a>, &'a [u8])> {
        let missing = || format!("there is no variable {}", reference.name);
        let variable = reference
            .find(self.bytes)
            .with_context(|| self.variables().1.unwrap_or_else(missing))?;
        let bytes = variable.select(reference.subscripts());
        Ok((
            variable,
            bytes.with_context(|| format!("the subscripts do not fit {}", variable.title()))?,
        ))
    }

    /// Where a part of the area's bytes is in memory.
    pub fn address_of(&self, part: &[u8]) -> u16 {
        self.start + (part.as_ptr().addr() - self.bytes.as_ptr().addr()) as u16
    }
}

/// The values of a variable or of part of an array: numbers as PRINT shows them, strings in quotes.
pub fn values(machine: &Machine, reference: &Reference) -> Result<Vec<String>> {
    let (variable, _) = Area::of_variables(machine)?.select(reference)?;
    Ok(variable
        .values(reference.subscripts())
        .into_iter()
        .flatten()
        .collect())
}

/// The bytes that hold those values, if there is such a variable.
pub fn bytes_of<'a>(machine: &'a Machine, reference: &Reference) -> Option<&'a [u8]> {
    let area = Area::of_variables(machine).ok()?;
    reference.find(area.bytes)?.select(reference.subscripts())
}

/// The first of those values.
pub fn value(machine: &Machine, reference: &Reference) -> Option<Value> {
    Value::read(bytes_of(machine, reference)?, reference.is_string())
}

/// The GO SUB stack lies under the address that an error returns to. While Sinclair's editor runs,
/// that address has the earlier value of ERR_SP under it instead.
fn go_sub_stack(machine: &Machine) -> u16 {
    let mut top = machine.peek_word(ERR_SP).wrapping_add(2);
    while (top..TYPED_COMMAND).contains(&machine.peek_word(top)) {
        top = machine.peek_word(top) + 2;
    }
    top
}

/// The GO SUB statements that have yet to be returned to, the latest first.
pub fn go_subs(machine: &Machine) -> Result<Vec<Statement>> {
    let top = go_sub_stack(machine);
    let places = (0..MOST_GO_SUBS).map(|depth| top.wrapping_add(depth * GO_SUB_SIZE));
    let calls: Vec<Statement> = places
        .take_while(|place| machine.peek(place.wrapping_add(1)) != GO_SUB_END)
        .map(|place| Statement {
            line: machine.peek_word(place),
            number: machine.peek(place.wrapping_add(2)).wrapping_sub(1),
        })
        .collect();
    ensure!(
        calls.len() < MOST_GO_SUBS.into(),
        "the GO SUB stack at address {top} has no end"
    );
    Ok(calls)
}

pub fn go_sub_depth(machine: &Machine) -> usize {
    go_subs(machine).map_or(0, |calls| calls.len())
}
