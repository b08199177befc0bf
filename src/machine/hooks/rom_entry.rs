//! Detects where programs enter the ROM, or run into its variables.

use crate::machine::cpu::{INTERRUPT_HANDLER, PREFIX_EXTENDED, WatchedJump};
use crate::machine::{Bank, Machine, is_rom};

/// The first system variable. A CPU that runs wild through the screen's memory ends up here.
pub const RUNAWAY_ADDRESS: u16 = 0x5C00;
/// So many NOPs in a row are empty memory, and no program's code.
const RUNAWAY_NOPS: u16 = 32;

/// The CPU has come to an address in the ROM that a program chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RomEntry {
    pub bank: Bank,
    pub address: u16,
    pub route: Route,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// A jump, a call, a channel, an interrupt vector or a switch of banks.
    Direct,
    /// The address came from the stack or a register, so the ROM may have supplied it.
    Indirect,
    Usr,
    /// A return from an interrupt that the machine never took, as a snapshot in a cartridge makes.
    Resumed,
    /// The CPU has run through empty memory to [`RUNAWAY_ADDRESS`].
    Runaway,
}

/// The ROM's own jumps to addresses that a program supplies.
#[derive(Clone, Copy, Default)]
pub struct ProgramJumps {
    /// The jump to the argument of USR.
    pub usr: u16,
    /// The return to the address at ERR_SP.
    pub error: u16,
    /// The jump to a channel's routine.
    pub channel: WatchedJump,
}

/// An instruction's address, and the bank that it was fetched from.
pub type FetchSite = (u16, Bank);

/// The address that a program left on the stack, when it last went into the ROM.
#[derive(Clone, Copy)]
struct StackedReturn {
    address: u16,
    /// The stack pointer after the return.
    sp: u16,
    route: Route,
}

#[derive(Clone, Copy, Default)]
pub struct EntryDetector {
    /// All 0 for a ROM whose code is unknown.
    jumps: ProgramJumps,
    /// The address that the last interrupt will return to.
    interrupted_at: u16,
    stacked_return: Option<StackedReturn>,
}

impl EntryDetector {
    #[inline]
    pub fn jumps(&self) -> &ProgramJumps {
        &self.jumps
    }

    #[inline]
    pub fn stacked_return(&self) -> Option<u16> {
        self.stacked_return.map(|stacked| stacked.address)
    }

    /// `from` is the address that the interrupt will return to.
    pub fn note_interrupt(&mut self, from: u16) {
        self.interrupted_at = from;
    }

    /// How the instruction at `from`, which has just run, has entered the ROM, if it has.
    #[inline(always)]
    fn route(&self, machine: &Machine, (from, from_bank): FetchSite) -> Option<Route> {
        let (pc, jumps) = (machine.pc(), &self.jumps);
        if !is_in_rom((from, from_bank)) {
            self.route_from_program(machine, (from, from_bank))
        } else if from == 0 {
            // The jumps of an unknown ROM are all at 0, and a halted CPU may stay there.
            None
        } else if from_bank != Bank::Home {
            (pc == 0).then_some(Route::Indirect)
        } else if from == jumps.usr {
            Some(Route::Usr)
        } else if jumps.channel.is_unusual(from, pc) {
            Some(Route::Direct)
        } else if let Some(stacked) = self.stacked_return
            && (stacked.address, stacked.sp) == (pc, machine.sp())
        {
            Some(stacked.route)
        } else {
            (from == jumps.error || pc == 0).then_some(Route::Indirect)
        }
    }

    #[cold]
    fn route_from_program(&self, machine: &Machine, (from, from_bank): FetchSite) -> Option<Route> {
        let opcode = machine.peek(from);
        if machine.bank_at(from) != from_bank || !is_indirect(opcode) {
            Some(Route::Direct)
        } else if self.ends_interrupt(machine.pc()) {
            None
        } else if opcode == PREFIX_EXTENDED {
            Some(Route::Resumed)
        } else {
            Some(Route::Indirect)
        }
    }

