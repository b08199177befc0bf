//! The media in one file: the file itself, or each one of an archive.

use anyhow::Error;
use rayon::prelude::*;

use super::sources::Source;
use crate::collection::{self, Finding, Verdict};
use crate::formats::Kind;
use crate::formats::tape::wav;
use crate::host::DISK;
use crate::media::software::{Software, Target, Unpacked};

/// Software, or the finding that says why there is none.
pub type Medium = Result<Software, Box<Finding>>;

/// Gives `work` each medium with its name in the archive, which is empty for a plain file. There is
/// always at least one.
pub fn map<T: Send>(source: &Source, work: impl Fn(String, Medium) -> T + Sync) -> Vec<T> {
    let (path, name) = (&source.path, source.path.display().to_string());
    let unreadable = |kind, error: Error| Box::new(collection::unreadable(kind, &name, &error));
    let alone = |medium: Medium| vec![work(String::new(), medium)];
    if let Some(software) = DISK.read_recording(path, Target::default(), &|_| Ok(())) {
        return alone(software.map_err(|error| unreadable(Kind::Recording(wav::NAME), error)));
    }
    let bytes = match DISK.read(path) {
        Ok(bytes) => bytes,
        Err(error) => return alone(Err(unreadable(Kind::Unknown, error))),
    };
    let (files, failure) = match Unpacked::each_in(path, bytes, DISK.html_parser()) {
        Ok(unpacked) => unpacked,
        Err(error) => (Vec::new(), Some(error)),
    };
    let files = files.into_par_iter().with_max_len(1);
    let mut results: Vec<T> = files
        .map(|file| work(file.member.clone(), decode(file, source)))
        .collect();
    if let Some(error) = failure {
        results.extend(alone(Err(unreadable(Kind::Zip, error))));
    } else if results.is_empty() {
        let reason = "the archive holds no tape, disk, listing, cartridge, snapshot or screen";
        results = alone(Err(Finding::new(Verdict::Unsupported, reason).into()));
    }
    results
}

fn decode(file: Unpacked, source: &Source) -> Medium {
    if let Some(finding) = collection::rule_out(&file) {
        return Err(finding.into());
    }
    let (kind, name) = (file.kind, file.source.clone());
    let software = DISK.software_in(file, Target::default(), &|_| Ok(()));
    // A listing's `#! code` rows may make no tape.
    let software = software.and_then(|software| match software.listings() {
        [] => Ok(software),
        _ => software.tape().map(|_| software),
    });
    let software = software.map_err(|error| collection::unreadable(kind, &name, &error))?;
    let mut rows = software.listings().iter().flat_map(|listing| &listing.code);
    let folder = source.path.with_file_name("");
    let is_in_zip = !software.file.member.is_empty();
    match rows.find(|row| !is_in_zip && !source.may_use(&folder.join(&row.file))) {
        None => Ok(software),
        Some(row) => {
            let reason = format!("it takes {}, from outside the surveyed folder", row.file);
            Err(Finding::new(Verdict::Unsupported, reason).into())
        }
    }
}
