//! A survey as a static web site, which plays its programs.

mod download;
mod pages;
mod player;
mod receipt;

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::cache::remove_stale;
use super::output_folder::{FILES, INDEX, OutputFolder, PAGES, PLAYER};
use super::{Program, Source, media};
use crate::collection::Verdict;
use crate::host::console;
use download::Download;
use pages::Site;
use receipt::Receipt;

pub use player::Player;

/// Call this before the survey, which takes long.
pub fn check(folder: &OutputFolder) -> Result<()> {
    folder.check(INDEX)?;
    Player::check(folder)
}

/// Nothing of a file that is no tape, disk or program may leave the user's folders.
fn is_published(program: &Program) -> bool {
    let (examined, finding) = (&program.examined, &program.examined.finding);
    examined.medium.is_some() && (finding.verdict != Verdict::Unsupported || finding.can_start)
}

/// Gives the number of programs on the site.
pub fn write(
    all: &[Program],
    title: &str,
    player: &Player,
    folder: &OutputFolder,
) -> Result<usize> {
    player.copy_to(folder)?;
    for (name, text) in pages::ASSETS {
        folder.update(&format!("{PLAYER}/{name}"), text.as_bytes())?;
    }
    let site = Site::new(title, all);
    let published: Vec<&Program> = all.iter().filter(|program| is_published(program)).collect();
    let files: Vec<&[&Program]> = published
        .chunk_by(|one, other| Arc::ptr_eq(&one.source, &other.source))
        .collect();
    let progress = console::progress("writing", files.len());
    let downloads = files.into_par_iter().map(|programs| {
        progress.inc(1);
        write_file(programs, &site, folder)
    });
    let downloads: Vec<(&[&Program], Download)> = downloads
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect();
    folder.write_stream(INDEX, |file| {
        file.write_all(site.index(&downloads).as_bytes())
    })?;
    let ids: HashSet<&str> = downloads
        .iter()
        .map(|(_, download)| &download.id[..])
        .collect();
    for name in [FILES, PAGES] {
        remove_stale(&folder.path(name), |id| ids.contains(id));
    }
    Ok(downloads.iter().map(|(programs, _)| programs.len()).sum())
}

/// Writes the download and the pages of each medium in one file, unless an earlier run has.
fn write_file<'a>(
    programs: &'a [&'a Program],
    site: &Site,
    folder: &OutputFolder,
) -> Result<Vec<(&'a [&'a Program], Download)>> {
    let media: Vec<&[&Program]> = programs
        .chunk_by(|one, other| one.examined.member == other.examined.member)
        .collect();
    let current = media.iter().map(|&programs| {
        let download = Receipt::download_if_current(programs[0], site.inputs(programs), folder)?;
        Some((programs, download))
    });
    if let Some(downloads) = current.collect() {
        return Ok(downloads);
    }
    // A recording takes long to decode, so its tape is taken from the last run.
    let mut source = Source::clone(&programs[0].source);
    if let [only] = media[..]
        && let Some(tape) = Download::earlier_tape(only[0], folder)
    {
        source.path = tape;
    }
    let written = media::map(&source, |member, medium| {
        let is_it = |programs: &&&[&Program]| {
            media.len() == 1 && member.is_empty() || programs[0].examined.member == member
        };
        let (programs, software) = (*media.iter().find(is_it)?, medium.ok()?);
        let write = || {
            Receipt::remove(programs[0], folder);
            let mut receipt = Receipt {
                inputs: site.inputs(programs),
                download: Download::write(programs[0], &software, folder)?,
                pages: Vec::new(),
            };
            for (name, bytes) in site.pages(programs, &software, &receipt.download) {
                let path = format!("{PAGES}/{}/{name}", receipt.download.id);
                folder.update(&path, &bytes)?;
                receipt.pages.push(path);
            }
            receipt.write(programs[0], folder)?;
            Ok((programs, receipt.download))
        };
        Some(write())
    });
    written.into_iter().flatten().collect()
}
