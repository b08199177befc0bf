//! What the user should be told about a running machine and its files.

use std::fmt;
use std::path::PathBuf;

use crate::operator::diagnostics::report::ErrorReport;

pub enum Notice {
    Saved {
        name: Option<String>,
        /// The tape that it was added to, besides being stored.
        path: Option<PathBuf>,
    },
    /// The printer's paper has been written to this PNG.
    Printed(PathBuf),
    BasicError(ErrorReport),
    Warning(String),
    Info(String),
    /// A warning or an error has said so already, so this is only for offering Spectrum mode.
    MadeForSpectrum,
    /// The name of a file that a LOAD has taken.
    FoundInSaves(String),
    ShowCatalogue,
    /// A file could not be written. The machine carries on.
    Failure(anyhow::Error),
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Saved { name, path } => {
                let name = name
                    .as_ref()
                    .map(|name| format!(" \"{name}\""))
                    .unwrap_or_default();
                match path {
                    Some(path) => write!(formatter, "saved{name} to {}", path.display()),
                    None => write!(formatter, "saved{name} in My files"),
                }
            }
            Self::Printed(path) => write!(formatter, "printed to {}", path.display()),
            Self::BasicError(report) => report.fmt(formatter),
            Self::Warning(text) => write!(formatter, "warning: {text}"),
            Self::Info(text) => formatter.write_str(text),
            Self::MadeForSpectrum => formatter.write_str("the program was made for a Spectrum"),
            Self::FoundInSaves(name) => {
                write!(formatter, "loading the newest \"{name}\" from your saves")
            }
            Self::ShowCatalogue => formatter.write_str("pick a program from the catalogue"),
            Self::Failure(error) => write!(formatter, "{error:#}"),
        }
    }
}
