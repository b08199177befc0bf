//! AERCO's FD-68. An entry lists its file's tracks, and the first of them repeats the entry's start.

use super::catalog::Catalog;
use super::contents::{FileContents, is_filler};
use super::layout::{SECTOR_SIZE, TRACK_SIZE, Track};
use super::tracks::{Landmark, Tracks};
use super::{field, unpadded, word};
use crate::machine::disk::{DiskFile, FileKind};
use crate::machine::scld::{DISPLAY_FILE, DISPLAY_FILE_SIZE};

// The boot sector jumps over the title, and then into the DOS. An RP/M disk has only the first jump.
pub const FIRST_JUMP: &[u8] = &[0x18, 0x0E];
pub const SECOND_JUMP: &[u8] = &[0xC3, 0x39, 0x35];
pub const TITLE: usize = 6;
pub const BOOT_CODE: usize = 0x10;
/// Two bytes could start any file, but no snapshot or cartridge is this large.
const MIN_RP_M_SIZE: usize = 30 * TRACK_SIZE;

pub const DIRECTORY: usize = 0x220;
/// A directory has room for 31, 63, 79 or 95 entries, according to DOS-64's help screen.
pub const SHORT_DIRECTORY_END: usize = DIRECTORY + 31 * ENTRY_SIZE;
pub const LONG_DIRECTORY_END: usize = DIRECTORY + 95 * ENTRY_SIZE;

// An entry starts with the file's type.
pub const ENTRY_SIZE: usize = 32;
const NAME: usize = 1;
pub const NAME_SIZE: usize = 10;
const LENGTH: usize = 0x0B;
const PARAMETERS: [usize; 2] = [0x0D, 0x0F];
/// The list of tracks follows the part of the entry that is repeated as the file's header.
const HEADER_SIZE: usize = 0x11;
pub const SIDE_BIT: u8 = 0x80;

/// The extension and kind of each type of file.
pub const TYPES: [(&str, FileKind); 9] = [
    (".bas", FileKind::Program),
    (".dat", FileKind::Numbers),
    (".chr", FileKind::Characters),
    (".bin", FileKind::Code),
    (".scr", FileKind::Code),
    (".aro", FileKind::Data),
    (".lro", FileKind::Data),
    (".but", FileKind::Data),
    (".var", FileKind::Variables),
];
/// A screen has no header, and its entry gives no length or address. A 64-column screen has its
/// second display file in a third and fourth track, which are not read.
pub const SCREEN: u8 = 4;

pub fn is_aerco(image: &[u8]) -> bool {
    image.starts_with(FIRST_JUMP) && field(image, BOOT_CODE, SECOND_JUMP.len()) == SECOND_JUMP
}

pub fn is_rp_m(image: &[u8]) -> bool {
    image.starts_with(FIRST_JUMP)
        && image.len() >= MIN_RP_M_SIZE
        && image.len().is_multiple_of(SECTOR_SIZE)
}

struct AercoEntry<'a> {
    header: &'a [u8],
    list: Vec<Track>,
}

impl<'a> AercoEntry<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        let (header, list) = bytes.split_at(HEADER_SIZE);
        let track = |&code: &u8| Track {
            cylinder: (code & !SIDE_BIT).into(),
            side: (code & SIDE_BIT != 0).into(),
        };
        let list = list.iter().take_while(|&&code| code != 0).map(track);
        Self {
            header,
            list: list.collect(),
        }
    }

    fn is_screen(&self) -> bool {
        self.header[0] == SCREEN
    }

    fn landmark(&self) -> Option<Landmark<'_>> {
        let first = *self.list.first()?;
        if self.is_screen() {
            return None;
        }
        Some(Landmark::proof([(first, 0); 2], move |view| {
            view.track(first).starts_with(self.header)
        }))
    }

    fn describe(&self) -> DiskFile {
        let known = TYPES.get(usize::from(self.header[0]));
        let (extension, kind) = known.copied().unwrap_or(("", FileKind::Data));
        let mut name = unpadded(field(self.header, NAME, NAME_SIZE));
        name.extend(extension.bytes());
        let parameters = if self.is_screen() {
            [DISPLAY_FILE, 0]
        } else {
            PARAMETERS.map(|offset| word(self.header, offset))
        };
        DiskFile::new(name, kind, parameters)
    }

    /// Checks that the file's first track is its own, as far as that can be told.
    fn check_header(&self, tracks: &Tracks) -> Result<(), String> {
        let first = *self.list.first().ok_or("has no tracks")?;
        if self.is_screen() || tracks.start(first, HEADER_SIZE)? == self.header {
            Ok(())
        } else {
            Err(format!("lacks {first}, which holds something else"))
        }
    }

    /// `owners` are the entries that pass `check_header`.
    fn contents(&self, tracks: &Tracks, owners: &[&AercoEntry]) -> Result<FileContents, String> {
        self.check_header(tracks)?;
        let is_shared = |track| {
            let has_header = !self.is_screen() && track == self.list[0];
            let claims = owners.iter().filter(|owner| owner.list.contains(&track));
            !has_header && claims.count() > 1
        };
        let (skip, length) = if self.is_screen() {
            (0, DISPLAY_FILE_SIZE)
        } else {
            (HEADER_SIZE, word(self.header, LENGTH).into())
        };
        tracks.read(&self.list, skip, length, &is_shared)
    }
}

/// The files in the directory, and whether all of it could be read.
fn directory(image: &[u8]) -> (Vec<AercoEntry<'_>>, bool) {
    let (mut entries, mut is_whole) = (Vec::new(), true);
    for offset in (DIRECTORY..LONG_DIRECTORY_END).step_by(ENTRY_SIZE) {
        let bytes = field(image, offset, ENTRY_SIZE);
        let is_optional = offset >= SHORT_DIRECTORY_END;
        if bytes.len() < ENTRY_SIZE || is_filler(bytes) {
            is_whole &= is_optional;
        } else if bytes[NAME] != 0 && (!is_optional || usize::from(bytes[0]) < TYPES.len()) {
            entries.push(AercoEntry::new(bytes));
        }
    }
    (entries, is_whole)
}

pub fn read(image: &[u8]) -> Catalog {
    let (entries, is_whole) = directory(image);
    let mut landmarks: Vec<_> = entries.iter().filter_map(AercoEntry::landmark).collect();
    let in_use = entries.iter().flat_map(|entry| &entry.list);
    landmarks.extend(Landmark::ends_of_runs(in_use.copied()));
    let tracks = Tracks::find(image, None, &landmarks);

    let title = unpadded(field(image, TITLE, BOOT_CODE - TITLE));
    let mut catalog = tracks.catalog().with_directory(title, is_whole);
    let is_owner = |entry: &&AercoEntry| entry.check_header(&tracks).is_ok();
    let owners: Vec<_> = entries.iter().filter(is_owner).collect();
    for entry in &entries {
        catalog.add(entry.describe(), entry.contents(&tracks, &owners));
    }
    catalog
}
