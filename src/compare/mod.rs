//! Runs the same input on the built-in firmware and on the genuine ROM, as two black boxes.

mod batch;
mod cartridge;
mod census;
mod difference;
mod grammar;
mod likeness;
mod menu;
mod pace;
mod pair;
mod resident;
mod scenarios;
mod shared_bytes;
mod side;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail};
use clap::{Args, Subcommand};

use crate::firmware::firmware_map;
use crate::firmware::font::Font;
use crate::formats::png;
use crate::host::DISK;
use crate::host::console::tell;
use crate::machine::picture::WIDTH;
use crate::machine::{Keys, Rom};
use crate::media::software::{Content, Target};
use crate::printable::printable;
use crate::script::FailedExpectation;
use batch::{DoesNotStart, Outcome, match_rate};
use pair::Pair;
use side::{Side, SyncPoint};

const ROM_VARIABLE: &str = "TS2068_GENUINE_ROM";
const SPECTRUM_ROM_VARIABLE: &str = "TS2068_GENUINE_SPECTRUM_ROM";
const TAPES_VARIABLE: &str = "TS2068_TAPES";
const CARTRIDGES_VARIABLE: &str = "TS2068_CARTRIDGES";

#[derive(Args)]
pub struct Compare {
    /// Compare the Spectrum firmware with Sinclair's ROM
    #[arg(long, global = true)]
    spectrum: bool,
    #[command(subcommand)]
    comparison: Comparison,
}

#[derive(Subcommand)]
enum Comparison {
    /// Generated programs, each run to its report
    Programs(Seeds),
    /// Prints the generated program of one seed
    Listing { seed: u64 },
    /// Generated typing in the editor
    Typing(Seeds),
    /// Tapes, listings and snapshots, played with seeded key presses
    Tapes {
        /// Files or folders [default: the folder in TS2068_TAPES]
        paths: Vec<PathBuf>,
        #[arg(long, default_value_t = 120)]
        seconds: u32,
        #[command(flatten)]
        playing: Playing,
    },
    /// Cartridges, with each choice of the first menu played with seeded key presses
    Cartridges {
        /// Files or folders [default: the folder in TS2068_CARTRIDGES]
        paths: Vec<PathBuf>,
        /// How long to play each choice
        #[arg(long, default_value_t = 20)]
        seconds: u32,
        /// Keys to press first, to reach another menu, such as ENTER,2,SYMBOL+P
        #[arg(long, value_delimiter = ',', value_parser = parse_keys)]
        keys: Vec<Keys>,
        #[command(flatten)]
        playing: Playing,
    },
    /// The addresses at which these programs enter the genuine ROM, and which ours lacks
    Entries {
        /// Files or folders [default: the folder in TS2068_TAPES]
        paths: Vec<PathBuf>,
        #[arg(long, default_value_t = 60)]
        seconds: u32,
    },
    /// The time that each line of a listing takes
    Pace { listing: PathBuf },
    /// Runs of 16 or more bytes that the two images share
    Bytes,
}

#[derive(Args)]
pub struct Seeds {
    count: u64,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    from: u64,
}

#[derive(Args, Default)]
pub struct Playing {
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Programs that read the ROM or its routines in RAM as data see the genuine ones on both sides
    #[arg(long)]
    lend_rom: bool,
    /// Our firmware keeps its own font, and only what does not depend on the letters' shapes is judged
    #[arg(long, conflicts_with = "lend_rom")]
    as_shipped: bool,
    /// With --as-shipped, use the light font in place of the bold one
    #[arg(long, requires = "as_shipped")]
    light: bool,
    /// Save both screens of each program that differs in this folder, with the genuine ROM's on top
    #[arg(long, value_name = "FOLDER")]
    screenshots: Option<PathBuf>,
}

fn parse_keys(names: &str) -> Result<Keys, String> {
    Keys::parse(names).map_err(|name| format!("{name} is not a key"))
}

/// Fails with a [`FailedExpectation`] if the firmware falls short of what `docs/firmware.md` claims.
pub fn run(
    Compare {
        spectrum,
        comparison,
    }: &Compare,
) -> Result<()> {
    let variable = if *spectrum {
        SPECTRUM_ROM_VARIABLE
    } else {
        ROM_VARIABLE
    };
    let Some(path) = env::var_os(variable) else {
        tell(format_args!(
            "skipped the comparison, because {variable} is not set"
        ));
        return Ok(());
    };
    if passes(comparison, &DISK.read_rom(&[path.into()])?)? {
        return Ok(());
    }
    bail!(FailedExpectation {
        cause: "the firmware differs too much from the genuine ROM".into(),
        ..FailedExpectation::default()
    })
}

