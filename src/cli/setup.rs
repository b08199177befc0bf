//! The machine that the command line asks for.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::args::SetupArguments;
use crate::host::{DISK, Disk};
use crate::machine::Model;
use crate::media::Setup;
use crate::session::opening::launcher::Launcher;
use crate::session::settings::TomlCodec;
use crate::store::Store;

impl SetupArguments {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.rom.iter().chain(&self.cartridge)
    }

    pub fn read(&self) -> Result<Setup> {
        let model = self.model.unwrap_or(&Model::TS2068);
        let with_rom = DISK.read_setup(&self.rom, self.spectrum || !model.is_2068)?;
        let mut setup = Setup {
            model,
            is_spectrum_mode: self.spectrum || with_rom.is_spectrum_mode,
            has_kempston: self.kempston,
            ..with_rom
        };
        if let Some(path) = &self.cartridge {
            setup = setup.with_cartridge(&DISK.read_software(path, setup.target())?, true)?;
        }
        Launcher::new(
            Arc::new(Disk),
            Store::default(),
            setup.clone(),
            TomlCodec::NATIVE,
        )
        .complete(setup)
    }
}
