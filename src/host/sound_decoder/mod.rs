//! Decodes a FLAC, MP3 or Ogg recording with `symphonia`. In a browser, the browser does this.
//!
//! The sound is decoded once, because finding its edges takes several passes. A long one goes into
//! a temporary file.

#[cfg(test)]
mod tests;
mod vorbis_guard;

use std::io::{self, ErrorKind, Read, SeekFrom, Write};

use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::default::{get_codecs, get_probe};
use tempfile::SpooledTempFile;

use crate::formats::Source;
use crate::formats::limits::MB;
use crate::formats::tape::wav::{
    DecodedSound, MAX_SOUND_SIZE, Observer, PERCENT_FOR_DECODING, Progress,
};
use crate::formats::tape::{LIMIT_DIVISOR, Offset};
use crate::printable::plain_error;

const MAX_SIZE: u64 = MAX_SOUND_SIZE / LIMIT_DIVISOR as u64;
const MOST_IN_MEMORY: usize = 32 * MB;
const SAMPLE_SIZE: usize = size_of::<i16>();
const ID3V1_SIZE: u64 = 128;

/// The sound that has been decoded so far.
struct Sound {
    rate: u32,
    channels: usize,
    /// Frames of 16-bit samples, as in a WAV.
    samples: SpooledTempFile,
    size: u64,
}

impl Sound {
    fn new() -> Self {
        Self {
            rate: 0,
            channels: 0,
            samples: SpooledTempFile::new(MOST_IN_MEMORY),
            size: 0,
        }
    }

    /// `planes` has the next samples of each channel, from -1 to 1.
    fn append(&mut self, planes: &[Vec<f32>], rate: u32) -> io::Result<()> {
        let Some(first) = planes.first() else {
            return Ok(());
        };
        if self.channels == 0 {
            (self.rate, self.channels) = (rate, planes.len());
        } else if rate != self.rate {
            return Err(self.error("its sample rate changes"));
        }
        let mut samples = vec![[0; SAMPLE_SIZE]; self.channels * first.len()];
        for channel in 0..self.channels {
            // Of Ogg files that are joined end to end, a later one may have fewer channels.
            let plane = planes.get(channel).unwrap_or(first);
            for (frame, sample) in samples.chunks_exact_mut(self.channels).zip(plane) {
                frame[channel] = ((sample * -f32::from(i16::MIN)) as i16).to_le_bytes();
            }
        }
        let bytes = samples.as_flattened();
        self.size += bytes.len() as u64;
        if self.size > MAX_SIZE {
            return Err(self.error("its sound passes the limit of 4 GB"));
        }
        self.samples.write_all(bytes).map_err(|error| {
            let cause = plain_error(error);
            io::Error::other(format!(
                "its sound cannot be kept in the folder for temporary files: {cause}"
            ))
        })
    }

    /// The place that the decoding has reached, once there is any sound.
    fn place(&self) -> Option<Offset> {
        let frames = self
            .size
            .checked_div((SAMPLE_SIZE * self.channels) as u64)?;
        Some(Offset::Second(frames / u64::from(self.rate.max(1))))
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

/// An ID3v1 tag at the end would be taken for part of a FLAC's last frame, and so spoil it.
fn size_without_tag(file: &mut dyn Source) -> io::Result<u64> {
    let size = file.seek(SeekFrom::End(0))?;
    let mut mark = [0; 3];
    if let Some(start) = size.checked_sub(ID3V1_SIZE) {
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut mark)?;
    }
    file.rewind()?;
    Ok(if mark == *b"TAG" {
        size - ID3V1_SIZE
    } else {
        size
    })
}

pub fn decode(file: &mut dyn Source, observer: Observer) -> io::Result<DecodedSound> {
    let (mut sound, mut planes, mut done) = (Sound::new(), Vec::new(), 0);
    let size = size_without_tag(file)?;
    let file = file.take(size);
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
            percent: (PERCENT_FOR_DECODING * done / size) as u8,
        })?;
    };
    let break_at = if is_broken { sound.place() } else { None };
    if sound.channels == 0 {
        return Err(sound.damaged());
    }
    Ok(DecodedSound {
        samples: Box::new(sound.samples),
        channels: sound.channels,
        rate: sound.rate,
        break_at,
    })
}
