//! Describing files, in words or as JSON.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::BAD_INPUT;
use super::file_commands::read_software;
use crate::dialect::Dialect;
use crate::host::console::{print_last, tell};
use crate::machine::disk::FileKind;
use crate::media::catalogue::Entry;
use crate::media::software::Software;
use crate::media::spectrum_detection;
use crate::printable::printable_lines;

/// A file that cannot be read does not stop the others.
pub fn info(paths: &[PathBuf], as_json: bool) -> Result<ExitCode> {
    let (mut status, mut gap) = (ExitCode::SUCCESS, "");
    for path in paths {
        match read_software(path, Dialect::Timex) {
            Ok(software) if as_json => print_last(format!("{}\n", to_json(path, &software)))?,
            Ok(software) => {
                print_last(std::mem::replace(&mut gap, "\n").to_string() + &to_text(&software))?
            }
            Err(error) if paths.len() == 1 => return Err(error),
            Err(error) => {
                tell(format_args!("{error:#}"));
                status = BAD_INPUT.into();
            }
        }
    }
    Ok(status)
}

fn to_text(software: &Software) -> String {
    let mut lines = software.describe();
    let sign = spectrum_detection::sign_in(software);
    lines.extend(sign.map(|sign| format!("made for a Spectrum: {sign}")));
    printable_lines(lines)
}

fn to_json(path: &Path, software: &Software) -> Value {
    let (member, sign) = (&software.file.member, spectrum_detection::sign_in(software));
    json!({
        "file": path.to_string_lossy(),
        "member": (!member.is_empty()).then_some(member),
        "kind": software.file.kind.name(),
        "files": Vec::from_iter(software.catalogue().entries.iter().map(entry_json)),
        "damage": software.damage(),
        "spectrum": sign.is_some(),
        "spectrum_sign": sign,
        "details": software.describe()[1..],
    })
}

fn entry_json(entry: &Entry) -> Value {
    let file = &entry.file;
    json!({
        "name": entry.path(),
        "type": file.kind.name().to_lowercase(),
        "size": file.data.as_ref().ok().map(|data| data.len()),
        "line": entry.is_program().then(|| file.start_line()),
        "address": (file.kind == FileKind::Code).then_some(file.start),
        "damage": file.data.as_ref().err(),
    })
}
