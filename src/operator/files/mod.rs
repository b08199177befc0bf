//! Reading and writing the user's files, with errors that name them.

mod replacing;
mod rom;

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result};

use crate::formats::limits;
use replacing::{lock_folder_of, replace};

pub use rom::read_rom;

/// An I/O error in plain words, without the system's error number. It keeps its kind.
pub fn cause(error: io::Error) -> anyhow::Error {
    let mut text = error.to_string();
    // `tempfile` adds the name of its own file, and Windows a full stop.
    for addition in [" at path ", " (os error"] {
        text.truncate(text.find(addition).unwrap_or(text.len()));
    }
    let mut text = text.trim_end_matches('.').to_string();
    text.get_mut(..1).map(str::make_ascii_lowercase);
    io::Error::new(error.kind(), text).into()
}

pub fn failure_to_print(error: io::Error) -> anyhow::Error {
    cause(error).context("cannot write to standard output")
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_within(path, limits::of_file)
}

/// `limit` is given the start of the file.
pub fn read_within(path: &Path, limit: impl Fn(&[u8]) -> usize) -> Result<Vec<u8>> {
    File::open(path)
        .and_then(|file| limits::read(file, limit))
        .map_err(cause)
        .with_context(|| format!("{}: cannot read it", path.display()))
}

/// Replaces a file in one step, so that it is only ever the old one or the new one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes)
        .map_err(cause)
        .with_context(|| format!("{}: cannot write it", path.display()))
}

/// Replaces a file by what `change` makes of it, while other instances wait to do the same.
/// A file that is missing, or is a device, counts as empty.
pub fn update(path: &Path, change: impl FnOnce(Vec<u8>) -> Result<Vec<u8>>) -> Result<()> {
    let _lock =
        lock_folder_of(path).with_context(|| format!("{}: cannot write it", path.display()))?;
    let bytes = if path.is_file() {
        read(path)?
    } else {
        Vec::new()
    };
    write(
        path,
        &change(bytes).with_context(|| path.display().to_string())?,
    )
}

pub fn write_with_folder(path: &Path, bytes: &[u8]) -> Result<()> {
    // If the folder cannot be made, writing says why.
    let _ = path.parent().map(fs::create_dir_all);
    write(path, bytes)
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}
