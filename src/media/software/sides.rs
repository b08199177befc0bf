//! The tapes of one zip, played one after another like the sides of a cassette.

use anyhow::{Result, ensure};

use super::{Content, Unpacked};
use crate::formats::tape::{Tape, indexed_blocks};
use crate::media::program;

/// As many as one tape may have.
const MOST_SEGMENTS: usize = 200_000;

/// Adds each of `sides` to `tape`, which is that of `first`. That file then stands for the whole zip.
pub(super) fn join(
    first: &mut Unpacked,
    tape: &mut Tape,
    sides: &[Unpacked],
    read: impl Fn(&Unpacked) -> Result<Content>,
) -> Result<()> {
    let zip = first.path.display().to_string();
    let mut joined = Tape {
        is_marked_for_spectrum: tape.is_marked_for_spectrum,
        ..Tape::default()
    };
    let (mut blocks, mut warnings) = (0, Vec::new());
    let tapes = [Ok(Content::Tape(std::mem::take(tape)))]
        .into_iter()
        .chain(sides.iter().map(read));
    for (file, content) in [&*first].into_iter().chain(sides).zip(tapes) {
        let side = match content {
            Ok(Content::Tape(side)) => side,
            Ok(_) => continue,
            Err(error) => {
                warnings.push(format!("{}: {error:#}", file.source));
                continue;
            }
        };
        warnings
            .extend(program::damage_in(&side).map(|damage| format!("{}: {damage}", file.source)));
        joined
            .notes
            .push(format!("{} starts at block {}", file.member, blocks + 1));
        blocks += indexed_blocks(&side.segments).count();
        joined.notes.extend(side.notes);
        joined.segments.extend(side.segments);
        ensure!(
            joined.segments.len() <= MOST_SEGMENTS,
            "{zip}: its tapes are too long to play as one; name one of them, such as {}",
            first.source
        );
    }
    first.warnings.extend(warnings);
    (first.source, first.bytes, *tape) = (zip, Vec::new(), joined);
    Ok(())
}