    fn ends_interrupt(&self, address: u16) -> bool {
        address == self.interrupted_at && address != 0
    }

    /// Call this at `entry`, to watch for the ROM's return to the address on top of the stack.
    fn stacked_return_at(&self, machine: &Machine, entry: RomEntry) -> Option<StackedReturn> {
        let address = machine.peek_word(machine.sp());
        let route = match entry.route {
            Route::Resumed if entry.address == INTERRUPT_HANDLER => Route::Resumed,
            Route::Direct | Route::Usr => Route::Indirect,
            Route::Resumed | Route::Indirect | Route::Runaway => return None,
        };
        let sp = machine.sp().wrapping_add(2);
        (is_rom(address) && !self.ends_interrupt(address)).then_some(StackedReturn {
            address,
            sp,
            route,
        })
    }
}

impl Machine {
    /// From now on, the targets of these jumps are reported as [`RomEntry`]s too.
    pub fn watch_rom_entries(&mut self, jumps: ProgramJumps) {
        self.entries.jumps = jumps;
    }

    pub fn watches_rom_entries(&self) -> bool {
        self.entries.jumps.usr != 0
    }

    /// Undoes [`Self::watch_rom_entries`], for when a cartridge has replaced parts of the ROM.
    pub fn forget_rom(&mut self) {
        self.entries = EntryDetector::default();
    }

    /// Call this when the machine has stopped at `entry`. If the ROM later returns to an address
    /// that the program has left on the stack, that is an entry too.
    pub fn watch_return_from(&mut self, entry: RomEntry) {
        self.entries.stacked_return = self.entries.stacked_return_at(self, entry);
    }

    /// Call this after the instruction at `from` has run.
    #[inline(always)]
    pub(in crate::machine) fn detect_rom_entry(&self, from: FetchSite) -> Option<RomEntry> {
        if !is_in_rom(self.origin()) {
            let has_run_away = self.pc() == RUNAWAY_ADDRESS && self.came_by_nops(from.0);
            return has_run_away.then(|| self.entry_by(Route::Runaway));
        }
        Some(self.entry_by(self.entries.route(self, from)?))
    }

    /// With a cartridge in the ROM's place, a menu may run wild on purpose, to reach its game.
    #[cold]
    fn came_by_nops(&self, from: u16) -> bool {
        let mut before = RUNAWAY_ADDRESS - RUNAWAY_NOPS..RUNAWAY_ADDRESS;
        from == RUNAWAY_ADDRESS - 1
            && self.bank_at(0) != Bank::Dock
            && before.all(|address| self.peek(address) == 0)
    }

    /// Call this after the CPU has taken an interrupt at `from`.
    pub(in crate::machine) fn detect_interrupt_vector(&mut self, from: u16) -> Option<RomEntry> {
        self.entries.note_interrupt(from);
        (self.pc() != INTERRUPT_HANDLER && is_in_rom(self.origin()))
            .then(|| self.entry_by(Route::Direct))
    }

    #[inline(always)]
    pub(in crate::machine) fn origin(&self) -> FetchSite {
        (self.pc(), self.bank_at(self.pc()))
    }

    #[cold]
    fn entry_by(&self, route: Route) -> RomEntry {
        let (address, bank) = self.origin();
        RomEntry {
            bank,
            address,
            route,
        }
    }
}

#[inline(always)]
fn is_in_rom((address, bank): FetchSite) -> bool {
    is_rom(address) && bank != Bank::Dock
}

/// Tells returns and `JP (rr)` from other jumps, by their first byte.
fn is_indirect(opcode: u8) -> bool {
    let is_conditional_return = opcode & 0xC7 == 0xC0;
    is_conditional_return || matches!(opcode, 0xC9 | 0xE9 | 0xDD | PREFIX_EXTENDED | 0xFD)
}
