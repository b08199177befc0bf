//! Larken's LKDOS. Track 0 lists each file's tracks, and each of those has a header of its own.

use super::catalog::Catalog;
use super::contents::FileContents;
use super::layout::{SECTOR_SIZE, Track};
use super::tracks::{DiskGeometry, Landmark, Tracks};
use super::{byte, field, unpadded, word};
use crate::formats::tape::header::NO_START_LINE;
use crate::machine::disk::{DiskFile, FileKind};

// Offsets in track 0.
pub const SIDES: usize = 0x14;
pub const CYLINDERS: usize = 0x15;
pub const FREE_MAP: usize = 0x18;
/// The free map has a byte for each track, and no track's number is as high as a mark. So the directory,
/// which follows the map, starts by this offset.
const LATEST_DIRECTORY: usize = FREE_MAP + 0x100;
pub const TITLE: usize = 0x1194;
/// The title is free text that runs to a zero. More than this is not kept.
const MAX_TITLE_SIZE: usize = 256;

// Marks in the free map and the directory.
pub const IN_USE: u8 = 0xF5;
pub const NAME_MARK: u8 = 0xFF;
const FREE_CELL: u8 = 0xFE;
pub const LIST_MARK: u8 = 0xFD;
pub const LIST_END: u8 = 0xF9;
pub const DIRECTORY_END: u8 = 0xFA;
pub const NAME_SIZE: usize = 9;
/// The size of a cell varies from disk to disk, but a longer gap than this is a lost sector.
const MAX_CELL_SIZE: usize = SECTOR_SIZE / 2;

// Offsets in a data track, which starts with `NAME_MARK` and its own number.
const NAME: usize = 2;
pub const ADDRESS: usize = 0x0C;
pub const PIECE_LENGTH: usize = 0x0E;
pub const LINE_BEFORE_START: usize = 0x11;
pub const PROGRAM_LENGTH: usize = 0x14;
pub const FILE_LENGTH: usize = 0x16;
pub const HEADER_SIZE: usize = 0x18;
pub const MAX_PIECE_LENGTH: usize = 5090;

/// No field is known to hold an array's name, so every array is given the name `a` or `a$`.
const NUMBERS_NAME: u16 = 0x8100;
const CHARACTERS_NAME: u16 = 0xC100;

pub fn is_larken(image: &[u8]) -> bool {
    matches!(byte(image, SIDES), 1 | 2)
        && byte(image, FREE_MAP) == IN_USE
        && directory_start(image).is_some()
}

fn directory_start(image: &[u8]) -> Option<usize> {
    (FREE_MAP..=LATEST_DIRECTORY)
        .find(|&at| byte(image, at) == NAME_MARK && byte(image, at + 1 + NAME_SIZE) == LIST_MARK)
}

struct LarkenEntry<'a> {
    name: &'a [u8],
    numbers: &'a [u8],
}

/// Tracks are numbered as if the disk had two sides.
fn track(number: u8) -> Track {
    Track::numbered(number.into(), 2)
}

/// The files in the directory, and whether all of it could be read.
fn directory(image: &[u8]) -> (Vec<LarkenEntry<'_>>, bool) {
    let start = directory_start(image).unwrap_or(TITLE);
    let mut rest = field(image, start, TITLE - start);
    let (mut entries, mut is_whole) = (Vec::new(), true);
    let is_mark = |&code: &u8| code == NAME_MARK || code == DIRECTORY_END;
    while let Some(gap) = rest.iter().position(is_mark) {
        is_whole &= gap <= MAX_CELL_SIZE;
        if rest[gap] == DIRECTORY_END {
            return (entries, is_whole);
        }
        rest = &rest[gap + 1..];
        if byte(rest, 0) == FREE_CELL {
            continue;
        }
        let Some((name, [LIST_MARK, list @ ..])) = rest.split_at_checked(NAME_SIZE) else {
            is_whole = false;
            continue;
        };
        let count = list.iter().take_while(|&&code| code < LIST_END).count();
        let numbers;
        (numbers, rest) = list.split_at(count);
        entries.push(LarkenEntry { name, numbers });
    }
    (entries, false)
}

