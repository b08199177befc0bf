//! What is on each shelf of the library, and its pictures.

use std::path::Path;

use super::entry::LibraryEntry;
use crate::digest;
use crate::firmware::rom;
use crate::formats::archive_index::Index;
use crate::machine::Keys;
use crate::machine::picture::Rgb;
use crate::media::software::Target;
use crate::media::{Launch, ProgramId};
use crate::operator::{LoadOptions, Operator, Start};
use crate::session::command::MyFilesCommand;
use crate::session::{Command, Session};

/// By then each built-in game has drawn its first screen.
const TITLE_FRAMES: u32 = 240;

impl Session {
    /// The built-in games, each program that can be resumed, and then those in the user's folders.
    pub(super) fn own_entries(&self) -> Vec<LibraryEntry> {
        let mut entries = Vec::new();
        for (title, command) in self.built_in_tapes() {
            let file = match &command {
                Command::OpenBuiltIn(name) => Some(name.into()),
                Command::UseFile(_, path) => Some(path.clone()),
                _ => None,
            };
            entries.push(LibraryEntry::new(&title, &["Built in"], command).with_picture(file));
        }
        for run in self.store.runs_to_offer() {
            let details = ["Resume", &self.my_files().describe_play(&run)];
            let command = Command::MyFiles(MyFilesCommand::Open(run.path.clone()));
            let entry = LibraryEntry::new(&run.label.title, &details, command);
            entries.push(entry.with_picture(Some(run.path)));
        }
        entries.extend_from_slice(&self.library.folder_entries);
        entries
    }

    /// The archive has no pictures, so a tape has one only once it has a run.
    pub(super) fn archive_entries(&self, index: &Index) -> Vec<LibraryEntry> {
        let Ok(archive) = self.storage().online_archive() else {
            return Vec::new();
        };
        let (copies, runs) = (archive.tape_copies(), self.store.runs_to_offer());
        let mut entries = Vec::new();
        for row in &index.rows {
            let path = archive.copy_path(row);
            let is_copied = copies
                .iter()
                .any(|copy| copy.as_os_str() == path.as_os_str());
            entries.push(
                match is_copied.then(|| archive.read_copy(&path)).flatten() {
                    Some((_, tape)) => {
                        let program = ProgramId::of_medium(digest::short([&tape[..]]));
                        let run = runs.iter().find(|run| run.label.owner == program);
                        let entry = LibraryEntry::of_row_with(row, "works offline");
                        entry.with_picture(run.map(|run| run.path.clone()))
                    }
                    None => LibraryEntry::of_row(row),
                },
            );
        }
        entries
    }

    /// `picture` is that of a game or a run. This takes some milliseconds, so ask only for those in view.
    pub fn library_picture(&self, picture: &Path) -> Option<Vec<Rgb>> {
        let of_run = self.my_files().picture_in(picture);
        of_run.or_else(|| self.title_screen(picture))
    }

    fn title_screen(&self, game: &Path) -> Option<Vec<Rgb>> {
        let software = self.storage().read_software(game, Target::default()).ok()?;
        let mut spare = Operator::new(rom::built_in());
        let start = Start {
            launch: Launch::new(software, spare.setup()).ok()?,
            user_files: None,
        };
        spare.open(&start, LoadOptions::default());
        (0..TITLE_FRAMES).for_each(|_| spare.run_frame(Keys::NONE));
        Some(spare.screenshot())
    }
}
