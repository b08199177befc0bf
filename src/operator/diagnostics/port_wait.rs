//! Detects a program that is stuck, polling a port with nothing on it.
//!
//! A game may read an absent joystick for hours. What marks a wait is that the program reads no
//! keys, and comes to the port with the same registers and memory for seconds on end. Both are
//! seen on a copy of the machine, which is made only for a program that has read such a port.

use std::mem;

use crate::basic::system::FRAMES;
use crate::machine::{Keys, Machine, RAM_START, Read, Registers};
use crate::operator::hooks;
use crate::operator::typing::polls::{POLL_WATCH, PollDetector, PollKind};

const FRAMES_PER_CHECK: u64 = 90;
/// A program is waiting once this many checks in a row have found it as it was at the one before.
const CHECKS_TO_WAIT: u32 = 2;
/// How far the copy runs ahead.
const LOOKAHEAD_FRAMES: usize = 10;
/// A loop may read ports in several places, so a check compares this many reads.
const READS_PER_CHECK: usize = 8;
/// Interrupts leave bytes this far below the stack pointer, which differ with when they came.
const SPENT_STACK: u16 = 128;
const FRAMES_SIZE: u16 = 3;
/// The high byte of the port for the row of keys that has BREAK.
const BREAK_ROW: u8 = 0x7F;

/// A machine that is about to read a vacant port, less what changes merely as time passes.
#[derive(PartialEq)]
struct StateAtRead {
    port: u8,
    registers: Registers,
    ram: Vec<u8>,
}

impl StateAtRead {
    fn of(machine: &Machine, port: u16) -> Self {
        let (mut ram, sp) = (machine.home_ram().into_owned(), machine.sp());
        let spent_stack = (1..=SPENT_STACK).map(|depth| sp.wrapping_sub(depth));
        for address in spent_stack.chain(FRAMES..FRAMES + FRAMES_SIZE) {
            if let Some(offset) = address.checked_sub(RAM_START) {
                ram[usize::from(offset)] = 0;
            }
        }
        Self {
            port: port.to_le_bytes()[0],
            registers: Registers {
                r: 0,
                memptr: 0,
                ..machine.registers()
            },
            ram,
        }
    }
}

#[derive(Default)]
pub struct PortWaitDetector {
    /// The machine's count of vacant reads at the last check.
    vacant_reads: u64,
    /// The state that the program has kept coming back to, and at how many checks it has.
    recurring: Option<(StateAtRead, u32)>,
}

impl PortWaitDetector {
    /// Call this after each frame. Gives the low byte of the port that the program is waiting on.
    pub fn detect(&mut self, machine: &Machine) -> Option<u8> {
        if !machine.frames().is_multiple_of(FRAMES_PER_CHECK) {
            return None;
        }
        let earlier = self.recurring.take();
        if mem::replace(&mut self.vacant_reads, machine.vacant_reads()) == machine.vacant_reads() {
            return None;
        }
        let states = coming_reads(machine)?;
        self.recurring = match earlier {
            Some((state, checks)) if states.contains(&state) => Some((state, checks + 1)),
            _ => states.into_iter().next().map(|state| (state, 0)),
        };
        let (state, checks) = self.recurring.as_ref()?;
        (*checks >= CHECKS_TO_WAIT).then_some(state.port)
    }
}

/// The states at the next reads of vacant ports, or `None` if the program listens to the user too.
fn coming_reads(machine: &Machine) -> Option<Vec<StateAtRead>> {
    let (mut copy, mut polls) = (machine.clone(), PollDetector::default());
    let (mut states, mut reads_break, mut reads_joystick) = (Vec::new(), false, false);
    for _ in 0..LOOKAHEAD_FRAMES {
        hooks::run_frame_with(&mut copy, POLL_WATCH, |copy| {
            match (polls.detect(copy).map(|poll| poll.kind), copy.next_read()) {
                (Some(PollKind::MachineCodeIn), Some(Read::Port(port)))
                    if port.to_be_bytes()[0] == BREAK_ROW =>
                {
                    reads_break = true
                }
                (Some(kind), _) if kind.is_from_program() => return None,
                (_, Some(Read::Port(port))) if copy.is_vacant(port) => {
                    reads_joystick |= copy.model().ports.kempston.matches(port);
                    if states.len() < READS_PER_CHECK {
                        states.push(StateAtRead::of(copy, port));
                    }
                }
                _ => {}
            }
            Some(Keys::NONE)
        });
        // A printer's driver lets BREAK end its wait. In a game that key is SPACE, for fire.
        if copy.is_mid_frame() || reads_break && reads_joystick {
            return None;
        }
    }
    Some(states)
}
