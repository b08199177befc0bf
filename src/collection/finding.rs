//! What was learnt about one program. Nothing in it depends on the name of the program's file.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::firmware::rom;
use crate::machine::picture::Picture;
use crate::media::{Setup, SpectrumMode};
use crate::printable::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Runs,
    /// With a BASIC error.
    Stops,
    NeedsRom,
    Damaged,
    /// There is nothing to start.
    Data,
    Unsupported,
}

impl Verdict {
    pub const ALL: [Self; 6] = [
        Self::Runs,
        Self::Stops,
        Self::NeedsRom,
        Self::Damaged,
        Self::Data,
        Self::Unsupported,
    ];

    /// As a site or the library shows it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Runs => "Runs",
            Self::Stops => "Stops with an error",
            Self::NeedsRom => "Needs the original ROM",
            Self::Damaged => "Damaged",
            Self::Data => "Data",
            Self::Unsupported => "Not emulated",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Runs => "runs",
            Self::Stops => "stops",
            Self::NeedsRom => "needs-rom",
            Self::Damaged => "damaged",
            Self::Data => "data",
            Self::Unsupported => "unsupported",
        }
    }
}

/// What a launch must say of Spectrum mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LaunchMode {
    /// Nothing, so that a sign which shows later in the game can still bring Spectrum mode.
    #[default]
    Plain,
    Spectrum,
    /// The program is taken for a Spectrum's, but runs only on a 2068.
    NoSpectrum,
}

impl LaunchMode {
    /// With the built-in firmware.
    pub fn setup(self) -> Setup {
        self.applied_to(rom::built_in().into())
    }

    pub fn applied_to(self, plain: Setup) -> Setup {
        match self {
            Self::Plain => plain,
            Self::Spectrum => plain.for_spectrum(),
            Self::NoSpectrum => Setup {
                spectrum_mode: SpectrumMode::Off,
                ..plain
            },
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Finding {
    pub verdict: Verdict,
    pub reason: String,
    /// The program's name on its tape or disk.
    pub name: Option<String>,
    /// The text of the `Choice` that starts it, unless it is the only program.
    pub choice: Option<String>,
    /// The program and the programs that it loads as its parts, as indices into the catalogue.
    pub files: Vec<usize>,
    pub mode: LaunchMode,
    pub is_spectrum: bool,
    /// Whether a machine could be started with it at all.
    pub can_start: bool,
    /// What is wrong with the tape or disk as a whole.
    pub damage: Option<String>,
    /// The same for the same program, on any medium.
    pub fingerprint: Option<u64>,
    /// All that were run to learn this.
    pub frames: u32,
    #[serde(skip)]
    pub picture: Option<Picture>,
}

impl Finding {
    pub fn new(verdict: Verdict, reason: impl Display) -> Self {
        Self {
            verdict,
            reason: printable(reason),
            name: None,
            choice: None,
            files: Vec::new(),
            mode: LaunchMode::Plain,
            is_spectrum: false,
            can_start: false,
            damage: None,
            fingerprint: None,
            frames: 0,
            picture: None,
        }
    }
}

/// The first line of a message about the file `source`, made to read well beside that name.
pub(super) fn without_name(message: impl Display, source: &str) -> String {
    let text = message.to_string();
    let line = text.lines().next().unwrap_or_default();
    let names = [source.to_string(), printable(source)];
    let Some(rest) = names.iter().find_map(|name| line.strip_prefix(name)) else {
        return line.into();
    };
    match rest.strip_prefix(':') {
        Some(cause) if cause.starts_with(' ') => cause.trim_start().into(),
        Some(place) => format!("row {place}"),
        None => format!("it{rest}"),
    }
}
