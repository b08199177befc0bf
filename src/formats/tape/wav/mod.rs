//! Recordings of cassettes as WAV, FLAC, MP3 or Ogg files.

mod edge_detector;
mod samples;
mod take;
#[cfg(test)]
mod tests;
mod writer;

use std::io::{self, Cursor, Read, Seek};

use super::{Damage, Fault, Offset, Tape, TapeBuilder};
use crate::formats::{Source, signatures};
use crate::machine::tape::CLOCK_HZ;
use samples::SampleReader;
use take::Take;

pub use crate::formats::signatures::{
    FLAC_NAME, OPUS_NAME, WAV_NAME as NAME, WAV_SIZE as SIGNATURE_SIZE, is_flac, is_wav,
};
pub use samples::{MAX_SOUND_SIZE, PERCENT_FOR_DECODING};
pub use writer::{FORMAT, write};

/// How far the reading of a recording has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The attempt, counted from 0. A recording is read again for each other channel, and a
    /// damaged one through other filters.
    pub attempt: usize,
    pub percent: u8,
}

/// A callback that gets the progress many times a second, and can cancel by returning an error.
pub type Observer<'a> = &'a dyn Fn(Progress) -> io::Result<()>;

/// The sound of a compressed recording.
pub struct DecodedSound {
    /// Samples of 16 bits, as in a WAV.
    pub samples: Box<dyn Source>,
    pub channels: usize,
    pub rate: u32,
    /// Where damage has ended the decoding early.
    pub break_at: Option<Offset>,
}

/// The host's decoder of FLAC, MP3 and Ogg files.
pub type SoundDecoder = fn(&mut dyn Source, Observer) -> io::Result<DecodedSound>;

pub fn read(file: impl Read + Seek) -> io::Result<Tape> {
    read_observed(file, CLOCK_HZ, &|_| Ok(()))
}

/// A WAV is read anew for each pass over its sound, since it may be too large for memory.
pub fn read_observed(
    file: impl Read + Seek,
    clock_hz: u32,
    observer: Observer,
) -> io::Result<Tape> {
    find_tape(SampleReader::open(file, observer)?, clock_hz)
}

/// Reads a FLAC, MP3 or Ogg recording.
pub fn read_compressed(
    file: &[u8],
    decoder: Option<SoundDecoder>,
    clock_hz: u32,
    observer: Observer,
) -> io::Result<Tape> {
    if signatures::recording(file) == Some(OPUS_NAME) {
        return Err(io::Error::other(
            "it is in the Opus format; save it as FLAC or WAV",
        ));
    }
    let decode = decoder.ok_or_else(|| io::Error::other("it is compressed; save it as WAV"))?;
    let sound = decode(&mut Cursor::new(signatures::skip_id3(file)), observer)?;
    read_decoded(sound, clock_hz, observer)
}

pub fn read_decoded(sound: DecodedSound, clock_hz: u32, observer: Observer) -> io::Result<Tape> {
    let samples = SampleReader::of_decoded(sound.samples, sound.channels, sound.rate, observer)?;
    let mut tape = find_tape(samples, clock_hz)?;
    if let Some(offset) = sound.break_at {
        tape.damage.push(Damage {
            number: tape.blocks().len() + 1,
            offset,
            fault: Fault::Undecodable,
        });
    }
    Ok(tape)
}

/// Reads each channel, and then through each other filter until the tape is undamaged, and keeps the
/// best reading of every block. A channel with programs of its own is a track, which follows the first.
fn find_tape(mut sound: SampleReader<impl Read + Seek>, clock_hz: u32) -> io::Result<Tape> {
    let channels = sound.distinct_channels()?;
    let (mut tracks, mut track_of) = (Vec::<Take>::new(), vec![0; channels.len()]);
    for (filter, detector) in edge_detector::PRESETS.iter().enumerate() {
        for (&channel, track) in channels.iter().zip(&mut track_of) {
            match tracks.get(*track) {
                Some(best) if filter > 0 && best.is_clean() => continue,
                Some(_) => sound.begin_next_attempt(),
                None => {}
            }
            sound.channel = channel;
            let mut builder = TapeBuilder::new(clock_hz);
            let pulse_until = builder.sampler(sound.rate());
            detector.find_edges(&mut sound, pulse_until)?;
            match (tracks.get(*track), builder.into_pulses().map(Take::of)) {
                (None, latest) => tracks.push(latest.map_err(io::Error::other)?),
                (Some(best), Ok(latest)) if filter == 0 && best.clashes_with(&latest) => {
                    *track = tracks.len();
                    tracks.push(latest);
                }
                (Some(_), Ok(latest)) => {
                    let joined = tracks.remove(*track).joined(latest, clock_hz);
                    tracks.insert(*track, joined.map_err(io::Error::other)?);
                }
                // Hiss may have more pulses than the tape has.
                (Some(_), Err(_)) => {}
            }
        }
    }
    Take::tape_of(tracks, clock_hz).map_err(io::Error::other)
}
