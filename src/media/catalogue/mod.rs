//! The files on a tape or a disk, as one list from which to pick, show and save them.

mod contents;
mod export;
mod text;

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};

use crate::basic;
use crate::formats::tape::header::{FILE_KINDS, Header};
use crate::formats::tape::{Tape, indexed_blocks};
use crate::machine::Machine;
use crate::machine::disk::{DiskFile, Dos, FileKind};
use crate::machine::drive::Drive;
use crate::machine::tape::{Block, Segment, checksum};

pub use export::{EXTENSIONS, safe_stem};

/// A message names no more programs than this.
const MOST_NAMED: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Location {
    /// The index of the segment at which the file starts.
    Tape(usize),
    /// The index of the file among the drive's.
    Disk(Dos, usize),
}

#[derive(Clone)]
pub struct Entry {
    pub file: DiskFile,
    pub location: Location,
    /// A tape's data block as it was read, even if it is damaged.
    block: Option<Block>,
}

#[derive(Default)]
pub struct Catalogue {
    pub entries: Vec<Entry>,
}

/// Which program the user wants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// A name, or else a place.
    Text(String),
    /// Among the BASIC programs, from 1.
    Place(usize),
}

impl fmt::Display for Choice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => write!(formatter, "\"{text}\""),
            Self::Place(place) => place.fmt(formatter),
        }
    }
}

/// A block's bytes between its flag and its checksum.
fn payload(block: &[u8]) -> &[u8] {
    block
        .get(1..block.len().saturating_sub(1))
        .unwrap_or_default()
}

fn headed_file(header: &Header, block: Option<&Block>) -> DiskFile {
    let data = match block {
        Some(block) if header.accepts(block) => Ok(payload(&block[..header.block_size()]).into()),
        Some(block) if block.len() < header.block_size() => Err("is cut short"),
        Some(block) if checksum(block) != 0 => Err("has a bad checksum"),
        Some(_) => Err("has data that does not fit its header"),
        None => Err("lacks its data"),
    };
    let name = header.name.trim_ascii_end().to_vec();
    let kind = *FILE_KINDS
        .get(usize::from(header.kind))
        .unwrap_or(&FileKind::Data);
    DiskFile {
        data: data.map_err(String::from),
        ..DiskFile::new(name, kind, [header.start, header.program_length])
    }
}

/// `number` counts the tape's blocks from 1.
fn headerless_file(block: &Block, number: usize) -> DiskFile {
    DiskFile {
        data: match checksum(block) {
            _ if payload(block).is_empty() => Err("is cut short".into()),
            0 => Ok(payload(block).into()),
            _ => Err("has a bad checksum".into()),
        },
        ..DiskFile::new(format!("block {number}").into(), FileKind::Data, [0; 2])
    }
}

impl Catalogue {
    pub fn of_tape(segments: &[Segment]) -> Self {
        let mut blocks = indexed_blocks(segments).zip(1..).peekable();
        let mut entries = Vec::new();
        while let Some(((segment, block), number)) = blocks.next() {
            let next = blocks.peek().map(|&((_, next), _)| next);
            let (file, data) = match Header::before(block, next) {
                None => (headerless_file(block, number), None),
                Some(header) => {
                    let data = next.filter(|next| Header::from_block(next).is_none());
                    // A sound block that does not fit the header is for a loader of the program's own.
                    if data.is_some_and(|data| header.accepts(data) || checksum(data) != 0) {
                        blocks.next();
                    }
                    (headed_file(&header, data), data)
                }
            };
            entries.push(Entry {
                file,
                location: Location::Tape(segment),
                block: data.cloned(),
            });
        }
        Self { entries }
    }

    pub fn of_drive(drive: &Drive) -> Self {
        let entry = |(index, file): (usize, &DiskFile)| Entry {
            file: file.clone(),
            location: Location::Disk(drive.disk.dos, index),
            block: None,
        };
        Self {
            entries: drive.files().enumerate().map(entry).collect(),
        }
    }

    /// The files of any disk that is in, and then those of the tape.
    pub fn of_machine(machine: &Machine) -> Self {
        let mut all = machine.drive().map(Self::of_drive).unwrap_or_default();
        all.entries
            .extend(Self::of_tape(machine.deck().segments()).entries);
        all
    }

