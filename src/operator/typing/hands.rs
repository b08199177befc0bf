//! The keys that the person is holding now.

use super::Stroke;
use crate::machine::Keys;

#[derive(Clone, Copy)]
struct Held {
    stroke: Stroke,
    keys: Keys,
    /// Its tap has been delivered, so the machine sees it for as long as it is held.
    is_shown: bool,
}

#[derive(Clone, Default)]
pub struct Hands {
    /// The newest is last.
    held: Vec<Held>,
    /// A switch that closes and opens between two frames still counts for one.
    flicked: Keys,
}

impl Hands {
    /// Tells whether the key was up.
    pub fn press(&mut self, stroke: Stroke) -> bool {
        let is_new = !self.hold(stroke);
        if is_new {
            self.held.push(Held {
                stroke,
                keys: stroke.keys(),
                is_shown: false,
            });
        }
        if stroke.is_switch() {
            self.flicked = self.flicked | stroke.keys();
        }
        is_new
    }

    pub fn hold(&self, stroke: Stroke) -> bool {
        self.held.iter().any(|held| held.stroke == stroke)
    }

    pub fn release(&mut self, stroke: Stroke) {
        self.held.retain(|held| held.stroke != stroke);
    }

    pub fn show(&mut self, stroke: Stroke) {
        let same = self.held.iter_mut().filter(|held| held.stroke == stroke);
        same.for_each(|held| held.is_shown = true);
    }

    pub fn shows(&self, stroke: Stroke) -> bool {
        self.held
            .iter()
            .any(|held| held.stroke == stroke && held.is_shown)
    }

    pub fn end_frame(&mut self) {
        self.flicked = Keys::NONE;
    }

    pub fn are_empty(&self) -> bool {
        self.held.is_empty() && self.flicked == Keys::NONE
    }

    fn switches(&self) -> Keys {
        let switches = self.held.iter().filter(|held| held.stroke.is_switch());
        switches.fold(self.flicked, |keys, held| keys | held.keys)
    }

    pub fn sticks(&self) -> Keys {
        let switches = self.switches();
        switches.without(switches.without_sticks())
    }

    /// The shifts that are held at this very moment.
    pub fn shifts(&self) -> Keys {
        let switches = self.held.iter().filter(|held| held.stroke.is_switch());
        switches.fold(Keys::NONE, |keys, held| keys | held.keys.without_sticks())
    }

    /// A chord with a shift of its own takes no other.
    pub fn shifted(&self, keys: Keys) -> Keys {
        if keys.overlaps(Keys::SHIFTS) {
            keys
        } else {
            keys | self.shifts()
        }
    }

    /// The ROM makes nothing of two keys at once, so it is shown the later one.
    pub fn newest(&self) -> Keys {
        match self.held.iter().rfind(|held| held.is_shown) {
            // The host's Shift went into choosing the character.
            Some(Held {
                stroke: Stroke::Character(_),
                keys,
                ..
            }) => *keys,
            Some(held) => self.shifted(held.keys),
            // Both together are a key, which comes as a tap like any other.
            None if self.shifts() == Keys::SHIFTS => Keys::NONE,
            None => self.shifts(),
        }
    }

    /// Every key that is shown, for a game that reads them all. There Shift is a key like any other.
    pub fn all(&self) -> Keys {
        let shown = self.held.iter().filter(|held| held.is_shown);
        shown.fold(self.switches(), |keys, held| match held.stroke {
            Stroke::Character(_) => keys | held.keys.without(Keys::CAPS),
            _ => keys | held.keys,
        })
    }
}
