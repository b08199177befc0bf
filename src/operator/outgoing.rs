//! What leaves the emulator, as a snapshot or a link: the running program, and nothing else.
//!
//! It has no file that the user saved, no tape of an earlier program, and no ROM that the user supplied.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::Operator;
use super::running::{Provenance, program_in};
use crate::digest;
use crate::firmware::user_rom;
use crate::formats::cartridge;
use crate::formats::snapshot::Snapshot;
use crate::formats::snapshot::run_notes::Arrival;
use crate::formats::tape::{header, indexed_blocks, tap, tzx};
use crate::machine::tape::Segment;
use crate::machine::{Block, Deck};
use crate::media::catalogue::{Catalogue, Location};
use crate::media::software::{Content, Software};
use crate::media::{ProgramId, program};

/// A file that starts the program.
pub struct ProgramFile {
    pub name: String,
    pub bytes: Vec<u8>,
    /// The program's place among the file's, if that must be chosen.
    pub place: Option<usize>,
    /// The bytes are those of the file that was opened.
    pub is_original: bool,
}

impl ProgramFile {
    fn of_blocks(name: &str, blocks: &[Block]) -> Result<Self> {
        Ok(Self {
            name: with_extension(name, "tap"),
            bytes: tap::write(blocks)?,
            place: None,
            is_original: false,
        })
    }
}

fn with_extension(name: &str, extension: &str) -> String {
    Path::new(name)
        .with_extension(extension)
        .display()
        .to_string()
}

