//! Reading the ROMs that the user names, and finding an installed Spectrum ROM.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Storage;
use crate::dialect::Dialect;
use crate::firmware::rom;
use crate::firmware::user_rom::UserRom;
use crate::machine::Model;
use crate::media::Setup;
use crate::media::setup::SpectrumRom;
use crate::media::software::title_of;

/// Where Debian's packages and the Fuse emulator put their ROMs, under a shared folder.
const FOLDERS: [&str; 2] = ["spectrum-roms", "fuse"];
/// The files and their names, the best first. The first is only for the TC 2048.
const INSTALLED: [(&str, &str); 3] = [
    ("tc2048.rom", "Timex's ROM"),
    ("48.rom", "Sinclair's ROM"),
    ("opense.rom", "OpenSE BASIC"),
];

impl dyn Storage + '_ {
    pub fn read_spectrum_rom(&self, path: &Path) -> Result<SpectrumRom> {
        SpectrumRom::new(path, &self.read(path)?)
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
            setup.spectrum_rom = Some(SpectrumRom::new(path, rom.home())?);
        }
        if dialect == Some(Dialect::Spectrum) {
            setup.is_spectrum_mode = true;
        } else {
            setup.rom_file = Some(UserRom {
                name: title_of(path).into(),
                bytes: if is_half { rom.home() } else { rom.image() }.into(),
            });
            setup.rom = rom;
        }
        Ok(setup)
    }

    /// The installed Spectrum ROMs that suit the model, the best first.
    pub fn installed_spectrum_roms(&self, model: &Model) -> impl Iterator<Item = SpectrumRom> {
        let suitable = INSTALLED.iter().skip(model.is_2068.into());
        suitable.filter_map(|(file, name)| {
            let shared = self.shared_folders();
            let paths = |shared: &PathBuf| FOLDERS.map(|folder| shared.join(folder).join(file));
            let path = shared
                .iter()
                .flat_map(paths)
                .find(|path| self.is_file(path))?;
            Some(SpectrumRom {
                name: name.to_string(),
                ..self.read_spectrum_rom(&path).ok()?
            })
        })
    }
}
