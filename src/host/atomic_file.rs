//! Putting a new file in the place of an old one, in one step and one instance at a time.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf, Prefix};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::NamedTempFile;

use super::folder_lock;
use crate::storage::Draft;

const MOST_LINKS: usize = 40;
const LONGEST_READ: Duration = Duration::from_secs(3);
const PERSIST_RETRY: Duration = Duration::from_millis(10);

/// Starts a temporary file beside `path`, which takes its place when it is committed.
pub fn create(path: &Path) -> io::Result<Draft> {
    let existing = fs::metadata(path).ok();
    let is_special = |metadata: &fs::Metadata| !metadata.is_file();
    if existing.as_ref().is_some_and(is_special) || is_windows_device(path) {
        // A device or pipe cannot be replaced.
        return create_in_place(path);
    }
    let permissions = existing.map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "the file is read-only",
        ));
    }
    if permissions.is_some() {
        // Renaming needs only permission to write in the folder, and the file may be another user's.
        File::options().write(true).open(path)?;
    }
    let (folder, path) = follow_links(path)?;
    let temporary = tempfile::Builder::new()
        .prefix(".ts2068-")
        .make_in(&folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        // FAT and some network shares have no permissions, and refuse to set them.
        let _ = temporary.as_file().set_permissions(permissions);
    }
    Ok(Draft {
        sink: Box::new(temporary.as_file().try_clone()?),
        commit: Box::new(move || {
            temporary.as_file().sync_all()?;
            persist(temporary, &path)?;
            // The new name must outlast a power cut too. Not every system can sync a folder.
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
            Ok(())
        }),
    })
}

/// Windows replaces no file that is open, even for a moment, as by another instance or a virus scanner.
fn persist(mut temporary: NamedTempFile, path: &Path) -> io::Result<()> {
    let start = Instant::now();
    while let Err(failure) = temporary.persist(path) {
        let may_be_open = cfg!(windows) && failure.error.kind() == ErrorKind::PermissionDenied;
        if !may_be_open || start.elapsed() > LONGEST_READ {
            return Err(failure.error);
        }
        temporary = failure.file;
        thread::sleep(PERSIST_RETRY);
    }
    Ok(())
}

pub fn create_in_place(path: &Path) -> io::Result<Draft> {
    let is_nul = path
        .file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case("NUL"));
    Ok(Draft {
        sink: match (is_windows_device(path), is_nul) {
            (false, _) => Box::new(File::create(path)?),
            (true, true) => Box::new(io::empty()),
            (true, false) => return Err(io::Error::other("that name is a device's on Windows")),
        },
        commit: Box::new(|| Ok(())),
    })
}

/// The one name of a file, whichever path leads to it. The file and its folder need not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    let resolved = follow_links(path).map(|(_, path)| {
        let with_real_start = path.ancestors().skip(1).find_map(|folder| {
            Some(
                folder
                    .canonicalize()
                    .ok()?
                    .join(path.strip_prefix(folder).ok()?),
            )
        });
        with_real_start.unwrap_or(path)
    });
    resolved.unwrap_or_else(|_| path.to_path_buf())
}

/// Locks the folder, since a lock on the file would be lost when the file is replaced.
pub fn lock_folder_of(path: &Path) -> Result<Option<File>> {
    follow_links(path).map_or(Ok(None), |(folder, _)| folder_lock::lock(&folder))
}

/// Whether Windows takes the path for a device, as it does `NUL`, and before Windows 11 `aux.png`.
pub fn is_windows_device(path: &Path) -> bool {
    let whole = std::path::absolute(path).unwrap_or_default();
    matches!(
        whole.components().next(),
        Some(Component::Prefix(prefix)) if matches!(prefix.kind(), Prefix::DeviceNS(_))
    )
}

/// The folder and the path of the file that `path` links to. The file need not exist yet.
fn follow_links(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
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
