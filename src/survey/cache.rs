//! The findings and pictures of each file, kept under a hash of all that they depend on.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::media;
use super::sources::{CACHE_FOLDER, Source};
use crate::collection::{self, Finding, Verdict};
use crate::digest;
use crate::firmware::images;
use crate::formats::limits::MB;
use crate::formats::{png, text};
use crate::host::DISK;
use crate::machine::picture::WIDTH;
use crate::media::export;
use crate::printable::plain_error;

pub const PICTURES: &str = "pictures";
/// A longer file, which can only be a recording or an archive, is known by its start, size and date.
const MOST_HASHED: u64 = 16 * MB as u64;
const KEY_DIGITS: usize = 16;

/// One program of a file.
#[derive(Serialize, Deserialize)]
pub struct Examined {
    /// The medium's name in its archive, or nothing.
    pub member: String,
    /// Unique among all files' media, and fit for a file's name. Nothing if it could not be read.
    pub medium: Option<String>,
    /// The same for the program.
    pub id: String,
    pub has_picture: bool,
    pub finding: Finding,
}

pub struct Record {
    pub key: String,
    pub programs: Vec<Examined>,
    pub is_new: bool,
}

pub struct Cache {
    folder: PathBuf,
    /// Another version, or another firmware, may find something else.
    emulator: u64,
}

impl Cache {
    pub fn open(folder: &Path) -> Result<Self> {
        for name in [CACHE_FOLDER, PICTURES] {
            DISK.make_folder_of(&folder.join(name).join("file"))?;
        }
        let version = env!("CARGO_PKG_VERSION").as_bytes();
        Ok(Self {
            folder: folder.into(),
            emulator: digest::short([version, images::FIRMWARE, images::SPECTRUM]),
        })
    }

    /// Tries the file, unless that has been done. Fails only if the cache cannot be written.
    pub fn record_of(&self, source: &Source) -> Result<Record> {
        let key = match self.key_of(source) {
            Ok(key) => key,
            Err(error) => {
                let reason = format!("cannot read it: {}", plain_error(error));
                return Ok(Record::of_failure(reason));
            }
        };
        let file = self.folder.join(CACHE_FOLDER).join(format!("{key}.json"));
        if let Some(programs) = self.read(&file) {
            return Ok(Record {
                key,
                programs,
                is_new: false,
            });
        }
        // The default hook has printed the panic, so the fault is not hidden.
        let Ok(programs) = panic::catch_unwind(AssertUnwindSafe(|| self.examine(source, &key)))
        else {
            return Ok(Record::of_failure("the emulator failed on it".into()));
        };
        let programs = programs?;
        write(&file, &serde_json::to_vec(&programs)?)?;
        Ok(Record {
            key,
            programs,
            is_new: true,
        })
    }

    pub fn picture_of(&self, program: &Examined) -> Option<PathBuf> {
        Some(self.folder.join(program.picture()?))
    }

    /// Removes what belongs to files that have changed or gone.
    pub fn keep_only<'a>(&self, keys: impl Iterator<Item = &'a str>) {
        let keys: HashSet<&str> = keys.collect();
        for folder in [CACHE_FOLDER, PICTURES] {
            remove_stale(&self.folder.join(folder), |name| {
                keys.contains(&name[..KEY_DIGITS])
            });
        }
    }

    fn key_of(&self, source: &Source) -> io::Result<String> {
        let path = &source.path;
        let metadata = fs::metadata(path)?;
        if metadata.is_dir() {
            fs::read_dir(path)?;
        }
        // Opening a pipe may block.
        if !metadata.is_file() {
            return Err(io::Error::other("it is no ordinary file"));
        }
        let start = |path: &Path| {
            let mut bytes = Vec::new();
            File::open(path)?
                .take(MOST_HASHED)
                .read_to_end(&mut bytes)?;
            io::Result::Ok(bytes)
        };
        let date = (metadata.len() > MOST_HASHED).then(|| metadata.modified().ok());
        let bytes = start(path)?;
        // A listing's program is named after its file.
        let name = text::is_text(&bytes).then(|| path.file_name());
        let facts = (
            self.emulator,
            metadata.len(),
            date,
            name,
            export::extension(path),
        );
        let mut parts = vec![format!("{facts:?}").into_bytes(), bytes];
        let code_files = DISK.code_files_of(path).into_iter();
        parts.extend(
            code_files
                .filter(|file| file.is_file() && source.may_use(file))
                .flat_map(|file| start(&file)),
        );
        Ok(format!("{:0KEY_DIGITS$x}", digest::short(parts)))
    }

    fn read(&self, file: &Path) -> Option<Vec<Examined>> {
        let programs: Vec<Examined> = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
        let mut pictures = programs.iter().flat_map(|program| self.picture_of(program));
        pictures.all(|path| path.is_file()).then_some(programs)
    }

    fn examine(&self, source: &Source, key: &str) -> Result<Vec<Examined>> {
        let media = media::map(source, |member, medium| {
            let id = match &member[..] {
                "" => key.to_string(),
                name => format!("{key}-{:x}", digest::short([name])),
            };
            let is_readable = medium.is_ok();
            let findings = medium.map_or_else(
                |finding| vec![*finding],
                |software| collection::examine(&software),
            );
            let store = |(mut finding, number): (Finding, usize)| {
                let picture = finding.picture.take();
                let program = Examined {
                    member: member.clone(),
                    medium: is_readable.then(|| id.clone()),
                    id: format!("{id}-{number}"),
                    has_picture: picture.is_some(),
                    finding,
                };
                if let Some((picture, file)) = picture.zip(self.picture_of(&program)) {
                    write(&file, &png::encode(&picture.render(false), WIDTH)?)?;
                }
                Ok(program)
            };
            findings.into_iter().zip(1..).map(store).collect::<Vec<_>>()
        });
        media.into_iter().flatten().collect()
    }
}

impl Examined {
    /// From the cache's folder.
    pub fn picture(&self) -> Option<String> {
        self.has_picture
            .then(|| format!("{PICTURES}/{}.png", self.id))
    }
}

impl Record {
    fn of_failure(reason: String) -> Self {
        let program = Examined {
            member: String::new(),
            medium: None,
            id: String::new(),
            has_picture: false,
            finding: Finding::new(Verdict::Unsupported, reason),
        };
        Self {
            key: String::new(),
            programs: vec![program],
            is_new: true,
        }
    }
}

/// For a file that the next run can make again, and so is not worth waiting for the disk.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = fs::write(path, bytes).map_err(plain_error);
    written.with_context(|| format!("{}: cannot write it", path.display()))
}

/// Only a name that begins with a key is ours to remove.
pub fn remove_stale(folder: &Path, is_kept: impl Fn(&str) -> bool) {
    for path in DISK.list(folder) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let digits = name.bytes().take_while(u8::is_ascii_hexdigit).count();
        if digits == KEY_DIGITS && !is_kept(&name) {
            // What stays behind does no harm, since nothing names it.
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
    }
}
