//! The Timex FDD's TOS, which Zebra sold too. Its directory is like CP/M's, with folders added.

use super::catalog::{Catalog, DAMAGED_DIRECTORY};
use super::contents::{FileContents, is_filler};
use super::dsk::Dsk;
use super::{CP_M, DiskFormat, byte, field, unpadded, word};
use crate::formats::tape::header::{FILE_KINDS, NO_START_LINE};
use crate::machine::disk::{DiskFile, Dos, FileKind};

pub const SECTOR_SIZE: usize = 256;
pub const SECTORS_PER_TRACK: usize = 16;
/// Each sector's ID is this much above the last one's.
pub const SKEW: usize = 7;
/// Blocks are counted from this track. The system comes before it.
pub const FIRST_TRACK: usize = 4;
const SECTORS_PER_BLOCK: usize = 4;
pub const BLOCK_SIZE: usize = SECTORS_PER_BLOCK * SECTOR_SIZE;
pub const DIRECTORY_BLOCKS: usize = 4;
/// A larger disk than this may have larger blocks.
const MAX_KNOWN_CYLINDERS: usize = 45;

// An entry starts with its owner, and describes one extent of a file.
pub const ENTRY_SIZE: usize = 32;
const NAME: usize = 1;
const EXTENSION: usize = 9;
const EXTENT: usize = 0x0C;
const BYTES_IN_LAST_SECTOR: usize = 0x0D;
const RECORDS: usize = 0x0F;
/// The list of blocks, or a folder's own number.
const BLOCKS: usize = 0x10;
pub const RECORD_SIZE: usize = 128;
pub const EXTENT_SIZE: usize = (ENTRY_SIZE - BLOCKS) * BLOCK_SIZE;
/// In the characters of a name, this bit is an attribute.
const ATTRIBUTE_BIT: u8 = 0x80;

// Owners. A folder's entry has `FOLDER_BIT` beside its parent's number.
pub const ROOT: u8 = 0;
pub const FOLDER_BIT: u8 = 0x80;
const FREE: u8 = 0xE5;
pub const TITLE: u8 = 0xFF;
const FOLDER_EXTENSION: &[u8] = b"DIR";
const MAX_DEPTH: usize = 16;

/// A header is the file's type, and then a program's line, length and length without variables, or
/// else a length and an address.
const PROGRAM_HEADER_SIZE: usize = 7;
const HEADER_SIZE: usize = 5;

const LACKS_EXTENT: &str = "lacks a part whose entry is not in the directory";

/// Reads a sector by its number, counted from the first block.
fn sector<'a>(dsk: &Dsk<'a>, number: usize) -> Result<&'a [u8], String> {
    let cylinder = FIRST_TRACK + number / SECTORS_PER_TRACK;
    let id = number * SKEW % SECTORS_PER_TRACK;
    let cause = match dsk.sector(cylinder as u8, id as u8) {
        Ok(bytes) if bytes.len() == SECTOR_SIZE => return Ok(bytes),
        Ok(_) => "has the wrong size",
        Err(cause) => cause,
    };
    Err(format!(
        "lacks sector {id} of track {cylinder}, which {cause}"
    ))
}

#[derive(Clone, Copy)]
struct TosEntry<'a>(&'a [u8; ENTRY_SIZE]);

impl<'a> TosEntry<'a> {
    fn owner(self) -> u8 {
        self.0[0]
    }

    fn text(self, start: usize, end: usize) -> Vec<u8> {
        let codes = self.0[start..end].iter().map(|code| code & !ATTRIBUTE_BIT);
        unpadded(&codes.collect::<Vec<_>>())
    }

    fn stem(self) -> Vec<u8> {
        self.text(NAME, EXTENSION)
    }

    fn extension(self) -> Vec<u8> {
        self.text(EXTENSION, EXTENT)
    }

    fn name(self) -> Vec<u8> {
        let (mut name, extension) = (self.stem(), self.extension());
        name.extend((!extension.is_empty()).then_some(b'.'));
        name.extend(extension);
        name
    }

    fn is_title(self) -> bool {
        self.owner() == TITLE && self.extension() == FOLDER_EXTENSION
    }

    fn is_folder(self) -> bool {
        (FOLDER_BIT..TITLE).contains(&self.owner())
            && self.owner() != FREE
            && self.extension() == FOLDER_EXTENSION
    }

    /// Unused entries may hold junk, which has no printable name.
    fn is_file(self) -> bool {
        let is_printable = |code: &u8| code & !ATTRIBUTE_BIT >= b' ';
        self.owner() < FOLDER_BIT
            && self.0[NAME] != FREE
            && self.0[NAME..EXTENT].iter().all(is_printable)
    }

    fn is_of_same_file(self, other: Self) -> bool {
        let mut names = self.0[NAME..EXTENT].iter().zip(&other.0[NAME..]);
        self.owner() == other.owner() && names.all(|(a, b)| (a ^ b) & !ATTRIBUTE_BIT == 0)
    }

