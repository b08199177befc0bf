//! The one way in which a program starts, for every front end and for scripts.
//!
//! The launcher holds the user's explicit choices, which are all that carries over from one program to the next.

use std::sync::Arc;

use anyhow::{Context, Result};

use crate::dialect::Dialect;
use crate::digest::{self, Digest};
use crate::firmware::font::Font;
use crate::firmware::rom;
use crate::firmware::user_rom::{self, UserRom};
use crate::formats::snapshot::run_notes::{Arrival, RunNotes};
use crate::formats::snapshot::{Snapshot, szx};
use crate::formats::tape::Tape;
use crate::machine::{AddOn, Bank, Model, Rom};
use crate::media::software::{Content, Software};
use crate::media::{Launch, ProgramId, Setup, SpectrumMode};
use crate::operator::{Operator, Start};
use crate::store::{Item, Store};

pub struct Launcher {
    store: Store,
    chosen: Setup,
}

impl Launcher {
    pub fn new(store: Store, chosen: Setup) -> Self {
        Self { store, chosen }
    }

    pub fn chosen(&self) -> &Setup {
        &self.chosen
    }

    /// Changes the choices for every later program.
    pub fn choose(&mut self, change: impl FnOnce(&mut Setup)) {
        change(&mut self.chosen);
    }

    pub fn set_kempston(&mut self, is_on: bool) {
        self.chosen.has_kempston = is_on;
    }

    pub fn set_font(&mut self, font: Font) {
        self.chosen.font = font;
    }

    pub fn eject_cartridge(&mut self) {
        self.chosen.cartridge = None;
    }

