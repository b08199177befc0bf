//! Decodes a FLAC, MP3 or Ogg recording with `symphonia`. In a browser, the browser does this.
//!
//! The sound is decoded once and held in memory, because finding its edges takes several passes.

#[cfg(test)]
mod tests;
mod vorbis_guard;

use std::io::{self, ErrorKind};

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::default::{get_codecs, get_probe};

use crate::formats::limits::{self, MB};
use crate::formats::tape::wav::{DecodedSound, Observer, PERCENT_FOR_DECODING, Progress, loudness};
use crate::formats::tape::{LIMIT_DIVISOR, Offset};

/// Sound that passes this size is cut down to its loudest channel, which must then fit.
const MAX_SIZE: usize = limits::LARGE_FILE / LIMIT_DIVISOR;
const SAMPLE_SIZE: usize = size_of::<i16>();

struct Channel {
    index: usize,
    loudness: f64,
}

/// The sound that has been decoded so far.
#[derive(Default)]
struct Sound {
    rate: u32,
    channels: Vec<Channel>,
    /// Frames of 16-bit samples, as in a WAV.
    bytes: Vec<u8>,
}

impl Sound {
    /// `planes` has the next samples of each channel, from -1 to 1.
    fn append(&mut self, planes: &[Vec<f32>], rate: u32) -> io::Result<()> {
        let Some(first) = planes.first() else {
            return Ok(());
        };
        if self.channels.is_empty() {
            let channel = |index| Channel {
                index,
                loudness: 0.0,
            };
            (self.rate, self.channels) = (rate, (0..planes.len()).map(channel).collect());
        } else if rate != self.rate {
            return Err(self.error("its sample rate changes"));
        }
        if self.bytes.len() + self.frame_size() * first.len() > MAX_SIZE {
            self.keep_loudest()?;
        }
        let (start, frame_size) = (self.bytes.len(), self.frame_size());
        self.bytes.try_reserve(frame_size * first.len())?;
        self.bytes.resize(start + frame_size * first.len(), 0);
        for (place, channel) in self.channels.iter_mut().enumerate() {
            // Of Ogg files that are joined end to end, a later one may have fewer channels.
            let samples = planes.get(channel.index).unwrap_or(first);
            channel.loudness += loudness(samples);
            let frames = self.bytes[start..].chunks_exact_mut(frame_size);
            for (frame, sample) in frames.zip(samples) {
                frame.as_chunks_mut().0[place] =
                    ((sample * -f32::from(i16::MIN)) as i16).to_le_bytes();
            }
        }
        Ok(())
    }

    fn frame_size(&self) -> usize {
        SAMPLE_SIZE * self.channels.len()
    }

    fn keep_loudest(&mut self) -> io::Result<()> {
        let count = self.channels.len();
        let loudness = |place: &usize| self.channels[*place].loudness;
        let loudest = (0..count).max_by(|a, b| loudness(a).total_cmp(&loudness(b)));
        let (Some(place), 2..) = (loudest, count) else {
            let limit = MAX_SIZE / MB;
            return Err(self.error(&format!("its sound passes the limit of {limit} MB")));
        };
        let samples = self.bytes.as_chunks_mut::<SAMPLE_SIZE>().0;
        let frames = samples.len() / count;
        for frame in 0..frames {
            samples[frame] = samples[frame * count + place];
        }
        self.bytes.truncate(SAMPLE_SIZE * frames);
        self.channels = vec![self.channels.swap_remove(place)];
        Ok(())
    }

    /// The place that the decoding has reached, once there is any sound.
    fn place(&self) -> Option<Offset> {
        let frames = self.bytes.len().checked_div(self.frame_size())?;
        Some(Offset::Second(frames as u64 / u64::from(self.rate.max(1))))
    }

    fn error(&self, what: &str) -> io::Error {
        io::Error::other(match self.place() {
            Some(place) => format!("{what} at {place}"),
            None => format!("{what} before its sound"),
        })
    }

    fn damaged(&self) -> io::Error {
        self.error("it is cut short or damaged")
    }
}

/// The id of the file's audio track, and a decoder for it.
fn open_track(packets: &dyn FormatReader) -> Option<(u32, Box<dyn AudioDecoder>)> {
    let track = packets.first_track_known_codec(TrackType::Audio)?;
    let codec = track.codec_params.as_ref()?.audio()?;
    if vorbis_guard::claims_huge_codebooks(codec.extra_data.as_deref().unwrap_or_default()) {
        return None;
    }
    // Trimming the encoder's padding would drop all but the first of several MP3s joined end to end.
    let options = AudioDecoderOptions::default().gapless(false);
    let decoder = get_codecs().make_audio_decoder(codec, &options).ok()?;
    Some((track.id, decoder))
}

pub fn decode(file: &[u8], observer: Observer) -> io::Result<DecodedSound> {
    let (mut sound, mut planes, mut done) = (Sound::default(), Vec::new(), 0);
    // A source that cannot seek is not searched for its duration, which a damaged end would fail.
    let source = MediaSourceStream::new(Box::new(ReadOnlySource::new(file)), Default::default());
    let (hint, options, tag_options) = Default::default();
    let packets = get_probe().probe(&hint, source, options, tag_options);
    let mut packets = packets.map_err(|_| sound.damaged())?;
    let (mut track, mut decoder) = open_track(&*packets).ok_or_else(|| sound.damaged())?;
    let is_broken = loop {
        let packet = match packets.next_packet() {
            Ok(Some(packet)) => packet,
            Ok(None) => break false,
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break false,
            // Ogg files may be joined end to end, and each has headers of its own.
            Err(Error::ResetRequired) => {
                let Some(next) = open_track(&*packets) else {
                    break true;
                };
                (track, decoder) = next;
                continue;
            }
            Err(_) => break true,
        };
        // A damaged packet is left out, and shows later as damage to the tape.
        if packet.track_id == track
            && let Ok(samples) = decoder.decode(&packet)
        {
            samples.copy_to_vecs_planar(&mut planes);
            sound.append(&planes, samples.spec().rate())?;
        }
        done += packet.data.len() as u64;
        observer(Progress {
            attempt: 0,
            percent: (PERCENT_FOR_DECODING * done / file.len() as u64) as u8,
        })?;
    };
    let break_at = if is_broken { sound.place() } else { None };
    if sound.channels.is_empty() {
        return Err(sound.damaged());
    }
    Ok(DecodedSound {
        samples: sound.bytes,
        channels: sound.channels.len(),
        rate: sound.rate,
        break_at,
    })
}
