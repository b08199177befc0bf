//! The DSK container, plain or extended. It keeps each sector's ID and the controller's status.

use super::{byte, field, word};

pub const EXTENDED_SIGNATURE: &[u8] = b"EXTENDED CPC DSK";
const PLAIN_SIGNATURE: &[u8] = b"MV - CPC";
pub const TRACK_SIGNATURE: &[u8] = b"Track-Info";
/// The size of the image's header and of each track's, and the unit of a track's size.
pub const PAGE_SIZE: usize = 256;

// Offsets in the image's header.
pub const CYLINDERS: usize = 0x30;
pub const SIDES: usize = 0x31;
const PLAIN_TRACK_SIZE: usize = 0x32;
pub const TRACK_SIZES: usize = 0x34;

// Offsets in a track's header.
pub const TRACK_CYLINDER: usize = 0x10;
const TRACK_SIDE: usize = 0x11;
pub const SECTOR_COUNT: usize = 0x15;
pub const SECTOR_LIST: usize = 0x18;

// Offsets in each item of the list, which starts with the sector's cylinder.
pub const ITEM_SIZE: usize = 8;
const ID: usize = 2;
const SIZE_CODE: usize = 3;
pub const STATUS: usize = 4;
const STORED_SIZE: usize = 6;
/// In the controller's status registers 1 and 2: a CRC error, no data, or no address mark.
const STATUS_ERRORS: u16 = 0x2125;
const SMALLEST_SECTOR: usize = 128;
const SIZE_CODE_BITS: u8 = 7;

const NOT_IN_IMAGE: &str = "is not in the image";

/// The header has room for no more tracks than this.
const MAX_TRACKS: usize = PAGE_SIZE - TRACK_SIZES;

pub fn is_dsk(image: &[u8]) -> bool {
    image.starts_with(EXTENDED_SIGNATURE) || image.starts_with(PLAIN_SIGNATURE)
}

struct Sector<'a> {
    cylinder: u8,
    id: u8,
    /// The bytes, or else what is wrong with them.
    bytes: Result<&'a [u8], &'static str>,
}

/// The sectors of side 0.
pub struct Dsk<'a> {
    sectors: Vec<Sector<'a>>,
    pub cylinders: usize,
    pub sides: usize,
    /// Whether the image has every byte that its header promises.
    pub is_complete: bool,
}

impl<'a> Dsk<'a> {
    pub fn new(image: &'a [u8]) -> Self {
        let is_extended = image.starts_with(EXTENDED_SIGNATURE);
        let [cylinders, sides] = [CYLINDERS, SIDES].map(|offset| usize::from(byte(image, offset)));
        let count = MAX_TRACKS.min(cylinders * sides);
        let size_of = |index| match index {
            _ if index >= count => 0,
            _ if is_extended => usize::from(byte(image, TRACK_SIZES + index)) * PAGE_SIZE,
            _ => word(image, PLAIN_TRACK_SIZE).into(),
        };
        let mut dsk = Self {
            sectors: Vec::new(),
            cylinders,
            sides,
            is_complete: image.len() >= PAGE_SIZE + (0..count).map(size_of).sum::<usize>(),
        };

        // Tracks are found by their signature, so that one of the wrong size does not hide the rest.
        let offsets = (PAGE_SIZE..image.len()).step_by(PAGE_SIZE);
        let starts = offsets.filter(|&offset| image[offset..].starts_with(TRACK_SIGNATURE));
        let mut starts = starts.take(MAX_TRACKS).peekable();
        while let Some(start) = starts.next() {
            let next = starts.peek().copied();
            let track = &image[start..next.unwrap_or(image.len())];
            let index = usize::from(byte(track, TRACK_CYLINDER)) * sides;
            let size = size_of(index);
            let is_last = (index + 1..count).all(|later| size_of(later) == 0);
            let is_aligned = track.len().is_multiple_of(size)
                || next.is_none() && (is_last || track.len() < size + PAGE_SIZE);
            if byte(track, TRACK_SIDE) == 0 {
                dsk.add_track(field(track, 0, size), is_extended, is_aligned);
            }
        }
        dsk
    }

    fn add_track(&mut self, track: &'a [u8], is_extended: bool, is_aligned: bool) {
        let list = field(track, SECTOR_LIST, PAGE_SIZE - SECTOR_LIST);
        let (items, _) = list.as_chunks::<ITEM_SIZE>();
        let mut offset = PAGE_SIZE;
        for item in items.iter().take(byte(track, SECTOR_COUNT).into()) {
            let size = SMALLEST_SECTOR << (item[SIZE_CODE] & SIZE_CODE_BITS);
            let stored_size = if is_extended {
                word(item, STORED_SIZE).into()
            } else {
                size
            };
            let stored = field(track, offset, stored_size);
            offset += stored_size;
            // A sector that read differently each time is stored several times over.
            let is_weak = || {
                stored
                    .chunks_exact(size)
                    .any(|copy| *copy != stored[..size])
            };
            let bytes = match stored.get(..size) {
                None => Err(NOT_IN_IMAGE),
                Some(_) if !is_aligned => Err("has slipped in the image"),
                Some(_) if word(item, STATUS) & STATUS_ERRORS != 0 || is_weak() => {
                    Err("was read with an error")
                }
                Some(bytes) => Ok(bytes),
            };
            self.sectors.push(Sector {
                cylinder: item[0],
                id: item[ID],
                bytes,
            });
        }
    }

    /// The first good copy of a sector, or else what is wrong with it.
    pub fn sector(&self, cylinder: u8, id: u8) -> Result<&'a [u8], &'static str> {
        let is_copy = |sector: &&Sector| (sector.cylinder, sector.id) == (cylinder, id);
        let copies = self.sectors.iter().filter(is_copy);
        let best = copies.map(|copy| copy.bytes).reduce(Result::or);
        best.unwrap_or(Err(NOT_IN_IMAGE))
    }
}
