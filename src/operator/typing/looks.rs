//! Noticing when a program looks at the keyboard, and how.

use std::collections::HashMap;

use crate::basic::system::{
    CH_ADD, FLAGS, FRAMES, KEY_SLOTS, KSTATE, LAST_K, NEW_KEY, NO_KEY, STKEND,
};
use crate::machine::{
    Keys, Machine, PORT_AY_DATA, PORT_KEYS_AND_BORDER, Read, TICK, Watch, is_rom,
};

/// The instructions that can be a look, or can tell where the interrupt ends.
pub const LOOKS: Watch = Watch::Reads(KSTATE, FLAGS + 1);
/// A scan starts with this row.
const FIRST_ROW: u8 = 0xFE;
/// Within so many instructions a scan branches on a row, and IN or PEEK stacks its result.
const SCAN_BRANCHES_WITHIN: usize = 8;
const RESULT_COMES_WITHIN: usize = 150;
const RESULT_SIZE: u16 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// The ROM's interrupt, which puts new keys in LAST_K whether or not anybody wants them.
    Tick,
    /// The ROM's test for BREAK, after each statement.
    Break,
    /// The ROM's scan of the whole keyboard, as for INKEY$.
    Scan,
    /// BASIC's IN.
    Row,
    /// Machine code that reads the port for itself.
    Port,
    /// A test for a new key, as in the editor and in PAUSE.
    Flag,
    /// A read of the last key.
    Code,
    Stick,
}

impl Way {
    /// The ROM makes the others of its own accord.
    pub fn is_a_programs(self) -> bool {
        !matches!(self, Self::Tick | Self::Break)
    }
}

/// One spot in a program, whether that is BASIC or machine code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Spot {
    pc: u16,
    in_line: u16,
}

#[derive(Clone, Copy)]
pub struct Look {
    pub way: Way,
    pub spot: Spot,
    read: Read,
}

impl Look {
    /// KSTATE keeps a key for a few frames after it has gone, and a program may wait for that to end.
    pub fn finds_last_key_lingering(self, machine: &Machine) -> bool {
        matches!(self.read, Read::Memory(KSTATE..LAST_K))
            && KEY_SLOTS.iter().any(|&slot| machine.peek(slot) != NO_KEY)
    }
}

#[derive(Clone, Default)]
pub struct Watcher {
    is_in_tick: bool,
    /// FRAMES as the last interrupt began.
    counted: Option<u8>,
    /// The interrupt is not a ROM's that counts frames and keeps the system variables.
    is_taken_over: bool,
    last_tick: u64,
    /// What each read in the ROM has turned out to be for.
    purposes: HashMap<(u16, Read), Option<Way>>,
}

impl Watcher {
    /// Call this for a frame that is not watched.
    pub fn look_away(&mut self) {
        (self.counted, self.is_in_tick) = (None, false);
    }

    /// Call this before each instruction in [`LOOKS`].
    pub fn look(&mut self, machine: &Machine) -> Option<Look> {
        let pc = machine.pc();
        if pc == TICK {
            let count = Some(machine.peek(FRAMES));
            self.is_taken_over = std::mem::replace(&mut self.counted, count) == count;
            if !self.is_taken_over {
                (self.is_in_tick, self.last_tick) = (true, machine.frames());
            }
        } else if self.is_in_tick && machine.interrupts_are_on() {
            self.is_in_tick = false;
        }
        let read = machine.coming_read()?;
        let way = self.way_of(read, machine)?;
        let in_line = machine.peek_word(CH_ADD);
        Some(Look {
            way,
            spot: Spot { pc, in_line },
            read,
        })
    }

    fn way_of(&mut self, read: Read, machine: &Machine) -> Option<Way> {
        match read {
            Read::Port(port) => match port.to_be_bytes() {
                [_, PORT_AY_DATA] => Some(Way::Stick),
                [_, PORT_KEYS_AND_BORDER] if self.is_in_tick => Some(Way::Tick),
                [row, PORT_KEYS_AND_BORDER] => {
                    if !is_rom(machine.pc()) || self.is_taken_over {
                        return Some(Way::Port);
                    }
                    self.purpose(read, machine)
                        .filter(|&way| way != Way::Scan || row == FIRST_ROW)
                }
                _ => None,
            },
            Read::Memory(KSTATE..=LAST_K) => {
                self.has_system_variables(machine).then_some(Way::Code)
            }
            Read::Memory(FLAGS) if self.has_system_variables(machine) => {
                self.purpose(read, machine)
            }
            Read::Memory(_) => None,
        }
    }

    /// Without the ROM's interrupt, a program may keep anything in their place.
    fn has_system_variables(&self, machine: &Machine) -> bool {
        !self.is_in_tick && machine.frames().abs_diff(self.last_tick) <= 1
    }

    fn purpose(&mut self, read: Read, machine: &Machine) -> Option<Way> {
        *self
            .purposes
            .entry((machine.pc(), read))
            .or_insert_with(|| {
                let [with, without] =
                    [true, false].map(|has_key| aftermath(machine, read, has_key));
                let branches = with.0[..SCAN_BRANCHES_WITHIN] != without.0[..SCAN_BRANCHES_WITHIN];
                match (read, with != without) {
                    (Read::Port(_), true) if branches => Some(Way::Scan),
                    (Read::Port(_), true) => Some(Way::Row),
                    (Read::Port(_), false) => Some(Way::Break),
                    (Read::Memory(_), matters) => matters.then_some(Way::Flag),
                }
            })
    }
}

/// The CPU's path and the top of the calculator's stack, after this one read finds a key or none.
fn aftermath(machine: &Machine, read: Read, has_key: bool) -> (Vec<u16>, Vec<u8>) {
    let mut trial = machine.clone();
    trial.forbid_interrupts();
    let (flags, stack) = (machine.peek(FLAGS), machine.peek_word(STKEND));
    if read == Read::Memory(FLAGS) {
        trial.poke(
            FLAGS,
            if has_key {
                flags | NEW_KEY
            } else {
                flags & !NEW_KEY
            },
        );
    }
    trial.run_instruction(if has_key {
        Keys::ALL_BUT_BREAK
    } else {
        Keys::NONE
    });
    trial.poke(FLAGS, flags);
    let step = |_| {
        trial.run_instruction(Keys::NONE);
        trial.pc()
    };
    let path = (0..RESULT_COMES_WITHIN).map(step).collect();
    (
        path,
        trial.peek_bytes(stack..stack.saturating_add(RESULT_SIZE)),
    )
}
