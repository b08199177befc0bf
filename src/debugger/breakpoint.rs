//! One breakpoint: what a person typed, and what that means.

use std::fmt;

use anyhow::{Context, Result, ensure};

use super::condition::{Condition, Language};
use crate::basic::LAST_LINE;
use crate::basic::reference::Reference;
use crate::machine::AccessTrap;
use crate::media::symbols::Symbols;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BreakpointKind {
    Line,
    Change,
    Address,
    Read,
    Write,
    Port,
}

impl BreakpointKind {
    /// The words before the place, as in "stopped at a write to score".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Change => "a change of",
            Self::Address => "address",
            Self::Read => "a read of",
            Self::Write => "a write to",
            Self::Port => "port",
        }
    }

    pub fn language(self) -> Language {
        match self {
            Self::Line | Self::Change => Language::Basic,
            _ => Language::MachineCode,
        }
    }
}

#[derive(Clone, PartialEq)]
pub enum Trigger {
    /// The line's first statement is about to run.
    Line(u16),
    /// The last statement has given the variable another value.
    Change(Reference),
    /// The instruction there is about to run.
    Address(u16),
    Access(AccessTrap),
}

/// Reads one address, or a range such as `score to score+1`.
pub fn address_range(text: &str, symbols: &Symbols) -> Result<(u16, u16)> {
    let (first, last) = match text.to_ascii_lowercase().find(" to ") {
        Some(at) => (&text[..at], &text[at + " to ".len()..]),
        None => (text, text),
    };
    let range = (symbols.address(first)?, symbols.address(last)?);
    ensure!(range.0 <= range.1, "the range {text} ends before it starts");
    Ok(range)
}

#[derive(Clone, PartialEq)]
pub struct Breakpoint {
    pub kind: BreakpointKind,
    /// The place and the condition as they were typed, so that a label can be looked up again
    /// after an assembler has moved it.
    pub place: String,
    pub condition_text: String,
    pub trigger: Trigger,
    pub(super) condition: Option<Condition>,
}

impl Breakpoint {
    /// `condition` may be empty.
    pub fn parse(
        kind: BreakpointKind,
        place: &str,
        condition: &str,
        symbols: &Symbols,
    ) -> Result<Self> {
        let (place, condition) = (place.trim(), condition.trim());
        let trigger = match kind {
            BreakpointKind::Line => {
                let line = place.parse().ok().filter(|&line| line <= LAST_LINE);
                Trigger::Line(
                    line.with_context(|| format!("`{place}` is not a line from 0 to {LAST_LINE}"))?,
                )
            }
            BreakpointKind::Change => Trigger::Change(Reference::parse(place)?),
            BreakpointKind::Address => Trigger::Address(symbols.address(place)?),
            BreakpointKind::Read => {
                let (first, last) = address_range(place, symbols)?;
                Trigger::Access(AccessTrap::Read(first, last))
            }
            BreakpointKind::Write => {
                let (first, last) = address_range(place, symbols)?;
                Trigger::Access(AccessTrap::Write(first, last))
            }
            BreakpointKind::Port => Trigger::Access(AccessTrap::Port(symbols.value(
                place,
                "a port",
                u16::MAX,
            )?)),
        };
        let parse = || Condition::parse(condition, kind.language(), symbols);
        Ok(Self {
            kind,
            place: place.into(),
            condition_text: condition.into(),
            trigger,
            condition: (!condition.is_empty()).then(parse).transpose()?,
        })
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.kind.phrase(), self.place)?;
        match self.condition {
            Some(_) => write!(formatter, " if {}", self.condition_text),
            None => Ok(()),
        }
    }
}
