//! Screens as SCR files, whose size tells the video mode, and whether a ULAplus palette follows.

use crate::machine::scld::palette::PaletteRegisters;
use crate::machine::scld::{BITMAP_SIZE, DISPLAY_FILE_SIZE, Mode, SECOND_FILE};

/// The bits of port FF that give the 512-column mode its colours.
const INK: u8 = 0x38;

/// Those of a file with no palette.
pub const PLAIN_SIZES: [usize; 3] = [DISPLAY_FILE_SIZE, 2 * BITMAP_SIZE, 2 * BITMAP_SIZE + 1];
const PALETTE_SIZE: usize = PaletteRegisters::COLOURS;
const HI_COLOUR: u8 = 2;
const HI_RES: u8 = 6;

#[derive(Clone)]
pub struct ScreenFile {
    pub mode: Mode,
    /// The memory from address 4000 that holds both display files.
    pub video_ram: Vec<u8>,
    pub palette: Option<[u8; PALETTE_SIZE]>,
}

pub fn is_size(size: usize) -> bool {
    PLAIN_SIZES
        .iter()
        .any(|&plain| size == plain || size == plain + PALETTE_SIZE)
}

/// A screen of one byte over and over could pass for text.
pub fn is_all_one_byte(bytes: &[u8]) -> bool {
    is_size(bytes.len()) && bytes[..BITMAP_SIZE].iter().all(|&byte| byte == bytes[0])
}

/// The row and column that a byte of a file of `size` bytes belongs to. Port FF and the palette have none.
pub fn cell_of(offset: usize, size: usize) -> Option<(usize, usize)> {
    let (part, place) = (offset / BITMAP_SIZE, offset % BITMAP_SIZE);
    let row = match part {
        2 => return None,
        1 if size < 2 * BITMAP_SIZE => (offset < DISPLAY_FILE_SIZE).then_some(place >> 5)?,
        _ => place >> 8 & 0x18 | place >> 5 & 0x07,
    };
    Some((row, place & 0x1F))
}

/// The size of `bytes` must pass [`is_size`].
pub fn read(bytes: &[u8]) -> ScreenFile {
    let (bytes, palette) = match bytes.split_last_chunk() {
        Some((screen, palette)) if PLAIN_SIZES.contains(&screen.len()) => (screen, Some(*palette)),
        _ => (bytes, None),
    };
    let mut video_ram = vec![0; 2 * SECOND_FILE];
    let (bitmap, rest) = bytes.split_at(BITMAP_SIZE);
    let (second, offset, control) = match rest.split_at_checked(BITMAP_SIZE) {
        None => (rest, BITMAP_SIZE, 0),
        Some((second, [])) => (second, SECOND_FILE, HI_COLOUR),
        Some((second, [control, ..])) => (second, SECOND_FILE, control & INK | HI_RES),
    };
    video_ram[..BITMAP_SIZE].copy_from_slice(bitmap);
    video_ram[offset..][..second.len()].copy_from_slice(second);
    ScreenFile {
        mode: Mode(control),
        video_ram,
        palette,
    }
}

pub fn write(mode: Mode, video_ram: &[u8], palette: Option<[u8; PALETTE_SIZE]>) -> Vec<u8> {
    let mut bytes = display_files(mode, video_ram);
    bytes.extend(palette.into_iter().flatten());
    bytes
}

fn display_files(mode: Mode, video_ram: &[u8]) -> Vec<u8> {
    let first = &video_ram[mode.first_file()..];
    if !mode.uses_second_bitmap() {
        return first[..DISPLAY_FILE_SIZE].to_vec();
    }
    let mut bytes = [
        &first[..BITMAP_SIZE],
        &video_ram[SECOND_FILE..][..BITMAP_SIZE],
    ]
    .concat();
    bytes.extend(mode.is_hi_res().then_some(mode.0 & INK | HI_RES));
    bytes
}
