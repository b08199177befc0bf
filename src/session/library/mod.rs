//! The library: the programs that are one step away, with pictures and a search.
//!
//! A front end draws what [`Session::library`] holds, and sends [`LibraryCommand`]s. While the
//! library is open, a gamepad works it in place of the machine.

mod entry;
mod folders;
mod results;
mod shelves;

use std::time::Duration;

use super::Session;
use super::command::{LibraryCommand, Shelf};
use super::fetch::Fetch;
use super::settings::controls::Control;
use crate::message::Message;
use crate::storage::online::DatedIndex;

pub use entry::{LibraryEntry, Query};
pub use results::Results;

/// A direction that is held on a gamepad repeats, as a key does.
const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_INTERVAL: Duration = Duration::from_millis(50);

/// It keeps its shelf while it is closed.
#[derive(Default)]
pub struct Library {
    is_open: bool,
    shelf: Shelf,
    results: Results,
    refresh: Option<Fetch<DatedIndex>>,
    problem: Option<String>,
    folder_entries: Vec<LibraryEntry>,
    folder_note: String,
    /// A gamepad's direction that is down, and when it next repeats.
    held: Option<(Control, Duration)>,
    revision: u32,
}

impl Library {
    pub fn shelf(&self) -> Shelf {
        self.shelf
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    /// How many programs there are, or what is being waited for.
    pub fn summary(&self) -> String {
        match self.results.summary() {
            text if text.is_empty() && self.refresh.is_some() => "Fetching the index…".into(),
            text => text,
        }
    }

    /// Why the archive's shelf is empty or old, as a sentence. Showing the shelf again tries again.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// How the trying of the user's folders is going, unless that is done.
    pub fn folder_note(&self) -> &str {
        &self.folder_note
    }

    /// This changes whenever the library needs drawing again.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    fn note_change(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }
}

impl Session {
    /// Gives nothing while the library is closed.
    pub fn library(&self) -> Option<&Library> {
        self.library.is_open.then_some(&self.library)
    }

    pub(super) fn open_library(&mut self) {
        self.library.results.set_search(String::new());
        self.open_library_at(self.library.shelf);
    }

    fn open_library_at(&mut self, shelf: Shelf) {
        // The run that is being played should be there, as it now is.
        self.leave_run();
        (self.library.is_open, self.library.held) = (true, None);
        self.use_library(LibraryCommand::Show(shelf));
    }

    pub(super) fn use_library(&mut self, command: LibraryCommand) {
        self.library.note_change();
        let results = &mut self.library.results;
        match command {
            LibraryCommand::Show(shelf) => self.show_shelf(shelf),
            LibraryCommand::Search(text) => results.set_search(text),
            LibraryCommand::NextGroup => results.search_next_group(),
            LibraryCommand::Columns(count) => results.set_columns(count),
            LibraryCommand::Step(distance) => results.step(distance),
            LibraryCommand::Start(place) => {
                results.select(place.unwrap_or(results.selected()));
                if let Some(entry) = results.at(results.selected()) {
                    let command = entry.command.clone();
                    self.library.is_open = false;
                    self.dispatch(command);
                }
            }
            LibraryCommand::Close => self.library.is_open = false,
        }
    }

    /// The archive's shelf has the last copy of the index until the archive has answered.
    fn show_shelf(&mut self, shelf: Shelf) {
        let (entries, refresh) = match shelf {
            Shelf::Own => (self.own_entries(), None),
            Shelf::Archive => {
                let archive = self.storage().online_archive().ok();
                let copy = archive.and_then(|archive| archive.copy_of_index());
                let entries = copy.map(|copy| self.archive_entries(&copy.index));
                let refresh = self.library.refresh.take().unwrap_or_else(|| {
                    Fetch::start(&self.environment, |storage| {
                        storage.online_archive()?.index(&|_| true)
                    })
                });
                (entries.unwrap_or_default(), Some(refresh))
            }
        };
        let library = &mut self.library;
        if shelf != library.shelf {
            library.results.select(0);
        }
        library.results.set_entries(entries);
        (library.shelf, library.refresh, library.problem) = (shelf, refresh, None);
    }

    /// Call this as time passes.
    pub(super) fn advance_library(&mut self, now: Duration) {
        if !self.library.is_open {
            return;
        }
        if let Some(fetched) = self.library.refresh.as_ref().and_then(Fetch::poll) {
            let problem = match fetched {
                Ok(DatedIndex { index, failure, .. }) => {
                    let entries = self.archive_entries(&index);
                    self.library.results.set_entries(entries);
                    failure
                        .map(|failure| Message::from(failure).and("This list is an earlier copy"))
                }
                Err(error) => Some(error.into()),
            };
            self.library.problem = problem.map(|problem| problem.sentence(None, None));
            self.library.refresh = None;
            self.library.note_change();
        }
        if let Some((control, due)) = self.library.held
            && now >= due
        {
            self.press_in_library(control, REPEAT_INTERVAL);
        }
    }

    pub(super) fn press_library_control(&mut self, control: Control) {
        self.press_in_library(control, REPEAT_DELAY);
    }

    pub(super) fn release_library_control(&mut self, control: Control) {
        self.library.held.take_if(|held| held.0 == control);
    }

    fn press_in_library(&mut self, control: Control, repeats_after: Duration) {
        let command = LibraryCommand::of_control(control, self.library.shelf);
        let due = self.environment.platform.now() + repeats_after;
        self.library.held = matches!(command, LibraryCommand::Step(_)).then_some((control, due));
        self.use_library(command);
    }
}
