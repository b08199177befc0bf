//! Converting a tape, disk, snapshot or screen to another file format.

use anyhow::{Context, Result, ensure};

use super::{Content, Software};
use crate::formats::snapshot::{Snapshot, SnapshotModel};
use crate::formats::tape::{Tape, tones};
use crate::formats::{Kind, cartridge, disk, png, scr};
use crate::machine::drive::Drive;
use crate::machine::picture::{Rgb, WIDTH};
use crate::machine::scld::Mode;
use crate::machine::state::State;
use crate::machine::tape::{CLOCK_HZ, Segment};
use crate::media::catalogue::Catalogue;
use crate::media::export::{self, CARTRIDGE, SNAPSHOTS, TAPES};
use crate::media::program;
use crate::media::screen_viewer::{picture_of, viewer_state};

impl Software {
    /// `extension` is one of those in [`export`].
    pub fn convert(&self, extension: &str, warnings: &mut Vec<String>) -> Result<Vec<u8>> {
        if TAPES.contains(&extension) {
            as_tape(self, extension, warnings)
        } else if extension == CARTRIDGE {
            Ok(cartridge::write_dck(&self.to_cartridge(warnings)?))
        } else {
            as_snapshot_or_picture(self, extension, warnings)
        }
    }
}

fn as_tape(software: &Software, extension: &str, warnings: &mut Vec<String>) -> Result<Vec<u8>> {
    let source = &software.file.source;
    let tape = match &software.content {
        Content::Disk(drive) => tape_of_disk(drive, warnings).context(source.clone())?,
        Content::Listing(_) if let Some(blocks) = software.abashi_1988() => {
            Tape::of_blocks(blocks.to_vec())
        }
        _ => software.tape()?,
    };
    let is_signal = |segment: &Segment| {
        segment.block().is_some() || extension != "tap" && tones::has_signal(segment)
    };
    let damage = program::damage_in(&tape);
    ensure!(
        tape.segments.iter().any(is_signal),
        "{source}: {}",
        damage.unwrap_or("no block can be made out on the tape".to_string())
    );
    warnings.extend(damage);
    // The joined tapes of a zip have no bytes of their own.
    if extension == "tzx" && software.file.kind == Kind::Tzx && !software.file.bytes.is_empty() {
        return Ok(software.file.bytes.clone());
    }
    export::tape_bytes(&tape, CLOCK_HZ, extension, warnings).context(source.clone())
}

fn tape_of_disk(drive: &Drive, warnings: &mut Vec<String>) -> Result<Tape> {
    warnings.extend(drive.disk.damage.iter().cloned());
    let (mut blocks, mut needing_dos) = (Vec::new(), Vec::new());
    for entry in Catalogue::of_drive(drive).entries {
        match entry.file.tape_blocks(&entry.name_on_tape()) {
            Ok(file) => {
                blocks.extend(file);
                if disk::has_dos_statements(drive.disk.dos, entry.file.program().unwrap_or(&[])) {
                    needing_dos.push(format!("\"{}\"", entry.path()));
                }
            }
            Err(cause) => warnings.push(format!("\"{}\" {cause}, so it is left out", entry.path())),
        }
    }
    ensure!(!blocks.is_empty(), "no file on it is whole");
    if !needing_dos.is_empty() {
        warnings.push(format!(
            "the DOS statements in {} will fail without the disk",
            needing_dos.join(", ")
        ));
    }
    Ok(Tape::of_blocks(blocks))
}

pub fn picture_of_state(state: &State) -> Vec<Rgb> {
    let screen = scr::write(Mode(state.control), &state.ram, state.palette());
    picture_of(&scr::read(&screen), Some(state.border_and_sound))
}

fn as_snapshot_or_picture(
    software: &Software,
    extension: &str,
    warnings: &mut Vec<String>,
) -> Result<Vec<u8>> {
    let snapshot = match &software.content {
        Content::Snapshot(snapshot) => snapshot,
        Content::Screen(screen) => &Snapshot {
            state: viewer_state(screen),
            ..Snapshot::new(SnapshotModel::Ts2068)
        },
        _ => {
            let reason = format!("and only a snapshot or a screen can become a .{extension}");
            return Err(software.wrong_kind(&reason));
        }
    };
    let state = &snapshot.state;
    Ok(match extension {
        _ if SNAPSHOTS.contains(&extension) => {
            export::snapshot_bytes(snapshot, extension, warnings)
        }
        "scr" => scr::write(Mode(state.control), &state.ram, state.palette()),
        _ => png::encode(&picture_of_state(state), WIDTH)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::disk::builder;
    use crate::machine::disk::{Dos, FileKind};

    #[test]
    fn a_tape_of_a_disk_comes_with_a_warning_of_its_dos_statements() {
        let program = |name, line: &[u8]| builder::file(name, FileKind::Program, 10, line);
        // 10 LOAD /"a", and 10 CLS.
        let files = [
            program("menu", b"\0\x0A\x06\0\xEF/\"a\"\r"),
            program("a", b"\0\x0A\x02\0\xFB\r"),
        ];
        let disk = Software::from_bytes("a.img".as_ref(), builder::image(Dos::Oliger, &files));
        let mut warnings = Vec::new();
        disk.unwrap().convert("tap", &mut warnings).unwrap();
        assert_eq!(
            warnings,
            ["the DOS statements in \"menu\" will fail without the disk"]
        );
    }
}
