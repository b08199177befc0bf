//! The addresses at which programs enter the genuine ROM, and which our firmware lacks.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use fastrand::Rng;

use super::pair::Pair;
use super::scenarios;
use crate::firmware::firmware_map;
use crate::host::console::tell;
use crate::machine::{Keys, Machine, RomEntry, Route};
use crate::operator::hooks::{self, RunEvent};
use crate::printable::printable;

const FRAMES_PER_KEY: u64 = 40;
const HOLD_FRAMES: u64 = 5;
/// A program that has crashed enters the ROM all over.
const MOST_PER_PROGRAM: usize = 60;

/// Prints each address, with the programs that enter there.
pub fn report(start: &Pair, paths: &[PathBuf], frames: u64) {
    let mut programs: BTreeMap<(&str, u16), Vec<String>> = BTreeMap::new();
    for path in paths {
        let name = printable(path.file_name().unwrap_or_default().display());
        match scenarios::open(start, path) {
            Ok(pair) => {
                for place in missing(pair.genuine().machine().clone(), frames) {
                    programs.entry(place).or_default().push(name.clone());
                }
            }
            Err(error) => tell(format_args!("left out {name}: {error:#}")),
        }
    }
    for ((bank, address), names) in programs {
        println!("{bank} {address:04X} {:3} {}", names.len(), names.join(" "));
    }
}

fn missing(mut machine: Machine, frames: u64) -> BTreeSet<(&'static str, u16)> {
    let ours = firmware_map::of(machine.dialect());
    let (random, mut keys) = (&mut Rng::with_seed(0), Keys::NONE);
    let mut places = BTreeSet::new();
    for frame in 0..frames {
        match frame % FRAMES_PER_KEY {
            0 => keys = Keys::NONE,
            turn if turn == FRAMES_PER_KEY - HOLD_FRAMES => keys = scenarios::playing_key(random),
            _ => {}
        }
        for event in hooks::run_frame(&mut machine, keys) {
            if let RunEvent::EnteredRom(RomEntry {
                bank,
                address,
                route: Route::Direct,
            }) = event
                && !ours.is_entry(bank, address)
                && places.len() < MOST_PER_PROGRAM
            {
                places.insert((bank.name(), address));
            }
        }
    }
    places
}
