//! Detects when the machine polls the keyboard or a joystick, and what kind of poll it is.

use std::collections::HashMap;

use crate::basic::system::{
    CH_ADD, ERR_SP, FLAGS, FRAMES, KEY_SLOTS, KSTATE, LAST_K, NEW_KEY, NO_KEY, PPC, STKEND, SUBPPC,
};
use crate::machine::{AddOn, Bank, INTERRUPT_HANDLER, Keys, Machine, Read, Stick, Watch, is_rom};
use crate::operator::hooks;

/// Selects the instructions that can be a poll, or that show where the interrupt routine ends.
pub const POLL_WATCH: Watch = Watch::Reads(KSTATE, FLAGS + 1);
/// The ROM's scan of the keyboard starts with this row.
const FIRST_ROW: u8 = 0xFE;
/// A read of every row at once waits for any key, as the genuine ROM does before a SAVE.
const ALL_ROWS: u8 = 0;
/// A scan branches on the row that it has read within this many instructions.
const SCAN_BRANCHES_WITHIN: usize = 8;
/// IN or PEEK puts its result on the calculator's stack within this many instructions.
const RESULT_COMES_WITHIN: usize = 150;
/// The bytes of the calculator's stack that are compared.
const RESULT_SIZE: u16 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PollKind {
    /// The ROM's interrupt routine, which puts new keys in LAST_K whether or not they are wanted.
    Interrupt,
    /// The ROM's check for BREAK, after each statement.
    BreakCheck,
    /// The ROM's scan of the whole keyboard, as for INKEY$.
    RomScan,
    /// BASIC's IN, which reads the keyboard's port.
    BasicIn,
    /// Machine code that reads the keyboard's port for itself.
    MachineCodeIn,
    /// A test of the new-key bit in FLAGS, as in the editor and in PAUSE.
    NewKeyFlag,
    /// A read of LAST_K or KSTATE.
    LastKey,
    Joystick,
}

impl PollKind {
    /// False for the polls that the ROM makes whatever the program does.
    pub fn is_from_program(self) -> bool {
        !matches!(self, Self::Interrupt | Self::BreakCheck)
    }

    /// Whether the poll sees every key that is down, and not one key that the ROM has decoded.
    pub fn reads_rows(self) -> bool {
        matches!(self, Self::BasicIn | Self::MachineCodeIn)
    }

    /// Whether the poll reads what the interrupt routine stored, and not a port.
    pub fn reads_system_variable(self) -> bool {
        matches!(self, Self::NewKeyFlag | Self::LastKey)
    }
}

/// Where in a program, BASIC or machine code, a poll is made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CallSite {
    pc: u16,
    /// The interpreter's address within the BASIC line.
    ch_add: u16,
}

/// What part of a program makes a poll. Unlike a [`CallSite`], it tells apart the callers of one
/// BASIC subroutine, and ignores BASIC's variables when machine code may be using their memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PollOrigin {
    pub kind: PollKind,
    pc: u16,
    read: Read,
    /// The line, the statement, and the line of the last GO SUB.
    basic: [u16; 3],
}

/// One read of the keyboard or a joystick, which the next instruction will make.
#[derive(Clone, Copy)]
pub struct Poll {
    pub kind: PollKind,
    pub site: CallSite,
    read: Read,
}

impl Poll {
    pub fn origin(self, machine: &Machine) -> PollOrigin {
        let (pc, read, mut basic) = (self.site.pc, self.read, [0; 3]);
        if self.kind != PollKind::MachineCodeIn && is_rom(pc) && machine.bank_at(pc) != Bank::Dock {
            // The GO SUB stack lies just above the address of the error handler.
            let caller = machine.peek_word(machine.peek_word(ERR_SP).wrapping_add(2));
            basic = [machine.peek_word(PPC), machine.peek(SUBPPC).into(), caller];
        }
        // The high byte of a Kempston's port is whatever happened to be in a register.
        let read = match read {
            Read::Port(port) if machine.model().ports.kempston.matches(port) => Read::Port(0),
            read => read,
        };
        let kind = self.kind;
        PollOrigin {
            kind,
            pc,
            read,
            basic,
        }
    }

    /// The switches of the joysticks that this poll reads.
    pub fn switches_read(self, machine: &Machine) -> Keys {
        match self.read {
            _ if self.kind != PollKind::Joystick => Keys::NONE,
            Read::Port(port) if machine.model().ports.ay_data.matches(port) => {
                let sticks = Stick::BOTH.map(Stick::keys).into_iter();
                let selected = sticks.filter(|keys| keys.read_sticks(port.to_be_bytes()[0]) != 0);
                selected.fold(Keys::NONE, |all, keys| all | keys)
            }
            _ => Stick::Kempston.keys(),
        }
    }

    /// KSTATE keeps a key for a few frames after its release, and a program may wait for it to clear.
    pub fn finds_previous_key(self, machine: &Machine) -> bool {
        matches!(self.read, Read::Memory(KSTATE..LAST_K))
            && KEY_SLOTS.iter().any(|&slot| machine.peek(slot) != NO_KEY)
    }
}

#[derive(Clone, Default)]
pub struct PollDetector {
    is_in_interrupt: bool,
    /// The low byte of FRAMES when the last interrupt began.
    frames_at_interrupt: Option<u8>,
    /// The interrupt routine does not count FRAMES, so it is not a ROM's and keeps no system variables.
    has_custom_interrupt: bool,
    /// The frame in which the ROM's interrupt routine last ran.
    last_rom_interrupt: u64,
    /// The results of [`Self::classify_by_effect`], by the instruction's address and what it reads.
    cached_kinds: HashMap<(u16, Read), Option<PollKind>>,
}

