//! Changing the model, the ROM, the font, the cartridge and the add-ons.

use std::path::Path;

use anyhow::{Result, ensure};

use super::opening::opener::Intent;
use super::recorder::PICO_ACTION;
use super::settings::{self, Change};
use super::{LaunchOptions, Session};
use crate::dialect::Dialect;
use crate::firmware::font::Font;
use crate::firmware::rom;
use crate::firmware::user_rom::UserRom;
use crate::machine::{AddOn, Bank, Model};
use crate::media::software::Content;
use crate::media::{ProgramId, Setup, SpectrumMode};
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
        let settings = self.settings().clone();
        self.launcher.set_font(settings.font);
        self.launcher
            .set_kempston(self.launcher.chosen().has_kempston || settings.kempston);
        if !options.has_rom {
            let timex = settings.rom.iter().map(|path| (path, false));
            let spectrum = settings.spectrum_rom.iter().map(|path| (path, true));
            for (path, is_for_spectrum) in timex.chain(spectrum) {
                match read_rom(self.storage(), path) {
                    Ok(given) if is_for_spectrum => self
                        .launcher
                        .choose(|setup| setup.spectrum_rom = given.spectrum_rom),
                    Ok(given) => self
                        .launcher
                        .choose(|setup| (setup.rom, setup.rom_file) = (given.rom, given.rom_file)),
                    Err(error) => self.show(
                        Message::from(error)
                            .into_warning()
                            .and("The built-in firmware takes its place"),
                    ),
                }
            }
        }
        if !options.has_model
            && let Ok(model) = settings.model()
            && settings.machine.is_some()
        {
            self.launcher.choose(|setup| setup.model = model);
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
        self.change_machine(is_running, |setup| setup.model = model);
        self.set(Change::Machine(model));
    }

    /// With no program of the user's running, the choice is for every later one.
    pub(super) fn toggle_spectrum_mode(&mut self) {
        let is_on = !self.launcher.shows_spectrum_mode(&self.operator);
        if self.overrule_spectrum_mode(is_on) {
            return;
        }
        let launch = self.operator.launch();
        let content = launch.software.as_ref().map(|software| &software.content);
        if !is_on && matches!(content, Some(Content::Snapshot(_))) {
            let text = "a Spectrum's snapshot can go on only as a Spectrum's";
            return self.show(Message::news(text));
        }
        let is_running = self.operator.machine().has_spectrum_rom(Bank::Home) == is_on;
        let mode = if is_on {
            SpectrumMode::On
        } else {
            SpectrumMode::Auto
        };
        self.change_machine(is_running, |setup| setup.spectrum_mode = mode);
    }

    /// Restarts the current program with this ROM.
    pub(super) fn use_rom(&mut self, path: &Path) {
        match read_rom(self.storage(), path) {
            Ok(given) => self.use_given_rom(path, &given),
            Err(error) => self.show_outcome(Err(error)),
        }
    }

    /// Drops the user's choice of ROM, for the 2068 and for the Spectrum.
    pub(super) fn use_built_in_rom(&mut self) {
        let is_running = UserRom::within(&self.operator.machine().rom(), "").is_none();
        self.change_rom(is_running, |setup| {
            (setup.rom, setup.rom_file, setup.spectrum_rom) = (rom::built_in(), None, None)
        });
        self.set(Change::Rom(None));
        self.set(Change::SpectrumRom(None));
    }

    pub(super) fn use_spectrum_rom(&mut self, path: &Path) {
        match self.storage().read_setup(&[path.into()], true) {
            Ok(given) => self.use_given_rom(
                path,
                &Setup {
                    spectrum_mode: SpectrumMode::On,
                    ..given
                },
            ),
            Err(error) => self.show_outcome(Err(error)),
        }
    }

    fn use_given_rom(&mut self, path: &Path, given: &Setup) {
        for rom in given.user_roms() {
            self.store.put_rom(&rom);
        }
        let rom = given.running_rom();
        self.remember_spectrum_rom(path, rom.home());
        // A ROM that is given for one program is no choice for the next.
        if let Some(mut awaited) = self.offers.take_awaiting(given) {
            awaited.choices.take_rom(given);
            return self.start(awaited.software, awaited.choices, awaited.intent);
        }
        let running = Font::Bold.put_in(self.operator.machine().rom());
        let is_running = if given.is_spectrum_mode() {
            running.home() == rom.home()
        } else {
            running.image() == rom.image()
        };
        self.change_rom(is_running, |setup| setup.take_rom(given));
        if !given.is_spectrum_mode() {
            self.set(Change::Rom(settings::storable(self.storage(), path)));
            if self.settings().machine.is_some() {
                self.set(Change::Machine(self.launcher.chosen().model));
            }
        }
    }

    fn change_rom(&mut self, is_running: bool, change: impl Fn(&mut Setup)) {
        if !is_running {
            self.operator.end_recording_before("change the ROM");
        }
        self.change_machine(is_running, change);
    }

    pub(super) fn insert_cartridge(&mut self, path: &Path) -> Result<()> {
        let chosen = self.launcher.chosen();
        let software = self.storage().read_software(path, chosen.target())?;
        let cartridge = chosen
            .with_cartridge(&software, !self.operator.is_recording())?
            .cartridge;
        self.launcher.choose(|setup| {
            setup.cartridge = cartridge;
            setup.leave_spectrum_mode();
        });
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

    /// The choice is not remembered, so that nothing connects unless the user asks.
    pub(super) fn toggle_pico(&mut self) -> Result<()> {
        let (host, news) = match self.operator.has_pico_host() {
            true => (None, "the TS-Pico is unplugged"),
            false => (
                Some(self.environment.platform.pico_host()?),
                "the TS-Pico is plugged in, in place of any Kempston joystick",
            ),
        };
        self.operator.unrecorded(PICO_ACTION).set_pico_host(host);
        self.show(Message::news(news));
        Ok(())
    }

    /// Call this when `what` has taken the machine back in time.
    pub(super) fn tell_of_card(&mut self, what: &str) {
        if self.operator.has_pico_host() {
            self.show(Message::note(format!(
                "{what} cannot take the TS-Pico's card back, so it stays as it is"
            )));
        }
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
    /// `is_running` so already.
    fn change_machine(&mut self, is_running: bool, change: impl Fn(&mut Setup)) {
        self.launcher.choose(&change);
        if is_running {
            return;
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
        let restarted = if choices.needs_spectrum_rom() {
            launch.loaded_medium()
        } else {
            launch.source()
        };
        match restarted {
            Some(software) => self.start(software.clone(), choices, Intent::Restart),
            None => self.switch_on(),
        }
    }
}
