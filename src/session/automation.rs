//! What a web page that embeds the machine can do with it, besides applying commands.
//!
//! These run their frames at once, as a script does, whether or not the session is paused.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::Session;
use super::opening::awaited_rom::AwaitedRom;
use super::opening::opener::{Intent, OpenRequest};
use crate::digest::Digest;
use crate::firmware::font::Font;
use crate::machine::Model;
use crate::media::catalogue::Choice;
use crate::media::software::{Content, Software};
use crate::media::{Launch, ProgramId, Setup, SpectrumMode};
use crate::message::{Message, Remedy};
use crate::notation::InputEvent;
use crate::operator::LoadOptions;
use crate::operator::outgoing::ProgramFile;
use crate::operator::typing::TypingWait;

/// A launch as a link or an element's attributes give it. With none of it, the user's choices hold.
#[derive(Clone, Default, PartialEq)]
pub struct LinkedLaunch {
    pub program: Option<String>,
    pub machine: Option<String>,
    pub spectrum_mode: SpectrumMode,
    pub has_kempston: bool,
    /// The SHA-1 of a ROM.
    pub rom: Option<String>,
    pub cartridge: Option<PathBuf>,
}

/// All that someone else needs to start the running program.
pub struct SharedProgram {
    pub file: ProgramFile,
    pub launch: LinkedLaunch,
    /// A cartridge that is in the slot beside the program, as it was dumped.
    pub cartridge: Option<ProgramFile>,
}

impl Session {
    /// Opens a program that the page has chosen, and not the user. With `is_paused` it starts
    /// exactly as in a script, and then stands still.
    pub fn open_linked(&mut self, path: &Path, linked: &LinkedLaunch, is_paused: bool) {
        if is_paused {
            self.launcher.set_font(Font::Bold);
            self.operator.input(InputEvent::Font(Font::Bold));
        }
        let (choices, missing) = match self.choices_for(linked) {
            Ok(found) => found,
            Err(error) => return self.show_outcome(Err(error)),
        };
        let intent = Intent::Linked { is_paused };
        self.request(OpenRequest {
            path: path.into(),
            choice: linked.program.as_ref().map(|text| {
                text.parse()
                    .map_or(Choice::Text(text.clone()), Choice::Place)
            }),
            choices: choices.clone(),
            intent: intent.clone(),
        });
        if let Some(digest) = missing {
            self.finish_opening();
            let (remedy, software) = (
                Remedy::NamedRom(digest),
                self.operator.launch().source().cloned(),
            );
            self.offers.await_rom(software.map(|software| AwaitedRom {
                remedy,
                software,
                choices,
                intent,
            }));
            let text =
                format!("this was shared from the ROM with the SHA-1 {digest}, and may need it");
            self.show(Message::note(text).with_remedy(remedy));
        }
    }

    /// Also gives the digest of a ROM that the link names and the user lacks.
    fn choices_for(&self, linked: &LinkedLaunch) -> Result<(Setup, Option<Digest>)> {
        let mut setup = self.launcher.chosen().clone();
        let for_machine = LinkedLaunch {
            program: None,
            ..linked.clone()
        };
        if for_machine == LinkedLaunch::default() {
            return Ok((setup, None));
        }
        (setup.model, setup.spectrum_mode) = (&Model::TS2068, linked.spectrum_mode);
        if let Some(id) = &linked.machine {
            setup.name_model(Model::named(id).map_err(anyhow::Error::msg)?);
        }
        setup.has_kempston = linked.has_kempston;
        setup.cartridge = None;
        if let Some(path) = &linked.cartridge {
            setup = setup
                .with_cartridge(&self.storage().read_software(path, setup.target())?, false)?;
        }
        let digest = linked.rom.as_ref().map(|hex| {
            hex.is_ascii()
                .then(|| hex.parse().ok())
                .flatten()
                .context("the ROM's hash is damaged")
        });
        let digest = digest.transpose()?;
        let Some(rom) = digest.and_then(|digest| self.launcher.rom_with(digest, &setup)) else {
            return Ok((setup, digest));
        };
        let is_for_spectrum = setup.needs_spectrum_rom();
        let mut given = self
            .storage()
            .read_setup(&[self.store.put_rom(&rom)], is_for_spectrum)?;
        if is_for_spectrum {
            given.spectrum_mode = SpectrumMode::On;
        }
        setup.take_rom(&given);
        Ok((setup, None))
    }

