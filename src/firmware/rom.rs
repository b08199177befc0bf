//! The ROM that a machine starts with: the built-in firmware, or an image that the user gives.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{firmware_map, images};
use crate::dialect::{self, Dialect, KEYWORD_TABLE_END};
use crate::digest;
use crate::machine::{Machine, Model, Rom};

pub fn built_in() -> Rom {
    Rom::new(images::FIRMWARE)
}

pub fn is_built_in(rom: &Rom) -> bool {
    rom.image() == images::FIRMWARE
}

/// The HOME ROM of each release of the built-in firmware, for the 2068 and for the Spectrum.
pub fn released_homes() -> impl Iterator<Item = &'static [u8]> {
    let timex = images::FIRMWARE_RELEASES.iter();
    let spectrum = images::SPECTRUM_RELEASES.iter().map(|image| &image[..]);
    timex.map(|image| &image[..Rom::HOME_SIZE]).chain(spectrum)
}

/// The release of the built-in firmware that a Z80 snapshot names by this short hash.
pub fn release_with(hash: u64) -> Option<Rom> {
    let is_named = |image: &[u8]| digest::short([image]) == hash;
    let mut timex = images::FIRMWARE_RELEASES.iter();
    let mut spectrum = images::SPECTRUM_RELEASES.iter();
    match timex.find(|image| is_named(*image)) {
        Some(image) => Some(Rom::new(image)),
        None => Some(built_in().with_home(spectrum.find(|image| is_named(*image))?)),
    }
}

/// Whether the EXROM is the built-in one, as it is for a ROM that was given as a HOME half alone.
pub fn is_home_alone(rom: &Rom) -> bool {
    rom.exrom() == &images::FIRMWARE[Rom::HOME_SIZE..]
}

/// Whether a file is a whole ROM or its HOME half. Every known one starts by disabling interrupts.
pub fn is_image(bytes: &[u8]) -> bool {
    const DI: u8 = 0xF3;
    [Rom::SIZE, Rom::LONG_SIZE, Rom::HOME_SIZE].contains(&bytes.len()) && bytes[0] == DI
}

/// Whether the ROM that the CPU now sees is OpenSE BASIC.
pub fn runs_opense(machine: &Machine) -> bool {
    machine.dialect() == Dialect::Spectrum
        && dialect::is_opense(&machine.peek_bytes(0..KEYWORD_TABLE_END as u16))
}

/// A machine that has just been switched on with this ROM.
pub fn switch_on(model: &'static Model, rom: &Rom) -> Machine {
    let mut machine = Machine::with_model(model, rom);
    if is_built_in(rom) {
        machine.watch_rom_entries(firmware_map::TIMEX.program_jumps());
    } else if rom.home() == images::SPECTRUM {
        machine.watch_rom_entries(firmware_map::SPECTRUM.program_jumps());
    }
    machine
}

/// Makes a ROM from one file, or from its HOME and EXROM halves. An 8 KB EXROM may come first.
/// A HOME half alone gets the built-in EXROM, and no file at all gives the built-in firmware.
pub fn from_files(mut parts: Vec<(&Path, Vec<u8>)>) -> Result<Rom> {
    if parts.is_empty() {
        return Ok(built_in());
    }
    if let [(path, home)] = &parts[..]
        && home.len() == Rom::HOME_SIZE
    {
        parts.push((path, images::FIRMWARE[Rom::HOME_SIZE..].to_vec()));
    }
    let sizes: &[([usize; 2], &str)] = match parts.len() {
        1 => &[([Rom::SIZE, Rom::LONG_SIZE], "a ROM with both halves")],
        2 => &[
            ([Rom::HOME_SIZE; 2], "the HOME half of a ROM"),
            (
                [Rom::EXROM_SIZE, 2 * Rom::EXROM_SIZE],
                "the EXROM half of a ROM",
            ),
        ],
        count => bail!("a ROM is one image or its two halves, not {count} files"),
    };
    if parts
        .iter()
        .map(|(_, bytes)| bytes.len())
        .eq([Rom::EXROM_SIZE, Rom::HOME_SIZE])
    {
        parts.reverse();
    }
    let mut image = Vec::new();
    for ((path, bytes), (sizes @ [size, _], what)) in parts.iter().zip(sizes) {
        ensure!(
            sizes.contains(&bytes.len()),
            "{}: {what} is {size} bytes, but this is {}",
            path.display(),
            bytes.len()
        );
        image.extend(bytes);
    }
    Rom::of(&image).context("the halves make no ROM")
}
