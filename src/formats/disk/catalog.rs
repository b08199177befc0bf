//! Collects what a reader finds on a disk, within limits that no real disk reaches.

use super::contents::FileContents;
use crate::formats::limits::MB;
use crate::machine::disk::{Disk, DiskFile, Dos, FileKind};

pub const MAX_FILES: usize = 256;
/// The limit for all files together. Entries may share tracks, so the image's size is no bound.
pub const MAX_TOTAL_SIZE: usize = 4 * MB;

pub const NO_START_LINE: u16 = 0x8000;
const FIRST_INVALID_LINE: u16 = 0x4000;

pub const DAMAGED_DIRECTORY: &str = "part of the directory is unreadable, so files may be missing";

/// What a directory or a header says about a file.
pub struct Description {
    pub name: Vec<u8>,
    pub folders: Vec<Vec<u8>>,
    pub kind: FileKind,
    /// The two parameters of a tape's header. Those that the kind does not use may be junk.
    pub parameters: [u16; 2],
}

impl Description {
    pub fn new(name: Vec<u8>, kind: FileKind, parameters: [u16; 2]) -> Self {
        Self {
            name,
            folders: Vec::new(),
            kind,
            parameters,
        }
    }
}

#[derive(Default)]
pub struct Catalog {
    pub title: Vec<u8>,
    pub files: Vec<DiskFile>,
    damage: Vec<String>,
    total_size: usize,
}

impl Catalog {
    /// Notes damage to the image as a whole, once however often it is found.
    pub fn note(&mut self, damage: &str) {
        if !self.damage.iter().any(|noted| noted == damage) {
            self.damage.push(damage.into());
        }
    }

    pub fn add(&mut self, description: Description, contents: Result<FileContents, String>) {
        if self.files.len() == MAX_FILES {
            return self.note(&format!("only the first {MAX_FILES} files are listed"));
        }
        let [start, program_length] = match (description.kind, description.parameters) {
            (FileKind::Program, [line, length]) if line >= FIRST_INVALID_LINE => {
                [NO_START_LINE, length]
            }
            (FileKind::Program, parameters) => parameters,
            (_, [start, _]) => [start, 0],
        };
        let data = contents
            .and_then(|contents| contents.verify(program_length.into()))
            .and_then(|bytes| self.count(bytes.len()).map(|()| bytes.into()));
        self.files.push(DiskFile {
            name: description.name,
            folders: description.folders,
            kind: description.kind,
            start,
            program_length,
            data,
        });
    }

    fn count(&mut self, size: usize) -> Result<(), String> {
        if self.total_size + size > MAX_TOTAL_SIZE {
            let limit = MAX_TOTAL_SIZE / MB;
            return Err(format!("is past the limit of {limit} MB for all files"));
        }
        self.total_size += size;
        Ok(())
    }

    pub fn into_disk(self, dos: Dos, image: &[u8]) -> Disk {
        Disk {
            dos,
            title: self.title,
            files: self.files,
            damage: self.damage,
            image: image.into(),
            id: crate::digest::short([image]),
        }
    }
}
