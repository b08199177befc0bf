//! The copy of a medium that a site plays and offers.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::digest;
use crate::formats::Kind;
use crate::media::catalogue::safe_stem;
use crate::media::export;
use crate::media::software::Software;
use crate::survey::Program;
use crate::survey::output_folder::{FILES, OutputFolder};

/// With any other, a host might run the file, or a browser show it as a page.
const EXTENSIONS: [&str; 15] = [
    "tap", "tzx", "pzx", "csw", "img", "dsk", "dck", "rom", "bin", "szx", "z80", "sna", "scr",
    "pok", "bas",
];
const RECORDINGS: [&str; 4] = ["wav", "flac", "mp3", "ogg"];
const LONGEST_STEM: usize = 80;

#[derive(Serialize, Deserialize)]
pub struct Download {
    /// The name of the medium's folders on the site.
    pub id: String,
    /// Only of characters that need no escaping in an address.
    pub name: String,
}

/// Two copies of one medium each have their pages, which differ in their names.
pub fn id_of(program: &Program) -> String {
    let medium = program.examined.medium.as_deref().unwrap_or_default();
    format!("{:016x}", digest::short([medium, &program.source.name]))
}

fn name_of(program: &Program, extension: &str) -> String {
    let medium = program.medium_name();
    let stem = Path::new(medium.trim_end_matches(".gz")).file_stem();
    let stem = stem.unwrap_or_default().as_encoded_bytes();
    let stem = safe_stem(&stem[..stem.len().min(LONGEST_STEM)]);
    format!("{}.{extension}", stem.replace([' ', '.', '+'], "_"))
}

impl Download {
    pub fn write(program: &Program, software: &Software, folder: &OutputFolder) -> Result<Self> {
        let has_code_files = software
            .listings()
            .iter()
            .any(|listing| !listing.code.is_empty());
        let convert =
            |extension| anyhow::Ok((software.convert(extension, &mut Vec::new())?, extension));
        let named = export::extension(software.file.source.trim_end_matches(".gz").as_ref());
        let (bytes, extension) = match software.file.kind {
            Kind::Recording(_) => convert("tzx")?,
            Kind::Text if has_code_files => convert("tap")?,
            Kind::Text => (software.file.bytes.clone(), "bas"),
            _ => {
                let known = EXTENSIONS.into_iter().find(|known| *known == named);
                (software.file.bytes.clone(), known.unwrap_or("bin"))
            }
        };
        let download = Self {
            id: id_of(program),
            name: name_of(program, extension),
        };
        folder.update(&download.path(), &bytes)?;
        Ok(download)
    }

    /// The tape that an earlier run made of a recording.
    pub fn earlier_tape(program: &Program, folder: &OutputFolder) -> Option<PathBuf> {
        let extension = export::extension(program.medium_name().as_ref());
        let tape = Self {
            id: id_of(program),
            name: name_of(program, "tzx"),
        };
        let path = folder.path(&tape.path());
        (RECORDINGS.contains(&extension.as_str()) && path.is_file()).then_some(path)
    }

    /// From the site's folder.
    pub fn path(&self) -> String {
        format!("{FILES}/{}/{}", self.id, self.name)
    }
}
