//! The tape and the disk that are in the machine: changing them, and using their files.

use std::path::Path;

use anyhow::{Context, Result};

use super::opening::opener::Intent;
use super::recorder::InputEvent;
use super::{FilePurpose, Session};
use crate::machine::Deck;
use crate::media::catalogue::{Catalogue, Choice, Entry};
use crate::media::software::{Content, Software};
use crate::media::{Setup, export};
use crate::store::safe_title;

impl Session {
    pub fn catalogue(&self) -> Catalogue {
        Catalogue::of_machine(self.operator.machine())
    }

    /// A name for a file that is to be written, without its extension.
    pub fn suggested_stem(&self, purpose: FilePurpose) -> String {
        let own = match purpose {
            FilePurpose::SaveFile(index) => {
                self.catalogue().entries.get(index).map(Entry::safe_stem)
            }
            FilePurpose::Export(_) => self.exported_stem(),
            FilePurpose::BackUp => Some("ts2068-backup".into()),
            _ => None,
        };
        let title = Path::new(self.title())
            .file_stem()
            .unwrap_or("ts2068".as_ref());
        own.unwrap_or_else(|| safe_title(&title.to_string_lossy()))
    }

    pub(super) fn insert(&mut self, software: &Software) {
        let (inserted, path) = (self.operator.insert(software), &software.file.path);
        if inserted.is_ok() {
            self.recorder
                .add_insertion(&*self.environment.storage, &self.operator, software);
            self.messages.show_info(match software.content {
                Content::Disk(_) => format!("{} is in the drive", path.display()),
                _ => format!("{} is in the deck, for LOAD \"\"", path.display()),
            });
        }
        self.show_outcome(inserted);
    }

    pub(super) fn rewind_tape(&mut self) {
        self.operator.deck_mut().rewind();
        self.recorder.add(InputEvent::RewoundTape);
    }

    pub(super) fn deck_mut(&mut self) -> &mut Deck {
        self.stop_recording_before("work the tape deck");
        self.operator.deck_mut()
    }

    /// `index` is that of an entry in [`Self::catalogue`].
    pub(super) fn run_file(&mut self, index: usize) {
        self.cancel_opening();
        let catalogue = self.catalogue();
        let entry = catalogue.entries.get(index);
        let Some(place) = entry.and_then(|entry| catalogue.place_at(entry.location)) else {
            return;
        };
        // Another program of the same medium is for the same kind of machine.
        let choices = Setup {
            is_spectrum_mode: self.operator.setup().is_spectrum_mode,
            ..self.launcher.chosen().clone()
        };
        match self.operator.inserted_program(&Choice::Place(place)) {
            Ok(software) => self.start(software, choices, Intent::Pick(place)),
            Err(error) => self.show_outcome(Err(error)),
        }
    }

    pub(super) fn save_file(&mut self, index: usize, path: &Path) -> Result<()> {
        let catalogue = self.catalogue();
        let entry = catalogue
            .entries
            .get(index)
            .context("that file is no longer in the machine")?;
        let bytes = entry.export(&export::extension(path), self.operator.machine().dialect())?;
        self.environment.storage.write(path, &bytes)
    }

    /// Tells the user that there is more to run than the program that has started.
    pub(super) fn mention_other_programs(&mut self, software: &Software) {
        let count = software.catalogue().programs().count();
        if count > 1 && software.choice.is_none() && self.messages.info().is_none() {
            self.messages.show_info(format_args!(
                "{} holds {count} programs, which its catalogue lists",
                software.title()
            ));
        }
    }
}
