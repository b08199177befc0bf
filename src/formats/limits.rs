//! The limits on the size of files, and reading within them. `docs/formats.md` lists the limits.

use std::io::{self, ErrorKind, Read};

use super::signatures;
use crate::basic;

pub const MB: usize = 1 << 20;
/// The limit for a listing or the settings file.
pub const TEXT: usize = basic::MAX_LISTING_SIZE;
pub const WEB_PAGE: usize = 16 * MB;
pub const FILE: usize = 128 * MB;
/// The limit for an outermost archive, for all that is unpacked from it, and for a recording held in memory.
pub const LARGE_FILE: usize = 1024 * MB;

/// A buffer grows in steps within these bounds, since doubling it could allocate twice the limit.
const MIN_STEP: usize = 1 << 16;
const MAX_STEP: usize = 16 * MB;

/// The limit for a file that starts with these bytes.
pub fn of_file(start: &[u8]) -> usize {
    let is_archive = start.starts_with(signatures::ZIP) || start.starts_with(signatures::GZIP);
    if is_archive {
        LARGE_FILE
    } else {
        of_archive_member(start)
    }
}

/// The limit for a file within an archive. A nested archive gets no extra room, because a huge zip
/// would take twice its size to open.
pub fn of_archive_member(start: &[u8]) -> usize {
    if signatures::is_recording(start) {
        LARGE_FILE
    } else {
        FILE
    }
}

pub fn exceeded(limit: usize) -> io::Error {
    let cause = format!("it is over the limit of {} MB", limit / MB);
    io::Error::new(ErrorKind::FileTooLarge, cause)
}

/// Appends the rest of `source` to `bytes`, which keep what was read before any error. `limit` is
/// called with the bytes so far.
pub fn read_into(
    bytes: &mut Vec<u8>,
    mut source: impl Read,
    limit: impl Fn(&[u8]) -> usize,
) -> io::Result<()> {
    loop {
        let step = bytes.len().clamp(MIN_STEP, MAX_STEP);
        bytes.try_reserve_exact(step)?;
        let count = source.by_ref().take(step as u64).read_to_end(bytes)?;
        if bytes.len() > limit(bytes) {
            return Err(exceeded(limit(bytes)));
        }
        if count < step {
            return Ok(());
        }
    }
}

pub fn read(source: impl Read, limit: impl Fn(&[u8]) -> usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    read_into(&mut bytes, source, limit).map(|()| bytes)
}
