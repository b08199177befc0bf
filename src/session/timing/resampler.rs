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
/// At 1, each ear would hear nothing of the other's channel, which is tiring in headphones.
const STEREO_WIDTH: f32 = 0.7;

pub struct Resampler {
    /// For what both ears hear, and for the difference between them.
    samplers: [Sampler; 2],
    device_rate: f64,
    rate_control: RateControl,
}

impl Resampler {
    pub fn new(device_rate: f64) -> Self {
        Self {
            samplers: [(); 2].map(|()| Sampler::new(device_rate)),
            device_rate,
            rate_control: RateControl::default(),
        }
    }

    /// Gives the left and the right. `excess` is how much too long the device's queue is. The speed changes the pitch too, as with a tape.
    pub fn samples(
        &mut self,
        sound: &FrameSound,
        settings: &Settings,
        excess: f64,
    ) -> impl Iterator<Item = [i16; 2]> + use<> {
        let rate = self.device_rate * self.rate_control.follow(excess);
        for sampler in &mut self.samplers {
            sampler.set_rate(rate * 100.0 / f64::from(settings.speed));
        }
        let middle = self.samplers[0].sample_frame(sound, |step| step.change);
        let side = self.samplers[1].sample_frame(sound, |step| step.side);
        let (gain, width) = (
            settings.gain(),
            if settings.stereo { STEREO_WIDTH } else { 0.0 },
        );
        middle.into_iter().zip(side).map(move |(middle, side)| {
            [width, -width]
                .map(|share| ((f32::from(middle) + f32::from(side) * share) * gain) as i16)
        })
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
