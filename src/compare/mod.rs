//! Runs the same input on the built-in firmware and on the genuine ROM, as two black boxes.

mod difference;
mod grammar;
mod pair;
mod shared_bytes;
mod side;
mod trials;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, thread};

use anyhow::{Context, Result};
use clap::{Args, Subcommand};

use crate::console::{printable, tell};
use crate::machine::signal::Stretch;
use crate::machine::timing::FRAMES_PER_SECOND;
use crate::operator::program::Program;
use crate::operator::software::Software;
use crate::operator::{files, firmware_map};
use crate::script::Unmet;
use difference::{FAIR_PACE, Kind};
use pair::Pair;
use side::Beat;

const ROM_VARIABLE: &str = "TS2068_GENUINE_ROM";
const TAPES_VARIABLE: &str = "TS2068_TAPES";
const PACE_FRAMES: u64 = 100_000;

#[derive(Subcommand)]
pub enum Subject {
    /// Generated programs, each run to its report
    Programs(Seeds),
    /// Prints the generated program of one seed
    Listing { seed: u64 },
    /// Generated typing in the editor
    Typing(Seeds),
    /// Tapes and listings, played with seeded key presses
    Tapes {
        /// Files or folders [default: the folder in TS2068_TAPES]
        paths: Vec<PathBuf>,
        #[arg(long, default_value_t = 120)]
        seconds: u32,
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// Programs that read the ROM as data see the genuine one on both sides
        #[arg(long)]
        lend_rom: bool,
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

/// One input, and the machines as it left them.
struct Outcome {
    name: String,
    pair: Pair,
    /// The input, as far as it helps to explain a difference.
    context: String,
}

/// Fails with [`Unmet`] if the firmware falls short of what `docs/firmware.md` claims.
pub fn run(subject: &Subject) -> Result<()> {
    let Some(path) = env::var_os(ROM_VARIABLE) else {
        tell(format_args!(
            "skipped the comparison, because {ROM_VARIABLE} is not set"
        ));
        return Ok(());
    };
    let genuine = files::read_rom(&[path.into()])?;
    let start = &Pair::new(&genuine);
    let is_good = match subject {
        Subject::Programs(seeds) => share_alike(start, &seeds.all(), program)? >= 0.99,
        Subject::Typing(seeds) => share_alike(start, &seeds.all(), typing)? >= 0.95,
        Subject::Tapes {
            paths,
            seconds,
            seed,
            lend_rom,
        } => {
            let start = &if *lend_rom {
                start.lending_rom()
            } else {
                start.clone()
            };
            let frames = (f64::from(*seconds) * FRAMES_PER_SECOND) as u64;
            share_alike(start, &find_tapes(paths)?, |start, path| {
                tape(start, path, *seed, frames)
            })? >= 0.95
        }
        Subject::Pace { listing } => pace(start, listing)?,
        Subject::Listing { seed } => {
            println!("{}", grammar::program(*seed));
            true
        }
        Subject::Bytes => shared_bytes::report(&genuine),
    };
    let cause = "the firmware differs too much from the genuine ROM".to_string();
    is_good.then_some(()).ok_or(
        Unmet {
            cause,
            screen: Vec::new(),
            exhibits: Vec::new(),
        }
        .into(),
    )
}

impl Seeds {
    fn all(&self) -> Vec<u64> {
        (self.from..).take(self.count as usize).collect()
    }
}

fn program(start: &Pair, &seed: &u64) -> Result<Outcome> {
    let pair = trials::generated_program(start, seed)?;
    let listing = grammar::program(seed);
    let line = pair
        .differences
        .last()
        .and_then(|difference| match difference.after? {
            Beat::Statement { line, .. } => listing
                .lines()
                .find(|text| text.starts_with(&format!("{line} "))),
            Beat::Code(_) => None,
        });
    let context = line.unwrap_or_default().to_string();
    Ok(Outcome {
        name: format!("program {seed}"),
        pair,
        context,
    })
}

fn typing(start: &Pair, &seed: &u64) -> Result<Outcome> {
    let (pair, context) = trials::typing(start, seed)?;
    Ok(Outcome {
        name: format!("typing {seed}"),
        pair,
        context,
    })
}

fn tape(start: &Pair, path: &Path, seed: u64, frames: u64) -> Result<Outcome> {
    let mut pair = start.loading(&read_tape(path)?);
    trials::play(&mut pair, seed, frames);
    let lacking = pair
        .ours
        .entrances
        .iter()
        .find(|&&entrance| !firmware_map::provides(entrance));
    let context = lacking
        .map(|&entrance| firmware_map::warning(entrance))
        .unwrap_or_default();
    Ok(Outcome {
        name: printable(path.display()),
        pair,
        context,
    })
}

fn read_tape(path: &Path) -> Result<Vec<Stretch>> {
    Ok(Program::first_on(Software::read(path)?.tape()?)?.stretches)
}

fn find_tapes(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut waiting = paths.to_vec();
    if waiting.is_empty() {
        let folder = env::var_os(TAPES_VARIABLE);
        waiting.push(
            folder
                .with_context(|| format!("name a tape, or set {TAPES_VARIABLE}"))?
                .into(),
        );
    }
    let mut tapes = Vec::new();
    while let Some(path) = waiting.pop() {
        let Ok(entries) = fs::read_dir(&path) else {
            tapes.push(path);
            continue;
        };
        let shown = entries
            .flatten()
            .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        waiting.extend(shown.map(|entry| entry.path()));
    }
    tapes.sort();
    Ok(tapes)
}

/// Tries every input, prints the differences, and gives the share that look alike to a user.
fn share_alike<T: Sync>(
    start: &Pair,
    inputs: &[T],
    trial: impl Fn(&Pair, &T) -> Result<Outcome> + Sync,
) -> Result<f64> {
    let next = AtomicUsize::new(0);
    let work = |start: Pair| {
        let mut found: Vec<Vec<Kind>> = Vec::new();
        while let Some(input) = inputs.get(next.fetch_add(1, Ordering::Relaxed)) {
            match trial(&start, input) {
                Ok(outcome) => found.push(print(outcome)),
                Err(error) => tell(format_args!("left out: {error:#}")),
            }
        }
        found
    };
    let threads = thread::available_parallelism()?.get();
    let found: Vec<Vec<Kind>> = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads)
            .map(|_| start.clone())
            .map(|start| scope.spawn(move || work(start)))
            .collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().unwrap_or_default())
            .collect()
    });

    let alike = found
        .iter()
        .filter(|kinds| !kinds.iter().any(|kind| kind.is_visible()))
        .count();
    println!(
        "{alike} of {} show the same screens and reports",
        inputs.len()
    );
    for kind in Kind::HIDDEN {
        println!(
            "{} differ in {kind:?}",
            found.iter().filter(|kinds| kinds.contains(&kind)).count()
        );
    }
    Ok(alike as f64 / inputs.len() as f64)
}

