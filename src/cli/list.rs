//! Printing the BASIC programs in a file.

use std::path::Path;

use anyhow::{Context, Result};

use super::file_commands::read_software;
use crate::basic;
use crate::dialect::Dialect;
use crate::host::console::{print_last, tell};
use crate::media::catalogue::{Catalogue, Choice, Entry};
use crate::media::software::Software;

pub fn list(path: &Path, choice: Option<Choice>, lists_all: bool, dialect: Dialect) -> Result<()> {
    let software = read_software(path, dialect)?;
    let (source, catalogue) = (&software.file.source, software.catalogue());
    let warn = |fault: String| tell(format_args!("warning: {source}: {fault}"));
    let listing = if catalogue.entries.is_empty()
        && choice
            .as_ref()
            .is_none_or(|choice| *choice == Choice::Text("1".into()))
    {
        basic::list(&software.first_program()?, dialect)
    } else if lists_all {
        let listings = catalogue.programs().filter_map(|entry| {
            entry.damage().map(warn);
            entry.listing(dialect)
        });
        let all = listings.reduce(|all, next| all + "\n" + &next);
        all.with_context(|| format!("{source}: it holds no BASIC program that is whole"))?
    } else {
        list_one(&software, &catalogue, choice, dialect).context(source.clone())?
    };
    software.damage().map(warn);
    print_last(listing)
}

fn list_one(
    software: &Software,
    catalogue: &Catalogue,
    choice: Option<Choice>,
    dialect: Dialect,
) -> Result<String> {
    let readable = || {
        catalogue
            .programs()
            .filter(|entry| entry.program().is_some())
    };
    let entry: &Entry = match (&choice, readable().next()) {
        (None, Some(first)) => first,
        (choice, _) => catalogue.choose(choice.as_ref().unwrap_or(&Choice::Place(1)))?,
    };
    let program = entry
        .program()
        .with_context(|| entry.damage().unwrap_or_default())?;
    if choice.is_none() && readable().nth(1).is_some() {
        tell(format_args!(
            "{}: this is \"{}\"; --program or --all prints the others: {}",
            software.file.source,
            entry.path(),
            catalogue.name_programs(Some(entry.location))
        ));
    }
    Ok(basic::list(&program, dialect))
}
