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
use crate::media::setup::SpectrumRom;
use crate::media::snapshot_origin::Origin;
use crate::media::software::{Content, Software};
use crate::media::{Launch, ProgramId, Setup, snapshot_rom};
use crate::message::{Message, Remedy};
use crate::operator::{Operator, Start};
use crate::session::settings::TomlCodec;
use crate::session::settings::store::SettingsStore;
use crate::storage::Storage;
use crate::store::{Item, Store};

pub struct Launcher {
    storage: Arc<dyn Storage>,
    store: Store,
    chosen: Setup,
    codec: TomlCodec,
}

impl Launcher {
    pub fn new(storage: Arc<dyn Storage>, store: Store, chosen: Setup, codec: TomlCodec) -> Self {
        Self {
            storage,
            store,
            chosen,
            codec,
        }
    }

    pub fn chosen(&self) -> &Setup {
        &self.chosen
    }

    /// Changes the choices for every later program. On an error they stay as they were.
    pub fn choose(&mut self, change: impl FnOnce(&mut Setup)) -> Result<()> {
        let mut setup = self.chosen.clone();
        change(&mut setup);
        self.chosen = self.complete(setup)?;
        Ok(())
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

    /// Gives `setup` a Spectrum's ROM, if it needs one and has none.
    pub fn complete(&self, mut setup: Setup) -> Result<Setup> {
        if setup.needs_spectrum_rom() && setup.spectrum_rom.is_none() {
            let missing =
                "no Spectrum ROM was found, such as OpenSE BASIC or the Fuse emulator's 48.rom";
            let found = self.spectrum_roms(setup.model).next();
            setup.spectrum_rom =
                Some(found.ok_or(Message::error(missing).with_remedy(Remedy::SpectrumRom))?);
        }
        Ok(setup)
    }

    /// The one that the user last named, then those that are installed, and then those in the store.
    fn spectrum_roms(&self, model: &Model) -> impl Iterator<Item = SpectrumRom> {
        let settings = SettingsStore::read(&*self.storage, self.codec).unwrap_or_default();
        let named = settings
            .get()
            .spectrum_rom
            .iter()
            .filter_map(|path| self.storage.read_spectrum_rom(path).ok());
        let stored = self
            .store
            .roms()
            .into_iter()
            .filter_map(|(path, rom)| SpectrumRom::new(&path, &rom.bytes).ok());
        let is_spectrum = |rom: &SpectrumRom| Dialect::is_spectrum_rom(&*rom.image);
        let named: Vec<SpectrumRom> = named.filter(is_spectrum).collect();
        named
            .into_iter()
            .chain(self.storage.installed_spectrum_roms(model))
            .chain(stored.filter(is_spectrum))
    }

    /// Looks among the ROMs of `setup`, those in the store and those that are installed.
    pub fn rom_with(&self, digest: Digest, setup: &Setup) -> Option<UserRom> {
        let stored = self.store.roms().into_iter().map(|(_, rom)| rom);
        let installed = self.spectrum_roms(&Model::TC2048).map(|rom| rom.file());
        let mut known = setup.user_roms().into_iter().chain(stored).chain(installed);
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
        if !software.is_built_in
            && !matches!(
                software.content,
                Content::Cartridge(_) | Content::Snapshot(_)
            )
        {
            setup = self.complete(setup)?;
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
            if setup.spectrum_rom.is_none()
                && snapshot_rom::wants_spectrum_rom(snapshot, &Origin::of(snapshot), setup)
            {
                // With none, the operator says what the snapshot lacks.
                setup.spectrum_rom = self.spectrum_roms(&Model::TC2048).next();
            }
            return Ok(None);
        };
        if files.is_empty() {
            files = self.user_roms_in(rom, setup);
        }
        let is_spectrum = Dialect::is_spectrum_rom(rom.home());
        setup.model = snapshot.model.timex().unwrap_or(&Model::TC2048);
        setup.is_spectrum_mode = is_spectrum && setup.model.is_2068;
        (setup.rom, setup.rom_file) = (rom::built_in(), None);
        match files.first() {
            Some(file) if setup.needs_spectrum_rom() => {
                let mut known = setup
                    .spectrum_rom
                    .take()
                    .into_iter()
                    .chain(self.spectrum_roms(&Model::TC2048));
                let same = known.find(|known| *known.image == *rom.home());
                setup.spectrum_rom = Some(same.map_or_else(
                    || SpectrumRom::new(file.name.as_ref().as_ref(), rom.home()),
                    Ok,
                )?);
            }
            Some(file) => (setup.rom, setup.rom_file) = (rom.clone(), Some(file.clone())),
            None => {}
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
            self.chosen.is_spectrum_mode = false;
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
