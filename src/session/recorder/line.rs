//! One line of a recorded script.

use std::fmt;

use super::cue::Cue;
use crate::formats::snapshot::named_rom::RomName;
use crate::notation::{Check, InputEvent, Step};
use crate::printable::printable;

#[derive(Clone, PartialEq)]
pub enum RecordedLine {
    Input(InputEvent),
    Step(Step),
    Check(Check),
    /// A script cannot choose a ROM, so a comment names it.
    OtherRom(RomName),
}

pub struct TimedLine {
    /// The number of frames that were played before the line.
    pub frame: u64,
    pub line: RecordedLine,
    /// What came on the screen since the line before.
    pub cue: Option<Cue>,
}

impl fmt::Display for RecordedLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(event) => event.fmt(formatter),
            Self::Step(step) => step.fmt(formatter),
            Self::Check(check) => writeln!(formatter, "{check}"),
            Self::OtherRom(name) => {
                write!(
                    formatter,
                    "# This was played with {}, which --rom must give.",
                    printable(name)
                )
            }
        }
    }
}
