//! My files: all that is stored, by program, and what the user can do with each thing.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::opener::Intent;
use super::{Event, FilePurpose, Session};
use crate::formats::snapshot::szx;
use crate::formats::tape::{Tape, tap};
use crate::machine::disk::{DiskFile, FileKind};
use crate::operator::catalogue::Catalogue;
use crate::operator::software::{Software, title_of};
use crate::operator::{Operator, ProgramId, export, rom};
use crate::printable::printable;
use crate::store::{Item, Kind, safe_title};

/// A file that is known only by its place on a save tape has a date before this.
const EARLIEST_DATE: Duration = Duration::from_secs(365 * 24 * 3600);
const LONGEST_DRAFT_NAME: usize = 32;

/// Each but the last takes the path of a [`Row`].
#[derive(Clone, PartialEq)]
#[cfg_attr(not(any(feature = "window", test)), expect(dead_code))]
pub enum MyFilesCommand {
    Open(PathBuf),
    /// Asks where to write it.
    Export(PathBuf),
    Remove(PathBuf),
    /// Drops every change to this disk, or the RAM of this cartridge.
    PutBack(ProgramId),
}

/// One stored thing.
#[derive(Clone, PartialEq)]
pub struct Row {
    pub path: PathBuf,
    pub name: String,
    pub details: String,
    /// The label of the button that opens it, if it can be opened.
    pub action: Option<&'static str>,
    /// Whether [`Session::picture_in`] has a picture of it.
    pub has_picture: bool,
    /// False while it is only in memory.
    pub is_stored: bool,
}

#[derive(Clone, PartialEq)]
pub struct Group {
    pub title: String,
    pub rows: Vec<Row>,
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

impl Session {
    /// Such as `5 minutes ago`.
    pub fn age_of(&self, item: &Item) -> String {
        match item.label.date {
            date if date < EARLIEST_DATE => "from a save tape".to_string(),
            date => age(self.environment.platform.date().saturating_sub(date)),
        }
    }

