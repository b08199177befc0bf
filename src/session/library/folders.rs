//! The user's folders in the library. The front end tries their files, which takes threads.

use std::path::Path;

use super::entry::LibraryEntry;
use crate::media::catalogue::Choice;
use crate::message::Message;
use crate::session::Session;
use crate::session::command::{FoundProgram, Shelf};
use crate::session::opening::opener::{Intent, OpenRequest};
use crate::session::settings::{self, Change};

impl Session {
    pub(in crate::session) fn add_library_folder(&mut self, folder: &Path) {
        let Some(folder) = settings::storable(self.storage(), folder) else {
            return self.show(Message::error(
                "the settings cannot hold that folder's name",
            ));
        };
        self.set(Change::LibraryFolder(folder, true));
        self.open_library_at(Shelf::Own);
    }

    pub fn set_folder_entries(&mut self, entries: Vec<LibraryEntry>) {
        self.library.folder_entries = entries;
        if self.library.shelf == Shelf::Own {
            self.library.results.set_entries(self.own_entries());
            self.library.note_change();
        }
    }

    pub fn set_folder_note(&mut self, note: String) {
        self.library.folder_note = note;
        self.library.note_change();
    }

    /// The user's own choice of machine comes before the one that was found.
    pub(in crate::session) fn open_found(&mut self, found: FoundProgram) {
        let mut choices = self.launcher.chosen().clone();
        if choices.detects_spectrum() {
            choices = found.mode.applied_to(choices);
        }
        self.request(OpenRequest {
            path: found.path,
            choice: found.choice.map(Choice::Text),
            choices,
            intent: Intent::Open,
        });
    }
}
