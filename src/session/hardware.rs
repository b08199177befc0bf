//! Changing the model, the ROM, the font, the cartridge and the joystick interface.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::opener::{Intent, title_of};
use super::recorder::InputEvent;
use super::timeline::ProgramInfo;
use super::{LaunchOptions, Session, settings};
use crate::dialect::Dialect;
use crate::machine::{Bank, Model};
use crate::operator::font::Font;
use crate::operator::setup::SpectrumRom;
use crate::operator::{Setup, builtin};

impl Session {
    /// Takes from the settings whatever the command line has left open.
    pub(super) fn set_up_from_settings(&mut self, options: &LaunchOptions) -> Result<()> {
        if let Some(rom) = self.setup().spectrum_rom.filter(|_| options.has_rom) {
            self.remember_spectrum_rom(&rom);
            self.store_settings();
        }
        let settings = self.settings.get().clone();
        self.operator.set_font(settings.font);
        if settings.kempston {
            self.operator.set_kempston(true);
        }
        if let Some(path) = settings.rom.clone().filter(|_| !options.has_rom) {
            let rom = self.storage().read_rom(&[path])?;
            self.operator.set_up(Setup {
                rom,
                ..self.setup()
            });
        }
        if settings.machine.is_some() && !options.has_model {
            let model = settings.model()?;
            let setup = self.storage().complete_setup(Setup {
                model,
                ..self.setup()
            })?;
            self.operator.set_up(setup);
        }
        Ok(())
    }

    fn setup(&self) -> Setup {
        self.operator.setup().clone()
    }

    /// A test ROM that is run on the TC 2048 would be of no use to Spectrum mode.
    fn remember_spectrum_rom(&mut self, rom: &SpectrumRom) {
        if Dialect::is_spectrum_rom(&*rom.image) {
            self.settings.get_mut().spectrum_rom = settings::storable(self.storage(), &rom.path);
        }
    }

    pub(super) fn choose_model(&mut self, model: &'static Model) {
        if self.restart_program(Setup {
            model,
            ..self.setup()
        }) {
            self.settings.get_mut().machine = Some(model.id.to_string());
        }
    }

    /// A snapshot may have brought a Spectrum's ROM, so the machine tells, and not the setup.
    pub(super) fn is_in_spectrum_mode(&self) -> bool {
        self.operator.machine().has_spectrum_rom(Bank::Home)
    }

    pub(super) fn toggle_spectrum_mode(&mut self) {
        self.set_spectrum_mode(!self.is_in_spectrum_mode());
    }

    pub(super) fn set_spectrum_mode(&mut self, is_spectrum_mode: bool) {
        self.restart_program(Setup {
            is_spectrum_mode,
            ..self.setup()
        });
    }

    /// Restarts the current program with this ROM, or with the built-in firmware.
    pub(super) fn use_rom(&mut self, path: Option<PathBuf>) {
        let rom = match self.storage().read_rom(path.as_slice()) {
            Ok(rom) => rom,
            Err(error) => return self.show_outcome(Err(error)),
        };
        if let Some(path) = path
            .as_ref()
            .filter(|_| Dialect::is_spectrum_rom(rom.home()))
        {
            return self.use_spectrum_rom(path);
        }
        self.stop_recording_before("change the ROM");
        self.settings.get_mut().rom =
            path.and_then(|path| settings::storable(self.storage(), &path));
        self.restart_program(Setup {
            rom,
            ..self.setup_as_2068()
        });
    }

    pub(super) fn use_spectrum_rom(&mut self, path: &Path) {
        let rom = match self.storage().read_spectrum_rom(path) {
            Ok(rom) => rom,
            Err(error) => return self.show_outcome(Err(error)),
        };
        self.stop_recording_before("change the ROM");
        self.remember_spectrum_rom(&rom);
        let setup = self.setup();
        self.restart_program(Setup {
            is_spectrum_mode: setup.model.is_2068,
            spectrum_rom: Some(rom),
            ..setup
        });
    }

    /// The nearest setup that starts in a 2068's ROM.
    fn setup_as_2068(&self) -> Setup {
        let setup = self.setup();
        Setup {
            model: if setup.model.is_2068 {
                setup.model
            } else {
                &Model::TS2068
            },
            is_spectrum_mode: false,
            ..setup
        }
    }

    /// The built-in games need a 2068's BASIC, and nothing in the slot.
    pub(super) fn set_up_for_built_in_game(&mut self) {
        if !self.operator.setup().is_plain_2068() {
            self.operator.set_up(Setup {
                cartridge: None,
                ..self.setup_as_2068()
            });
        }
    }

    pub(super) fn insert_cartridge(&mut self, path: &Path) {
        let setup = Setup {
            is_spectrum_mode: false,
            ..self.setup()
        };
        let software = self.storage().read_software(path, setup.target());
        match software.and_then(|software| setup.with_cartridge(&software)) {
            Ok(setup) => {
                self.switch_on(setup);
                self.set_program(ProgramInfo {
                    title: title_of(path).into(),
                    source: None,
                });
            }
            Err(error) => self.show_outcome(Err(error)),
        }
    }

    pub(super) fn eject_cartridge(&mut self) {
        self.switch_on(Setup {
            cartridge: None,
            ..self.setup()
        });
    }

    pub(super) fn toggle_kempston(&mut self) {
        let is_on = !self.operator.setup().has_kempston;
        self.settings.get_mut().kempston = is_on;
        self.operator.set_kempston(is_on);
        self.recorder.add(InputEvent::SetKempston(is_on));
        self.messages.show_info(match is_on {
            true => "whatever works joystick 1 now works a Kempston joystick too",
            false => "the Kempston joystick is unplugged",
        });
    }

    /// Text that is on the screen stays as it is, so a message says what has changed.
    pub(super) fn set_font(&mut self, font: Font) {
        self.settings.get_mut().font = font;
        self.operator.set_font(font);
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

    /// Switches on afresh, with no program.
    fn switch_on(&mut self, setup: Setup) {
        self.cancel_opening();
        self.autosave_before_leaving();
        self.operator.set_up(setup);
        self.recorder
            .add_restart(&*self.environment.storage, &self.operator);
        self.show_outcome(Ok(()));
        self.set_program(ProgramInfo::default());
        self.autosaver.wait_for_play();
        self.withdraw_offers();
    }

    /// Starts the current program again on another setup. Tells whether that has the ROM it needs.
    fn restart_program(&mut self, setup: Setup) -> bool {
        let setup = match self.storage().complete_setup(setup) {
            Ok(setup) => setup,
            Err(error) => {
                self.show_outcome(Err(error));
                return false;
            }
        };
        let offered = self.spectrum_offer.file().map(Path::to_path_buf);
        let ProgramInfo { title, source } = self.timeline.program().clone();
        let needs_2068 = |source: &Path| {
            builtin::tape(source).is_some() || self.operator.machine().has_cartridge()
        };
        let source = source.filter(|source| !(setup.needs_spectrum_rom() && needs_2068(source)));
        self.switch_on(setup);
        match (offered, source) {
            (Some(file), _) => self.open(&file, Intent::Restart(title_of(&file).into())),
            (_, Some(source)) => self.open(&source, Intent::Restart(title)),
            _ => {}
        }
        true
    }
}
