//! What is done to a pair of machines: running a program, playing a tape, or typing.

use std::path::Path;

use anyhow::{Result, anyhow};
use fastrand::Rng;

use super::grammar;
use super::pair::Pair;
use crate::basic;
use crate::dialect::Dialect;
use crate::formats::tape::{Tape, header};
use crate::host::DISK;
use crate::machine::Keys;
use crate::media::program::Program;
use crate::media::software::{Content, Target};

const PROGRAM_FRAMES: u64 = 1500;
const FRAMES_BETWEEN_KEYS: u64 = 50;
/// Answers that suit both INPUT and `scroll?`.
const ANSWERS: [&str; 4] = ["1", "7", "ENTER", "ENTER"];
/// What menus ask for most, and what games are steered with.
const PLAYING_KEYS: &str =
    "ENTER ENTER ENTER ENTER ENTER ENTER SPACE 1 1 1 2 2 3 4 5 6 7 8 0 Y Y N S P A C Q O M Z";
const EDITING_KEYS: &str = "CAPS+1 CAPS+1 CAPS+2 CAPS+3 CAPS+4 CAPS+5 CAPS+5 CAPS+5 CAPS+6 CAPS+6 CAPS+7 CAPS+7 \
    CAPS+8 CAPS+8 CAPS+9 CAPS+0 CAPS+0 CAPS+0 CAPS+SYMBOL CAPS+SYMBOL CAPS+SPACE ENTER ENTER ENTER SPACE";
const TYPING_STEPS: u32 = 12;
/// NEW is left out, since the two banners differ.
const LETTERS_AND_DIGITS: &str = "BCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

pub fn playing_key(random: &mut Rng) -> Keys {
    let names: Vec<&str> = PLAYING_KEYS.split_whitespace().collect();
    Keys::named(names[random.usize(..names.len())])
}

/// Loads a tape or a listing on both machines, or resumes a snapshot.
pub fn open(start: &Pair, path: &Path) -> Result<Pair> {
    let target = Target {
        clock_hz: start.model().clock_hz,
        dialect: start.dialect(),
    };
    let software = DISK.read_software(path, target)?;
    Ok(match &software.content {
        Content::Snapshot(snapshot) => start.resuming(&snapshot.state),
        _ => start.loading(&Program::on(software.tape()?, None)?.segments),
    })
}

fn tokenize(listing: &str, dialect: Dialect) -> Result<Vec<u8>> {
    basic::tokenize(listing, dialect)
        .map(|listing| listing.program)
        .map_err(|error| anyhow!("{error} in\n{listing}"))
}

fn load_generated(start: &Pair, seed: u64, line: Option<u16>) -> Result<Pair> {
    let program = tokenize(&grammar::program(seed, start.dialect()), start.dialect())?;
    Ok(start.loading(
        &Tape::of_blocks(header::program_blocks(b"generated", line, &program, &[])).segments,
    ))
}

pub fn generated_program(start: &Pair, seed: u64) -> Result<Pair> {
    let mut pair = load_generated(start, seed, Some(0))?;
    run_to_report(&mut pair, PROGRAM_FRAMES);
    Ok(pair)
}

/// Answers each prompt until there is a report, or the time is up.
pub fn run_to_report(pair: &mut Pair, frames: u64) {
    let end = pair.frames() + frames;
    for answer in ANSWERS.iter().cycle() {
        let is_waiting = pair.run_until_idle(end.saturating_sub(pair.frames()));
        if !is_waiting || pair.frames() >= end || pair.genuine().report().is_some() {
            return;
        }
        pair.press(Keys::named(answer));
    }
}

/// Presses a likely key whenever the program waits, and about once a second while it is busy.
pub fn play(pair: &mut Pair, seed: u64, frames: u64) {
    let random = &mut Rng::with_seed(seed);
    while !pair.has_diverged() && pair.frames() < frames {
        pair.run_until_idle(FRAMES_BETWEEN_KEYS);
        pair.press(playing_key(random));
    }
}

/// Edits a generated program with whole lines, faulty ones and stray keys. Tells what was typed.
pub fn typing(start: &Pair, seed: u64) -> Result<(Pair, String)> {
    let mut pair = load_generated(start, seed, None)?;
    let random = &mut Rng::with_seed(seed);
    let mut typed = String::new();
    for _ in 0..TYPING_STEPS {
        if !pair.run_until_idle(PROGRAM_FRAMES) || pair.has_diverged() {
            break;
        }
        if random.u8(..4) == 0 {
            let line = grammar::expand("line", start.dialect(), random);
            let codes = line_to_type(&line, start.dialect(), random)?;
            typed += &format!(" [{line} as {}]", codes.escape_ascii());
            codes.into_iter().for_each(|code| pair.type_and_wait(code));
        } else {
            let names = random_key(random);
            typed += &format!(" {names}");
            pair.press(Keys::named(&names));
        }
    }
    pair.run_until_idle(PROGRAM_FRAMES);
    Ok((pair, typed))
}

fn random_key(random: &mut Rng) -> String {
    let editing: Vec<&str> = EDITING_KEYS.split_whitespace().collect();
    if random.u8(..3) > 0 {
        return editing[random.usize(..editing.len())].to_string();
    }
    let shift = ["", "", "CAPS+", "SYMBOL+"][random.usize(..4)];
    let key = &LETTERS_AND_DIGITS[random.usize(..LETTERS_AND_DIGITS.len())..][..1];
    format!("{shift}{key}")
}

/// The codes of a line, with or without a number, and perhaps with one of them missing.
fn line_to_type(line: &str, dialect: Dialect, random: &mut Rng) -> Result<Vec<u8>> {
    let typed = basic::typed_lines(&tokenize(&format!("1 {line}"), dialect)?).concat();
    let after_number = typed.into_iter().skip(1);
    let mut codes: Vec<u8> = after_number.filter(|&code| code >= b' ').collect();
    if random.bool() {
        codes.remove(random.usize(..codes.len()));
    }
    if random.bool() {
        codes.splice(..0, random.u16(1..=grammar::LINES * 12).to_string().bytes());
    }
    codes.push(basic::END_OF_LINE);
    Ok(codes)
}