    fn extent(self) -> usize {
        self.0[EXTENT].into()
    }

    /// The extent's size in whole records.
    fn size(self) -> usize {
        usize::from(self.0[RECORDS]) * RECORD_SIZE
    }

    /// The bytes of the last sector that lie past the end of the file.
    fn slack(self) -> usize {
        self.0[BYTES_IN_LAST_SECTOR].wrapping_neg().into()
    }

    fn is_full(self) -> bool {
        self.size() == EXTENT_SIZE && self.slack() == 0
    }

    fn blocks(self) -> &'a [u8] {
        field(self.0, BLOCKS, self.size().div_ceil(BLOCK_SIZE))
    }
}

/// The entries that can be read, and whether that is all of them.
fn directory<'a>(dsk: &Dsk<'a>) -> (Vec<TosEntry<'a>>, bool) {
    let (mut entries, mut is_whole) = (Vec::new(), true);
    for number in 0..DIRECTORY_BLOCKS * SECTORS_PER_BLOCK {
        match sector(dsk, number) {
            Ok(bytes) => entries.extend(bytes.as_chunks().0.iter().map(TosEntry)),
            Err(_) => is_whole = false,
        }
    }
    (entries, is_whole)
}

/// The folders from the root to `owner`, if the directory has them all.
fn folders(entries: &[TosEntry], mut owner: u8) -> Option<Vec<Vec<u8>>> {
    let mut folders = Vec::new();
    while owner != ROOT && folders.len() < MAX_DEPTH {
        let is_owner = |entry: &&TosEntry| entry.is_folder() && entry.0[BLOCKS] == owner;
        let folder = entries.iter().find(is_owner)?;
        folders.insert(0, folder.stem());
        owner = folder.owner() & !FOLDER_BIT;
    }
    (owner == ROOT).then_some(folders)
}

#[derive(Clone, Copy)]
struct TosHeader {
    kind: FileKind,
    parameters: [u16; 2],
    size: usize,
    /// The size of the file with its header.
    file_size: usize,
}

impl TosHeader {
    fn read(bytes: &[u8]) -> Option<Self> {
        let kind = *FILE_KINDS.get(usize::from(byte(bytes, 0)))?;
        let [first, second, third] = [1, 3, 5].map(|offset| word(bytes, offset));
        let (size, length, parameters) = match (kind, first) {
            (FileKind::Program, 0) => (PROGRAM_HEADER_SIZE, second, [NO_START_LINE, third]),
            (FileKind::Program, line) => (PROGRAM_HEADER_SIZE, second, [line, third]),
            (_, length) => (HEADER_SIZE, length, [second, 0]),
        };
        Some(Self {
            kind,
            parameters,
            size,
            file_size: size + usize::from(length),
        })
    }
}

struct TosFile<'a> {
    first: TosEntry<'a>,
    blocks: Vec<u8>,
    size: usize,
    /// The header, if the file starts with one that gives its size.
    header: Option<TosHeader>,
    /// What the directory shows to be wrong.
    fault: Option<&'static str>,
}

impl<'a> TosFile<'a> {
    /// Gathers the file that starts at `first`. Its later extents are taken out of `later`.
    fn gather(
        dsk: &Dsk,
        first: TosEntry<'a>,
        later: &mut Vec<TosEntry<'a>>,
        is_whole: bool,
    ) -> Self {
        let mut fault = (first.extent() > 0).then_some(LACKS_EXTENT);
        let (mut last, mut blocks, mut size) = (first, Vec::new(), 0);
        loop {
            if last.size() > EXTENT_SIZE || last.blocks().contains(&0) {
                fault = Some("is longer than the blocks that it has");
            }
            blocks.extend(last.blocks());
            size += last.size();
            let is_next = |entry: &TosEntry| {
                entry.extent() == last.extent() + 1 && entry.is_of_same_file(last)
            };
            match later.iter().position(is_next) {
                Some(index) if last.size() == EXTENT_SIZE => last = later.remove(index),
                _ => break,
            }
        }
        let size = size.saturating_sub(last.slack());

        let start = usize::from(byte(&blocks, 0)) * SECTORS_PER_BLOCK;
        let header = if first.extent() == 0 && size > 0 {
            sector(dsk, start).ok().and_then(TosHeader::read)
        } else {
            None
        };
        let is_cut = match header {
            Some(header) if header.file_size >= size => header.file_size > size,
            _ => !is_whole || later.iter().any(|entry| entry.is_of_same_file(last)),
        };
        if is_cut && last.is_full() {
            fault = Some(LACKS_EXTENT);
        }
        Self {
            first,
            blocks,
            size,
            header: header.filter(|header| header.file_size == size || fault.is_some()),
            fault,
        }
    }

