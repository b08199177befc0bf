//! What the operator does with each kind of file that is opened.

mod boot_trial;
mod disk;
pub(super) mod loader;
pub(super) mod opening;

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::running::{Medium, Running};
use super::typing::Typist;
use super::{LoadOptions, Operator};
use crate::dialect::Dialect;
use crate::formats::snapshot::Snapshot;
use crate::formats::snapshot::run_notes::{Arrival, RunNotes};
use crate::formats::tape::Tape;
use crate::machine::disk::FileKind;
use crate::machine::{Deck, Machine, UserFiles};
use crate::media::catalogue::{Catalogue, Choice, Location};
use crate::media::program::Program;
use crate::media::software::{self, Content, Software};
use crate::media::{Launch, snapshot_rom, spectrum_detection};
use crate::message::{Message, Remedy};
use loader::{Load, Loader};
use opening::{Loading, Opening};

/// The segment at which a tape's chosen program starts.
fn segment_of(catalogue: &Catalogue, choice: &Choice) -> Result<usize> {
    let entry = catalogue.choose(choice)?;
    match (entry.damage(), entry.location) {
        (None, Location::Tape(segment)) => Ok(segment),
        (damage, _) => bail!(damage.unwrap_or_default()),
    }
}

/// Whether a tape has arrays or headerless blocks that are whole, and no program or CODE at all.
/// On a damaged tape, a headerless block may be what is left of a program.
fn holds_only_data(tape: &Tape, catalogue: &Catalogue) -> bool {
    let files = || catalogue.entries.iter().map(|entry| &entry.file);
    let is_trusted = |kind: FileKind| tape.damage.is_empty() || kind != FileKind::Data;
    files().all(|file| !matches!(file.kind, FileKind::Program | FileKind::Code))
        && files().any(|file| file.data.is_ok() && is_trusted(file.kind))
}

/// A launch, and the files that its program may LOAD.
#[derive(Clone)]
pub struct Start {
    pub launch: Launch,
    pub user_files: Option<Arc<dyn UserFiles>>,
}

impl Operator {
    /// Restarts the machine with nothing of the last program in it. A tape or a disk loads during the next frames,
    /// so run those until [`Self::take_open_result`] gives a result. On failure the old machine carries on.
    pub fn open(&mut self, start: &Start, options: LoadOptions) {
        self.cancel_opening();
        let opening = match &start.launch.software {
            Some(software) => {
                self.debugger
                    .tracer_mut()
                    .note_software(software, &self.machine);
                self.begin_opening(software, start, options)
            }
            None => {
                self.switch_on(start);
                Ok(Opening::Ended(Ok(())))
            }
        };
        self.opening = opening.unwrap_or_else(|error| Opening::Ended(Err(error)));
        if self.is_loading() {
            self.tell_if_for_spectrum(&start.launch);
        }
    }

    fn tell_if_for_spectrum(&mut self, launch: &Launch) {
        let Some(software) = launch.loaded_medium() else {
            return;
        };
        let (source, title) = (&software.file.source, software.title());
        if let Some(sign) = &launch.spectrum_sign {
            let note = Message::note(format!("{source} runs in Spectrum mode, since {sign}"));
            self.tell([note.for_player(format!("{title} runs in Spectrum mode"))]);
        } else if launch.setup.target().dialect != Dialect::Spectrum
            && let Some(sign) = spectrum_detection::sign_in(software)
        {
            let warning = Message::warning(format!("{source} was made for a Spectrum: {sign}"));
            let plain = format!("{title} was made for a Spectrum: {sign}");
            self.tell([warning.for_player(plain).with_remedy(Remedy::SpectrumMode)]);
            self.warnings.skip_rom_entries();
        }
    }

    /// Switches on afresh with no file, and leaves the tape and the disk in.
    pub fn set_up(&mut self, start: &Start) {
        self.cancel_opening();
        let (machine, running) = self.switch_on(start);
        self.keep_tape_of((&machine, &running));
        self.keep_disk_of((&machine, &running));
    }

    /// Goes on from a run or a quick save, on exactly the machine that it holds.
    pub fn resume(&mut self, start: &Start, snapshot: &Snapshot, notes: &RunNotes) -> Result<()> {
        self.cancel_opening();
        let mut setup = start.launch.setup.clone();
        setup.cartridge = None;
        let (mut machine, _) = snapshot_rom::resume(snapshot, &setup)?;
        machine.deck_mut().set_recorded(notes.recorded);
        machine.user_files = start.user_files.clone();
        self.restart(machine, Running::resumed(start.launch.clone(), notes));
        Ok(())
    }

    /// Gives what was running before.
    pub(super) fn switch_on(&mut self, start: &Start) -> (Machine, Running) {
        self.start_with(start.launch.setup.switch_on(), start)
    }

    fn start_with(&mut self, mut machine: Machine, start: &Start) -> (Machine, Running) {
        machine.user_files = start.user_files.clone();
        self.restart(machine, Running::new(start.launch.clone()))
    }

    /// Changes the tape or the disk, and lets the machine run on.
    pub fn insert(&mut self, software: &Software) -> Result<()> {
        let medium = Medium {
            software: Some(Arc::new(software.clone())),
            arrival: Arrival::Inserted,
        };
        match &software.content {
            Content::Disk(drive) => {
                self.machine.insert_disk(drive.clone());
                self.machine.read_disk_changes();
                self.running.disk = medium;
            }
            Content::Tape(_) | Content::Listing(_) => {
                *self.deck_mut() = Deck::new(software.tape()?.segments);
                self.running.tape = medium;
            }
            _ => return Err(software.wrong_kind("not a tape or a disk")),
        }
        self.warn(software.file.warnings.clone());
        self.warn(software.damage_warning());
        Ok(())
    }

