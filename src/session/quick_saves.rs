//! Quick saves: each program's numbered slots, and undoing the last load or save.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::Session;
use super::opener::Intent;
use super::saved_run::SavedRun;
use super::storage::Storage;
use crate::formats::snapshot::szx;
use crate::machine::Machine;

pub const SLOTS: RangeInclusive<u8> = 1..=6;

enum Undo {
    /// The machine that a load has replaced.
    Load(Box<Machine>),
    /// The file that a save has made, and any that it has replaced, with its bytes.
    Save(SavedRun, Option<(SavedRun, Vec<u8>)>),
}

#[derive(Default)]
pub struct QuickSaves {
    /// The slot that was last used, and the title of its program.
    chosen: Option<(u8, String)>,
    undo: Option<Undo>,
}

/// Every program's save in this slot.
pub fn all_in_slot(storage: &dyn Storage, slot: u8) -> Vec<SavedRun> {
    SavedRun::all_in(storage, &storage.slot_folder(slot))
}

impl Session {
    /// The running program's save in this slot.
    pub fn quick_save_in(&self, slot: u8) -> Option<SavedRun> {
        let mut saves = all_in_slot(self.storage(), slot).into_iter();
        saves.find(|save| save.is_of(self.title()))
    }

    /// The slot that the keys use: the one that was used last, or else the one with the newest save.
    pub fn current_slot(&self) -> u8 {
        let date = |slot: &u8| self.quick_save_in(*slot).map(|save| save.date);
        match &self.quick_saves.chosen {
            Some((slot, title)) if title == self.title() => *slot,
            _ => SLOTS.rev().max_by_key(date).unwrap_or(*SLOTS.start()),
        }
    }

    /// What the screen showed when the save was made.
    #[cfg(any(feature = "window", target_family = "wasm", test))]
    pub fn picture_in(&self, save: &SavedRun) -> Option<Vec<crate::machine::picture::Rgb>> {
        let snapshot = szx::read(&self.storage().read(&save.path).ok()?).ok()?;
        Some(crate::operator::software::picture_of_state(&snapshot.state))
    }

    fn choose_slot(&mut self, slot: Option<u8>) -> u8 {
        let slot = slot.unwrap_or_else(|| self.current_slot());
        self.quick_saves.chosen = Some((slot, self.title().into()));
        slot
    }

    pub(super) fn quick_save(&mut self, slot: Option<u8>) -> Result<()> {
        ensure!(
            self.operator.is_at_rest(),
            "a quick save must wait until the tape has stopped"
        );
        let slot = self.choose_slot(slot);
        let (storage, date) = (self.storage(), self.environment.platform.date());
        let old = self.quick_save_in(slot);
        let old = old.and_then(|old| Some((old.clone(), storage.read(&old.path).ok()?)));
        let new = SavedRun::new(&storage.slot_folder(slot), self.title(), date);
        let bytes = szx::write(&self.operator.snapshot());
        replace(storage, old.as_ref().map(|old| &old.0), &new, &bytes)?;
        self.quick_saves.undo = Some(Undo::Save(new, old));
        self.messages
            .show_info(format_args!("saved in slot {slot}"));
        Ok(())
    }

    pub(super) fn quick_load(&mut self, slot: Option<u8>) {
        let slot = self.choose_slot(slot);
        let Some(save) = self.quick_save_in(slot) else {
            let title = self.title().to_string();
            return self
                .messages
                .show_info(format_args!("{title} has no quick save in slot {slot}"));
        };
        self.stop_recording_before("load a quick save");
        let before = Box::new(self.operator.machine().clone());
        self.open(&save.path, Intent::QuickLoad { slot, before });
    }

    pub(super) fn finish_quick_load(&mut self, slot: u8, before: Box<Machine>) {
        self.quick_saves.undo = Some(Undo::Load(before));
        self.show_outcome(Ok(()));
        self.go_on_from_new_state();
        self.messages
            .show_info(format_args!("loaded slot {slot}; Ctrl+Z undoes that"));
    }

    /// Undoing a load a second time does the load again.
    pub(super) fn undo(&mut self) -> Result<()> {
        match self.quick_saves.undo.take() {
            None => self
                .messages
                .show_info("there is no quick load or save to undo"),
            Some(Undo::Load(machine)) => {
                self.stop_recording_before("undo a quick load");
                let left = Box::new(self.operator.machine().clone());
                self.quick_saves.undo = Some(Undo::Load(left));
                self.operator.go_back_to(*machine);
                self.go_on_from_new_state();
                self.messages.show_info("the quick load is undone");
            }
            Some(Undo::Save(new, old)) => {
                match old {
                    Some((old, bytes)) => replace(self.storage(), Some(&new), &old, &bytes)?,
                    None => new.remove(self.storage()),
                }
                self.messages.show_info("the quick save is undone");
            }
        }
        Ok(())
    }

    /// A load or a save of one program is not to be undone from within another.
    pub(super) fn forget_undo(&mut self) {
        self.quick_saves.undo = None;
    }

    /// A paused machine stays paused, so that the player can get ready.
    fn go_on_from_new_state(&mut self) {
        self.autosaver.note_play();
        self.attach_kempston_for_controls();
        self.video.show_current_state(&self.operator);
    }
}

/// The old file goes only once the new one is safe.
pub(super) fn replace(
    storage: &dyn Storage,
    old: Option<&SavedRun>,
    new: &SavedRun,
    bytes: &[u8],
) -> Result<()> {
    storage.write(&new.path, bytes)?;
    old.filter(|old| old.path != new.path)
        .inspect(|old| old.remove(storage));
    Ok(())
}