    /// Whether the file's first block is shown to be another file's, which discredits its entry.
    fn is_misdirected(&self, files: &[TosFile]) -> bool {
        let is_owner =
            |other: &TosFile| other.header.is_some() && other.blocks.first() == self.blocks.first();
        self.header.is_none() && files.iter().any(is_owner)
    }

    /// `claims` has the number of times that the directory lists each block.
    fn contents(&self, dsk: &Dsk, claims: &[u16; 256]) -> Result<FileContents, String> {
        if let Some(fault) = self.fault {
            return Err(fault.into());
        }
        let mut contents = FileContents::of_checked_sectors();
        for index in 0..self.size.div_ceil(SECTOR_SIZE) {
            let block = usize::from(self.blocks[index / SECTORS_PER_BLOCK]);
            if block < DIRECTORY_BLOCKS {
                return Err("points at the directory".into());
            }
            let bytes = sector(dsk, block * SECTORS_PER_BLOCK + index % SECTORS_PER_BLOCK)?;
            if is_filler(bytes) {
                return Err(format!("has a blank or unread sector in block {block}"));
            }
            if claims[block] > 1 && index.is_multiple_of(SECTORS_PER_BLOCK) {
                let cause = format!("shares block {block} with another file");
                contents.doubt(contents.bytes.len(), cause);
            }
            contents.bytes.extend_from_slice(bytes);
        }
        contents.bytes.truncate(self.size);
        contents.remove_header(self.header.map_or(0, |header| header.size));
        Ok(contents)
    }
}

/// The files, in the order of their first extents. Those that lack a first extent come last.
fn files<'a>(dsk: &Dsk, entries: &[TosEntry<'a>], is_whole: bool) -> Vec<TosFile<'a>> {
    let extents = entries.iter().copied().filter(|entry| entry.is_file());
    let (firsts, mut later): (Vec<_>, Vec<_>) = extents.partition(|entry| entry.extent() == 0);
    let mut files = Vec::new();
    for first in firsts {
        files.push(TosFile::gather(dsk, first, &mut later, is_whole));
    }
    for stray in later {
        match (files.iter_mut()).find(|file| file.first.is_of_same_file(stray)) {
            Some(file) if file.header.is_some() => {}
            Some(file) => file.fault = Some(LACKS_EXTENT),
            None => files.push(TosFile::gather(dsk, stray, &mut Vec::new(), is_whole)),
        }
    }
    files
}

pub fn identify(image: &[u8]) -> DiskFormat {
    let dsk = Dsk::new(image);
    let (entries, is_whole) = directory(&dsk);
    let has_header = |file: &TosFile| file.header.is_some() && file.fault.is_none();
    // Without the title's sector, only the headers of files tell TOS from CP/M.
    let is_start_lost = sector(&dsk, 0).map_or(true, is_filler);
    if entries.first().is_some_and(|entry| entry.is_title())
        || is_start_lost && files(&dsk, &entries, is_whole).iter().any(has_header)
    {
        DiskFormat::Readable(Dos::Tos)
    } else if entries.is_empty() && !dsk.is_complete {
        DiskFormat::Foreign("the start of a DSK image")
    } else {
        CP_M
    }
}

pub fn read(image: &[u8]) -> Catalog {
    let dsk = Dsk::new(image);
    let (entries, mut is_whole) = directory(&dsk);
    let mut catalog = Catalog::default();
    match entries.first().filter(|entry| entry.is_title()) {
        Some(title) => catalog.title = title.stem(),
        None => is_whole = false,
    }
    if !dsk.is_complete {
        catalog.note("the image is shorter than the disk");
    }
    if !is_whole {
        catalog.note(DAMAGED_DIRECTORY);
    }

    let files = files(&dsk, &entries, is_whole);
    let mut claims = [0; 256];
    for file in files.iter().filter(|file| !file.is_misdirected(&files)) {
        for &block in &file.blocks {
            claims[usize::from(block)] += 1;
        }
    }
    let is_layout_known = dsk.sides == 1 && dsk.cylinders <= MAX_KNOWN_CYLINDERS
        || files.iter().any(|file| file.header.is_some());
    for file in &files {
        // In a whole directory, a file with no folder is a leftover. Otherwise its folder may be lost.
        let owner = file.first.owner();
        let stand_in = || (!is_whole).then(|| vec![format!("FOLDER{owner}").into()]);
        let Some(folders) = folders(&entries, owner).or_else(stand_in) else {
            catalog.note("some files are left out, because their folder is not in the directory");
            continue;
        };
        let contents = if !is_layout_known {
            Err("is on a larger disk than those whose layout is known".into())
        } else if file.is_misdirected(&files) {
            Err("points at another file's blocks".into())
        } else {
            file.contents(&dsk, &claims)
        };
        let kind = file.header.map_or(FileKind::Data, |header| header.kind);
        let parameters = file.header.map_or([0; 2], |header| header.parameters);
        let mut description = DiskFile::new(file.first.name(), kind, parameters);
        description.folders = folders;
        catalog.add(description, contents);
    }
    catalog
}
