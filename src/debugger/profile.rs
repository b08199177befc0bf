//! Counting which lines run, and for how long.

use std::collections::BTreeMap;

use super::basic_state::{self, Statement, StoredProgram};
use super::code_profile::LabelTally;
use crate::basic::statements::{self, ProgramLine};
use crate::basic::system::{PROG, VARS};
use crate::machine::Machine;
use crate::media::software::Software;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// How often the line's first statement began.
    pub runs: u64,
    pub seconds: f64,
}

/// The counts and times of one program.
pub struct Profile {
    /// The file that the program was opened from.
    pub source: String,
    /// The program's size in memory, which distinguishes it from another that it loads.
    pub size: usize,
    pub lines: Vec<ProgramLine>,
    /// For a listing, the row of the file that each line is in.
    pub rows: Option<BTreeMap<u16, usize>>,
    /// The figures of the lines that ran, by line number.
    pub tallies: BTreeMap<u16, Tally>,
}

/// All that a run has counted.
#[derive(Default)]
pub struct Profiles {
    pub programs: Vec<Profile>,
    pub labels: Vec<LabelTally>,
}

#[derive(Default)]
pub struct Profiler {
    profiles: Vec<Profile>,
    /// The index of the profile of the program that is running, and its size if that is in RAM.
    current: Option<(usize, Option<u16>)>,
    source: Option<String>,
    /// The line that is running, and since when.
    running: Option<(u16, u64)>,
}

impl Profiler {
    pub fn note_software(&mut self, software: &Software, old: &Machine) {
        self.switch_line(old, None);
        self.source = Some(software.file.source.clone());
        self.current = None;
        for listing in software.listings() {
            let index = self.profile_of(listing.program.len(), || {
                statements::lines(&listing.program, software.target.dialect).lines
            });
            self.profiles[index].rows = Some(listing.rows.clone());
        }
    }

    fn profile_of(&mut self, size: usize, lines: impl FnOnce() -> Vec<ProgramLine>) -> usize {
        let source = self.source.as_deref().unwrap_or("the typed program");
        let known = self
            .profiles
            .iter()
            .position(|profile| (profile.source.as_str(), profile.size) == (source, size));
        known.unwrap_or_else(|| {
            self.profiles.push(Profile {
                source: source.to_string(),
                size,
                lines: lines(),
                rows: None,
                tallies: BTreeMap::new(),
            });
            self.profiles.len() - 1
        })
    }

    pub fn finish(mut self, machine: &Machine) -> Vec<Profile> {
        self.switch_line(machine, None);
        self.profiles
    }

    /// Charges the time since the last call to the line that was running. `next` runs from now on.
    pub fn switch_line(&mut self, machine: &Machine, next: Option<Statement>) {
        let now = machine.time();
        if let (Some((line, since)), Some((index, _))) = (self.running.take(), self.current) {
            self.profiles[index]
                .tallies
                .entry(line)
                .or_default()
                .seconds += now.saturating_sub(since) as f64 / f64::from(machine.model().clock_hz);
        }
        let Some(statement) = next else { return };
        let size_in_ram = machine
            .peek_word(VARS)
            .wrapping_sub(machine.peek_word(PROG));
        let size = (!basic_state::runs_cartridge(machine)).then_some(size_in_ram);
        let index = match self.current {
            Some((index, known_size)) if known_size == size => index,
            _ => {
                let program =
                    StoredProgram::of(machine).map_or(Vec::new(), |program| program.bytes);
                self.profile_of(program.len(), || {
                    statements::lines(&program, machine.dialect()).lines
                })
            }
        };
        let tally = self.profiles[index]
            .tallies
            .entry(statement.line)
            .or_default();
        tally.runs += u64::from(statement.number == 1 || tally.runs == 0);
        (self.current, self.running) = (Some((index, size)), Some((statement.line, now)));
    }
}
