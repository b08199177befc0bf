//! Compact copies of a whole machine, for rewind.

use super::Machine;
use super::devices::Device;
use super::devices::memory::PagedMemory;

/// A machine at one moment, from which it goes on exactly as the original did.
///
/// It is a clone, so it has every device. What it leaves out is output that the original delivers:
/// events not yet returned, the log of the bus, and the last whole frame's picture and
/// sound.
pub struct Checkpoint(Machine<PagedMemory>);

impl Machine {
    /// Memory that is the same as in `earlier` is shared with it, in pages of 1 KB.
    ///
    /// A recording in progress is copied, and may take megabytes: see [`Self::is_saving_pulses`].
    pub fn checkpoint(&self, earlier: Option<&Checkpoint>) -> Checkpoint {
        let memory = &self.board.memory;
        let earlier = earlier.map(|Checkpoint(earlier)| &earlier.board.memory);
        let mut copy = self.copy_with_memory(PagedMemory::new(memory, earlier));
        if !self.is_mid_frame {
            copy.board.devices.start_frame();
        }
        copy.board.devices.compact(memory);
        Checkpoint(copy)
    }
}

impl Checkpoint {
    /// Until the machine has run a frame, its picture is drawn from its video RAM.
    pub fn machine(&self) -> Machine {
        let mut machine = self.0.copy_with_memory(self.0.board.memory.to_memory());
        machine.board.devices.expand(&machine.board.memory);
        let palette = machine.board.still_colours();
        machine.board.devices.scld.set_palette(palette);
        machine
    }

    /// The bytes that dropping this checkpoint would free, its own struct included. The tape is
    /// shared with the machine, and is not counted.
    pub fn unshared_size(&self) -> usize {
        let board = &self.0.board;
        size_of::<Self>() + board.memory.unshared_size() + board.devices.heap_size()
    }
}

#[cfg(test)]
mod tests;
