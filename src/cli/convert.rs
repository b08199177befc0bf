//! `convert`: the output's extension says what to make.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{read_software, refuse_overwriting};
use crate::console::{self, tell};
use crate::formats::snapshot::{szx, z80};
use crate::formats::tape::{Tape, decode, tap, tzx, wav};
use crate::formats::{Kind, png, scr};
use crate::machine::picture::WIDTH;
use crate::machine::scld::Mode;
use crate::machine::signal::Stretch;
use crate::machine::{Keys, Machine, Rom};
use crate::operator::software::{Content, Software};
use crate::operator::{builtin, files, program};

pub fn convert(input: &Path, output: &Path) -> Result<()> {
    refuse_overwriting(input, output)?;
    let extension = output
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let make = match extension.as_str() {
        "tap" | "tzx" | "wav" => as_tape,
        "szx" | "z80" | "scr" | "png" => as_snapshot_or_picture,
        _ => bail!(
            "{}: the name must end in .tap, .tzx, .wav, .szx, .z80, .scr or .png",
            output.display()
        ),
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
    Ok(match extension {
        "tap" => as_tap(&tape, warnings).context(source.clone())?,
        "tzx" if software.file.kind == Kind::Tzx => software.file.bytes.clone(),
        "tzx" => tzx::write(&tape.stretches),
        _ => wav::write(&tape.stretches).map_err(|error| anyhow!("{source}: {error}"))?,
    })
}

fn as_tap(tape: &Tape, warnings: &mut Vec<String>) -> Result<Vec<u8>> {
    let is_lost = |stretch: &Stretch| stretch.is_turbo() || decode::is_unread(stretch);
    if tape.stretches.iter().any(is_lost) {
        warnings.push(
            "parts of it have timings that a TAP cannot hold; a TZX would keep them".to_string(),
        );
    }
    Ok(tap::write(&tape.blocks())?)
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
        "szx" => szx::write(snapshot),
        "z80" => {
            warnings.extend((!state.cartridge.is_empty()).then(|| z80::NO_CARTRIDGE.to_string()));
            z80::write(snapshot)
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
