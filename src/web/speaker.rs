//! The session's sound, as samples for the page's `AudioContext`.

use crate::machine::sound::FrameSound;
use crate::session::settings::Settings;
use crate::session::timing::resampler::Resampler;

pub struct PageSound {
    resampler: Resampler,
    /// How much too long the page's queue of samples last was.
    excess: f64,
    /// The left and the right, in turn.
    samples: Vec<f32>,
}

impl PageSound {
    pub fn new(rate: f64) -> Self {
        Self {
            resampler: Resampler::new(rate),
            excess: 0.0,
            samples: Vec::new(),
        }
    }

    pub fn play_frame(&mut self, sound: &FrameSound, settings: &Settings) {
        let samples = self.resampler.samples(sound, settings, self.excess);
        self.samples.extend(
            samples
                .flatten()
                .map(|sample| f32::from(sample) / f32::from(i16::MAX)),
        );
    }

    pub fn take_samples(&mut self, excess: f64) -> Vec<f32> {
        self.excess = excess;
        std::mem::take(&mut self.samples)
    }
}
