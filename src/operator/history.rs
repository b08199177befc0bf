//! Moments to go back to. Each shares with the one before it the memory that has not changed.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::formats::snapshot::{Model, Snapshot};
use crate::machine::state::{RAM_SIZE, State};
use crate::machine::{Bank, CHUNK_SIZE, Chunk, Rom};

const PAGE_SIZE: usize = 1024;

type Page = Rc<[u8; PAGE_SIZE]>;

/// `T` is whatever else goes back with the machine.
pub struct Moment<T> {
    pub tick: u64,
    pub note: T,
    /// Without its memory.
    state: State,
    /// The ROM, the RAM, and then the cartridge's chunks.
    pages: Vec<Page>,
    chunks: Vec<(Bank, usize, bool)>,
}

pub struct History<T> {
    moments: VecDeque<Moment<T>>,
    size: usize,
    /// In ticks.
    reach: u64,
    /// Beyond so many bytes, moments are thinned out. The reach stays the same.
    budget: usize,
}

impl<T> Moment<T> {
    pub fn snapshot(&self) -> Option<Snapshot> {
        let bytes: Vec<u8> = self.pages.iter().flat_map(|page| **page).collect();
        let (rom, rest) = bytes.split_first_chunk()?;
        let (ram, cartridge) = rest.split_at(RAM_SIZE);
        let chunk = |(&(bank, index, is_ram), bytes): (_, &[u8; CHUNK_SIZE])| Chunk {
            bank,
            index,
            is_ram,
            bytes: Box::new(*bytes),
        };
        Some(Snapshot {
            model: Model::Ts2068,
            rom: Some(Rom::new(rom)),
            state: State {
                ram: ram.to_vec(),
                cartridge: self
                    .chunks
                    .iter()
                    .zip(cartridge.as_chunks().0)
                    .map(chunk)
                    .collect(),
                ..self.state.clone()
            },
        })
    }

    /// The memory that would be freed with it.
    fn own_size(&self) -> usize {
        let own_pages = self.pages.iter().filter(|page| Rc::strong_count(page) == 1);
        size_of::<Self>() + size_of_val(&self.pages[..]) + own_pages.count() * PAGE_SIZE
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

    pub fn add(&mut self, tick: u64, (mut state, rom): (State, Rom), note: T) {
        let (ram, cartridge) = (
            std::mem::take(&mut state.ram),
            std::mem::take(&mut state.cartridge),
        );
        let memory = [&rom.image()[..], &ram].into_iter();
        let memory = memory.chain(cartridge.iter().map(|chunk| &chunk.bytes[..]));
        let earlier = self.moments.back().map_or(&[][..], |moment| &moment.pages);
        let share = |(index, bytes): (usize, &[u8; PAGE_SIZE])| match earlier.get(index) {
            Some(page) if **page == *bytes => page.clone(),
            _ => Rc::new(*bytes),
        };
        let mut pages: Vec<Page> = memory
            .flat_map(|part| part.as_chunks().0)
            .enumerate()
            .map(share)
            .collect();
        pages.shrink_to_fit();
        let chunks = cartridge
            .iter()
            .map(|chunk| (chunk.bank, chunk.index, chunk.is_ram));
        let moment = Moment {
            tick,
            note,
            state,
            pages,
            chunks: chunks.collect(),
        };
        self.size += moment.own_size();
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
            .map_or(0, |moment| moment.own_size());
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

    /// Forgets what came after `tick`, and gives the last moment left. The oldest always stays.
    pub fn back_to(&mut self, tick: u64) -> Option<&Moment<T>> {
        self.forget_from(tick.max(self.moments.front()?.tick) + 1);
        self.moments.back()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const REACH: u64 = 36_000;
    const BUDGET: usize = 48 << 20;

    #[test]
    fn a_machine_that_rewrites_all_its_memory_still_goes_back_ten_minutes_within_the_budget() {
        let (mut history, rom) = (History::new(REACH, BUDGET), Rom::new(&[0; Rom::SIZE]));
        let filling = |tick: u64| (tick / 6 % 251) as u8;
        for tick in (0..=2 * REACH).step_by(6) {
            let chunk = |index| Chunk {
                bank: Bank::Dock,
                index,
                is_ram: true,
                bytes: Box::new([filling(tick); CHUNK_SIZE]),
            };
            let state = State {
                ram: vec![filling(tick); RAM_SIZE],
                cartridge: (0..8).map(chunk).collect(),
                ..State::default()
            };
            history.add(tick, (state, rom.clone()), ());
        }
        let pages = history.moments.iter().flat_map(|moment| &moment.pages);
        let distinct: std::collections::HashSet<_> = pages.map(Rc::as_ptr).collect();
        assert!(distinct.len() * PAGE_SIZE <= BUDGET);

        for (ago, leeway) in [(600, 60), (REACH / 2, 300), (REACH - 600, 600)] {
            let moment = history.back_to(2 * REACH - ago).unwrap();
            assert!(
                (2 * REACH - ago).abs_diff(moment.tick) <= leeway,
                "{ago}: {}",
                moment.tick
            );
            let state = moment.snapshot().unwrap().state;
            assert_eq!(
                [state.ram[9], state.cartridge[7].bytes[9]],
                [filling(moment.tick); 2]
            );
        }
    }
}
