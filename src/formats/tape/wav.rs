//! Recordings of cassettes as WAV files.

use std::io::Cursor;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

use super::decode::is_unread;
use super::{Recorder, Tape, checksum};
use crate::formats::reader::Reader;
use crate::machine::signal::Stretch;
use crate::machine::timing::CLOCK_HZ;

const RATE: u32 = 44_100;
const AMPLITUDE: i16 = 24_000;
/// How long the signal's strength is remembered, in seconds.
const MEMORY: f32 = 0.01;
/// Sound below this part of the loudest is silence.
const FLOOR: f32 = 0.03;

/// A way of turning sound into edges. Times are in seconds.
struct Ear {
    /// Hiss is averaged away over this time.
    smoothing: f32,
    /// Hum and offset are whatever is left over this time.
    baseline: f32,
    /// How far past zero the signal must swing, as a part of its strength.
    hysteresis: f32,
}

/// The first suits most recordings. The others are for muffled, thin and noisy ones.
const EARS: [Ear; 4] = [
    Ear {
        smoothing: 0.000_11,
        baseline: 0.003,
        hysteresis: 0.2,
    },
    Ear {
        smoothing: 0.000_11,
        baseline: 0.000_5,
        hysteresis: 0.08,
    },
    Ear {
        smoothing: 0.0,
        baseline: 0.02,
        hysteresis: 0.4,
    },
    Ear {
        smoothing: 0.000_22,
        baseline: 0.01,
        hysteresis: 0.12,
    },
];

pub fn is_wav(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE")
}

/// Listens in several ways until one finds no damage, and otherwise takes the best.
pub fn read(bytes: &[u8]) -> Result<Tape, hound::Error> {
    let (samples, rate) = louder_channel(&with_true_length(bytes))?;
    let sound_bytes = |tape: &Tape| -> usize {
        tape.blocks()
            .iter()
            .filter(|block| checksum(block) == 0)
            .map(|block| block.len())
            .sum()
    };
    let mut best: Option<Tape> = None;
    for ear in &EARS {
        let mut recorder = Recorder::default();
        recorder.sampled(ear.edges(&samples, rate).into_iter(), rate);
        let tape = recorder.finish();
        let tape = best
            .take()
            .filter(|best| sound_bytes(best) >= sound_bytes(&tape))
            .unwrap_or(tape);
        if tape.damage.is_empty() && sound_bytes(&tape) > 0 && !tape.stretches.iter().any(is_unread)
        {
            return Ok(tape);
        }
        best = Some(tape);
    }
    Ok(best.unwrap_or_default())
}

/// A recorder that was piped or cut off leaves a wrong length in the file.
fn with_true_length(bytes: &[u8]) -> Vec<u8> {
    const WHOLE_FRAMES: usize = 48;
    let mut mended = bytes.to_vec();
    let mut rest = Reader(&bytes[12..]);
    while let (Some(tag), Some(length)) = (rest.take(4), rest.u32()) {
        if tag == b"data" && (length == 0 || length as usize > rest.0.len()) {
            let length = (rest.0.len() / WHOLE_FRAMES * WHOLE_FRAMES) as u32;
            mended[bytes.len() - rest.0.len() - 4..][..4].copy_from_slice(&length.to_le_bytes());
            break;
        }
        rest.take_up_to((length as usize).next_multiple_of(2));
    }
    mended
}

