//! The bus that the crate sees for one instruction: it puts each access at its T-state.

use std::cell::RefCell;

use z80::Z80_io;

use super::Bus;
use super::cycles::{self, Cycle, FETCH_T, MEMORY_T, PORT_T};
use super::opcode::Opcode;

/// What the repairs need to know of an instruction's accesses.
#[derive(Clone, Copy, Default)]
pub struct Trace {
    pub last_memory_address: u16,
    pub port: u16,
    pub port_value: u8,
}

/// The crate reads through `&self`, hence the cell.
pub struct TimedBus<'a, B>(RefCell<Instruction<'a, B>>);

struct Instruction<'a, B> {
    bus: &'a mut B,
    opcode: Opcode,
    /// Bytes already read that the crate has yet to ask for, the next one last.
    read_ahead: [u8; 2],
    read_ahead_count: usize,
    /// The low byte of a push, which must wait for the high one.
    held_write: Option<(u16, u8)>,
    cycles: &'static [Cycle],
    address_on_bus: u16,
    spent: u32,
    trace: Trace,
}

impl<'a, B: Bus> TimedBus<'a, B> {
    /// Starts after the fetches, of which `first` gave the first byte. They left `refresh_address` on the bus.
    pub fn new(bus: &'a mut B, first: u8, opcode: Opcode, refresh_address: u16) -> Self {
        let fetches = opcode.fetches();
        Self(RefCell::new(Instruction {
            bus,
            opcode,
            read_ahead: [opcode.byte, first],
            read_ahead_count: usize::from(fetches),
            held_write: None,
            cycles: cycles::of(opcode),
            address_on_bus: refresh_address,
            spent: u32::from(fetches) * FETCH_T,
            trace: Trace::default(),
        }))
    }

    /// Idles away what is left of the crate's count, which is 0 for an undefined ED opcode.
    pub fn finish(self, t_states: u32) -> Trace {
        let instruction = self.0.into_inner();
        if t_states > instruction.spent {
            instruction
                .bus
                .idle(instruction.address_on_bus, t_states - instruction.spent);
        }
        instruction.trace
    }
}

impl<B: Bus> Instruction<'_, B> {
    /// Idles up to the next access, and tells whether that is half of a swapped pair.
    fn next_is_swapped(&mut self) -> bool {
        while let [cycle, rest @ ..] = self.cycles {
            self.cycles = rest;
            match *cycle {
                Cycle::Byte => break,
                Cycle::Swapped => return true,
                Cycle::Idle(t_states) => {
                    self.bus.idle(self.address_on_bus, u32::from(t_states));
                    self.spent += u32::from(t_states);
                }
            }
        }
        false
    }

    fn note_memory(&mut self, address: u16) {
        self.address_on_bus = address;
        self.trace.last_memory_address = address;
        self.spent += MEMORY_T;
    }

    fn note_port(&mut self, port: u16, value: u8) {
        self.address_on_bus = port;
        self.trace.port = port;
        self.trace.port_value = value;
        self.spent += PORT_T;
    }

    fn read(&mut self, address: u16) -> u8 {
        self.note_memory(address);
        self.bus.read(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.note_memory(address);
        self.bus.write(address, value);
    }
}

impl<B: Bus> Z80_io for TimedBus<'_, B> {
    fn read_byte(&self, address: u16) -> u8 {
        let this = &mut *self.0.borrow_mut();
        if this.read_ahead_count > 0 {
            this.read_ahead_count -= 1;
            return this.read_ahead[this.read_ahead_count];
        }
        if this.next_is_swapped() {
            this.read_ahead[0] = this.read(address.wrapping_sub(1));
            this.read_ahead_count = 1;
        }
        this.read(address)
    }

    fn write_byte(&mut self, address: u16, value: u8) {
        let this = self.0.get_mut();
        if let Some((low_address, low)) = this.held_write.take() {
            this.write(address, value);
            this.write(low_address, low);
        } else if this.next_is_swapped() {
            this.held_write = Some((address, value));
        } else {
            this.write(address, value);
        }
    }

    fn port_in(&self, port: u16) -> u8 {
        let this = &mut *self.0.borrow_mut();
        this.next_is_swapped();
        let value = this.bus.input(port);
        this.note_port(port, value);
        value
    }

    fn port_out(&mut self, port: u16, value: u8) {
        let this = self.0.get_mut();
        this.next_is_swapped();
        // A block output decrements B before the port goes out; the crate does it after.
        let port = if this.opcode.is_block_output() {
            port.wrapping_sub(0x100)
        } else {
            port
        };
        this.bus.output(port, value);
        this.note_port(port, value);
    }
}
