//! Reading and writing the user's files, with errors that name them.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::builtin;
use crate::formats::limits;
use crate::machine::Rom;

const MOST_LINKS: usize = 40;
const LOCK_FILE: &str = ".ts2068.lock";
/// Far longer than any write takes. Only a program that has been stopped keeps a lock so long.
const LOCK_PATIENCE: Duration = Duration::from_secs(10);
const LOCK_RETRY: Duration = Duration::from_millis(2);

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

/// A lock on the file itself would be lost when that is replaced. Where nothing can be locked,
/// the write goes ahead without.
fn lock_folder_of(path: &Path) -> Result<Option<File>> {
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

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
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
    file.as_file_mut().write_all(bytes)?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    file.as_file().sync_all()?;
    file.persist(&path)?;
    // The new name must outlast a power cut too. Not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Reads a ROM from one file, or from its HOME and EXROM halves in either order.
/// HOME alone gets the built-in EXROM, and no file at all the built-in firmware.
pub fn read_rom(paths: &[PathBuf]) -> Result<Rom> {
    if paths.is_empty() {
        return Ok(Rom::new(builtin::FIRMWARE));
    }
    let mut parts: Vec<(&PathBuf, Vec<u8>)> = paths
        .iter()
        .map(|path| Ok((path, read(path)?)))
        .collect::<Result<_>>()?;
    if let [(path, home)] = &parts[..]
        && home.len() == Rom::HOME_SIZE
    {
        parts.push((path, builtin::FIRMWARE[Rom::HOME_SIZE..].to_vec()));
    }
    let sizes: &[(usize, &str)] = match parts.len() {
        1 => &[(Rom::SIZE, "a ROM with both halves")],
        2 => &[
            (Rom::HOME_SIZE, "the HOME half of a ROM"),
            (Rom::EXROM_SIZE, "the EXROM half of a ROM"),
        ],
        count => bail!("--rom is given {count} times; give one 24 KB image, or its two halves"),
    };
    if parts
        .iter()
        .map(|(_, bytes)| bytes.len())
        .eq([Rom::EXROM_SIZE, Rom::HOME_SIZE])
    {
        parts.reverse();
    }
    let mut image = Vec::new();
    for ((path, bytes), (size, what)) in parts.iter().zip(sizes) {
        ensure!(
            bytes.len() == *size,
            "{}: {what} is {size} bytes, but this is {}",
            path.display(),
            bytes.len()
        );
        image.extend(bytes);
    }
    Ok(Rom::new(image[..].try_into()?))
}
