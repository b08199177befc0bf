//! Quick saves: each program's numbered slots, and undoing the last load or save.

use std::sync::Arc;

use anyhow::Result;

use super::Session;
use super::autosaver::Run;
use crate::formats::snapshot::szx;
use crate::machine::Machine;
use crate::media::ProgramId;
use crate::operator::running::Running;
use crate::store::{Item, Kind, Label, SLOTS};

enum Undo {
    /// What a load has replaced.
    Load(Box<(Machine, Running, Run)>),
    /// The save that has been made, and any that it has replaced, with its bytes.
    Save(Item, Option<(Label, Arc<[u8]>)>),
    /// A save that has been undone: the run that it has become, and its label in its slot.
    UndoneSave(Item, Label),
}

#[derive(Default)]
pub struct QuickSaves {
    /// The slot that was last used, and its program.
    chosen: Option<(u8, ProgramId)>,
    /// The slot of a save that waits for a SAVE to end.
    waiting: Option<u8>,
    undo: Option<Undo>,
}

impl Session {
    /// The running program's save in this slot.
    pub fn quick_save_in(&self, slot: u8) -> Option<Item> {
        self.store
            .newest(Kind::Slot(slot), self.operator.launch().program)
    }

    /// The slot that the keys use: the one that was used last, or else the one with the newest save.
    pub fn current_slot(&self) -> u8 {
        let date = |slot: &u8| self.quick_save_in(*slot).map(|save| save.label.date);
        match self.quick_saves.chosen {
            Some((slot, program)) if program == self.operator.launch().program => slot,
            _ => SLOTS.rev().max_by_key(date).unwrap_or(*SLOTS.start()),
        }
    }

    fn choose_slot(&mut self, slot: Option<u8>) -> u8 {
        let slot = slot.unwrap_or_else(|| self.current_slot());
        self.quick_saves.chosen = Some((slot, self.operator.launch().program));
        slot
    }

    pub(super) fn quick_save(&mut self, slot: Option<u8>) {
        self.quick_saves.waiting = Some(self.choose_slot(slot));
        self.finish_quick_save();
        if self.quick_saves.waiting.is_some() {
            self.messages
                .show_info("the quick save waits until the SAVE has ended");
        }
    }

    /// Makes any save that is waiting, if the machine is at rest.
    pub(super) fn finish_quick_save(&mut self) {
        let Some(slot) = self
            .quick_saves
            .waiting
            .take_if(|_| self.operator.is_at_rest())
        else {
            return;
        };
        self.note_presses(1);
        let launch = self.operator.launch();
        let label = Label {
            play: Some(self.autosaver.run().play()),
            ..self
                .store
                .label(Kind::Slot(slot), launch.program, &launch.title)
        };
        let save = self.put_in_slot(label, &szx::write(&self.operator.whole_snapshot()));
        if self.store.is_stored(&save.path) {
            self.messages
                .show_info(format_args!("saved in slot {slot}"));
        }
    }

    fn put_in_slot(&mut self, label: Label, bytes: &[u8]) -> Item {
        let old = self.store.newest(label.kind, label.owner);
        let replaced = old
            .as_ref()
            .and_then(|old| Some((old.label.clone(), self.store.read(&old.path).ok()?)));
        let save = self
            .store
            .put(label, bytes, old.as_ref().map(|old| &*old.path));
        self.quick_saves.undo = Some(Undo::Save(save.clone(), replaced));
        save
    }

    pub(super) fn quick_load(&mut self, slot: Option<u8>) -> Result<()> {
        let slot = self.choose_slot(slot);
        let Some(save) = self.quick_save_in(slot) else {
            let title = self.title().to_string();
            self.messages
                .show_info(format_args!("{title} has no quick save in slot {slot}"));
            return Ok(());
        };
        self.cancel_opening();
        self.stop_recording_before("load a quick save");
        let before = self.present_state();
        let is_retry = self.autosaver.run().is_retry();
        if !is_retry {
            self.leave_run();
        }
        self.launcher.resume(&mut self.operator, &save)?;
        if is_retry {
            self.autosaver.run().inherit_play(&save);
        } else {
            let today = self.environment.platform.date();
            self.autosaver.set_run(Run::continuing(&save, today));
        }
        self.offers.set_run(None);
        self.go_on_from_new_state(before);
        self.messages
            .show_info(format_args!("loaded slot {slot}; Ctrl+Z undoes that"));
        Ok(())
    }

    /// Undoing a second time does the load or the save again.
    pub(super) fn undo(&mut self) -> Result<()> {
        match self.quick_saves.undo.take() {
            None => self
                .messages
                .show_info("there is no quick load or save to undo"),
            Some(Undo::Load(before)) => {
                self.stop_recording_before("undo a quick load");
                let left = self.present_state();
                if !before.2.is(self.autosaver.run()) {
                    self.leave_run();
                    self.autosaver.set_run(before.2);
                }
                self.operator.go_back_to(before.0, before.1);
                self.launcher.note_cartridge_ram(&self.operator);
                self.go_on_from_new_state(left);
                self.messages.show_info("the quick load is undone");
            }
            Some(Undo::Save(save, replaced)) => {
                // The user may have meant to undo something else, so the save is kept as a run.
                let (bytes, kind) = (self.store.read(&save.path)?, Kind::Run);
                if let Some((label, bytes)) = replaced {
                    self.store.put(label, &bytes, None);
                }
                let run = self.store.put(
                    Label {
                        kind,
                        ..save.label.clone()
                    },
                    &bytes,
                    Some(&save.path),
                );
                self.quick_saves.undo = Some(Undo::UndoneSave(run, save.label));
                self.note_presses(1);
                self.messages.show_info(
                    "the quick save is undone; Ctrl+Z brings it back, and My files keeps it",
                );
            }
            Some(Undo::UndoneSave(run, label)) => {
                let save = self.put_in_slot(label, &self.store.read(&run.path)?);
                if self.store.is_stored(&save.path) {
                    self.store.remove(&run.path)?;
                }
                self.messages
                    .show_info("the quick save is back in its slot");
            }
        }
        Ok(())
    }

    /// A load or a save of one run is not to be undone, or finished, from within another.
    pub(super) fn forget_undo(&mut self) {
        (self.quick_saves.undo, self.quick_saves.waiting) = (None, None);
    }

    fn present_state(&self) -> Box<(Machine, Running, Run)> {
        Box::new((
            self.operator.machine().clone(),
            self.operator.running().clone(),
            self.autosaver.run().clone(),
        ))
    }

    /// A paused machine stays paused, so that the player can get ready.
    fn go_on_from_new_state(&mut self, left: Box<(Machine, Running, Run)>) {
        (self.quick_saves.undo, self.quick_saves.waiting) = (Some(Undo::Load(left)), None);
        self.note_presses(1);
        self.attach_kempston_for_controls();
        self.video.show_current_state(&self.operator);
    }
}
