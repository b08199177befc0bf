//! The commands that read a file and run no machine.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::print_last;
use super::sparing::spare_input;
use crate::basic;
use crate::console::{self, tell};
use crate::formats::tape::tap;
use crate::operator::export::{SCREENS, SNAPSHOTS, TAPES, WRONG_NAME};
use crate::operator::software::{self, Content, Software};
use crate::operator::{files, program};

pub fn tokenize(
    listing: &Path,
    output: &Path,
    name: Option<&str>,
    start_line: Option<u16>,
) -> Result<()> {
    spare_input(listing, output)?;
    let Software { file, content } = read_software(listing)?;
    let Content::Listing(listing) = content else {
        bail!(
            "{}: this is {}, not a listing",
            file.source,
            file.kind.name()
        );
    };
    let tape = software::tape_of(&listing, name.unwrap_or(&file.stem), start_line);
    files::write(output, &tap::write(&tape.blocks())?)
}

pub fn list(path: &Path) -> Result<()> {
    let software = read_software(path)?;
    let listing = basic::list(&software.first_program()?);
    if let Content::Tape(tape) = &software.content
        && let Some(damage) = program::damage_in(tape)
    {
        tell(format_args!("warning: {}: {damage}", software.file.source));
    }
    print_last(listing)
}

pub fn info(path: &Path) -> Result<()> {
    let lines = read_software(path)?.describe();
    print_last(console::printable_lines(lines))
}

/// The output's extension says what to make.
pub fn convert(input: &Path, output: &Path) -> Result<()> {
    spare_input(input, output)?;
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

/// Passes on the file's warnings.
fn read_software(path: &Path) -> Result<Software> {
    let software = console::while_busy(format!("reading {}", path.display()), || {
        Software::read(path)
    })?;
    software
        .file
        .warnings
        .iter()
        .for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(software)
}
