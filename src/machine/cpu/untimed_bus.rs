//! The fast path's view of the machine.

use super::untimed::AddressSpace;
use super::{Bus, Cpu};
use crate::machine::model::TStates;
use crate::machine::write_filter::WriteFilter;

/// Memory with no clock, and port FE.
pub trait UntimedBus: Bus {
    fn memory(&mut self) -> &mut AddressSpace;
    fn write_filter(&self) -> WriteFilter;
    /// Runs `cycles` on the timed bus from `start`, unless the machine must see this access to port
    /// FE for itself. Before a read, passes of a waiting loop may be skipped. Returns the time reached.
    fn access_port_fe(
        &mut self,
        cpu: &mut Cpu,
        is_read: bool,
        start: TStates,
        cycles: impl FnOnce(&mut Cpu, &mut Self),
    ) -> Option<TStates>;
    /// Makes a write that the filter did not allow, as of `time`.
    fn write_at(&mut self, address: u16, value: u8, time: TStates);
}
