//! The quick path: the crate runs against bare memory, and the clock is put right afterwards.
//!
//! It leaves to [`Cpu::step`] every instruction that uses a port or needs a repair.

use std::ops::RangeInclusive;

use z80::Z80;

use super::delays::{self, Delays, Shape};
use super::handlers::{self, Run, STUCK};
use super::untimed::{AddressSpace, Writes};
use super::{Cpu, refresh_by};
use crate::machine::hazards::Hazards;
use crate::machine::timing::{self, TStates};

const HALTED_FETCH: TStates = 4;
const END_OF_RESTARTS: u16 = 0x0100;

/// Memory with no clock of its own.
pub trait BareBus {
    fn memory(&mut self) -> &mut AddressSpace;
    fn hazards(&self) -> Hazards;
    fn put(&mut self, address: u16, value: u8, time: TStates);
}

/// What a quick run stops before, besides the end of the frame.
pub struct Bounds {
    /// Addresses outside it.
    pub area: RangeInclusive<u16>,
    /// Addresses before `END_OF_RESTARTS`.
    pub low_addresses: [u16; 3],
    pub address: Option<u16>,
    /// The instructions that [`Cpu::coming_read`] covers, and DI.
    pub reads: bool,
}

impl Cpu {
    /// Runs from `start` until the frame ends or it comes to something in `bounds`.
    /// Gives the time, and the address of the last instruction if that took it out of the area.
    pub fn run_quickly(
        &mut self,
        bus: &mut impl BareBus,
        start: TStates,
        bounds: &Bounds,
    ) -> (TStates, Option<u16>) {
        let core = self.core.get_mut();
        if core.halted {
            return (wait_out_frame(core, start, bounds), None);
        }
        // Then even idle cycles are contended, which programs avoid because it spoils the picture.
        if timing::is_contended(u16::from_be_bytes([core.i, 0])) {
            return (start, None);
        }
        delays::with_known(|delays| {
            let mut run = Run {
                delays,
                previous: self.previous,
                hazards: bus.hazards(),
                stops_at_reads: bounds.reads,
                fetches: 0,
                unfinished: None,
            };
            let mut now = start;
            let mut last = 0;
            loop {
                now = run_within(bounds, core, bus.memory(), &mut run, now, &mut last) % STUCK;
                let Some((shape, writes)) = run.unfinished.take() else {
                    break;
                };
                now = finish(bus, run.delays, now, shape, writes);
                run.hazards = bus.hazards();
            }
            refresh_by(core, run.fetches);
            self.previous = run.previous;
            (now, Some(last).filter(|_| !bounds.area.contains(&core.pc)))
        })
    }
}

/// The loop in which nearly all time goes. `last` gets the address of the last instruction.
#[inline(never)]
fn run_within(
    bounds: &Bounds,
    core: &mut Z80,
    memory: &mut AddressSpace,
    run: &mut Run,
    mut now: TStates,
    last: &mut u16,
) -> TStates {
    // Most addresses are cleared by two comparisons.
    let low = END_OF_RESTARTS.max(*bounds.area.start());
    let length = (low..=*bounds.area.end()).len() as u16;
    let address = bounds.address.unwrap_or(bounds.low_addresses[0]);
    let mut pc = core.pc;
    while now < timing::FRAME {
        if pc == address || pc.wrapping_sub(low) >= length && bounds.stops_at(pc) {
            break;
        }
        *last = pc;
        (now, pc) = handlers::handle(core, memory, run, (now, pc));
    }
    now
}

/// Makes an instruction's writes, each at its time, and gives the time at its end.
#[inline(never)]
fn finish(
    bus: &mut impl BareBus,
    delays: &mut Delays,
    start: TStates,
    shape: Shape,
    writes: Writes,
) -> TStates {
    // An instruction's writes are its last accesses.
    shape.replay(start, |later_accesses, time| {
        if let Some((address, value)) = writes.each().nth(later_accesses) {
            bus.put(address, value, time);
        }
    });
    start + shape.t_states + delays.of(shape, start)
}

impl Bounds {
    fn stops_at(&self, pc: u16) -> bool {
        !self.area.contains(&pc) || self.low_addresses.contains(&pc) || self.address == Some(pc)
    }
}

/// No interrupt comes before the next frame.
fn wait_out_frame(core: &mut Z80, mut now: TStates, bounds: &Bounds) -> TStates {
    if bounds.stops_at(core.pc) {
        return now;
    }
    let mut fetches = 0;
    while timing::is_contended(core.pc) && now < timing::FRAME {
        (now, fetches) = (now + timing::contention(now) + HALTED_FETCH, fetches + 1);
    }
    let unhindered = timing::FRAME.saturating_sub(now).div_ceil(HALTED_FETCH);
    refresh_by(core, (fetches + unhindered) as u8);
    now + unhindered * HALTED_FETCH
}
