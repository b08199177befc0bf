//! Our own SZX block for a ROM that the user supplied. It names that ROM, and holds none of it.

use std::fmt;

use super::drive::{list, read_list};
use crate::digest::Digest;
use crate::formats::compressed::{deflate, inflate};
use crate::machine::Rom;

/// A ROM file that a machine needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RomName {
    /// Without any folder.
    pub name: String,
    pub digest: Digest,
}

impl fmt::Display for RomName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "the ROM \"{}\" (SHA-1 {})",
            self.name, self.digest
        )
    }
}

/// A machine's ROM, less the chunks of 8 KB that came from the user's files.
#[derive(Clone)]
pub struct PartialRom {
    pub rest: Rom,
    /// Each file, with a bit for each chunk that it fills.
    pub needs: Vec<(RomName, u8)>,
}

pub fn write(rom: &PartialRom) -> Vec<u8> {
    let need = |(RomName { name, digest }, chunks): &(RomName, u8)| {
        list(&[name.as_bytes(), digest.to_string().as_bytes(), &[*chunks]])
    };
    let needs: Vec<Vec<u8>> = rom.needs.iter().map(need).collect();
    list(&[list(&needs), deflate(rom.rest.image())])
}

pub fn read(bytes: &[u8]) -> Option<PartialRom> {
    let need = |bytes: &[u8]| {
        let [name, digest, &[chunks]] = read_list(bytes)?[..] else {
            return None;
        };
        let name = RomName {
            name: String::from_utf8_lossy(name).into(),
            digest: str::from_utf8(digest)
                .ok()
                .filter(|hex| hex.is_ascii())?
                .parse()
                .ok()?,
        };
        Some((name, chunks))
    };
    let [needs, rest] = read_list(bytes)?[..] else {
        return None;
    };
    Some(PartialRom {
        rest: Rom::of(&inflate(rest, Rom::LONG_SIZE)?)?,
        needs: read_list(needs)?
            .into_iter()
            .map(need)
            .collect::<Option<_>>()?,
    })
}
