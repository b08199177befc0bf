//! The online archive, and the copies that make it work offline.
//!
//! The index is fetched again once it is an hour old, and a tape whenever the index is newer than
//! its copy. An older copy serves only if the archive fails. A copy's file is named by a hash, so
//! no path from the index reaches the storage.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;

use anyhow::{Context, Error, Result, bail, ensure};
use thiserror::Error;

use super::Storage;
use crate::digest;
use crate::formats::archive_index::{self, Index, IndexRow, StartMethod};
use crate::formats::{Kind, identify, limits};
use crate::media::software::{Software, Target};

/// A file's name begins with this if it is a tape of the archive.
pub const PREFIX: &str = "archive:";
const INDEX_PATH: &str = "tspico-taps.txt.gz";
const INDEX_COPY: &str = "index";
const TAPE_COPY_EXTENSION: &str = "tape";
/// The archive's own limit is 64 KB.
const LARGEST_TAPE: usize = limits::MB;
const INDEX_LIFETIME: Duration = Duration::from_secs(3600);
const TIMEOUT: Duration = Duration::from_secs(30);
const TIMEOUT_WITH_COPY: Duration = Duration::from_secs(10);
const GONE_STATUSES: [u16; 2] = [404, 410];
const WITHDRAWN: &str = "the online archive does not have it. It may have been withdrawn";

pub struct Request {
    pub address: String,
    /// The client may stop reading once it has more than this many bytes.
    pub limit: usize,
    pub timeout: Duration,
}

#[derive(Debug, Error)]
pub enum FetchError {
    /// A browser cannot wait. Once this reference is dead, the same request gets its answer.
    #[error("the answer has not come yet")]
    Pending(Weak<()>),
    #[error("the server answered with error {0}")]
    Status(u16),
    #[error("the server took too long to answer")]
    Timeout,
    #[error("the server is out of reach")]
    Unreachable,
    #[error("{0}")]
    Other(String),
}

/// What a host must have to reach the archive.
pub trait ArchiveClient: Send + Sync {
    fn base_address(&self) -> String;
    fn cache_folder(&self) -> PathBuf;
    /// The time since 1970.
    fn date(&self) -> Duration;
    /// Follows redirects.
    fn get(&self, request: Request) -> Result<Vec<u8>, FetchError>;
}

/// The index as it was at one time.
pub struct DatedIndex {
    pub index: Index,
    date: Duration,
    /// Why this is an older copy, if it is.
    pub failure: Option<Error>,
}

pub struct OnlineArchive<'a> {
    storage: &'a dyn Storage,
    client: Arc<dyn ArchiveClient>,
    base_address: String,
    /// Each base address has a folder of its own.
    folder: PathBuf,
}

/// The path in the archive that a file's name stands for, if it stands for one.
pub fn path_in(name: &Path) -> Option<&str> {
    name.to_str()?.strip_prefix(PREFIX)
}

pub fn name_of(row: &IndexRow) -> String {
    format!("{PREFIX}{}", row.path)
}

/// What a browser is still waiting for, if that is all that is wrong.
pub fn awaited(error: &Error) -> Option<Weak<()>> {
    match error.downcast_ref()? {
        FetchError::Pending(answer) => Some(answer.clone()),
        _ => None,
    }
}

/// Percent-encodes each segment.
fn encoded(path: &str) -> String {
    let mut text = String::new();
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            text.push(byte.into());
        } else {
            text += &format!("%{byte:02X}");
        }
    }
    text
}

impl dyn Storage + '_ {
    pub fn online_archive(&self) -> Result<OnlineArchive<'_>> {
        let client = self.archive_client()?;
        let base_address = format!("{}/", client.base_address().trim_end_matches('/'));
        let name = format!("{:016x}", digest::short([&base_address]));
        Ok(OnlineArchive {
            storage: self,
            folder: client.cache_folder().join(name),
            base_address,
            client,
        })
    }
}

