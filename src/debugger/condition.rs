//! A breakpoint's condition: comparisons, joined by `and` and `or`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use anyhow::{Context, Result, ensure};

use super::basic_state;
use super::registers::Register;
use crate::basic::reference::{Reference, Value};
use crate::machine::Machine;
use crate::media::symbols::{self, Symbols};

/// Each sign comes before any that is a part of it.
const SIGNS: [(&str, &[Ordering]); 8] = [
    ("<>", &[Less, Greater]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// Whether a name such as `a` is a variable of BASIC, or a register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Basic,
    MachineCode,
}

#[derive(Clone, PartialEq)]
enum Operand {
    Literal(Value),
    Variable(Reference),
    Register(Register),
    /// The byte at an address, and the byte that a register points to.
    Peek(u16),
    PeekAt(Register),
}

#[derive(Clone, PartialEq)]
struct ValueComparison {
    operands: [Operand; 2],
    holds_if: &'static [Ordering],
}

/// A condition holds if every comparison of any one group does.
#[derive(Clone, PartialEq)]
pub struct Condition(Vec<Vec<ValueComparison>>);

/// Splits `text` at each `separator` that is outside quotes, in either case.
fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start, lower) = (Vec::new(), 0, text.to_ascii_lowercase());
    for (at, _) in lower.match_indices(separator) {
        if text[..at].matches('"').count().is_multiple_of(2) {
            parts.push(text[start..at].trim());
            start = at + separator.len();
        }
    }
    parts.push(text[start..].trim());
    parts
}

impl Operand {
    fn parse(text: &str, language: Language, symbols: &Symbols) -> Result<Self> {
        let number = |number: u32| Self::Literal(Value::Number(number.into()));
        let in_brackets = |text: &str| Some(text.strip_prefix('(')?.strip_suffix(')')?.to_string());
        let address = match split(text, "peek ")[..] {
            ["", address] => in_brackets(address).or(Some(address.into())),
            _ => in_brackets(text),
        };
        if let Some(address) = address {
            return match Register::named(address.trim()) {
                Ok(pointer) if language == Language::MachineCode => Ok(Self::PeekAt(pointer)),
                _ => symbols.address(&address).map(Self::Peek),
            };
        }
        if let Some(literal) = symbols::number(text)
            .map(number)
            .or(Value::parse(text).ok().map(Self::Literal))
        {
            return Ok(literal);
        }
        match (language, Register::named(text)) {
            (Language::Basic, _) => Reference::parse(text).map(Self::Variable),
            (_, Ok(register)) => Ok(Self::Register(register)),
            _ => symbols
                .value(text, "a register or a number", u16::MAX)
                .map(|value| number(value.into())),
        }
    }

    fn is_string(&self) -> bool {
        match self {
            Self::Variable(reference) => reference.is_string(),
            other => matches!(other, Self::Literal(Value::Text(_))),
        }
    }

    /// A variable that does not exist has none.
    fn value(&self, machine: &Machine) -> Option<Value> {
        Some(Value::Number(match self {
            Self::Literal(value) => return Some(value.clone()),
            Self::Variable(reference) => return basic_state::value(machine, reference),
            Self::Register(register) => register.get(machine).into(),
            Self::Peek(address) => machine.peek(*address).into(),
            Self::PeekAt(register) => machine.peek(register.get(machine)).into(),
        }))
    }
}

impl ValueComparison {
    fn parse(text: &str, language: Language, symbols: &Symbols) -> Result<Self> {
        let sides =
            |&(sign, holds_if)| Some((<[&str; 2]>::try_from(split(text, sign)).ok()?, holds_if));
        let (sides, holds_if) = SIGNS
            .iter()
            .find_map(sides)
            .with_context(|| format!("`{text}` is not a comparison, such as a=3 or b>=10"))?;
        ensure!(!sides.contains(&""), "`{text}` lacks one of its sides");
        let [left, right] = sides.map(|side| Operand::parse(side, language, symbols));
        let operands = [left?, right?];
        ensure!(
            operands[0].is_string() == operands[1].is_string(),
            "`{text}` compares a string with a number"
        );
        Ok(Self { operands, holds_if })
    }

    fn holds(&self, machine: &Machine) -> bool {
        let [left, right] = self
            .operands
            .each_ref()
            .map(|operand| operand.value(machine));
        let order = left
            .zip(right)
            .and_then(|(left, right)| left.partial_cmp(&right));
        order.is_some_and(|order| self.holds_if.contains(&order))
    }
}

impl Condition {
    pub fn parse(text: &str, language: Language, symbols: &Symbols) -> Result<Self> {
        let comparison = |text| ValueComparison::parse(text, language, symbols);
        let group = |text| split(text, " and ").into_iter().map(comparison).collect();
        let groups: Result<_> = split(text, " or ").into_iter().map(group).collect();
        groups.map(Self)
    }

    pub fn holds(&self, machine: &Machine) -> bool {
        let holds = |comparison: &ValueComparison| comparison.holds(machine);
        self.0.iter().any(|group| group.iter().all(holds))
    }
}
