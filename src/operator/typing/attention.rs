//! Whether a program is attending to the player, or is off computing.

/// The bounds on how long after its last look a program still counts as attending.
const LEAST_PATIENCE: u64 = 6;
const MOST_PATIENCE: u64 = 60;
/// A game's longest gap between looks is remembered for this long.
const MEMORY: u64 = 120;

#[derive(Clone, Default)]
pub struct Attention {
    last_look: u64,
    longest_gap: u64,
    longest_gap_ended: u64,
}

impl Attention {
    /// Call this when the program looks at a key or a joystick, or waits for the next frame.
    pub fn note(&mut self, frame: u64) {
        let gap = frame.saturating_sub(std::mem::replace(&mut self.last_look, frame));
        if gap > MOST_PATIENCE {
            self.longest_gap = 0;
        } else if gap >= self.longest_gap || frame > self.longest_gap_ended + MEMORY {
            (self.longest_gap, self.longest_gap_ended) = (gap, frame);
        }
    }

    /// A slow game's turn is as long as its longest gap, and must not be hurried.
    pub fn is_lacking(&self, frame: u64) -> bool {
        frame > self.last_look + (2 * self.longest_gap).clamp(LEAST_PATIENCE, MOST_PATIENCE)
    }
}
