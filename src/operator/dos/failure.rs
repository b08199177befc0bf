//! Why a DOS statement has failed: a report for the program, and a message for the user.

use std::fmt;

use crate::basic::{to_text, tokens};
use crate::debugger::basic_state::Statement;

/// A failure, as the user is told of it.
#[derive(Clone, PartialEq, Eq)]
pub struct DosError {
    statement: Statement,
    cause: String,
    /// A real DOS would have done what was asked, and the emulator cannot.
    pub is_unserved: bool,
    /// The file is on the disk, but cannot be used.
    pub is_damage: bool,
}

impl fmt::Display for DosError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "at {}, {}", self.statement, self.cause)
    }
}

pub enum Failure {
    Nonsense,
    OutOfRange,
    NoVariable,
    BadName(Vec<u8>),
    NotFound(Vec<u8>),
    /// The file's name, and what is wrong with it.
    Unusable(Vec<u8>, String),
    /// The statement or call, in words.
    Unserved(String),
}

impl Failure {
    /// `statement` starts with a keyword.
    pub fn unserved(statement: &[u8]) -> Self {
        let keyword = tokens::spelling(statement.first().copied().unwrap_or_default());
        Self::Unserved(match statement {
            [_, mark @ (b'/' | b'*'), ..] => format!("{keyword} {}", char::from(*mark)),
            _ => keyword.to_string(),
        })
    }

    /// The code of the report with which BASIC stops.
    pub fn report(&self) -> char {
        match self {
            Self::NoVariable => '2',
            Self::OutOfRange => 'B',
            Self::Nonsense => 'C',
            Self::BadName(_) | Self::NotFound(_) => 'F',
            Self::Unserved(_) => 'J',
            Self::Unusable(..) => 'R',
        }
    }

    /// What the report alone would not tell.
    pub fn error_in(&self, statement: Statement) -> Option<DosError> {
        let cause = match self {
            Self::Nonsense | Self::OutOfRange | Self::NoVariable => return None,
            Self::BadName(name) => {
                format!("\"{}\" is no name for a file on this disk", to_text(name))
            }
            Self::NotFound(name) => format!("the disk has no \"{}\" of that type", to_text(name)),
            Self::Unusable(name, cause) => format!("\"{}\" {cause}", to_text(name)),
            Self::Unserved(what) => format!("the DOS's {what} is not emulated"),
        };
        Some(DosError {
            statement,
            cause,
            is_unserved: matches!(self, Self::Unserved(_)),
            is_damage: matches!(self, Self::Unusable(..)),
        })
    }
}
