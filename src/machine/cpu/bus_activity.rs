//! What an instruction did on the bus, as the fast path records it, and the contention that
//! follows.

use super::cycles::{CycleWalker, FETCH_T, MEMORY_T, Transfer};
use super::opcode::Opcode;
use crate::machine::model::{Model, TStates, is_contended};

/// Which of an instruction's accesses were contended: a leading 1, and then a bit for each access,
/// in the order in which the `z80` crate made them. No instruction makes more than six.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct AccessPattern(u32);

impl AccessPattern {
    pub const EMPTY: Self = Self(1);
    const COUNT: usize = 1 << 7;

    /// This pattern, followed by an access to `address`.
    #[inline(always)]
    pub fn followed_by(self, address: u16) -> Self {
        // A table lookup takes fewer of the host's instructions than the comparison does.
        static IS_CONTENDED: [bool; 0x10000] = {
            let mut table = [false; 0x10000];
            let mut address = 0;
            while address < table.len() {
                table[address] = is_contended(address as u16);
                address += 1;
            }
            table
        };
        Self(2 * self.0 + u32::from(IS_CONTENDED[usize::from(address)]))
    }

    #[inline(always)]
    pub fn has_contention(self) -> bool {
        self.0 & (self.0 - 1) != 0
    }

    /// This pattern, for a caller who knows that the first `count` accesses were not contended. The
    /// compiler can then leave out their lookups.
    #[inline(always)]
    pub fn without_first(self, count: u8) -> Self {
        let leading_one = 1 << self.count();
        Self(leading_one | self.0 & (leading_one - 1) >> count)
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.0.ilog2() as usize
    }

    /// Whether one access was contended. The access is named by how many came after it.
    fn is_contended(self, later_accesses: usize) -> bool {
        self.0 >> later_accesses & 1 != 0
    }
}

#[derive(Clone, Copy)]
pub struct BusActivity {
    pub opcode: Opcode,
    pub accesses: AccessPattern,
    /// The instruction's length without contention.
    pub t_states: TStates,
}

impl BusActivity {
    pub const COUNT: usize = AccessPattern::COUNT * 2 * Opcode::COUNT;

    /// A number below [`Self::COUNT`] that identifies the activity. One bit of the length is
    /// enough: where an opcode has two lengths for the same accesses, one is odd and one is even.
    #[inline]
    pub fn index(self) -> usize {
        let pattern = self.accesses.0 as usize % AccessPattern::COUNT;
        (2 * pattern + self.t_states as usize % 2) * Opcode::COUNT + self.opcode.index()
    }

    /// Times the instruction's cycles from `start`, and returns the delay that contention adds.
    /// For each access after the fetches, `on_access` gets how many accesses the crate made after
    /// it, and the time at which it ends.
    pub fn replay(
        self,
        model: &Model,
        start: TStates,
        mut on_access: impl FnMut(usize, TStates),
    ) -> TStates {
        let mut clock = Clock { model, now: start };
        let mut left = self.accesses.count();
        for _ in 0..self.opcode.fetches() {
            left -= 1;
            clock.cycle(self.accesses.is_contended(left), FETCH_T);
        }
        let mut is_bus_contended = false;
        let mut walker = CycleWalker::new(self.opcode);
        while left > 0 {
            let idle = |t_states| clock.idle(is_bus_contended, t_states);
            let count = match walker.next_transfer(MEMORY_T, idle) {
                Transfer::Byte => 1,
                Transfer::SwappedPair => 2,
            };
            left -= count;
            for later_accesses in left..left + count {
                is_bus_contended = self.accesses.is_contended(later_accesses);
                clock.cycle(is_bus_contended, MEMORY_T);
                on_access(later_accesses, clock.now);
            }
        }
        clock.idle(is_bus_contended, walker.final_idle(self.t_states));
        clock.now - start - self.t_states
    }
}

struct Clock<'a> {
    model: &'a Model,
    now: TStates,
}

impl Clock<'_> {
    fn cycle(&mut self, is_contended: bool, t_states: TStates) {
        if is_contended {
            self.now += self.model.contention_delay(self.now);
        }
        self.now += t_states;
    }

    fn idle(&mut self, is_contended: bool, t_states: TStates) {
        (0..t_states).for_each(|_| self.cycle(is_contended, 1));
    }
}
