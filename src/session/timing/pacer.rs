//! When frames are due. The clock decides, so the monitor's refresh rate does not matter.

use std::time::Duration;

use crate::machine::Model;

/// The most frames that are made up after a stall, so that the machine does not race.
const MOST_CATCH_UP: u32 = 12;
/// After so many frames with nothing to see or hear, two are run at each waking, which saves a third
/// of the host's work.
const IDLE_FRAMES: u32 = 30;

pub struct Pacer {
    next_frame_at: Duration,
    /// The time of a frame at true speed, and at the chosen one.
    true_frame_time: Duration,
    frame_time: Duration,
    idle_frames: u32,
}

impl Pacer {
    pub fn new(model: &Model, now: Duration) -> Self {
        let frame_time = Duration::from_secs_f64(model.seconds_per_frame());
        Self {
            next_frame_at: now,
            true_frame_time: frame_time,
            frame_time,
            idle_frames: 0,
        }
    }

    /// Lets the time up to `now` go by with no frame due for it.
    pub fn skip_to(&mut self, now: Duration) {
        self.next_frame_at = self.next_frame_at.max(now);
    }

    pub fn set_pace(&mut self, model: &Model, percent: u32) {
        self.true_frame_time = Duration::from_secs_f64(model.seconds_per_frame());
        self.frame_time = self.true_frame_time * 100 / percent;
    }

    /// Call this whenever the player does something, or could see or hear a change.
    pub fn note_activity(&mut self) {
        self.idle_frames = 0;
    }

    pub fn wake_at(&self) -> Duration {
        self.next_frame_at + self.true_frame_time * u32::from(self.idle_frames > IDLE_FRAMES)
    }

    pub fn frames_due(&mut self, now: Duration) -> u32 {
        let mut due = 0;
        while self.next_frame_at <= now {
            due += 1;
            self.next_frame_at = if due < MOST_CATCH_UP {
                self.next_frame_at
            } else {
                now
            } + self.frame_time;
        }
        self.idle_frames = self.idle_frames.saturating_add(due);
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_is_3607_frames_on_any_monitor() {
        for refresh_rate in [30, 50, 60, 144] {
            let start = Duration::ZERO;
            let mut pacer = Pacer::new(&Model::TS2068, start);
            let refreshes = (0..=60 * refresh_rate)
                .map(|count| start + Duration::from_secs(1) * count / refresh_rate);
            assert_eq!(
                refreshes.map(|now| pacer.frames_due(now)).sum::<u32>(),
                3607
            );
        }
    }

    #[test]
    fn while_idle_frames_come_in_twos_until_something_happens() {
        let mut pacer = Pacer::new(&Model::TS2068, Duration::ZERO);
        let batches: Vec<u32> = (0..40).map(|_| pacer.frames_due(pacer.wake_at())).collect();
        assert_eq!(
            (&batches[..30], &batches[31..]),
            (&[1; 30][..], &[2; 9][..])
        );
        pacer.note_activity();
        assert_eq!(pacer.frames_due(pacer.wake_at()), 1);
    }

    #[test]
    fn an_hour_asleep_is_not_made_up() {
        let start = Duration::ZERO;
        let (mut pacer, woken) = (
            Pacer::new(&Model::TS2068, start),
            start + Duration::from_secs(3600),
        );
        assert_eq!(pacer.frames_due(woken), MOST_CATCH_UP);
        assert_eq!(pacer.frames_due(woken + pacer.frame_time), 1);
    }
}
