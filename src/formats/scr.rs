//! Screens as SCR files, whose size tells the video mode.

use crate::machine::scld::{BITMAP_SIZE, DISPLAY_FILE_SIZE, Mode, SECOND_FILE};

/// The bits of port FF that are about the picture.
const MODE_AND_INK: u8 = 0x3F;

pub fn write(mode: Mode, video_ram: &[u8]) -> Vec<u8> {
    let first = &video_ram[mode.first_file()..];
    if !mode.uses_second_bitmap() {
        return first[..DISPLAY_FILE_SIZE].to_vec();
    }
    let mut bytes = [
        &first[..BITMAP_SIZE],
        &video_ram[SECOND_FILE..][..BITMAP_SIZE],
    ]
    .concat();
    bytes.extend(mode.is_hi_res().then_some(mode.0 & MODE_AND_INK));
    bytes
}
