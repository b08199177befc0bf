//! What the operator has to tell.

use std::fmt;
use std::path::PathBuf;

use super::report::ErrorReport;

/// Something that the user should be told.
pub enum Notice {
    Saved {
        name: Option<String>,
        path: PathBuf,
    },
    /// Where the picture of the paper is.
    Printed(PathBuf),
    Stopped(ErrorReport),
    Warning(String),
    /// Something asked for could not be done. The machine carries on.
    Failure(anyhow::Error),
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Saved {
                name: Some(name),
                path,
            } => write!(formatter, "saved \"{name}\" to {}", path.display()),
            Self::Saved { name: None, path } => write!(formatter, "saved to {}", path.display()),
            Self::Printed(path) => write!(formatter, "printed to {}", path.display()),
            Self::Stopped(report) => report.fmt(formatter),
            Self::Warning(text) => write!(formatter, "warning: {text}"),
            Self::Failure(error) => write!(formatter, "{error:#}"),
        }
    }
}
