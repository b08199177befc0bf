//! Runs of bytes that our image has in common with the genuine one.

use std::collections::HashSet;
use std::ops::Range;

use crate::firmware::firmware_map::FirmwareMap;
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

struct Run {
    offsets: Range<usize>,
    label: &'static str,
}

/// Prints each run, and tells whether all of them are in dictated tables.
pub fn report(genuine: &Rom, ours: &FirmwareMap) -> bool {
    let mut is_clean = true;
    for Run { offsets, label } in runs(&genuine.image()[..ours.image.len()], ours) {
        let is_required = REQUIRED_TABLES.contains(&label);
        let verdict = if is_required {
            "dictated"
        } else {
            "NOT DICTATED"
        };
        let (start, length) = (offsets.start, offsets.len());
        println!("{start:04X} {length:4} bytes in {label}: {verdict}");
        is_clean &= is_required;
    }
    is_clean
}

/// One byte over and over is only filling, and does not count. A run is split at each label, so
/// that a dictated table cannot hide the bytes beside it.
fn runs(genuine: &[u8], ours: &FirmwareMap) -> Vec<Run> {
    let theirs: HashSet<&[u8]> = genuine.windows(SHORTEST_RUN).collect();
    let mut runs: Vec<Run> = Vec::new();
    for (start, window) in ours.image.windows(SHORTEST_RUN).enumerate() {
        if !theirs.contains(window) || window.iter().all(|&byte| byte == window[0]) {
            continue;
        }
        let offsets = start..start + SHORTEST_RUN;
        let label = ours.label_at(start + SHORTEST_RUN / 2);
        match runs.last_mut() {
            Some(run) if run.label == label && run.offsets.end > start => {
                run.offsets.end = offsets.end;
            }
            _ => runs.push(Run { offsets, label }),
        }
    }
    runs
}
