//! Builds disk images for tests and the fuzzer. Files take consecutive tracks.
//!
//! A file whose `data` is an error is stored as blank sectors, so that it reads as damaged.

pub use super::contents::BLANK;
use super::layout::{SECTOR_SIZE, TRACK_SIZE};
use super::{aerco, dsk, larken, oliger, oliger_slots, tos};
use crate::formats::reader::word_bytes;
use crate::formats::tape::header::{FILE_KINDS, NO_START_LINE};
use crate::machine::disk::{DiskFile, Dos, FileKind};

pub const TITLE: &[u8] = b"TEST";
/// Where the directory starts after a free map of the usual length.
pub const LARKEN_DIRECTORY: usize = 0xBC;
const CYLINDERS: usize = 40;
/// The size of a raw image of both sides.
pub const RAW_SIZE: usize = 2 * CYLINDERS * TRACK_SIZE;

/// A file in the root. A program gets no variables, and `start` is as in `DiskFile`.
pub fn file(name: &str, kind: FileKind, start: u16, data: &[u8]) -> DiskFile {
    let is_program = kind == FileKind::Program;
    DiskFile {
        name: name.into(),
        folders: Vec::new(),
        kind,
        start,
        program_length: if is_program { data.len() as u16 } else { 0 },
        data: Ok(data.into()),
    }
}

/// An image of 40 tracks on two sides, or for TOS one. Names are spelt as in `DiskFile`, so on Larken
/// and AERCO disks they need the extension of their kind. An Oliger program named "0" becomes file 0.
pub fn image(dos: Dos, files: &[DiskFile]) -> Vec<u8> {
    match dos {
        Dos::Larken => larken_image(files),
        Dos::Oliger => oliger_image(files, CYLINDERS, 2),
        Dos::Aerco => aerco_image(files),
        Dos::Tos => tos_image(files),
    }
}

/// Images of every layout, each with several kinds of file, and cut off soon after the last of them.
pub fn samples() -> Vec<Vec<u8>> {
    const SAMPLE_SIZE: usize = 10 * TRACK_SIZE;

    let program = |name| {
        file(
            name,
            FileKind::Program,
            10,
            b"\0\x0A\x02\0\xFB\r\0\x14\x02\0\xE2\r",
        )
    };
    let filled = |name, kind, size| file(name, kind, 0x4000, &vec![1; size]);
    let code = |name| filled(name, FileKind::Code, 6912);
    let array = |name| file(name, FileKind::Characters, 0xC100, b"\x01\x02\0hi");
    let state = file("AUTOSTART", FileKind::State, 0x57DA, &[0x60; 4000]);
    let variables = file("v.var", FileKind::Variables, 0, b"a\0\0\x01\0\0\x80");
    let nested = DiskFile {
        folders: vec![b"A".into(), b"B".into()],
        ..filled("LONG", FileKind::Data, tos::EXTENT_SIZE + 1)
    };
    let slot = filled("1", FileKind::State, 2 * TRACK_SIZE);
    let oliger = [program("0"), code("c"), program("p"), array("a")];
    let larken = [program("p.B1"), code("c.C1"), array("a.A$"), state];
    let aerco = [program("boot.bas"), code("s.scr"), variables];
    let tos = [program("START"), code("C.SCR"), array("A"), nested];
    let images = [
        image(Dos::Larken, &larken),
        image(Dos::Oliger, &oliger),
        oliger_image(&oliger, 80, 1),
        oliger_version_1_image(&[program("0"), slot]),
        image(Dos::Aerco, &aerco),
        image(Dos::Tos, &tos),
    ];
    images.map(|image| image[..SAMPLE_SIZE].to_vec()).into()
}

fn data(file: &DiskFile) -> &[u8] {
    file.data.as_deref().unwrap_or(&[BLANK; 3 * SECTOR_SIZE])
}

fn put(image: &mut [u8], offset: usize, bytes: &[u8]) {
    image[offset..][..bytes.len()].copy_from_slice(bytes);
}

fn padded(bytes: &[u8], size: usize, padding: u8) -> Vec<u8> {
    assert!(bytes.len() <= size, "{bytes:?} is too long");
    [bytes, &vec![padding; size - bytes.len()]].concat()
}

fn whole(bytes: &[u8], unit: usize) -> Vec<u8> {
    padded(bytes, bytes.len().next_multiple_of(unit), 0)
}

fn type_of(file: &DiskFile, types: &[FileKind]) -> u8 {
    let index = types.iter().position(|&kind| kind == file.kind);
    index.expect("the DOS has this kind of file") as u8
}

/// The length and the two parameters, as in a tape's header.
fn tape_fields(file: &DiskFile) -> Vec<u8> {
    word_bytes(&[data(file).len() as u16, file.start, file.program_length])
}

