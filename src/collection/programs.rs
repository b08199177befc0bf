//! Which programs of a file start by themselves, and the launch that suits each.

use std::ops::Range;

use super::finding::{Finding, LaunchMode, Verdict};
use super::trial::{self, Outcome};
use crate::digest;
use crate::formats::Kind;
use crate::machine::picture::Picture;
use crate::media::catalogue::{Catalogue, Choice, Entry, Location};
use crate::media::screen_viewer;
use crate::media::software::{Content, Software};
use crate::media::spectrum_detection;
use crate::printable::printable;

/// Each trial reads the whole catalogue, so a longer one would take hours.
const MOST_PROGRAMS: usize = 500;

/// Gives at least one finding.
pub fn examine(software: &Software) -> Vec<Finding> {
    let mut findings = match &software.content {
        Content::Tape(_) | Content::Listing(_) | Content::Disk(_) => examine_catalogue(software),
        Content::Cartridge(chunks) => {
            let roms = chunks.iter().map(|chunk| &chunk.bytes[..]);
            vec![with_fingerprint(best_launch(software, &[]).finding, roms)]
        }
        Content::Snapshot(snapshot) => {
            let finding = best_launch(software, &[]).finding;
            vec![with_fingerprint(finding, [&snapshot.state.ram[..]])]
        }
        Content::Screen(screen) => {
            let finding = Finding {
                picture: Some(screen_viewer::still_of(screen, None)),
                ..Finding::new(Verdict::Data, "it is a picture")
            };
            vec![with_fingerprint(finding, [&screen.video_ram[..]])]
        }
        Content::Pokes(_) => vec![Finding::new(Verdict::Data, "it holds POKEs for a program")],
    };
    for finding in &mut findings {
        finding.damage = software.damage().map(printable);
    }
    findings
}

fn with_fingerprint(finding: Finding, parts: impl IntoIterator<Item: AsRef<[u8]>>) -> Finding {
    let mut parts = parts.into_iter().peekable();
    Finding {
        fingerprint: parts.peek().is_some().then(|| digest::short(parts)),
        ..finding
    }
}

/// A program's lines without its variables, or any other file's bytes.
fn content(entry: &Entry) -> Option<Vec<u8>> {
    let bytes = || Some(entry.file.data.as_ref().ok()?.to_vec());
    entry.program().or_else(bytes)
}

fn examine_catalogue(software: &Software) -> Vec<Finding> {
    let catalogue = software.catalogue();
    // A file with no lines only holds variables, for MERGE.
    let has_lines = |entry: &Entry| entry.program().is_none_or(|lines| !lines.is_empty());
    let places = (catalogue.entries.iter().enumerate())
        .filter(|(_, entry)| entry.is_program())
        .zip(1..);
    let programs: Vec<(usize, usize)> = places
        .filter_map(|((index, entry), place)| has_lines(entry).then_some((index, place)))
        .collect();
    if programs.is_empty() {
        return vec![examine_data(software, &catalogue)];
    }
    let (mut findings, mut rest) = (Vec::new(), &programs[..]);
    while let Some(&(index, place)) = rest.split_off_first() {
        if findings.len() == MOST_PROGRAMS {
            let reason = format!("only its first {MOST_PROGRAMS} programs are tried");
            findings.push(Finding::new(Verdict::Unsupported, reason));
            break;
        }
        let entry = &catalogue.entries[index];
        let is_on_tape = matches!(entry.location, Location::Tape(_));
        let later = if is_on_tape { rest } else { &[] };
        let mut outcome = examine_program(software, &catalogue, (index, place), later);
        let parts = rest.split_off(..outcome.parts_loaded).unwrap_or_default();
        let end = rest.first().map_or(catalogue.entries.len(), |next| next.0);
        let loaded = loaded_files(&catalogue, index..end, outcome.furthest_segment);
        outcome.finding.files = [index].into();
        (outcome.finding.files).extend(parts.iter().map(|part| part.0));
        outcome.finding.name = Some(printable(entry.path().trim()));
        let is_only_one = place == 1 && rest.is_empty() && is_on_tape;
        outcome.finding.choice = (!is_only_one).then(|| choice_text(&catalogue, entry, place));
        findings.push(with_fingerprint(
            outcome.finding,
            loaded.filter_map(content),
        ));
    }
    findings
}

