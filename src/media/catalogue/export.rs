//! One file of a tape or disk as a file of the host's: a tape, a listing, a picture, a text or its bytes.

use anyhow::{Context, Result, anyhow, bail};

use super::{Entry, Location};
use crate::basic;
use crate::dialect::Dialect;
use crate::formats::png;
use crate::formats::tape::tap;
use crate::machine::disk::Dos;
use crate::machine::picture::{Rgb, WIDTH};
use crate::media::screen_viewer;

pub const EXTENSIONS: [&str; 5] = ["tap", "bas", "png", "txt", "bin"];
/// Windows keeps these for devices, whatever extension follows.
const DEVICE_NAMES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

impl Entry {
    /// The program under a row that gives its name and start line, as `tokenize` reads it.
    pub fn listing(&self, dialect: Dialect) -> Option<String> {
        let heading = basic::heading(&self.name_on_tape(), self.file.start_line());
        Some(heading + &basic::list(&self.program()?, dialect))
    }

    pub fn picture(&self) -> Option<Vec<Rgb>> {
        Some(screen_viewer::picture_of(&self.file.screen()?, None))
    }

    /// Those of [`EXTENSIONS`] that suit the file. A damaged file has none.
    pub fn extensions(&self) -> Vec<&'static str> {
        let suits = |extension: &&str| match *extension {
            "bas" => self.is_program(),
            "png" => self.file.screen().is_some(),
            "txt" => self.has_text(),
            _ => true,
        };
        if self.file.data.is_err() {
            return Vec::new();
        }
        EXTENSIONS.into_iter().filter(suits).collect()
    }

    pub fn export(&self, extension: &str, dialect: Dialect) -> Result<Vec<u8>> {
        let refuse = |cause: &String| anyhow!("\"{}\" {cause}", self.path());
        let data = self.file.data.as_ref().map_err(refuse)?;
        let unfit = || {
            format!(
                "\"{}\" can be saved as .{}",
                self.path(),
                self.extensions().join(" or .")
            )
        };
        Ok(match extension {
            "bin" => data.to_vec(),
            "bas" => self.listing(dialect).with_context(unfit)?.into(),
            "txt" => self.text().with_context(unfit)?.into(),
            "png" => png::encode(&self.picture().with_context(unfit)?, WIDTH)?,
            "tap" => {
                let blocks = self.file.tape_blocks(&self.name_on_tape());
                tap::write(&blocks.map_err(|cause| refuse(&cause))?)?
            }
            _ => bail!(unfit()),
        })
    }

    /// A name for the host's files.
    pub fn safe_stem(&self) -> String {
        let name = match self.location {
            Location::Disk(Dos::Aerco, _) => self.name_on_tape(),
            _ => self.file.name.clone(),
        };
        safe_stem(&name)
    }
}

/// A name that is no path and no device on any system.
pub fn safe_stem(name: &[u8]) -> String {
    let safe = |&code: &u8| match code {
        _ if code.is_ascii_alphanumeric() || b" .-+".contains(&code) => char::from(code),
        _ => '_',
    };
    let stem: String = name.iter().map(safe).collect();
    let stem = stem.trim_matches([' ', '.', '-']);
    let first_part = stem
        .split('.')
        .next()
        .unwrap_or_default()
        .to_ascii_lowercase();
    let word = first_part
        .trim_end()
        .trim_end_matches(|c: char| c.is_ascii_digit());
    match stem {
        "" => "unnamed".to_string(),
        _ if DEVICE_NAMES.contains(&word) => format!("_{stem}"),
        _ => stem.to_string(),
    }
}
