//! The host's sound device.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, SupportedStreamConfig,
};

use super::sample_queue::SampleQueue;
use crate::machine::sound::FrameSound;
use crate::session::settings::Settings;
use crate::session::timing::resampler::Resampler;

/// The device counts as lost after this many misses, since not every system reports its loss.
const MOST_MISSES: u32 = 600;
const OPENING_TIMEOUT: Duration = Duration::from_secs(2);

/// The state that the sound device's thread shares with the main thread.
struct Shared {
    queue: Mutex<SampleQueue>,
    health: Health,
}

#[derive(Default)]
struct Health {
    /// Frames played and errors met since the device last took samples.
    misses: AtomicU32,
    /// Stays set, because Windows reports a change of default device only once.
    is_gone: AtomicBool,
}

pub struct Speaker {
    resampler: Resampler,
    shared: Arc<Shared>,
    stream: Stream,
    is_paused: bool,
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, SampleQueue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Health {
    fn note_miss(&self) {
        self.misses.fetch_add(1, Ordering::Relaxed);
    }

    fn note_error(&self, kind: ErrorKind) {
        use ErrorKind::{DeviceNotAvailable, HostUnavailable, StreamInvalidated};
        let is_gone = matches!(
            kind,
            DeviceNotAvailable | HostUnavailable | StreamInvalidated
        );
        self.is_gone.fetch_or(is_gone, Ordering::Relaxed);
        self.note_miss();
    }

    fn note_samples_taken(&self) {
        self.misses.store(0, Ordering::Relaxed);
    }

    fn is_lost(&self) -> bool {
        self.is_gone.load(Ordering::Relaxed) || self.misses.load(Ordering::Relaxed) >= MOST_MISSES
    }
}

impl Speaker {
    pub fn open() -> Result<Self> {
        // Without a sound card ALSA would print a page of errors.
        #[cfg(target_os = "linux")]
        let _quiet = alsa::Output::local_error_handler();

        let device = cpal::default_host()
            .default_output_device()
            .context("no sound device")?;
        let supported = device.default_output_config()?;
        let rate = f64::from(supported.sample_rate());
        ensure!(supported.channels() > 0, "the sound device has no channel");
        let shared = Arc::new(Shared {
            queue: Mutex::new(SampleQueue::new(rate)),
            health: Health::default(),
        });
        let open_stream = match supported.sample_format() {
            SampleFormat::I8 => stream::<i8>,
            SampleFormat::U8 => stream::<u8>,
            SampleFormat::I16 => stream::<i16>,
            SampleFormat::U16 => stream::<u16>,
            SampleFormat::I24 => stream::<cpal::I24>,
            SampleFormat::U24 => stream::<cpal::U24>,
            SampleFormat::I32 => stream::<i32>,
            SampleFormat::U32 => stream::<u32>,
            SampleFormat::I64 => stream::<i64>,
            SampleFormat::U64 => stream::<u64>,
            SampleFormat::F32 => stream::<f32>,
            SampleFormat::F64 => stream::<f64>,
            other => bail!("the sound device wants {other} samples"),
        };
        let stream = open_stream(&device, supported, &shared)?;
        stream.play()?;
        Ok(Self {
            resampler: Resampler::new(rate),
            shared,
            stream,
            is_paused: false,
        })
    }

    pub fn play_frame(&mut self, sound: &FrameSound, settings: &Settings) {
        let excess = self.shared.queue().excess();
        let samples = self.resampler.samples(sound, settings, excess);
        self.shared.queue().push(samples);
        self.shared.health.note_miss();
    }

    /// A paused stream stops asking for silence. Not every device can pause.
    pub fn set_paused(&mut self, is_paused: bool) {
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            let _ = if is_paused {
                self.stream.pause()
            } else {
                self.stream.play()
            };
        }
    }

    pub fn is_lost(&self) -> bool {
        self.shared.health.is_lost()
    }
}

fn stream<T: SizedSample + FromSample<i16>>(
    device: &Device,
    supported: SupportedStreamConfig,
    shared: &Arc<Shared>,
) -> Result<Stream> {
    let channels = usize::from(supported.channels());
    let (shared, failing) = (shared.clone(), shared.clone());
    let note_error = move |error: cpal::Error| failing.health.note_error(error.kind());
    let take_samples = move |output: &mut [T], _: &cpal::OutputCallbackInfo| {
        shared.health.note_samples_taken();
        let mut queue = shared.queue();
        let samples = queue.take(output.len() / channels);
        for (frame, [left, right]) in output.chunks_mut(channels).zip(samples) {
            frame.fill(T::from_sample(left.midpoint(right)));
            if let Some(front) = frame.first_chunk_mut() {
                *front = [left, right].map(T::from_sample);
            }
        }
    };
    let timeout = Some(OPENING_TIMEOUT);
    Ok(device.build_output_stream(supported.into(), take_samples, note_error, timeout)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_that_was_invalidated_once_is_lost_though_it_still_takes_samples() {
        let health = Health::default();
        health.note_error(ErrorKind::Xrun);
        health.note_samples_taken();
        assert!(!health.is_lost());
        health.note_error(ErrorKind::StreamInvalidated);
        health.note_samples_taken();
        assert!(health.is_lost());
    }
}
