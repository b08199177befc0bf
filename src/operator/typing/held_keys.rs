//! The keys that the user is holding down.

use super::stroke::Stroke;
use crate::machine::Keys;

#[derive(Clone, Copy)]
struct HeldKey {
    stroke: Stroke,
    keys: Keys,
    /// The key's tap has left the queue, so the machine sees the key for as long as it is held.
    is_visible: bool,
}

#[derive(Clone, Default)]
pub struct HeldKeys {
    /// The held keys, in the order that they were pressed.
    held: Vec<HeldKey>,
    /// Shifts and joystick switches pressed since the last frame. Each lasts a frame, even if released.
    switches_this_frame: Keys,
}

impl HeldKeys {
    /// Returns whether the key was up before.
    pub fn press(&mut self, stroke: Stroke) -> bool {
        let is_new = !self.contains(stroke);
        if is_new {
            self.held.push(HeldKey {
                stroke,
                keys: stroke.keys(),
                is_visible: false,
            });
        }
        if stroke.is_switch() {
            self.switches_this_frame = self.switches_this_frame | stroke.keys();
        }
        is_new
    }

    pub fn contains(&self, stroke: Stroke) -> bool {
        self.held.iter().any(|held| held.stroke == stroke)
    }

    pub fn release(&mut self, stroke: Stroke) {
        self.held.retain(|held| held.stroke != stroke);
    }

    pub fn make_visible(&mut self, stroke: Stroke) {
        let same = self.held.iter_mut().filter(|held| held.stroke == stroke);
        same.for_each(|held| held.is_visible = true);
    }

    pub fn is_visible(&self, stroke: Stroke) -> bool {
        self.held
            .iter()
            .any(|held| held.stroke == stroke && held.is_visible)
    }

    pub fn end_frame(&mut self) {
        self.switches_this_frame = Keys::NONE;
    }

    pub fn is_empty(&self) -> bool {
        self.held.is_empty() && self.switches_this_frame == Keys::NONE
    }

    fn switches(&self) -> Keys {
        let switches = self.held.iter().filter(|held| held.stroke.is_switch());
        switches.fold(self.switches_this_frame, |keys, held| keys | held.keys)
    }

    pub fn joysticks(&self) -> Keys {
        let switches = self.switches();
        switches.without(switches.without_sticks())
    }

    /// The shifts that are held now, without any that were released since the last frame.
    pub fn shifts(&self) -> Keys {
        let switches = self.held.iter().filter(|held| held.stroke.is_switch());
        switches.fold(Keys::NONE, |keys, held| keys | held.keys.without_sticks())
    }

    /// Adds the held shifts to `keys`, unless those include a shift already.
    pub fn with_shifts(&self, keys: Keys) -> Keys {
        if keys.overlaps(Keys::SHIFTS) {
            keys
        } else {
            keys | self.shifts()
        }
    }

    /// The visible key that was pressed last. The ROM sees only this, since it ignores two keys at once.
    pub fn newest(&self) -> Keys {
        match self.held.iter().rfind(|held| held.is_visible) {
            // The host's Shift has already chosen the character, so it is not added again.
            Some(HeldKey {
                stroke: Stroke::Character(_),
                keys,
                ..
            }) => *keys,
            Some(held) => self.with_shifts(held.keys),
            // Both shifts together count as a key, which is queued as a tap.
            None if self.shifts() == Keys::SHIFTS => Keys::NONE,
            None => self.shifts(),
        }
    }

    /// Every visible key, for a game that reads them all. To a game, Shift is a key like any other.
    pub fn all_visible(&self) -> Keys {
        let visible = self.held.iter().filter(|held| held.is_visible);
        visible.fold(self.switches(), |keys, held| match held.stroke {
            Stroke::Character(_) => keys | held.keys.without(Keys::CAPS),
            _ => keys | held.keys,
        })
    }
}