    /// Starts afresh at the BASIC prompt, with nothing of the last program in the machine.
    pub fn open_linked_prompt(&mut self, linked: &LinkedLaunch) {
        let setup = match self.choices_for(linked) {
            Ok((setup, _)) => setup,
            Err(error) => return self.show_outcome(Err(error)),
        };
        self.cancel_opening();
        self.begin_loading(Launch::prompt(&setup), LoadOptions::default());
        self.operator.take_open_result(None);
        self.show_outcome(Ok(()));
        self.begin_empty_run();
        self.offers
            .set_run(self.store.run_to_offer(Some(ProgramId::basic())));
    }

    /// Gives nothing if only a snapshot could hold what is running.
    pub fn shared_program(&self) -> Result<Option<SharedProgram>> {
        let Some(file) = self.operator.program_file()? else {
            return Ok(None);
        };
        let (launch, setup) = (self.operator.launch(), self.operator.setup());
        let is_the_program = |cartridge: &Software| launch.program == ProgramId::of(cartridge);
        let cartridge = setup
            .cartridge_in_slot()
            .filter(|cartridge| !is_the_program(&cartridge.software));
        let is_cartridge = launch
            .source()
            .is_some_and(|software| matches!(software.content, Content::Cartridge(_)));
        // A Spectrum emulator cartridge is a ROM that the user supplied, and Spectrum mode does its work.
        let has_emulator = setup.has_spectrum_emulator() && !is_cartridge;
        let rom = if setup.needs_spectrum_rom() {
            setup.spectrum_rom.as_ref()
        } else if launch.is_built_in() || has_emulator {
            None
        } else {
            setup.rom_file.as_ref()
        };
        let cartridge = if has_emulator { None } else { cartridge };
        Ok(Some(SharedProgram {
            launch: LinkedLaunch {
                program: file.place.map(|place| place.to_string()),
                machine: (*setup.model != Model::TS2068).then(|| setup.model.id.into()),
                spectrum_mode: if has_emulator {
                    SpectrumMode::On
                } else {
                    setup.spectrum_mode
                },
                has_kempston: setup.has_kempston,
                rom: rom.map(|rom| rom.rom_name().digest.to_string()),
                cartridge: None,
            },
            cartridge: cartridge
                .map(|cartridge| self.operator.file_of(&cartridge.software))
                .transpose()?
                .flatten(),
            file,
        }))
    }

    /// Stores the editor's text, which has been made from the draft at `earlier`. Gives where it is now.
    pub fn store_draft(&mut self, text: &str, earlier: Option<&Path>) -> Option<(PathBuf, bool)> {
        self.store.set_date(self.environment.platform.date());
        let draft = self.store.put_draft(text, earlier);
        self.show_events();
        draft.map(|draft| (draft.path.clone(), self.store.is_stored(&draft.path)))
    }

    /// Stores a ROM that the user has given, and gives the path by which it can be chosen.
    pub fn store_rom(&mut self, paths: &[PathBuf]) -> Result<PathBuf> {
        let given = self.storage().read_setup(paths, false)?;
        let rom = given.rom_file.or(given.spectrum_rom);
        let path = rom
            .map(|rom| self.store.put_rom(&rom))
            .filter(|path| self.store.is_stored(path));
        // A ROM that cannot be stored is still good for this visit.
        Ok(path.unwrap_or(paths[0].clone()))
    }

    pub fn is_opening(&self) -> bool {
        self.opener.postpones_commands()
    }

    /// Types as the script command does.
    pub fn type_now(&mut self, codes: &[u8]) -> Result<()> {
        self.finish_opening();
        self.note_presses(codes.len());
        let mut wait = TypingWait::start(
            self.operator.unrecorded("type for a page").typist_mut(),
            codes,
        );
        let typed = loop {
            match wait.needs_frame(self.operator.typist(), self.operator.machine()) {
                Ok(true) => self.run_tick_now(),
                ended => break ended.map(drop),
            }
        };
        self.show_result();
        typed
    }

    pub fn run_now(&mut self, frames: u32) {
        self.finish_opening();
        (0..frames).for_each(|_| self.run_tick_now());
        self.show_result();
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.operator
            .input(InputEvent::Poke((address, bytes.into())));
    }

    /// Stores all that closing would lose, since a page that is hidden may be closed with no warning.
    pub fn store_now(&mut self) {
        self.finish_opening();
        // Whatever is not stored is shown as a risk.
        let _ = self.store_everything();
        self.outputs.flush(&self.operator);
        self.show_events();
    }

    pub(super) fn finish_opening(&mut self) {
        self.store.set_date(self.environment.platform.date());
        self.continue_opening(Duration::MAX);
        self.operator.read_disk_changes();
    }

    fn run_tick_now(&mut self) {
        self.run_frame();
        self.count_tick();
    }

    fn show_result(&mut self) {
        self.video.show_current_state(&self.operator);
        self.show_events();
    }
}
