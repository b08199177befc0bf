//! A tape or a snapshot as the bytes of a file, whose extension names the format.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::formats::snapshot::{Snapshot, szx, z80};
use crate::formats::tape::{Tape, decode, tap, tones, tzx, wav};
use crate::machine::tape::Segment;

pub const TAPES: [&str; 3] = ["tap", "tzx", "wav"];
pub const SNAPSHOTS: [&str; 2] = ["szx", "z80"];
pub const SCREENS: [&str; 2] = ["png", "scr"];
pub const CARTRIDGE: &str = "dck";
pub const WRONG_NAME: &str = "the name must end in .tap, .tzx, .wav, .szx, .z80, .scr or .png";

/// The extension of a file's name, in lower case.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_ascii_lowercase()
}

/// `extension` is one of [`TAPES`].
pub fn tape_bytes(
    tape: &Tape,
    clock_hz: u32,
    extension: &str,
    warnings: &mut Vec<String>,
) -> Result<Vec<u8>> {
    let is_lost = |segment: &Segment| {
        let own_timings = decode::own_encoding(segment);
        own_timings.is_some_and(|encoding| !encoding.is_near_standard())
            || tones::is_unread(segment)
    };
    if extension == "tap" && tape.segments.iter().any(is_lost) {
        warnings.push(
            "parts of it have timings that a TAP cannot hold; a TZX would keep them".to_string(),
        );
    }
    Ok(match extension {
        "tap" => tap::write(&tape.blocks())?,
        "tzx" => tzx::write(&tape.segments, clock_hz).context("cannot make a TZX of it")?,
        _ => wav::write(&tape.segments, clock_hz).context("cannot make a WAV of it")?,
    })
}

/// `extension` is one of [`SNAPSHOTS`].
pub fn snapshot_bytes(snapshot: &Snapshot, extension: &str, warnings: &mut Vec<String>) -> Vec<u8> {
    warnings.extend(snapshot.has_level_data.then(|| z80::LEVEL_DATA.to_string()));
    if extension == "szx" {
        return szx::write(snapshot);
    }
    let has_cartridge = !snapshot.state.cartridge.is_empty();
    warnings.extend(has_cartridge.then(|| z80::NO_CARTRIDGE.to_string()));
    let no_disk = "a Z80 snapshot cannot hold the disk; an SZX would keep it";
    warnings.extend(snapshot.state.drive.as_ref().map(|_| no_disk.to_string()));
    let no_palette = "a Z80 snapshot cannot hold the ULAplus palette; an SZX would keep it";
    warnings.extend(snapshot.state.palette().map(|_| no_palette.to_string()));
    z80::write(snapshot)
}

/// Fails if the name's extension is not one of `allowed`. A name with none, such as a device's, will do.
pub fn check_name(path: &Path, allowed: &[&str]) -> Result<()> {
    let found = extension(path);
    ensure!(
        found.is_empty() || allowed.contains(&found.as_str()),
        "{}: the name must end in .{}",
        path.display(),
        allowed.join(" or .")
    );
    Ok(())
}

/// For a text whose extension is a matter of taste. Fails if that promises another format.
pub fn check_text_name(path: &Path, usual: &str) -> Result<()> {
    let (found, others) = (
        extension(path),
        "gif jpg pdf zip gz dck sna rom bas xml html json csv",
    );
    let mut formats = others
        .split(' ')
        .chain(TAPES)
        .chain(SNAPSHOTS)
        .chain(SCREENS);
    match formats.any(|format| format == found) {
        true => check_name(path, &[usual]),
        false => Ok(()),
    }
}
