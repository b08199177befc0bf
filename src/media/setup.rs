//! What is switched on: the model, its ROM, and what is plugged into it.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::software::{Content, Software, Target};
use crate::dialect::Dialect;
use crate::firmware::font::Font;
use crate::firmware::user_rom::UserRom;
use crate::firmware::{images, rom};
use crate::formats::cartridge;
use crate::machine::{AddOn, Bank, Chunk, Machine, Model, Rom};

/// Whether a 2068 runs a Spectrum's ROM in place of its own HOME ROM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SpectrumMode {
    /// Off, until a program shows that it was made for a Spectrum.
    #[default]
    Auto,
    On,
    /// On, because a Spectrum's ROM was given. The program may still choose the model.
    ByRom,
    Off,
}

#[derive(Clone)]
pub struct Cartridge {
    pub software: Arc<Software>,
    /// As dumped, or with the RAM that its battery has kept.
    chunks: Arc<[Chunk]>,
    /// A cartridge that the user has inserted keeps its RAM. One that was opened starts as dumped.
    pub has_battery: bool,
}

impl Cartridge {
    fn new(software: &Software, has_battery: bool) -> Result<Self> {
        let Content::Cartridge(chunks) = &software.content else {
            return Err(software.wrong_kind("not a cartridge"));
        };
        Ok(Self {
            software: Arc::new(software.clone()),
            chunks: chunks[..].into(),
            has_battery: has_battery && chunks.iter().any(|chunk| chunk.is_ram),
        })
    }

    pub fn id(&self) -> u64 {
        self.software.medium_id()
    }

    pub fn title(&self) -> String {
        self.software.title()
    }

    /// Gives each chunk of RAM what `kept` has for it.
    pub fn restore_ram(&mut self, kept: &[Chunk]) {
        for chunk in Arc::make_mut(&mut self.chunks)
            .iter_mut()
            .filter(|chunk| chunk.is_ram)
        {
            let mut same_place = kept
                .iter()
                .filter(|kept| (kept.bank, kept.index) == (chunk.bank, chunk.index));
            if let Some(kept) = same_place.next() {
                chunk.bytes = kept.bytes.clone();
            }
        }
    }

    /// The cartridge is then as it was dumped, and stays so.
    pub fn remove_battery(&mut self) {
        self.has_battery = false;
        if let Content::Cartridge(chunks) = &self.software.content {
            self.chunks = chunks[..].into();
        }
    }

    pub fn takes_over(&self) -> bool {
        cartridge::takes_over(&self.chunks)
    }

    pub fn chunks(&self) -> &[Chunk] {
        &self.chunks
    }

    pub fn is_spectrum_emulator(&self) -> bool {
        cartridge::is_spectrum_emulator(&self.chunks)
    }

    /// Whether BASIC can load a tape with this in the slot.
    pub fn works_with_tapes(&self) -> bool {
        self.is_spectrum_emulator() || !self.takes_over()
    }
}

#[derive(Clone)]
pub struct Setup {
    pub model: &'static Model,
    /// The 2068's ROM.
    pub rom: Rom,
    /// The file that `rom` was read from, unless it is the built-in firmware.
    pub rom_file: Option<UserRom>,
    /// The built-in firmware's font, which the operator puts in each machine that has that ROM.
    pub font: Font,
    pub spectrum_mode: SpectrumMode,
    /// The 16 KB that the user has supplied in place of the built-in Spectrum firmware.
    pub spectrum_rom: Option<UserRom>,
    /// The cartridge that stays in the slot when a file is opened.
    pub cartridge: Option<Cartridge>,
    /// Whether a Kempston interface is attached outside Spectrum mode too.
    pub has_kempston: bool,
}

impl From<Rom> for Setup {
    /// A TS 2068 with nothing plugged in.
    fn from(rom: Rom) -> Self {
        Self {
            model: &Model::TS2068,
            rom_file: UserRom::within(&rom, "ROM"),
            rom,
            font: Font::Bold,
            spectrum_mode: SpectrumMode::Auto,
            spectrum_rom: None,
            cartridge: None,
            has_kempston: false,
        }
    }
}

impl Setup {
    pub fn is_spectrum_mode(&self) -> bool {
        matches!(self.spectrum_mode, SpectrumMode::On | SpectrumMode::ByRom)
    }

    pub fn needs_spectrum_rom(&self) -> bool {
        self.is_spectrum_mode() || !self.model.is_2068
    }

    /// Whether the user has left it to the program to be a 2068's or a Spectrum's.
    pub fn detects_spectrum(&self) -> bool {
        matches!(self.spectrum_mode, SpectrumMode::Auto | SpectrumMode::ByRom)
            && self.model.is_2068
            && self.cartridge.is_none()
            && Dialect::of_rom(self.rom.home()) == Some(Dialect::Timex)
    }

