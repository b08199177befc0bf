//! What the player can do to the machine.

use std::path::Path;
use std::time::UNIX_EPOCH;

use anyhow::Result;

use super::journal::Deed;
use super::kept::Kept;
use super::settings::{self, Arrows};
use super::{NO_PROGRAM, Session};
use crate::machine::{Deck, Keys};
use crate::operator::files;
use crate::operator::software::{Content, Software};
use crate::operator::typing::Stroke;
use crate::{basic, console};

/// About eight minutes of frames, which leaves FRAMES as long before it carries.
const MOST_HEAD_START: u128 = 30_000;

pub fn title_of(path: &Path) -> String {
    console::printable(path.file_name().unwrap_or_default().display())
}

impl Session {
    pub fn press(&mut self, stroke: Stroke) {
        self.operator.typist_mut().press(stroke);
        self.note(Deed::Pressed(stroke));
        self.pacer.stir();
        self.is_worth_keeping |= !stroke.is_switch();
    }

    pub fn release(&mut self, stroke: Stroke) {
        // Its press may have gone to a menu or a text field.
        if self.operator.typist().holds(stroke) {
            self.operator.typist_mut().release(stroke);
            self.note(Deed::Released(stroke));
        }
    }

    /// The switches that gamepads now close.
    pub fn set_pads(&mut self, switches: Keys) {
        let before = std::mem::replace(&mut self.pads, switches);
        before
            .without(switches)
            .each()
            .for_each(|switch| self.release(Stroke::Chord(switch)));
        switches
            .without(before)
            .each()
            .for_each(|switch| self.press(Stroke::Chord(switch)));
    }

    /// For a keyboard that does not tell when a key comes up.
    pub fn tap(&mut self, stroke: Stroke) {
        self.press(stroke);
        self.release(stroke);
    }

    pub fn paste(&mut self, text: &str) {
        match basic::paste(text) {
            Ok(paste) => {
                if let Some(note) = paste.notes.first() {
                    self.messages
                        .say(format_args!("warning: the pasted text:{note}"));
                }
                self.operator.typist_mut().paste(paste);
                self.note(Deed::Pasted(text.to_string()));
                (self.is_pasting, self.is_worth_keeping) = (true, true);
            }
            Err(mistakes) => self.messages.complain(format_args!(
                "{}; nothing was typed",
                mistakes.in_file("the pasted text")
            )),
        }
    }

    pub fn open(&mut self, path: &Path) {
        let opened = self.open_file(path);
        self.tell_outcome(opened);
    }

    pub(super) fn open_file(&mut self, path: &Path) -> Result<()> {
        self.restart(path, &title_of(path))?;
        self.settings.add_recent(path);
        Ok(())
    }

    /// Whatever files of that name there may be.
    pub fn open_built_in(&mut self, name: &str) {
        let opened = Software::built_in(name)
            .and_then(|software| self.start_program(&software, name.as_ref(), name));
        self.tell_outcome(opened);
    }

    pub fn take_offer(&mut self) {
        if let Some(kept) = self.offer.take() {
            self.resume(&kept);
        }
    }

    pub fn resume(&mut self, kept: &Kept) {
        self.stop_recording_for("go on with an earlier run");
        let resumed = self.restart(&kept.path, &kept.title);
        self.tell_outcome(resumed);
    }

    pub(super) fn restart(&mut self, path: &Path, title: &str) -> Result<()> {
        self.start_program(&Software::read(path)?, path, title)
    }

    pub(super) fn start_program(
        &mut self,
        software: &Software,
        path: &Path,
        title: &str,
    ) -> Result<()> {
        // A recording must start as its script will.
        let is_live = !self.is_recording();
        let clock = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        self.operator.is_watched = is_live;
        self.operator.head_start = if is_live {
            (clock % MOST_HEAD_START) as u16
        } else {
            0
        };
        self.operator
            .open(software)
            .inspect_err(|_| self.note(Deed::ReleasedAll))?;
        if let Some(journal) = &mut self.journal {
            journal.note(Deed::Opened(journal.name_of(path)));
        }
        let is_snapshot = matches!(software.content, Content::Snapshot(_));
        self.source = (!is_snapshot).then(|| path.into());
        self.has_started(title);
        self.heed_debugger();
        Ok(())
    }

    fn has_started(&mut self, title: &str) {
        self.title = title.into();
        (self.is_paused, self.is_worth_keeping, self.offer) = (false, true, None);
    }

    /// Success ends any earlier trouble, unless a SAVE is still in danger.
    pub(super) fn tell_outcome(&mut self, outcome: Result<()>) {
        if !self.operator.has_unsaved_blocks() {
            self.messages.resolve_trouble();
        }
        self.messages.complain_of(outcome);
    }

    pub fn reset(&mut self) {
        self.operator.reset();
        self.note(Deed::Reset);
        (self.title, self.source, self.is_paused) = (NO_PROGRAM.into(), None, false);
        self.messages
            .say("the machine has been reset; F7 rewinds to before that");
    }

    /// Restarts with this ROM, or with the built-in firmware, and with the same file.
    pub fn use_rom(&mut self, path: Option<&Path>) {
        self.stop_recording_for("change the ROM");
        let used = files::read_rom(path.map(Path::to_path_buf).as_slice()).and_then(|rom| {
            self.operator.use_rom(rom);
            self.settings.rom = path.and_then(settings::storable);
            let title = self.title.clone();
            self.has_started(NO_PROGRAM);
            self.source
                .take()
                .map_or(Ok(()), |source| self.restart(&source, &title))
        });
        self.tell_outcome(used);
    }

    /// Changes the tape, and leaves the machine as it is.
    pub fn insert_tape(&mut self, path: &Path) {
        let inserted = Software::read(path)
            .and_then(|software| software.tape())
            .map(|tape| {
                *self.deck_mut() = Deck::new(tape.stretches);
                self.messages.say(format_args!(
                    "{} is in the deck, for LOAD \"\"",
                    path.display()
                ));
            });
        self.tell_outcome(inserted);
    }

    pub fn deck_mut(&mut self) -> &mut Deck {
        self.stop_recording_for("work the tape deck");
        self.operator.deck_mut()
    }

    pub fn toggle_skip_waiting(&mut self) {
        self.settings.skip_waiting ^= true;
        self.messages.say(if self.settings.skip_waiting {
            "the waiting is skipped: the machine runs fast while it computes"
        } else {
            "the machine keeps its true speed"
        });
    }

    pub fn toggle_keyboard(&mut self) {
        self.settings.authentic_keyboard ^= true;
        self.messages.say(if self.settings.authentic_keyboard {
            "2068 keys: a keyword is one key, and Ctrl is SYMBOL SHIFT"
        } else {
            "PC keys: keywords are spelled out"
        });
    }

    pub fn choose_next_arrows(&mut self) {
        let (arrows, job) = match self.settings.arrows {
            Arrows::Cursor => (Arrows::Joystick1, "joystick 1, and right Ctrl or Alt fires"),
            Arrows::Joystick1 => (Arrows::Joystick2, "joystick 2, and right Ctrl or Alt fires"),
            Arrows::Joystick2 => (Arrows::Cursor, "cursor keys again"),
        };
        self.settings.arrows = arrows;
        self.messages.say(format_args!("the arrows are {job}"));
    }
}
