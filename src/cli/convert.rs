//! `convert`: the output's extension says what to make.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{read_software, refuse_overwriting};
use crate::console::{self, tell};
use crate::formats::tape::decode;
use crate::formats::{Kind, png, scr};
use crate::machine::picture::WIDTH;
use crate::machine::scld::Mode;
use crate::machine::signal::Stretch;
use crate::machine::{Keys, Machine, Rom};
use crate::operator::export::{self, SCREENS, SNAPSHOTS, TAPES};
use crate::operator::software::{Content, Software};
use crate::operator::{builtin, files, program};

pub fn convert(input: &Path, output: &Path) -> Result<()> {
    refuse_overwriting(input, output)?;
    let extension = files::extension(output);
    let make = match extension.as_str() {
        known if TAPES.contains(&known) => as_tape,
        known if [SNAPSHOTS, SCREENS].as_flattened().contains(&known) => as_snapshot_or_picture,
        _ => bail!("{}: {}", output.display(), export::WRONG_NAME),
    };
    let software = read_software(input)?;
    let mut warnings = Vec::new();
    console::while_busy(format!("writing {}", output.display()), || {
        files::write(output, &make(&software, &extension, &mut warnings)?)
    })?;
    warnings
        .iter()
        .for_each(|warning| tell(format_args!("warning: {}: {warning}", software.file.source)));
    Ok(())
}

fn as_tape(software: &Software, extension: &str, warnings: &mut Vec<String>) -> Result<Vec<u8>> {
    let (tape, source) = (software.tape()?, &software.file.source);
    let is_signal = |stretch: &Stretch| {
        stretch.block().is_some() || extension != "tap" && decode::has_tone(stretch)
    };
    let damage = program::damage_in(&tape);
    ensure!(
        tape.stretches.iter().any(is_signal),
        "{source}: {}",
        damage.unwrap_or("no block can be made out on the tape".to_string())
    );
    warnings.extend(damage);
    if extension == "tzx" && software.file.kind == Kind::Tzx {
        return Ok(software.file.bytes.clone());
    }
    export::tape_bytes(&tape, extension, warnings).context(source.clone())
}

fn as_snapshot_or_picture(
    software: &Software,
    extension: &str,
    warnings: &mut Vec<String>,
) -> Result<Vec<u8>> {
    let Content::Snapshot(snapshot) = &software.content else {
        bail!(
            "{}: this is {}, and only a snapshot or a screen can become a .{extension}",
            software.file.source,
            software.file.kind.name()
        );
    };
    let state = &snapshot.state;
    let screen = scr::write(Mode(state.control), &state.ram);
    Ok(match extension {
        _ if SNAPSHOTS.contains(&extension) => {
            export::snapshot_bytes(snapshot, extension, warnings)
        }
        "scr" => screen,
        _ => {
            let mut still = scr::read(&screen).state;
            still.border_and_sound = state.border_and_sound;
            let mut machine = Machine::new(&Rom::new(builtin::FIRMWARE));
            machine.restore(&still);
            machine.run_frame(Keys::NONE);
            png::encode(&machine.picture().render(false), WIDTH)?
        }
    })
}