/// The first of `files`, and those others that a tape's head has passed. Loaders are much alike,
/// so it is these that tell two games apart.
fn loaded_files(
    catalogue: &Catalogue,
    files: Range<usize>,
    furthest_segment: usize,
) -> impl Iterator<Item = &Entry> {
    let (first, others) = catalogue.entries[files].split_at(1);
    let is_passed = move |entry: &&Entry| entry.is_before(furthest_segment);
    first.iter().chain(others.iter().take_while(is_passed))
}

/// The program's place, with zeros in front if another program has that number for its name.
fn choice_text(catalogue: &Catalogue, entry: &Entry, place: usize) -> String {
    let is_right = |text: &String| {
        let chosen = catalogue.choose(&Choice::Text(text.clone()));
        chosen.is_ok_and(|chosen| chosen.location == entry.location)
    };
    let mut texts = (1..).map(|width| format!("{place:0width$}"));
    texts.find(is_right).unwrap_or_default()
}

/// The programs are given by their index in the catalogue, and their place among its programs.
fn examine_program(
    software: &Software,
    catalogue: &Catalogue,
    (index, place): (usize, usize),
    later: &[(usize, usize)],
) -> Outcome {
    if let Some(damage) = catalogue.entries[index].damage() {
        return Finding::new(Verdict::Damaged, damage).into();
    }
    let chosen = Software {
        choice: Some(Choice::Place(place)),
        ..software.clone()
    };
    let later: Vec<&Entry> = (later.iter())
        .map(|&(index, _)| &catalogue.entries[index])
        .collect();
    best_launch(&chosen, &later)
}

/// For a tape or disk with no BASIC program. A CODE file may still start itself as it loads.
fn examine_data(software: &Software, catalogue: &Catalogue) -> Finding {
    let entries = || catalogue.entries.iter();
    let nothing = || {
        let is_whole = entries().any(|entry| entry.file.data.is_ok());
        match (software.damage(), software.file.kind) {
            (None, Kind::Recording(_)) if !is_whole => Finding::new(
                Verdict::Unsupported,
                "no block can be made out in the sound",
            ),
            (Some(damage), _) => Finding::new(Verdict::Damaged, damage),
            (None, _) => Finding::new(Verdict::Data, "it holds no program to start"),
        }
    };
    let tried = match &software.content {
        Content::Tape(_) if entries().any(Entry::may_start_itself) => {
            Some(best_launch(software, &[]).finding)
        }
        _ => None,
    };
    let finding = match tried {
        Some(finding) if finding.verdict != Verdict::Data => finding,
        _ => Finding {
            picture: first_picture(catalogue),
            ..nothing()
        },
    };
    with_fingerprint(finding, entries().filter_map(content))
}

fn first_picture(catalogue: &Catalogue) -> Option<Picture> {
    let screen = catalogue
        .entries
        .iter()
        .find_map(|entry| entry.file.screen());
    Some(screen_viewer::still_of(&screen?, None))
}

/// Tries the launch that opening the file would give. If that fails, tries the other machine.
fn best_launch(software: &Software, later: &[&Entry]) -> Outcome {
    let first = trial::run(software, LaunchMode::Plain, later);
    let is_medium = matches!(
        software.content,
        Content::Tape(_) | Content::Listing(_) | Content::Disk(_)
    );
    if first.works || !is_medium {
        return first;
    }
    let other_mode = match first.finding.is_spectrum {
        true => LaunchMode::NoSpectrum,
        false if spectrum_detection::suits_2068(software) => return first,
        false => LaunchMode::Spectrum,
    };
    let second = trial::run(software, other_mode, later);
    let frames = first.finding.frames + second.finding.frames;
    let mut best = if second.works { second } else { first };
    best.finding.frames = frames;
    best
}