impl Operator {
    /// A snapshot for others. [`Self::whole_snapshot`] is the one for the store.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = self.whole_snapshot();
        snapshot.run = None;
        if let Some(details) = &mut snapshot.state.details {
            details.deck = self.outgoing_tape();
        }
        if let Some(drive) = &mut snapshot.state.drive {
            drive.carried = Arc::default();
        }
        let rom = snapshot.rom.as_ref();
        snapshot.partial_rom = rom.and_then(|rom| user_rom::leave_out(rom, &self.launch().roms));
        if snapshot.partial_rom.is_some() {
            snapshot.rom = None;
        }
        snapshot
    }

    fn outgoing_tape(&self) -> Deck {
        let deck = self.machine.deck();
        let saved = self.saved_segments(deck.medium());
        let medium = deck.medium_without(|index| saved.contains(&index));
        let catalogue = Catalogue::of_tape(medium.segments());
        let is_in_use = match (
            self.running.tape.arrival,
            self.running.provenance(&self.machine, &catalogue),
        ) {
            (Arrival::Inserted, _)
                if medium.remaining().iter().any(|rest| rest.block().is_some()) =>
            {
                true
            }
            (Arrival::LeftIn, _) => catalogue
                .programs()
                .any(|entry| entry.program() == Some(program_in(&self.machine))),
            (_, provenance) => !matches!(provenance, Provenance::Other(_)),
        };
        if is_in_use { medium } else { Deck::default() }
    }

    /// The indices of the segments that hold files which the user has saved.
    fn saved_segments(&self, segments: &[Segment]) -> HashSet<usize> {
        let saves = self
            .machine
            .user_files
            .as_ref()
            .map(|files| files.digests());
        let Some(saves) = saves.filter(|saves| !saves.is_empty()) else {
            return HashSet::new();
        };
        let indexed = indexed_blocks(segments).map(|(index, block)| (index, block.clone()));
        let (indices, blocks): (Vec<usize>, Vec<Block>) = indexed.unzip();
        let is_saved = header::files(&blocks)
            .flat_map(|file| vec![saves.contains(&digest::short(file)); file.len()]);
        let saved = indices
            .into_iter()
            .zip(is_saved)
            .filter(|(_, is_saved)| *is_saved);
        saved.map(|(index, _)| index).collect()
    }

    /// The medium that the program was started from. With no file, that may be the cartridge.
    fn source(&self) -> Option<&Software> {
        let launch = self.launch();
        let cartridge = launch
            .setup
            .cartridge_in_slot()
            .filter(|cartridge| !cartridge.works_with_tapes());
        launch
            .source()
            .or(cartridge.map(|cartridge| &*cartridge.software))
    }

    fn provenance(&self) -> Provenance {
        let catalogue = match self.source().map(|software| (software, &software.content)) {
            Some((_, Content::Disk(_))) if let Some(drive) = self.machine.drive() => {
                Catalogue::of_drive(drive)
            }
            Some((software, _)) => software.catalogue(),
            None => Catalogue::default(),
        };
        self.running.provenance(&self.machine, &catalogue)
    }

    /// False once the user has changed the program, or put another in its place.
    pub fn is_running_its_medium(&self) -> bool {
        matches!(self.provenance(), Provenance::Medium)
    }

    /// The program that is running, from its start. Gives nothing if only a snapshot could hold it.
    pub fn program_file(&self) -> Result<Option<ProgramFile>> {
        let typed = |lines: &[u8]| {
            let blocks = header::program_blocks(b"program", Some(0), lines, &[]);
            ProgramFile::of_blocks("program", &blocks).map(Some)
        };
        match (self.provenance(), self.source()) {
            // A snapshot's program is no more than a part of it.
            (_, None) if self.launch().program != ProgramId::basic() => Ok(None),
            (Provenance::Medium, Some(software)) => self.file_of(software),
            (Provenance::Other(lines), _) if !lines.is_empty() => typed(&lines),
            // Any other medium may have files or variables that the program needs.
            (Provenance::Edited, Some(software)) if matches!(software.listings(), [only] if only.code.is_empty()) => {
                typed(&program_in(&self.machine))
            }
            _ => Ok(None),
        }
    }

    /// `software` as a file with none of the user's saves in it, but for the program that was started.
    pub fn file_of(&self, software: &Software) -> Result<Option<ProgramFile>> {
        let mut file = ProgramFile {
            name: software.file_name(),
            bytes: software.file.bytes.clone(),
            place: software.chosen_place(),
            is_original: !software.file.bytes.is_empty(),
        };
        match &software.content {
            Content::Disk(drive) => {
                let catalogue = software.catalogue();
                let started = match &software.choice {
                    Some(choice) => catalogue.choose(choice).ok(),
                    None => drive.boot_file().map(|index| &catalogue.entries[index]),
                };
                if started.is_some_and(|entry| !drive.disk.files.contains(&entry.file)) {
                    return Ok(None);
                }
                file.bytes = drive.disk.image.to_vec();
            }
            Content::Listing(listings)
                if listings.iter().all(|listing| listing.code.is_empty()) => {}
            Content::Tape(_) | Content::Listing(_) => {
                return self.tape_file_of(software, file).map(Some);
            }
            Content::Cartridge(chunks) if !file.is_original => {
                file.bytes = cartridge::write_dck(chunks)
            }
            _ => {}
        }
        Ok(Some(file))
    }

    fn tape_file_of(&self, software: &Software, file: ProgramFile) -> Result<ProgramFile> {
        let tape = software.tape()?;
        let medium = &tape.segments[..tape.segments.len() - tape.recorded];
        let (saved, catalogue) = (self.saved_segments(medium), software.catalogue());
        let started = catalogue.programs().nth(file.place.unwrap_or(1) - 1);
        let start = match started.map(|entry| entry.location) {
            Some(Location::Tape(segment)) => segment,
            _ => 0,
        };
        if start >= medium.len() || saved.contains(&start) {
            // The user's other saves are no part of this one until it has loaded them.
            let played = match self.running.tape.arrival {
                Arrival::Launched => self.machine.deck().position.segment,
                _ => 0,
            };
            let mut loaded = Vec::new();
            for (index, block) in indexed_blocks(&tape.segments[start..]) {
                if loaded.len() < 2 || start + index < played {
                    loaded.push(block.clone());
                }
            }
            return ProgramFile::of_blocks(&file.name, &program::with_its_parts(&loaded));
        }
        if file.is_original && saved.is_empty() && software.listings().is_empty() {
            return Ok(file);
        }
        let kept = Deck::new(medium.to_vec()).medium_without(|index| saved.contains(&index));
        let start = start - saved.iter().filter(|&&index| index < start).count();
        Ok(ProgramFile {
            name: with_extension(&file.name, "tzx"),
            bytes: tzx::write(kept.segments(), software.target.clock_hz)?,
            place: file
                .place
                .and(Catalogue::of_tape(kept.segments()).place_at(Location::Tape(start))),
            is_original: false,
        })
    }
}
