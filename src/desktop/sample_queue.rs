//! Samples on their way from the machine to the sound device.

use std::collections::VecDeque;

/// The sound that is queued beyond the device's buffer: enough to cover a late frame or two.
const RESERVE_SECONDS: f64 = 0.05;

pub struct SampleQueue {
    samples: VecDeque<[i16; 2]>,
    device_rate: f64,
    buffer_size: usize,
    /// While false the queue is filling, after a start or a stall.
    flowing: bool,
}

impl SampleQueue {
    pub fn new(device_rate: f64) -> Self {
        Self {
            samples: VecDeque::new(),
            device_rate,
            buffer_size: 0,
            flowing: false,
        }
    }

    fn target(&self) -> usize {
        self.buffer_size + (self.device_rate * RESERVE_SECONDS) as usize
    }

    pub fn push(&mut self, samples: impl IntoIterator<Item = [i16; 2]>) {
        let target = self.target();
        self.samples.extend(samples);
        if self.samples.len() > 3 * target {
            self.samples.drain(..self.samples.len() - target);
        }
    }

    /// 0 for a queue of the wanted length, and 1 for one twice as long.
    pub fn excess(&self) -> f64 {
        if self.flowing {
            self.samples.len() as f64 / self.target() as f64 - 1.0
        } else {
            0.0
        }
    }

    /// Gives the device `count` samples, or silence until there are enough.
    pub fn take(&mut self, count: usize) -> impl Iterator<Item = [i16; 2]> {
        self.buffer_size = count;
        self.flowing = self.samples.len() >= if self.flowing { count } else { self.target() };
        let taken = if self.flowing { count } else { 0 };
        self.samples
            .drain(..taken)
            .chain(std::iter::repeat_n([0; 2], count - taken))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Model;
    use crate::machine::sound::FrameSound;
    use crate::session::settings::Settings;
    use crate::session::timing::resampler::Resampler;

    const RATE: f64 = 48_000.0;

    /// Plays ten minutes of numbered samples, with frames up to 20 ms late. Gives those heard.
    fn heard(device_clock: f64, buffer_size: usize) -> Vec<i16> {
        let mut random = fastrand::Rng::with_seed(60);
        let mut queue = SampleQueue::new(RATE);
        let mut numbers = (1..=i16::MAX).cycle();
        let (mut resampler, mut heard) = (Resampler::new(RATE), Vec::new());
        let silence = FrameSound {
            model: &Model::TS2068,
            steps: Vec::new(),
        };
        for frame in 0..36_000 {
            let now = f64::from(frame) / Model::TS2068.frames_per_second() + random.f64() * 0.02;
            while (heard.len() as f64) < now * RATE * device_clock {
                heard.extend(queue.take(buffer_size).map(|[left, _]| left));
            }
            let count = resampler
                .samples(&silence, &Settings::default(), queue.excess())
                .count();
            queue.push(numbers.by_ref().take(count).map(|number| [number; 2]));
            assert!(queue.samples.len() < 2 * queue.target(), "the sound lags");
        }
        heard
    }

    #[test]
    fn no_sample_is_lost_or_late_though_the_clocks_differ() {
        for (device_clock, buffer_size) in [(1.003, 512), (0.997, 4096)] {
            let heard = heard(device_clock, buffer_size);
            let first = heard.iter().position(|&sample| sample != 0).unwrap();
            assert!(
                heard[first..]
                    .windows(2)
                    .all(|pair| pair[1] == pair[0] % i16::MAX + 1)
            );
        }
    }
}
