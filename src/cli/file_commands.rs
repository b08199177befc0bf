//! The commands that read a file and run no machine.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::args::TokenizeArguments;
use super::file_use::check_conversion;
use crate::dialect::Dialect;
use crate::firmware::{images, rom};
use crate::host::DISK;
use crate::host::console::{self, tell};
use crate::host::file_plan::FilePlan;
use crate::host::overwrite_guard::OutputKind;
use crate::machine::tape::CLOCK_HZ;
use crate::media::export::{self, CARTRIDGE, SCREENS, SNAPSHOTS, TAPES};
use crate::media::software::{Content, Software, Target};
use crate::script::SyntaxPolicy;

pub fn tokenize(arguments: &TokenizeArguments) -> Result<()> {
    let TokenizeArguments {
        listing, output, ..
    } = arguments;
    let mut plan = FilePlan::default();
    plan.add_software(listing);
    plan.add_inputs(&arguments.symbols.files);
    plan.add_output(output, OutputKind::tape(output))?;
    export::check_name(output, &[&TAPES[..], &[CARTRIDGE]].concat())?;
    let mut software = read_quietly(listing, arguments.dialect.dialect())?;
    software.set_symbols(DISK.read_symbols(&arguments.symbols.files)?);
    let Software { file, content, .. } = &mut software;
    let Content::Listing(listings) = content else {
        bail!(
            "{}: this is {}, not a listing",
            file.source,
            file.kind.name()
        );
    };
    if let Some(first) = listings.first_mut() {
        first.name = arguments.name.clone().or(first.name.take());
        first.start_line = arguments.line.or(first.start_line);
    }
    let rom = match arguments.dialect.dialect() {
        Dialect::Timex => rom::built_in(),
        Dialect::Spectrum => rom::built_in().with_home(images::SPECTRUM),
    };
    SyntaxPolicy::new(arguments.syntax.strict).check(&mut software, &rom)?;
    tell_warnings(&software);
    let extension = output
        .extension()
        .map_or("tap".into(), |_| export::extension(output));
    if extension == CARTRIDGE {
        return write_converted(&software, output);
    }
    let bytes = export::tape_bytes(&software.tape()?, CLOCK_HZ, &extension, &mut Vec::new());
    DISK.write(
        output,
        &bytes.with_context(|| output.display().to_string())?,
    )
}

pub fn firmware(output: &Path, is_for_spectrum: bool) -> Result<()> {
    check_conversion(None, output, OutputKind::Other)?;
    export::check_name(output, &["rom", "bin"])?;
    DISK.write(
        output,
        if is_for_spectrum {
            images::SPECTRUM
        } else {
            images::FIRMWARE
        },
    )
}

/// The output's extension says what to make.
pub fn convert(input: &Path, output: &Path) -> Result<()> {
    let extension = export::extension(output);
    let known = [&TAPES[..], &SNAPSHOTS, &SCREENS, &[CARTRIDGE]].concat();
    ensure!(
        known.contains(&extension.as_str()),
        "{}: the name must end in .tap, .tzx, .wav, .szx, .z80, .scr, .png or .dck",
        output.display()
    );
    check_conversion(Some(input), output, OutputKind::named(output))?;
    let mut software = read_quietly(input, Dialect::Timex)?;
    SyntaxPolicy::new(false).check(&mut software, &rom::built_in())?;
    tell_warnings(&software);
    write_converted(&software, output)
}

fn write_converted(software: &Software, output: &Path) -> Result<()> {
    let (extension, mut warnings) = (export::extension(output), Vec::new());
    console::with_spinner(format!("writing {}", output.display()), || {
        DISK.write(output, &software.convert(&extension, &mut warnings)?)
    })?;
    warnings
        .iter()
        .for_each(|warning| tell(format_args!("warning: {}: {warning}", software.file.source)));
    Ok(())
}

/// Passes on the file's warnings.
pub fn read_software(path: &Path, dialect: Dialect) -> Result<Software> {
    let software = read_quietly(path, dialect)?;
    tell_warnings(&software);
    // A listing whose `#! code` rows make no tape would otherwise seem to hold nothing.
    if !software.listings().is_empty() {
        software.tape()?;
    }
    Ok(software)
}

fn read_quietly(path: &Path, dialect: Dialect) -> Result<Software> {
    let target = Target {
        dialect,
        ..Target::default()
    };
    read_with_spinner(path, target)
}

pub fn read_with_spinner(path: &Path, target: Target) -> Result<Software> {
    console::with_spinner(format!("reading {}", path.display()), || {
        DISK.read_software(path, target)
    })
}

fn tell_warnings(software: &Software) {
    let warnings = software.file.warnings.iter();
    warnings.for_each(|warning| tell(format_args!("warning: {warning}")));
}