    /// Such as `abashi, played 12 min, 3 days ago`.
    pub fn describe(&self, run: &Item) -> String {
        let parts = [
            Some(run.label.title.clone()),
            time_played(run),
            Some(self.age_of(run)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The newest is first.
    #[cfg_attr(not(any(feature = "window", test)), expect(dead_code))]
    pub fn runs(&self) -> Vec<Item> {
        self.store.items(Kind::Run)
    }

    fn stored_items(&self) -> Vec<Item> {
        let kinds = Kind::all().filter(|kind| *kind != Kind::Hidden);
        kinds.flat_map(|kind| self.store.items(kind)).collect()
    }

    fn item_at(&self, path: &Path) -> Option<Item> {
        let kind = Kind::all().find(|kind| path.parent() == Some(&kind.folder(self.storage())))?;
        Item::at(kind, path)
    }

    /// The program that was used last comes first.
    #[cfg_attr(not(any(feature = "window", test)), expect(dead_code))]
    pub fn my_files(&self) -> Vec<Group> {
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
                rows: owned.into_iter().map(|item| self.row_of(item)).collect(),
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

    fn plain_row(&self, path: PathBuf, details: String, action: Option<&'static str>) -> Row {
        Row {
            name: title_of(&path),
            is_stored: self.store.is_stored(&path) && !self.storage().is_only_in_memory(&path),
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

    fn row_of(&self, item: &Item) -> Row {
        let file = self.saved_file(item);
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
        Row {
            name: printable(name),
            has_picture: matches!(item.label.kind, Kind::Run | Kind::Slot(_)),
            ..self.plain_row(item.path.clone(), details, action)
        }
    }

    /// What the screen showed when a run or a quick save was stored.
    #[cfg(any(feature = "window", target_family = "wasm", test))]
    pub fn picture_in(&self, path: &Path) -> Option<Vec<crate::machine::picture::Rgb>> {
        let snapshot = szx::read(&self.store.read(path).ok()?).ok()?;
        Some(crate::operator::software::picture_of_state(&snapshot.state))
    }

    pub(super) fn use_stored(&mut self, command: MyFilesCommand) -> Result<()> {
        match command {
            MyFilesCommand::Open(path) => self.open_stored(&path)?,
            MyFilesCommand::Export(path) => {
                let extension = match self.item_at(&path).map(|item| item.label.kind) {
                    Some(Kind::Run | Kind::Slot(_)) => &["szx"],
                    Some(Kind::CartridgeRam) => &["dck"],
                    Some(Kind::Draft) => &["bas"],
                    Some(_) => &["tap"],
                    None => [&["png"], &["txt"], &["tap"]]
                        .into_iter()
                        .find(|known| known[0] == export::extension(&path))
                        .unwrap_or(&["rom"]),
                };
                self.exported = Some(path);
                self.events
                    .push(Event::ChooseFile(FilePurpose::Export(extension)));
            }
            MyFilesCommand::Remove(path) => self.remove_stored(&path)?,
            MyFilesCommand::PutBack(medium) => {
                self.launcher.store_cartridge_ram(&self.operator);
                let changes = [Kind::DiskChange, Kind::CartridgeRam]
                    .map(|kind| self.store.items(kind))
                    .concat();
                for change in changes.iter().filter(|item| item.label.owner == medium) {
                    self.store.remove(&change.path)?;
                }
                self.operator.read_disk_changes();
                // The machine would store the RAM that it still has.
                if self
                    .operator
                    .launch()
                    .battery
                    .as_ref()
                    .is_some_and(|(id, _)| *id == medium.medium)
                {
                    self.switch_on();
                }
                self.messages
                    .show_info("it is as it was before you changed it");
            }
        }
        Ok(())
    }

    fn open_stored(&mut self, path: &Path) -> Result<()> {
        let Some(item) = self.item_at(path) else {
            match export::extension(path) == "tap" {
                true => self.open(path, Intent::Open),
                false => self.use_rom(Some(path.into())),
            }
            return Ok(());
        };
        let (name, bytes) = match (item.label.kind, self.saved_file(&item)) {
            (Kind::Run | Kind::Slot(_), _) => return self.resume(&item),
            (Kind::Draft, _) => {
                let text = String::from_utf8_lossy(&self.store.read(path)?).into();
                self.events.push(Event::OpenDraft(item.path, text));
                return Ok(());
            }
            (Kind::Save, Some(file)) => {
                (file.path(), tap::write(&self.store.saved_program(&item))?)
            }
            (_, file) => (
                file.map(|file| file.path()).unwrap_or_default(),
                self.exported_bytes(path)?,
            ),
        };
        self.open_bytes(&format!("{}.tap", safe_title(&name)), bytes);
        Ok(())
    }

    /// Starts a program that is in no file.
    pub fn open_bytes(&mut self, name: &str, bytes: Vec<u8>) {
        let target = self.launcher.chosen().target();
        let software = Software::decode(name.as_ref(), bytes, target, &|_| Ok(()));
        self.start_if_read(software.map(Software::without_path), Intent::Open);
    }

    fn remove_stored(&mut self, path: &Path) -> Result<()> {
        self.autosaver.finish_writing();
        let removed = self
            .store
            .roms()
            .into_iter()
            .find(|(stored, _)| stored == path);
        self.store
            .remove(path)
            .with_context(|| format!("{}: cannot remove it", path.display()))?;
        if self.autosaver.run().is_stored_at(path) {
            self.autosaver.run().note_removal();
        }
        if self
            .offer()
            .and_then(|offer| offer.run)
            .is_some_and(|run| run.path == path)
        {
            self.offers.set_run(None);
        }
        if let Some((_, removed)) = removed {
            self.unchoose_rom(&removed);
        }
        self.operator.read_disk_changes();
        Ok(())
    }

    /// A ROM that is still chosen would be stored again at the next start.
    fn unchoose_rom(&mut self, removed: &crate::operator::user_rom::UserRom) {
        let chosen = self.launcher.chosen().clone();
        if chosen
            .rom_file
            .is_some_and(|file| file.bytes == removed.bytes)
        {
            self.settings.get_mut().rom = None;
            let _ = self
                .launcher
                .choose(|setup| (setup.rom, setup.rom_file) = (rom::built_in(), None));
        }
        if chosen
            .spectrum_rom
            .is_some_and(|rom| rom.image[..] == *removed.bytes)
        {
            self.settings.get_mut().spectrum_rom = None;
            let _ = self
                .launcher
                .choose(|setup| (setup.spectrum_rom, setup.is_spectrum_mode) = (None, false));
        }
    }

    pub(super) fn exported_stem(&self) -> Option<String> {
        let path = self.exported.as_ref()?;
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

    /// A run leaves as any snapshot does, with none of the user's other files in it.
    fn exported_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        match self.item_at(path) {
            Some(item) if matches!(item.label.kind, Kind::Run | Kind::Slot(_)) => {
                let mut spare = Operator::new(rom::built_in());
                self.launcher.restore(&mut spare, &item)?;
                Ok(szx::write(&spare.snapshot()))
            }
            Some(item) if item.label.kind == Kind::DiskChange => {
                let file = self.saved_file(&item).context("that file is damaged")?;
                Ok(tap::write(
                    &file.tape_blocks(&file.name).map_err(anyhow::Error::msg)?,
                )?)
            }
            _ => Ok(self.store.read(path)?.to_vec()),
        }
    }

    pub(super) fn export_stored(&mut self, to: &Path) -> Result<()> {
        let path = self
            .exported
            .take()
            .context("nothing has been chosen to export")?;
        self.storage().write(to, &self.exported_bytes(&path)?)
    }

    pub(super) fn back_up(&mut self, to: &Path) -> Result<()> {
        self.leave_run();
        self.storage().write(to, &self.store.back_up()?)
    }

    pub(super) fn restore(&mut self, backup: &Path) -> Result<()> {
        let added = self
            .store
            .restore(&self.storage().read(backup)?)
            .with_context(|| backup.display().to_string())?;
        self.operator.read_disk_changes();
        self.messages.show_info(match added {
            0 => "My files already has all that is in the backup".to_string(),
            1 => "1 thing from the backup is now in My files".to_string(),
            _ => format!("{added} things from the backup are now in My files"),
        });
        Ok(())
    }
}
