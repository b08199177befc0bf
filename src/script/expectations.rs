//! The commands that can fail a test.

use anyhow::Result;

use super::Expectation;
use super::expected_files::ExpectedFiles;
use super::run::ScriptRun;
use super::stillness::{self, STILL_FRAMES};
use crate::formats::tape::header::Header;
use crate::machine::Keys;
use crate::operator::screen::screen_text::TextSearch;

/// So many of the pitches that were heard are named.
const PITCHES_SHOWN: usize = 8;

pub fn check(
    run: &mut ScriptRun,
    files: &mut ExpectedFiles,
    expectation: &Expectation,
) -> Result<()> {
    let cause = match expectation {
        Expectation::OnScreen { text, limit } => {
            match (until(run, text, limit.unwrap_or(0))?, limit) {
                (true, _) => None,
                (false, None) => Some(format!("\"{text}\" is not on the screen")),
                (false, Some(limit)) => {
                    Some(format!("\"{text}\" did not appear within {limit} frames"))
                }
            }
        }
        Expectation::Absent(text) => {
            until(run, text, 0)?.then(|| format!("\"{text}\" is on the screen"))
        }
        Expectation::Still(limit) => (!stillness::run_until_still(run, &files.masks, *limit)?)
            .then(|| {
                format!("the picture was not still for {STILL_FRAMES} frames within {limit} frames")
            }),
        Expectation::Silence(frames) => first_sound(run, *frames)?
            .map(|frame| format!("there was sound in frame {frame} of {frames}")),
        Expectation::Sound(frames) => first_sound(run, *frames)?
            .is_none()
            .then(|| format!("there was no sound within {frames} frames")),
        Expectation::Pitch { hertz, limit } => missing_pitch(run, *hertz, *limit)?,
        Expectation::Printed(text) => {
            let paper = run.operator().printout().map_or("", |paper| paper.text());
            (!paper.contains(text)).then(|| format!("\"{text}\" has not been printed"))
        }
        Expectation::Saved(name) => missing_save(run, name),
        Expectation::File(kind, path) => return files.check(run, *kind, path),
    };
    cause.map_or(Ok(()), |cause| run.driver.fail(cause))
}

fn until(run: &mut ScriptRun, text: &str, limit: u32) -> Result<bool> {
    let mut search = TextSearch::new(run.operator().machine());
    for frames_left in (0..=limit).rev() {
        if search.sees(text, run.operator().machine()) {
            return Ok(true);
        }
        run.hold(Keys::NONE, frames_left.min(1))?;
    }
    Ok(false)
}

/// The first of the next frames that has sound, counted from 1.
fn first_sound(run: &mut ScriptRun, frames: u32) -> Result<Option<u32>> {
    for frame in 1..=frames {
        run.hold(Keys::NONE, 1)?;
        if !run.operator().machine().sound().steps.is_empty() {
            return Ok(Some(frame));
        }
    }
    Ok(None)
}

fn missing_pitch(run: &mut ScriptRun, hertz: u32, limit: u32) -> Result<Option<String>> {
    for frames_left in (0..=limit).rev() {
        if run.driver.pitches.take(hertz.into()) {
            return Ok(None);
        }
        run.hold(Keys::NONE, frames_left.min(1))?;
    }
    let mut heard: Vec<String> = run
        .driver
        .pitches
        .heard()
        .iter()
        .map(|pitch| format!("{pitch:.0} Hz"))
        .collect();
    heard.dedup();
    heard.truncate(PITCHES_SHOWN);
    let heard = if heard.is_empty() {
        "no tone".to_string()
    } else {
        heard.join(", ")
    };
    Ok(Some(format!(
        "no tone of {hertz} Hz came within {limit} frames; there was {heard}"
    )))
}

fn missing_save(run: &ScriptRun, name: &str) -> Option<String> {
    let pairs = run.driver.saved_blocks().windows(2);
    let complete = pairs
        .filter_map(|pair| Header::from_block(&pair[0]).filter(|header| header.accepts(&pair[1])));
    let names: Vec<String> = complete
        .map(|header| format!("\"{}\"", header.name()))
        .collect();
    let saved = if names.is_empty() {
        "nothing".to_string()
    } else {
        names.join(", ")
    };
    let name = format!("\"{}\"", name.trim_end());
    (!names.contains(&name)).then(|| format!("{name} has not been saved; {saved} has"))
}
