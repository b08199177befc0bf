//! The instructions before which the fast path must stop.

use std::ops::{Range, RangeInclusive};

pub struct StopConditions {
    /// Stop when PC leaves this range.
    pub area: RangeInclusive<u16>,
    /// Stop when PC is one of these. Code below the highest of them runs more slowly.
    pub low_addresses: [u16; 6],
    /// More low addresses, while a disk is in. Then also stop before a statement is counted.
    pub dos_addresses: &'static [u16],
    /// Stop when PC is this address, which may be anywhere.
    pub address: Option<u16>,
    /// Stop before this jump, unless its target is a usual one.
    pub jump: WatchedJump,
    /// Stop before an instruction that reads from this range, and before DI unless it is empty.
    pub watched_reads: Range<u16>,
}

impl StopConditions {
    pub fn stops_at(&self, pc: u16) -> bool {
        !self.area.contains(&pc)
            || self.low_addresses.contains(&pc)
            || self.dos_addresses.contains(&pc)
            || self.address == Some(pc)
    }

    pub fn chain_range(&self) -> ChainRange {
        let highest = self.low_addresses.into_iter().fold(0, u16::max);
        let start = highest.saturating_add(1).max(*self.area.start());
        ChainRange {
            start,
            length: (start..=*self.area.end()).len() as u16,
            except: self.address.unwrap_or(0),
        }
    }
}

/// A `JP (HL)` that runs too often to be stopped at every time.
#[derive(Clone, Copy, Default)]
pub struct WatchedJump {
    pub address: u16,
    pub usual_targets: [u16; 2],
}

impl WatchedJump {
    #[inline(always)]
    pub fn is_unusual(&self, from: u16, target: u16) -> bool {
        from == self.address && !self.usual_targets.contains(&target)
    }
}

/// The addresses at which one handler may call the next: most of those where the fast path need
/// not stop, in a form that is quick to test.
#[derive(Clone, Copy)]
pub struct ChainRange {
    start: u16,
    length: u16,
    except: u16,
}

impl ChainRange {
    #[inline(always)]
    pub fn contains(self, pc: u16) -> bool {
        pc.wrapping_sub(self.start) < self.length && pc != self.except
    }
}
