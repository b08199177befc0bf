use std::io::Cursor;

use fastrand::Rng;

use super::header::{Header, program_blocks};
use super::*;
use crate::formats::compressed::deflate;
use crate::formats::reader::{bits, word_bytes};
use crate::machine::tape::{CLOCK_HZ, Encoding, MILLISECOND};

const DATA: &[u8] = b"\x10\xE8\x03\x03\0\xFF\x07\xF8";

fn sample() -> Vec<u8> {
    tap::write(&program_blocks(b"demo", Some(10), &[1, 2, 3], &[])).unwrap()
}

fn random_blocks(random: &mut Rng) -> Vec<Block> {
    let mut file = |_| {
        let program: Vec<u8> = (0..random.usize(1..80)).map(|_| random.u8(..)).collect();
        program_blocks(b"random", None, &program, &[])
    };
    (0..2).flat_map(&mut file).collect()
}

fn try_tzx(blocks: &[&[u8]]) -> Result<Tape, Damage> {
    let file = [tzx::SIGNATURE, &[1, 20], &blocks.concat()].concat();
    tzx::read(&file, CLOCK_HZ)
}

fn read_tzx(blocks: &[&[u8]]) -> Tape {
    try_tzx(blocks).unwrap()
}

/// The signal's lengths, negative while it is low, without the pause that ends every tape.
fn signal(tape: &Tape) -> Vec<i64> {
    let pulses = tape
        .segments
        .iter()
        .flat_map(Segment::pulses)
        .filter(|pulse| pulse.length < MILLISECOND);
    pulses
        .map(|pulse| i64::from(pulse.length) * if pulse.is_high { 1 } else { -1 })
        .collect()
}

fn assert_holds(tape: &Tape, blocks: &[Block]) {
    assert_eq!((&tape.blocks()[..], &tape.damage[..]), (blocks, &[][..]));
}

#[test]
fn a_program_is_written_as_a_header_and_its_data() {
    assert_eq!(
        sample(),
        b"\x13\0\0\0demo      \x03\0\x0A\0\x03\0\x09\x05\0\xFF\x01\x02\x03\xFF"
    );
    let blocks = tap::read(&sample(), CLOCK_HZ).unwrap().blocks();
    let header = Header::from_block(&blocks[0]).unwrap();
    assert_eq!(
        (header.name(), header.start_line()),
        ("demo".to_string(), Some(10))
    );
    assert!(header.accepts(&blocks[1]));
}

#[test]
fn empty_blocks_and_padding_are_passed_over() {
    for padding in [0, 0x1A] {
        let tape = tap::read(&[&[0, 0], &sample()[..], &[padding; 5]].concat(), CLOCK_HZ).unwrap();
        assert_eq!((tape.blocks().len(), tape.damage), (2, vec![]));
    }
}

#[test]
fn damage_is_named_by_block_and_byte() {
    let mut flipped = sample();
    flipped[25] ^= 1;
    assert_eq!(
        tap::read(&flipped, CLOCK_HZ).unwrap().damage[0].to_string(),
        "block 2 at byte 21 has a bad checksum"
    );
    assert_eq!(
        tap::read(&sample()[..22], CLOCK_HZ).unwrap().damage[0].fault,
        Fault::NoLength
    );
    assert_eq!(
        read_tzx(&[DATA, &DATA[..6]]).damage[0].to_string(),
        "block 2 at byte 18 is cut short: the file ends 2 of its 3 bytes early"
    );
}

