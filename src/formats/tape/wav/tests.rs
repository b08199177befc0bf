//! Telling a recording from other files, and refusing impossible sound.

use super::samples::SampleReader;
use crate::formats::{Kind, identify, scr, signatures};
use crate::machine::tape::checksum;

const MP3: &[u8] = include_bytes!("../../../../tests/recordings/hello.mp3");

#[test]
fn decoded_sound_with_an_impossible_rate_is_refused() {
    let error = SampleReader::of_decoded(std::io::empty(), 1, 1, &|_| Ok(())).err();
    assert!(error.unwrap().to_string().contains("sample rate is 1,"));
}

#[test]
fn an_mp3_is_told_by_a_run_of_frames() {
    let mp3 = Kind::Recording(signatures::MP3_NAME);
    assert_eq!(identify(MP3), mp3);
    assert_eq!(identify(&MP3[1000..]), mp3);
    assert_eq!(identify(&[&[0; 500], MP3].concat()), mp3);
    assert_ne!(identify(&[&MP3[..4], &[0xAA; 5000][..]].concat()), mp3);
    for text in ["ID3 tags\n", "fLaC files\n", "OggS pages\n"] {
        assert_eq!(identify(text.as_bytes()), Kind::Text);
    }
}

#[test]
fn a_tape_snapshot_or_screen_that_starts_like_an_mp3_is_not_one() {
    // At 128 kbit/s and 48 kHz a frame has 384 bytes, so each frame of this pattern leads to another.
    let pattern = |size: usize| -> Vec<u8> {
        let header = [0xFF, 0xFB, 0x94, 0x01];
        header.into_iter().cycle().take(size).collect()
    };
    assert!(signatures::has_mp3_frames(&pattern(scr::PLAIN_SIZES[0])));
    assert_eq!(identify(&pattern(scr::PLAIN_SIZES[0])), Kind::Scr);
    assert_eq!(identify(&pattern(49_179)), Kind::Sna);
    // The first two bytes are the length of the tape's one block, which ends with its checksum.
    let mut tap = pattern(2 + 0xFBFF - 1);
    tap.push(checksum(&tap[2..]));
    assert_eq!(identify(&tap), Kind::Tap);
}
