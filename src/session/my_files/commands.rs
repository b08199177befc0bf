//! Opening, exporting and removing what is stored, and backing it all up.

use std::path::Path;

use anyhow::{Context, Result};

use crate::firmware::rom;
use crate::firmware::user_rom::UserRom;
use crate::formats::snapshot::szx;
use crate::formats::tape::tap;
use crate::media::export;
use crate::media::software::Software;
use crate::message::Message;
use crate::operator::Operator;
use crate::session::command::MyFilesCommand;
use crate::session::opening::opener::Intent;
use crate::session::settings::Change;
use crate::session::{Command, Event, FilePurpose, Session};
use crate::store::{Kind, safe_title};

impl Session {
    pub fn use_stored(&mut self, command: MyFilesCommand) -> Result<()> {
        match command {
            MyFilesCommand::Open(path) => self.open_stored(&path)?,
            MyFilesCommand::Export(path) => {
                let extension = match self.my_files().item_at(&path).map(|item| item.label.kind) {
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
                self.show(Message::news("your changes are removed"));
            }
        }
        Ok(())
    }

    fn open_stored(&mut self, path: &Path) -> Result<()> {
        let Some(item) = self.my_files().item_at(path) else {
            match export::extension(path) == "tap" {
                true => self.open(path, Intent::Open),
                false => self.use_rom(path),
            }
            return Ok(());
        };
        let (name, bytes) = match (item.label.kind, self.my_files().saved_file(&item)) {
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
        self.start_chosen(software.map(Software::without_path));
    }

    fn remove_stored(&mut self, path: &Path) -> Result<()> {
        self.autosaver.finish_writing();
        // The next LPRINT would write the whole paper again.
        if self.outputs.is_printing_to(path) {
            self.dispatch(Command::TearOffPaper);
        }
        let removed = self
            .store
            .roms()
            .into_iter()
            .find(|(stored, _)| stored == path);
        self.store.remove(path).context("it cannot be removed")?;
        if self.autosaver.run().is_stored_at(path) {
            self.autosaver.run().note_removal();
        }
        self.offers.note_removal(path);
        if let Some((_, removed)) = removed {
            self.unchoose_rom(&removed);
        }
        self.operator.read_disk_changes();
        Ok(())
    }

    /// A ROM that is still chosen would be stored again at the next start.
    fn unchoose_rom(&mut self, removed: &UserRom) {
        let chosen = self.launcher.chosen().clone();
        if chosen
            .rom_file
            .is_some_and(|file| file.bytes == removed.bytes)
        {
            self.set(Change::Rom(None));
            self.launcher
                .choose(|setup| (setup.rom, setup.rom_file) = (rom::built_in(), None));
        }
        if chosen
            .spectrum_rom
            .is_some_and(|rom| rom.bytes == removed.bytes)
        {
            self.set(Change::SpectrumRom(None));
            self.launcher.choose(|setup| setup.spectrum_rom = None);
        }
    }

    /// A run leaves as any snapshot does, with none of the user's other files in it.
    fn exported_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        match self.my_files().item_at(path) {
            Some(item) if matches!(item.label.kind, Kind::Run | Kind::Slot(_)) => {
                let mut spare = Operator::new(rom::built_in());
                self.launcher.restore(&mut spare, &item)?;
                Ok(szx::write(&spare.snapshot()))
            }
            Some(item) if item.label.kind == Kind::DiskChange => {
                let file = self
                    .my_files()
                    .saved_file(&item)
                    .context("that file is damaged")?;
                Ok(tap::write(
                    &file.tape_blocks(&file.name).map_err(anyhow::Error::msg)?,
                )?)
            }
            _ => Ok(self.store.read(path)?.to_vec()),
        }
    }

    pub fn export_stored(&mut self, to: &Path) -> Result<()> {
        let path = self
            .exported
            .take()
            .context("nothing has been chosen to export")?;
        self.storage().write(to, &self.exported_bytes(&path)?)
    }

    pub fn back_up(&mut self, to: &Path) -> Result<()> {
        self.leave_run();
        self.storage().write(to, &self.store.back_up()?)
    }

    pub fn restore(&mut self, backup: &Path) -> Result<()> {
        let added = self
            .store
            .restore(&self.storage().read(backup)?)
            .with_context(|| backup.display().to_string())?;
        self.operator.read_disk_changes();
        self.show(Message::news(match added {
            0 => "My files already has all that is in the backup".to_string(),
            1 => "1 thing from the backup is now in My files".to_string(),
            _ => format!("{added} things from the backup are now in My files"),
        }));
        Ok(())
    }
}
