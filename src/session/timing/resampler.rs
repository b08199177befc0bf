//! The machine's sound as samples for a device, at the user's volume and speed.
//!
//! The machine and the device run on different clocks. So the machine's sampling rate is nudged,
//! and the sound neither runs dry nor falls behind.

use crate::machine::sound::{FrameSound, Sampler};
use crate::session::settings::Settings;

/// The largest change to the sampling rate. Half a percent is too little to hear.
const MOST_NUDGE: f64 = 0.005;
/// The weight of each new reading of the queue's length, which jumps at every push and take.
const SMOOTHING: f64 = 0.02;

pub struct Resampler {
    sampler: Sampler,
    device_rate: f64,
    rate_control: RateControl,
}

impl Resampler {
    pub fn new(device_rate: f64) -> Self {
        Self {
            sampler: Sampler::new(device_rate),
            device_rate,
            rate_control: RateControl::default(),
        }
    }

    /// `excess` is how much too long the device's queue is. The speed changes the pitch too, as with a tape.
    pub fn samples(
        &mut self,
        sound: &FrameSound,
        settings: &Settings,
        excess: f64,
    ) -> impl Iterator<Item = i16> + use<> {
        let rate = self.device_rate * self.rate_control.follow(excess);
        self.sampler
            .set_rate(rate * 100.0 / f64::from(settings.speed));
        let (samples, gain) = (self.sampler.sample_frame(sound), settings.gain());
        samples
            .into_iter()
            .map(move |sample| (f32::from(sample) * gain) as i16)
    }
}

#[derive(Default)]
struct RateControl {
    smoothed_excess: f64,
}

impl RateControl {
    /// Gives the factor for the next frame's sampling rate. `excess` is 0 for a queue of the
    /// wanted length, and 1 for one twice as long.
    fn follow(&mut self, excess: f64) -> f64 {
        self.smoothed_excess += (excess - self.smoothed_excess) * SMOOTHING;
        1.0 - (self.smoothed_excess * 4.0).clamp(-1.0, 1.0) * MOST_NUDGE
    }
}
