//! Reads the samples in a WAV file or in decoded sound, a buffer at a time.
//!
//! `hound` refuses or misreads files that recorders do write: with a chunk of odd length, 64-bit
//! floats, samples that do not fill their bytes, or a length that was never put right.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::{Range, RangeInclusive};
use std::slice::ChunksExact;

use super::{Observer, Progress, SIGNATURE_SIZE};
use crate::formats::reader::Reader;

const RATES: RangeInclusive<u32> = 4_000..=768_000;
const CHANNELS: RangeInclusive<u16> = 1..=32;
/// No more channels than this are tried, since each takes as long as the first.
const MAX_TRIED: usize = 8;
/// The most that a WAV's header can describe.
pub const MAX_SOUND_SIZE: u64 = u32::MAX as u64;
const MAX_CHUNKS: usize = 1000;
const BUFFERS_PER_SECOND: u32 = 20;
/// One pass finds how loud the sound is, and one finds its edges.
const PASSES_PER_ATTEMPT: u64 = 2;
/// Decoding a compressed recording counts as this much of the first attempt.
pub const PERCENT_FOR_DECODING: u64 = 50;

const INTEGERS: u16 = 1;
const FLOATS: u16 = 3;
/// With this tag, the real format is given at the start of a GUID later in the chunk.
const EXTENSIBLE: u16 = 0xFFFE;
const EXTENSIBLE_SIZE: u32 = 40;

#[derive(Clone, Copy)]
enum SampleType {
    Unsigned8,
    Signed16,
    Signed24,
    Signed32,
    Float32,
    Float64,
}

#[derive(Clone, Copy)]
struct Format {
    rate: u32,
    channels: usize,
    /// The size of one sample, in bytes.
    sample_size: usize,
    frame_size: usize,
    sample: SampleType,
}

struct Channel {
    index: usize,
    /// The loudness in each second.
    seconds: Vec<f64>,
}

impl Channel {
    fn loudness(&self) -> f64 {
        self.seconds.iter().sum()
    }
}

/// Reads one channel at a time, since mixing the channels could cancel the signal.
pub struct SampleReader<'a, R> {
    file: R,
    format: Format,
    data: Range<u64>,
    pub channel: usize,
    observer: Observer<'a>,
    attempt: usize,
    /// The bytes that this attempt has read, and that it will have read at its end.
    done: u64,
    total: u64,
}

/// The first attempt takes a pass more if it has to compare channels.
fn first_passes(channels: usize) -> u64 {
    PASSES_PER_ATTEMPT + u64::from(channels > 1)
}

fn finite(sample: f32) -> f32 {
    if sample.is_finite() { sample } else { 0.0 }
}

fn check_rate(rate: u32) -> Result<(), String> {
    if !RATES.contains(&rate) {
        let (least, most) = RATES.into_inner();
        return Err(format!(
            "its sample rate is {rate}, not from {least} to {most}"
        ));
    }
    Ok(())
}

/// Loudness is measured as change between samples, so that a constant offset does not count.
fn loudness(samples: &[f32]) -> f64 {
    const SAMPLES_APART: usize = 4;
    let pairs = samples.iter().zip(samples.iter().skip(SAMPLES_APART));
    pairs.map(|(a, b)| (a - b).abs()).sum::<f32>().into()
}

fn extract_samples<const N: usize>(
    frames: ChunksExact<u8>,
    at: usize,
    value: impl Fn([u8; N]) -> f32,
) -> Vec<f32> {
    let sample = |frame: &[u8]| frame[at..].first_chunk().map_or(0.0, |&bytes| value(bytes));
    frames.map(sample).collect()
}