fn print(
    Outcome {
        name,
        mut pair,
        context,
    }: Outcome,
) -> Vec<Kind> {
    pair.finish();
    let mut lines: Vec<String> = pair
        .differences
        .iter()
        .map(|difference| format!("{name}: {difference}"))
        .collect();
    if !lines.is_empty() {
        lines.extend((!context.is_empty()).then(|| format!("    {}", context.trim())));
        println!("{}", lines.join("\n"));
    }
    pair.differences
        .iter()
        .map(|difference| difference.kind)
        .collect()
}

fn pace(start: &Pair, listing: &Path) -> Result<bool> {
    let mut pair = start.loading(&read_tape(listing)?);
    trials::run_to_report(&mut pair, PACE_FRAMES);
    pair.differences
        .iter()
        .for_each(|difference| println!("{difference}"));
    let text = String::from_utf8_lossy(&files::read(listing)?).into_owned();
    let mut is_fair = !pair.has_parted();
    println!("ours/genuine  genuine T");
    // The last line's time has the wait at the report in it.
    let last_line = text.lines().last();
    for line in text.lines().filter(|&line| Some(line) != last_line) {
        let number = line
            .split_whitespace()
            .next()
            .and_then(|number| number.parse().ok());
        if let Some(&[genuine, ours]) = number.and_then(|number: u16| pair.line_times.get(&number))
        {
            let ratio = ours as f64 / genuine as f64;
            println!("{ratio:12.2} {genuine:10} {}", printable(line));
            is_fair &= FAIR_PACE.contains(&ratio);
        }
    }
    Ok(is_fair)
}
