//! Sound as steps in level, and their conversion to band-limited samples.

use blip_buf::BlipBuf;

use super::timing::{self, TStates};

/// A change in the level of the sound, at a time within a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub at: TStates,
    pub change: i32,
}

/// Each listener has its own, so that the machine knows no sample rate.
pub struct Sampler {
    buffer: BlipBuf,
}

impl Sampler {
    /// The highest rate that a sampler takes.
    pub const MAX_RATE: f64 = 400_000.0;

    pub fn new(rate: f64) -> Self {
        // Two frames of room, since a frame's last instruction may run past its end.
        let capacity = 2.0 * Self::MAX_RATE / timing::FRAMES_PER_SECOND;
        let mut sampler = Self {
            buffer: BlipBuf::new(capacity as u32),
        };
        sampler.set_rate(rate);
        sampler
    }

    pub fn set_rate(&mut self, rate: f64) {
        let rate = rate.clamp(1_000.0, Self::MAX_RATE);
        self.buffer
            .set_rates(f64::from(timing::CLOCK_HZ), rate)
            .expect("the rate is within blip_buf's range");
    }

    /// Gives one frame's samples. Fractions of a sample carry over, so there is no drift.
    pub fn sample_frame(&mut self, steps: &[Step]) -> Vec<i16> {
        for step in steps {
            self.buffer
                .add_delta(step.at, step.change)
                .expect("the buffer holds two frames");
        }
        self.buffer
            .end_frame(timing::FRAME)
            .expect("the buffer holds two frames");
        let mut samples = vec![0; self.buffer.samples_avail() as usize];
        self.buffer.read_samples(&mut samples, false);
        samples
    }
}
