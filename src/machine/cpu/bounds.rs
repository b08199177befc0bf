//! Where a quick run must stop.

use std::ops::{Range, RangeInclusive};

const END_OF_RESTARTS: u16 = 0x0100;

/// It stops before an instruction that any of these names.
pub struct Bounds {
    /// Addresses outside it.
    pub area: RangeInclusive<u16>,
    /// They must be below `END_OF_RESTARTS`.
    pub low_addresses: [u16; 3],
    pub address: Option<u16>,
    /// An instruction whose coming read is from here, and DI unless this is empty.
    pub watched: Range<u16>,
}

impl Bounds {
    pub fn stop_at(&self, pc: u16) -> bool {
        !self.area.contains(&pc) || self.low_addresses.contains(&pc) || self.address == Some(pc)
    }

    pub fn clearance(&self) -> Clearance {
        let start = END_OF_RESTARTS.max(*self.area.start());
        Clearance {
            start,
            length: (start..=*self.area.end()).len() as u16,
            except: self.address.unwrap_or(0),
        }
    }
}

/// Most of the addresses within bounds, in a form that is quick to test.
#[derive(Clone, Copy)]
pub struct Clearance {
    start: u16,
    length: u16,
    except: u16,
}

impl Clearance {
    #[inline(always)]
    pub fn covers(self, pc: u16) -> bool {
        pc.wrapping_sub(self.start) < self.length && pc != self.except
    }
}
