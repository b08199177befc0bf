//! Writing in a folder one instance at a time.

use std::fs::File;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

const LOCK_FILE: &str = ".ts2068.lock";
/// Far longer than any write takes. Only a program that has been stopped keeps a lock so long.
const TIMEOUT: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_millis(2);

fn wait_for_turn(start: Instant) -> Result<()> {
    ensure!(
        start.elapsed() < TIMEOUT,
        "another program keeps its folder locked"
    );
    thread::sleep(RETRY);
    Ok(())
}

/// Where nothing can be locked, this gives no lock and the write goes ahead.
#[cfg(not(windows))]
pub fn lock(folder: &Path) -> Result<Option<File>> {
    use std::fs::TryLockError;

    // NFS locks no folders.
    let lock_file = || {
        File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(folder.join(LOCK_FILE))
    };
    let candidates = [File::open(folder)]
        .into_iter()
        .chain(std::iter::once_with(lock_file));
    let start = Instant::now();
    for file in candidates.flatten() {
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(file)),
                Err(TryLockError::WouldBlock) => wait_for_turn(start)?,
                Err(TryLockError::Error(_)) => break,
            }
        }
    }
    Ok(None)
}

/// Windows locks no folders. The lock is a file that nobody else may open, and that goes when it is closed.
#[cfg(windows)]
pub fn lock(folder: &Path) -> Result<Option<File>> {
    use std::io::ErrorKind;
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    /// A file that is being deleted gives the same error as a folder that may not be written.
    const LONGEST_DELETION: Duration = Duration::from_millis(500);

    let mut options = File::options();
    options.create(true).write(true).truncate(false);
    options
        .share_mode(0)
        .custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let start = Instant::now();
    let mut last_held = start;
    loop {
        match options.open(folder.join(LOCK_FILE)) {
            Ok(file) => return Ok(Some(file)),
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
                last_held = Instant::now();
            }
            Err(error)
                if error.kind() == ErrorKind::PermissionDenied
                    && last_held.elapsed() < LONGEST_DELETION => {}
            Err(_) => return Ok(None),
        }
        wait_for_turn(start)?;
    }
}
