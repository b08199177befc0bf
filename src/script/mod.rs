//! Scripts: what a person would do at the machine, and what they expect to see.

mod breakpoints;
mod commands;
mod coverage;
mod driver;
mod error_policy;
mod expectations;
mod expected_files;
mod failure;
mod file_use;
mod inspection;
mod live;
mod machine_code;
mod masks;
mod memory;
mod mismatch;
mod parse;
mod picture_text;
mod pitch_detector;
mod run;
mod runner;
mod stillness;
pub mod suite;
mod syntax_policy;
mod transcript;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use crate::debugger::Goal;
use crate::host::pico_bridge::PicoAddress;
use crate::machine::Keys;
use crate::media::symbols::Symbols;
use crate::notation::{InputEvent, Step, UNTIL_FRAMES};
use breakpoints::BreakpointCommand;
use inspection::Inspection;
use machine_code::CodeCommand;
use masks::Region;
use memory::MemoryCommand;

pub use coverage::{Coverage, hottest_labels};
pub use expected_files::Updates;
pub use failure::FailedExpectation;
pub use live::LiveRunner;
pub use runner::Runner;
pub use syntax_policy::SyntaxPolicy;

/// A script that has been checked whole.
pub struct Script {
    lines: Vec<Line>,
    /// Its own file, and those that it includes or takes symbols from.
    files: Vec<PathBuf>,
}

struct Line {
    /// Where the command was written, for messages. One that is typed at a prompt has no location.
    location: String,
    source: Source,
    command: ScriptCommand,
}

/// A command as it was written.
#[derive(Clone, Default)]
struct Source {
    text: String,
    /// Where in the text a file is named, and that file's path from the current folder.
    file: Option<(Range<usize>, PathBuf)>,
}

fn located<T>(result: anyhow::Result<T>, location: &str) -> anyhow::Result<T> {
    match result {
        Err(error) if !location.is_empty() => Err(error.context(location.to_string())),
        result => result,
    }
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
    Text,
    Frames,
    Export(PathBuf),
    Mask(Region),
    Unmask,
    /// Plugs the TS-Pico in, with its host at this address, or pulls it out.
    TsPico(Option<PicoAddress>),
    Expect(Expectation),
    Inspect(Inspection),
    InspectCode(CodeCommand),
    Memory(MemoryCommand),
    Breakpoints(BreakpointCommand),
    /// Runs until machine code reaches `goal`. `failure` says what has not happened after `limit` frames.
    UntilCode {
        goal: Goal,
        limit: u32,
        failure: String,
    },
    /// The script runs as in the shell, where no command can know what follows it.
    Live,
    /// A command that is given so many turns, and whose failure does not count.
    Attempt(u32, Box<ScriptCommand>),
    /// All the symbols that are known from here on.
    Symbols(Arc<Symbols>),
}

enum Expectation {
    /// `until`, or with no frames to wait `expect`.
    OnScreen {
        text: String,
        limit: Option<u32>,
    },
    Absent(String),
    /// With the most frames to wait.
    Still(u32),
    Silence(u32),
    Sound(u32),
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
    /// An SCR file.
    ScreenMemory,
    ScreenText,
    PaperPicture,
    PaperText,
    SavedTape,
}
