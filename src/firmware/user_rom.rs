//! A ROM that the user has supplied, which a snapshot names and does not hold.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use super::font::Font;
use super::{images, rom};
use crate::digest::{self, Digest};
use crate::formats::snapshot::named_rom::{PartialRom, RomName};
use crate::machine::{CHUNK_SIZE, Rom};
use crate::message::{Message, Remedy};

const HOME: Range<usize> = 0..Rom::HOME_SIZE;
const EXROM: Range<usize> = Rom::HOME_SIZE..Rom::SIZE;
/// What the EXROM of a machine that has none reads as.
const NO_EXROM: u8 = 0xFF;

/// A whole ROM, its HOME half or its EXROM. The size tells which.
#[derive(Clone)]
pub struct UserRom {
    pub name: Arc<str>,
    pub bytes: Arc<[u8]>,
}

fn is_ours(rom: &Rom, part: Range<usize>) -> bool {
    let bytes = &rom.image()[part.clone()];
    let mut releases = images::FIRMWARE_RELEASES.iter();
    releases.any(|image| image[part.clone()] == *bytes)
        || rom::released_homes().any(|home| home == bytes)
        || bytes.iter().all(|&byte| byte == NO_EXROM)
}

impl UserRom {
    /// The halves of `rom` that are no release of the built-in firmware.
    pub fn within(rom: &Rom, name: &str) -> Option<Self> {
        let rom = Font::Bold.put_in(rom.clone());
        let part = match (is_ours(&rom, HOME), is_ours(&rom, EXROM)) {
            // An EXROM of 16 KB by itself would pass for a HOME.
            _ if rom.has_long_exrom() => 0..Rom::LONG_SIZE,
            (true, true) => return None,
            (false, true) => HOME,
            (true, false) => EXROM,
            (false, false) => 0..Rom::SIZE,
        };
        Some(Self {
            name: name.into(),
            bytes: rom.image()[part].into(),
        })
    }

    pub fn rom_name(&self) -> RomName {
        RomName {
            name: self.name.to_string(),
            digest: digest::of(&self.bytes),
        }
    }

    /// This ROM or one of its halves, if that has the digest.
    pub fn part_with(&self, wanted: Digest) -> Option<Self> {
        let (home, exrom) = self.bytes.split_at(self.bytes.len().min(Rom::HOME_SIZE));
        let mut parts = [&self.bytes[..], home, exrom].into_iter();
        let part = parts.find(|part| digest::of(part) == wanted)?;
        Some(Self {
            name: self.name.clone(),
            bytes: part.into(),
        })
    }

    /// What this ROM has for a chunk of the machine's.
    fn chunk(&self, index: usize) -> Option<&[u8]> {
        let first = match self.bytes.len() {
            Rom::EXROM_SIZE => EXROM.start / CHUNK_SIZE,
            _ => 0,
        };
        self.bytes
            .chunks_exact(CHUNK_SIZE)
            .nth(index.checked_sub(first)?)
    }
}

/// `rom` less whatever came from `files`. Gives nothing if none of it did.
pub fn leave_out(rom: &Rom, files: &[UserRom]) -> Option<PartialRom> {
    UserRom::within(rom, "")?;
    let (mut rest, mut needs, mut taken) = (rom.image().to_vec(), Vec::new(), 0);
    for file in files {
        let mut chunks = 0;
        for (index, chunk) in rest.chunks_mut(CHUNK_SIZE).enumerate() {
            if taken >> index & 1 == 0 && file.chunk(index) == Some(chunk) {
                chunk.fill(0);
                chunks |= 1 << index;
            }
        }
        if chunks != 0 {
            needs.push((file.rom_name(), chunks));
        }
        taken |= chunks;
    }
    let rest = Rom::of(&rest)?;
    (taken != 0).then_some(PartialRom { rest, needs })
}

/// The whole ROM, and the files that `find` gave for it.
pub fn complete(
    partial: &PartialRom,
    find: impl Fn(Digest) -> Option<UserRom>,
) -> Result<(Rom, Vec<UserRom>), Message> {
    let (mut rom, mut files) = (partial.rest.clone(), Vec::new());
    for (name, chunks) in &partial.needs {
        let missing = || {
            Message::error(format!("it needs {name}")).with_remedy(Remedy::NamedRom(name.digest))
        };
        let file = find(name.digest).ok_or_else(missing)?;
        rom = rom.changed(|image| {
            for (index, chunk) in image.chunks_mut(CHUNK_SIZE).enumerate() {
                if let (1, Some(bytes)) = (chunks >> index & 1, file.chunk(index)) {
                    chunk.copy_from_slice(bytes);
                }
            }
        });
        files.push(file);
    }
    Ok((rom, files))
}
