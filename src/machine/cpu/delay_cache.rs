//! A cache of how long contention delays an instruction.
//!
//! The delay depends only on the instruction's [`BusActivity`], and on its *phase*: where the beam
//! is in its line when the instruction starts. So each delay is computed once, and then looked up.

use std::cell::RefCell;

use super::bus_activity::BusActivity;
use crate::machine::model::{Contention, Model, TStates};

/// No instruction is longer than this without contention.
const LONGEST_INSTRUCTION: TStates = 23;
/// At least the T-states of any model's line.
const PHASES: usize = 256;

/// One activity's delay in each phase.
type Delays = [u8; PHASES];

pub struct DelayCache {
    model: &'static Model,
    /// The phase at each time, indexed by the time's low 16 bits. A frame may be longer than that,
    /// but both its start and its end are in phase 0, where an instruction meets no contention.
    phases: [u8; 1 << 16],
    /// For each activity, its index in `rows` plus 1, or 0 if it has no row yet.
    row_numbers: Box<[u16; BusActivity::COUNT]>,
    rows: Vec<Delays>,
}

/// Lends out the cache for `model`. Machines share one cache, so that they are cheap to clone.
#[inline]
pub fn with_cache<T>(model: &'static Model, job: impl FnOnce(&mut DelayCache) -> T) -> T {
    thread_local!(static CACHE: RefCell<Option<Box<DelayCache>>> = const { RefCell::new(None) });
    CACHE.with_borrow_mut(|slot| {
        job(match slot {
            Some(cache) if std::ptr::eq(cache.model, model) => cache,
            _ => change_model(slot, model),
        })
    })
}

/// Keeps the cached delays if `model` is an equal one at another address, as a constant may be.
#[cold]
fn change_model<'a>(
    slot: &'a mut Option<Box<DelayCache>>,
    model: &'static Model,
) -> &'a mut Box<DelayCache> {
    slot.take_if(|cache| cache.model != model);
    let cache = slot.get_or_insert_with(|| Box::new(DelayCache::new(model)));
    cache.model = model;
    cache
}

/// The time of phase 0 in the first contended line.
fn first_phase(model: &Model) -> TStates {
    model.contention.start - LONGEST_INSTRUCTION
}

impl DelayCache {
    fn new(model: &'static Model) -> Self {
        let mut phases = [0; _];
        let line: Vec<u8> = (0..model.line_t_states).map(|phase| phase as u8).collect();
        let lines = line.repeat(Contention::LINES as usize);
        phases[first_phase(model) as usize..][..lines.len()].copy_from_slice(&lines);
        let row_numbers = vec![0; BusActivity::COUNT].try_into();
        Self {
            model,
            phases,
            row_numbers: row_numbers.expect("the vector has the array's length"),
            rows: Vec::new(),
        }
    }

    /// The delay of an instruction that starts at `start`, unless it has yet to be computed.
    #[inline(always)]
    pub fn get(&self, activity: BusActivity, start: TStates) -> Option<TStates> {
        if !activity.accesses.has_contention() {
            return Some(0);
        }
        let index = usize::from(self.row_numbers[activity.index()]).wrapping_sub(1);
        let row = self.rows.get(index)?;
        Some(row[usize::from(self.phases[usize::from(start as u16)])].into())
    }

    /// Computes an activity's delay in every phase.
    #[cold]
    pub fn insert(&mut self, activity: BusActivity) {
        let row: Delays = std::array::from_fn(|phase| {
            let start = first_phase(self.model) + phase as TStates;
            activity.replay(self.model, start, |_, _| {}) as u8
        });
        // Most activities share a row with others, which keeps the rows in the host's cache.
        let index = self.rows.iter().position(|known| *known == row);
        let index = index.unwrap_or_else(|| {
            self.rows.push(row);
            self.rows.len() - 1
        });
        self.row_numbers[activity.index()] = index as u16 + 1;
    }
}
