//! Finding what to load from a tape: the chosen BASIC program or the first, or else its CODE files.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use anyhow::{Result, bail};

use crate::basic::tokens::{self, LOAD};
use crate::formats::archive_index::StartMethod;
use crate::formats::tape::header::{self, CODE, Header, PROGRAM};
use crate::formats::tape::{Tape, indexed_blocks};
use crate::machine::tape::{Block, Encoding, PULSES_PER_BYTE, Segment, TapePosition};

/// Each CODE file needs its own LOAD statement, and the typed line should stay short.
const MOST_CODE_FILES: usize = 8;

pub struct Program {
    pub segments: Vec<Segment>,
    /// The unchanged tape, and how many of its segments lie before the program and are skipped.
    pub whole: Vec<Segment>,
    pub wound: usize,
    /// The segment of the first header that is to be loaded.
    pub header: usize,
    /// How many files LOAD ""CODE is to take. With none, LOAD "" takes a program.
    pub code_files: usize,
    /// Whether RUN is typed after the LOAD.
    pub needs_run: bool,
    /// Where the head is once all of that is in memory. The ROM does not wait for spare bytes.
    pub loaded_at: TapePosition,
    /// How many segments at the end are the user's files.
    pub recorded: usize,
    pub warning: Option<String>,
}

/// A header, and where it is on the tape.
pub struct TapeFile {
    pub header: Header,
    /// The header's number among the tape's blocks, from 1.
    number: usize,
    segment: usize,
    /// The index of the file's data block, if the ROM would accept that block.
    sound_data: Option<usize>,
}

impl TapeFile {
    pub fn all_on(tape: &Tape) -> Vec<Self> {
        let blocks: Vec<_> = indexed_blocks(&tape.segments).collect();
        let file = |(&(segment, block), number): (&(usize, &Block), usize)| {
            let header = Header::before(block, blocks.get(number).map(|&(_, next)| next))?;
            let data = blocks.get(number).filter(|(_, data)| header.accepts(data));
            Some(Self {
                header,
                number,
                segment,
                sound_data: data.map(|&(index, _)| index),
            })
        };
        blocks.iter().zip(1..).filter_map(file).collect()
    }
}

/// The types of file that each `LOAD ""` in a program asks for, in order.
fn nameless_loads(program: &[u8]) -> VecDeque<RangeInclusive<u8>> {
    let kinds = |bytes: &[u8]| match *bytes {
        [LOAD, b'"', b'"', tokens::CODE | tokens::SCREEN] => Some(CODE..=CODE),
        [LOAD, b'"', b'"', tokens::DATA] => Some(PROGRAM + 1..=CODE - 1),
        [LOAD, b'"', b'"', _] => Some(PROGRAM..=PROGRAM),
        _ => None,
    };
    program.windows(4).filter_map(kinds).collect()
}

/// The first file in `blocks`, and those after it that it takes in turn: one for each `LOAD ""` in a
/// program, and any block with no header that follows one of these.
pub fn with_its_parts(blocks: &[Block]) -> Vec<Block> {
    let (mut parts, mut wanted, mut is_part) = (Vec::new(), VecDeque::new(), true);
    for file in header::files(blocks) {
        if let Some(header) = Header::from_block(&file[0]) {
            let is_wanted = |kinds: &mut RangeInclusive<u8>| kinds.contains(&header.kind);
            is_part = parts.is_empty() || wanted.pop_front_if(is_wanted).is_some();
            if let (true, PROGRAM, Some(data)) = (is_part, header.kind, file.get(1)) {
                wanted = nameless_loads(data);
            }
        }
        if is_part {
            parts.extend_from_slice(file);
        }
    }
    parts
}

/// Describes a tape's first damaged block, and counts the others.
pub fn damage_in(tape: &Tape) -> Option<String> {
    let first = tape.damage.first()?;
    Some(match tape.damage.len() {
        1 => first.to_string(),
        count => format!("{first}; {count} blocks are damaged in all"),
    })
}

impl Program {
    /// `chosen` is the segment at which the program starts. A program that was saved with no start
    /// line is made to start from its first line.
    pub fn on(tape: Tape, chosen: Option<usize>) -> Result<Self> {
        Self::started_by(None, tape, chosen)
    }

    /// With a `method`, just that is typed, and the tape is left as it is.
    pub fn started_by(
        method: Option<StartMethod>,
        mut tape: Tape,
        chosen: Option<usize>,
    ) -> Result<Self> {
        let files = TapeFile::all_on(&tape);
        let is_wanted = |file: &&TapeFile| chosen.is_none_or(|segment| file.segment == segment);
        let of_kind = |kind: u8| files.iter().filter(move |file| file.header.kind == kind);
        let has = |kind: u8| of_kind(kind).next().is_some();
        let wants_code = method == Some(StartMethod::LoadCode) && has(CODE);
        let kind = if has(PROGRAM) && !wants_code {
            PROGRAM
        } else {
            CODE
        };
        let damage = damage_in(&tape);
        let Some((first, file)) = of_kind(kind).next().zip(
            of_kind(kind)
                .filter(is_wanted)
                .find(|file| file.sound_data.is_some()),
        ) else {
            match (damage, of_kind(kind).next()) {
                (Some(damage), _) => bail!("no program can be loaded: {damage}"),
                (None, Some(file)) => bail!(
                    "no program can be loaded: the header in block {} lacks its data",
                    file.number
                ),
                (None, None) => bail!("no block can be made out on the tape"),
            }
        };
        let whole = tape.segments.clone();
        if kind == PROGRAM && method.is_none() && file.header.start_line().is_none() {
            let block = Header {
                start: 0,
                ..file.header.clone()
            }
            .to_block();
            // The new header must end on the same level as the old, or the edge after its last pulse is lost.
            let starts_high = !tape.segments[file.segment].is_followed_by_high();
            let encoding = Encoding::standard_for(&block);
            tape.segments[file.segment] = Segment::Encoded {
                block,
                encoding,
                starts_high,
            };
        }

        let most = if kind == CODE && !wants_code {
            MOST_CODE_FILES
        } else {
            1
        };
        let wanted = of_kind(kind)
            .skip_while(|earlier| earlier.number < file.number)
            .take(most);
        let ends: Vec<_> = wanted
            .map_while(|file| Some((file.sound_data?, file.header.block_size())))
            .collect();
        let (last, size) = ends[ends.len() - 1];
        let data = &tape.segments[last];
        let pulse = data
            .pulse_count()
            .min(data.pulses_before_data() + PULSES_PER_BYTE * size);
        // LOAD would stop with an error at an earlier file that is broken, and take one that is not.
        let is_wound = first.number < file.number;
        let start = if is_wound { file.segment } else { 0 };
        let winding = (is_wound && chosen.is_none()).then(|| {
            format!(
                "the first program that can be loaded is at block {}",
                file.number
            )
        });
        let faults: Vec<String> = damage.into_iter().chain(winding).collect();
        Ok(Self {
            segments: tape.segments.split_off(start),
            whole,
            wound: start,
            header: file.segment - start,
            code_files: if kind == CODE { ends.len() } else { 0 },
            needs_run: kind == PROGRAM && method == Some(StartMethod::LoadAndRun),
            loaded_at: TapePosition {
                segment: last - start,
                pulse,
                played: 0,
            },
            recorded: tape.recorded,
            warning: (!faults.is_empty()).then(|| faults.join("; ")),
        })
    }
}
