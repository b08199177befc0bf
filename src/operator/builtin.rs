//! The firmware and tapes that are built into the binary.

use std::path::Path;

use crate::machine::Rom;

/// The firmware, and then that of each earlier release, for its Z80 snapshots. Side by side, the
/// images add little to the gzipped site.
pub static FIRMWARE_RELEASES: [[u8; Rom::SIZE]; 2] = [
    *include_bytes!("../../assets/firmware/firmware.rom"),
    *include_bytes!("../../assets/firmware/released/0.1.0.rom"),
];
pub const FIRMWARE: &[u8; Rom::SIZE] = &FIRMWARE_RELEASES[0];
pub const SYMBOLS: &str = include_str!("../../assets/firmware/firmware.sym");
/// Pictures of the glyphs, as text.
pub const LIGHT_FONT: &[u8] = include_bytes!("../../assets/firmware/light-font.txt");

/// The first tape is started when the user names no file.
pub const TAPES: [(&str, &[u8]); 2] = [
    ("abashi", include_bytes!("../../tapes/abashi.tap")),
    ("yatz", include_bytes!("../../tapes/yatz.tap")),
];

pub const ICON: &[u8] = include_bytes!("../../assets/desktop/ts2068.png");

pub fn tape(name: &Path) -> Option<&'static [u8]> {
    let mut tapes = TAPES.into_iter();
    tapes
        .find(|(own, _)| name.as_os_str() == *own)
        .map(|(_, bytes)| bytes)
}