    pub fn programs(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.is_program())
    }

    /// The place among the programs of the file at `location`, if that is a program.
    pub fn place_at(&self, location: Location) -> Option<usize> {
        Some(
            1 + self
                .programs()
                .position(|entry| entry.location == location)?,
        )
    }

    /// A name fits best as it is written, then in any case, and then without its extension.
    /// Of programs that fit equally, the first one that is whole is taken.
    pub fn choose(&self, choice: &Choice) -> Result<&Entry> {
        let at_place = |place: usize| self.programs().nth(place.checked_sub(1)?);
        let first = |fits: &dyn Fn(String) -> bool| {
            let fitting = self
                .programs()
                .filter(|entry| fits(entry.path()) || fits(entry.name()));
            fitting.min_by_key(|entry| entry.file.data.is_err())
        };
        let found = match choice {
            Choice::Place(place) => at_place(*place),
            Choice::Text(text) => first(&|name| name == text.trim_end())
                .or_else(|| at_place(text.parse().ok()?))
                .or_else(|| first(&|name| name.trim().eq_ignore_ascii_case(text.trim())))
                .or_else(|| {
                    first(&|name| {
                        Path::new(&name)
                            .with_extension("")
                            .as_os_str()
                            .eq_ignore_ascii_case(text)
                    })
                }),
        };
        found.with_context(|| match self.programs().next() {
            Some(_) => format!(
                "it has no program {choice}, only {}",
                self.name_programs(None)
            ),
            None => "it holds no BASIC program".to_string(),
        })
    }

    /// The programs with their places, as in `1 "menu", 2 "game"`.
    pub fn name_programs(&self, except: Option<Location>) -> String {
        let programs = (1..).zip(self.programs());
        let mut others = programs.filter(|(_, entry)| Some(entry.location) != except);
        let name = |(place, entry): (usize, &Entry)| format!("{place} \"{}\"", entry.path());
        let named: Vec<String> = others.by_ref().take(MOST_NAMED).map(name).collect();
        match others.count() {
            0 => named.join(", "),
            more => format!("{} and {more} more", named.join(", ")),
        }
    }
}

impl Entry {
    pub fn name(&self) -> String {
        basic::to_text(&self.file.name)
    }

    pub fn path(&self) -> String {
        self.file.path()
    }

    pub fn name_on_tape(&self) -> Vec<u8> {
        match self.location {
            Location::Tape(_) => self.file.name.clone(),
            Location::Disk(dos, _) => dos.name_on_tape(&self.file.name),
        }
    }

    /// Such as `Program: "game" LINE 10, 512 bytes`.
    pub fn describe(&self) -> String {
        self.file.describe(&self.path())
    }

    /// What is wrong with the file, as a sentence.
    pub fn damage(&self) -> Option<String> {
        let cause = self.file.data.as_ref().err()?;
        Some(format!("\"{}\" {cause}", self.path()))
    }

    pub fn is_program(&self) -> bool {
        self.file.kind == FileKind::Program || self.file.program().is_some()
    }

    /// CODE can take over as it loads, by covering BASIC's stack or variables.
    pub fn may_start_itself(&self) -> bool {
        self.file.kind == FileKind::Code && self.file.data.is_ok() && self.file.screen().is_none()
    }

    /// Whether the file starts before this segment of its tape.
    pub fn is_before(&self, segment: usize) -> bool {
        matches!(self.location, Location::Tape(start) if start < segment)
    }

    /// The program's lines. A tape's are given even if they are damaged.
    pub fn program(&self) -> Option<Vec<u8>> {
        match (&self.block, self.file.kind) {
            (Some(block), FileKind::Program) => {
                let lines = self.file.data.as_deref().unwrap_or(block.get(1..)?).iter();
                Some(
                    lines
                        .take(self.file.program_length.into())
                        .copied()
                        .collect(),
                )
            }
            _ => self.file.program().map(<[u8]>::to_vec),
        }
    }
}

pub fn program_on_tape(tape: &Tape) -> Option<Vec<u8>> {
    Catalogue::of_tape(&tape.segments)
        .programs()
        .find_map(Entry::program)
}
