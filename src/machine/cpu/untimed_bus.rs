//! The fast path's view of the machine.

use super::Bus;
use super::untimed::AddressSpace;
use crate::machine::model::TStates;
use crate::machine::write_filter::WriteFilter;

/// Memory with no clock, and port FE.
pub trait UntimedBus: Bus {
    fn memory(&mut self) -> &mut AddressSpace;
    fn write_filter(&self) -> WriteFilter;
    /// The clock of the timed bus, which the fast path uses for port FE.
    fn now(&self) -> TStates;
    fn set_now(&mut self, now: TStates);
    /// Makes a write that the filter did not allow, as of `time`.
    fn write_at(&mut self, address: u16, value: u8, time: TStates);
}
