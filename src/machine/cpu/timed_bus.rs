//! The bus that the `z80` crate sees on the slow path. It puts each access at its T-state.

use std::cell::{Cell, RefCell};

use z80::Z80_io;

use super::Bus;
use super::cycles::{CycleWalker, MEMORY_T, PORT_T, Transfer};
use super::opcode::Opcode;

/// An instruction's last memory access and port access, which the fixups need.
#[derive(Clone, Copy, Default)]
pub struct LastAccesses {
    pub memory_address: u16,
    pub port: u16,
    pub port_value: u8,
}

/// The bus for one instruction. It needs cells because the crate reads through `&self`.
pub struct TimedBus<'a, B> {
    /// Bytes already read that the crate has yet to ask for, in the order in which it will ask.
    read_ahead: Cell<[Option<u8>; 2]>,
    instruction: RefCell<TimedInstruction<'a, B>>,
}

struct TimedInstruction<'a, B> {
    bus: &'a mut B,
    opcode: Opcode,
    /// The low byte of a push, which must wait for the high one.
    held_write: Option<(u16, u8)>,
    walker: CycleWalker,
    address_on_bus: u16,
    last: LastAccesses,
}

impl<'a, B: Bus> TimedBus<'a, B> {
    /// Starts after the opcode's fetches, which have left `refresh_address` on the bus. `first` is
    /// the instruction's first byte.
    #[inline]
    pub fn new(bus: &'a mut B, first: u8, opcode: Opcode, refresh_address: u16) -> Self {
        let second = (opcode.fetches() == 2).then_some(opcode.byte);
        Self {
            read_ahead: Cell::new([Some(first), second]),
            instruction: RefCell::new(TimedInstruction {
                bus,
                opcode,
                held_write: None,
                walker: CycleWalker::new(opcode),
                address_on_bus: refresh_address,
                last: LastAccesses::default(),
            }),
        }
    }

    /// Kept out of line, so that a read of a byte that was read ahead stays cheap.
    #[inline(never)]
    fn read_from_bus(&self, address: u16) -> u8 {
        let this = &mut *self.instruction.borrow_mut();
        if this.next_transfer(MEMORY_T) == Transfer::SwappedPair {
            let low = this.read(address.wrapping_sub(1));
            self.read_ahead.set([Some(low), None]);
        }
        this.read(address)
    }

    /// Spends what is left of the instruction's length, `t_states`, in idle cycles.
    #[inline]
    pub fn finish(self, t_states: u32) -> LastAccesses {
        let instruction = self.instruction.into_inner();
        if let idle @ 1.. = instruction.walker.final_idle(t_states) {
            instruction.bus.idle(instruction.address_on_bus, idle);
        }
        instruction.last
    }
}

impl<B: Bus> TimedInstruction<'_, B> {
    /// Spends the idle cycles before the next transfer, and returns its kind.
    fn next_transfer(&mut self, access_t_states: u32) -> Transfer {
        let idle = |t_states| self.bus.idle(self.address_on_bus, t_states);
        self.walker.next_transfer(access_t_states, idle)
    }

    fn note_memory(&mut self, address: u16) {
        self.address_on_bus = address;
        self.last.memory_address = address;
    }

    fn note_port(&mut self, port: u16, value: u8) {
        self.address_on_bus = port;
        self.last.port = port;
        self.last.port_value = value;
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
    #[inline(never)]
    fn read_byte(&self, address: u16) -> u8 {
        let [next, later] = self.read_ahead.get();
        self.read_ahead.set([later, None]);
        next.unwrap_or_else(|| self.read_from_bus(address))
    }

    fn write_byte(&mut self, address: u16, value: u8) {
        let this = self.instruction.get_mut();
        if let Some((low_address, low)) = this.held_write.take() {
            this.write(address, value);
            this.write(low_address, low);
        } else if this.next_transfer(MEMORY_T) == Transfer::SwappedPair {
            this.held_write = Some((address, value));
        } else {
            this.write(address, value);
        }
    }

    fn port_in(&self, port: u16) -> u8 {
        let this = &mut *self.instruction.borrow_mut();
        this.next_transfer(PORT_T);
        let value = this.bus.input(port);
        this.note_port(port, value);
        value
    }

    fn port_out(&mut self, port: u16, value: u8) {
        let this = self.instruction.get_mut();
        this.next_transfer(PORT_T);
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
