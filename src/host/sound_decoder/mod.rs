//! Decodes a FLAC, MP3 or Ogg recording with `symphonia`. In a browser, the browser does this.
//!
//! The sound is decoded once and held in memory, because finding its edges takes up to eight passes.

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

/// The loudest channel is chosen once this much is held: over 12 minutes in the format of a CD.
const MAX_SIZE_OF_ALL: usize = 128 * MB / LIMIT_DIVISOR;
const MAX_SIZE_OF_ONE: usize = limits::LARGE_FILE / LIMIT_DIVISOR;

#[derive(Default)]
struct Channel {
    index: usize,
    loudness: f64,
    /// Samples of 16 bits, as in a WAV.
    bytes: Vec<u8>,
}

/// The sound that has been decoded so far.
#[derive(Default)]
struct Sound {
    rate: u32,
    channels: Vec<Channel>,
}

impl Sound {
    /// `planes` has the next samples of each channel, from -1 to 1.
    fn append(&mut self, planes: &[Vec<f32>], rate: u32) -> io::Result<()> {
        if self.channels.is_empty() {
            let channel = |index| Channel {
                index,
                ..Channel::default()
            };
            (self.rate, self.channels) = (rate, (0..planes.len()).map(channel).collect());
        } else if rate != self.rate {
            return Err(self.error("its sample rate changes"));
        }
        for channel in &mut self.channels {
            // Of Ogg files that are joined end to end, a later one may have fewer channels.
            let samples = planes.get(channel.index).or(planes.first());
            let samples = samples.map_or(&[][..], Vec::as_slice);
            let to_bytes = |sample: &f32| ((sample * -f32::from(i16::MIN)) as i16).to_le_bytes();
            channel.loudness += loudness(samples);
            channel
                .bytes
                .try_reserve(size_of::<i16>() * samples.len())?;
            channel.bytes.extend(samples.iter().flat_map(to_bytes));
        }
        let size: usize = self
            .channels
            .iter()
            .map(|channel| channel.bytes.len())
            .sum();
        if size > MAX_SIZE_OF_ALL && self.channels.len() > 1 {
            self.channels = self.take_loudest().into_iter().collect();
        } else if size > MAX_SIZE_OF_ONE {
            let limit = MAX_SIZE_OF_ONE / MB;
            return Err(self.error(&format!("its sound passes the limit of {limit} MB")));
        }
        Ok(())
    }

    fn take_loudest(&mut self) -> Option<Channel> {
        let channels = self.channels.drain(..);
        channels.max_by(|a, b| a.loudness.total_cmp(&b.loudness))
    }

    /// The place that the decoding has reached, once there is any sound.
    fn place(&self) -> Option<Offset> {
        let samples = self.channels.first()?.bytes.len() / size_of::<i16>();
        Some(Offset::Second(samples as u64 / u64::from(self.rate.max(1))))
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
    let loudest = sound.take_loudest().ok_or_else(|| sound.damaged())?;
    Ok(DecodedSound {
        samples: loudest.bytes,
        rate: sound.rate,
        break_at,
    })
}
