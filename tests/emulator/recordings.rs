//! WAV files as recorders really write them.

use crate::making::{tagged, words};
use crate::support::Desk;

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
