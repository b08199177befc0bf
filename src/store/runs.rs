//! Runs and quick saves: which one to offer, which to drop when there is no room, and whose they are.

use std::path::Path;

use super::{Item, Kind, Label, Store, safe_title};
use crate::media::ProgramId;

/// A run with fewer key presses than this may be a false start, as when ENTER is pressed at a title.
pub const FALSE_START_PRESSES: u64 = 20;
/// It is one if an earlier run of the program has this many times the presses.
const FALSE_START_RATIO: u64 = 3;

fn presses(run: &Item) -> u64 {
    run.label.play.map_or(u64::MAX, |play| play.presses)
}

/// `runs` has the newest first.
fn best_run_of(program: ProgramId, runs: &[Item]) -> Option<Item> {
    let runs: Vec<&Item> = runs
        .iter()
        .filter(|run| run.label.owner == program)
        .collect();
    let is_false_start = |index: &usize| {
        let pressed = presses(runs[*index]);
        let is_longer = |earlier: &&Item| presses(earlier) >= (pressed * FALSE_START_RATIO).max(1);
        pressed < FALSE_START_PRESSES && runs[index + 1..].iter().any(is_longer)
    };
    let index = (0..runs.len()).find(|index| !is_false_start(index))?;
    Some(runs[index].clone())
}

impl Store {
    /// The run that the user will want back: the one played last, unless that was a false start.
    /// With no `program`, it is of the program that was played last.
    pub fn run_to_offer(&self, program: Option<ProgramId>) -> Option<Item> {
        let runs = self.items(Kind::Run);
        let last_played = runs.iter().find(|run| presses(run) > 0).or(runs.first());
        let program = program.or(last_played.map(|run| run.label.owner))?;
        best_run_of(program, &runs)
    }

    /// The same for each program. The one that was played last is first.
    pub fn runs_to_offer(&self) -> Vec<Item> {
        let (runs, mut offered) = (self.items(Kind::Run), Vec::<Item>::new());
        for run in &runs {
            if offered
                .iter()
                .all(|other| other.label.owner != run.label.owner)
            {
                offered.extend(best_run_of(run.label.owner, &runs));
            }
        }
        offered
    }

    /// Stores a later state of the run that was last stored at `earlier`.
    pub fn put_run(&self, label: Label, bytes: &[u8], earlier: Option<&Path>) -> Item {
        let run = self.put(label, bytes, earlier);
        self.make_room_beside(&run);
        run
    }

    /// Past the storage's room for runs, those with the least play go first.
    fn make_room_beside(&self, kept: &Item) {
        let size = |run: &Item| self.storage.stamp(&run.path).map_or(0, |stamp| stamp.size);
        let mut runs: Vec<(u64, Item)> = self
            .items(Kind::Run)
            .into_iter()
            .map(|run| (size(&run), run))
            .collect();
        let mut total: u64 = runs.iter().map(|(size, _)| size).sum();
        runs.sort_by_key(|(_, run)| (run.label.play.is_none(), run.label.play, run.label.date));
        for (size, run) in runs {
            if total > self.storage.room_for_runs()
                && size > 0
                && run != *kept
                && self.remove(&run.path).is_ok()
            {
                total -= size;
            }
        }
    }

    /// Gives a program the runs and quick saves that earlier releases stored under its title alone.
    pub fn adopt(&self, program: ProgramId, title: &str) {
        let titled = ProgramId::titled(&safe_title(title));
        if titled == program || titled == ProgramId::basic() {
            return;
        }
        let all = Kind::snapshots().flat_map(|kind| self.items(kind));
        for item in all.filter(|item| item.label.owner == titled) {
            if let Ok(bytes) = self.read(&item.path) {
                let label = Label {
                    owner: program,
                    title: title.into(),
                    ..item.label
                };
                self.put(label, &bytes, Some(&item.path));
            }
        }
    }
}
