//! A cycle-level Z80, built on the `z80` crate. Nothing else imports that crate.
//!
//! The crate runs whole instructions. This module fetches each opcode itself, looks up
//! where that opcode's bus cycles fall, lets the crate run against a bus that keeps to
//! them, and then repairs what the crate gets wrong. That is the plain path; [`quick`] is
//! the short cut that most instructions take.

mod bounds;
mod coming_read;
mod cycles;
mod delays;
mod handlers;
mod opcode;
mod quick;
mod registers;
mod repairs;
#[cfg(test)]
mod tests;
mod timed_bus;
mod untimed;
#[cfg(test)]
mod vectors;

use std::cell::RefCell;

use opcode::{Opcode, PAGES, Page};
use timed_bus::TimedBus;
use z80::Z80;

pub use bounds::Bounds;
pub use coming_read::Read;
pub use quick::BareBus;
pub use registers::{CARRY, Registers};
pub use untimed::AddressSpace;

const EI: u8 = 0xFB;
const PREFIX_BITS: u8 = 0xCB;
const PREFIX_IX: u8 = 0xDD;
const PREFIX_EXTENDED: u8 = 0xED;
const PREFIX_IY: u8 = 0xFD;
const RESTART_38: u16 = 0x0038;

/// What the CPU is wired to. Every method but `peek` takes time.
pub trait Bus {
    /// Looks at memory without a bus cycle.
    fn peek(&self, address: u16) -> u8;
    /// An opcode fetch: 4 T.
    fn fetch(&mut self, address: u16) -> u8;
    /// A memory read: 3 T.
    fn read(&mut self, address: u16) -> u8;
    /// A memory write: 3 T.
    fn write(&mut self, address: u16, value: u8);
    /// Internal T-states, which leave `address` on the bus.
    fn idle(&mut self, address: u16, t_states: u32);
    /// A port read: 4 T.
    fn input(&mut self, port: u16) -> u8;
    /// A port write: 4 T.
    fn output(&mut self, port: u16, value: u8);
    /// An interrupt acknowledge: 7 T. Gives the byte on the data bus.
    fn acknowledge(&mut self) -> u8;
}

pub struct Cpu {
    /// In a cell because even reading a register means running the crate.
    core: RefCell<Z80>,
    /// SCF, CCF and interrupts all depend on the instruction before them.
    previous: Opcode,
}

impl Cpu {
    pub fn new() -> Self {
        let mut core = Z80::new();
        core.init();
        Self {
            core: RefCell::new(core),
            previous: Opcode::NOP,
        }
    }

    /// `last_opcode` is what [`Self::last_opcode`] gave, if that is known.
    pub fn resume(registers: &Registers, is_after_ei: bool, last_opcode: Option<[u8; 2]>) -> Self {
        let mut cpu = Self::new();
        cpu.set_registers(registers);
        let [page, byte] = last_opcode.unwrap_or([0, if is_after_ei { EI } else { 0 }]);
        cpu.previous = Opcode {
            page: PAGES[usize::from(page) % PAGES.len()],
            byte,
        };
        cpu
    }

    pub fn last_opcode(&self) -> [u8; 2] {
        [self.previous.page as u8, self.previous.byte]
    }

    pub fn is_after_ei(&self) -> bool {
        self.previous.defers_interrupt()
    }

    pub fn pc(&self) -> u16 {
        self.core.borrow().pc
    }

    pub fn interrupts_are_on(&self) -> bool {
        self.core.borrow().iff1
    }

    pub fn forbid_interrupts(&mut self) {
        self.core.get_mut().iff1 = false;
    }

    pub fn sp(&self) -> u16 {
        self.core.borrow().sp
    }

    pub fn is_halted(&self) -> bool {
        self.core.borrow().halted
    }

    pub fn would_take_interrupt(&self) -> bool {
        self.interrupts_are_on() && !self.previous.defers_interrupt()
    }

    #[cfg(feature = "compare")]
    pub fn refresh(&self) -> u8 {
        self.core.borrow().r
    }

    #[cfg(feature = "compare")]
    pub fn set_refresh(&mut self, value: u8) {
        self.core.get_mut().r = value;
    }

    /// Runs one instruction, or one idle fetch while halted.
    pub fn step(&mut self, bus: &mut impl Bus) {
        let core = self.core.get_mut();
        let pc = core.pc;
        let first = bus.fetch(pc);
        if core.halted {
            refresh_by(core, 1);
            return;
        }
        let page = Page::of(first);
        if page == Page::Plain {
            return self.execute(bus, first, Opcode::plain(first));
        }
        let next = pc.wrapping_add(1);
        if page == Page::Indexed
            && matches!(bus.peek(next), PREFIX_IX | PREFIX_IY | PREFIX_EXTENDED)
        {
            // The crate recurses along a chain of prefixes, so each void one is its own step.
            core.pc = next;
            refresh_by(core, 1);
            self.previous = Opcode::plain(first);
            return;
        }
        let byte = bus.fetch(next);
        self.execute(bus, first, Opcode { page, byte });
    }

    fn execute(&mut self, bus: &mut impl Bus, first: u8, opcode: Opcode) {
        let before = self.remember_for_repair(opcode);
        let core = self.core.get_mut();
        let refresh_address = u16::from_be_bytes([core.i, refreshed(core.r, opcode.fetches())]);
        let mut timed = TimedBus::new(bus, first, opcode, refresh_address);
        let t_states = core.step(&mut timed);
        let trace = timed.finish(t_states);
        self.repair(opcode, before, trace);
        self.previous = opcode;
    }

    /// Takes the maskable interrupt, if the CPU will have it now, and tells whether it did.
    pub fn interrupt(&mut self, bus: &mut impl Bus) -> bool {
        if !self.would_take_interrupt() {
            return false;
        }
        if self.previous.copies_iff2() {
            // On an NMOS Z80 the flag sees IFF2 after the interrupt has cleared it.
            self.replace_flags(registers::PARITY, 0);
        }
        self.previous = Opcode::NOP;
        let core = self.core.get_mut();
        core.halted = false;
        core.iff1 = false;
        core.iff2 = false;
        refresh_by(core, 1);

        let data = bus.acknowledge();
        for byte in core.pc.to_be_bytes() {
            core.sp = core.sp.wrapping_sub(1);
            bus.write(core.sp, byte);
        }
        core.pc = match core.interrupt_mode {
            // Mode 0 runs the byte on the bus, which on this machine is always a restart.
            0 => u16::from(data) & RESTART_38,
            1 => RESTART_38,
            _ => {
                let vector = u16::from_be_bytes([core.i, data]);
                u16::from_le_bytes([bus.read(vector), bus.read(vector.wrapping_add(1))])
            }
        };
        core.mem_ptr = core.pc;
        true
    }
}

/// R counts fetches in its low seven bits.
fn refreshed(r: u8, fetches: u8) -> u8 {
    r & 0x80 | r.wrapping_add(fetches) & 0x7F
}

fn refresh_by(core: &mut Z80, fetches: u8) {
    core.r = refreshed(core.r, fetches);
}

impl Clone for Cpu {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.set_registers(&self.registers());
        copy.previous = self.previous;
        copy
    }
}