/// Prints the differences, and tells whether they are few enough.
fn passes(comparison: &Comparison, genuine: &Rom) -> Result<bool> {
    let start = &Pair::new(genuine);
    Ok(match comparison {
        Comparison::Programs(seeds) => match_rate(start, &seeds.all(), program)? >= 0.99,
        Comparison::Typing(seeds) => match_rate(start, &seeds.all(), typing)? >= 0.95,
        Comparison::Tapes {
            paths,
            seconds,
            playing,
        } => {
            let tapes = find_files(paths, TAPES_VARIABLE)?;
            let play = |start: &Pair, path: &PathBuf| {
                let outcome = tape(start, path, playing.seed, start.frames_in(*seconds))?;
                playing.save_screenshots(path, &outcome.pair)?;
                Ok(outcome)
            };
            match_rate(&playing.prepare(start, genuine), &tapes, play)? >= 0.95
        }
        Comparison::Cartridges {
            paths,
            seconds,
            keys,
            playing,
        } => {
            let cartridges = find_files(paths, CARTRIDGES_VARIABLE)?;
            let play = |start: &Pair, path: &PathBuf| {
                let outcome =
                    cartridge(start, path, keys, playing.seed, start.frames_in(*seconds))?;
                playing.save_screenshots(path, &outcome.pair)?;
                Ok(outcome)
            };
            match_rate(&playing.prepare(start, genuine), &cartridges, play)? >= 0.95
        }
        Comparison::Entries { paths, seconds } => {
            census::report(
                start,
                &find_files(paths, TAPES_VARIABLE)?,
                start.frames_in(*seconds),
            );
            true
        }
        Comparison::Pace { listing } => pace::report(start, listing)?,
        Comparison::Listing { seed } => {
            println!("{}", grammar::program(*seed, start.dialect()));
            true
        }
        Comparison::Bytes => shared_bytes::report(genuine, firmware_map::of(start.dialect())),
    })
}

impl Seeds {
    fn all(&self) -> Vec<u64> {
        (self.from..).take(self.count as usize).collect()
    }
}

impl Playing {
    fn prepare(&self, start: &Pair, genuine: &Rom) -> Pair {
        if self.as_shipped {
            Pair::as_shipped(genuine, if self.light { Font::Light } else { Font::Bold })
        } else if self.lend_rom {
            start.with_genuine_rom_data()
        } else {
            start.clone()
        }
    }

    fn save_screenshots(&self, program: &Path, pair: &Pair) -> Result<()> {
        if let Some(folder) = &self.screenshots
            && pair.has_diverged()
        {
            let name = program.file_name().unwrap_or_default();
            let pixels = [pair.genuine(), pair.ours()].map(Side::screenshot).concat();
            fs::create_dir_all(folder).with_context(|| printable(folder.display()))?;
            let path = folder.join(name).with_added_extension("png");
            DISK.write(&path, &png::encode(&pixels, WIDTH)?)?;
        }
        Ok(())
    }
}

fn program(start: &Pair, &seed: &u64) -> Result<Outcome> {
    let pair = scenarios::generated_program(start, seed)?;
    let listing = grammar::program(seed, start.dialect());
    let line = pair
        .differences()
        .last()
        .and_then(|difference| match difference.after? {
            SyncPoint::Statement { line, .. } => listing
                .lines()
                .find(|text| text.starts_with(&format!("{line} "))),
            SyncPoint::Code(_) | SyncPoint::WildRun => None,
        });
    let context = line.unwrap_or_default().to_string();
    Ok(Outcome {
        name: format!("program {seed}"),
        pair,
        context,
    })
}

fn typing(start: &Pair, &seed: &u64) -> Result<Outcome> {
    let (pair, context) = scenarios::typing(start, seed)?;
    Ok(Outcome {
        name: format!("typing {seed}"),
        pair,
        context,
    })
}

fn tape(start: &Pair, path: &Path, seed: u64, frames: u64) -> Result<Outcome> {
    let mut pair = scenarios::open(start, path)?;
    scenarios::play(&mut pair, seed, frames);
    Ok(Outcome {
        name: printable(path.display()),
        context: pair.ours().warning().unwrap_or_default().to_string(),
        pair,
    })
}

fn cartridge(start: &Pair, path: &Path, keys: &[Keys], seed: u64, frames: u64) -> Result<Outcome> {
    let Content::Cartridge(chunks) = DISK.read_software(path, Target::default())?.content else {
        bail!("{}: this is not a cartridge", path.display());
    };
    let pair = start.starting(&chunks);
    if pair.genuine().has_cartridge_failed_to_start() {
        return Err(anyhow!(DoesNotStart).context(path.display().to_string()));
    }
    let (pair, choice) = menu::play_each_choice(pair, keys, seed, frames);
    Ok(Outcome {
        name: format!("{}, after {choice}", printable(path.display())),
        context: pair.ours().warning().unwrap_or_default().to_string(),
        pair,
    })
}

/// With no paths, the files are those in the folder that `variable` names.
fn find_files(paths: &[PathBuf], variable: &str) -> Result<Vec<PathBuf>> {
    let mut waiting = paths.to_vec();
    if waiting.is_empty() {
        let folder =
            env::var_os(variable).with_context(|| format!("name a file, or set {variable}"))?;
        waiting.push(folder.into());
    }
    let mut files = Vec::new();
    while let Some(path) = waiting.pop() {
        let Ok(entries) = fs::read_dir(&path) else {
            files.push(path);
            continue;
        };
        let shown = entries
            .flatten()
            .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        waiting.extend(shown.map(|entry| entry.path()));
    }
    files.sort();
    Ok(files)
}
