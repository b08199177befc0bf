//! Recordings of cassettes as WAV files.

mod ear;
mod sound;
mod write;

use std::io::{self, Read, Seek};

use super::decode::is_unread;
use super::{Recorder, Tape, checksum};
use sound::Sound;

pub use write::{FORMAT, write};

/// Enough of a file for [`is_wav`].
pub const SIGNATURE_SIZE: usize = 12;

pub fn is_wav(bytes: &[u8]) -> bool {
    matches!(bytes.get(..4), Some(b"RIFF" | b"RF64"))
        && bytes.get(8..SIGNATURE_SIZE) == Some(b"WAVE")
}

fn sound_bytes(tape: &Tape) -> usize {
    let blocks = tape.blocks().into_iter();
    blocks
        .filter(|block| checksum(block) == 0)
        .map(|block| block.len())
        .sum()
}

/// Listens in several ways until one finds no damage, and otherwise takes the best.
/// The file is read anew each time, since it may be too large for memory.
pub fn read(file: impl Read + Seek) -> io::Result<Tape> {
    let mut sound = Sound::open(file)?;
    let mut best: Option<Tape> = None;
    for ear in &ear::EARS {
        let mut recorder = Recorder::default();
        let pulse_until = recorder.sampler(sound.rate());
        ear.find_edges(&mut sound, pulse_until)?;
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
