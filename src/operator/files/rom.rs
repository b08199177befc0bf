//! The ROM that `--rom` names.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::read;
use crate::machine::Rom;
use crate::operator::builtin;

/// Reads a ROM from one file, or from its HOME and EXROM halves in either order.
/// HOME alone gets the built-in EXROM, and no file at all the built-in firmware.
pub fn read_rom(paths: &[PathBuf]) -> Result<Rom> {
    if paths.is_empty() {
        return Ok(Rom::new(builtin::FIRMWARE));
    }
    let mut parts: Vec<(&PathBuf, Vec<u8>)> = paths
        .iter()
        .map(|path| Ok((path, read(path)?)))
        .collect::<Result<_>>()?;
    if let [(path, home)] = &parts[..]
        && home.len() == Rom::HOME_SIZE
    {
        parts.push((path, builtin::FIRMWARE[Rom::HOME_SIZE..].to_vec()));
    }
    let sizes: &[(usize, &str)] = match parts.len() {
        1 => &[(Rom::SIZE, "a ROM with both halves")],
        2 => &[
            (Rom::HOME_SIZE, "the HOME half of a ROM"),
            (Rom::EXROM_SIZE, "the EXROM half of a ROM"),
        ],
        count => bail!("--rom is given {count} times; give one 24 KB image, or its two halves"),
    };
    if parts
        .iter()
        .map(|(_, bytes)| bytes.len())
        .eq([Rom::EXROM_SIZE, Rom::HOME_SIZE])
    {
        parts.reverse();
    }
    let mut image = Vec::new();
    for ((path, bytes), (size, what)) in parts.iter().zip(sizes) {
        ensure!(
            bytes.len() == *size,
            "{}: {what} is {size} bytes, but this is {}",
            path.display(),
            bytes.len()
        );
        image.extend(bytes);
    }
    Ok(Rom::new(image[..].try_into()?))
}
