//! Reading and writing the user's files, with errors that name them.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::builtin;
use crate::formats::MAX_FILE_SIZE;
use crate::machine::Rom;

/// An I/O error in plain words, without the system's error number.
pub fn cause(error: io::Error) -> anyhow::Error {
    let text = error.to_string();
    anyhow!(
        text.split(" (os error")
            .next()
            .unwrap_or(&text)
            .split(" at path ")
            .next()
            .unwrap_or(&text)
            .to_lowercase()
    )
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let limit = MAX_FILE_SIZE;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(cause)
        .with_context(|| format!("{}: cannot read it", path.display()))?;
    ensure!(
        bytes.len() as u64 <= limit,
        "{}: the file is over {} MB",
        path.display(),
        limit >> 20
    );
    Ok(bytes)
}

/// Replaces a file in one step, so that it is only ever the old one or the new one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes)
        .map_err(cause)
        .with_context(|| format!("{}: cannot write it", path.display()))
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
    // Replace what a link points to, not the link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new()
        .prefix(".ts2068-")
        .make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    file.as_file().sync_all()?;
    file.persist(&path)?;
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
