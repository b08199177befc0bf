//! A tape's blocks in words, each with its time.

use crate::formats::tape::header::{CHARACTERS, CODE, Header, NUMBERS, PROGRAM};
use crate::formats::tape::{Offset, tones};
use crate::machine::scld::{DISPLAY_FILE, DISPLAY_FILE_SIZE};
use crate::machine::tape::{Block, Segment, checksum};

pub fn minutes(t_states: u64, clock_hz: u32) -> String {
    Offset::Second(t_states / u64::from(clock_hz)).to_string()
}

/// A block, or some other signal, on a tape.
pub struct TapeEntry {
    pub segment: usize,
    /// Blocks are counted from 1.
    pub number: Option<usize>,
    pub text: String,
}

pub struct TapeIndex {
    pub entries: Vec<TapeEntry>,
    /// The T-state at which each segment starts, and then the tape's length.
    pub times: Vec<u64>,
}

impl TapeIndex {
    pub fn of(segments: &[Segment]) -> Self {
        let (mut entries, mut times, mut numbers) = (Vec::new(), vec![0], 1..);
        for (index, segment) in segments.iter().enumerate() {
            times.push(times[index] + segment.length());
            let (number, text) = match segment.block() {
                Some(block) => {
                    let next = segments[index + 1..].iter().find_map(Segment::block);
                    (numbers.next(), describe_block(segment, block, next))
                }
                None if tones::has_signal(segment) => (
                    None,
                    format!("{} pulses that the ROM cannot read", segment.pulse_count()),
                ),
                None => continue,
            };
            entries.push(TapeEntry {
                segment: index,
                number,
                text,
            });
        }
        Self { entries, times }
    }

    pub fn length(&self) -> u64 {
        self.times[self.times.len() - 1]
    }
}

fn describe_block(segment: &Segment, block: &Block, next: Option<&Block>) -> String {
    let Some(header) = Header::before(block, next) else {
        let speed = if segment.is_turbo() {
            ", at a speed of its own"
        } else {
            ""
        };
        let soundness = if checksum(block) == 0 {
            ""
        } else {
            ", bad checksum"
        };
        return format!(
            "data, flag {}, {} bytes{speed}{soundness}",
            block[0],
            block.len().saturating_sub(2)
        );
    };
    let (name, length) = (header.name(), header.length);
    let letter = char::from(b'`' + (header.start >> 8) as u8 % 32);
    let is_screen = (header.start, length.into()) == (DISPLAY_FILE, DISPLAY_FILE_SIZE);
    match (header.kind, header.start_line()) {
        (PROGRAM, Some(line)) => format!("Program: \"{name}\" LINE {line}, {length} bytes"),
        (PROGRAM, None) => format!("Program: \"{name}\", {length} bytes"),
        (NUMBERS, _) => format!("Number array: \"{name}\" DATA {letter}(), {length} bytes"),
        (CHARACTERS, _) => format!("Character array: \"{name}\" DATA {letter}$(), {length} bytes"),
        (CODE, _) if is_screen => {
            format!("Bytes: \"{name}\" SCREEN$ (CODE {},{length})", header.start)
        }
        (CODE, _) => format!("Bytes: \"{name}\" CODE {},{length}", header.start),
        (kind, _) => format!("header of the unknown type {kind}: \"{name}\", {length} bytes"),
    }
}
