//! Splits a stored program into lines and statements, up to any damage in it.

use super::detokenizer::{self, Escaping};
use super::number::{NUMBER_MARK, NUMBER_SIZE};
use super::program;
use super::tokens::{DATA, DEF_FN, REM, THEN};
use crate::dialect::Dialect;

#[derive(Clone, PartialEq, Eq)]
pub struct ProgramLine {
    pub number: u16,
    /// The text of each statement. The machine counts them from 1.
    pub statements: Vec<String>,
    /// The line has more than remarks, DATA and DEF FN, which need never be run.
    pub is_code: bool,
}

#[derive(Default)]
pub struct Lines {
    pub lines: Vec<ProgramLine>,
    /// The offset in the program of the first bytes that are not a line.
    pub damage: Option<usize>,
}

impl ProgramLine {
    pub fn text(&self) -> String {
        self.statements.join(" ")
    }
}

/// A statement ends with a colon or THEN.
pub fn statements(text: &[u8]) -> Vec<&[u8]> {
    let (mut statements, mut start, mut at, mut is_in_string) = (Vec::new(), 0, 0, false);
    while let Some(&code) = text.get(at) {
        at += 1;
        match code {
            b'"' => is_in_string ^= true,
            _ if is_in_string => {}
            REM => break,
            NUMBER_MARK => at += NUMBER_SIZE,
            b':' | THEN => statements.push(&text[std::mem::replace(&mut start, at)..at]),
            _ => {}
        }
    }
    statements.push(&text[start..]);
    statements
}

pub fn lines(program: &[u8], dialect: Dialect) -> Lines {
    let (mut read, mut offset) = (Lines::default(), 0);
    for line in program::split(program) {
        let (Some(number), true) = (line.number(), line.is_complete) else {
            read.damage = Some(offset);
            break;
        };
        let parts = statements(line.text());
        let is_code = |part: &&[u8]| {
            !matches!(
                part.trim_ascii_start(),
                [] | [b':' | REM | DATA | DEF_FN, ..]
            )
        };
        read.lines.push(ProgramLine {
            number,
            statements: parts
                .iter()
                .map(|part| detokenizer::line(part, Escaping::Minimal, dialect))
                .collect(),
            is_code: parts.iter().any(is_code),
        });
        offset += line.bytes.len();
    }
    read
}
