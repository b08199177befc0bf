//! Where a running machine must give its caller a turn. The fewer the places, the faster it runs.

/// The instructions before which a [`super::FrameRun`] must ask for the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    Nothing,
    /// Instructions whose [`super::Machine::next_read`] is of a port, or of memory from the first
    /// address up to the second; DI; and the instruction at [`super::INTERRUPT_HANDLER`].
    Reads(u16, u16),
    Everything,
}

/// A bus access that a debugger can stop at. Fetching an instruction's own bytes is no read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read(u16),
    Write(u16),
    Port(u16),
}

/// The accesses to stop at. Memory is given by its first and last address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessTrap {
    Read(u16, u16),
    Write(u16, u16),
    /// A number under 256 is matched with the port's low byte alone.
    Port(u16),
}

impl Access {
    pub fn is_caught_by(self, trap: AccessTrap) -> bool {
        match (self, trap) {
            (Self::Read(address), AccessTrap::Read(first, last))
            | (Self::Write(address), AccessTrap::Write(first, last)) => {
                (first..=last).contains(&address)
            }
            (Self::Port(port), AccessTrap::Port(wanted)) => [port, port & 0xFF].contains(&wanted),
            _ => false,
        }
    }
}

/// The further turns that a debugger needs. It always gets one after a HALT.
#[derive(Default)]
pub struct Traps {
    /// After the count of each BASIC statement.
    pub statements: bool,
    /// After each instruction that may move the tape.
    pub tape: bool,
    /// Before every instruction in RAM.
    pub code_in_ram: bool,
    /// Before the instruction at any of these.
    pub addresses: Vec<u16>,
    /// After an instruction that makes any of these. [`super::Machine::last_accesses`] then has it.
    pub accesses: Vec<AccessTrap>,
}

impl Traps {
    /// Whether a loop that only reads a port and counts could meet any of these.
    pub(super) fn may_stop_in_loops(&self) -> bool {
        self.code_in_ram || !self.addresses.is_empty() || !self.accesses.is_empty()
    }

    #[inline]
    pub(super) fn has_ports(&self) -> bool {
        let is_port = |trap: &AccessTrap| matches!(trap, AccessTrap::Port(_));
        self.tape || self.accesses.iter().any(is_port)
    }
}
