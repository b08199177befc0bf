//! One pass of a waiting loop, and the skipping of many.

use super::counting::Counter;
use super::timing::Timing;
use crate::machine::board::Board;
use crate::machine::bus_log::BusEvent;
use crate::machine::cpu::{Bus, Cpu};
use crate::machine::{Keys, Machine, TStates};

/// What decides a counting loop's path, besides its code and its registers.
#[derive(Clone, PartialEq, Eq)]
struct Inputs {
    pc: u16,
    /// I is on the bus in idle cycles, and so may be contended.
    i: u8,
    keys: Keys,
    is_tape_high: bool,
}

impl Inputs {
    fn of(cpu: &Cpu, board: &Board, is_tape_high: bool) -> Self {
        Self {
            pc: cpu.pc(),
            i: cpu.interrupt_page(),
            keys: board.keys(),
            is_tape_high,
        }
    }
}

#[derive(Clone)]
pub struct Pass {
    inputs: Inputs,
    /// Each address that the pass reads, with its byte.
    code: Vec<(u16, u8)>,
    counter: Option<Counter>,
    timing: Timing,
    fetches: u32,
    port_reads: u32,
}

impl Pass {
    /// `machine` is at the start of the loop, and did `bus` in the pass that brought it there.
    pub fn new(
        machine: &Machine,
        bus: &[BusEvent],
        timing: Timing,
        counter: Option<Counter>,
        is_tape_high: bool,
    ) -> Self {
        let (mut code, mut fetches, mut port_reads) = (Vec::new(), 0, 0);
        for event in bus {
            if let BusEvent::Fetch(address) | BusEvent::Read(address) = *event {
                code.push((address, machine.peek(address)));
            }
            fetches += u32::from(matches!(event, BusEvent::Fetch(_)));
            port_reads += u32::from(matches!(event, BusEvent::Input { .. }));
        }
        Self {
            inputs: Inputs::of(&machine.cpu, &machine.board, is_tape_high),
            code,
            counter,
            timing,
            fetches,
            port_reads,
        }
    }

    pub fn counts(&self) -> bool {
        self.counter.is_some()
    }

    /// Whether the CPU is about to make this very pass of a counting loop.
    pub fn begins(&self, cpu: &Cpu, board: &Board, is_tape_high: bool) -> bool {
        let is_there = |&(address, byte): &(u16, u8)| board.peek(address) == byte;
        let fits = |counter: &Counter| counter.fits(cpu);
        self.inputs == Inputs::of(cpu, board, is_tape_high)
            && self.counter.as_ref().is_some_and(fits)
            && self.code.iter().all(is_there)
    }

    /// Skips the passes that are sure to be like this one. MEMPTR needs no care: either a pass has
    /// just set it, or the next instruction is an IN, which does.
    pub fn skip(&mut self, cpu: &mut Cpu, board: &mut Board, steady_until: TStates) {
        let (model, mut now) = (board.model(), board.now());
        let mut skip_at_most = |most: u32| {
            let passes;
            (passes, now) = self.timing.passes_from(model, now, steady_until, most);
            passes
        };
        let passes = match &self.counter {
            Some(counter) => counter.advance(cpu, skip_at_most),
            None => skip_at_most(u32::MAX),
        };
        board.set_now(now);
        cpu.add_fetches(passes * self.fetches);
        let tape = &mut board.devices.tape;
        tape.count_reads(passes * self.port_reads);
    }
}
