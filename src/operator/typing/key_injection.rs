//! Feeds queued keys and pasted lines to the machine, each at a poll that will use it.

use thiserror::Error;

use super::active_tap::{ActiveTap, TapState};
use super::editor::Editor;
use super::held_keys::HeldKeys;
use super::lookahead::{self, KeyEffect};
use super::polls::{CallSite, Poll, PollDetector, PollKind};
use super::queue::{Queue, TypingJob};
use super::stroke::Stroke;
use super::tap::Tap;
use crate::basic::END_OF_LINE;
use crate::basic::system::MODE;
use crate::basic::typed_line::{self, LastKey, LineKind};
use crate::debugger::basic_state::error_code;
use crate::machine::{Keys, Machine};

/// Machine code may wait to see no key before it accepts one, so it sees none for this long first.
const NO_KEY_FRAMES: u64 = 2;

/// The editor's listing is cut short until only this many jobs are left, so that a paste is quick
/// and still ends with a full screen.
const FULLY_LISTED_JOBS: usize = 20;

/// Bounds the characters typed in one frame. It is more than memory holds.
const MAX_BATCH: usize = 1 << 16;

/// Why something was not typed.
#[derive(Debug, Error)]
pub enum TypingError {
    #[error(
        "a listing can be pasted only at the BASIC prompt; Escape stops the program that is running"
    )]
    NotAtPrompt,
    #[error("the machine's memory is full, so the rest was not typed")]
    NoRoom,
    #[error("the machine refused pasted line {0}, so the program lacks it")]
    Refused(u16),
}

#[derive(Default)]
pub struct KeyInjector {
    pub queue: Queue,
    active: Option<ActiveTap>,
    /// The call sites that have polled and had no use for the first tap in the queue.
    skipped_sites: Vec<CallSite>,
    /// The frame in which the first job in the queue was first held back from a poll.
    deferred_since: Option<u64>,
    last_editor_key: LastKey,
    errors: Vec<TypingError>,
}

impl KeyInjector {
    /// BREAK empties the queue: it must act at once, and keys typed before it were not meant for
    /// what follows it.
    pub fn push_tap(&mut self, tap: Tap) {
        if tap.keys == Keys::BREAK {
            self.queue.clear();
            self.reset_deferral();
        }
        self.queue.push_tap(tap);
    }

    pub fn release(&mut self, stroke: Stroke) {
        self.queue.release(stroke);
        if let Some(active) = &mut self.active {
            active.tap.release(stroke);
        }
    }

    /// Whether nothing is queued, and no tap is still within its time.
    pub fn is_idle(&self, frame: u64) -> bool {
        let is_current = |active: &ActiveTap| active.is_current(frame);
        self.queue.is_empty() && !self.active.as_ref().is_some_and(is_current)
    }

    pub fn has_active_tap(&self) -> bool {
        self.active.is_some()
    }

    pub fn has_typed_in_editor(&self) -> bool {
        self.active.as_ref().is_some_and(ActiveTap::is_consumed)
    }

    pub fn drop_tap(&mut self) -> Option<Tap> {
        let tap = self.queue.next_tap()?;
        self.queue.pop_front();
        self.reset_deferral();
        Some(tap)
    }

    pub fn take_errors(&mut self) -> Vec<TypingError> {
        std::mem::take(&mut self.errors)
    }

    /// Returns the keys that the ROM's interrupt, or its check for BREAK, finds down.
    pub fn answer_rom(&mut self, machine: &Machine, poll: Poll, held: &mut HeldKeys) -> Keys {
        if poll.kind == PollKind::BreakCheck
            && let Some(tap) = self.queue.next_tap().filter(|tap| tap.keys == Keys::BREAK)
        {
            self.activate(ActiveTap::timed(tap, machine), held);
        }
        let active = self.active.as_ref();
        active
            .and_then(|active| active.keys_for_rom(machine.frames()))
            .unwrap_or_else(|| held.newest())
    }

    /// Returns the keys that a program's poll finds down, and moves on to the next job when it can.
    pub fn answer_program(
        &mut self,
        machine: &mut Machine,
        poll: Poll,
        detector: &PollDetector,
        held: &mut HeldKeys,
    ) -> Keys {
        let next = self.queue.next_tap();
        let state = match &mut self.active {
            Some(active) => active.answer(machine, detector, poll, next),
            None => TapState::Expired,
        };
        let tapped_keys = match state {
            TapState::Down => self.active_keys(),
            TapState::Hidden => None,
            TapState::Released => {
                self.active = None;
                next.map(|_| Keys::NONE)
            }
            TapState::Expired => {
                self.active = None;
                self.try_next_job(machine, poll, detector, held);
                // A held key is visible at once, even to a poll that leaves its tap in the queue.
                self.active_keys()
                    .or(next.filter(|tap| tap.is_held).map(|tap| tap.keys))
            }
        };
        if poll.kind == PollKind::RomScan {
            return tapped_keys.unwrap_or_else(|| held.newest());
        }
        if poll.kind.reads_rows() {
            self.merge_held_taps(held);
        }
        held.all_visible() | tapped_keys.unwrap_or_default()
    }

    fn active_keys(&self) -> Option<Keys> {
        self.active.as_ref().map(|active| active.tap.keys)
    }

