//! The time that each line of a listing takes on the two firmwares.

use std::path::Path;

use anyhow::{Result, ensure};

use super::difference::ACCEPTED_TIME_RATIO;
use super::pair::Pair;
use super::scenarios;
use crate::formats::text;
use crate::host::DISK;
use crate::printable::printable;

const PACE_FRAMES: u64 = 100_000;

/// Prints the times, and tells whether all of ours are fair.
pub fn report(start: &Pair, listing: &Path) -> Result<bool> {
    let mut pair = scenarios::open(start, listing)?;
    scenarios::run_to_report(&mut pair, PACE_FRAMES);
    for difference in pair.differences() {
        println!("{difference}");
    }
    let text = text::decode(&DISK.read(listing)?);
    let mut ratios = Vec::new();
    println!("ours/genuine  genuine T");
    // The last line's time has the wait at the report in it.
    let last_line = text.lines().last();
    for line in text.lines().filter(|&line| Some(line) != last_line) {
        let number = line
            .split_whitespace()
            .next()
            .and_then(|number| number.parse().ok());
        if let Some([genuine, ours]) = number.and_then(|number: u16| pair.line_time(number)) {
            let ratio = ours as f64 / genuine as f64;
            println!("{ratio:12.2} {genuine:10} {}", printable(line));
            ratios.push(ratio);
        }
    }
    ensure!(
        !ratios.is_empty(),
        "{}: no line was timed; the last line never is",
        listing.display()
    );
    let is_fair = |ratio| ACCEPTED_TIME_RATIO.contains(ratio);
    Ok(!pair.has_diverged() && ratios.iter().all(is_fair))
}