/// Mixing the channels could cancel them.
fn louder_channel(bytes: &[u8]) -> Result<(Vec<f32>, u32), hound::Error> {
    let mut reader = WavReader::new(bytes)?;
    let WavSpec {
        channels,
        sample_rate,
        sample_format,
        ..
    } = reader.spec();
    if sample_rate == 0 {
        return Err(hound::Error::FormatError("its sample rate is 0"));
    }
    let all: Vec<f32> = match sample_format {
        SampleFormat::Float => reader.samples().collect::<Result<_, _>>()?,
        SampleFormat::Int => reader
            .samples()
            .map(|sample| sample.map(|value: i32| value as f32))
            .collect::<Result<_, _>>()?,
    };
    let channel = |first: u16| {
        all.iter()
            .skip(first.into())
            .step_by(channels.into())
            .map(|&sample| if sample.is_finite() { sample } else { 0.0 })
    };
    // Change is measured, so that an offset does not count.
    let loudness = |first: u16| -> f64 {
        channel(first)
            .zip(channel(first).skip(4))
            .map(|(a, b)| f64::from((a - b).abs()))
            .sum()
    };
    let loudest = (0..channels).max_by(|&a, &b| loudness(a).total_cmp(&loudness(b)));
    Ok((channel(loudest.unwrap_or(0)).collect(), sample_rate))
}

/// Each sample averaged with those within `reach` of it.
fn averaged(samples: &[f32], reach: usize) -> impl Iterator<Item = f32> {
    let at = move |index: usize| {
        f64::from(samples[index.saturating_sub(reach + 1).min(samples.len() - 1)])
    };
    let width = 2 * reach + 1;
    let mut sum: f64 = if samples.is_empty() {
        0.0
    } else {
        (0..width).map(at).sum()
    };
    (0..samples.len()).map(move |index| {
        sum += at(index + width) - at(index);
        (sum / width as f64) as f32
    })
}

impl Ear {
    /// The times of the edges, in samples.
    fn edges(&self, samples: &[f32], rate: u32) -> Vec<f64> {
        let around = |seconds: f32| averaged(samples, (seconds * rate as f32 / 2.0) as usize);
        let signal: Vec<f32> = around(self.smoothing)
            .zip(around(self.baseline))
            .map(|(sound, hum)| sound - hum)
            .collect();
        let floor = FLOOR * usual_peak(&signal, rate);
        let decay = 1.0 - 1.0 / (MEMORY * rate as f32).max(1.0);
        let (mut edges, mut strength, mut sign) = (Vec::new(), 0.0_f32, 1.0_f32);
        for (index, pair) in signal.windows(2).enumerate() {
            strength = (strength * decay).max(pair[1].abs());
            let threshold = (strength * self.hysteresis).max(floor);
            let (before, now) = (pair[0] * sign, pair[1] * sign);
            if now > threshold {
                let part = ((threshold - before) / (now - before)).clamp(0.0, 1.0);
                edges.push(index as f64 + f64::from(part));
                sign = -sign;
            }
        }
        edges.push(samples.len() as f64);
        edges
    }
}

/// The peak of the loudest second's quietest part, which a click cannot raise.
fn usual_peak(signal: &[f32], rate: u32) -> f32 {
    let peak = |part: &[f32]| {
        part.iter()
            .fold(0.0, |peak: f32, sample| peak.max(sample.abs()))
    };
    let peaks: Vec<f32> = signal
        .chunks((rate as usize / 20).max(1))
        .map(peak)
        .collect();
    let quietest = |peaks: &[f32]| peaks.iter().copied().fold(f32::INFINITY, f32::min);
    peaks.windows(10).map(quietest).fold(0.0, f32::max)
}

pub fn write(stretches: &[Stretch]) -> Result<Vec<u8>, hound::Error> {
    let length: u64 = stretches.iter().map(Stretch::length).sum();
    let sample_at = |time: u64| time * u64::from(RATE) / u64::from(CLOCK_HZ);
    if 2 * sample_at(length) > crate::formats::MAX_FILE_SIZE {
        return Err(hound::Error::FormatError(
            "the tape is over three hours long",
        ));
    }
    let spec = WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec)?;
    let mut samples = writer.get_i16_writer(sample_at(length) as u32);
    let mut time = 0;
    for pulse in stretches.iter().flat_map(Stretch::pulses) {
        let start = sample_at(time);
        time += u64::from(pulse.length);
        (start..sample_at(time))
            .for_each(|_| samples.write_sample(if pulse.is_high { AMPLITUDE } else { -AMPLITUDE }));
    }
    samples.flush()?;
    writer.finalize()?;
    Ok(file.into_inner())
}
