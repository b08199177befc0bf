//! Quick saves: each program's numbered slots, and undoing the last load or save.

use std::sync::Arc;

use anyhow::Result;

use super::autosaver::Run;
use crate::formats::snapshot::szx;
use crate::machine::Machine;
use crate::media::ProgramId;
use crate::message::{Message, Remedy};
use crate::operator::Operator;
use crate::operator::running::Running;
use crate::session::Session;
use crate::store::{Item, Kind, Label, SLOTS, Store};

/// What a quick load replaces.
struct Played {
    machine: Machine,
    running: Running,
    run: Run,
}

impl Played {
    fn now(operator: &Operator, run: &Run) -> Box<Self> {
        Box::new(Self {
            machine: operator.machine().clone(),
            running: operator.running().clone(),
            run: run.clone(),
        })
    }
}

enum Undo {
    Load(Box<Played>),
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

impl QuickSaves {
    /// The one that was used last, or else the one with the newest save.
    fn current_slot(&self, store: &Store, program: ProgramId) -> u8 {
        let date = |slot: &u8| {
            store
                .newest(Kind::Slot(*slot), program)
                .map(|save| save.label.date)
        };
        match self.chosen {
            Some((slot, owner)) if owner == program => slot,
            _ => SLOTS.rev().max_by_key(date).unwrap_or(*SLOTS.start()),
        }
    }

    fn choose_slot(&mut self, slot: Option<u8>, store: &Store, program: ProgramId) -> u8 {
        let slot = slot.unwrap_or_else(|| self.current_slot(store, program));
        self.chosen = Some((slot, program));
        slot
    }

    fn wait_to_save(&mut self, slot: Option<u8>, store: &Store, program: ProgramId) {
        self.waiting = Some(self.choose_slot(slot, store, program));
    }

    /// The slot of a save that has been waiting, once the machine is at rest.
    fn take_due(&mut self, operator: &Operator) -> Option<u8> {
        if operator.is_at_rest() {
            self.waiting.take()
        } else {
            None
        }
    }

    fn put_in_slot(&mut self, store: &Store, label: Label, bytes: &[u8]) -> Item {
        let old = store.newest(label.kind, label.owner);
        let replaced = old
            .as_ref()
            .and_then(|old| Some((old.label.clone(), store.read(&old.path).ok()?)));
        let save = store.put(label, bytes, old.as_ref().map(|old| &*old.path));
        self.undo = Some(Undo::Save(save.clone(), replaced));
        save
    }

    fn note_load(&mut self, left: Box<Played>) {
        (self.undo, self.waiting) = (Some(Undo::Load(left)), None);
    }

    /// Undoes a save, or the undoing of one. A load is for the session to undo, so this gives what it replaced.
    fn undo(&mut self, store: &Store) -> Result<(Message, Option<Box<Played>>)> {
        let news = match self.undo.take() {
            None => Message::news("there is no quick load or save to undo"),
            Some(Undo::Load(before)) => {
                return Ok((Message::news("the quick load is undone"), Some(before)));
            }
            Some(Undo::Save(save, replaced)) => {
                // The user may have meant to undo something else, so the save is kept as a run.
                let bytes = store.read(&save.path)?;
                if let Some((label, bytes)) = replaced {
                    store.put(label, &bytes, None);
                }
                let as_run = Label {
                    kind: Kind::Run,
                    ..save.label.clone()
                };
                self.undo = Some(Undo::UndoneSave(
                    store.put(as_run, &bytes, Some(&save.path)),
                    save.label,
                ));
                Message::news("the quick save is undone, and My files keeps it")
                    .with_remedy(Remedy::Undo)
            }
            Some(Undo::UndoneSave(run, label)) => {
                let save = self.put_in_slot(store, label, &store.read(&run.path)?);
                if store.is_stored(&save.path) {
                    store.remove(&run.path)?;
                }
                Message::news("the quick save is back in its slot")
            }
        };
        Ok((news, None))
    }

    fn has_undone_save(&self) -> bool {
        matches!(self.undo, Some(Undo::UndoneSave(..)))
    }

    /// A load or a save of one run is not to be undone, or finished, from within another.
    pub fn forget(&mut self) {
        (self.undo, self.waiting) = (None, None);
    }
}

impl Session {
    /// The running program's save in this slot.
    pub fn quick_save_in(&self, slot: u8) -> Option<Item> {
        self.store
            .newest(Kind::Slot(slot), self.operator.launch().program)
    }

    /// The slot that the keys use.
    pub fn current_slot(&self) -> u8 {
        self.quick_saves
            .current_slot(&self.store, self.operator.launch().program)
    }

    pub(crate) fn quick_save(&mut self, slot: Option<u8>) {
        self.quick_saves
            .wait_to_save(slot, &self.store, self.operator.launch().program);
        if !self.operator.is_at_rest() {
            self.show(Message::news(
                "the quick save waits until the SAVE has ended",
            ));
        }
        self.finish_quick_save();
    }

    /// Makes any save that is waiting, if the machine is at rest.
    pub(crate) fn finish_quick_save(&mut self) {
        let Some(slot) = self.quick_saves.take_due(&self.operator) else {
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
        let bytes = szx::write(&self.operator.whole_snapshot());
        let save = self.quick_saves.put_in_slot(&self.store, label, &bytes);
        if self.store.is_stored(&save.path) {
            self.show(Message::news(format!("saved in slot {slot}")));
        }
    }

    pub(crate) fn quick_load(&mut self, slot: Option<u8>) -> Result<()> {
        let slot = self
            .quick_saves
            .choose_slot(slot, &self.store, self.operator.launch().program);
        let Some(save) = self.quick_save_in(slot) else {
            self.show(Message::news(format!(
                "this program has no quick save in slot {slot}"
            )));
            return Ok(());
        };
        self.cancel_opening();
        let before = Played::now(&self.operator, self.autosaver.run());
        let is_retry = self.autosaver.run().is_retry();
        if !is_retry {
            self.leave_run();
        }
        self.launcher
            .resume(self.operator.unrecorded("load a quick save"), &save)?;
        if is_retry {
            self.autosaver.run().inherit_play(&save);
        } else {
            let today = self.environment.platform.date();
            self.autosaver.set_run(Run::continuing(&save, today));
        }
        self.offers.set_run(None);
        self.go_on_from_new_state(before);
        self.show(Message::news(format!("loaded slot {slot}")).with_remedy(Remedy::Undo));
        self.tell_of_card("a quick load");
        Ok(())
    }

    /// Undoing a second time does the load or the save again.
    pub(crate) fn undo(&mut self) -> Result<()> {
        let (news, before_load) = self.quick_saves.undo(&self.store)?;
        if let Some(before) = before_load {
            let left = Played::now(&self.operator, self.autosaver.run());
            if !before.run.is(self.autosaver.run()) {
                self.leave_run();
                self.autosaver.set_run(before.run);
            }
            self.operator
                .unrecorded("undo a quick load")
                .go_back_to(before.machine, before.running);
            self.launcher.note_cartridge_ram(&self.operator);
            self.go_on_from_new_state(left);
        } else if self.quick_saves.has_undone_save() {
            // The undone save is now a run, and this run must still count as the later one.
            self.note_presses(1);
        }
        self.show(news);
        Ok(())
    }

    /// A paused machine stays paused, so that the player can get ready.
    fn go_on_from_new_state(&mut self, left: Box<Played>) {
        self.quick_saves.note_load(left);
        self.note_presses(1);
        self.attach_kempston_for_controls();
        self.video.show_current_state(&self.operator);
    }
}
