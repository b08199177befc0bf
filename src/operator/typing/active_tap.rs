//! The tap that has left the queue: which polls see it, and when it ends.

use super::lookahead;
use super::polls::{CallSite, Poll, PollDetector, PollKind};
use super::stroke::Stroke;
use super::tap::Tap;
use crate::machine::{Keys, Machine};

/// How long a timed tap is down. Machine code may need to see a key several times.
const HOLD_FRAMES: u64 = 4;
/// The ROM takes the same key for a new press only after five frames without it.
const SAME_KEY_GAP_FRAMES: u64 = 6;
/// How long a tap outlasts a poll. BASIC often asks whether there is a key, and soon afterwards which.
const LINGER_FRAMES: u64 = 6;

pub struct ActiveTap {
    pub tap: Tap,
    end_frame: u64,
    visibility: Visibility,
}

/// Which polls see a tap.
enum Visibility {
    /// Every poll for a few frames, as with a real key.
    Timed,
    /// Each call site in the program, once.
    OncePerSite {
        seen_at: Vec<CallSite>,
        /// The hash of BASIC's screen and variables when INKEY$ or IN first saw the key.
        state_hash: Option<u64>,
        /// The key has been put in LAST_K.
        is_latched: bool,
    },
    /// No further poll, since the editor has already taken the key.
    Consumed,
}

/// What one poll finds of the active tap.
pub enum TapState {
    Down,
    /// This poll does not see the tap, but the next tap must still wait.
    Hidden,
    /// The tap ends now. This poll sees it released, before another comes.
    Released,
    /// The tap ended some time ago, so this poll may have the next one.
    Expired,
}

impl ActiveTap {
    pub fn timed(tap: Tap, machine: &Machine) -> Self {
        Self {
            tap,
            end_frame: machine.frames() + HOLD_FRAMES,
            visibility: Visibility::Timed,
        }
    }

    pub fn consumed(tap: Tap, machine: &Machine) -> Self {
        Self {
            tap,
            end_frame: machine.frames() + LINGER_FRAMES,
            visibility: Visibility::Consumed,
        }
    }

    pub fn once_per_site(tap: Tap, machine: &mut Machine, poll: Poll) -> Self {
        let is_latched = poll.kind.reads_system_variable();
        if is_latched {
            latch(tap, machine);
        }
        Self {
            tap,
            end_frame: machine.frames() + LINGER_FRAMES,
            visibility: Visibility::OncePerSite {
                seen_at: vec![poll.site],
                state_hash: (!is_latched).then(|| lookahead::state_hash(machine)),
                is_latched,
            },
        }
    }

    pub fn is_consumed(&self) -> bool {
        matches!(self.visibility, Visibility::Consumed)
    }

    pub fn is_current(&self, frame: u64) -> bool {
        frame < self.end_frame
    }

    /// The ROM's interrupt and its check for BREAK see only a timed tap.
    pub fn keys_for_rom(&self, frame: u64) -> Option<Keys> {
        let is_timed = matches!(self.visibility, Visibility::Timed);
        (is_timed && self.is_current(frame)).then_some(self.tap.keys)
    }

    /// Decides what `poll` finds. `next` is the tap that waits behind this one.
    pub fn answer(
        &mut self,
        machine: &mut Machine,
        detector: &PollDetector,
        poll: Poll,
        next: Option<Tap>,
    ) -> TapState {
        let now = machine.frames();
        let is_same_next =
            next.is_some_and(|next| next.keys.without_shifts().overlaps(self.tap.keys));
        let Visibility::OncePerSite {
            seen_at,
            state_hash,
            is_latched,
        } = &mut self.visibility
        else {
            return match (&self.visibility, poll.kind) {
                (Visibility::Timed, _) => self.answer_timed(now, next, is_same_next),
                _ if now >= self.end_frame => TapState::Expired,
                (_, PollKind::NewKeyFlag) => TapState::Released,
                _ => TapState::Hidden,
            };
        };
        let has_seen = seen_at.contains(&poll.site);
        if now >= self.end_frame && !(has_seen && is_same_next) {
            return TapState::Expired;
        }
        // The program has acted on the key, and now waits for another.
        let awaits_new_key = || {
            state_hash.is_some_and(|hash| hash != lookahead::state_hash(machine))
                && lookahead::is_spinning(machine, detector, poll, Keys::NONE)
        };
        if has_seen || poll.kind == PollKind::NewKeyFlag || awaits_new_key() {
            return TapState::Released;
        }
        seen_at.push(poll.site);
        self.end_frame = now + LINGER_FRAMES;
        if poll.kind == PollKind::LastKey && !std::mem::replace(is_latched, true) {
            latch(self.tap, machine);
        }
        TapState::Down
    }

    fn answer_timed(&self, now: u64, next: Option<Tap>, is_same_next: bool) -> TapState {
        let is_next_held = next.is_some_and(|next| next.is_held) && !is_same_next;
        let gap = if is_same_next { SAME_KEY_GAP_FRAMES } else { 0 };
        if is_next_held && self.tap.is_held || now >= self.end_frame + gap {
            TapState::Expired
        } else if now < self.end_frame {
            TapState::Down
        } else {
            TapState::Hidden
        }
    }
}

/// Puts the tap in LAST_K as a new key. A character that no key gives goes in by its code.
fn latch(tap: Tap, machine: &mut Machine) {
    match tap.stroke {
        Stroke::Character(code) if tap.keys == Keys::NONE => lookahead::latch_code(machine, code),
        _ => lookahead::latch_keys(machine, tap.keys),
    }
}
