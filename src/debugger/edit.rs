//! Changing a register, memory or a BASIC variable.

use anyhow::{Result, bail, ensure};

use super::basic_state::Area;
use super::condition::Language;
use super::moment::Moment;
use super::registers::Register;
use crate::basic::LAST_LINE;
use crate::basic::reference::{Reference, Value};
use crate::basic::system::{RAMTOP, STKEND, VARS};
use crate::machine::Machine;
use crate::media::symbols::Symbols;

/// The ROM keeps this much memory free.
const RESERVE: usize = 80;

#[derive(Clone, PartialEq)]
pub enum Edit {
    Register(Register, u16),
    Memory(u16, Vec<u8>),
    Variable(Reference, Value),
    Port(u16, u8),
}

impl Edit {
    /// Reads `total=5` or `n$="Bob"` for BASIC, and `hl=draw` or `(score)=1 2 3` for machine code.
    pub fn parse(text: &str, language: Language, symbols: &Symbols) -> Result<Self> {
        let Some((name, value)) = text.split_once('=') else {
            bail!("a name, `=` and a value are needed")
        };
        let (name, value) = (name.trim(), value.trim());
        if language == Language::Basic {
            return Self::of_variable(Reference::parse(name)?, value);
        }
        if let Ok(register) = Register::named(name) {
            return Ok(Self::Register(
                register,
                register.parse_value(value, symbols)?,
            ));
        }
        let address = symbols.address(name.trim_start_matches('(').trim_end_matches(')'))?;
        let byte = |word| Ok(symbols.value(word, "a byte", u8::MAX.into())? as u8);
        let words = value.split([' ', ',']).filter(|word| !word.is_empty());
        let bytes: Vec<u8> = words.map(byte).collect::<Result<_>>()?;
        ensure!(!bytes.is_empty(), "a byte is missing");
        Ok(Self::Memory(address, bytes))
    }

    pub fn of_variable(reference: Reference, value: &str) -> Result<Self> {
        let value = Value::parse(value)?;
        let needed = if reference.is_string() {
            "a string in quotes"
        } else {
            "a number"
        };
        ensure!(
            reference.is_string() == matches!(value, Value::Text(_)),
            "{} needs {needed}",
            reference.name
        );
        Ok(Self::Variable(reference, value))
    }

    /// On failure nothing is changed.
    pub fn apply(&self, machine: &mut Machine) -> Result<()> {
        match self {
            Self::Register(register, value) => register.set(machine, *value),
            Self::Memory(start, bytes) => {
                ensure!(
                    usize::from(*start) + bytes.len() <= 0x10000,
                    "the bytes run past address 65535"
                );
                let mut addresses = (*start..=u16::MAX).take(bytes.len());
                if let Some(address) = addresses.find(|&address| !machine.is_ram(address)) {
                    bail!("address 0x{address:04X} is in ROM, which cannot be changed");
                }
                machine.poke_bytes(*start, bytes);
            }
            Self::Variable(reference, value) => set_variable(machine, reference, value)?,
            Self::Port(port, value) => machine.write_port(*port, *value),
        }
        Ok(())
    }
}

fn set_variable(machine: &mut Machine, reference: &Reference, value: &Value) -> Result<()> {
    let area = Area::of_variables(machine)?;
    let (variable, old) = area.select(reference)?;
    let is_whole_string = variable.is_plain_string() && reference.subscripts.is_none();
    let (start, old_size) = (area.address_of(old), old.len());
    let count = variable
        .values(reference.subscripts())
        .map_or(0, Iterator::count);
    ensure!(
        count == 1,
        "{} has {count} values there; give the subscripts of one",
        variable.title()
    );
    let mut bytes = value.bytes();
    if is_whole_string && bytes.len() != old_size {
        resize(
            machine,
            start + old_size as u16,
            bytes.len() as isize - old_size as isize,
        )?;
        machine.poke_word(start - 2, bytes.len() as u16);
    } else {
        // As LET does, this pads or cuts a string to the length of its place in an array.
        bytes.resize(old_size, b' ');
    }
    machine.poke_bytes(start, &bytes);
    Ok(())
}

/// Moves everything from `start` to the top of the calculator's stack, and the pointers to it.
fn resize(machine: &mut Machine, start: u16, growth: isize) -> Result<()> {
    // Within a statement, the interpreter's registers and stack have pointers too.
    let statement = Moment::of(machine).statement;
    ensure!(
        statement.is_some_and(|statement| statement.line <= LAST_LINE),
        "a string can change its length only at the start of a statement; step to the next one"
    );
    let (end, sp) = (machine.peek_word(STKEND), machine.sp());
    // A Spectrum's stack is above the variables, and a 2068's is below the program.
    let ceiling = if sp > end {
        sp
    } else {
        machine.peek_word(RAMTOP)
    };
    ensure!(
        (usize::from(end) + RESERVE).saturating_add_signed(growth) <= ceiling.into() || growth < 0,
        "memory has no room for a string of that length"
    );
    let moved = |address: u16| address.wrapping_add(growth as u16);
    machine.poke_bytes(moved(start), &machine.peek_bytes(start..end));
    for variable in (VARS..=STKEND).step_by(2) {
        let pointer = machine.peek_word(variable);
        if (start..=end).contains(&pointer) {
            machine.poke_word(variable, moved(pointer));
        }
    }
    Ok(())
}