    /// A game that reads the keyboard's rows gets keys that are held together all at once.
    fn merge_held_taps(&mut self, held: &mut HeldKeys) {
        while let Some(next) = self.queue.next_tap().filter(|next| next.is_held)
            && let Some(active) = self.active.as_mut().filter(|active| active.tap.is_held)
        {
            active.tap.keys = active.tap.keys | next.keys;
            held.make_visible(next.stroke);
            self.queue.pop_front();
        }
    }

    /// Starts the first job in the queue, unless `poll` would waste it.
    fn try_next_job(
        &mut self,
        machine: &mut Machine,
        poll: Poll,
        detector: &PollDetector,
        held: &mut HeldKeys,
    ) {
        if self.queue.is_empty()
            || poll.kind.reads_system_variable()
                && (self.defers_for_report(machine) || self.type_in_editor(machine, held))
        {
            return;
        }
        let Some(tap) = self.queue.next_tap() else {
            return self.abort(TypingError::NotAtPrompt);
        };
        if tap.keys == Keys::BREAK {
            return self.activate(ActiveTap::timed(tap, machine), held);
        }
        let effect = match poll.kind {
            _ if !tap.is_held && poll.finds_previous_key(machine) => KeyEffect::AwaitsRelease,
            PollKind::MachineCodeIn => KeyEffect::MachineCode,
            PollKind::BasicIn if tap.is_held => KeyEffect::Used,
            PollKind::NewKeyFlag => KeyEffect::Used,
            // The program's loop has gone once round with no use for the tap, so it waits no longer.
            _ if self.skipped_sites.contains(&poll.site) => KeyEffect::Used,
            _ => lookahead::key_effect(machine, detector, poll, tap.keys),
        };
        match effect {
            KeyEffect::AwaitsRelease => {}
            KeyEffect::Ignored => self.skipped_sites.push(poll.site),
            KeyEffect::MachineCode if poll.kind != PollKind::LastKey => {
                let now = machine.frames();
                if tap.is_held || now >= *self.deferred_since.get_or_insert(now) + NO_KEY_FRAMES {
                    self.activate(ActiveTap::timed(tap, machine), held);
                }
            }
            _ => self.activate(ActiveTap::once_per_site(tap, machine, poll), held),
        }
    }

    /// A key would clear an error report, so it waits until the frame ends and the report is noticed.
    fn defers_for_report(&mut self, machine: &Machine) -> bool {
        let now = machine.frames();
        error_code(machine).is_some() && now == *self.deferred_since.get_or_insert(now)
    }

    fn reset_deferral(&mut self) {
        self.skipped_sites.clear();
        self.deferred_since = None;
    }

    /// Takes the first tap out of the queue. `active` must have been made from that tap.
    fn activate(&mut self, active: ActiveTap, held: &mut HeldKeys) {
        self.queue.pop_front();
        self.reset_deferral();
        if active.tap.is_held {
            held.make_visible(active.tap.stroke);
        }
        self.active = Some(active);
    }

    fn abort(&mut self, error: TypingError) {
        self.queue.clear();
        self.errors.push(error);
    }

    /// Does the next job if the poll comes from the ROM's editor. Returns whether it did.
    fn type_in_editor(&mut self, machine: &mut Machine, held: &mut HeldKeys) -> bool {
        let is_plain_cursor = machine.peek(MODE) == 0;
        let Some(mut editor) = Editor::if_polling(machine, self.last_editor_key) else {
            return false;
        };
        let is_decoded_by_rom = |tap: &Tap| {
            matches!(tap.stroke, Stroke::Chord(_)) || !is_plain_cursor && tap.keys != Keys::NONE
        };
        if let Some(tap) = self.queue.next_tap().filter(is_decoded_by_rom) {
            editor.line.finish_word();
            editor.store();
            self.last_editor_key = editor.line.last_key;
            lookahead::latch_keys(machine, tap.keys);
            self.activate(ActiveTap::consumed(tap, machine), held);
            return true;
        }
        if self.queue.next_tap().is_none() && editor.line.kind != LineKind::Command {
            return false;
        }
        let key = match self.queue.pop_front() {
            Some(TypingJob::Tap(tap)) => self.type_batch(&mut editor, tap.stroke),
            Some(TypingJob::Line(line)) => {
                editor.line.replace(&line);
                if self.queue.len() > FULLY_LISTED_JOBS {
                    editor.keep_listing_short();
                }
                Some(END_OF_LINE)
            }
            Some(TypingJob::CheckLine) | None => {
                // A line that is still in the editor after ENTER has been refused.
                let refused = typed_line::number_of(&editor.line.bytes);
                self.errors.extend(refused.map(TypingError::Refused));
                return true;
            }
        };
        self.last_editor_key = editor.line.last_key;
        if !editor.finish(key) {
            self.abort(TypingError::NoRoom);
        }
        self.reset_deferral();
        self.active = Some(ActiveTap::consumed(Tap::NO_KEYS, machine));
        true
    }

    /// Applies `first` and the characters queued behind it together, since each redraw is slow.
    /// Returns the key that the ROM's editor must act on, if there is one.
    fn type_batch(&mut self, editor: &mut Editor, first: Stroke) -> Option<u8> {
        let key = editor.apply(first);
        let mut codes = Vec::new();
        while key.is_none()
            && codes.len() < MAX_BATCH
            && let Some(Stroke::Character(code)) = self.queue.next_tap().map(|tap| tap.stroke)
        {
            self.queue.pop_front();
            codes.push(code);
        }
        editor.insert(codes);
        key
    }
}
