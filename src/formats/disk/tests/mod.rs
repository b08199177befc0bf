//! Tests of the readers, on images that `builder` makes and the helpers here damage.

mod aerco;
mod identity;
mod larken;
mod oliger;
mod properties;
mod tos;

use super::builder::{self, BLANK, file};
use super::catalog::DAMAGED_DIRECTORY;
use super::layout::{SECTOR_SIZE, TRACK_SIZE};
use super::read;
use crate::formats::tape::header::NO_START_LINE;
use crate::machine::disk::{DiskFile, Dos, FileKind};

const PROBABLY_HALVED: &str = "half of the tracks are missing, probably the odd ones";
const HALVED: &str = "every odd track is missing, as when 80 tracks are imaged as 40";
const ONE_SIDED: &str = "only one of the disk's two sides was imaged";
const SHORT: &str = "the image is shorter than the disk";
const SLIPPED: &str = "the image has lost or gained sectors, which moved those after them";

/// The variable `a`, with the value 1.
const VARIABLE: &[u8] = b"a\0\0\x01\0\0";
/// An array of two characters, without its name and length.
const ARRAY: &[u8] = b"\x01\x02\0hi";
const LINE_SIZE: usize = 50;

/// Bytes that differ from name to name, so that a file with another's sector does not pass.
fn noise(name: &str, size: usize) -> Vec<u8> {
    let seed = name
        .bytes()
        .fold(0, |sum: u64, code| sum.rotate_left(7) ^ u64::from(code));
    let mut bytes = vec![0; size];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

fn code(name: &str, size: usize) -> DiskFile {
    file(name, FileKind::Code, 0x8000, &noise(name, size))
}

fn screen(name: &str) -> DiskFile {
    file(name, FileKind::Code, 0x4000, &noise(name, 6912))
}

/// A program of REM lines of `LINE_SIZE` bytes each.
fn program(name: &str, start: u16, lines: usize) -> DiskFile {
    program_of(name, start, &vec![LINE_SIZE; lines])
}

fn program_of(name: &str, start: u16, line_sizes: &[usize]) -> DiskFile {
    let mut text = noise(name, line_sizes.iter().sum()).into_iter();
    let mut bytes = Vec::new();
    for (number, &size) in (1_u16..).zip(line_sizes) {
        bytes.extend(number.to_be_bytes());
        bytes.extend([size as u8 - 4, 0, 0xEA]);
        bytes.extend(text.by_ref().take(size - 6).map(|code| b'a' + code % 26));
        bytes.push(b'\r');
    }
    file(name, FileKind::Program, start, &bytes)
}

fn with_variable(mut file: DiskFile) -> DiskFile {
    file.data = Ok([&file.data.unwrap(), VARIABLE].concat().into());
    file
}

fn find(image: &[u8], bytes: &[u8]) -> usize {
    let mut windows = image.windows(bytes.len());
    windows.position(|window| window == bytes).unwrap()
}

/// Keeps the tracks of a raw image whose index passes the test.
fn with_tracks(image: &[u8], is_kept: impl Fn(usize) -> bool) -> Vec<u8> {
    let tracks = image.chunks(TRACK_SIZE).enumerate();
    let kept: Vec<_> = tracks
        .filter(|&(index, _)| is_kept(index))
        .map(|(_, track)| track)
        .collect();
    kept.concat()
}

fn side_0(image: &[u8]) -> Vec<u8> {
    with_tracks(image, |index| index % 2 == 0)
}

/// The even cylinders of a disk of 80, of which `image` is the whole or the start.
fn halved(image: &[u8]) -> Vec<u8> {
    let mut half = with_tracks(image, |index| index / 2 % 2 == 0);
    half.resize(builder::RAW_SIZE, BLANK);
    half
}

fn sector_offset(index: usize, sector: usize) -> usize {
    index * TRACK_SIZE + sector * SECTOR_SIZE
}

fn without_sector(image: &[u8], index: usize, sector: usize) -> Vec<u8> {
    let offset = sector_offset(index, sector);
    [&image[..offset], &image[offset + SECTOR_SIZE..]].concat()
}

fn with_sector_twice(image: &[u8], index: usize, sector: usize) -> Vec<u8> {
    let offset = sector_offset(index, sector);
    [&image[..offset + SECTOR_SIZE], &image[offset..]].concat()
}

fn with_sector_filled(image: &[u8], index: usize, sector: usize, pattern: &[u8]) -> Vec<u8> {
    let filling = pattern.repeat(SECTOR_SIZE / pattern.len());
    patched(image, sector_offset(index, sector), &filling)
}

fn patched(image: &[u8], offset: usize, bytes: &[u8]) -> Vec<u8> {
    let mut image = image.to_vec();
    image[offset..][..bytes.len()].copy_from_slice(bytes);
    image
}

/// Asserts that `image` gives `files` in order, and has these `notes` as a whole. The files in
/// `damaged`, where each is a name and then a cause, must be damaged, and all others exact.
#[track_caller]
fn check(image: &[u8], files: &[DiskFile], damaged: &[&str], notes: &[&str]) {
    let disk = read(image).unwrap();
    let name = |file: &DiskFile| file.name.escape_ascii().to_string();
    let cause = |file: &DiskFile| Some(format!("{} {}", name(file), file.data.as_ref().err()?));
    let causes: Vec<_> = disk.files.iter().filter_map(cause).collect();
    assert_eq!(causes, damaged);
    assert_eq!(disk.damage, notes);
    let names = |files: &[DiskFile]| files.iter().map(name).collect::<Vec<_>>();
    assert_eq!(names(&disk.files), names(files));
    for (found, file) in disk.files.iter().zip(files) {
        assert!(
            found.data.is_err() || found == file,
            "{} differs",
            name(file)
        );
    }
}
