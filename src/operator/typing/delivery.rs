//! A tap that the machine is being shown, and for how long.

use super::looks::{Look, Spot, Watcher, Way};
use super::{Stroke, Tap, trials};
use crate::machine::{Keys, Machine};

/// Machine code may want to see a key several times.
const HOLD_FRAMES: u64 = 4;
/// The same key is new to the ROM only after five frames without it.
const SAME_KEY_GAP_FRAMES: u64 = 6;
/// BASIC often asks whether there is a key, and soon afterwards which.
const LINGER_FRAMES: u64 = 6;

pub struct Delivery {
    pub tap: Tap,
    until: u64,
    manner: Manner,
}

enum Manner {
    /// Down for a few frames, like a finger.
    Timed,
    /// Each spot in the program sees it once.
    OneTurn {
        seen_at: Vec<Spot>,
        /// The digest of what BASIC remembered when INKEY$ or IN took the key.
        digest: Option<u64>,
        is_latched: bool,
    },
    /// Whoever found the new key has read it too, so nobody else gets it.
    Taken,
}

/// What becomes of one look.
pub enum Answer {
    SeesTap,
    SeesNoTap,
    /// The tap is done with. This look sees it gone, before another comes.
    Ends,
    /// The tap is long done with, so this look may have the next.
    HasEnded,
}

impl Delivery {
    pub fn timed(tap: Tap, machine: &Machine) -> Self {
        Self {
            tap,
            until: machine.frames() + HOLD_FRAMES,
            manner: Manner::Timed,
        }
    }

    pub fn taken(tap: Tap, machine: &Machine) -> Self {
        Self {
            tap,
            until: machine.frames() + LINGER_FRAMES,
            manner: Manner::Taken,
        }
    }

    pub fn for_one_turn(tap: Tap, machine: &mut Machine, look: Look) -> Self {
        let is_latched = matches!(look.way, Way::Flag | Way::Code);
        if is_latched {
            latch(tap, machine);
        }
        Self {
            tap,
            until: machine.frames() + LINGER_FRAMES,
            manner: Manner::OneTurn {
                seen_at: vec![look.spot],
                digest: (!is_latched).then(|| trials::digest(machine)),
                is_latched,
            },
        }
    }

    pub fn is_recent(&self, frame: u64) -> bool {
        frame < self.until
    }

    /// The keys that are down for all to see, the ROM's interrupt too.
    pub fn held_down(&self, frame: u64) -> Option<Keys> {
        (matches!(self.manner, Manner::Timed) && self.is_recent(frame)).then_some(self.tap.keys)
    }

    /// `next` is the tap that waits behind this one.
    pub fn answer(
        &mut self,
        machine: &mut Machine,
        watcher: &Watcher,
        look: Look,
        next: Option<Tap>,
    ) -> Answer {
        let now = machine.frames();
        let is_same_next =
            next.is_some_and(|next| next.keys.without_shifts().overlaps(self.tap.keys));
        let Manner::OneTurn {
            seen_at,
            digest,
            is_latched,
        } = &mut self.manner
        else {
            return match (&self.manner, look.way) {
                (Manner::Timed, _) => self.answer_by_time(now, next, is_same_next),
                _ if now >= self.until => Answer::HasEnded,
                (_, Way::Flag) => Answer::Ends,
                _ => Answer::SeesNoTap,
            };
        };
        let has_seen = seen_at.contains(&look.spot);
        if now >= self.until && !(has_seen && is_same_next) {
            return Answer::HasEnded;
        }
        let is_new_question = || {
            digest.is_some_and(|digest| digest != trials::digest(machine))
                && trials::is_stuck(machine, watcher, look, Keys::NONE)
        };
        if has_seen || look.way == Way::Flag || is_new_question() {
            return Answer::Ends;
        }
        seen_at.push(look.spot);
        self.until = now + LINGER_FRAMES;
        if look.way == Way::Code && !std::mem::replace(is_latched, true) {
            latch(self.tap, machine);
        }
        Answer::SeesTap
    }

    fn answer_by_time(&self, now: u64, next: Option<Tap>, is_same_next: bool) -> Answer {
        let is_next_held = next.is_some_and(|next| next.is_held) && !is_same_next;
        let gap = if is_same_next { SAME_KEY_GAP_FRAMES } else { 0 };
        if is_next_held && self.tap.is_held || now >= self.until + gap {
            Answer::HasEnded
        } else if now < self.until {
            Answer::SeesTap
        } else {
            Answer::SeesNoTap
        }
    }
}

fn latch(tap: Tap, machine: &mut Machine) {
    match tap.stroke {
        Stroke::Character(code) if tap.keys == Keys::NONE => trials::latch_code(machine, code),
        _ => trials::latch_keys(machine, tap.keys),
    }
}
