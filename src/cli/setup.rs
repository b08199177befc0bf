//! The machine that the command line asks for.

use std::path::PathBuf;

use anyhow::Result;

use super::args::SetupArguments;
use crate::host::DISK;
use crate::media::{Setup, SpectrumMode};

impl SetupArguments {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.rom.iter().chain(&self.cartridge)
    }

    pub fn read(&self) -> Result<Setup> {
        let is_tc2048 = self.model.is_some_and(|model| !model.is_2068);
        let mut setup = DISK.read_setup(&self.rom, self.spectrum || is_tc2048)?;
        setup.has_kempston = self.kempston;
        if self.spectrum {
            setup.spectrum_mode = SpectrumMode::On;
        } else if self.no_spectrum {
            setup.spectrum_mode = SpectrumMode::Off;
        }
        if let Some(model) = self.model {
            setup.name_model(model);
        }
        if let Some(path) = &self.cartridge {
            setup = setup.with_cartridge(&DISK.read_software(path, setup.target())?, true)?;
        }
        Ok(setup)
    }
}