#[test]
fn blocks_come_back_from_every_format() {
    let random = &mut Rng::with_seed(2068);
    for _ in 0..5 {
        let blocks = random_blocks(random);
        let segments = Tape::of_blocks(blocks.clone()).segments;
        let pulses = || {
            segments
                .iter()
                .flat_map(Segment::pulses)
                .map(|pulse| pulse.length)
        };
        assert_holds(
            &tap::read(&tap::write(&blocks).unwrap(), CLOCK_HZ).unwrap(),
            &blocks,
        );
        assert_holds(
            &tzx::read(&tzx::write(&segments, CLOCK_HZ).unwrap(), CLOCK_HZ).unwrap(),
            &blocks,
        );
        assert_holds(
            &wav::read(Cursor::new(wav::write(&segments, CLOCK_HZ).unwrap())).unwrap(),
            &blocks,
        );

        let samples: Vec<u8> = pulses()
            .flat_map(|length| [&[0][..], &(length / 80).to_le_bytes()].concat())
            .collect();
        let version_1 = [csw::SIGNATURE, b"\x01\x01\x44\xAC\x01\0\0\0\0", &samples].concat();
        let version_2 = [
            csw::SIGNATURE,
            b"\x02\0\x44\xAC\0\0\0\0\0\0\x02\x01\x01",
            &[0; 17],
            &deflate(&samples),
        ]
        .concat();
        assert_holds(&csw::read(&version_1, CLOCK_HZ).unwrap(), &blocks);
        assert_holds(&csw::read(&version_2, CLOCK_HZ).unwrap(), &blocks);

        let tagged =
            |tag: &[u8], body: &[u8]| [tag, &(body.len() as u32).to_le_bytes(), body].concat();
        let in_pzx = |block: &Block| {
            let count = (8 * block.len() as u32) | 1 << 31;
            let data = [
                &count.to_le_bytes()[..],
                &word_bytes(&[945, 0x0202, 855, 855, 1710, 1710]),
                block,
            ]
            .concat();
            [
                tagged(b"PULS", &word_bytes(&[0x8000 | 3223, 2168, 667, 735])),
                tagged(b"DATA", &data),
                tagged(b"PAUS", &[0, 0, 9, 0]),
            ]
            .concat()
        };
        let file = [
            tagged(b"PZXT", b"\x01\0Title"),
            blocks.iter().flat_map(in_pzx).collect(),
        ]
        .concat();
        assert_holds(&pzx::read(&file, CLOCK_HZ).unwrap(), &blocks);
    }
}

#[test]
fn a_worn_signal_still_gives_its_blocks() {
    let random = &mut Rng::with_seed(1983);
    for _ in 0..20 {
        let blocks = random_blocks(random);
        let (speed, lopsidedness) = (0.93 + random.f64() * 0.14, random.i32(-200..200));
        let mut builder = TapeBuilder::new(CLOCK_HZ);
        for (index, pulse) in Tape::of_blocks(blocks.clone())
            .segments
            .iter()
            .flat_map(Segment::pulses)
            .enumerate()
        {
            let error = random.i32(-90..90)
                + if pulse.is_high {
                    lopsidedness
                } else {
                    -lopsidedness
                };
            if index == 5000 {
                // A click in the pilot tone.
                [900, 150]
                    .into_iter()
                    .for_each(|length| builder.pulse(length));
            }
            builder.is_high = pulse.is_high;
            builder.pulse((f64::from(pulse.length) * speed + f64::from(error)) as u32);
        }
        assert_holds(&builder.finish().unwrap(), &blocks);
    }
}

#[test]
fn tzx_blocks_make_the_signal_that_they_describe() {
    let cases: [(&[u8], &[i64]); 6] = [
        (b"\x12\x64\0\x03\0\x13\x02\x05\0\x06\0", &[-100, 100, -100, 5, -6]),
        (b"\x11\x09\0\x01\0\x02\0\x03\0\x04\0\x01\0\x02\0\0\x01\0\0\x80", &[-9, 1, -2, 4, -4, 3, -3]),
        (b"\x2B\x01\0\0\0\x01\x14\x03\0\x04\0\x01\0\0\x01\0\0\x80", &[4, -4]),
        (b"\x15\x0A\0\0\0\x06\x01\0\0\xCB", &[20, -20, 10, -10]),
        (b"\x18\x0C\0\0\0\0\0\x44\xAC\0\x01\x02\0\0\0\x01\x02", &[-80, 160]),
        // One pilot symbol twice, then the data symbols 1 and 0, of which 1 forces a high level.
        (b"\x19\x1F\0\0\0\0\0\x01\0\0\0\x01\x01\x02\0\0\0\x02\x02\0\x07\0\0\x02\0\0\x03\0\0\0\x03\x04\0\x05\0\x80", &[-7, 11, -5, 3]),
    ];
    for (blocks, wanted) in cases {
        let tape = read_tzx(&[blocks]);
        assert_eq!(
            (&signal(&tape)[..], &tape.damage[..]),
            (wanted, &[][..]),
            "{blocks:?}"
        );
    }
}

