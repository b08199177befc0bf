//! The tapes of one zip, played one after another like the sides of a cassette.

use anyhow::{Context, Result, ensure};

use super::{Content, Unpacked};
use crate::formats::limits;
use crate::formats::tape::{MAX_ENTRIES, MAX_PULSES, Tape};
use crate::machine::Block;
use crate::media::program;

#[derive(Default)]
struct Joined {
    tape: Tape,
    warnings: Vec<String>,
    /// The blocks of the last tape. The same again are that tape in a second format.
    last: Vec<Block>,
    blocks: usize,
    bytes: usize,
    /// Those that are in no block.
    pulses: usize,
}

impl Joined {
    fn add(&mut self, file: &Unpacked, side: Tape) -> Result<()> {
        let before = std::mem::replace(&mut self.last, side.blocks());
        if !before.is_empty() && before == self.last {
            self.bytes += before.iter().map(|block| block.len()).sum::<usize>();
            return self.check_size();
        }
        let damage = program::damage_in(&side);
        (self.warnings).extend(damage.map(|damage| format!("{}: {damage}", file.source)));
        let start = format!("{} starts at block {}", file.member, self.blocks + 1);
        self.tape.notes.push(start);
        self.tape.notes.extend(side.notes);
        for segment in side.segments {
            match segment.block() {
                Some(block) => {
                    (self.blocks, self.bytes) = (self.blocks + 1, self.bytes + block.len())
                }
                None => self.pulses += segment.pulse_count(),
            }
            self.tape.segments.push(segment);
        }
        self.check_size()
    }

    fn check_size(&self) -> Result<()> {
        let entries = self.tape.segments.len() + self.tape.notes.len();
        ensure!(
            entries <= MAX_ENTRIES && self.pulses <= MAX_PULSES && self.bytes <= limits::FILE,
            "together they are over the limit for a tape"
        );
        Ok(())
    }
}

/// Adds each of `sides` to `tape`, which is that of `first`. That file then stands for the whole zip.
pub(super) fn join(
    first: &mut Unpacked,
    tape: &mut Tape,
    sides: &[Unpacked],
    read: impl Fn(&Unpacked) -> Result<Content>,
) -> Result<()> {
    let zip = first.path.display().to_string();
    let mut joined = Joined::default();
    joined.tape.is_marked_for_spectrum = tape.is_marked_for_spectrum;
    let mut add_all = || {
        joined.add(first, std::mem::take(tape))?;
        for file in sides {
            if let Content::Tape(side) = read(file).context(file.member.clone())? {
                joined.add(file, side)?;
            }
        }
        anyhow::Ok(())
    };
    let advice = || {
        format!(
            "{zip}: its tapes cannot play as one, so name one, such as {}",
            first.source
        )
    };
    add_all().with_context(advice)?;
    first.warnings.extend(joined.warnings);
    (first.source, first.bytes, *tape) = (zip, Vec::new(), joined.tape);
    Ok(())
}
