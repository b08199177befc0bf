//! A cycle-level Z80, built on the `z80` crate. Nothing else imports that crate.
//!
//! The crate runs whole instructions, and two paths add the timing. On the [`slow_path`],
//! [`Cpu::step`] fetches the opcode itself, lets the crate run against a bus that puts each access
//! at its T-state, and then corrects what the crate gets wrong. Most instructions take the
//! [`fast_path`], which has the same results.

mod bus_activity;
mod cycles;
mod delay_cache;
mod delay_loops;
mod fast_path;
mod fixups;
mod handlers;
mod next_read;
mod opcode;
mod port_fe;
mod registers;
mod repeats;
mod slow_path;
pub mod stop_conditions;
#[cfg(test)]
mod test_bus;
#[cfg(test)]
mod tests;
mod timed_bus;
mod untimed;
mod untimed_bus;
#[cfg(test)]
mod vectors;
#[cfg(test)]
mod z80test;

use std::cell::RefCell;

use z80::Z80;

use super::model::{Model, TStates};
use next_read::NextRead;
use opcode::{Opcode, PAGES, Page, Pair};
use registers::RunAside;
use slow_path::SlowPath;
use stop_conditions::StopConditions;

pub use next_read::Read;
pub use opcode::is_call;
pub use registers::{CARRY, Registers};
pub use stop_conditions::WatchedJump;
pub use untimed::AddressSpace;
pub use untimed_bus::UntimedBus;

/// Where the CPU goes for an interrupt in mode 1.
pub const INTERRUPT_HANDLER: u16 = 0x0038;

/// The register pairs, in the order of their numbers in PUSH.
pub const PUSHED_PAIRS: [Pair; 4] = [Pair::Bc, Pair::De, Pair::Hl, Pair::Af];

const NMI_HANDLER: u16 = 0x0066;

const EI: u8 = 0xFB;
pub const PREFIX_BITS: u8 = 0xCB;
const PREFIX_IX: u8 = 0xDD;
pub const PREFIX_EXTENDED: u8 = 0xED;
const PREFIX_IY: u8 = 0xFD;
/// The bits of an RST opcode that are its address.
const RESTART_ADDRESS_BITS: u8 = 0x38;

/// What the CPU is wired to. Every method but `peek` takes time.
pub trait Bus {
    /// Reads memory without a bus cycle.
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
    /// An interrupt acknowledge: 7 T. Returns the byte on the data bus.
    fn acknowledge(&mut self) -> u8;
}

pub struct Cpu {
    /// The core is in a cell because reading a register means running instructions on it.
    core: RefCell<Z80>,
    /// The last opcode run. SCF, CCF and interrupts all depend on it.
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

    /// Sets the whole state. `last_opcode` is what [`Self::last_opcode`] returned, if that is
    /// known.
    pub fn restore(
        &mut self,
        registers: &Registers,
        is_after_ei: bool,
        last_opcode: Option<[u8; 2]>,
    ) {
        *self = Self::new();
        self.set_registers(registers);
        let [page, byte] = last_opcode.unwrap_or([0, if is_after_ei { EI } else { 0 }]);
        self.previous = Opcode {
            page: PAGES[usize::from(page) % PAGES.len()],
            byte,
        };
    }

    pub fn registers(&self) -> Registers {
        registers::read(&mut self.core.borrow_mut())
    }

    pub fn set_registers(&mut self, registers: &Registers) {
        registers::write(self.core.get_mut(), registers);
    }

    /// The page and the byte of the last opcode run.
    pub fn last_opcode(&self) -> [u8; 2] {
        [self.previous.page as u8, self.previous.byte]
    }

    /// Whether the last opcode run is that of an instruction which starts with these bytes.
    pub fn has_just_run(&self, [first, second]: [u8; 2]) -> bool {
        self.previous.index() == Opcode::decode(first, second).index()
    }

    pub fn pair(&self, pair: Pair) -> u16 {
        registers::get(&mut self.core.borrow_mut(), pair)
    }

    pub fn set_pair(&mut self, pair: Pair, value: u16) {
        registers::set(self.core.get_mut(), pair, value);
    }

    /// Sets the flags in `mask` to the values that they have in `bits`.
    pub fn replace_flags(&mut self, mask: u8, bits: u8) {
        registers::replace_flags(self.core.get_mut(), mask, bits);
    }

    /// Runs an instruction of one byte that uses only registers. It takes no time, and keeps PC and R.
    pub fn run_aside(&mut self, opcode: u8) {
        self.core.get_mut().run_any_aside(opcode);
    }

    /// The I register.
    pub fn interrupt_page(&self) -> u8 {
        self.core.borrow().i
    }

    /// Counts in R the fetches of instructions that were skipped.
    pub fn add_fetches(&mut self, fetches: u32) {
        refresh_by(self.core.get_mut(), fetches as u8);
    }

