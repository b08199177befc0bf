//! Reading the ROMs that the user names.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Storage;
use crate::dialect::Dialect;
use crate::firmware::rom;
use crate::firmware::user_rom::UserRom;
use crate::machine::Rom;
use crate::media::software::title_of;
use crate::media::{Setup, SpectrumMode};

fn named(path: &Path, bytes: &[u8]) -> UserRom {
    UserRom {
        name: title_of(path).into(),
        bytes: bytes.into(),
    }
}

impl dyn Storage + '_ {
    pub fn read_spectrum_rom(&self, path: &Path) -> Result<UserRom> {
        let (bytes, size) = (self.read(path)?, Rom::HOME_SIZE);
        ensure!(
            bytes.len() == size,
            "{}: a Spectrum's ROM is {size} bytes, but this is {}",
            path.display(),
            bytes.len()
        );
        Ok(named(path, &bytes))
    }

    /// A TS 2068 with the ROM that `--rom` names. With `is_for_spectrum`, that is its Spectrum ROM.
    /// A Spectrum's ROM turns Spectrum mode on by itself.
    pub fn read_setup(&self, paths: &[PathBuf], is_for_spectrum: bool) -> Result<Setup> {
        let mut setup = Setup::from(rom::built_in());
        if let ([path], true) = (paths, is_for_spectrum) {
            setup.spectrum_rom = Some(self.read_spectrum_rom(path)?);
            return Ok(setup);
        }
        let rom = self.read_rom(paths)?;
        let path = match paths.first() {
            Some(path) if !rom::is_built_in(&rom) => path,
            _ => return Ok(setup),
        };
        let is_half = self
            .stamp(path)
            .is_some_and(|stamp| stamp.size == rom.home().len() as u64)
            && paths.len() == 1;
        let dialect = Dialect::of_rom(rom.home());
        // A snapshot or a script may ask for a Spectrum's ROM later.
        if rom::is_home_alone(&rom) && dialect != Some(Dialect::Timex)
            || dialect == Some(Dialect::Spectrum)
        {
            setup.spectrum_rom = Some(named(path, rom.home()));
        }
        if dialect == Some(Dialect::Spectrum) {
            setup.spectrum_mode = SpectrumMode::ByRom;
        } else {
            setup.rom_file = Some(named(path, if is_half { rom.home() } else { rom.image() }));
            setup.rom = rom;
        }
        Ok(setup)
    }
}
