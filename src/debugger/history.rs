//! Earlier moments of a machine to go back to, within a budget of memory.

use std::collections::VecDeque;

use crate::machine::{Checkpoint, Machine};

pub struct StoredMoment<T> {
    pub tick: u64,
    /// Whatever else goes back with the machine.
    pub note: T,
    checkpoint: Checkpoint,
}

pub struct History<T> {
    moments: VecDeque<StoredMoment<T>>,
    size: usize,
    /// How far back the oldest moment may lie, in ticks.
    reach: u64,
    /// Beyond so many bytes, moments are thinned out. The reach stays the same.
    budget: usize,
}

impl<T> StoredMoment<T> {
    pub fn machine(&self) -> Machine {
        self.checkpoint.machine()
    }

    /// The bytes that dropping this moment would free.
    fn unshared_size(&self) -> usize {
        size_of::<(u64, T)>() + self.checkpoint.unshared_size()
    }
}

impl<T> History<T> {
    pub fn new(reach: u64, budget: usize) -> Self {
        Self {
            moments: VecDeque::new(),
            size: 0,
            reach,
            budget,
        }
    }

    pub fn add(&mut self, tick: u64, machine: &Machine, note: T) {
        let checkpoint = machine.checkpoint(self.moments.back().map(|last| &last.checkpoint));
        let moment = StoredMoment {
            tick,
            note,
            checkpoint,
        };
        self.size += moment.unshared_size();
        self.moments.push_back(moment);

        while self.moments[0].tick + self.reach < tick {
            self.remove(0);
        }
        while self.size > self.budget
            && let Some(index) = self.least_missed(tick)
        {
            self.remove(index);
        }
    }

    /// The moment whose loss leaves the smallest gap for its age.
    fn least_missed(&self, now: u64) -> Option<usize> {
        let tick = |index: usize| self.moments[index].tick;
        (1..self.moments.len() - 1).min_by_key(|&index| {
            ((tick(index + 1) - tick(index - 1)) << 24) / (now - tick(index) + self.reach / 10)
        })
    }

    fn remove(&mut self, index: usize) {
        self.size -= self
            .moments
            .remove(index)
            .map_or(0, |moment| moment.unshared_size());
    }

    pub fn forget_from(&mut self, tick: u64) {
        while self
            .moments
            .back()
            .is_some_and(|moment| moment.tick >= tick)
        {
            self.remove(self.moments.len() - 1);
        }
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &StoredMoment<T>> {
        self.moments.iter().rev()
    }

    /// Forgets what came after `tick`, and gives the last moment left. The oldest always stays.
    pub fn back_to(&mut self, tick: u64) -> Option<&StoredMoment<T>> {
        self.forget_from(tick.max(self.moments.front()?.tick) + 1);
        self.moments.back()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::{Bank, CHUNK_SIZE, Chunk, Rom};

    const REACH: u64 = 36_000;
    const BUDGET: usize = 48 << 20;

    #[test]
    fn a_machine_that_rewrites_all_its_memory_still_goes_back_ten_minutes_within_the_budget() {
        let (mut history, mut machine) = (
            History::new(REACH, BUDGET),
            Machine::new(&Rom::new(&[0; Rom::SIZE])),
        );
        let filling = |tick: u64| (tick / 6 % 251) as u8;
        for tick in (0..=2 * REACH).step_by(6) {
            let chunk = |index| Chunk {
                bank: Bank::Dock,
                index,
                is_ram: true,
                bytes: Box::new([filling(tick); CHUNK_SIZE]),
            };
            machine.insert_cartridge(&(0..8).map(chunk).collect::<Vec<_>>());
            (0x4009..=0xFFFF)
                .step_by(256)
                .for_each(|address| machine.poke(address, filling(tick)));
            history.add(tick, &machine, ());
        }
        // No two neighbours share their 48 KB of RAM or their 64 KB of cartridge.
        assert!(history.moments.len() * (112 << 10) <= BUDGET);

        for (ago, leeway) in [(600, 60), (REACH / 2, 300), (REACH - 600, 600)] {
            let moment = history.back_to(2 * REACH - ago).unwrap();
            assert!(
                (2 * REACH - ago).abs_diff(moment.tick) <= leeway,
                "{ago}: {}",
                moment.tick
            );
            let (state, _) = moment.machine().state();
            assert_eq!(
                [state.ram[9], state.cartridge[7].bytes[9]],
                [filling(moment.tick); 2]
            );
        }
    }
}