    /// The model that the menus show. A built-in game runs on a 2068, whatever has been chosen.
    pub fn shown_model(&self, operator: &Operator) -> &'static Model {
        if operator.launch().is_built_in() {
            self.chosen.model
        } else {
            operator.machine().model()
        }
    }

    /// A snapshot may have brought a Spectrum's ROM, so the machine tells, and not the setup.
    pub fn shows_spectrum_mode(&self, operator: &Operator) -> bool {
        if operator.launch().is_built_in() {
            self.chosen.needs_spectrum_rom()
        } else {
            operator.machine().has_spectrum_rom(Bank::Home)
        }
    }

    /// Looks among the ROMs of `setup` and those in the store.
    pub fn rom_with(&self, digest: Digest, setup: &Setup) -> Option<UserRom> {
        let stored = self.store.roms().into_iter().map(|(_, rom)| rom);
        let mut known = setup.user_roms().into_iter().chain(stored);
        known.find_map(|rom| rom.part_with(digest))
    }

    /// What starts `software` with these choices, which are usually [`Self::chosen`].
    pub fn launch(&self, mut software: Software, choices: &Setup) -> Result<Launch> {
        let mut setup = choices.clone();
        let mut roms = None;
        match &mut software.content {
            Content::Disk(drive) => {
                let files = self.store.files_for(ProgramId::of_medium(drive.disk.id));
                drive.changes = Arc::new(files.changes_to(&drive.disk));
            }
            Content::Snapshot(snapshot) => {
                let fitted = self.fit_to(snapshot, &mut setup);
                roms = fitted.context(software.file.source.clone())?;
            }
            _ => {}
        }
        let mut launch = Launch::new(software, &setup)?;
        launch.roms = roms.map_or(launch.roms, Arc::from);
        Ok(launch)
    }

    /// Finds the ROM that a snapshot needs. For one that holds or names its ROM, gives the user's files in that.
    fn fit_to(&self, snapshot: &mut Snapshot, setup: &mut Setup) -> Result<Option<Vec<UserRom>>> {
        let mut files = Vec::new();
        if let Some(partial) = snapshot.partial_rom.take() {
            let (rom, found) = user_rom::complete(&partial, |digest| self.rom_with(digest, setup))?;
            (snapshot.rom, files) = (Some(rom), found);
        }
        let Some(rom) = &snapshot.rom else {
            return Ok(None);
        };
        if files.is_empty() {
            files = self.user_roms_in(rom, setup);
        }
        let is_spectrum = Dialect::is_spectrum_rom(rom.home());
        setup.model = snapshot.model.timex().unwrap_or(&Model::TC2048);
        setup.leave_spectrum_mode();
        if is_spectrum && setup.model.is_2068 {
            setup.spectrum_mode = SpectrumMode::On;
        }
        (setup.rom, setup.rom_file) = (rom::built_in(), None);
        if setup.needs_spectrum_rom() {
            setup.spectrum_rom = files.first().map(|file| UserRom {
                name: file.name.clone(),
                bytes: rom.home().into(),
            });
        } else if let Some(file) = files.first() {
            (setup.rom, setup.rom_file) = (rom.clone(), Some(file.clone()));
        }
        Ok(Some(files))
    }

    /// A ROM with no BASIC is taken for a cartridge's, unless the user is known to have supplied it.
    fn user_roms_in(&self, rom: &Rom, setup: &Setup) -> Vec<UserRom> {
        let Some(foreign) = UserRom::within(rom, "ROM") else {
            return Vec::new();
        };
        let find = |bytes: &[u8]| self.rom_with(digest::of(bytes), setup);
        match (
            find(rom.image()).or_else(|| find(&foreign.bytes)),
            find(rom.home()).zip(find(rom.exrom())),
        ) {
            (Some(file), _) => vec![file],
            (_, Some((home, exrom))) => vec![home, exrom],
            _ if Dialect::of_rom(rom.home()).is_some() => vec![foreign],
            _ => Vec::new(),
        }
    }

    /// Call this just before `launch` takes the place of what `operator` is running.
    pub fn prepare(&mut self, operator: &Operator, mut launch: Launch) -> Start {
        self.store_cartridge_ram(operator);
        if let (Some((id, _)), Some(cartridge)) = (&launch.battery, &mut launch.setup.cartridge) {
            cartridge.restore_ram(&self.store.cartridge_ram(*id).unwrap_or_default());
            self.store
                .note_cartridge_ram(*id, &launch.setup.switch_on().cartridge());
        }
        // A cartridge that leaves the user at BASIC is there to be used with the next tape.
        if let Some(Content::Cartridge(_)) =
            launch.software.as_ref().map(|software| &software.content)
            && launch
                .setup
                .cartridge
                .as_ref()
                .is_some_and(|cartridge| cartridge.works_with_tapes())
        {
            self.chosen.cartridge.clone_from(&launch.setup.cartridge);
            self.chosen.leave_spectrum_mode();
        }
        self.start_of(launch)
    }

    fn start_of(&self, launch: Launch) -> Start {
        launch
            .roms
            .iter()
            .for_each(|rom| drop(self.store.put_rom(rom)));
        Start {
            user_files: Some(self.store.files_for(launch.program)),
            launch,
        }
    }

    /// The same for switching on afresh with the user's choices.
    pub fn prepare_switching_on(&mut self, operator: &Operator) -> Start {
        self.prepare(operator, Launch::switching_on(self.chosen.clone()))
    }

    pub fn store_cartridge_ram(&self, operator: &Operator) {
        if let Some((id, title)) = &operator.launch().battery {
            self.store
                .put_cartridge_ram(*id, title, &operator.machine().cartridge());
        }
    }

    /// Call this when the machine has gone back to an earlier run, whose RAM is no news.
    pub fn note_cartridge_ram(&self, operator: &Operator) {
        if let Some((id, _)) = &operator.launch().battery {
            self.store
                .note_cartridge_ram(*id, &operator.machine().cartridge());
        }
    }

    /// Goes on from a run or a quick save. The user's choices play no part in that.
    pub fn resume(&self, operator: &mut Operator, item: &Item) -> Result<()> {
        self.store_cartridge_ram(operator);
        self.restore(operator, item)?;
        self.note_cartridge_ram(operator);
        Ok(())
    }

    /// As [`Self::resume`], for a spare machine whose cartridge RAM is not to be kept.
    pub fn restore(&self, operator: &mut Operator, item: &Item) -> Result<()> {
        let name = || format!("the stored run of {}", item.label.title);
        let mut snapshot = szx::read(&self.store.read(&item.path)?).with_context(name)?;
        let mut setup = Setup {
            cartridge: None,
            ..self.chosen.clone()
        };
        let roms = self.fit_to(&mut snapshot, &mut setup).with_context(name)?;
        setup.has_kempston = snapshot.state.has(AddOn::Kempston) && !setup.needs_spectrum_rom();
        // An earlier release kept no notes, and any of its runs may have been at the prompt.
        let notes = snapshot.run.take().unwrap_or(RunNotes {
            has_been_at_prompt: true,
            ..RunNotes::default()
        });
        let (program, running) = (item.label.owner, operator.launch());
        let software = match running.program == program {
            true => running.software.clone(),
            false => medium_in(&snapshot, &notes, item, &setup).map(Arc::new),
        };
        let launch = Launch {
            program,
            title: if running.program == program {
                running.title.clone()
            } else {
                item.label.title.as_str().into()
            },
            software,
            roms: roms.unwrap_or_default().into(),
            battery: notes
                .battery
                .as_ref()
                .map(|(id, name)| (*id, name.as_str().into())),
            spectrum_sign: None,
            setup,
        };
        operator
            .resume(&self.start_of(launch), &snapshot, &notes)
            .with_context(name)
    }
}

/// The medium from which a stored run was started, if the run still has it in.
fn medium_in(
    snapshot: &Snapshot,
    notes: &RunNotes,
    item: &Item,
    setup: &Setup,
) -> Option<Software> {
    let (state, program) = (&snapshot.state, item.label.owner);
    let segments = state
        .details
        .as_ref()
        .map_or(&[][..], |details| details.deck.segments());
    let tape = &segments[..segments.len().saturating_sub(notes.recorded)];
    let content = match &state.drive {
        _ if program == ProgramId::basic() => return None,
        Some(drive) if notes.disk == Arrival::Launched => Content::Disk(drive.after_restart()),
        _ if notes.tape == Arrival::Launched && !tape.is_empty() => {
            Content::Tape(Tape::of_segments(tape))
        }
        _ if !state.cartridge.is_empty() && notes.battery.is_none() => {
            Content::Cartridge(state.cartridge.clone())
        }
        _ => return None,
    };
    let mut software = Software::in_machine(content, setup.target());
    software.medium = Some(program.medium);
    software.file.stem.clone_from(&item.label.title);
    software.is_built_in =
        Software::built_in(&item.label.title).is_ok_and(|game| ProgramId::of(&game) == program);
    software.choice = program.choice_in(&software);
    Some(software)
}
