//! Scripts: what a person would do at the machine, and what they expect to see.

mod commands;
mod coverage;
mod driver;
mod error_policy;
mod expectations;
mod expected_files;
mod failure;
mod file_use;
mod inspection;
mod machine_code;
mod masks;
mod mismatch;
mod parse;
mod picture_text;
mod pitch_detector;
mod run;
mod runner;
mod stillness;
pub mod suite;
mod syntax_policy;

use std::path::PathBuf;
use std::sync::Arc;

use crate::debugger::registers::Register;
use crate::machine::Keys;
use crate::media::symbols::Symbols;
use crate::notation::{InputEvent, Step, UNTIL_FRAMES};
use inspection::Inspection;
use masks::Region;

pub use coverage::{Coverage, hottest_labels};
pub use expected_files::Updates;
pub use failure::FailedExpectation;
pub use runner::Runner;
pub use syntax_policy::SyntaxPolicy;

/// A script that has been checked whole.
pub struct Script {
    lines: Vec<Line>,
    /// Its own file, and those that it includes or takes symbols from.
    files: Vec<PathBuf>,
}

struct Line {
    /// Where the command was written, for messages.
    location: String,
    command: ScriptCommand,
}

enum ScriptCommand {
    Input(InputEvent),
    /// Its files are found already.
    Step(Step),
    Key {
        keys: Keys,
        frames: u32,
    },
    Type(Vec<u8>),
    Peek {
        address: u16,
        count: u32,
    },
    Text,
    Frames,
    Export(PathBuf),
    Mask(Region),
    Unmask,
    Expect(Expectation),
    Inspect(Inspection),
    InspectCode(CodeCommand),
    /// All the symbols that are known from here on.
    Symbols(Arc<Symbols>),
}

/// A command that looks inside machine code.
enum CodeCommand {
    UntilAddress {
        address: u16,
        written: String,
        limit: u32,
    },
    UntilReturn(u32),
    PrintRegisters,
    PrintRegister(Register),
    ExpectRegister(Register, u16),
    SetRegister(Register, u16),
    MarkTime,
    PrintTStates,
    /// The fewest and the most.
    ExpectTStates(u32, u32),
}

enum Expectation {
    /// `until`, or with no frames to wait `expect`.
    OnScreen {
        text: String,
        limit: Option<u32>,
    },
    Memory {
        address: u16,
        bytes: Vec<u8>,
    },
    /// With the most frames to wait.
    Still(u32),
    Silence(u32),
    Pitch {
        hertz: u32,
        limit: u32,
    },
    Printed(String),
    Saved(String),
    File(ExpectedKind, PathBuf),
}

/// What an expected file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ExpectedKind {
    Screenshot,
    ScreenText,
    PaperPicture,
    PaperText,
    SavedTape,
}
