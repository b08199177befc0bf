//! Which BASIC lines ran and where the time went, as tables and as LCOV.

use std::path::{Path, PathBuf};

use crate::basic::Listing;
use crate::basic::statements::ProgramLine;
use crate::debugger::code_profile::LabelTally;
use crate::debugger::profile::{Profile, Tally};
use crate::host::DISK;
use crate::media::software::Target;
use crate::printable::printable;

const TEXT_WIDTH: usize = 48;
const HOTTEST_LINES: usize = 15;
const LABEL_HEADINGS: &str = "     runs        T-states  share";
const HEADINGS: &str = " line      runs   seconds  share";

/// The profiles of any number of runs, with one for each program.
pub struct Coverage(Vec<Profile>);

/// The same file is the same from any script's folder.
fn normalized_path(source: &str) -> String {
    let here = std::env::current_dir()
        .and_then(|here| here.canonicalize())
        .unwrap_or_default();
    let name = |whole: PathBuf| {
        whole
            .strip_prefix(&here)
            .unwrap_or(&whole)
            .display()
            .to_string()
    };
    Path::new(source)
        .canonicalize()
        .map_or_else(|_| source.to_string(), name)
}

/// A tape counts for the listing beside it, if that has the same lines.
fn attribute_to_listing(profile: &mut Profile) {
    let beside = Path::new(&profile.source).with_extension("bas");
    let has_same_lines = |listing: &&Listing| {
        let numbers = profile.lines.iter().map(|line| &line.number);
        listing.program.len() == profile.size && numbers.eq(listing.rows.keys())
    };
    if profile.rows.is_none()
        && let Ok(software) = DISK.read_software(&beside, Target::default())
        && let Some(listing) = software.listings().iter().find(has_same_lines)
    {
        (profile.source, profile.rows) = (software.file.source.clone(), Some(listing.rows.clone()));
    }
}

impl Coverage {
    pub fn of(profiles: Vec<Profile>) -> Self {
        let mut merged: Vec<Profile> = Vec::new();
        for mut profile in profiles {
            attribute_to_listing(&mut profile);
            profile.source = normalized_path(&profile.source);
            let is_same = |known: &&mut Profile| {
                (&known.source, known.size) == (&profile.source, profile.size)
            };
            let Some(known) = merged.iter_mut().find(is_same) else {
                merged.push(profile);
                continue;
            };
            for (line, tally) in profile.tallies {
                let sum = known.tallies.entry(line).or_default();
                (sum.runs, sum.seconds) = (sum.runs + tally.runs, sum.seconds + tally.seconds);
            }
        }
        Self(merged)
    }

    /// Every line of code in order, and then those that never ran.
    pub fn table(&self) -> Vec<String> {
        self.tables(|profile| {
            let code: Vec<&ProgramLine> =
                profile.lines.iter().filter(|line| line.is_code).collect();
            let missed = code
                .iter()
                .filter(|line| !profile.tallies.contains_key(&line.number));
            let missed: Vec<String> = missed.map(|line| line.number.to_string()).collect();
            let ran = code.len() - missed.len();
            let mut rows = rows_of(profile, &code);
            rows.push(format!(
                "{ran} of {} lines ran ({}%)",
                code.len(),
                100 * ran / code.len().max(1)
            ));
            rows.extend((!missed.is_empty()).then(|| format!("never ran: {}", missed.join(" "))));
            rows
        })
    }

    /// The lines that took the most time.
    pub fn hottest(&self) -> Vec<String> {
        self.tables(|profile| {
            let mut ran: Vec<&ProgramLine> = profile
                .lines
                .iter()
                .filter(|line| profile.tallies.contains_key(&line.number))
                .collect();
            let seconds = |line: &ProgramLine| profile.tallies[&line.number].seconds;
            ran.sort_by(|a, b| seconds(b).total_cmp(&seconds(a)));
            ran.truncate(HOTTEST_LINES);
            rows_of(profile, &ran)
        })
    }

    fn tables(&self, rows: impl Fn(&Profile) -> Vec<String>) -> Vec<String> {
        let table = |profile: &Profile| {
            let kind = if profile.rows.is_some() {
                String::new()
            } else {
                format!(", a program of {} bytes", profile.size)
            };
            let title = printable(format_args!("{}{kind}", profile.source));
            [String::new(), title, HEADINGS.to_string()]
                .into_iter()
                .chain(rows(profile))
        };
        let lines: Vec<String> = self.0.iter().flat_map(table).collect();
        if lines.is_empty() {
            vec!["no line of BASIC ran".to_string()]
        } else {
            lines
        }
    }

    /// Only a program that came from a listing has rows to report.
    pub fn lcov(&self) -> String {
        let record = |profile: &Profile| {
            let rows = profile.rows.as_ref()?;
            let code = profile.lines.iter().filter(|line| line.is_code);
            let runs = |line: &ProgramLine| {
                profile
                    .tallies
                    .get(&line.number)
                    .map_or(0, |tally| tally.runs)
            };
            let mut counts: Vec<(usize, u64)> = code
                .filter_map(|line| Some((*rows.get(&line.number)?, runs(line))))
                .collect();
            counts.sort_unstable();
            let data: String = counts
                .iter()
                .map(|(row, runs)| format!("DA:{row},{runs}\n"))
                .collect();
            let hit = counts.iter().filter(|(_, runs)| *runs > 0).count();
            let name = printable(&profile.source);
            Some(format!(
                "SF:{name}\n{data}LF:{}\nLH:{hit}\nend_of_record\n",
                counts.len()
            ))
        };
        self.0.iter().filter_map(record).collect()
    }
}

/// The labels whose machine code took the most time, over any number of runs.
pub fn hottest_labels(mut tallies: Vec<LabelTally>) -> Vec<String> {
    tallies.sort_unstable_by(|a, b| a.label.cmp(&b.label));
    let sum = |same: &[LabelTally]| {
        let total = |count: fn(&LabelTally) -> u64| same.iter().map(count).sum::<u64>();
        (
            total(|tally| tally.t_states),
            total(|tally| tally.runs),
            printable(&same[0].label),
        )
    };
    let mut sums: Vec<_> = tallies
        .chunk_by(|a, b| a.label == b.label)
        .map(sum)
        .collect();
    sums.sort_unstable_by(|a, b| b.cmp(a));
    let total = sums.iter().map(|sum| sum.0).sum::<u64>().max(1) as f64;
    let rows = sums
        .iter()
        .take(HOTTEST_LINES)
        .map(|(t_states, runs, label)| {
            format!(
                "{runs:9} {t_states:15} {:5.1}%  {label}",
                100.0 * *t_states as f64 / total
            )
        });
    if sums.is_empty() {
        return Vec::new();
    }
    let headings = ["", "machine code", LABEL_HEADINGS].map(String::from);
    headings.into_iter().chain(rows).collect()
}

fn rows_of(profile: &Profile, lines: &[&ProgramLine]) -> Vec<String> {
    let total = profile.tallies.values().map(|tally| tally.seconds).sum();
    lines.iter().map(|line| row(profile, line, total)).collect()
}

fn row(profile: &Profile, line: &ProgramLine, total: f64) -> String {
    let Tally { runs, seconds } = profile
        .tallies
        .get(&line.number)
        .copied()
        .unwrap_or_default();
    let text: String = line.text().chars().take(TEXT_WIDTH).collect();
    format!(
        "{:5} {runs:9} {:9.3} {:5.1}%  {}",
        line.number,
        seconds,
        100.0 * seconds / total.max(f64::MIN_POSITIVE),
        text.trim_end()
    )
}
