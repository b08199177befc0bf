//! Oliger's JLO SAFE: file 0, which both versions have, and the directory of version 2.
//!
//! A file has no header, and takes consecutive tracks. `oliger_slots` has version 1's states.

use std::ops::Range;

use super::catalog::Catalog;
use super::contents::{BLANK, FileContents, is_filler, is_program, size_of_lines};
use super::layout::{ImageView, SECTOR_SIZE, TRACK_SIZE, Track};
use super::oliger_slots::FILE_0_END;
use super::tracks::{DiskGeometry, Landmark, Tracks};
use super::{byte, field, oliger_slots, unpadded, word};
use crate::machine::disk::{DiskFile, FileKind};

// File 0 starts the disk, with its length and its program's length.
const FILE_0_HEADER_SIZE: usize = 4;

// Offsets in track 0 of version 2.
pub const CYLINDERS: usize = 0x600;
const SIDES: usize = 0x601;
/// The number of tracks, without track 0.
const CAPACITY: usize = 0x602;
pub const TITLE: usize = 0x610;
pub const DIRECTORY: usize = 0x620;
pub const DIRECTORY_END: u8 = 0x80;
/// With fewer cylinders, the disk's signature would be bytes that many other files have.
const MIN_CYLINDERS: usize = 20;

// An entry starts with the file's name.
pub const ENTRY_SIZE: usize = 20;
pub const NAME_SIZE: usize = 10;
const TYPE: usize = 0x0A;
const LENGTH: usize = 0x0B;
const PARAMETERS: [usize; 2] = [0x0D, 0x0F];
const CYLINDER: usize = 0x11;
const SIDE: usize = 0x12;
const TRACK_COUNT: usize = 0x13;

pub const TYPES: [FileKind; 6] = [
    FileKind::Program,
    FileKind::Numbers,
    FileKind::Characters,
    FileKind::Code,
    FileKind::State,
    FileKind::Variables,
];

/// What version 2 says about the disk's size. Version 1 says nothing.
fn geometry(image: &[u8]) -> Option<DiskGeometry> {
    let [cylinders, sides] = [CYLINDERS, SIDES].map(|offset| usize::from(byte(image, offset)));
    let is_valid = cylinders >= MIN_CYLINDERS
        && matches!(sides, 1 | 2)
        && usize::from(word(image, CAPACITY)) == cylinders * sides - 1;
    is_valid.then_some(DiskGeometry { cylinders, sides })
}

/// The length of file 0, and that of its program.
fn file_0_lengths(image: &[u8]) -> [u16; 2] {
    [word(image, 0), word(image, 2)]
}

pub fn is_oliger(image: &[u8]) -> bool {
    let [length, program_length] = file_0_lengths(image).map(usize::from);
    let has_file_0 = || {
        (1..=length).contains(&program_length)
            && FILE_0_HEADER_SIZE + length <= FILE_0_END
            && image.len() >= TRACK_SIZE
            && is_program(field(image, FILE_0_HEADER_SIZE, program_length))
    };
    geometry(image).is_some() || has_file_0()
}

fn add_file_0(catalog: &mut Catalog, image: &[u8], tracks: &Tracks) {
    let [length, program_length] = file_0_lengths(image);
    if length == 0 || field(image, 0, SECTOR_SIZE).iter().all(|&b| b == BLANK) {
        return;
    }
    let contents = if FILE_0_HEADER_SIZE + usize::from(length) <= FILE_0_END {
        let list = [Track::numbered(0, 1)];
        tracks.read(&list, FILE_0_HEADER_SIZE, length.into(), &|_| false)
    } else {
        Err("is longer than the room that it has".into())
    };
    let description = DiskFile::new(b"0".into(), FileKind::Program, [0, program_length]);
    catalog.add(description, contents);
}

struct OligerEntry<'a> {
    bytes: &'a [u8],
    sides: usize,
    /// The numbers of the tracks that are reserved for the file.
    numbers: Range<usize>,
    /// Whether those tracks adjoin a neighbouring entry's, as they do when the DOS allots them.
    is_in_order: bool,
}

impl<'a> OligerEntry<'a> {
    fn new(bytes: &'a [u8], sides: usize) -> Self {
        let side = usize::from(bytes[SIDE] != 0 && sides > 1);
        let first = usize::from(bytes[CYLINDER]) * sides + side;
        Self {
            bytes,
            sides,
            numbers: first..first + usize::from(bytes[TRACK_COUNT]),
            is_in_order: false,
        }
    }

    fn kind(&self) -> Option<FileKind> {
        TYPES.get(usize::from(self.bytes[TYPE])).copied()
    }

    fn length(&self) -> usize {
        word(self.bytes, LENGTH).into()
    }

    fn parameters(&self) -> [u16; 2] {
        PARAMETERS.map(|offset| word(self.bytes, offset))
    }

    /// The track that holds this byte of the file.
    fn track_of(&self, offset: usize) -> Track {
        Track::numbered(self.numbers.start + offset / TRACK_SIZE, self.sides)
    }

    /// The numbers of the tracks that the file's bytes take.
    fn in_use(&self) -> Range<usize> {
        let count = self.length().div_ceil(TRACK_SIZE).min(self.numbers.len());
        self.numbers.start..self.numbers.start + count
    }

    /// Whether the file's tracks start with lines of this length, and with no more lines than that.
    fn has_program_in(&self, view: ImageView, length: usize) -> bool {
        let offsets = (0..length).step_by(TRACK_SIZE);
        let tracks = offsets.map(|offset| view.track(self.track_of(offset)));
        let tracks: Vec<_> = tracks.take_while(|track| !track.is_empty()).collect();
        size_of_lines(&tracks.concat()) == length
    }

