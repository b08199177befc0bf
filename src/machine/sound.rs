//! Sound as steps in level, and their conversion to band-limited samples.

use blip_buf::BlipBuf;

use super::model::{Model, TStates};

/// A change in the level of the sound, at a time within a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundStep {
    pub at: TStates,
    pub change: i32,
    /// The part of the change that is to the left, less the part that is to the right.
    pub side: i32,
}

/// One frame's sound, with the model whose clock its times are in.
#[derive(PartialEq, Eq)]
pub struct FrameSound {
    pub model: &'static Model,
    pub steps: Vec<SoundStep>,
}

/// Turns steps into samples. Each consumer has its own, so the machine needs no sample rate.
pub struct Sampler {
    rate: f64,
    buffer: BlipBuf,
}

impl Sampler {
    /// The highest rate that a sampler takes.
    const MAX_RATE: f64 = 400_000.0;
    /// Two frames of any model, since a frame's last instruction may run past its end.
    const BUFFER_SECONDS: f64 = 0.04;

    pub fn new(rate: f64) -> Self {
        Self {
            rate,
            buffer: BlipBuf::new((Self::MAX_RATE * Self::BUFFER_SECONDS) as u32),
        }
    }

    pub fn set_rate(&mut self, rate: f64) {
        self.rate = rate;
    }

    /// Returns one frame's samples, of the part of each step that `change` gives. Fractions of a sample
    /// carry over, so there is no drift.
    pub fn sample_frame(
        &mut self,
        FrameSound { model, steps }: &FrameSound,
        change: impl Fn(&SoundStep) -> i32,
    ) -> Vec<i16> {
        let rate = self.rate.clamp(1_000.0, Self::MAX_RATE);
        self.buffer
            .set_rates(f64::from(model.clock_hz), rate)
            .expect("the rate is within blip_buf's range");
        for step in steps {
            self.buffer
                .add_delta(step.at, change(step))
                .expect("the buffer holds two frames");
        }
        self.buffer
            .end_frame(model.frame_t_states)
            .expect("the buffer holds two frames");
        let mut samples = vec![0; self.buffer.samples_avail() as usize];
        self.buffer.read_samples(&mut samples, false);
        samples
    }
}
