//! `collection.json` and `collection.csv`. `docs/collections.md` gives their keys.

use anyhow::Result;
use serde::Serialize;

use super::output_folder::{CSV, JSON, OutputFolder};
use super::programs::Program;
use crate::collection::Verdict;
use crate::printable::printable;

const COLUMNS: [&str; 11] = [
    "file", "title", "verdict", "reason", "spectrum", "picture", "same_as", "member", "name",
    "options", "damage",
];

#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    title: &'a str,
    verdict: Verdict,
    reason: &'a str,
    spectrum: bool,
    picture: Option<String>,
    same_as: Vec<&'a str>,
    member: Option<&'a str>,
    name: Option<&'a str>,
    options: Vec<String>,
    damage: Option<&'a str>,
    frames: u32,
}

impl<'a> Row<'a> {
    fn of(program: &'a Program, all: &'a [Program]) -> Self {
        let (examined, finding) = (&program.examined, &program.examined.finding);
        let mut same_as: Vec<&str> = program
            .others(all)
            .map(|other| &*other.source.name)
            .collect();
        same_as.dedup();
        let words = |(name, value): (&str, Option<&str>)| {
            [format!("--{name}")]
                .into_iter()
                .chain(value.map(String::from))
        };
        Self {
            file: &program.source.name,
            title: &program.title,
            verdict: finding.verdict,
            reason: &finding.reason,
            spectrum: finding.is_spectrum,
            picture: examined.picture(),
            same_as,
            member: (!examined.member.is_empty()).then_some(&examined.member),
            name: finding.name.as_deref(),
            options: program.options().into_iter().flat_map(words).collect(),
            damage: finding.damage.as_deref(),
            frames: finding.frames,
        }
    }

    fn cells(&self) -> [String; COLUMNS.len()] {
        [
            self.file,
            self.title,
            self.verdict.name(),
            self.reason,
            &self.spectrum.to_string(),
            self.picture.as_deref().unwrap_or_default(),
            &self.same_as.join(" | "),
            self.member.unwrap_or_default(),
            self.name.unwrap_or_default(),
            &self.options.join(" "),
            self.damage.unwrap_or_default(),
        ]
        .map(as_text)
    }
}

/// A spreadsheet runs a cell that begins with one of these signs, unless an apostrophe comes first.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(cell))
}

/// The rows are made one at a time, since many copies of one program each name all the others.
pub fn write(programs: &[Program], folder: &OutputFolder) -> Result<()> {
    let rows = || programs.iter().map(|program| Row::of(program, programs));
    folder.write_stream(JSON, |file| {
        write!(file, "{} 1, \"programs\": [", JSON.start)?;
        for (index, row) in rows().enumerate() {
            file.write_all(if index == 0 { b"\n" } else { b",\n" })?;
            serde_json::to_writer(&mut *file, &row)?;
        }
        file.write_all(b"\n]}\n")
    })?;
    folder.write_stream(CSV, |file| {
        // A spreadsheet may take a semicolon for the separator, and then only quotes keep a cell whole.
        let mut builder = csv::WriterBuilder::new();
        let mut table = builder
            .quote_style(csv::QuoteStyle::Always)
            .from_writer(file);
        table.write_record(COLUMNS)?;
        rows().try_for_each(|row| table.write_record(row.cells()))?;
        table.flush()
    })
}
