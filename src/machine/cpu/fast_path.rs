//! The fast path: the `z80` crate runs against plain memory, and contention is added afterwards.
//!
//! It stops before most instructions that use a port or need a fixup, which the slow path then
//! runs. Each repeat of LDIR or LDDR overwrites the flags that the one before it should have left,
//! so only a repeat that ends the run is corrected.

use z80::Z80;

use super::bus_activity::BusActivity;
use super::cycles::FETCH_T;
use super::delay_cache::{self, DelayCache};
use super::handlers::{BAIL_OUT, RunState};
use super::opcode::{Opcode, Pair};
use super::port_fe::{IN_A, OUT_A, PORT_FE, PortFe};
use super::registers;
use super::stop_conditions::{self, StopConditions};
use super::untimed::PendingWrites;
use super::{Cpu, UntimedBus, refresh_by, repeats};
use crate::machine::model::{Model, TStates, is_contended};

/// Limits a chain of handlers, so that a build without tail calls needs 500 KB of stack at most. It
/// is long because, after each break, the host's CPU mispredicts the next ten or so jumps.
const LONGEST_CHAIN: TStates = 8000;

/// The body of [`super::Cpu::run_fast`].
#[inline]
pub fn run<B: UntimedBus>(
    cpu: &mut Cpu,
    bus: &mut B,
    model: &'static Model,
    start: TStates,
    stops: &StopConditions,
    may_read: impl FnMut(&mut Cpu, &mut B) -> bool,
) -> (TStates, Option<u16>) {
    let core = cpu.core.get_mut();
    if core.halted {
        return (halt_until_frame_end(core, model, start, stops), None);
    }
    // With I in contended memory even idle cycles are contended. Few programs put it there.
    if is_contended(u16::from_be_bytes([core.i, 0])) {
        return (start, None);
    }
    stop_conditions::with_map(stops, |map| {
        delay_cache::with_cache(model, |delays| {
            let (pc, previous) = (cpu.pc(), cpu.previous);
            let mut run = RunState::new(delays, map, bus.write_filter(), stops, pc, previous);
            let end = run_chains(&mut run, cpu, bus, model, start, stops, may_read);
            let core = cpu.core.get_mut();
            refresh_by(core, run.fetches as u8);
            cpu.previous = run.previous;
            if run.previous.is_repeating_move()
                && end > start
                && registers::get(core, Pair::Bc) != 0
            {
                repeats::rewind(core);
            }
            let has_arrived = end > start && run.stops_at(core.pc);
            (end, has_arrived.then_some(run.last_address))
        })
    })
}

/// Returns the time reached.
#[inline(always)]
fn run_chains<B: UntimedBus>(
    run: &mut RunState,
    cpu: &mut Cpu,
    bus: &mut B,
    model: &Model,
    mut now: TStates,
    stops: &StopConditions,
    mut may_read: impl FnMut(&mut Cpu, &mut B) -> bool,
) -> TStates {
    while now < stops.until && !run.stops_at(cpu.core.get_mut().pc) {
        now = run.run_chain(
            cpu.core.get_mut(),
            bus.memory(),
            now,
            stops.until.min(now + LONGEST_CHAIN),
        );
        if now < BAIL_OUT {
            continue;
        }
        now -= BAIL_OUT;
        if let Some((activity, writes)) = run.take_unfinished() {
            now = finish(bus, run.delays, model, now, activity, writes);
            if run.traps(writes) {
                break;
            }
        } else if !stops.at_ports
            && let Some(end) = access_port_fe(run, cpu, bus, now, &mut may_read)
        {
            now = end;
        } else {
            break;
        }
        run.set_write_filter(bus.write_filter());
    }
    now
}

/// Runs the instruction at PC if it is IN A,(FE) or OUT (FE),A, and returns the time after it.
#[inline(always)]
fn access_port_fe<B: UntimedBus>(
    run: &mut RunState,
    cpu: &mut Cpu,
    bus: &mut B,
    start: TStates,
    may_read: impl FnOnce(&mut Cpu, &mut B) -> bool,
) -> Option<TStates> {
    let [first @ (IN_A | OUT_A), PORT_FE] = [0, 1].map(|at| bus.peek(cpu.pc().wrapping_add(at)))
    else {
        return None;
    };
    bus.set_now(start);
    if first == IN_A && !may_read(cpu, bus) {
        return None;
    }
    cpu.core.get_mut().access_port_fe(bus, first);
    (run.previous, run.fetches) = (Opcode::plain(first), run.fetches + 1);
    Some(bus.now())
}

/// Makes an instruction's writes, each at its own time, and returns the time at the instruction's
/// end.
#[inline(never)]
fn finish(
    bus: &mut impl UntimedBus,
    delays: &mut DelayCache,
    model: &Model,
    start: TStates,
    activity: BusActivity,
    writes: PendingWrites,
) -> TStates {
    // An instruction's writes are its last accesses.
    let delay = activity.replay(model, start, |later_accesses, time| {
        if let Some(&Some((address, value))) = writes.last_first().get(later_accesses) {
            bus.write_at(address, value, time);
        }
    });
    if delays.get(activity, start).is_none() {
        delays.insert(activity);
    }
    start + activity.t_states + delay
}

/// Runs a halted CPU in one step, since no interrupt comes before the next frame.
fn halt_until_frame_end(
    core: &mut Z80,
    model: &Model,
    mut now: TStates,
    stops: &StopConditions,
) -> TStates {
    if stops.is_machine_address(core.pc) {
        return now;
    }
    let mut fetches = 0;
    while is_contended(core.pc) && now < model.frame_t_states {
        (now, fetches) = (now + model.contention_delay(now) + FETCH_T, fetches + 1);
    }
    let uncontended = model.frame_t_states.saturating_sub(now).div_ceil(FETCH_T);
    refresh_by(core, (fetches + uncontended) as u8);
    now + uncontended * FETCH_T
}
