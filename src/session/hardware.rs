//! Changing the model, the ROM, the font, the cartridge and the joystick interface.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::opening::launcher::NoSpectrumRom;
use super::opening::opener::Intent;
use super::recorder::InputEvent;
use super::{LaunchOptions, Session, settings};
use crate::dialect::Dialect;
use crate::digest::Digest;
use crate::firmware::font::Font;
use crate::firmware::rom;
use crate::firmware::user_rom::MissingRom;
use crate::machine::{AddOn, Bank, Model};
use crate::media::software::{Content, Software};
use crate::media::{ProgramId, Setup};

/// A program that will start, or start again, once the user gives the ROM that it needs.
pub struct AwaitedRom {
    /// With none, any Spectrum's ROM will do.
    pub digest: Option<Digest>,
    pub software: Software,
    pub choices: Setup,
    pub intent: Intent,
}

impl AwaitedRom {
    /// Gives nothing unless `error` is for want of a ROM.
    pub fn of(
        error: &anyhow::Error,
        software: Software,
        choices: Setup,
        intent: Intent,
    ) -> Option<Self> {
        let digest = error
            .downcast_ref::<MissingRom>()
            .map(|missing| missing.0.digest);
        (digest.is_some() || error.is::<NoSpectrumRom>()).then_some(Self {
            digest,
            software,
            choices,
            intent,
        })
    }

    fn accepts(&self, given: &Setup) -> bool {
        match self.digest {
            Some(digest) => given
                .user_roms()
                .iter()
                .any(|rom| rom.part_with(digest).is_some()),
            None => given.is_spectrum_mode,
        }
    }
}

/// Makes `setup` run the ROM that `given` was read with. Only a 2068 can run a 2068's.
pub(super) fn take_rom(setup: &mut Setup, given: &Setup) {
    if given.is_spectrum_mode {
        setup.spectrum_rom.clone_from(&given.spectrum_rom);
    } else {
        (setup.rom, setup.rom_file) = (given.rom.clone(), given.rom_file.clone());
        setup.model = if setup.model.is_2068 {
            setup.model
        } else {
            &Model::TS2068
        };
    }
    setup.is_spectrum_mode = given.is_spectrum_mode && setup.model.is_2068;
}

impl Session {
    /// Takes from the settings whatever the command line has left open. Each choice stands or falls alone.
    pub(super) fn choose_from_settings(&mut self, options: &LaunchOptions) {
        if let Some(rom) = self
            .launcher
            .chosen()
            .spectrum_rom
            .clone()
            .filter(|_| options.has_rom)
        {
            self.remember_spectrum_rom(&rom.path, &*rom.image);
            self.store_settings();
        }
        let settings = self.settings.get().clone();
        self.choose_or_warn(|setup| {
            (setup.font, setup.has_kempston) =
                (settings.font, setup.has_kempston || settings.kempston)
        });
        match settings
            .rom
            .clone()
            .filter(|_| !options.has_rom)
            .map(|path| self.read_rom(path))
        {
            Some(Ok(given)) => self
                .choose_or_warn(|setup| (setup.rom, setup.rom_file) = (given.rom, given.rom_file)),
            Some(Err(error)) => self.messages.show_info(format_args!(
                "warning: {error:#}. The built-in firmware takes its place"
            )),
            None => {}
        }
        if let (Ok(model), false) = (
            settings.model(),
            options.has_model || settings.machine.is_none(),
        ) {
            self.choose_or_warn(|setup| setup.model = model);
        }
    }

    fn choose_or_warn(&mut self, change: impl FnOnce(&mut Setup)) {
        if let Err(error) = self.launcher.choose(change) {
            self.messages.show_info(format_args!("warning: {error:#}"));
        }
    }

    /// A file that could not start the machine is refused, since it would be there at every later start too.
    fn read_rom(&self, path: PathBuf) -> Result<Setup> {
        let given = self
            .storage()
            .read_setup(std::slice::from_ref(&path), false)?;
        let rom = given.running_rom();
        let is_rom = rom::is_image(rom.home()) || Dialect::of_rom(rom.home()).is_some();
        ensure!(is_rom, "{}: this is not a ROM", path.display());
        Ok(given)
    }

    /// A test ROM that is run on the TC 2048 would be of no use to Spectrum mode.
    fn remember_spectrum_rom(&mut self, path: &Path, image: &[u8]) {
        if Dialect::is_spectrum_rom(image) {
            self.settings.get_mut().spectrum_rom = settings::storable(self.storage(), path);
        }
    }

