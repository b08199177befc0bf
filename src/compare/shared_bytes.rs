//! Runs of bytes that our image has in common with the genuine one.

use std::collections::HashSet;
use std::ops::Range;

use crate::firmware::{firmware_map, images};
use crate::machine::Rom;

const SHORTEST_RUN: usize = 16;
/// The tables that compatibility dictates, by their labels.
const REQUIRED_TABLES: [&str; 8] = [
    "keywords",
    "reports",
    "messages",
    "base_codes",
    "symbol_letters",
    "extended_letters",
    "extended_shifted_letters",
    "standard_channels",
];

/// Prints each run, and tells whether all of them start in dictated tables.
pub fn report(genuine: &Rom) -> bool {
    let mut is_clean = true;
    for run in runs(genuine.image(), images::FIRMWARE) {
        let label = firmware_map::label_at(run.start + run.len() / 2);
        let is_required = REQUIRED_TABLES.contains(&label);
        let verdict = if is_required {
            "dictated"
        } else {
            "NOT DICTATED"
        };
        println!(
            "{:04X} {:4} bytes in {label}: {verdict}",
            run.start,
            run.len()
        );
        is_clean &= is_required;
    }
    is_clean
}

/// One byte over and over is only filling, and does not count.
fn runs(genuine: &[u8], ours: &[u8]) -> Vec<Range<usize>> {
    let theirs: HashSet<&[u8]> = genuine.windows(SHORTEST_RUN).collect();
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (start, window) in ours.windows(SHORTEST_RUN).enumerate() {
        if !theirs.contains(window) || window.iter().all(|&byte| byte == window[0]) {
            continue;
        }
        match runs.last_mut() {
            Some(run) if run.end > start => run.end = start + SHORTEST_RUN,
            _ => runs.push(start..start + SHORTEST_RUN),
        }
    }
    runs
}
