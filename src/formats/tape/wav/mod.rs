//! Recordings of cassettes as WAV, FLAC, MP3 or Ogg files.

mod edge_detector;
mod samples;
#[cfg(test)]
mod tests;
mod writer;

use std::io::{self, Read, Seek};

use super::tones::is_unread;
use super::{Damage, Fault, Offset, Tape, TapeBuilder, checksum};
use crate::formats::signatures;
use crate::machine::tape::CLOCK_HZ;
use samples::SampleReader;

pub use crate::formats::signatures::{
    OPUS_NAME, WAV_NAME as NAME, WAV_SIZE as SIGNATURE_SIZE, is_wav,
};
pub use samples::{PERCENT_FOR_DECODING, loudness};
pub use writer::{FORMAT, write};

fn valid_byte_count(tape: &Tape) -> usize {
    let blocks = tape.blocks().into_iter();
    blocks
        .filter(|block| checksum(block) == 0)
        .map(|block| block.len())
        .sum()
}

/// How far the reading of a recording has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The attempt, counted from 0. A damaged recording is decoded again with another filter.
    pub attempt: usize,
    pub percent: u8,
}

/// A callback that gets the progress many times a second, and can cancel by returning an error.
pub type Observer<'a> = &'a dyn Fn(Progress) -> io::Result<()>;

/// The loudest channel of a compressed recording.
pub struct DecodedSound {
    /// Samples of 16 bits, as in a WAV.
    pub samples: Vec<u8>,
    pub rate: u32,
    /// Where damage has ended the decoding early.
    pub break_at: Option<Offset>,
}

/// The host's decoder of FLAC, MP3 and Ogg files.
pub type SoundDecoder = fn(&[u8], Observer) -> io::Result<DecodedSound>;

fn is_clean(tape: &Tape) -> bool {
    let blocks = tape.blocks();
    tape.damage.is_empty()
        && !blocks.is_empty()
        && blocks.iter().all(|block| checksum(block) == 0)
        && !tape.segments.iter().any(is_unread)
}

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
    let sound = decode(signatures::without_tags(file), observer)?;
    let samples = SampleReader::of_decoded(sound.samples, sound.rate, observer)?;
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

/// Tries each edge detector until one gives an undamaged tape, and otherwise returns the best tape.
fn find_tape(mut sound: SampleReader<impl Read + Seek>, clock_hz: u32) -> io::Result<Tape> {
    let mut best: Option<Tape> = None;
    for detector in &edge_detector::PRESETS {
        let mut builder = TapeBuilder::new(clock_hz);
        let pulse_until = builder.sampler(sound.rate());
        detector.find_edges(&mut sound, pulse_until)?;
        let latest = builder.finish();
        let tape = match best {
            Some(best) if valid_byte_count(&best) >= valid_byte_count(&latest) => best,
            _ => latest,
        };
        if is_clean(&tape) {
            return Ok(tape);
        }
        best = Some(tape);
        sound.begin_next_attempt();
    }
    Ok(best.unwrap_or_default())
}
