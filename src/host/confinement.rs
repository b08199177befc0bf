//! Keeping the whole process to the files beneath one folder. [`super::Disk`] checks every path here.

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use super::atomic_file::resolve;
use crate::storage::online;

/// The folder, with every link followed.
static ROOT: OnceLock<PathBuf> = OnceLock::new();

/// There is no way back.
pub fn confine_to_current_folder() -> io::Result<()> {
    let folder = Path::new(".").canonicalize()?;
    ROOT.get_or_init(|| folder);
    Ok(())
}

fn refusal(reason: &str) -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, reason)
}

/// Fails if the process is confined, and `path` is anything but an ordinary file or folder within
/// its folder. The file need not exist yet.
pub fn check(path: &Path) -> io::Result<()> {
    let Some(root) = ROOT.get() else {
        return Ok(());
    };
    if path
        .iter()
        .any(|name| name.to_string_lossy().starts_with(online::PREFIX))
    {
        return Err(refusal("the server does not use the online archive"));
    }
    let outside = || refusal("it is outside the folder in which the server was started");
    let (here, path) = (
        std::path::absolute(".")?,
        std::path::absolute(Path::new(".").join(path))?,
    );
    // On Windows, merely looking at a path on another computer would connect to it.
    if path.components().next() != here.components().next() {
        return Err(outside());
    }
    let real = path.canonicalize().unwrap_or_else(|_| resolve(&path));
    // A `..` that is left follows a missing folder, and would lead anywhere once that was made.
    if !real.starts_with(root) || real.components().any(|part| part == Component::ParentDir) {
        return Err(outside());
    }
    match real.metadata() {
        // A pipe would keep the server waiting.
        Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => {
            Err(refusal("it is not an ordinary file"))
        }
        _ => Ok(()),
    }
}

/// Fails if the process is confined.
pub fn check_network() -> io::Result<()> {
    match ROOT.get() {
        Some(_) => Err(refusal("the server opens no network connection")),
        None => Ok(()),
    }
}