    /// The model that the menus show. A built-in game runs on a 2068, whatever has been chosen.
    pub(super) fn shown_model(&self) -> &'static Model {
        match self.operator.launch().is_built_in() {
            true => self.launcher.chosen().model,
            false => self.operator.machine().model(),
        }
    }

    /// A snapshot may have brought a Spectrum's ROM, so the machine tells, and not the setup.
    pub(super) fn is_in_spectrum_mode(&self) -> bool {
        match self.operator.launch().is_built_in() {
            true => self.launcher.chosen().needs_spectrum_rom(),
            false => self.operator.machine().has_spectrum_rom(Bank::Home),
        }
    }

    pub(super) fn choose_model(&mut self, model: &'static Model) {
        let is_running = self.operator.machine().model() == model || self.shown_model() == model;
        if self.change_machine(is_running, |setup| setup.model = model) {
            self.settings.get_mut().machine = Some(model.id.to_string());
        }
    }

    pub(super) fn toggle_spectrum_mode(&mut self) {
        let is_on = !self.is_in_spectrum_mode();
        let is_running = self.operator.machine().has_spectrum_rom(Bank::Home) == is_on;
        self.change_machine(is_running, |setup| setup.is_spectrum_mode = is_on);
    }

    /// Restarts the current program with this ROM, or with the built-in firmware.
    pub(super) fn use_rom(&mut self, path: Option<PathBuf>) {
        match path
            .clone()
            .map_or(Ok(rom::built_in().into()), |path| self.read_rom(path))
        {
            Ok(given) => self.use_given_rom(path.as_deref(), &given),
            Err(error) => self.show_outcome(Err(error)),
        }
    }

    pub(super) fn use_spectrum_rom(&mut self, path: &Path) {
        match self.storage().read_setup(&[path.into()], true) {
            Ok(given) => self.use_given_rom(
                Some(path),
                &Setup {
                    is_spectrum_mode: true,
                    ..given
                },
            ),
            Err(error) => self.show_outcome(Err(error)),
        }
    }

    fn use_given_rom(&mut self, path: Option<&Path>, given: &Setup) {
        given
            .user_roms()
            .iter()
            .for_each(|rom| drop(self.store.put_rom(rom)));
        let rom = given.running_rom();
        if let Some(path) = path {
            self.remember_spectrum_rom(path, rom.home());
        }
        // A ROM that is given for one program is no choice for the next.
        if let Some(mut awaited) = self.awaited_rom.take_if(|awaited| awaited.accepts(given)) {
            take_rom(&mut awaited.choices, given);
            return self.start(awaited.software, awaited.choices, awaited.intent);
        }
        let running = self.operator.machine().rom();
        let is_running = match (given.is_spectrum_mode, Font::of(&rom)) {
            (true, _) => running.home() == rom.home(),
            (_, Some(_)) => Font::of(&running).is_some(),
            _ => running.image() == rom.image(),
        };
        if !is_running {
            self.stop_recording_before("change the ROM");
        }
        self.change_machine(is_running, |setup| take_rom(setup, given));
        if !given.is_spectrum_mode {
            let model = self.launcher.chosen().model;
            let path = path.and_then(|path| settings::storable(self.storage(), path));
            let settings = self.settings.get_mut();
            settings.rom = path;
            settings.machine = settings.machine.as_ref().map(|_| model.id.to_string());
        }
    }

    pub(super) fn insert_cartridge(&mut self, path: &Path) -> Result<()> {
        let chosen = self.launcher.chosen();
        let software = self.storage().read_software(path, chosen.target())?;
        let cartridge = chosen
            .with_cartridge(&software, !self.recorder.is_recording())?
            .cartridge;
        self.launcher
            .choose(|setup| (setup.cartridge, setup.is_spectrum_mode) = (cartridge, false))?;
        self.switch_on();
        let program = self.operator.launch().program;
        self.store.adopt(program, self.title());
        self.offers.set_run(
            self.store
                .run_to_offer(Some(program))
                .filter(|_| program != ProgramId::basic()),
        );
        Ok(())
    }

    pub(super) fn eject_cartridge(&mut self) {
        self.choose_or_warn(|setup| setup.cartridge = None);
        self.switch_on();
    }

    pub(super) fn toggle_kempston(&mut self) {
        let is_on = !self.operator.machine().has(AddOn::Kempston);
        self.settings.get_mut().kempston = is_on;
        self.choose_or_warn(|setup| setup.has_kempston = is_on);
        self.operator.set_kempston(is_on);
        self.recorder.add(InputEvent::SetKempston(is_on));
        self.messages.show_info(match is_on {
            true => "whatever works joystick 1 now works a Kempston joystick too",
            false => "the Kempston joystick is unplugged",
        });
    }

    pub(super) fn choose_font(&mut self, font: Font) {
        self.choose_or_warn(|setup| setup.font = font);
        self.operator.set_font(font);
    }

    /// Text that is on the screen stays as it is, so a message says what has changed.
    pub(super) fn set_font(&mut self, font: Font) {
        self.settings.get_mut().font = font;
        self.choose_font(font);
        self.recorder.add_font(font);
        let id = font.id();
        self.messages
            .show_info(match Font::of(&self.operator.machine().rom()) {
                Some(_) => format!("new text is in the {id} font"),
                None => {
                    format!("the {id} font is for the built-in firmware; this ROM keeps its own")
                }
            });
    }

    /// Switches on afresh, with no file.
    pub(super) fn switch_on(&mut self) {
        self.cancel_opening();
        self.leave_run();
        self.launcher.switch_on(&mut self.operator);
        self.recorder
            .add_restart(&*self.environment.storage, &self.operator);
        self.show_outcome(Ok(()));
        self.begin_empty_run();
    }

    /// Makes a choice for every later program, and starts the current one again with it, unless it
    /// `is_running` so already. Tells whether the choice has the ROM that it needs.
    fn change_machine(&mut self, is_running: bool, change: impl Fn(&mut Setup)) -> bool {
        if let Err(error) = self.launcher.choose(&change) {
            self.show_outcome(Err(error));
            return false;
        }
        if is_running {
            return true;
        }
        let (launch, chosen) = (self.operator.launch(), self.launcher.chosen());
        // The program keeps the rest of its own launch, such as a Spectrum mode that was for it alone.
        let mut choices = if launch.is_built_in() {
            chosen
        } else {
            &launch.setup
        }
        .clone();
        change(&mut choices);
        let needs_2068 = |software: &Software| {
            software.is_built_in || matches!(software.content, Content::Cartridge(_))
        };
        match (self.offers.for_spectrum(), launch.source()) {
            (Some(software), _) => self.start(software.clone(), chosen.clone(), Intent::Open),
            (_, Some(software)) if !(choices.needs_spectrum_rom() && needs_2068(software)) => {
                self.start(software.clone(), choices, Intent::Restart)
            }
            _ => self.switch_on(),
        }
        true
    }
}