impl OnlineArchive<'_> {
    /// Asks the archive, unless the copy is recent and `will_do`.
    pub fn index(&self, will_do: &dyn Fn(&Index) -> bool) -> Result<DatedIndex> {
        let copy = self.copy_of_index();
        let is_recent = |date| (date..date + INDEX_LIFETIME).contains(&self.client.date());
        match copy {
            Some(copy) if is_recent(copy.date) && will_do(&copy.index) => return Ok(copy),
            _ => {}
        }
        let fetched = self.fetch_index(copy.is_some());
        match (
            fetched.context("cannot get the online archive's index"),
            copy,
        ) {
            (Err(error), Some(copy)) if awaited(&error).is_none() => Ok(DatedIndex {
                failure: Some(error),
                ..copy
            }),
            (fetched, _) => fetched,
        }
    }

    /// The index as it was last fetched, however long ago.
    pub fn copy_of_index(&self) -> Option<DatedIndex> {
        let (date, bytes) = self.read_copy(&self.folder.join(INDEX_COPY))?;
        Some(DatedIndex {
            index: Index::read(&bytes).ok()?,
            date,
            failure: None,
        })
    }

    fn fetch_index(&self, has_copy: bool) -> Result<DatedIndex> {
        let bytes = self.fetch(INDEX_PATH, archive_index::LARGEST, has_copy)?;
        let (index, date) = (Index::read(&bytes)?, self.client.date());
        // If this fails, so does the copy of a tape, and that gives a warning.
        let _ = self.write_copy(&self.folder.join(INDEX_COPY), &bytes);
        self.remove_copies_not_in(&index);
        Ok(DatedIndex {
            index,
            date,
            failure: None,
        })
    }

    /// The keepers withdraw or replace a tape to take personal data out, so its copy must go too.
    fn remove_copies_not_in(&self, index: &Index) {
        let mut unlisted = self.tape_copies();
        for row in &index.rows {
            let listed = self.copy_path(row);
            unlisted.retain(|copy| copy.as_os_str() != listed.as_os_str());
        }
        for copy in unlisted {
            // A copy that stays is never used.
            let _ = self.storage.remove(&copy);
        }
    }

    /// The tape at `path`, which starts as its row says.
    pub fn software(&self, path: &str, target: Target) -> Result<Software> {
        let name = format!("{PREFIX}{path}");
        let mut warnings = Vec::new();
        let (row, bytes) = self.tape(path, &mut warnings).context(name.clone())?;
        let mut software = Software::decode(name.as_ref(), bytes, target, &|_| Ok(()))?;
        if row.start == StartMethod::Other {
            let advice = row.page().map(|page| format!("; see {page}"));
            let advice = advice.unwrap_or_default();
            warnings.push(format!("it needs more than LOAD or RUN to start{advice}"));
        }
        let warnings = warnings.iter().map(|text| format!("{name}: {text}"));
        software.file.warnings.extend(warnings);
        software.index_row = Some(row.into());
        Ok(software)
    }

    fn tape(&self, path: &str, warnings: &mut Vec<String>) -> Result<(IndexRow, Vec<u8>)> {
        let DatedIndex {
            index,
            date,
            failure,
        } = self.index(&|index| index.row(path).is_some())?;
        let Some(row) = index.row(path).cloned() else {
            return Err(failure.unwrap_or_else(|| Error::msg(WITHDRAWN)));
        };
        let copy_path = self.copy_path(&row);
        let copy = self.read_copy(&copy_path);
        let fetched = match (&copy, failure) {
            // A second request would only double the wait.
            (Some(_), Some(failure)) => Err(failure),
            (Some((copied, bytes)), None) if *copied >= date => return Ok((row, bytes.clone())),
            _ => self.fetch_tape(path, &copy_path, copy.is_some()),
        };
        let bytes = match (fetched, copy) {
            (Ok(bytes), _) => {
                if let Err(error) = self.write_copy(&copy_path, &bytes) {
                    warnings.push(format!("it will not work offline: {}", error.root_cause()));
                }
                bytes
            }
            (Err(error), Some((_, bytes)))
                if awaited(&error).is_none() && self.storage.exists(&copy_path) =>
            {
                warnings.push(format!("this is an earlier copy: {error:#}"));
                bytes
            }
            (Err(error), _) => return Err(error),
        };
        Ok((row, bytes))
    }

    fn fetch_tape(&self, path: &str, copy_path: &Path, has_copy: bool) -> Result<Vec<u8>> {
        let fetched = self.fetch(path, LARGEST_TAPE, has_copy);
        if let Err(error) = &fetched
            && let Some(FetchError::Status(status)) = error.downcast_ref()
            && GONE_STATUSES.contains(status)
        {
            let _ = self.storage.remove(copy_path);
            bail!(WITHDRAWN);
        }
        let bytes = fetched.context("cannot fetch it")?;
        ensure!(
            matches!(identify(&bytes), Kind::Tap | Kind::Tzx),
            "cannot fetch it: the server sent something that is not a tape"
        );
        Ok(bytes)
    }

    fn fetch(&self, path: &str, limit: usize, has_copy: bool) -> Result<Vec<u8>> {
        let bytes = self.client.get(Request {
            address: self.base_address.clone() + &encoded(path),
            limit,
            timeout: if has_copy { TIMEOUT_WITH_COPY } else { TIMEOUT },
        })?;
        ensure!(bytes.len() <= limit, limits::exceeded(limit));
        Ok(bytes)
    }

    pub fn tape_copies(&self) -> Vec<PathBuf> {
        let mut files = self.storage.list(&self.folder);
        files.retain(|file| file.extension() == Some(TAPE_COPY_EXTENSION.as_ref()));
        files
    }

    /// A tape that has been replaced by one of another size has another name.
    pub fn copy_path(&self, row: &IndexRow) -> PathBuf {
        let hash = digest::short([&row.path]);
        let name = format!("{hash:016x}-{}.{TAPE_COPY_EXTENSION}", row.size);
        self.folder.join(name)
    }

    /// Gives the date of the copy, and its bytes.
    pub fn read_copy(&self, path: &Path) -> Option<(Duration, Vec<u8>)> {
        let file = self.storage.read(path).ok()?;
        let (milliseconds, bytes) = file.split_first_chunk()?;
        let date = Duration::from_millis(u64::from_le_bytes(*milliseconds));
        Some((date, bytes.into()))
    }

    /// The date is in the file, since a browser's storage has none.
    fn write_copy(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let milliseconds = self.client.date().as_millis() as u64;
        let file = [&milliseconds.to_le_bytes()[..], bytes].concat();
        self.storage.write(path, &file)
    }
}
