//! The tapes and the icon that are built into the binary.

use std::path::Path;

/// The first tape is started when the user names no file.
pub const TAPES: [(&str, &[u8]); 2] = [
    ("abashi", include_bytes!("../../tapes/abashi.tap")),
    ("yatz", include_bytes!("../../tapes/yatz.tap")),
];

/// What our ABASHI is known by. It stays the same when the game is mended, so that its saves stay with it.
pub const ABASHI_ID: u64 = 0xB31D_B705_A749_FF04;

pub const ICON: &[u8] = include_bytes!("../../assets/desktop/ts2068.png");

pub fn tape(name: &Path) -> Option<&'static [u8]> {
    let mut tapes = TAPES.into_iter();
    tapes
        .find(|(tape, _)| name.as_os_str() == *tape)
        .map(|(_, bytes)| bytes)
}
