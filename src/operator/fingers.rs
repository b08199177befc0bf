//! A person's key presses, slowed just enough for the machine to see each one.

use std::collections::VecDeque;

use crate::machine::Keys;

/// BASIC that polls INKEY$ in a loop is sure to see a key that is held this long.
const MIN_HOLD_FRAMES: u64 = 4;
/// The same key is new to the ROM only after five frames without it.
const MIN_GAP_FRAMES: u64 = 6;

/// Plays states of the keyboard in the order that they came, each for long enough.
#[derive(Default)]
pub struct Fingers {
    waiting: VecDeque<Keys>,
    down: Keys,
    /// Joysticks are not slowed, but a flick between two frames still counts.
    sticks: Keys,
    sticks_since_frame: Keys,
    frame: u64,
    hold_until: u64,
    /// Keys lately let go, with the frame from which they may go down again.
    released: Vec<(Keys, u64)>,
}

impl Fingers {
    /// Notes that these keys, and no others, are now held.
    pub fn set(&mut self, held: Keys) {
        let keys = held.without_sticks();
        self.sticks = held.without(keys);
        self.sticks_since_frame = self.sticks_since_frame | self.sticks;
        if keys != self.waiting.back().copied().unwrap_or(self.down) {
            self.waiting.push_back(keys);
        }
    }

    /// The keys to hold for the next frame.
    pub fn next_frame(&mut self) -> Keys {
        self.frame += 1;
        self.released.retain(|&(_, until)| until > self.frame);
        while self.frame >= self.hold_until
            && let Some(&next) = self.waiting.front()
            && !self.released.iter().any(|&(keys, _)| keys.overlaps(next))
        {
            self.waiting.pop_front();
            self.released.push((
                self.down.without(next).without_shifts(),
                self.frame + MIN_GAP_FRAMES,
            ));
            self.hold_until = self.frame + hold_frames(self.down, next);
            self.down = next;
        }
        self.down | std::mem::replace(&mut self.sticks_since_frame, Keys::NONE) | self.sticks
    }
}

fn hold_frames(before: Keys, now: Keys) -> u64 {
    let both_shifts = Keys::CAPS | Keys::SYMBOL;
    let changes_key =
        now.without_shifts() != before.without_shifts() && now.without_shifts() != Keys::NONE;
    if changes_key || now == both_shifts {
        MIN_HOLD_FRAMES
    } else {
        u64::from(now.without(before) != Keys::NONE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the machine sees in each of `frames` frames, when all `states` come at once.
    fn seen(states: &[&str], frames: usize) -> String {
        let keys = |names: &str| Keys::parse(names).unwrap_or(Keys::NONE);
        let mut fingers = Fingers::default();
        states.iter().for_each(|names| fingers.set(keys(names)));
        let mark = |down: Keys| match down {
            Keys::NONE => '.',
            Keys::CAPS => '^',
            _ if down == keys("A") => 'a',
            _ if down == keys("B") => 'b',
            _ if down == keys("CAPS+A") => 'A',
            _ => '*',
        };
        (0..frames).map(|_| mark(fingers.next_frame())).collect()
    }

    #[test]
    fn a_tap_within_one_frame_is_held_for_four() {
        assert_eq!(seen(&["A", ""], 6), "aaaa..");
    }

    #[test]
    fn a_held_key_stays_down() {
        assert_eq!(seen(&["A"], 9), "aaaaaaaaa");
    }

    #[test]
    fn the_same_key_twice_has_a_gap_but_different_keys_need_none() {
        assert_eq!(
            seen(&["A", "", "A", "", "B", ""], 19),
            "aaaa......aaaabbbb."
        );
    }

    #[test]
    fn overlapping_keys_are_each_seen_alone() {
        assert_eq!(seen(&["A", "A+B", "B", ""], 13), "aaaa****bbbb.");
    }

    #[test]
    fn a_shift_let_go_early_does_not_type_the_key_again() {
        assert_eq!(seen(&["CAPS", "CAPS+A", "A", ""], 6), "^AAAA.");
    }
}
