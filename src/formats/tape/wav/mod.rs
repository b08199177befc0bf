//! Recordings of cassettes as WAV, FLAC, MP3 or Ogg files.

#[cfg(not(target_family = "wasm"))]
mod decoder;
mod edge_detector;
mod samples;
#[cfg(test)]
mod tests;
#[cfg(not(target_family = "wasm"))]
mod vorbis_guard;
mod writer;

use std::io::{self, Read, Seek};

use super::tones::is_unread;
use super::{Tape, TapeBuilder, checksum};
use crate::formats::signatures;
use crate::machine::tape::CLOCK_HZ;
use samples::SampleReader;

pub use crate::formats::signatures::{
    OPUS_NAME, WAV_NAME as NAME, WAV_SIZE as SIGNATURE_SIZE, is_wav,
};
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

/// Reads a recording in any format but WAV. The web page has the browser decode these instead,
/// since `symphonia` is too large for it.
#[cfg_attr(target_family = "wasm", expect(unused_variables))]
pub fn read_compressed(file: &[u8], clock_hz: u32, observer: Observer) -> io::Result<Tape> {
    let cause = match signatures::recording(file) {
        Some(OPUS_NAME) => "it is in the Opus format; save it as FLAC or WAV",
        #[cfg(not(target_family = "wasm"))]
        _ => {
            let decoder::Decoded { samples, break_at } = decoder::decode(file, observer)?;
            let mut tape = find_tape(samples, clock_hz)?;
            let (number, fault) = (tape.blocks().len() + 1, super::Fault::Undecodable);
            tape.damage.extend(break_at.map(|offset| super::Damage {
                number,
                offset,
                fault,
            }));
            return Ok(tape);
        }
        #[cfg(target_family = "wasm")]
        _ => "the browser has not decoded it",
    };
    Err(io::Error::other(cause))
}

/// Tries each edge detector until one gives an undamaged tape, and otherwise returns the best tape.
fn find_tape(mut sound: SampleReader<impl Read + Seek>, clock_hz: u32) -> io::Result<Tape> {
    let mut best: Option<Tape> = None;
    for detector in &edge_detector::PRESETS {
        let mut builder = TapeBuilder::new(clock_hz);
        let pulse_until = builder.sampler(sound.rate());
        detector.find_edges(&mut sound, pulse_until)?;
        let tape = builder.finish();
        let tape = best
            .take()
            .filter(|best| valid_byte_count(best) >= valid_byte_count(&tape))
            .unwrap_or(tape);
        if is_clean(&tape) {
            return Ok(tape);
        }
        best = Some(tape);
        sound.begin_next_attempt();
    }
    Ok(best.unwrap_or_default())
}
