//! Disk images. Each DOS has a reader, which gives the files that are whole and names the rest.

use anyhow::{Result, bail};

use crate::machine::disk::{Disk, Dos};

/// What a disk image turns out to be.
pub enum Format {
    Readable(Dos),
    /// A disk of another system, with its name, such as "a CP/M disk".
    Foreign(&'static str),
}

pub fn identify(_image: &[u8]) -> Option<Format> {
    None
}

pub fn read(_image: &[u8]) -> Result<Disk> {
    bail!("this is no disk image")
}
