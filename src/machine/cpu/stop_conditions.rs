//! The instructions before or after which the fast path must stop.

use std::cell::RefCell;
use std::ops::Range;

use crate::machine::model::{TStates, is_contended};
use crate::machine::traps::{AccessTrap, Traps};
use crate::machine::{CHUNK_SIZE, RAM_START};

/// INC (IY+13), by which both firmwares count a statement in SUBPPC as it begins.
pub const COUNT_STATEMENT: [u8; 3] = [0xFD, 0x34, 0x0D];

pub struct StopConditions<'a> {
    /// Stop at the first instruction that starts at this time or later.
    pub until: TStates,
    /// Stop when PC comes into one of these areas.
    pub other_areas: Marks,
    /// Stop when PC is one of these.
    pub addresses: [u16; 8],
    /// More addresses, which most machines do not have.
    pub rare_addresses: &'static [u16],
    /// Stop before [`COUNT_STATEMENT`].
    pub at_statements: bool,
    /// Stop before this jump, unless its target is a usual one.
    pub jump: WatchedJump,
    /// Stop before an instruction that reads from this range, and before DI unless it is empty.
    pub watched_reads: Range<u16>,
    /// Stop before every port instruction. Otherwise those for port FE may run.
    pub at_ports: bool,
    pub traps: &'a Traps,
}

impl StopConditions<'_> {
    /// Whether the machine itself has work to do at `pc`, even while the CPU is halted.
    pub fn is_machine_address(&self, pc: u16) -> bool {
        self.addresses.contains(&pc) || self.rare_addresses.contains(&pc)
    }

    #[inline(always)]
    fn for_each_mark(&self, mut action: impl FnMut(u16, Marks)) {
        for addresses in [&self.addresses, self.rare_addresses, &self.traps.addresses] {
            addresses.iter().for_each(|&pc| action(pc, EXECUTE));
        }
        let watched = self.watched_reads.clone();
        watched.for_each(|address| action(address, READ));
        for trap in &self.traps.accesses {
            let (first, last, mark) = match *trap {
                AccessTrap::Read(first, last) => {
                    // The read of a word is known by its first address.
                    action(first.wrapping_sub(1), READ);
                    (first, last, READ)
                }
                AccessTrap::Write(first, last) => (first, last, WRITE),
                AccessTrap::Port(_) => continue,
            };
            (first..=last).for_each(|address| action(address, mark));
        }
    }
}

/// A `JP (HL)` that runs too often to be stopped at every time.
#[derive(Clone, Copy, Default)]
pub struct WatchedJump {
    pub address: u16,
    pub usual_targets: [u16; 2],
}

impl WatchedJump {
    #[inline(always)]
    pub fn is_unusual(&self, from: u16, target: u16) -> bool {
        from == self.address && !self.usual_targets.contains(&target)
    }
}

/// A set of the bits below: the area that an address is in, and what is watched there.
pub type Marks = u8;

pub const FIRST_ROM_CHUNK: Marks = 0x01;
pub const SECOND_ROM_CHUNK: Marks = 0x02;
pub const RAM: Marks = 0x04;
/// One of the three bytes from here is contended.
pub(super) const CONTENDED_CODE: Marks = 0x40;
/// The marks that an address always has, or never.
const FIXED: Marks = FIRST_ROM_CHUNK | SECOND_ROM_CHUNK | RAM | CONTENDED_CODE;
pub(super) const EXECUTE: Marks = 0x08;
pub(super) const READ: Marks = 0x10;
pub(super) const WRITE: Marks = 0x20;

/// The marks of every address, so that any number of conditions cost a handler one lookup.
pub struct AddressMap([Marks; 0x10000]);

impl AddressMap {
    #[inline(always)]
    pub fn has(&self, address: u16, marks: Marks) -> bool {
        self.0[usize::from(address)] & marks != 0
    }

    #[cold]
    fn new() -> Box<Self> {
        let mut map = Box::new(Self([RAM; _]));
        map.0[..RAM_START.into()].fill(SECOND_ROM_CHUNK);
        map.0[..CHUNK_SIZE].fill(FIRST_ROM_CHUNK);
        for (address, marks) in (0..=u16::MAX).zip(&mut map.0) {
            if is_contended(address) || is_contended(address.wrapping_add(2)) {
                *marks |= CONTENDED_CODE;
            }
        }
        map
    }
}

/// Lends out a map of `stops`. Machines share one map, so that they are cheap to clone.
#[inline]
pub fn with_map<T>(stops: &StopConditions, job: impl FnOnce(&AddressMap) -> T) -> T {
    thread_local!(static MAP: RefCell<Option<Box<AddressMap>>> = const { RefCell::new(None) });
    MAP.with_borrow_mut(|slot| {
        let map = slot.get_or_insert_with(AddressMap::new);
        stops.for_each_mark(|address, marks| map.0[usize::from(address)] |= marks);
        let result = job(map);
        stops.for_each_mark(|address, _| map.0[usize::from(address)] &= FIXED);
        result
    })
}
