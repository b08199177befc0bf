//! Collects what a reader finds on a disk, within limits that no real disk reaches.

use super::contents::FileContents;
use crate::formats::limits::MB;
use crate::formats::tape::header::{NO_START_LINE, start_line};
use crate::machine::disk::{Disk, DiskFile, Dos, FileKind};

pub const MAX_FILES: usize = 256;
/// The limit for all files together. Entries may share tracks, so the image's size is no bound.
pub const MAX_TOTAL_SIZE: usize = 4 * MB;

pub const DAMAGED_DIRECTORY: &str = "part of the directory is unreadable, so files may be missing";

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

    /// Adds the disk's title, and notes it if not all of the directory could be read.
    pub fn with_directory(mut self, title: Vec<u8>, is_whole: bool) -> Self {
        self.title = title;
        if !is_whole {
            self.note(DAMAGED_DIRECTORY);
        }
        self
    }

    /// `file` is what a directory or a header says. A parameter that its kind does not use may be junk.
    pub fn add(&mut self, mut file: DiskFile, contents: Result<FileContents, String>) {
        if self.files.len() == MAX_FILES {
            return self.note(&format!("only the first {MAX_FILES} files are listed"));
        }
        match file.kind {
            FileKind::Program => file.start = start_line(file.start).unwrap_or(NO_START_LINE),
            _ => file.program_length = 0,
        }
        file.data = contents
            .and_then(|contents| contents.verify(file.program_length.into()))
            .and_then(|bytes| self.count(bytes.len()).map(|()| bytes.into()));
        self.files.push(file);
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
