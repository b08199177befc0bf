//! An expectation that failed, with what there is to look at.

use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::host::DISK;
use crate::machine::picture::SCREEN_COLUMNS;

/// As against a script or file that is at fault.
#[derive(Debug, Default, Error)]
#[error("{cause}")]
pub struct FailedExpectation {
    pub cause: String,
    /// The screen at the time, as text.
    pub screen: Vec<String>,
    /// For a picture: each row of text that differs, as expected and then as it is.
    pub differing_rows: Vec<String>,
    pub artifacts: Vec<Artifact>,
}

#[derive(Clone, Debug)]
pub struct Artifact {
    pub role: ArtifactRole,
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArtifactRole {
    Expected,
    Actual,
    Difference,
}

impl ArtifactRole {
    pub fn name(self) -> &'static str {
        match self {
            Self::Expected => "expected",
            Self::Actual => "actual",
            Self::Difference => "difference",
        }
    }

    fn path(self, stem: &Path, extension: &str) -> PathBuf {
        let mut name = stem.as_os_str().to_os_string();
        name.push(format!("-{}.{extension}", self.name()));
        name.into()
    }
}

impl FailedExpectation {
    /// The screen in a frame, and under it any rows that differ.
    pub fn framed_screen(&self) -> Vec<String> {
        let widths = self.screen.iter().map(|row| row.chars().count());
        let width = widths
            .max()
            .unwrap_or(0)
            .max(1)
            .next_multiple_of(SCREEN_COLUMNS);
        let edge = || [format!("  +{}+", "-".repeat(width))];
        let rows = self.screen.iter().map(|row| format!("  |{row:width$}|"));
        let framed = edge().into_iter().chain(rows).chain(edge());
        framed.chain(self.differing_rows.iter().cloned()).collect()
    }

    /// Writes `STEM-actual.png` and the like, and gives a line about each.
    pub fn write_artifacts(&self, stem: &Path) -> Vec<String> {
        let write = |artifact: &Artifact| {
            let path = artifact.role.path(stem, artifact.extension);
            match DISK.write(&path, &artifact.bytes) {
                Ok(()) => format!("{}: {}", artifact.role.name(), path.display()),
                Err(error) => format!("{error:#}"),
            }
        };
        self.artifacts
            .iter()
            .filter(|artifact| artifact.role != ArtifactRole::Expected)
            .map(write)
            .collect()
    }

    /// The pictures that [`Self::write_artifacts`] writes, with the one that says most first.
    pub fn picture_paths(&self, stem: &Path) -> Vec<PathBuf> {
        let is_written = |artifact: &&Artifact| {
            artifact.role != ArtifactRole::Expected && artifact.extension == "png"
        };
        let pictures = self.artifacts.iter().rev().filter(is_written);
        pictures
            .map(|picture| picture.role.path(stem, picture.extension))
            .collect()
    }

    /// The files that a failure may write.
    pub fn artifact_paths(stem: &Path) -> [PathBuf; 5] {
        let kinds = [
            (ArtifactRole::Difference, "png"),
            (ArtifactRole::Actual, "png"),
            (ArtifactRole::Actual, "txt"),
            (ArtifactRole::Actual, "tap"),
            (ArtifactRole::Actual, "scr"),
        ];
        kinds.map(|(role, extension)| role.path(stem, extension))
    }
}
