//! The places at which the emulator steps in, where a real machine would only run on.
//!
//! The machine does the tape's shortcuts by itself. For the others it stops, and returns a [`Hook`].

pub mod dos_traps;
pub mod drive;
pub mod instant_tape;
pub mod loader_detection;
pub mod rom_entry;
mod tape_search;

use dos_traps::Trap;
use rom_entry::RomEntry;

/// Why the machine has stopped between two instructions. Its caller may change it, and then runs it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    /// The DOS has its turn. Unless that moves the CPU, the instruction at PC runs next.
    Dos(Trap),
    RomEntry(RomEntry),
}
