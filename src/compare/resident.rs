//! Tells when the CPU is running the routines that a ROM keeps in RAM, and when it is running a
//! program that has taken their place.

use crate::basic::system::MSTBOT;
use crate::machine::{Bank, Machine};

const SIZE: u16 = 0x640;
/// Programs POKE fixes into the routines, and the video mode moves them. So this many bytes are
/// compared, and only some need to match.
const SAMPLE: u16 = 12;
const LEAST_MATCHING: usize = 5;

#[derive(Clone, Default)]
pub struct Resident {
    /// The routines as a ROM left them at start-up. A Spectrum's has none.
    originals: Vec<Vec<u8>>,
    /// While the CPU is at one of their addresses: whether it found them there when it came.
    is_running: Option<bool>,
}

impl Resident {
    pub fn of(machine: &Machine) -> Self {
        let start = machine.peek_word(MSTBOT);
        Self {
            originals: vec![machine.peek_bytes(start..start + SIZE)],
            is_running: None,
        }
    }

    /// A cartridge that is a snapshot brings the genuine ROM's routines to both machines.
    pub fn also_recognise(&mut self, other: &Self) {
        self.originals.extend_from_slice(&other.originals);
    }

    pub fn is_running(&self) -> bool {
        self.is_running == Some(true)
    }

    pub fn is_installed(&self, machine: &Machine) -> bool {
        self.originals.is_empty() || self.matches(machine, 0)
    }

    /// Call this after each instruction.
    pub fn follow(&mut self, machine: &Machine) {
        let pc = machine.pc();
        let offset = pc.wrapping_sub(machine.peek_word(MSTBOT));
        let is_within = offset < SIZE && machine.bank_at(pc) == Bank::Home;
        self.is_running = is_within.then(|| {
            self.is_running
                .unwrap_or_else(|| self.matches(machine, offset))
        });
    }

    fn matches(&self, machine: &Machine, offset: u16) -> bool {
        let start = machine.peek_word(MSTBOT);
        let first = offset.saturating_sub(SAMPLE / 2).min(SIZE - SAMPLE);
        self.originals.iter().any(|original| {
            let is_same = |&offset: &u16| {
                let byte = original[usize::from(offset)];
                byte != 0 && byte == machine.peek(start.wrapping_add(offset))
            };
            (first..first + SAMPLE).filter(is_same).count() >= LEAST_MATCHING
        })
    }
}
