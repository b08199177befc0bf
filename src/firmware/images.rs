//! The firmware's files, which are built into the binary.

use crate::machine::Rom;

/// The firmware, and then that of each earlier release, for its Z80 snapshots. The newest
/// comes first, so that gzip finds most of each image in the one before it.
pub static FIRMWARE_RELEASES: [[u8; Rom::SIZE]; 3] = [
    *include_bytes!("../../assets/firmware/firmware.rom"),
    *include_bytes!("../../assets/firmware/released/04b53c1.rom"),
    *include_bytes!("../../assets/firmware/released/0.1.0.rom"),
];
pub const FIRMWARE: &[u8; Rom::SIZE] = &FIRMWARE_RELEASES[0];
pub const SYMBOLS: &str = include_str!("../../assets/firmware/firmware.sym");
/// The same for the Spectrum firmware, which has no EXROM.
pub static SPECTRUM_RELEASES: [[u8; Rom::HOME_SIZE]; 1] =
    [*include_bytes!("../../assets/firmware/spectrum.rom")];
pub const SPECTRUM: &[u8; Rom::HOME_SIZE] = &SPECTRUM_RELEASES[0];
pub const SPECTRUM_SYMBOLS: &str = include_str!("../../assets/firmware/spectrum.sym");
/// Pictures of the glyphs, as text.
pub const LIGHT_FONT: &[u8] = include_bytes!("../../assets/firmware/light-font.txt");

/// How many bytes of the routines that a ROM copies to RAM tell one release from another.
pub const RESIDENT_SAMPLE: usize = 64;

/// The release of our firmware whose resident routines begin with `sample`. Those bytes include
/// the release's number.
pub fn firmware_with(sample: &[u8]) -> Option<&'static [u8; Rom::SIZE]> {
    let mut images = FIRMWARE_RELEASES.iter();
    let is_blank = sample.iter().all(|&byte| byte == 0);
    images.find(|image| !is_blank && image.windows(sample.len()).any(|window| window == sample))
}
