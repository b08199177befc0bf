//! Compressed recordings, whole and damaged. `tests/recordings` has the files.

use std::cell::RefCell;
use std::io::{self, Read, Seek};

use fastrand::Rng;
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::decode;
use crate::formats::tape::Tape;
use crate::formats::tape::wav::{Observer, read_compressed};
use crate::machine::tape::CLOCK_HZ;

const FLAC: &[u8] = include_bytes!("../../../tests/recordings/hello.flac");
const MP3: &[u8] = include_bytes!("../../../tests/recordings/hello.mp3");
const VORBIS: &[u8] = include_bytes!("../../../tests/recordings/hello.ogg");
const OGG_FLAC: &[u8] = include_bytes!("../../../tests/recordings/hello.oga");
const ALL: [&[u8]; 4] = [FLAC, MP3, VORBIS, OGG_FLAC];

fn read_observed(file: &[u8], observer: Observer) -> io::Result<Tape> {
    read_compressed(file, Some(decode), CLOCK_HZ, observer)
}

fn read(file: &[u8]) -> io::Result<Tape> {
    read_observed(file, &|_| Ok(()))
}

fn block_count(file: &[u8]) -> usize {
    read(file).unwrap().blocks().len()
}

fn find(bytes: &[u8], wanted: &[u8]) -> impl Iterator<Item = usize> {
    (0..bytes.len()).filter(move |&at| bytes[at..].starts_with(wanted))
}

/// Gives each Ogg page the CRC of what it now holds, so that damage gets as far as the decoder.
fn mend_ogg_pages(file: &mut [u8]) {
    const CRC: std::ops::Range<usize> = 22..26;
    let starts: Vec<usize> = find(file, b"OggS\0").chain([file.len()]).collect();
    for bounds in starts.windows(2) {
        let page = &mut file[bounds[0]..bounds[1]];
        if page.len() >= CRC.end {
            page[CRC].fill(0);
            let mut crc = Crc32::new(0);
            crc.process_buf_bytes(page);
            page[CRC].copy_from_slice(&crc.crc().to_le_bytes());
        }
    }
}

#[test]
fn a_corrupt_recording_gives_a_tape_or_one_line_of_error() {
    let mut random = Rng::with_seed(2068);
    let (mut tapes, mut errors) = (0, 0);
    for original in ALL.into_iter().cycle().take(400) {
        let mut file = original.to_vec();
        // The headers are a small part of the file, but have most of the fields that can go wrong.
        let reach = [100, 4000, file.len()][random.usize(..3)];
        for _ in 0..random.usize(1..8) {
            file[random.usize(..reach)] = [0, 0xFF, random.u8(..)][random.usize(..3)];
        }
        if random.bool() {
            file.truncate(random.usize(..file.len()));
        }
        mend_ogg_pages(&mut file);
        match read(&file) {
            Ok(_) => tapes += 1,
            Err(error) => {
                let text = error.to_string();
                assert!(text.starts_with("it") && !text.contains('\n'), "{text}");
                errors += 1;
            }
        }
    }
    assert!(tapes > 100 && errors > 50, "{tapes} and {errors}");
}

#[test]
fn vorbis_codebooks_cannot_ask_for_gigabytes() {
    const MOST_DIMENSIONS_AND_ENTRIES: &[u8] = b"BCV\x20\x00\x00\x00\x02";
    let mut file = VORBIS.to_vec();
    let first = find(&file, b"BCV").next().unwrap();
    let claims = MOST_DIMENSIONS_AND_ENTRIES.repeat(3);
    assert!(!super::vorbis_guard::claims_huge_codebooks(&file));
    file.splice(first..first, claims);
    assert!(super::vorbis_guard::claims_huge_codebooks(&file));
}

#[test]
fn files_that_are_joined_end_to_end_are_all_read() {
    for file in [MP3, VORBIS, OGG_FLAC] {
        assert_eq!(block_count(&file.repeat(2)), 4);
    }
    assert_eq!(block_count(&[VORBIS, OGG_FLAC].concat()), 4);
}

#[test]
fn progress_rises_to_the_end_and_can_cancel_the_decoding() {
    for file in ALL {
        let seen = RefCell::new(Vec::new());
        read_observed(file, &|progress| {
            seen.borrow_mut().push((progress.attempt, progress.percent));
            Ok(())
        })
        .unwrap();
        let seen = seen.into_inner();
        assert!(
            seen.is_sorted() && seen[0] < (0, 25) && matches!(seen[..], [.., (_, 100)]),
            "{seen:?}"
        );

        let stopped = read_observed(file, &|progress| {
            assert!(progress.percent < 25);
            Err(io::Error::other("stopped"))
        });
        assert_eq!(stopped.err().unwrap().to_string(), "stopped");
    }
}

#[test]
fn a_long_sound_goes_into_a_file_and_fails_at_the_limit() {
    const FRAMES: usize = 1 << 16;
    let planes = [0.5, -0.25].map(|level| vec![level; FRAMES]);
    let mut sound = super::Sound::new();
    while sound.size <= super::MOST_IN_MEMORY as u64 {
        sound.append(&planes, 8000).unwrap();
    }
    assert!(sound.samples.is_rolled());
    let mut bytes = Vec::new();
    sound.samples.rewind().unwrap();
    sound.samples.read_to_end(&mut bytes).unwrap();
    assert!(bytes == [0, 0x40, 0, 0xE0].repeat(sound.size as usize / 4));

    sound.size = super::MAX_SIZE;
    let error = sound.append(&planes, 8000).unwrap_err().to_string();
    assert!(error.contains("limit of 4 GB"), "{error}");
}