#[test]
fn loops_jumps_and_calls_are_followed() {
    let pulse = |length: u8| [0x13, 1, length, 0];
    let looped = read_tzx(&[
        b"\x25\x24\x03\0",
        &pulse(1),
        b"\x25\x23\x02\0",
        &pulse(9),
        &pulse(2),
    ]);
    assert_eq!(signal(&looped), [-1, 1, -1, 2]);
    let called = read_tzx(&[
        b"\x26\x02\0\x05\0\x03\0",
        &pulse(3),
        b"\x23\x05\0",
        &pulse(2),
        b"\x27",
        &pulse(1),
        b"\x27",
    ]);
    assert_eq!(signal(&called), [-1, 2, -3]);
    for endless in [&b"\x23\0\0"[..], b"\x23\xFF\xFF"] {
        assert_eq!(read_tzx(&[DATA, endless]).damage[0].fault, Fault::Endless);
    }
    let calls_itself = try_tzx(&[DATA, b"\x26\x01\0\0\0"]).err().unwrap();
    assert!(matches!(calls_itself.fault, Fault::OverLimit(_)));
}

#[test]
fn notes_and_unknown_blocks_do_not_hide_the_data() {
    let tape = read_tzx(&[
        b"\x32\x05\0\x01\0\x02hi",
        DATA,
        b"\x20\0\0\x21\x01g\x22\x4B\x01\0\0\0x",
        DATA,
    ]);
    assert_eq!(
        (tape.blocks().len(), &tape.notes[..]),
        (2, &["hi".to_string(), "g".to_string()][..])
    );
    assert_eq!(tape.damage[0].fault, Fault::UnknownType(0x4B));
}

#[test]
fn a_standard_block_is_found_in_a_tone_and_bare_data() {
    let tone = [
        &[0x12][..],
        &word_bytes(&[2168, 3223]),
        &[0x13, 2],
        &word_bytes(&[667, 735]),
    ]
    .concat();
    let data = [
        &[0x14][..],
        &word_bytes(&[855, 1710]),
        b"\x08\xE8\x03\x03\0\0\xFF\x07\xF8",
    ]
    .concat();
    assert_holds(&read_tzx(&[&tone, &data]), &[[0xFF, 7, 0xF8].into()]);
}

#[test]
fn a_signal_without_blocks_survives_as_a_direct_recording() {
    let mut builder = TapeBuilder::new(CLOCK_HZ);
    let lengths: Vec<u32> = [800; 300]
        .into_iter()
        .chain(bits(b"own", 24).map(|bit| if bit { 480 } else { 240 }))
        .collect();
    lengths.iter().for_each(|&length| builder.pulse(length));
    let tape = builder.finish().unwrap();
    assert_eq!(
        signal(&tzx::read(&tzx::write(&tape.segments, CLOCK_HZ).unwrap(), CLOCK_HZ).unwrap())
            [..lengths.len()],
        signal(&tape)
    );
}

#[test]
fn no_random_file_upsets_a_reader() {
    let mut random = Rng::with_seed(2068);
    let recording = wav::write(&[Segment::pause(9000, true)], CLOCK_HZ).unwrap();
    for _ in 0..600 {
        let byte = |_| {
            random
                .choice([
                    0, 0, 0, 1, 2, 0x10, 0x11, 0x13, 0x14, 0x15, 0x18, 0x19, 0x25, 0x27, 0x32, 0xFF,
                ])
                .unwrap()
        };
        let bytes: Vec<u8> = (0..60).map(byte).collect();
        assert!(tap::read(&bytes, CLOCK_HZ).unwrap().blocks().concat().len() <= bytes.len());
        assert!(
            try_tzx(&[&bytes])
                .unwrap_or_default()
                .blocks()
                .concat()
                .len()
                <= bytes.len()
        );
        assert!(
            csw::read(&[csw::SIGNATURE, &bytes].concat(), CLOCK_HZ)
                .unwrap_or_default()
                .blocks()
                .is_empty()
        );
        assert!(
            pzx::read(&[b"DATA\x3C\0\0\0", &bytes[..]].concat(), CLOCK_HZ)
                .unwrap()
                .blocks()
                .is_empty()
        );
        let mut spoilt = recording.clone();
        spoilt[random.usize(12..44)] = bytes[0];
        assert!(wav::read(Cursor::new(spoilt)).map_or(true, |tape| tape.blocks().is_empty()));
    }
}