    /// The DOS writes only the sectors that it needs, so on a fresh track a blank one follows them.
    fn has_end_in(&self, view: ImageView, last: usize) -> bool {
        let sector_of = |offset: usize| (offset % TRACK_SIZE / SECTOR_SIZE) as isize;
        let is_written = |offset| view.is_written(self.track_of(offset), sector_of(offset));
        // What is left of an older file could pass for a slipped end, so that needs a start too.
        (view.slip == 0 || view.is_blank(self.track_of(0), -1))
            && view.is_blank(self.track_of(last), sector_of(last) + 1)
            && (0..=last).step_by(SECTOR_SIZE).all(is_written)
    }

    fn landmarks(&self, entries: &[OligerEntry]) -> Vec<Landmark<'_>> {
        let span = |last| {
            [
                (self.track_of(0), 0),
                (self.track_of(last), last % TRACK_SIZE),
            ]
        };
        let [_, program_length] = self.parameters().map(usize::from);
        // No blank sector follows a file that runs right up to the next one.
        let end = self.numbers.start * TRACK_SIZE + self.length().next_multiple_of(SECTOR_SIZE);
        let is_next = |other: &OligerEntry| other.numbers.start * TRACK_SIZE == end;
        let mut landmarks = Vec::new();
        if !entries.iter().any(is_next)
            && let Some(last) = self.length().checked_sub(1)
        {
            landmarks.push(Landmark::hint(span(last), move |view| {
                self.has_end_in(view, last)
            }));
        }
        if self.kind() == Some(FileKind::Program)
            && let Some(last) = program_length.checked_sub(1)
        {
            landmarks.push(Landmark::proof(span(last), move |view| {
                self.has_program_in(view, last + 1)
            }));
        }
        landmarks
    }

    fn describe(&self) -> DiskFile {
        let kind = self.kind().unwrap_or(FileKind::Data);
        DiskFile::new(unpadded(&self.bytes[..NAME_SIZE]), kind, self.parameters())
    }

    fn contents(&self, tracks: &Tracks, entries: &[OligerEntry]) -> Result<FileContents, String> {
        self.kind().ok_or("has a type that the DOS does not have")?;
        if self.numbers.start == 0 {
            return Err("points at the directory".into());
        }
        // Of two entries for one track, the one that is out of order is taken to be the wrong one.
        let is_rival = |other: &&OligerEntry| {
            other.bytes != self.bytes && (other.is_in_order || !self.is_in_order)
        };
        let is_shared = |track: Track| {
            let number = track.number(self.sides);
            let mut rivals = entries.iter().filter(is_rival);
            rivals.any(|other| other.numbers.contains(&number))
        };
        let track = |number| Track::numbered(number, self.sides);
        let list: Vec<_> = self.in_use().map(track).collect();
        tracks.read(&list, 0, self.length(), &is_shared)
    }
}

/// The files in the directory, and whether all of it could be read.
fn directory(image: &[u8], sides: usize) -> (Vec<OligerEntry<'_>>, bool) {
    let (mut entries, mut is_whole) = (Vec::<OligerEntry>::new(), true);
    for offset in (DIRECTORY..=TRACK_SIZE - ENTRY_SIZE).step_by(ENTRY_SIZE) {
        let bytes = field(image, offset, ENTRY_SIZE);
        if byte(bytes, 0) == DIRECTORY_END {
            break;
        }
        let sector = field(image, offset - offset % SECTOR_SIZE, SECTOR_SIZE);
        let is_blank = |name| is_filler(sector) || is_filler(name) || name[0] == 0;
        if bytes.len() < ENTRY_SIZE || is_blank(&bytes[..NAME_SIZE]) {
            is_whole = false;
            continue;
        }
        let mut entry = OligerEntry::new(bytes, sides);
        let previous_end = entries.last().map_or(1, |previous| previous.numbers.end);
        entry.is_in_order = entry.numbers.start == previous_end;
        if let Some(previous) = entries.last_mut() {
            previous.is_in_order |= entry.is_in_order;
        }
        entries.push(entry);
    }
    (entries, is_whole)
}

pub fn read(image: &[u8]) -> Catalog {
    match geometry(image) {
        Some(geometry) => read_version_2(image, geometry),
        None => read_version_1(image),
    }
}

fn read_version_1(image: &[u8]) -> Catalog {
    let tracks = Tracks::find(image, None, &oliger_slots::landmarks());
    let mut catalog = tracks.catalog();
    add_file_0(&mut catalog, image, &tracks);
    oliger_slots::add_states(&mut catalog, &tracks);
    catalog
}

fn read_version_2(image: &[u8], geometry: DiskGeometry) -> Catalog {
    let (entries, is_whole) = directory(image, geometry.sides);
    let mut landmarks: Vec<_> = entries
        .iter()
        .flat_map(|entry| entry.landmarks(&entries))
        .collect();
    // The signature is in its place, so nothing before it has slipped.
    let signature = (Track::numbered(0, 1), CYLINDERS);
    landmarks.push(Landmark::hint([signature; 2], |_| true));
    let tracks = Tracks::find(image, Some(geometry), &landmarks);

    let title = unpadded(field(image, TITLE, DIRECTORY - TITLE));
    let mut catalog = tracks.catalog().with_directory(title, is_whole);
    add_file_0(&mut catalog, image, &tracks);
    for entry in &entries {
        catalog.add(entry.describe(), entry.contents(&tracks, &entries));
    }
    catalog
}
