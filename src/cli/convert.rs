//! `convert`: the output's extension says what to make.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{read_software, refuse_overwriting};
use crate::console::{self, tell};
use crate::operator::export::{SCREENS, SNAPSHOTS, TAPES, WRONG_NAME};
use crate::operator::files;

pub fn convert(input: &Path, output: &Path) -> Result<()> {
    refuse_overwriting(input, output)?;
    let extension = files::extension(output);
    let known = [&TAPES[..], &SNAPSHOTS, &SCREENS].concat();
    ensure!(
        known.contains(&extension.as_str()),
        "{}: {WRONG_NAME}",
        output.display()
    );
    let software = read_software(input)?;
    let mut warnings = Vec::new();
    console::while_busy(format!("writing {}", output.display()), || {
        files::write(output, &software.convert(&extension, &mut warnings)?)
    })?;
    warnings
        .iter()
        .for_each(|warning| tell(format_args!("warning: {}: {warning}", software.file.source)));
    Ok(())
}
