//! What the CPU did on the bus in its last step, for a debugger and for the study of a loop.

use super::model::TStates;
use super::traps::Access;

#[derive(Clone, Copy)]
pub enum BusEvent {
    Fetch(u16),
    Read(u16),
    Write {
        address: u16,
        old: u8,
    },
    /// `at` is the time at which the port was read.
    Input {
        port: u16,
        at: TStates,
    },
    Output(u16),
    /// A contended cycle was due at this time, and had to wait for so long.
    Contention {
        at: TStates,
        delay: TStates,
    },
}

#[derive(Clone, Default)]
pub struct BusLog {
    is_on: bool,
    events: Vec<BusEvent>,
}

impl BusLog {
    /// Forgets the last step, and says whether to log the next.
    #[inline]
    pub fn restart(&mut self, is_on: bool) {
        self.is_on = is_on;
        self.events.clear();
    }

    #[inline(always)]
    pub fn add(&mut self, event: BusEvent) {
        if self.is_on {
            self.events.push(event);
        }
    }

    pub fn events(&self) -> &[BusEvent] {
        &self.events
    }

    pub fn accesses(&self) -> impl Iterator<Item = Access> {
        // An operand is told from data by its place, straight after the bytes fetched so far.
        let mut operand = None;
        self.events.iter().filter_map(move |event| match *event {
            BusEvent::Read(address) if operand != Some(address) => {
                operand = None;
                Some(Access::Read(address))
            }
            BusEvent::Fetch(address) | BusEvent::Read(address) => {
                operand = Some(address.wrapping_add(1));
                None
            }
            BusEvent::Write { address, .. } => Some(Access::Write(address)),
            BusEvent::Input { port, .. } | BusEvent::Output(port) => Some(Access::Port(port)),
            BusEvent::Contention { .. } => None,
        })
    }
}
