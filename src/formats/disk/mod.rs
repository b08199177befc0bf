//! Disk images. Each DOS has a reader, which gives the files that are whole and names the rest.
//!
//! `docs/formats.md` says what counts as damage.

mod aerco;
#[cfg(any(test, fuzzing))]
pub mod builder;
mod catalog;
mod contents;
mod dsk;
mod larken;
mod layout;
mod oliger;
mod oliger_slots;
mod statements;
#[cfg(test)]
mod tests;
mod tos;
mod tracks;

use anyhow::{Result, bail};

use super::limits::{self, MB};
use crate::machine::disk::{Disk, Dos};

pub use statements::has_dos_statements;

/// An image of 255 tracks on each side, the most that a DOS can declare, is 2.5 MB.
const MAX_IMAGE_SIZE: usize = 4 * MB;

const CP_M: DiskFormat = DiskFormat::Foreign("a CP/M disk");
const QL_SIGNATURES: [&[u8]; 2] = [b"QL5A", b"QL5B"];

/// What a disk image turns out to be.
#[derive(Debug, PartialEq, Eq)]
pub enum DiskFormat {
    Readable(Dos),
    /// A disk of another system, with its name, such as "a CP/M disk".
    Foreign(&'static str),
}

pub fn identify(image: &[u8]) -> Option<DiskFormat> {
    if dsk::is_dsk(image) {
        Some(tos::identify(image))
    } else if QL_SIGNATURES.iter().any(|start| image.starts_with(start)) {
        Some(DiskFormat::Foreign("a Sinclair QL disk"))
    } else if aerco::is_aerco(image) {
        Some(DiskFormat::Readable(Dos::Aerco))
    } else if aerco::is_rp_m(image) {
        Some(CP_M)
    } else if larken::is_larken(image) {
        Some(DiskFormat::Readable(Dos::Larken))
    } else {
        oliger::is_oliger(image).then_some(DiskFormat::Readable(Dos::Oliger))
    }
}

pub fn read(image: &[u8]) -> Result<Disk> {
    let dos = match identify(image) {
        Some(DiskFormat::Readable(dos)) => dos,
        Some(DiskFormat::Foreign(name)) => bail!("this is {name}, which cannot be read"),
        None => bail!("this is no disk image"),
    };
    if image.len() > MAX_IMAGE_SIZE {
        bail!("{}", limits::exceeded(MAX_IMAGE_SIZE));
    }
    let catalog = match dos {
        Dos::Larken => larken::read(image),
        Dos::Oliger => oliger::read(image),
        Dos::Aerco => aerco::read(image),
        Dos::Tos => tos::read(image),
    };
    Ok(catalog.into_disk(dos, image))
}

/// The part of `bytes` that starts at `offset`. It is shorter than `size` if `bytes` end too soon.
fn field(bytes: &[u8], offset: usize, size: usize) -> &[u8] {
    let rest = bytes.get(offset..).unwrap_or_default();
    &rest[..size.min(rest.len())]
}

/// The byte at `offset`, or 0 past the end.
fn byte(bytes: &[u8], offset: usize) -> u8 {
    bytes.get(offset).copied().unwrap_or(0)
}

fn word(bytes: &[u8], offset: usize) -> u16 {
    u16::from_le_bytes([byte(bytes, offset), byte(bytes, offset + 1)])
}

/// A name or title, up to any zero byte and without the spaces that follow it.
fn unpadded(name: &[u8]) -> Vec<u8> {
    let mut name = name.split(|&code| code == 0).next().unwrap_or_default();
    while let [start @ .., b' '] = name {
        name = start;
    }
    name.to_vec()
}