fn larken_image(files: &[DiskFile]) -> Vec<u8> {
    use larken::*;
    const CELL_SIZE: usize = 34;
    const PROG: u16 = 0x6856;

    let mut image = vec![BLANK; RAW_SIZE];
    image[..TRACK_SIZE].fill(0);
    (image[SIDES], image[CYLINDERS]) = (2, self::CYLINDERS as u8);
    image[FREE_MAP] = IN_USE;
    put(&mut image, TITLE, self::TITLE);
    let mut directory = Vec::new();
    let mut number = 1;
    for file in files {
        let name = padded(&file.name, NAME_SIZE, b' ');
        let mut cell = [&[NAME_MARK], &name[..], &[LIST_MARK]].concat();
        let (mut address, line) = match (file.kind, file.start) {
            (FileKind::Program, NO_START_LINE) => (PROG, u16::MAX),
            (FileKind::Program, line) => (PROG, line),
            (_, address) => (address, 0),
        };
        for piece in data(file).chunks(MAX_PIECE_LENGTH) {
            let mut track = padded(&[&[NAME_MARK, number], &name[..]].concat(), TRACK_SIZE, 0);
            for (offset, value) in [
                (ADDRESS, address),
                (PIECE_LENGTH, piece.len() as u16),
                (LINE_BEFORE_START, line.wrapping_sub(1)),
                (PROGRAM_LENGTH, file.program_length),
                (FILE_LENGTH, data(file).len() as u16),
            ] {
                put(&mut track, offset, &value.to_le_bytes());
            }
            put(&mut track, HEADER_SIZE, piece);
            put(&mut image, usize::from(number) * TRACK_SIZE, &track);
            cell.push(number);
            number += 1;
            address = address.wrapping_add(piece.len() as u16);
        }
        cell.push(LIST_END);
        directory.extend(padded(&cell, CELL_SIZE, 0));
    }
    directory.extend(b"\xFF\xFE\0\0\0\0\0\0\0\0\xFD\xF9");
    directory.push(DIRECTORY_END);
    put(&mut image, LARKEN_DIRECTORY, &directory);
    image
}

fn put_file_0(image: &mut [u8], file: &DiskFile) {
    let lengths = word_bytes(&[data(file).len() as u16, file.program_length]);
    put(image, 0, &[&lengths, data(file)].concat());
}

/// An image of Oliger's version 2, with as many sides as the disk.
pub fn oliger_image(files: &[DiskFile], cylinders: usize, sides: usize) -> Vec<u8> {
    use oliger::*;

    let mut image = vec![BLANK; cylinders * sides * TRACK_SIZE];
    let capacity = word_bytes(&[(cylinders * sides - 1) as u16]);
    let geometry = [&[cylinders as u8, sides as u8], &capacity[..]].concat();
    put(&mut image, CYLINDERS, &geometry);
    let title = padded(self::TITLE, DIRECTORY - TITLE, b' ');
    put(&mut image, TITLE, &title);
    let mut directory = Vec::new();
    let mut number = 1;
    for file in files {
        if file.name == b"0" && file.kind == FileKind::Program {
            put_file_0(&mut image, file);
            continue;
        }
        let count = data(file).len().div_ceil(TRACK_SIZE);
        directory.extend(padded(&file.name, NAME_SIZE, b' '));
        directory.push(type_of(file, &TYPES));
        directory.extend(tape_fields(file));
        directory.extend([number / sides, number % sides * 0xFF, count].map(|value| value as u8));
        let sectors = whole(data(file), SECTOR_SIZE);
        put(&mut image, number * TRACK_SIZE, &sectors);
        number += count;
    }
    directory.push(DIRECTORY_END);
    put(&mut image, DIRECTORY, &directory);
    image
}

/// An image of Oliger's version 1, with 80 tracks on two sides. Each file's name is its number.
pub fn oliger_version_1_image(files: &[DiskFile]) -> Vec<u8> {
    let mut image = vec![BLANK; 2 * 80 * TRACK_SIZE];
    for file in files {
        let number: usize = str::from_utf8(&file.name).unwrap().parse().unwrap();
        let Some(slot) = number.checked_sub(1) else {
            put_file_0(&mut image, file);
            continue;
        };
        let (first, rest) = data(file).split_at(TRACK_SIZE - oliger_slots::FILE_0_END);
        let pieces = [first].into_iter().chain(rest.chunks(TRACK_SIZE));
        for (track, piece) in oliger_slots::tracks_of(slot).into_iter().zip(pieces) {
            let end = (2 * track.cylinder + track.side + 1) * TRACK_SIZE;
            put(&mut image, end - piece.len(), piece);
        }
    }
    image
}

fn aerco_image(files: &[DiskFile]) -> Vec<u8> {
    use aerco::*;

    let mut image = vec![BLANK; RAW_SIZE];
    image[..SHORT_DIRECTORY_END].fill(0);
    put(&mut image, 0, FIRST_JUMP);
    put(&mut image, TITLE, self::TITLE);
    put(&mut image, BOOT_CODE, SECOND_JUMP);
    // Side 0 is filled first.
    let mut free = (1..CYLINDERS as u8).chain(SIDE_BIT..);
    for (index, file) in files.iter().enumerate() {
        let has_extension = |(extension, _): &(&str, _)| file.name.ends_with(extension.as_bytes());
        let code = TYPES.iter().position(has_extension).expect("an extension");
        let name = &file.name[..file.name.len() - TYPES[code].0.len()];
        let mut entry = [vec![code as u8], padded(name, NAME_SIZE, 0)].concat();
        let stored = if entry[0] == SCREEN {
            entry.extend([0; 6]);
            data(file).to_vec()
        } else {
            entry.extend(tape_fields(file));
            [&entry, data(file)].concat()
        };
        for (piece, code) in whole(&stored, TRACK_SIZE).chunks(TRACK_SIZE).zip(&mut free) {
            let number = 2 * usize::from(code & !SIDE_BIT) + usize::from(code / SIDE_BIT);
            put(&mut image, number * TRACK_SIZE, piece);
            entry.push(code);
        }
        let offset = DIRECTORY + index * ENTRY_SIZE;
        assert!(offset < LONG_DIRECTORY_END, "the directory is full");
        put(&mut image, offset, &padded(&entry, ENTRY_SIZE, 0));
    }
    image
}

