//! All that starts a program. It is made from a file and the user's choices, and nothing else.

use std::sync::Arc;

use anyhow::Result;

use super::program_id::{BASIC, ProgramId};
use super::setup::Setup;
use super::software::{Content, Software};
use super::spectrum_detection;
use crate::dialect::Dialect;
use crate::firmware::rom;
use crate::firmware::user_rom::UserRom;
use crate::printable::printable;

#[derive(Clone)]
pub struct Launch {
    pub program: ProgramId,
    pub title: Arc<str>,
    /// The medium, with the choice of its program. With none, the machine is only switched on.
    pub software: Option<Arc<Software>>,
    pub setup: Setup,
    /// The user's ROMs that the machine may have in it.
    pub roms: Arc<[UserRom]>,
    /// The short hash and the name of the cartridge, if its RAM is kept from one start to the next.
    pub battery: Option<(u64, Arc<str>)>,
    /// What showed that the program is a Spectrum's, if that is why it has Spectrum mode.
    pub spectrum_sign: Option<String>,
}

impl Launch {
    /// With no file. The program is BASIC, unless a cartridge starts by itself.
    pub fn switching_on(setup: Setup) -> Self {
        let cartridge = setup.cartridge_in_slot();
        let (program, title) = match cartridge.filter(|cartridge| !cartridge.works_with_tapes()) {
            Some(cartridge) => (ProgramId::of(&cartridge.software), cartridge.title()),
            None => (ProgramId::basic(), BASIC.to_string()),
        };
        let battery = cartridge.filter(|cartridge| cartridge.has_battery);
        Self {
            program,
            title: title.into(),
            software: None,
            roms: setup.user_roms().into(),
            battery: battery.map(|cartridge| (cartridge.id(), cartridge.title().into())),
            spectrum_sign: None,
            setup,
        }
    }

    /// The BASIC prompt, which no cartridge that the user has put in may take over.
    pub fn prompt(chosen: &Setup) -> Self {
        let mut setup = chosen.clone();
        setup.cartridge.take_if(|cartridge| cartridge.takes_over());
        Self::switching_on(setup)
    }

    pub fn new(software: Software, chosen: &Setup) -> Result<Self> {
        let setup = match software.content {
            _ if software.is_built_in => for_built_in_game(chosen),
            // Only a 2068's ROM starts a cartridge.
            Content::Cartridge(_) => {
                let mut setup = chosen.with_cartridge(&software, false)?;
                setup.leave_spectrum_mode();
                setup
            }
            _ => chosen.clone(),
        };
        let software = software.read_for(setup.target())?;
        let chosen_name = software.chosen_entry().map(|entry| entry.name());
        let sign = spectrum_detection::sign_in(&software);
        let launch = Self {
            program: ProgramId::of(&software),
            title: chosen_name
                .map_or_else(|| software.title(), printable)
                .into(),
            software: Some(Arc::new(software)),
            ..Self::switching_on(setup)
        };
        let for_spectrum = sign.and_then(|sign| launch.for_spectrum(sign));
        Ok(for_spectrum.unwrap_or(launch))
    }

    /// The same program as a Spectrum's, unless the user has ruled that out.
    pub fn for_spectrum(&self, sign: String) -> Option<Self> {
        let software = self.loaded_medium()?;
        if !self.setup.detects_spectrum() {
            return None;
        }
        let setup = self.setup.for_spectrum();
        let software = software.clone().read_for(setup.target()).ok()?;
        Some(Self {
            software: Some(Arc::new(software)),
            setup,
            spectrum_sign: Some(sign),
            ..self.clone()
        })
    }

    /// The user's tape, listing or disk, which a 2068 and a Spectrum can both load.
    pub fn loaded_medium(&self) -> Option<&Software> {
        let software = self.source()?;
        let is_fixed = software.is_built_in || matches!(software.content, Content::Cartridge(_));
        (!is_fixed).then_some(software)
    }

    pub fn is_built_in(&self) -> bool {
        self.software
            .as_ref()
            .is_some_and(|software| software.is_built_in)
    }

    /// The medium, if the program can be started afresh from it. A snapshot has no start.
    pub fn source(&self) -> Option<&Software> {
        let software = self.software.as_deref()?;
        let has_start = !matches!(software.content, Content::Snapshot(_) | Content::Screen(_));
        has_start.then_some(software)
    }
}

/// The built-in games need a 2068's BASIC, and nothing in the slot.
fn for_built_in_game(chosen: &Setup) -> Setup {
    let mut setup = Setup {
        cartridge: None,
        ..chosen.clone()
    };
    setup.return_to_2068();
    if Dialect::of_rom(setup.rom.home()) != Some(Dialect::Timex) {
        (setup.rom, setup.rom_file) = (rom::built_in(), None);
    }
    setup
}
