//! Running a machine, and serving the hooks at which it stops.
//!
//! Copies that run ahead or replay the past run through here too, so they do what the machine does.

pub mod rescue;

use super::dos::{self, DosEvent};
use crate::firmware::sinclair_snapshot::Resumption;
use crate::machine::dos_traps::Trap;
use crate::machine::{self, Bank, FrameRun, Hook, Keys, Machine, RomEntry, Route, Traps, Watch};

/// Something that happened in the machine, or at one of its hooks.
pub enum RunEvent {
    Machine(machine::Event),
    Dos(DosEvent),
    EnteredRom(RomEntry),
    /// The ROM could not go on from this entry, so the CPU was sent to another address, at a risk.
    Rescued(RomEntry),
}

/// Runs one frame with `keys` held.
pub fn run_frame(machine: &mut Machine, keys: Keys) -> Vec<RunEvent> {
    run_frame_with(machine, Watch::Nothing, |_| Some(keys))
}

/// Runs one frame, and calls `keys` before the instructions in `watch` and some others.
/// If `keys` returns `None` the machine stops there, and the next call runs the rest of the frame.
pub fn run_frame_with(
    machine: &mut Machine,
    watch: Watch,
    mut keys: impl FnMut(&mut Machine) -> Option<Keys>,
) -> Vec<RunEvent> {
    run_frame_with_traps(machine, watch, &Traps::default(), &mut keys)
}

/// As [`run_frame_with`], and `keys` is called at `traps` too.
pub fn run_frame_with_traps(
    machine: &mut Machine,
    watch: Watch,
    traps: &Traps,
    keys: &mut dyn FnMut(&mut Machine) -> Option<Keys>,
) -> Vec<RunEvent> {
    let (mut run, mut events) = (FrameRun::begin(machine, watch, traps), Vec::new());
    while let Some(hook) = run.next_hook(machine, keys) {
        serve(machine, hook, &mut events);
    }
    collect(machine, &mut events);
    events
}

/// Runs one instruction with `keys` held. A jump that the DOS makes counts as one.
pub fn run_instruction(machine: &mut Machine, keys: Keys) -> Vec<RunEvent> {
    let mut events = Vec::new();
    let trap = machine.dos_trap();
    if !trap.is_some_and(|trap| serve_dos(machine, trap, &mut events))
        && let Some(entry) = machine.run_instruction(keys)
    {
        serve(machine, Hook::RomEntry(entry), &mut events);
    }
    collect(machine, &mut events);
    events
}

#[inline]
fn collect(machine: &mut Machine, events: &mut Vec<RunEvent>) {
    for event in machine.take_events() {
        events.push(RunEvent::Machine(event));
    }
}

fn serve(machine: &mut Machine, hook: Hook, events: &mut Vec<RunEvent>) {
    collect(machine, events);
    match hook {
        Hook::Dos(trap) => _ = serve_dos(machine, trap, events),
        Hook::RomEntry(entry) => {
            let is_call = matches!(
                (entry.bank, entry.route),
                (Bank::Home, Route::Direct | Route::Usr)
            );
            if !(is_call && serve_dos(machine, Trap::Address(entry.address), events)) {
                events.extend(enter_rom(machine, entry));
            }
        }
    }
}

/// Tells whether the DOS has moved the CPU.
fn serve_dos(machine: &mut Machine, trap: Trap, events: &mut Vec<RunEvent>) -> bool {
    let before = (machine.pc(), machine.sp());
    events.extend(dos::serve(machine, trap).into_iter().map(RunEvent::Dos));
    (machine.pc(), machine.sp()) != before
}

fn enter_rom(machine: &mut Machine, entry: RomEntry) -> Option<RunEvent> {
    machine.watch_return_from(entry);
    match rescue::attempt(machine, entry) {
        None => Some(RunEvent::EnteredRom(entry)),
        Some(Resumption::Rough) => Some(RunEvent::Rescued(entry)),
        Some(Resumption::Harmless) => None,
    }
}
