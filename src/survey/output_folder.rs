//! The folder that a survey writes, in which nothing of the user's may be replaced.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::cache::{Cache, PICTURES};
use crate::host::DISK;
use crate::printable::plain_error;
use crate::storage::Draft;

/// A file with a fixed name. One that begins otherwise is not ours.
#[derive(Clone, Copy)]
pub struct OwnFile {
    pub name: &'static str,
    pub start: &'static str,
}

pub const JSON: OwnFile = OwnFile {
    name: "collection.json",
    start: "{\"version\":",
};
pub const CSV: OwnFile = OwnFile {
    name: "collection.csv",
    start: "\"file\",\"title\",\"verdict\"",
};
pub const INDEX: OwnFile = OwnFile {
    name: "index.html",
    start: "<!doctype html>\n<!-- Written by ts2068 publish. -->",
};
pub const FILES: &str = "files";
pub const PAGES: &str = "programs";
pub const PLAYER: &str = "player";

pub struct OutputFolder(PathBuf);

impl OutputFolder {
    pub fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let name = path.display();
        ensure!(
            path.is_dir() || !path.exists(),
            "{name}: this is not a folder"
        );
        if let Ok(real) = path.canonicalize() {
            let own = [PICTURES, FILES, PAGES, PLAYER].map(|folder| real.join(folder));
            for input in inputs.iter().flat_map(|input| input.canonicalize()) {
                ensure!(
                    input != real && !own.iter().any(|folder| input.starts_with(folder)),
                    "{name}: the result would be mixed with what it is made from; give it a folder of its own"
                );
            }
        }
        let folder = Self(path.into());
        folder.check(JSON)?;
        folder.check(CSV)?;
        Ok(folder)
    }

    /// Fails if a file of this name is there, and is not ours.
    pub fn check(&self, file: OwnFile) -> Result<()> {
        let (path, mut start) = (self.path(file.name), Vec::new());
        if let Ok(existing) = File::open(&path) {
            let _ = existing
                .take(file.start.len() as u64)
                .read_to_end(&mut start);
            ensure!(
                start == file.start.as_bytes(),
                "{}: the result would overwrite a file that ts2068 did not write; move it, or choose another folder",
                path.display()
            );
        }
        Ok(())
    }

    pub fn has_site(&self) -> bool {
        self.path(INDEX.name).is_file() && self.check(INDEX).is_ok()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn cache(&self) -> Result<Cache> {
        Cache::open(&self.0)
    }

    pub fn write_stream(
        &self,
        file: OwnFile,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.path(file.name);
        let written = DISK.create(&path).and_then(|Draft { sink, commit }| {
            let mut buffer = BufWriter::new(sink);
            fill(&mut buffer)?;
            drop(buffer.into_inner()?);
            commit()
        });
        let written = written.map_err(plain_error);
        written.with_context(|| format!("{}: cannot write it", path.display()))
    }

    /// Leaves a file alone if it has these bytes, so that an upload can pass it over.
    pub fn update(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path(name);
        if std::fs::read(&path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        DISK.make_folder_of(&path)?;
        super::cache::write(&path, bytes)
    }
}
