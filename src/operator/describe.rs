//! What a file holds, in words.

use super::program::File;
use super::resuming::Origin;
use super::software::{Content, Software};
use crate::basic::system::{PROG, VARS};
use crate::formats::snapshot::Snapshot;
use crate::formats::tape::header::{CHARACTERS, CODE, Header, NUMBERS, PROGRAM};
use crate::formats::tape::{Offset, Tape, checksum, decode};
use crate::formats::{Kind, cartridge};
use crate::machine::scld::{DISPLAY_FILE, DISPLAY_FILE_SIZE};
use crate::machine::signal::{Block, Stretch};
use crate::machine::timing::CLOCK_HZ;
use crate::machine::{CHUNK_SIZE, Chunk};
use anyhow::{Context, Result};

impl Software {
    pub fn describe(&self) -> Vec<String> {
        let details = match &self.content {
            Content::Tape(tape) => describe_tape(tape),
            Content::Listing(listing) => vec![format!("program: {} bytes", listing.program.len())],
            Content::Cartridge(chunks) => describe_cartridge(chunks),
            Content::Snapshot(screen) if self.file.kind == Kind::Scr => {
                vec![format!("video mode: {}", screen.state.control & 7)]
            }
            Content::Snapshot(snapshot) => describe_snapshot(snapshot),
        };
        [
            vec![format!("{}: {}", self.file.source, self.file.kind.name())],
            details,
        ]
        .concat()
    }

    /// The first BASIC program's lines as they lie in memory, even if they are damaged.
    pub fn first_program(&self) -> Result<Vec<u8>> {
        let program = match &self.content {
            Content::Tape(tape) => program_on_tape(tape),
            Content::Listing(listing) => Some(listing.program.clone()),
            Content::Cartridge(chunks) => cartridge::basic_program(chunks),
            Content::Snapshot(snapshot) => program_in_memory(&snapshot.state.ram),
        };
        program.with_context(|| format!("{}: it holds no BASIC program", self.file.source))
    }
}

fn program_on_tape(tape: &Tape) -> Option<Vec<u8>> {
    let file = File::all_on(tape)
        .into_iter()
        .find(|file| file.header.kind == PROGRAM)?;
    let (_, data) = file.data?;
    Some(
        data.iter()
            .skip(1)
            .take(file.header.program_length.min(file.header.length).into())
            .copied()
            .collect(),
    )
}

fn program_in_memory(ram: &[u8]) -> Option<Vec<u8>> {
    let offset = |address: usize| address.checked_sub(DISPLAY_FILE.into());
    let pointer = |variable: u16| {
        offset(u16::from_le_bytes(*ram[offset(variable.into())?..].first_chunk()?).into())
    };
    ram.get(pointer(PROG)?..pointer(VARS)?)
        .filter(|program| !program.is_empty())
        .map(<[u8]>::to_vec)
}

pub fn minutes(t_states: u64) -> String {
    Offset::Second(t_states / u64::from(CLOCK_HZ)).to_string()
}

/// A block, or some other signal, on a tape.
pub struct TapeEntry {
    pub stretch: usize,
    /// Blocks are counted from 1.
    pub number: Option<usize>,
    pub text: String,
}

pub struct TapeIndex {
    pub entries: Vec<TapeEntry>,
    /// The T-state at which each stretch starts, and then the tape's length.
    pub times: Vec<u64>,
}

impl TapeIndex {
    pub fn of(stretches: &[Stretch]) -> Self {
        let (mut entries, mut times, mut numbers) = (Vec::new(), vec![0], 1..);
        for (index, stretch) in stretches.iter().enumerate() {
            times.push(times[index] + stretch.length());
            let (number, text) = match stretch.block() {
                Some(block) => (numbers.next(), describe_block(stretch, block)),
                None if decode::has_tone(stretch) => (
                    None,
                    format!("{} pulses that the ROM cannot read", stretch.pulse_count()),
                ),
                None => continue,
            };
            entries.push(TapeEntry {
                stretch: index,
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

fn describe_tape(tape: &Tape) -> Vec<String> {
    let mut lines: Vec<String> = tape
        .notes
        .iter()
        .map(|note| format!("note: {}", note.replace('\n', " ")))
        .collect();
    let index = TapeIndex::of(&tape.stretches);
    lines.extend(index.entries.iter().map(|entry| {
        let number = entry
            .number
            .map(|number| number.to_string())
            .unwrap_or_default();
        format!(
            "{number:>3} {:>6}  {}",
            minutes(index.times[entry.stretch]),
            entry.text
        )
    }));
    lines.push(format!("length: {}", minutes(index.length())));
    lines.extend(tape.damage.iter().map(|damage| format!("damage: {damage}")));
    lines
}

fn describe_block(stretch: &Stretch, block: &Block) -> String {
    let Some(header) = Header::from_block(block) else {
        let speed = if stretch.is_turbo() {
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

fn describe_cartridge(chunks: &[Chunk]) -> Vec<String> {
    let describe = |chunk: &Chunk| {
        let bank = chunk.bank.name();
        let kind = if chunk.is_ram { "RAM" } else { "ROM" };
        let header = cartridge::describe_header(chunk)
            .map(|header| format!(", {header}"))
            .unwrap_or_default();
        format!(
            "{bank} chunk {} at 0x{:04X}: {kind}{header}",
            chunk.index,
            chunk.index * CHUNK_SIZE
        )
    };
    chunks.iter().map(describe).collect()
}

fn describe_snapshot(snapshot: &Snapshot) -> Vec<String> {
    let state = &snapshot.state;
    let halted = if state.registers.halted {
        ", halted"
    } else {
        ""
    };
    let lines = vec![
        format!("machine: {}", snapshot.model.name()),
        format!("runs on: {}", Origin::of(snapshot).name()),
        format!(
            "PC 0x{:04X}, SP 0x{:04X}{halted}",
            state.registers.pc, state.registers.sp
        ),
        format!(
            "port F4 0x{:02X}, port FF 0x{:02X}",
            state.switched_chunks, state.control
        ),
    ];
    [lines, describe_cartridge(&state.cartridge)].concat()
}
