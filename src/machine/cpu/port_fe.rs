//! IN A,(FE) and OUT (FE),A on the fast path. A tape loader runs them several times for each edge.

use z80::Z80;

use super::opcode::Pair;
use super::{UntimedBus, untimed};

pub const IN_A: u8 = 0xDB;
pub const OUT_A: u8 = 0xD3;
pub const PORT_FE: u8 = 0xFE;

/// This is a method of `Z80` so that it is compiled in one unit with the handlers, and the crate's
/// code can be inlined into it.
pub trait PortFe {
    /// Runs the instruction at PC, which starts with `first`. R is left as it was.
    fn access_port_fe(&mut self, bus: &mut impl UntimedBus, first: u8);
}

impl PortFe for Z80 {
    #[inline(never)]
    fn access_port_fe(&mut self, bus: &mut impl UntimedBus, first: u8) {
        let [a, _] = untimed::read_pair(self, Pair::Af).to_be_bytes();
        let port = u16::from_be_bytes([a, PORT_FE]);
        bus.fetch(self.pc);
        bus.read(self.pc.wrapping_add(1));
        // The access has been made at its T-state, and the crate now only updates the registers.
        if first == IN_A {
            let value = bus.input(port);
            untimed::step_with_input(self, bus.memory(), IN_A, value);
        } else {
            bus.output(port, a);
            untimed::step_with_input(self, bus.memory(), OUT_A, 0);
        }
    }
}
