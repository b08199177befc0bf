//! Keeping the sound that is queued for a device at one length.
//!
//! The machine and the device run on different clocks. So the machine's sampling rate is nudged,
//! and the sound neither runs dry nor falls behind.

/// The largest change to the sampling rate. Half a percent is too little to hear.
const MOST_NUDGE: f64 = 0.005;
/// The weight of each new reading of the queue's length, which jumps at every push and take.
const SMOOTHING: f64 = 0.02;

#[derive(Default)]
pub struct RateControl {
    smoothed_excess: f64,
}

impl RateControl {
    /// Gives the factor for the next frame's sampling rate. `excess` is 0 for a queue of the
    /// wanted length, and 1 for one twice as long.
    pub fn follow(&mut self, excess: f64) -> f64 {
        self.smoothed_excess += (excess - self.smoothed_excess) * SMOOTHING;
        1.0 - (self.smoothed_excess * 4.0).clamp(-1.0, 1.0) * MOST_NUDGE
    }
}
