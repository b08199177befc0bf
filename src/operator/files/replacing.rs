//! Putting a new file in the place of an old one, in one step and one instance at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

const MOST_LINKS: usize = 40;
const LOCK_FILE: &str = ".ts2068.lock";
/// Far longer than any write takes. Only a program that has been stopped keeps a lock so long.
const LOCK_PATIENCE: Duration = Duration::from_secs(10);
const LOCK_RETRY: Duration = Duration::from_millis(2);

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing
        .as_ref()
        .is_some_and(|metadata| !metadata.is_file())
    {
        // A device or pipe cannot be replaced.
        return fs::write(path, bytes);
    }
    let permissions = existing.map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "the file is read-only",
        ));
    }
    if permissions.is_some() {
        // Replacing asks only for leave to write in the folder, and the file may be another user's.
        File::options().write(true).open(path)?;
    }
    let (folder, path) = true_place(path)?;
    let mut file = tempfile::Builder::new()
        .prefix(".ts2068-")
        .make_in(&folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        // FAT and some shares keep none, and refuse to set them.
        let _ = file.as_file().set_permissions(permissions);
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    // The new name must outlast a power cut too. Not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// A lock on the file itself would be lost when that is replaced. Where nothing can be locked,
/// the write goes ahead without.
pub fn lock_folder_of(path: &Path) -> Result<Option<File>> {
    let Ok((folder, _)) = true_place(path) else {
        return Ok(None);
    };
    // Windows and NFS lock no folders.
    let lock_file = || {
        File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(folder.join(LOCK_FILE))
    };
    let candidates = [File::open(&folder)]
        .into_iter()
        .chain(std::iter::once_with(lock_file));
    let start = Instant::now();
    for file in candidates.flatten() {
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(file)),
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_RETRY),
                Err(TryLockError::Error(_)) => break,
            }
            ensure!(
                start.elapsed() < LOCK_PATIENCE,
                "another program keeps its folder locked"
            );
        }
    }
    Ok(None)
}

/// The folder and the path of the file itself, past any links, though it may not be there yet.
fn true_place(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let folder = path.parent().unwrap_or(&path).to_path_buf();
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok((folder, path)),
        }
    }
    Err(io::Error::other("it is a link that leads to itself"))
}
