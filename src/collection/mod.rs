//! Trying the programs of a file, to learn whether and how each one starts, and what it looks like.

mod finding;
mod picture_chooser;
mod programs;
mod trial;

use std::io::{self, ErrorKind};

use anyhow::Error;

use crate::formats::Kind;
use crate::formats::snapshot::SnapshotError;
use crate::media::export::{self, SNAPSHOTS};
use crate::media::software::{Unpacked, can_be_opened};

pub use finding::{Finding, LaunchMode, Verdict};
pub use programs::examine;

/// A file with one of these names was once a program, even if nothing shows that now.
const PROGRAM_EXTENSIONS: [&str; 6] = ["tap", "tzx", "pzx", "csw", "dck", "bas"];

/// The finding for a file that is plainly no program, such as a photograph or a README.
pub fn rule_out(file: &Unpacked) -> Option<Finding> {
    let is_text = file.kind == Kind::Text && !can_be_opened(file.kind, &file.bytes);
    is_text.then(|| Finding::new(Verdict::Unsupported, "this is a text, and no listing"))
}

/// The finding for a file of this kind and name that cannot be read. `error` begins with the name.
pub fn unreadable(kind: Kind, source: &str, error: &Error) -> Finding {
    let extension = export::extension(source.as_ref());
    let has_programs_name = [&PROGRAM_EXTENSIONS[..], &SNAPSHOTS]
        .concat()
        .contains(&extension.as_str());
    let is_too_large = |error: &io::Error| error.kind() == ErrorKind::FileTooLarge;
    let is_beyond_us = error.downcast_ref().is_some_and(is_too_large)
        || matches!(error.downcast_ref(), Some(SnapshotError::OtherMachine));
    let verdict = match kind {
        _ if is_beyond_us => Verdict::Unsupported,
        Kind::Empty | Kind::Unknown | Kind::Text if has_programs_name => Verdict::Damaged,
        // Such a text is most often a manual that quotes some BASIC.
        Kind::Empty | Kind::Unknown | Kind::Text | Kind::Unsupported(_) | Kind::Document(_) => {
            Verdict::Unsupported
        }
        // Most such files are music, or machine code that only begins as a cartridge does.
        Kind::Recording(_) | Kind::Dump(_) => Verdict::Unsupported,
        _ => Verdict::Damaged,
    };
    Finding::new(
        verdict,
        finding::without_name(format_args!("{error:#}"), source),
    )
}