/// The title is laid out for the screen, with runs of spaces and dashes. Only its words are kept.
fn title(image: &[u8]) -> Vec<u8> {
    let text = unpadded(field(image, TITLE, MAX_TITLE_SIZE));
    let runs = text.chunk_by(|a, b| a == b);
    let spaced = runs.flat_map(|run| if run.starts_with(b"--") { b" " } else { run });
    let spaced: Vec<u8> = spaced.copied().collect();
    let words = spaced.split(|&code| code == b' ');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(&b' ')
}

fn has_header(bytes: &[u8], number: u8, name: &[u8]) -> bool {
    bytes.starts_with(&[NAME_MARK, number]) && field(bytes, NAME, NAME_SIZE) == name
}

impl LarkenEntry<'_> {
    fn describe(&self, tracks: &Tracks) -> DiskFile {
        let name = unpadded(self.name);
        let extension = name
            .iter()
            .rposition(|&code| code == b'.')
            .map(|dot| &name[dot + 1..]);
        let header = (self.numbers.first())
            .map(|&number| (tracks.bytes(track(number)), number))
            .filter(|&(bytes, number)| has_header(bytes, number, self.name))
            .map(|(bytes, _)| bytes);
        let read = |offset| header.map(|header| word(header, offset));
        let address = read(ADDRESS).unwrap_or(0);
        let is_state = name == b"AUTOSTART" || name.starts_with(b"NMI-S") && name.ends_with(b".CM");
        let (kind, start) = match extension {
            _ if is_state => (FileKind::State, address),
            Some([b'B', ..]) => {
                let line = read(LINE_BEFORE_START).map(|line| line.wrapping_add(1));
                (FileKind::Program, line.unwrap_or(NO_START_LINE))
            }
            Some(b"A$") => (FileKind::Characters, CHARACTERS_NAME),
            Some([b'A', ..]) => (FileKind::Numbers, NUMBERS_NAME),
            _ => (FileKind::Code, address),
        };
        DiskFile::new(name, kind, [start, read(PROGRAM_LENGTH).unwrap_or(0)])
    }

    fn contents(&self, tracks: &Tracks) -> Result<FileContents, String> {
        let first = *self.numbers.first().ok_or("has no tracks")?;
        let first = tracks.start(track(first), HEADER_SIZE)?;
        let file_length = word(first, FILE_LENGTH);
        let mut contents = FileContents::default();
        for &number in self.numbers {
            let track = track(number);
            let header = tracks.start(track, HEADER_SIZE)?;
            if !has_header(header, number, self.name) {
                return Err(format!("lacks {track}, which holds something else"));
            }
            let done = contents.bytes.len();
            let length = usize::from(word(header, PIECE_LENGTH));
            let follows = word(header, ADDRESS) == word(first, ADDRESS).wrapping_add(done as u16)
                && word(header, FILE_LENGTH) == file_length
                && length <= MAX_PIECE_LENGTH
                && done + length <= file_length.into();
            if !follows {
                return Err(format!("has a header on {track} that does not fit it"));
            }
            tracks.append(&mut contents, track, HEADER_SIZE..HEADER_SIZE + length)?;
        }
        if contents.bytes.len() < file_length.into() {
            return Err("is longer than the tracks that it has".into());
        }
        Ok(contents)
    }
}

pub fn read(image: &[u8]) -> Catalog {
    let (entries, is_whole) = directory(image);
    let mut landmarks = Vec::new();
    for entry in &entries {
        landmarks.extend(entry.numbers.iter().map(|&number| {
            Landmark::proof([(track(number), 0); 2], move |view| {
                has_header(view.track(track(number)), number, entry.name)
            })
        }));
    }
    let numbers = entries.iter().flat_map(|entry| entry.numbers);
    landmarks.extend(Landmark::ends_of_runs(numbers.map(|&number| track(number))));
    let geometry = DiskGeometry {
        cylinders: byte(image, CYLINDERS).into(),
        sides: byte(image, SIDES).into(),
    };
    let tracks = Tracks::find(image, Some(geometry), &landmarks);

    let mut catalog = tracks.catalog().with_directory(title(image), is_whole);
    for entry in &entries {
        catalog.add(entry.describe(&tracks), entry.contents(&tracks));
    }
    catalog
}