    /// A program of the tape or disk that is in the machine, ready for [`Self::open`].
    pub fn inserted_program(&self, choice: &Choice) -> Result<Software> {
        let catalogue = Catalogue::of_machine(&self.machine);
        ensure!(
            !catalogue.entries.is_empty(),
            "no tape and no disk is in the machine"
        );
        let location = catalogue
            .choose(choice)
            .context("the tape or disk")?
            .location;
        let deck = self.machine.deck();
        let (content, medium) = match (location, self.machine.drive()) {
            (Location::Disk(..), Some(drive)) => (Content::Disk(drive.clone()), &self.running.disk),
            _ => {
                let tape = Tape {
                    recorded: deck.recorded(),
                    ..Tape::of_segments(deck.segments())
                };
                (Content::Tape(tape), &self.running.tape)
            }
        };
        let mut software = Software::in_machine(content, self.setup().target());
        // The program is the same one that opening the medium's file with this choice would start.
        let is_saved =
            matches!(location, Location::Tape(segment) if segment >= deck.medium().len());
        if !is_saved && let Some(file) = &medium.software {
            software.medium = Some(file.medium_id());
            software.file = file.file.clone();
            software.file.warnings.clear();
        }
        software.choice = software.catalogue().place_at(location).map(Choice::Place);
        Ok(software)
    }

    fn begin_opening(
        &mut self,
        software: &Software,
        start: &Start,
        options: LoadOptions,
    ) -> Result<Opening> {
        let source = &software.file.source;
        let warning = match &software.content {
            Content::Tape(_) | Content::Listing(_) => {
                return self.open_tape(software, start, options);
            }
            Content::Disk(drive) => return self.open_disk(software, drive, start, options),
            _ if software.choice.is_some() => {
                let reason = "and only a tape or a disk has programs to choose from";
                return Err(software.wrong_kind(reason));
            }
            Content::Pokes(_) => {
                bail!("{source}: this is a POK file, which is for a program that is being played")
            }
            Content::Cartridge(_) => {
                self.switch_on(start);
                None
            }
            Content::Snapshot(snapshot) => {
                let resumed = snapshot_rom::resume(snapshot, &start.launch.setup);
                let (machine, warning) = resumed.context(source.clone())?;
                self.start_with(machine, start);
                warning
            }
            Content::Screen(screen) => {
                self.switch_on(start);
                self.machine.restore(&software::viewer_state(screen));
                None
            }
        };
        self.tell(warning.map(|warning| warning.about(source)));
        self.warn(software.file.warnings.clone());
        Ok(Opening::Ended(Ok(())))
    }

    fn open_tape(
        &mut self,
        software: &Software,
        start: &Start,
        options: LoadOptions,
    ) -> Result<Opening> {
        let (source, mut warnings) = (software.file.source.clone(), software.file.warnings.clone());
        let tape = software.tape()?;
        let catalogue = Catalogue::of_tape(&tape.segments);
        let chosen = software
            .choice
            .as_ref()
            .map(|choice| segment_of(&catalogue, choice));
        let chosen = chosen.transpose().context(source.clone())?;
        // The archive's row is about the tape's first program.
        let method = match (&software.index_row, chosen) {
            (Some(row), None) => Some(row.start),
            _ => None,
        };
        let program = match Program::started_by(method, tape.clone(), chosen) {
            Err(_)
                if start.launch.setup.cartridge_in_slot().is_some()
                    && !tape.blocks().is_empty() =>
            {
                return self.leave_in_deck(
                    software,
                    start,
                    Message::warning(opening::left_to_cartridge(&source)),
                );
            }
            Err(_) if holds_only_data(&tape, &catalogue) => {
                let note =
                    format!("{source} holds no program to start, so it is in the deck for LOAD");
                return self.leave_in_deck(software, start, Message::note(note));
            }
            program => program.context(source.clone())?,
        };
        warnings.extend(
            program
                .warning
                .iter()
                .map(|warning| format!("{source}: {warning}")),
        );
        let previous = self.switch_on(start);
        if options.keeps_other_medium {
            self.keep_disk_of((&previous.0, &previous.1));
        }
        self.debugger.begin_loading(program.loaded_at.segment + 1);
        Ok(Opening::Loading(Box::new(Loading {
            loader: Loader::start(Load::Tape(program), options, &mut self.machine),
            boot_trial: None,
            previous,
            source,
            warnings,
        })))
    }

    fn leave_in_deck(
        &mut self,
        software: &Software,
        start: &Start,
        note: Message,
    ) -> Result<Opening> {
        self.switch_on(start);
        self.insert(software)?;
        self.tell([note]);
        Ok(Opening::Ended(Ok(())))
    }

    pub fn take_open_result(&mut self) -> Option<Result<()>> {
        self.opening.take_result()
    }

    /// Goes back to the machine as it was before the tape began to load.
    pub fn cancel_opening(&mut self) {
        if self.opening.cancel(&mut self.machine, &mut self.running) {
            self.end_loading();
        }
    }

    pub(super) fn end_loading(&mut self) {
        // A load that fails brings back the earlier machine, which may have had another font.
        self.setup().font.install_with_graphics(&mut self.machine);
        self.debugger.end_loading();
        self.warnings.note_tape_change();
        self.typist = Typist::default();
    }
}