    pub fn is_after_ei(&self) -> bool {
        self.previous.defers_interrupt()
    }

    pub fn pc(&self) -> u16 {
        self.core.borrow().pc
    }

    pub fn interrupts_enabled(&self) -> bool {
        self.core.borrow().iff1
    }

    pub fn disable_interrupts(&mut self) {
        self.core.get_mut().iff1 = false;
    }

    pub fn sp(&self) -> u16 {
        self.core.borrow().sp
    }

    pub fn is_halted(&self) -> bool {
        self.core.borrow().halted
    }

    pub fn accepts_interrupt(&self) -> bool {
        self.interrupts_enabled() && !self.previous.defers_interrupt()
    }

    pub fn refresh(&self) -> u8 {
        self.core.borrow().r
    }

    pub fn set_refresh(&mut self, value: u8) {
        self.core.get_mut().r = value;
    }

    /// The port or memory that the next instruction reads, if it loads or tests a value.
    pub fn next_read(&self, memory: &AddressSpace) -> Option<Read> {
        self.core.borrow_mut().next_read(memory)
    }

    /// Runs on the fast path from the time `start`, until one of `stops` applies or an instruction
    /// needs the slow path. Returns the time reached, and the address of the last instruction if
    /// it took PC to a place to stop at.
    ///
    /// `may_read` says whether an IN A,(FE) can stay on the fast path. It may first skip passes of a loop.
    pub fn run_fast<B: UntimedBus>(
        &mut self,
        bus: &mut B,
        model: &'static Model,
        start: TStates,
        stops: &StopConditions,
        may_read: impl FnMut(&mut Self, &mut B) -> bool,
    ) -> (TStates, Option<u16>) {
        fast_path::run(self, bus, model, start, stops, may_read)
    }

    /// Runs one instruction on the slow path, or one idle fetch while halted.
    pub fn step(&mut self, bus: &mut impl Bus) {
        let core = self.core.get_mut();
        let pc = core.pc;
        let first = bus.fetch(pc);
        if core.halted {
            refresh_by(core, 1);
            return;
        }
        let page = Page::of(first);
        let next = pc.wrapping_add(1);
        if page == Page::Indexed
            && matches!(bus.peek(next), PREFIX_IX | PREFIX_IY | PREFIX_EXTENDED)
        {
            // The crate recurses along a chain of prefixes, so each redundant one is its own step.
            core.pc = next;
            refresh_by(core, 1);
            self.previous = Opcode::plain(first);
            return;
        }
        let byte = if page == Page::Plain {
            first
        } else {
            bus.fetch(next)
        };
        let opcode = Opcode { page, byte };
        let previous = self.previous;
        self.previous = opcode.to_previous(|| bus.peek(pc.wrapping_add(3)));
        core.execute(bus, first, opcode, previous);
    }

    /// Takes the maskable interrupt, if the CPU accepts it now, and returns whether it did.
    pub fn interrupt(&mut self, bus: &mut impl Bus) -> bool {
        if !self.accepts_interrupt() {
            return false;
        }
        if self.previous.copies_iff2() {
            // On an NMOS Z80 the flag sees IFF2 after the interrupt has cleared it.
            registers::replace_flags(self.core.get_mut(), registers::PARITY, 0);
        }
        self.previous = Opcode::NOP;
        let core = self.core.get_mut();
        core.halted = false;
        core.iff1 = false;
        core.iff2 = false;
        refresh_by(core, 1);

        let data = bus.acknowledge();
        push_pc(core, bus);
        core.pc = match core.interrupt_mode {
            // Mode 0 runs the byte on the bus, which on this machine is always a restart.
            0 => u16::from(data & RESTART_ADDRESS_BITS),
            1 => INTERRUPT_HANDLER,
            _ => {
                let vector = u16::from_be_bytes([core.i, data]);
                u16::from_le_bytes([bus.read(vector), bus.read(vector.wrapping_add(1))])
            }
        };
        core.mem_ptr = core.pc;
        true
    }

    /// Takes the non-maskable interrupt. IFF2 keeps what RETN will restore.
    pub fn nmi(&mut self, bus: &mut impl Bus) {
        self.previous = Opcode::NOP;
        let core = self.core.get_mut();
        core.halted = false;
        core.iff1 = false;
        // The opcode is fetched and then ignored.
        bus.fetch(core.pc);
        refresh_by(core, 1);
        bus.idle(u16::from_be_bytes([core.i, core.r]), 1);
        push_pc(core, bus);
        (core.pc, core.mem_ptr) = (NMI_HANDLER, NMI_HANDLER);
    }
}

fn push_pc(core: &mut Z80, bus: &mut impl Bus) {
    for byte in core.pc.to_be_bytes() {
        core.sp = core.sp.wrapping_sub(1);
        bus.write(core.sp, byte);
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
