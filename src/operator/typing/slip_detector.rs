//! Tells whether the last key has started some long piece of work, such as a roll of dice.

/// Moving a cursor takes a BASIC program less than this many frames.
const LONG_WORK_FRAMES: u64 = 26;

#[derive(Clone, Default)]
pub struct SlipDetector {
    last_poll: u64,
    /// The longest time with no poll since the program took a key. The editor's keys have none,
    /// since text has double letters however slowly a line is drawn.
    longest_gap: Option<u64>,
}

impl SlipDetector {
    pub fn record_poll(&mut self, frame: u64) {
        self.longest_gap = self.gap_until(frame);
        self.last_poll = frame;
    }

    /// Call this after the poll that took a key from the queue.
    pub fn record_key(&mut self, is_for_editor: bool) {
        self.longest_gap = (!is_for_editor).then_some(0);
    }

    fn gap_until(&self, frame: u64) -> Option<u64> {
        Some(self.longest_gap?.max(frame.saturating_sub(self.last_poll)))
    }

    pub fn has_started_long_work(&self, frame: u64) -> bool {
        self.gap_until(frame) > Some(LONG_WORK_FRAMES)
    }
}
