//! Changing the model, the ROM, the font, the cartridge and the joystick interface.

use std::path::Path;

use anyhow::{Result, ensure};

use super::opening::opener::Intent;
use super::settings::{self, Change};
use super::{LaunchOptions, Session};
use crate::dialect::Dialect;
use crate::firmware::font::Font;
use crate::firmware::rom;
use crate::machine::{AddOn, Bank, Model};
use crate::media::software::{Content, Software};
use crate::media::{ProgramId, Setup};
use crate::message::Message;
use crate::notation::InputEvent;
use crate::storage::Storage;

/// A file that could not start the machine is refused, since it would be there at every later start too.
fn read_rom(storage: &dyn Storage, path: &Path) -> Result<Setup> {
    let given = storage.read_setup(&[path.into()], false)?;
    let rom = given.running_rom();
    let is_rom = rom::is_image(rom.home()) || Dialect::of_rom(rom.home()).is_some();
    ensure!(is_rom, "{}: this is not a ROM", path.display());
    Ok(given)
}

impl Session {
    /// Takes from the settings whatever the command line has left open. Each choice stands or falls alone.
    pub(super) fn choose_from_settings(&mut self, options: &LaunchOptions) {
        if options.has_rom
            && let Some(rom) = self.launcher.chosen().spectrum_rom.clone()
        {
            self.remember_spectrum_rom(&rom.path, &*rom.image);
        }
        let settings = self.settings().clone();
        self.launcher.set_font(settings.font);
        self.launcher
            .set_kempston(self.launcher.chosen().has_kempston || settings.kempston);
        if !options.has_rom
            && let Some(path) = &settings.rom
        {
            let chosen = read_rom(self.storage(), path).and_then(|given| {
                self.launcher
                    .choose(|setup| (setup.rom, setup.rom_file) = (given.rom, given.rom_file))
            });
            if let Err(error) = chosen {
                self.show(
                    Message::from(error)
                        .into_warning()
                        .and("The built-in firmware takes its place"),
                );
            }
        }
        if !options.has_model
            && settings.machine.is_some()
            && let Ok(model) = settings.model()
            && let Err(error) = self.launcher.choose(|setup| setup.model = model)
        {
            self.show(Message::from(error).into_warning());
        }
    }

    /// A test ROM that is run on the TC 2048 would be of no use to Spectrum mode.
    fn remember_spectrum_rom(&mut self, path: &Path, image: &[u8]) {
        if Dialect::is_spectrum_rom(image) {
            self.set(Change::SpectrumRom(settings::storable(
                self.storage(),
                path,
            )));
        }
    }

    pub(super) fn choose_model(&mut self, model: &'static Model) {
        let is_running = self.operator.machine().model() == model
            || self.launcher.shown_model(&self.operator) == model;
        if self.change_machine(is_running, |setup| setup.model = model) {
            self.set(Change::Machine(model));
        }
    }

    pub(super) fn toggle_spectrum_mode(&mut self) {
        let is_on = !self.launcher.shows_spectrum_mode(&self.operator);
        let is_running = self.operator.machine().has_spectrum_rom(Bank::Home) == is_on;
        self.change_machine(is_running, |setup| setup.is_spectrum_mode = is_on);
    }

    /// Restarts the current program with this ROM, or with the built-in firmware.
    pub(super) fn use_rom(&mut self, path: Option<&Path>) {
        match path.map_or(Ok(rom::built_in().into()), |path| {
            read_rom(self.storage(), path)
        }) {
            Ok(given) => self.use_given_rom(path, &given),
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
        for rom in given.user_roms() {
            self.store.put_rom(&rom);
        }
        let rom = given.running_rom();
        if let Some(path) = path {
            self.remember_spectrum_rom(path, rom.home());
        }
        // A ROM that is given for one program is no choice for the next.
        if let Some(mut awaited) = self.offers.take_awaiting(given) {
            awaited.choices.take_rom(given);
            return self.start(awaited.software, awaited.choices, awaited.intent);
        }
        let running = self.operator.machine().rom();
        let is_running = match (given.is_spectrum_mode, Font::of(&rom)) {
            (true, _) => running.home() == rom.home(),
            (_, Some(_)) => Font::of(&running).is_some(),
            _ => running.image() == rom.image(),
        };
        if !is_running {
            self.operator.end_recording_before("change the ROM");
        }
        self.change_machine(is_running, |setup| setup.take_rom(given));
        if !given.is_spectrum_mode {
            self.set(Change::Rom(
                path.and_then(|path| settings::storable(self.storage(), path)),
            ));
            if self.settings().machine.is_some() {
                self.set(Change::Machine(self.launcher.chosen().model));
            }
        }
    }

    pub(super) fn insert_cartridge(&mut self, path: &Path) -> Result<()> {
        let chosen = self.launcher.chosen();
        let software = self.storage().read_software(path, chosen.target())?;
        let cartridge = chosen
            .with_cartridge(&software, !self.operator.is_recording())?
            .cartridge;
        self.launcher
            .choose(|setup| (setup.cartridge, setup.is_spectrum_mode) = (cartridge, false))?;
        self.switch_on();
        let program = self.operator.launch().program;
        self.store.adopt(program, self.title());
        if program != ProgramId::basic() {
            self.offers.set_run(self.store.run_to_offer(Some(program)));
        }
        Ok(())
    }

    pub(super) fn toggle_kempston(&mut self) {
        let is_on = !self.operator.machine().has(AddOn::Kempston);
        self.set(Change::Kempston(is_on));
        self.launcher.set_kempston(is_on);
        self.operator.input(InputEvent::Kempston(is_on));
        self.show(Message::news(if is_on {
            "whatever works joystick 1 now works a Kempston joystick too"
        } else {
            "the Kempston joystick is unplugged"
        }));
    }

    /// Text that is on the screen stays as it is, so a message says what has changed.
    pub(super) fn set_font(&mut self, font: Font) {
        self.set(Change::Font(font));
        self.launcher.set_font(font);
        if self.operator.setup().font != font {
            self.operator.input(InputEvent::Font(font));
        }
        let id = font.id();
        self.show(Message::news(
            match Font::of(&self.operator.machine().rom()) {
                Some(_) => format!("new text is in the {id} font"),
                None => {
                    format!("the {id} font is for the built-in firmware; this ROM keeps its own")
                }
            },
        ));
    }

    /// Switches on afresh, with no file.
    pub(super) fn switch_on(&mut self) {
        self.cancel_opening();
        self.leave_run();
        let start = self.launcher.prepare_switching_on(&self.operator);
        self.operator.switch_on(&start);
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
