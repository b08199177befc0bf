//! The tape and the disk that are in the machine: changing them, and using their files.

use std::path::Path;

use anyhow::{Context, Result};

use super::opening::opener::Intent;
use super::{Command, FilePurpose, Session};
use crate::media::catalogue::{Catalogue, Choice, Entry};
use crate::media::software::{Content, Software};
use crate::media::{Setup, builtin, export};
use crate::message::Message;
use crate::store::safe_title;

impl Session {
    pub fn catalogue(&self) -> Catalogue {
        Catalogue::of_machine(self.operator.machine())
    }

    /// The label and the command of each game that needs no file of the user's.
    pub fn built_in_tapes(&self) -> Vec<(String, Command)> {
        let mut tapes = builtin::TAPES
            .map(|(name, _)| (name.to_ascii_uppercase(), Command::OpenBuiltIn(name)))
            .to_vec();
        let abashi = self.storage().abashi_1988();
        if self.storage().is_file(&abashi) {
            tapes.push((
                "ABASHI of 1988".into(),
                Command::UseFile(FilePurpose::Open, abashi),
            ));
        }
        tapes
    }

    /// A name for a file that is to be written, without its extension.
    pub fn suggested_stem(&self, purpose: FilePurpose) -> String {
        let stem = match purpose {
            FilePurpose::SaveFile(index) => {
                self.catalogue().entries.get(index).map(Entry::safe_stem)
            }
            FilePurpose::Export(_) => self
                .exported
                .as_ref()
                .and_then(|path| self.my_files().stem_of(path)),
            FilePurpose::BackUp => Some("ts2068-backup".into()),
            _ => None,
        };
        let title = Path::new(self.title())
            .file_stem()
            .unwrap_or("ts2068".as_ref());
        stem.unwrap_or_else(|| safe_title(&title.to_string_lossy()))
    }

    pub(super) fn insert(&mut self, software: &Software) {
        let (inserted, title) = (self.operator.insert(software), software.title());
        if inserted.is_ok() {
            self.show(Message::news(match software.content {
                Content::Disk(_) => format!("{title} is in the drive"),
                _ => format!("{title} is in the deck, for LOAD \"\""),
            }));
        }
        self.show_outcome(inserted);
    }

    /// `index` is that of an entry in [`Self::catalogue`].
    pub(super) fn run_file(&mut self, index: usize) {
        self.cancel_opening();
        let catalogue = self.catalogue();
        let entry = catalogue.entries.get(index);
        let Some(place) = entry.and_then(|entry| catalogue.place_at(entry.location)) else {
            return;
        };
        // What the user or a link has chosen for one program holds for the others of its medium.
        let (launch, chosen) = (self.operator.launch(), self.launcher.chosen());
        let choices = if launch.setup.is_spectrum_mode() && launch.spectrum_sign.is_none() {
            Setup {
                model: launch.setup.model,
                ..chosen.for_spectrum()
            }
        } else {
            chosen.clone()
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
            let title = software.title();
            self.show(Message::news(format!(
                "{title} holds {count} programs, which its catalogue lists"
            )));
        }
    }
}
