//! Scripts: what a person would do at the machine, and what they expect to see.

mod parse;
mod run;

use std::path::PathBuf;

use crate::machine::Keys;

pub use run::Unmet;

/// A script that has been checked whole.
pub struct Script {
    lines: Vec<Line>,
}

struct Line {
    /// Where the command was written, for messages.
    place: String,
    command: Command,
}

enum Command {
    Open(PathBuf),
    Wait(u32),
    Until { text: String, limit: u32 },
    Key { keys: Keys, frames: u32 },
    Type(Vec<u8>),
    Poke { address: u16, bytes: Vec<u8> },
    Peek { address: u16, count: u32 },
    Reset,
    Text,
    Frames,
    Export(PathBuf),
    Expect(String),
    ExpectScreenshot(PathBuf),
}