impl Format {
    /// Extracts one channel from whole frames. The samples are not normalised, since only edges matter.
    fn decode(&self, frames: &[u8], channel: usize) -> Vec<f32> {
        let (frames, at) = (
            frames.chunks_exact(self.frame_size),
            channel * self.sample_size,
        );
        match self.sample {
            SampleType::Unsigned8 => extract_samples(frames, at, |[byte]| byte.into()),
            SampleType::Signed16 => {
                extract_samples(frames, at, |bytes| i16::from_le_bytes(bytes).into())
            }
            SampleType::Signed24 => extract_samples(frames, at, |[a, b, c]| {
                i32::from_le_bytes([0, a, b, c]) as f32
            }),
            SampleType::Signed32 => {
                extract_samples(frames, at, |bytes| i32::from_le_bytes(bytes) as f32)
            }
            SampleType::Float32 => {
                extract_samples(frames, at, |bytes| finite(f32::from_le_bytes(bytes)))
            }
            SampleType::Float64 => {
                extract_samples(frames, at, |bytes| finite(f64::from_le_bytes(bytes) as f32))
            }
        }
    }

    fn read(mut fields: Reader) -> Result<Self, String> {
        let (Some([tag, channels]), Some(rate), Some([_, _, frame_size, bits])) =
            (fields.words(), fields.u32(), fields.words())
        else {
            return Err("its format is cut short".to_string());
        };
        check_rate(rate)?;
        if !CHANNELS.contains(&channels) {
            let (least, most) = CHANNELS.into_inner();
            return Err(format!(
                "it has {channels} channels, not from {least} to {most}"
            ));
        }
        let kind = match fields.words() {
            Some([_, _, _, _, kind]) if tag == EXTENSIBLE => kind,
            _ => tag,
        };
        let sample_size = usize::from(frame_size / channels);
        let sample = match (kind, sample_size) {
            (INTEGERS, 1) => SampleType::Unsigned8,
            (INTEGERS, 2) => SampleType::Signed16,
            (INTEGERS, 3) => SampleType::Signed24,
            // The standard puts the spare byte lowest. `arecord`, which uses this tag, puts it highest.
            (INTEGERS, 4) if tag == INTEGERS && bits == 24 => SampleType::Signed24,
            (INTEGERS, 4) => SampleType::Signed32,
            (FLOATS, 4) => SampleType::Float32,
            (FLOATS, 8) => SampleType::Float64,
            _ => {
                return Err(format!(
                    "its samples are of format {kind} with {bits} bits; save it as plain PCM"
                ));
            }
        };
        Ok(Self {
            rate,
            channels: channels.into(),
            sample_size,
            frame_size: frame_size.into(),
            sample,
        })
    }
}

/// Reads `count` bytes, or fewer at the end of the file.
fn read_up_to(file: &mut impl Read, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count as usize);
    file.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Returns the format of the samples, and their range in the file.
fn read_chunks(file: &mut (impl Read + Seek)) -> io::Result<(Format, Range<u64>)> {
    let size = file.seek(SeekFrom::End(0))?;
    let (mut at, mut format) = (SIGNATURE_SIZE as u64, None);
    for _ in 0..MAX_CHUNKS {
        file.seek(SeekFrom::Start(at))?;
        let header = read_up_to(file, 9)?;
        // A chunk of odd length should be followed by a zero, which some writers leave out.
        let padding = usize::from(at % 2 == 1 && header.starts_with(&[0]));
        let mut fields = Reader(&header[padding..]);
        let (Some(tag), Some(length)) = (fields.take(4), fields.u32()) else {
            break;
        };
        let start = at + 8 + padding as u64;
        at = start + u64::from(length);
        if tag == b"fmt " {
            file.seek(SeekFrom::Start(start))?;
            let fields = read_up_to(file, length.min(EXTENSIBLE_SIZE).into())?;
            format = Some(Format::read(Reader(&fields)).map_err(io::Error::other)?);
        } else if tag == b"data" {
            let format =
                format.ok_or_else(|| io::Error::other("it gives no format for its sound"))?;
            // A recorder that was piped or cut off leaves a wrong length in the file.
            let end = if matches!(length, 0 | u32::MAX) {
                size
            } else {
                at.min(size)
            };
            if end - start > MAX_SOUND_SIZE {
                return Err(io::Error::other("it is over the limit of 4 GB"));
            }
            return Ok((format, start..end));
        }
    }
    Err(io::Error::other(
        "it is cut short or damaged before its sound",
    ))
}

