//! What the operator does with each kind of file that is opened.

use anyhow::{Context, Result, bail, ensure};

use super::catalogue::{Catalogue, Choice, Location};
use super::loader::{Load, Loader};
use super::opening::{self, Loading, Opening};
use super::program::Program;
use super::snapshot_rom::Origin;
use super::software::{self, Content, Software};
use super::typing::Typist;
use super::{Event, LoadOptions, Operator, snapshot_rom, spectrum_signs};
use crate::dialect::Dialect;
use crate::formats::tape::Tape;
use crate::machine::Deck;
use crate::machine::disk::FileKind;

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

impl Operator {
    /// Whether to look for a Spectrum's ROM before opening `software`.
    pub fn lacks_spectrum_rom_for(&self, software: &Software, options: LoadOptions) -> bool {
        let Content::Snapshot(snapshot) = &software.content else {
            return false;
        };
        self.setup.spectrum_rom.is_none()
            && snapshot_rom::wants_spectrum_rom(
                snapshot,
                &Origin::of(snapshot),
                &self.setup,
                options.is_live,
            )
    }

    /// Restarts the machine with `software`. A tape loads during the next frames, so run those
    /// until [`Self::take_open_result`] gives a result. On failure the old machine carries on.
    pub fn open(&mut self, software: &Software, options: LoadOptions) {
        self.cancel_opening();
        self.debugger
            .tracer_mut()
            .note_software(software, &self.machine);
        self.opening = self
            .begin_opening(software, options)
            .unwrap_or_else(|error| Opening::Ended(Err(error)));
    }

    /// Changes the tape or the disk, and lets the machine run on.
    pub fn insert(&mut self, software: &Software) -> Result<()> {
        match &software.content {
            Content::Disk(drive) => self.machine.insert_disk(drive.clone()),
            Content::Tape(_) | Content::Listing(_) => {
                *self.deck_mut() = Deck::new(software.tape()?.segments)
            }
            _ => bail!(
                "{}: this is {}, not a tape or a disk",
                software.file.source,
                software.file.kind.name()
            ),
        }
        self.warn(software.file.warnings.clone());
        self.warn(
            software
                .damage()
                .map(|damage| format!("{}: {damage}", software.file.source)),
        );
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
        let content = match (location, self.machine.drive()) {
            (Location::Disk(..), Some(drive)) => Content::Disk(drive.clone()),
            _ => Content::Tape(Tape::of_segments(self.machine.deck().segments())),
        };
        let mut software = Software::in_machine(content, self.setup.target());
        software.choice = software.catalogue().place_at(location).map(Choice::Place);
        Ok(software)
    }

    fn begin_opening(&mut self, software: &Software, options: LoadOptions) -> Result<Opening> {
        let source = &software.file.source;
        let warning = match &software.content {
            Content::Tape(_) | Content::Listing(_) => return self.open_tape(software, options),
            Content::Disk(drive) => return self.open_disk(software, drive, options),
            _ if software.choice.is_some() => {
                bail!(
                    "{source}: this is {}, and only a tape or a disk has programs to choose from",
                    software.file.kind.name()
                )
            }
            Content::Trainers(_) => {
                bail!("{source}: this is a POK file, which is for a program that is being played")
            }
            Content::Cartridge(_) => {
                self.open_cartridge(software, options)?;
                None
            }
            Content::Snapshot(snapshot) => {
                let resumed = snapshot_rom::resume(snapshot, &self.setup, options.is_live);
                self.events
                    .extend(resumed.lacks_spectrum_rom.then_some(Event::MadeForSpectrum));
                self.restart(resumed.machine.context(source.clone())?);
                resumed.warning
            }
            Content::Screen(screen) => {
                self.restart(self.setup.switch_on());
                self.machine.restore(&software::viewer_state(screen));
                None
            }
        };
        self.warn(warning.map(|warning| format!("{source}: {warning}")));
        self.warn(software.file.warnings.clone());
        Ok(Opening::Ended(Ok(())))
    }

    fn open_tape(&mut self, software: &Software, options: LoadOptions) -> Result<Opening> {
        let (source, mut warnings) = (software.file.source.clone(), software.file.warnings.clone());
        let tape = software.tape()?;
        let catalogue = Catalogue::of_tape(&tape.segments);
        let chosen = software
            .choice
            .as_ref()
            .map(|choice| segment_of(&catalogue, choice));
        let chosen = chosen.transpose().context(source.clone())?;
        let program = match Program::on(tape.clone(), chosen) {
            Err(_) if self.setup.cartridge_in_slot().is_some() && !tape.blocks().is_empty() => {
                return self.leave_in_deck(
                    software,
                    Event::Warning(opening::left_to_cartridge(&source)),
                );
            }
            Err(_) if holds_only_data(&tape, &catalogue) => {
                let note =
                    format!("{source} holds no program to start, so it is in the deck for LOAD");
                return self.leave_in_deck(software, Event::Info(note));
            }
            program => program.context(source.clone())?,
        };
        warnings.extend(
            program
                .warning
                .iter()
                .map(|warning| format!("{source}: {warning}")),
        );
        let previous = self.restart(self.setup.switch_on());
        if self.setup.target().dialect != Dialect::Spectrum
            && let Some(sign) = spectrum_signs::on_tape(&tape)
        {
            let advice = spectrum_signs::ADVICE;
            self.warn([format!(
                "{source} was made for a Spectrum: {sign}. {advice}"
            )]);
            self.events.push(Event::MadeForSpectrum);
            self.warnings.skip_rom_entries();
        }
        if software.is_in_machine() {
            self.keep_disk_of(&previous);
        }
        self.debugger.begin_loading(program.loaded_after);
        Ok(Opening::Loading(Box::new(Loading {
            loader: Loader::start(Load::Tape(program), options, &mut self.machine),
            previous,
            source,
            warnings,
        })))
    }

    fn leave_in_deck(&mut self, software: &Software, note: Event) -> Result<Opening> {
        self.restart(self.setup.switch_on());
        self.insert(software)?;
        self.events.push(note);
        Ok(Opening::Ended(Ok(())))
    }

    /// The cartridge takes the place of any that is in the slot.
    fn open_cartridge(&mut self, software: &Software, options: LoadOptions) -> Result<()> {
        let mut setup = self.setup.with_cartridge(software)?;
        // Only a 2068's ROM starts a cartridge.
        setup.is_spectrum_mode &= !options.is_live;
        let machine = setup.switch_on();
        setup
            .cartridge
            .take_if(|cartridge| !(options.is_live && cartridge.works_with_tapes()));
        self.restart_with(setup, machine);
        Ok(())
    }

    pub fn take_open_result(&mut self) -> Option<Result<()>> {
        self.opening.take_result()
    }

    /// Goes back to the machine as it was before the tape began to load.
    pub fn cancel_opening(&mut self) {
        if self.opening.cancel(&mut self.machine) {
            self.end_loading();
        }
    }

    pub(super) fn end_loading(&mut self) {
        // A load that fails brings back the earlier machine, which may have had another font.
        self.setup.font.install_with_graphics(&mut self.machine);
        self.debugger.end_loading();
        self.warnings.note_tape_change();
        self.typist = Typist::default();
    }
}