fn tos_entry(owner: u8, name: &[u8], fields: [u8; 4], blocks: &[u8]) -> Vec<u8> {
    let mut parts = name.split(|&code| code == b'.');
    let [stem, extension] = [8, 3].map(|size| padded(parts.next().unwrap_or(b""), size, b' '));
    let entry = [&[owner], &stem[..], &extension, &fields, blocks].concat();
    padded(&entry, tos::ENTRY_SIZE, 0)
}

fn tos_header(file: &DiskFile) -> Vec<u8> {
    let length = data(file).len() as u16;
    let fields = match (file.kind, file.start) {
        (FileKind::Data, _) => return Vec::new(),
        (FileKind::Program, NO_START_LINE) => word_bytes(&[0, length, file.program_length]),
        (FileKind::Program, line) => word_bytes(&[line, length, file.program_length]),
        (_, address) => word_bytes(&[length, address]),
    };
    [vec![type_of(file, &FILE_KINDS)], fields].concat()
}

fn tos_image(files: &[DiskFile]) -> Vec<u8> {
    use tos::*;

    let folder_name = |name| [name, b".DIR".as_slice()].concat();
    let mut directory = tos_entry(TITLE, &folder_name(self::TITLE), [0; 4], &[]);
    let mut blocks = vec![BLANK; DIRECTORY_BLOCKS * BLOCK_SIZE];
    let mut paths: Vec<&[Vec<u8>]> = vec![&[]];
    for file in files {
        let mut owner = ROOT;
        for (depth, folder) in file.folders.iter().enumerate() {
            let path = &file.folders[..=depth];
            if !paths.contains(&path) {
                let (name, number) = (folder_name(folder), [paths.len() as u8]);
                directory.extend(tos_entry(FOLDER_BIT | owner, &name, [0; 4], &number));
                paths.push(path);
            }
            owner = paths.iter().position(|&known| known == path).unwrap() as u8;
        }
        let stored = [&tos_header(file), data(file)].concat();
        for (extent, piece) in stored.chunks(EXTENT_SIZE).enumerate() {
            let records = piece.len().next_multiple_of(SECTOR_SIZE) / RECORD_SIZE;
            let fields = [extent, piece.len() % SECTOR_SIZE, 0, records].map(|value| value as u8);
            let first = (blocks.len() / BLOCK_SIZE) as u8;
            blocks.extend(whole(piece, BLOCK_SIZE));
            let list: Vec<u8> = (first..(blocks.len() / BLOCK_SIZE) as u8).collect();
            directory.extend(tos_entry(owner, &file.name, fields, &list));
        }
    }
    put(&mut blocks, 0, &directory);
    let track_size = SECTORS_PER_TRACK * SECTOR_SIZE;
    let disk = [vec![BLANK; FIRST_TRACK * track_size], blocks].concat();
    dsk_image(&padded(&disk, CYLINDERS * track_size, BLANK))
}

/// An extended DSK of TOS's sectors. Each track stores them in the order in which TOS uses them.
fn dsk_image(disk: &[u8]) -> Vec<u8> {
    use tos::{SECTOR_SIZE, SECTORS_PER_TRACK, SKEW};

    let mut image = padded(dsk::EXTENDED_SIGNATURE, dsk::PAGE_SIZE, 0);
    (image[dsk::CYLINDERS], image[dsk::SIDES]) = (CYLINDERS as u8, 1);
    image[dsk::TRACK_SIZES..][..CYLINDERS].fill(1 + SECTORS_PER_TRACK as u8);
    for (cylinder, sectors) in (0..).zip(disk.chunks(SECTORS_PER_TRACK * SECTOR_SIZE)) {
        let mut header = padded(dsk::TRACK_SIGNATURE, dsk::PAGE_SIZE, 0);
        header[dsk::TRACK_CYLINDER] = cylinder;
        header[dsk::SECTOR_COUNT] = SECTORS_PER_TRACK as u8;
        for index in 0..SECTORS_PER_TRACK {
            let id = (index * SKEW % SECTORS_PER_TRACK) as u8;
            let offset = dsk::SECTOR_LIST + index * dsk::ITEM_SIZE;
            put(&mut header, offset, &[cylinder, 0, id, 1, 0, 0, 0, 1]);
        }
        image.extend([&header, sectors].concat());
    }
    image
}