fn pulses_of(segments: &[Segment]) -> impl Iterator<Item = u32> {
    segments
        .iter()
        .flat_map(Segment::pulses)
        .map(|pulse| pulse.length)
}

fn recorded(lengths: impl IntoIterator<Item = u32>) -> Tape {
    let mut builder = TapeBuilder::new(CLOCK_HZ);
    lengths.into_iter().for_each(|length| builder.pulse(length));
    builder.finish().unwrap()
}

fn encoding_in_tzx(tape: &Tape) -> Encoding {
    let again = tzx::read(&tzx::write(&tape.segments, CLOCK_HZ).unwrap(), CLOCK_HZ).unwrap();
    let encodings: Vec<Encoding> = again
        .segments
        .iter()
        .filter_map(decode::own_encoding)
        .collect();
    assert_eq!((again.blocks(), encodings.len()), (tape.blocks(), 1));
    encodings[0]
}

#[test]
fn a_turbo_block_keeps_its_bytes_and_timings_through_pulses_and_sound() {
    let random = &mut Rng::with_seed(555);
    for (pilot, bits) in [
        (2168, [555, 1110]),
        (2168, [700, 1400]),
        (2168, [426, 1278]),
        (1400, [400, 800]),
        (3000, [1200, 2400]),
    ] {
        // Neither a long run of zeros nor a checksum of the loader's own may upset the decoder.
        let bytes = (0..200).map(|at| if at % 100 < 40 { 0 } else { random.u8(..) });
        let block: Block = [0xFF].into_iter().chain(bytes).collect();
        let encoding = Encoding {
            pilot,
            pilots: 1000,
            sync: [667, 735],
            bits,
            bits_in_last_byte: 8,
        };
        let turbo = Segment::Encoded {
            block: block.clone(),
            encoding,
            starts_high: false,
        };
        let segments = [turbo, Segment::pause(100 * MILLISECOND, false)];

        let exact = recorded(pulses_of(&segments));
        assert_eq!(exact.blocks(), std::slice::from_ref(&block), "{bits:?}");
        assert_eq!(encoding_in_tzx(&exact), encoding);

        let heard = wav::read(Cursor::new(wav::write(&segments, CLOCK_HZ).unwrap())).unwrap();
        assert_eq!(heard.blocks(), [block], "{bits:?}");
        let measured = encoding_in_tzx(&heard).bits;
        assert!(
            (0..2).all(|bit| measured[bit].abs_diff(bits[bit]) < 20),
            "{measured:?}"
        );
    }
}

#[test]
fn what_cannot_be_decoded_is_no_block_and_stays_as_pulses() {
    let random = &mut Rng::with_seed(3);
    let three_lengths: Vec<u32> = (0..600)
        .flat_map(|_| [random.choice([400, 720, 1040]).unwrap(); 2])
        .collect();
    let pilot = [&[2160; 1000][..], &[640, 720]].concat();
    for lengths in [[pilot, three_lengths.clone()].concat(), three_lengths] {
        let tape = recorded(lengths.iter().copied());
        assert_holds(&tape, &[]);
        let again = tzx::read(&tzx::write(&tape.segments, CLOCK_HZ).unwrap(), CLOCK_HZ).unwrap();
        assert_eq!(signal(&again)[..lengths.len()], signal(&tape));
    }
}

#[test]
fn noise_is_no_signal() {
    let random = &mut Rng::with_seed(9);
    let hiss = recorded((0..20_000).map(|_| random.u32(100..2000)));
    assert!(!hiss.segments.iter().any(tones::has_signal));
}

#[test]
fn a_block_is_as_long_as_its_pulses() {
    for (block, bits_in_last_byte) in [(&[0xA5, 7, 0xF0][..], 3), (&[0x81], 8), (&[], 8)] {
        let encoding = Encoding {
            bits_in_last_byte,
            ..Encoding::STANDARD
        };
        let segment = [Segment::Encoded {
            block: block.into(),
            encoding,
            starts_high: true,
        }];
        assert_eq!(
            segment[0].length(),
            pulses_of(&segment).map(u64::from).sum::<u64>()
        );
    }
}
