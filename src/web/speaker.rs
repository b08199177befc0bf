//! The session's sound, as samples for the page's `AudioContext`.

use crate::machine::sound::{FrameSound, Sampler};
use crate::session::settings::Settings;
use crate::session::timing::rate_control::RateControl;

pub struct Speaker {
    sampler: Sampler,
    rate: f64,
    rate_control: RateControl,
    /// How much too long the page's queue of samples last was, as [`RateControl`] counts it.
    excess: f64,
    samples: Vec<f32>,
}

impl Speaker {
    pub fn new(rate: f64) -> Self {
        Self {
            sampler: Sampler::new(rate),
            rate,
            rate_control: RateControl::default(),
            excess: 0.0,
            samples: Vec::new(),
        }
    }

    /// The speed changes the pitch too, as with a tape.
    pub fn play_frame(&mut self, sound: &FrameSound, settings: &Settings) {
        let rate = self.rate * self.rate_control.follow(self.excess);
        self.sampler
            .set_rate(rate * 100.0 / f64::from(settings.speed));
        let scale = settings.gain() / f32::from(i16::MAX);
        let samples = self.sampler.sample_frame(sound);
        self.samples
            .extend(samples.into_iter().map(|sample| f32::from(sample) * scale));
    }

    pub fn take_samples(&mut self, excess: f64) -> Vec<f32> {
        self.excess = excess;
        std::mem::take(&mut self.samples)
    }
}
