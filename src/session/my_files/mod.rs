//! My files: all that is stored, listed by program.

mod commands;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Session;
use crate::formats::snapshot::szx;
use crate::formats::tape::Tape;
use crate::machine::disk::{DiskFile, FileKind};
use crate::machine::picture::Rgb;
use crate::media::catalogue::Catalogue;
use crate::media::software::{picture_of_state, title_of};
use crate::media::{ProgramId, export};
use crate::printable::printable;
use crate::storage::Storage;
use crate::store::{Item, Kind, Store, safe_title};

/// A file that is known only by its place on a save tape has a date before this.
const EARLIEST_DATE: Duration = Duration::from_secs(365 * 24 * 3600);
const LONGEST_DRAFT_NAME: usize = 32;

/// One stored thing.
#[derive(Clone, PartialEq)]
pub struct StoredFile {
    pub path: PathBuf,
    pub name: String,
    pub details: String,
    /// The label of the button that opens it, if it can be opened.
    pub action: Option<&'static str>,
    /// Whether [`MyFiles::picture_in`] has a picture of it.
    pub has_picture: bool,
    /// False while it is only in memory.
    pub is_stored: bool,
}

#[derive(Clone, PartialEq)]
pub struct Group {
    pub title: String,
    pub rows: Vec<StoredFile>,
    /// For a disk or a cartridge that has been changed, its id and the label of the button that puts it back.
    pub put_back: Option<(ProgramId, &'static str)>,
}

fn age(time: Duration) -> String {
    match time.as_secs() / 60 {
        ..2 => "a moment ago".to_string(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

fn time_played(item: &Item) -> Option<String> {
    let play = item.label.play.filter(|play| play.presses > 0)?;
    Some(match (play.seconds / 3600, play.seconds / 60 % 60) {
        (0, 0) => format!("played {} s", play.seconds.max(1)),
        (0, minutes) => format!("played {minutes} min"),
        (hours, minutes) => format!("played {hours} h {minutes} min"),
    })
}

/// The store, as a player sees it.
pub struct MyFiles<'a> {
    store: &'a Store,
    storage: &'a dyn Storage,
    today: Duration,
}

impl Session {
    pub fn my_files(&self) -> MyFiles<'_> {
        MyFiles {
            store: &self.store,
            storage: self.storage(),
            today: self.environment.platform.date(),
        }
    }
}

impl MyFiles<'_> {
    /// Such as `5 minutes ago`.
    pub fn age_of(&self, item: &Item) -> String {
        match item.label.date {
            date if date < EARLIEST_DATE => "from a save tape".to_string(),
            date => age(self.today.saturating_sub(date)),
        }
    }

    /// Such as `abashi, played 12 min, 3 days ago`.
    pub fn describe(&self, run: &Item) -> String {
        format!("{}, {}", run.label.title, self.describe_play(run))
    }

    /// Such as `played 12 min, 3 days ago`.
    pub fn describe_play(&self, run: &Item) -> String {
        match time_played(run) {
            Some(time) => format!("{time}, {}", self.age_of(run)),
            None => self.age_of(run),
        }
    }

    /// The newest is first.
    pub fn runs(&self) -> Vec<Item> {
        self.store.items(Kind::Run)
    }

    fn stored_items(&self) -> Vec<Item> {
        let kinds = Kind::all().filter(|kind| *kind != Kind::Hidden);
        kinds.flat_map(|kind| self.store.items(kind)).collect()
    }

    fn item_at(&self, path: &Path) -> Option<Item> {
        let kind = Kind::all().find(|kind| path.parent() == Some(&kind.folder(self.storage)))?;
        Item::at(kind, path)
    }

    /// The program that was used last comes first.
    pub fn groups(&self) -> Vec<Group> {
        let items = self.stored_items();
        let mut by_date: Vec<&Item> = items.iter().collect();
        by_date.sort_by_key(|item| std::cmp::Reverse(item.label.date));
        let mut owners: Vec<ProgramId> = Vec::new();
        for item in by_date {
            if !owners.contains(&item.label.owner) {
                owners.push(item.label.owner);
            }
        }
        let group = |owner: ProgramId| {
            let owned: Vec<&Item> = items
                .iter()
                .filter(|item| item.label.owner == owner)
                .collect();
            let put_back = owned.iter().find_map(|item| match item.label.kind {
                Kind::DiskChange => Some((owner, "Put the disk back as it was")),
                Kind::CartridgeRam => Some((owner, "Put the cartridge back as it was")),
                _ => None,
            });
            Group {
                title: owned[0].label.title.clone(),
                rows: self.rows_of(&owned),
                put_back,
            }
        };
        let mut groups: Vec<Group> = owners.into_iter().map(group).collect();
        let roms = self.store.roms().into_iter().map(|(path, rom)| {
            let details = format!(
                "{} KB, SHA-1 {}",
                rom.bytes.len() / 1024,
                rom.rom_name().digest
            );
            self.plain_row(path, details, Some("Use"))
        });
        let files = self.store.files().into_iter().rev().map(|path| {
            let action = (export::extension(&path) == "tap").then_some("Open");
            self.plain_row(path, String::new(), action)
        });
        for (title, rows) in [
            ("Printouts and other files", files.collect::<Vec<_>>()),
            ("ROMs", roms.collect()),
        ] {
            if !rows.is_empty() {
                groups.push(Group {
                    title: title.into(),
                    rows,
                    put_back: None,
                });
            }
        }
        groups
    }

    fn plain_row(
        &self,
        path: PathBuf,
        details: String,
        action: Option<&'static str>,
    ) -> StoredFile {
        StoredFile {
            name: title_of(&path),
            is_stored: self.store.is_stored(&path) && !self.storage.is_only_in_memory(&path),
            has_picture: false,
            path,
            details,
            action,
        }
    }

    /// The file in a save or a disk's change.
    fn saved_file(&self, item: &Item) -> Option<DiskFile> {
        match item.label.kind {
            Kind::Save => {
                let tape = Tape::of_blocks(self.store.blocks_in(&item.path));
                Some(
                    Catalogue::of_tape(&tape.segments)
                        .entries
                        .into_iter()
                        .next()?
                        .file,
                )
            }
            Kind::DiskChange => self.store.disk_file_in(&item.path),
            _ => None,
        }
    }

    /// Within each kind, `items` has the newest first. That is the one of its name which is used.
    fn rows_of(&self, items: &[&Item]) -> Vec<StoredFile> {
        let mut seen = BTreeSet::new();
        let row_of = |item: &&Item| {
            let (kind, file) = (item.label.kind, self.saved_file(item));
            let name = file
                .as_ref()
                .map(|file| (file.path(), file.kind as u8, file.start));
            let is_older = !matches!(kind, Kind::Run | Kind::Draft) && !seen.insert((kind, name));
            let mut row = self.row_of(item, file);
            if is_older {
                row.details.insert_str(0, "An older version. ");
            }
            row
        };
        items.iter().map(row_of).collect()
    }

    fn row_of(&self, item: &Item, file: Option<DiskFile>) -> StoredFile {
        let is_program = file
            .as_ref()
            .is_some_and(|file| file.kind == FileKind::Program);
        let contents = file
            .as_ref()
            .map(|file| file.describe("").replacen(": \"\"", "", 1));
        let (name, action, contents) = match (item.label.kind, &file) {
            (Kind::Run, _) => ("Run".to_string(), Some("Resume"), None),
            (Kind::Slot(slot), _) => (format!("Quick save {slot}"), Some("Resume"), None),
            (Kind::DiskChange, Some(file)) => (
                file.path(),
                is_program.then_some("Open"),
                contents.map(|text| text + ", on the disk"),
            ),
            (Kind::Save, Some(file)) => {
                (file.path() + ".tap", is_program.then_some("Open"), contents)
            }
            (Kind::Draft, _) => {
                let text =
                    String::from_utf8_lossy(&self.store.read(&item.path).unwrap_or_default())
                        .into_owned();
                let name = text
                    .trim_start()
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .chars()
                    .take(LONGEST_DRAFT_NAME);
                (
                    name.collect(),
                    Some("Open"),
                    Some(format!("{} bytes", text.len())),
                )
            }
            (Kind::CartridgeRam, _) => ("The cartridge's RAM".to_string(), None, None),
            _ => ("A damaged file".to_string(), None, None),
        };
        let details = [contents, time_played(item), Some(self.age_of(item))];
        let details = details.into_iter().flatten().collect::<Vec<_>>().join(", ");
        StoredFile {
            name: printable(name),
            has_picture: matches!(item.label.kind, Kind::Run | Kind::Slot(_)),
            ..self.plain_row(item.path.clone(), details, action)
        }
    }

    /// Every file that SAVE has put on tape, the oldest first.
    pub fn all_saves(&self) -> Vec<u8> {
        let saves = self.store.items(Kind::Save).into_iter().rev();
        saves
            .flat_map(|save| self.store.read(&save.path).unwrap_or_default().to_vec())
            .collect()
    }

    /// A name for the export of a stored file, without its extension.
    pub fn stem_of(&self, path: &Path) -> Option<String> {
        let name = match self.item_at(path) {
            Some(item) if let Some(file) = self.saved_file(&item) => {
                return Some(safe_title(&file.path()));
            }
            Some(item) if item.label.kind == Kind::Draft => "listing".into(),
            Some(item) => item.label.title,
            None => title_of(path),
        };
        Some(safe_title(&Path::new(&name).file_stem()?.to_string_lossy()))
    }

    /// What the screen showed when a run or a quick save was stored.
    pub fn picture_in(&self, path: &Path) -> Option<Vec<Rgb>> {
        let snapshot = szx::read(&self.store.read(path).ok()?).ok()?;
        Some(picture_of_state(&snapshot.state))
    }
}
