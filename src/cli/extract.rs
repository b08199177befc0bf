//! Writing each file of a tape or disk into a folder.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::file_commands::read_software;
use crate::dialect::Dialect;
use crate::host::DISK;
use crate::host::console::{print_last, tell};
use crate::media::catalogue::Entry;
use crate::media::software::Content;
use crate::printable::printable_lines;

/// What is written for one file: each extension with its bytes.
type Forms = Vec<(&'static str, Vec<u8>)>;

struct OutputFolder<'a> {
    path: &'a Path,
    /// The stems that this run has used, in lower case since a file system may ignore case.
    stems: HashSet<String>,
    /// The last number that each name has been given, from which the next search goes on.
    numbers: HashMap<String, u64>,
}

impl OutputFolder<'_> {
    fn file(&self, stem: &str, extension: &str) -> PathBuf {
        self.path.join(format!("{stem}.{extension}"))
    }

    /// The file's name, with a number if another file has that. A file that an earlier run has
    /// written with the same bytes does not count, so that extracting twice makes no copies.
    fn free_stem(&mut self, entry: &Entry, forms: &Forms) -> String {
        let name = entry.safe_stem();
        let is_free = |stem: &str| {
            let fits = |(extension, bytes): &(&str, Vec<u8>)| {
                let path = self.file(stem, extension);
                path.symlink_metadata().is_err()
                    || DISK.is_file(&path) && DISK.read(&path).is_ok_and(|old| old == *bytes)
            };
            !self.stems.contains(&stem.to_lowercase()) && forms.iter().all(fits)
        };
        let stem_of = |number: u64| match number {
            1 => name.clone(),
            _ => format!("{name}-{number}"),
        };
        let mut number = self.numbers.get(&name).map_or(1, |last| last + 1);
        while !is_free(&stem_of(number)) {
            number += 1;
        }
        let stem = stem_of(number);
        self.numbers.insert(name, number);
        self.stems.insert(stem.to_lowercase());
        stem
    }
}

pub fn extract(input: &Path, folder: &Path, dialect: Dialect) -> Result<()> {
    let software = read_software(input, dialect)?;
    let (source, kind) = (&software.file.source, software.file.kind.name());
    ensure!(
        matches!(
            software.content,
            Content::Tape(_) | Content::Listing(_) | Content::Disk(_)
        ),
        "{source}: this is {kind}, not a tape or a disk"
    );
    let entries = software.catalogue().entries;
    let mut faults = match &software.content {
        Content::Disk(drive) => drive.disk.damage.clone(),
        _ => software.damage().into_iter().collect(),
    };
    faults.extend(
        entries
            .iter()
            .filter_map(|entry| Some(entry.damage()? + ", so it is left out")),
    );
    faults
        .iter()
        .for_each(|fault| tell(format_args!("warning: {source}: {fault}")));

    let mut folder = OutputFolder {
        path: folder,
        stems: HashSet::new(),
        numbers: HashMap::new(),
    };
    let mut written = Vec::new();
    for entry in entries.iter().filter(|entry| entry.file.data.is_ok()) {
        let extensions = entry
            .extensions()
            .into_iter()
            .filter(|extension| !["tap", "txt"].contains(extension));
        let forms = extensions.map(|extension| Ok((extension, entry.export(extension, dialect)?)));
        let forms: Forms = forms.collect::<Result<_>>()?;
        let stem = folder.free_stem(entry, &forms);
        for (extension, bytes) in forms {
            let path = folder.file(&stem, extension);
            DISK.write(&path, &bytes)?;
            written.push(path.display().to_string());
        }
    }
    ensure!(!written.is_empty(), "{source}: no file on it is whole");
    print_last(printable_lines(written))
}