impl<'a, R: Read + Seek> SampleReader<'a, R> {
    /// Reads frames of 16-bit samples.
    pub fn of_decoded(
        mut file: R,
        channels: usize,
        rate: u32,
        observer: Observer<'a>,
    ) -> io::Result<Self> {
        check_rate(rate).map_err(io::Error::other)?;
        let size = file.seek(SeekFrom::End(0))?;
        let to_read = first_passes(channels) * size;
        let total = to_read * 100 / (100 - PERCENT_FOR_DECODING);
        Ok(Self {
            file,
            format: Format {
                rate,
                channels,
                sample_size: size_of::<i16>(),
                frame_size: channels * size_of::<i16>(),
                sample: SampleType::Signed16,
            },
            data: 0..size,
            channel: 0,
            observer,
            attempt: 0,
            done: total - to_read,
            total,
        })
    }

    pub fn open(mut file: R, observer: Observer<'a>) -> io::Result<Self> {
        let (format, data) = read_chunks(&mut file)?;
        Ok(Self {
            observer,
            attempt: 0,
            done: 0,
            total: first_passes(format.channels) * (data.end - data.start),
            file,
            format,
            data,
            channel: 0,
        })
    }

    pub fn begin_next_attempt(&mut self) {
        self.attempt += 1;
        (self.done, self.total) = (0, PASSES_PER_ATTEMPT * (self.data.end - self.data.start));
    }

    pub fn rate(&self) -> u32 {
        self.format.rate
    }

    /// Calls `consume` with each buffer of samples, from the start. No buffer is empty.
    pub fn each_buffer(&mut self, mut consume: impl FnMut(&[f32])) -> io::Result<()> {
        let (format, channel) = (self.format, self.channel);
        self.each_raw_buffer(|frames| consume(&format.decode(frames, channel)))
    }

    fn each_raw_buffer(&mut self, mut take: impl FnMut(&[u8])) -> io::Result<()> {
        let frame_size = self.format.frame_size as u64;
        let buffer_size = u64::from(self.format.rate / BUFFERS_PER_SECOND) * frame_size;
        let mut left = self.data.end - self.file.seek(SeekFrom::Start(self.data.start))?;
        let mut buffer = vec![0; buffer_size.min(left) as usize];
        while left >= frame_size {
            buffer.truncate(buffer_size.min(left) as usize);
            self.file.read_exact(&mut buffer)?;
            left -= buffer.len() as u64;
            take(&buffer);
            self.done += buffer.len() as u64;
            (self.observer)(Progress {
                attempt: self.attempt,
                percent: (100 * self.done / self.total) as u8,
            })?;
        }
        Ok(())
    }

    /// The channels from the loudest down, without copies of others. There is at least one.
    pub fn distinct_channels(&mut self) -> io::Result<Vec<usize>> {
        let (format, mut frames_read) = (self.format, 0);
        let channel = |index| Channel {
            index,
            seconds: Vec::new(),
        };
        let mut channels: Vec<Channel> = (0..format.channels).map(channel).collect();
        if format.channels > 1 {
            self.each_raw_buffer(|frames| {
                let second = frames_read / format.rate as usize;
                frames_read += frames.len() / format.frame_size;
                for Channel { index, seconds } in &mut channels {
                    seconds.resize(second + 1, 0.0);
                    seconds[second] += loudness(&format.decode(frames, *index));
                }
            })?;
        }
        let mut distinct: Vec<Channel> = Vec::new();
        for channel in channels {
            if distinct
                .iter()
                .all(|other| other.seconds != channel.seconds)
            {
                let place = distinct.partition_point(|other| other.loudness() > channel.loudness());
                distinct.insert(place, channel);
            }
        }
        let tried = distinct.iter().take(MAX_TRIED);
        Ok(tried.map(|channel| channel.index).collect())
    }
}
