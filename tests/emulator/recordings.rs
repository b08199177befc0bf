//! WAV files as recorders really write them, and compressed recordings as they are published.

use crate::making::{code_file, gzip, tagged, words, zip};
use crate::support::{Desk, in_project};

const INTEGERS: u16 = 1;
const FLOATS: u16 = 3;
const MU_LAW: u16 = 7;
const EXTENSIBLE: u16 = 0xFFFE;

/// A desk with `hello.tap`, and whether each sample of its recording at 11,025 Hz is high.
fn desk_and_levels() -> (Desk, Vec<bool>) {
    let desk = Desk::new();
    desk.make_tape("hello", "10 PRINT \"hello\"\n");
    let clean = desk.convert("hello.tap", "clean.wav");
    let samples = clean[44..].as_chunks().0.iter().step_by(4);
    (
        desk,
        samples
            .map(|&sample| i16::from_le_bytes(sample) > 0)
            .collect(),
    )
}

/// The bytes in a second are left at 0, since some writers get them wrong.
fn format(tag: u16, channels: u16, bytes: u16, bits: u16, more: &[u16]) -> Vec<u8> {
    let fields = [tag, channels, 11_025, 0, 0, 0, channels * bytes, bits];
    tagged(b"fmt ", &[&words(&fields), &words(more)])
}

fn samples(levels: &[bool], low: &[u8], high: &[u8]) -> Vec<u8> {
    levels
        .iter()
        .flat_map(|&level| if level { high } else { low })
        .copied()
        .collect()
}

#[track_caller]
fn assert_reads(desk: &Desk, chunks: &[&[u8]]) {
    desk.write("in.wav", tagged(b"RIFF", &[b"WAVE", &chunks.concat()]));
    assert_eq!(desk.convert("in.wav", "again.tap"), desk.read("hello.tap"));
}

#[test]
fn every_kind_of_plain_sample_is_read() {
    let (desk, levels) = desk_and_levels();
    let extensible = |bits: u16, kind: u16| [22, bits, 0, 0, kind, 0, 0, 0, 0, 0, 0, 0];
    let cases: [(Vec<u8>, &[u8], &[u8]); 8] = [
        (format(INTEGERS, 1, 1, 8, &[]), &[100], &[156]),
        (format(INTEGERS, 1, 2, 12, &[0, 0]), &[0, 0xC0], &[0, 0x40]),
        (
            format(INTEGERS, 1, 3, 24, &[]),
            &[0xF0, 0xFF, 0xFF],
            &[0x10, 0, 0],
        ),
        (
            format(INTEGERS, 1, 4, 24, &[]),
            &[0, 0, 0xC0, 0],
            &[0, 0, 0x40, 0],
        ),
        (
            format(EXTENSIBLE, 1, 4, 32, &extensible(24, INTEGERS)),
            &[0, 0, 0, 0xC0],
            &[0, 0, 0, 0x40],
        ),
        (
            format(EXTENSIBLE, 1, 4, 32, &extensible(32, FLOATS)),
            &(-0.5_f32).to_le_bytes(),
            &0.5_f32.to_le_bytes(),
        ),
        (
            format(FLOATS, 1, 8, 64, &[0]),
            &(-0.5_f64).to_le_bytes(),
            &0.5_f64.to_le_bytes(),
        ),
        (
            format(INTEGERS, 5, 1, 8, &[]),
            &[9, 9, 9, 100, 9],
            &[9, 9, 9, 156, 9],
        ),
    ];
    for (format, low, high) in cases {
        assert_reads(
            &desk,
            &[&format, &tagged(b"data", &[&samples(&levels, low, high)])],
        );
    }
}