impl PollDetector {
    /// Call this for a frame that runs without [`Self::detect`].
    pub fn skip_frame(&mut self) {
        (self.frames_at_interrupt, self.is_in_interrupt) = (None, false);
    }

    /// Call this before each instruction that [`POLL_WATCH`] selects.
    pub fn detect(&mut self, machine: &Machine) -> Option<Poll> {
        let pc = machine.pc();
        if pc == INTERRUPT_HANDLER {
            let count = Some(machine.peek(FRAMES));
            self.has_custom_interrupt =
                std::mem::replace(&mut self.frames_at_interrupt, count) == count;
            if !self.has_custom_interrupt {
                (self.is_in_interrupt, self.last_rom_interrupt) = (true, machine.frames());
            }
        } else if self.is_in_interrupt && machine.interrupts_enabled() {
            self.is_in_interrupt = false;
        }
        let read = machine.next_read()?;
        let kind = self.classify(read, machine)?;
        let ch_add = machine.peek_word(CH_ADD);
        Some(Poll {
            kind,
            site: CallSite { pc, ch_add },
            read,
        })
    }

    fn classify(&mut self, read: Read, machine: &Machine) -> Option<PollKind> {
        let ports = &machine.model().ports;
        match read {
            Read::Port(port) if ports.ay_data.matches(port) => Some(PollKind::Joystick),
            Read::Port(port) if ports.kempston.matches(port) && machine.has(AddOn::Kempston) => {
                Some(PollKind::Joystick)
            }
            Read::Port(port) if !ports.keys_and_border.matches(port) => None,
            Read::Port(_) if self.is_cartridge_game(machine) => Some(PollKind::MachineCodeIn),
            Read::Port(_) if self.is_in_interrupt => Some(PollKind::Interrupt),
            Read::Port(_) if !is_rom(machine.pc()) || self.has_custom_interrupt => {
                Some(PollKind::MachineCodeIn)
            }
            Read::Port(port) => match (
                self.classify_by_effect(read, machine)?,
                port.to_be_bytes()[0],
            ) {
                (PollKind::RomScan, ALL_ROWS) => Some(PollKind::MachineCodeIn),
                (kind, row) => (kind != PollKind::RomScan || row == FIRST_ROW).then_some(kind),
            },
            Read::Memory(KSTATE..=LAST_K) => self
                .has_system_variables(machine)
                .then_some(PollKind::LastKey),
            Read::Memory(FLAGS) if self.has_system_variables(machine) => {
                self.classify_by_effect(read, machine)
            }
            Read::Memory(_) => None,
        }
    }

    /// A game's cartridge may take the ROM's addresses, and run with no interrupt routine there.
    fn is_cartridge_game(&self, machine: &Machine) -> bool {
        machine.bank_at(machine.pc()) == Bank::Dock
            && !machine.has_spectrum_rom(Bank::Dock)
            && !self.has_had_rom_interrupt(machine)
    }

    fn has_had_rom_interrupt(&self, machine: &Machine) -> bool {
        machine.frames().abs_diff(self.last_rom_interrupt) <= 1
    }

    /// A program that runs without the ROM's interrupt may keep anything at those addresses.
    fn has_system_variables(&self, machine: &Machine) -> bool {
        !self.is_in_interrupt && self.has_had_rom_interrupt(machine)
    }

    /// Classifies a read by comparing what follows it with a key down and with none.
    fn classify_by_effect(&mut self, read: Read, machine: &Machine) -> Option<PollKind> {
        *self
            .cached_kinds
            .entry((machine.pc(), read))
            .or_insert_with(|| {
                let [with, without] = [true, false].map(|has_key| trace(machine, read, has_key));
                let branches =
                    with.path[..SCAN_BRANCHES_WITHIN] != without.path[..SCAN_BRANCHES_WITHIN];
                match (read, with != without) {
                    (Read::Port(_), true) if branches => Some(PollKind::RomScan),
                    (Read::Port(_), true) => Some(PollKind::BasicIn),
                    (Read::Port(_), false) => Some(PollKind::BreakCheck),
                    (Read::Memory(_), matters) => matters.then_some(PollKind::NewKeyFlag),
                }
            })
    }
}

/// What a copy of the machine did after one read.
#[derive(PartialEq, Eq)]
struct Trace {
    /// The address of each instruction.
    path: Vec<u16>,
    /// The top of the calculator's stack at the end.
    result: Vec<u8>,
}

/// Runs a copy of the machine in which only the coming read finds a key, if `has_key`.
fn trace(machine: &Machine, read: Read, has_key: bool) -> Trace {
    let mut copy = machine.clone();
    copy.disable_interrupts();
    let (flags, stack) = (machine.peek(FLAGS), machine.peek_word(STKEND));
    let (flags_seen, keys_seen) = if has_key {
        (flags | NEW_KEY, Keys::ALL_BUT_BREAK)
    } else {
        (flags & !NEW_KEY, Keys::NONE)
    };
    if read == Read::Memory(FLAGS) {
        copy.poke(FLAGS, flags_seen);
    }
    hooks::run_instruction(&mut copy, keys_seen);
    copy.poke(FLAGS, flags);
    let step = |_| {
        hooks::run_instruction(&mut copy, Keys::NONE);
        copy.pc()
    };
    Trace {
        path: (0..RESULT_COMES_WITHIN).map(step).collect(),
        result: copy.peek_bytes(stack..stack.saturating_add(RESULT_SIZE)),
    }
}