    /// This setup for one of the Spectrum's programs, which expects 50 frames a second.
    pub fn for_spectrum(&self) -> Self {
        Self {
            model: &Model::TC2068,
            spectrum_mode: SpectrumMode::On,
            ..self.clone()
        }
    }

    pub fn leave_spectrum_mode(&mut self) {
        if self.is_spectrum_mode() {
            self.spectrum_mode = SpectrumMode::Auto;
        }
    }

    /// For a model that an option, a script or a link names. Whoever asks for a TS 2068 must not
    /// get the TC 2068 on which a Spectrum's program would start.
    pub fn name_model(&mut self, model: &'static Model) {
        self.model = model;
        self.spectrum_mode = match self.spectrum_mode {
            SpectrumMode::Auto if *model == Model::TS2068 => SpectrumMode::Off,
            SpectrumMode::ByRom => SpectrumMode::On,
            mode => mode,
        };
    }

    /// Whether the machine starts in a 2068's ROM, with nothing in its slot.
    pub fn is_plain_2068(&self) -> bool {
        !self.needs_spectrum_rom() && self.cartridge.is_none()
    }

    /// The ROM that the machine starts in.
    pub fn running_rom(&self) -> Rom {
        if self.needs_spectrum_rom() {
            self.rom_for_spectrum()
        } else {
            self.rom.clone()
        }
    }

    pub fn rom_for_spectrum(&self) -> Rom {
        let named = self.spectrum_rom.as_ref();
        let named = named.and_then(|rom| rom.bytes.first_chunk());
        self.rom.with_home(named.unwrap_or(images::SPECTRUM))
    }

    /// The TC 2048 has no slot, so it ignores the cartridge.
    pub fn cartridge_in_slot(&self) -> Option<&Cartridge> {
        if self.model.is_2068 {
            self.cartridge.as_ref()
        } else {
            None
        }
    }

    /// This setup with `software` in the slot.
    pub fn with_cartridge(&self, software: &Software, has_battery: bool) -> Result<Self> {
        let cartridge = Some(Cartridge::new(software, has_battery)?);
        ensure!(
            self.model.is_2068,
            "{}: this is a cartridge, and the {} has no slot for one",
            software.file.source,
            self.model.name
        );
        Ok(Self {
            cartridge,
            ..self.clone()
        })
    }

    pub fn has_spectrum_emulator(&self) -> bool {
        self.cartridge_in_slot()
            .is_some_and(Cartridge::is_spectrum_emulator)
    }

    /// The Spectrum's ROM comes first, since it takes the place of the other's HOME half.
    pub fn user_roms(&self) -> Vec<UserRom> {
        let roms = self.spectrum_rom.iter().chain(&self.rom_file);
        roms.cloned().collect()
    }

    /// What tapes and listings are read for.
    pub fn target(&self) -> Target {
        let is_spectrum = self.needs_spectrum_rom() || self.has_spectrum_emulator();
        Target {
            clock_hz: self.model.clock_hz,
            dialect: if is_spectrum {
                Dialect::Spectrum
            } else {
                Dialect::Timex
            },
        }
    }

    pub fn attaches_kempston(&self) -> bool {
        self.has_kempston || self.is_spectrum_mode()
    }

    /// Takes the ROM that `given` was read with. Only a 2068 can run a 2068's.
    pub fn take_rom(&mut self, given: &Self) {
        if given.is_spectrum_mode() {
            self.spectrum_rom.clone_from(&given.spectrum_rom);
            if !self.needs_spectrum_rom() {
                self.spectrum_mode = given.spectrum_mode;
            }
        } else {
            (self.rom, self.rom_file) = (given.rom.clone(), given.rom_file.clone());
            self.return_to_2068();
        }
    }

    /// Undoes any choice that puts a Spectrum's ROM in the machine.
    pub fn return_to_2068(&mut self) {
        self.leave_spectrum_mode();
        if !self.model.is_2068 {
            self.model = &Model::TS2068;
        }
    }

    /// A machine that has just been switched on.
    pub fn switch_on(&self) -> Machine {
        let mut machine = rom::switch_on(self.model, &self.running_rom());
        machine.attach(AddOn::Kempston, self.attaches_kempston());
        if let Some(cartridge) = self.cartridge_in_slot() {
            insert(&mut machine, cartridge.chunks());
        }
        machine
    }
}

pub(super) fn insert(machine: &mut Machine, chunks: &[Chunk]) {
    machine.insert_cartridge(chunks);
    if chunks.iter().any(|chunk| chunk.bank != Bank::Dock) {
        machine.forget_rom();
    }
}