#[test]
fn odd_chunks_and_wrong_lengths_do_not_matter() {
    let (desk, levels) = desk_and_levels();
    let format = format(INTEGERS, 1, 2, 16, &[]);
    let sound = samples(&levels, &[0, 0xC0], &[0, 0x40]);
    let (data, odd) = (tagged(b"data", &[&sound]), tagged(b"LIST", &[b"odd"]));
    assert_reads(
        &desk,
        &[&odd, &[0], &format, &tagged(b"fact", &[&[0; 8]]), &data],
    );
    assert_reads(&desk, &[&format, &odd, &data, &odd]);
    for length in [0, 0x7FFF_FFFF, u32::MAX] {
        assert_reads(
            &desk,
            &[&format, b"data", &length.to_le_bytes(), &sound, &[0]],
        );
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    let desk = Desk::new();
    let data = tagged(b"data", &[&[0; 8]]);
    let mut no_rate = format(INTEGERS, 1, 1, 8, &[]);
    no_rate[12..14].fill(0);
    for (chunks, cause) in [
        (
            [format(MU_LAW, 1, 1, 8, &[]), data.clone()],
            "save it as plain PCM",
        ),
        ([format(INTEGERS, 0, 1, 8, &[]), data.clone()], "0 channels"),
        ([no_rate, data.clone()], "sample rate is 0"),
        ([data, Vec::new()], "no format"),
        ([format(INTEGERS, 1, 1, 8, &[]), Vec::new()], "cut short"),
    ] {
        desk.write("in.wav", tagged(b"RIFF", &[b"WAVE", &chunks.concat()]));
        desk.ts2068(&["info", "in.wav"])
            .said_once(2, &["in.wav", cause]);
    }
}

const COMPRESSED: [(&str, &str); 4] = [
    ("flac", "a FLAC recording"),
    ("mp3", "an MP3 recording"),
    ("ogg", "an Ogg Vorbis recording"),
    ("oga", "an Ogg FLAC recording"),
];

fn hello_as(extension: &str) -> Vec<u8> {
    std::fs::read(in_project(&format!("tests/recordings/hello.{extension}"))).unwrap()
}

/// An ID3v2 tag of 2 MB, which starts with sound of its own that must be passed over.
fn id3_tag() -> Vec<u8> {
    let mut tag = [b"ID3\x04\0\0\x01\0\0\0", &hello_as("mp3")[..]].concat();
    tag.resize(10 + (1 << 21), 0);
    tag
}

#[test]
fn a_compressed_recording_works_wherever_a_wav_does() {
    let desk = Desk::new();
    let tap = desk.make_tape("hello", "10 PRINT \"hello\"\n");
    for (extension, name) in COMPRESSED {
        let file = hello_as(extension);
        let id3v1 = [&b"TAG"[..], &[b' '; 125]].concat();
        let tagged = [id3_tag(), file.clone(), id3v1].concat();
        for bytes in [gzip(&file), zip(&[("side a", &tagged)]), tagged, file] {
            desk.write("in", bytes);
            let description = desk.ts2068(&["info", "in"]).succeeded();
            assert!(description.contains(name), "{description}");
            assert_eq!(desk.convert("in", "again.tap"), tap, "{name}");
        }
        let listing = desk.ts2068(&["list", "in"]).succeeded();
        assert!(listing.contains("PRINT \"hello\""), "{listing}");
        desk.run(&["in"], "until \"0 OK\"\nexpect \"hello\"")
            .succeeded();
        desk.run(&["hello.tap", "--wav", "in"], "wait 1")
            .said_once(2, &["would overwrite a program"]);
    }
}

#[test]
fn a_cut_or_damaged_recording_gives_what_it_still_holds() {
    let desk = Desk::new();
    let tap = desk.make_tape("hello", "10 PRINT \"hello\"\n");
    for (extension, _) in COMPRESSED {
        // An Ogg page is lost as a whole, and these files have only a page or two of sound.
        let copies = if extension.starts_with("og") { 2 } else { 1 };
        let file = hello_as(extension).repeat(copies);
        let late = file.len() * 9 / 10;
        let mut holed = file.clone();
        holed[late..][..200].fill(0x55);
        for bytes in [&file[..late], &holed] {
            desk.write("in", bytes);
            let outcome = desk.ts2068(&["convert", "in", "part.tap"]);
            assert_eq!(outcome.status, 0, "{extension}: {outcome:?}");
            assert_eq!(desk.read("part.tap")[..21], tap[..21], "{extension}");
        }
        desk.write("in", [&id3_tag(), &file[..30]].concat());
        desk.ts2068(&["info", "in"])
            .said_once(2, &["in", "cut short or damaged"]);
    }
}

#[test]
fn opus_is_refused_by_name() {
    let desk = Desk::new();
    let opus = hello_as("opus");
    for bytes in [zip(&[("a.ogg", &opus)]), opus] {
        desk.write("in", bytes);
        desk.ts2068(&["info", "in"])
            .said_once(2, &["in", "Opus", "FLAC or WAV"]);
    }
}

#[test]
fn a_recording_in_a_zip_is_checked_against_its_checksum() {
    const CRC: usize = 16;
    let desk = Desk::new();
    let mut archive = zip(&[("a.mp3", &hello_as("mp3"))]);
    let listed = archive.windows(4).position(|tag| tag == b"PK\x01\x02");
    archive[listed.unwrap() + CRC] ^= 1;
    desk.write("in", archive);
    desk.ts2068(&["info", "in"])
        .said_once(2, &["a.mp3", "checksum"]);
}

/// A desk with `whole.tap`, which has two files, and the 8-bit samples of its recording at 11,025 Hz.
/// Its blocks end at about 5.1, 8.3, 14.4 and 17.7 seconds.
fn desk_and_two_files() -> (Desk, Vec<i8>) {
    let desk = Desk::new();
    let bytes: Vec<u8> = (0..50).collect();
    let files = [code_file(40000, &bytes[..20]), code_file(50000, &bytes)];
    desk.write("whole.tap", files.concat());
    let clean = desk.convert("whole.tap", "clean.wav");
    let samples = clean[44..].as_chunks::<2>().0.iter().step_by(4);
    (desk, samples.map(|&[_, high]| high as i8).collect())
}

#[test]
fn each_block_is_taken_from_the_channel_that_has_it_whole() {
    let (desk, sound) = desk_and_two_files();
    let cases: [[&[(f32, f32)]; 2]; 5] = [
        [&[(8.15, 8.17)], &[]],
        [
            &[(5.0, 5.02), (17.4, 17.42)],
            &[(8.15, 8.17), (14.3, 14.32)],
        ],
        // The louder channel lacks a whole file, and shows no damage.
        [&[(8.9, 99.0)], &[]],
        [&[(0.0, 8.9)], &[(8.9, 99.0)]],
        [&[(5.5, 8.9)], &[(17.4, 17.42)]],
    ];
    for [loud, quiet] in cases {
        let frame = |(at, &sample): (usize, &i8)| {
            let heard = |dropouts: &[(f32, f32)], sample: i8| {
                let is_lost = |&(start, end): &_| (start..end).contains(&(at as f32 / 11_025.0));
                if dropouts.iter().any(is_lost) {
                    128
                } else {
                    sample as u8 ^ 128
                }
            };
            [heard(quiet, sample / -4), heard(loud, sample)]
        };
        let frames: Vec<u8> = sound.iter().enumerate().flat_map(frame).collect();
        let chunks = [format(INTEGERS, 2, 1, 8, &[]), tagged(b"data", &[&frames])];
        desk.write("in.wav", tagged(b"RIFF", &[b"WAVE", &chunks.concat()]));
        assert_eq!(
            desk.convert("in.wav", "a.tap"),
            desk.read("whole.tap"),
            "{loud:?}"
        );
        desk.run(
            &["in.wav", "--real-tape"],
            "until \"0 OK\"\nexpect-memory 50049 49",
        )
        .succeeded();
        desk.write("in.flac", stereo_flac(&frames));
        assert_eq!(
            desk.convert("in.flac", "a.tap"),
            desk.read("whole.tap"),
            "{loud:?}"
        );
    }
}

/// Frames of two unsigned bytes at 11,025 Hz as a FLAC file, with nothing packed.
fn stereo_flac(frames: &[u8]) -> Vec<u8> {
    const BLOCK_SIZE: usize = 4096;
    let crc = |bytes: &[u8], polynomial: u16| {
        let shift = |crc: u16, _| (crc << 1) ^ (polynomial * (crc >> 15));
        let add = |crc: u16, &byte: &u8| (0..8).fold(crc ^ (u16::from(byte) << 8), shift);
        bytes.iter().fold(0, add).to_be_bytes()
    };
    let format = (11_025_u64 << 44 | 1 << 41 | 7 << 36).to_be_bytes();
    let mut file = [
        b"fLaC\x80\0\0\x22\x10\0\x10\0\0\0\0\0\0\0",
        &format[..],
        &[0; 16],
    ]
    .concat();
    for (number, block) in frames
        .as_chunks::<{ 2 * BLOCK_SIZE }>()
        .0
        .iter()
        .enumerate()
    {
        let mut frame = vec![0xFF, 0xF8, 0xC0, 0x12, number as u8];
        frame.push(crc(&frame, 0x0700)[0]);
        for channel in 0..2 {
            frame.push(2);
            frame.extend(
                block[channel..]
                    .iter()
                    .step_by(2)
                    .map(|sample| sample ^ 128),
            );
        }
        file.extend([&frame[..], &crc(&frame, 0x8005)].concat());
    }
    file
}

#[test]
fn two_programs_on_the_two_channels_of_a_recording_are_both_kept() {
    let desk = Desk::new();
    let [(left_tap, left), (right_tap, right)] = ["aaaa", "bbbb"].map(|name| {
        let tap = desk.make_tape(name, &format!("10 PRINT \"{name}\"\n"));
        desk.convert(&format!("{name}.tap"), "mono.wav");
        let mono = hound::WavReader::open(desk.path("mono.wav")).unwrap();
        (
            tap,
            mono.into_samples::<i16>().flatten().collect::<Vec<_>>(),
        )
    });
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: 44_100,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut stereo = hound::WavWriter::create(desk.path("both.wav"), spec).unwrap();
    for (left, right) in left.into_iter().zip(right) {
        stereo.write_sample(left).unwrap();
        stereo.write_sample(right / 2).unwrap();
    }
    stereo.finalize().unwrap();
    assert_eq!(
        desk.convert("both.wav", "both.tap"),
        [left_tap, right_tap].concat()
    );
}
