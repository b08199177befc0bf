//! The hardware, as one plain value: keys and tape blocks in; pictures, sound and blocks out.
//!
//! A [`Machine`] is a CPU beside a board, which holds the memory and the [`devices`]. Its timings
//! and ports come from a [`Model`]. This file runs the machine, and `inspection` reads it.

mod board;
mod checkpoint;
mod cpu;
mod devices;
pub mod disk;
pub mod drive;
#[cfg(test)]
mod fast_path_tests;
mod inspection;
mod instant_tape;
mod loader_detection;
mod model;
mod rom_entry;
pub mod sound;
pub mod state;
mod tape_search;
#[cfg(test)]
mod tests;
mod write_filter;

use std::ops::RangeInclusive;
use std::sync::Arc;

use board::Board;
use cpu::{Cpu, StopConditions};
use devices::memory::Memory;
use drive::Drive;
use printer::DotRow;
use rom_entry::EntryDetector;
use tape::Pulse;

pub use board::Access;
pub use checkpoint::Checkpoint;
pub use cpu::{INTERRUPT_HANDLER, Read, Registers, WatchedJump};
pub use devices::keyboard::{Keys, Stick};
pub use devices::memory::{CHUNK_SIZE, CHUNKS, Chunk, RAM_START, Rom, is_rom};
pub use devices::scld::picture;
pub use devices::{printer, scld, tape};
pub use model::{Bank, Model, TStates};
pub use rom_entry::{ProgramJumps, RomEntry, Route};
pub use tape::{Block, Deck, Motor, TapePosition};

/// Something that happened while the machine ran.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// Instant tape saved a block.
    Saved(Block),
    /// The MIC socket has fallen silent after these pulses, which may encode blocks.
    Recorded(Vec<Pulse>),
    /// The machine asked for a block after the tape's last one.
    EndOfTape,
    /// A LOAD gets the file with this header from among the user's saves.
    FoundInSaves(Block),
    /// The DOS could not do what a program asked, and says why.
    DosFailed(String),
    EnteredRom(RomEntry),
    /// The ROM could not go on from this entry, so the CPU was sent to another address.
    Rescued(RomEntry),
    Printed(DotRow),
}

/// The instructions before which [`Machine::run_frame_with`] must ask for the keys. The fewer
/// there are, the faster the machine runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    Nothing,
    /// Instructions whose [`Machine::next_read`] is of a port, or of memory from the first address
    /// up to the second; DI; and the instruction at [`INTERRUPT_HANDLER`].
    Reads(u16, u16),
    Everything,
}

/// `M` is the form of the memory, which differs only inside a [`Checkpoint`].
#[derive(Clone)]
pub struct Machine<M = Memory> {
    cpu: Cpu,
    board: Board<M>,
    /// Whether standard blocks load and save at once.
    pub has_instant_tape: bool,
    /// The files that the user has saved, the oldest first, if a LOAD is to look among them.
    pub user_saves: Option<Arc<Vec<Block>>>,
    drive: Option<Drive>,
    dos: Option<drive::Service>,
    entries: EntryDetector,
    /// Events that the caller has not been given yet.
    events: Vec<Event>,
    is_mid_frame: bool,
}

impl<M> Machine<M> {
    /// A clone with other memory, and without the events that this machine has yet to return.
    fn copy_with_memory<N>(&self, memory: N) -> Machine<N> {
        Machine {
            cpu: self.cpu.clone(),
            board: self.board.copy_with_memory(memory),
            has_instant_tape: self.has_instant_tape,
            user_saves: self.user_saves.clone(),
            drive: self.drive.clone(),
            dos: self.dos,
            entries: self.entries,
            events: Vec::new(),
            is_mid_frame: self.is_mid_frame,
        }
    }
}

impl Machine {
    /// A TS 2068 that has just been switched on.
    pub fn new(rom: &Rom) -> Self {
        Self::with_model(&Model::TS2068, rom)
    }

    pub fn with_model(model: &'static Model, rom: &Rom) -> Self {
        Self {
            cpu: Cpu::new(),
            board: Board::new(model, rom),
            has_instant_tape: true,
            user_saves: None,
            drive: None,
            dos: None,
            entries: EntryDetector::default(),
            events: Vec::new(),
            is_mid_frame: false,
        }
    }

    pub fn insert_cartridge(&mut self, chunks: &[Chunk]) {
        for chunk in chunks {
            self.board.memory.insert(chunk);
        }
    }

    /// Does nothing if the printer is already attached.
    pub fn attach_printer(&mut self) {
        self.board.devices.printer.attach();
    }

    pub fn attach_kempston(&mut self, is_attached: bool) {
        self.board.devices.kempston.is_attached = is_attached;
    }

    /// Pulls the NMI line, as a button on the rear connector does.
    pub fn nmi(&mut self) {
        self.entries.note_interrupt(self.pc());
        self.cpu.nmi(&mut self.board);
    }

    /// Pulls the reset line, as a button on the rear connector does.
    pub fn reset(&mut self) {
        self.cpu = Cpu::new();
        self.board.reset();
        self.drive = self.drive.as_ref().map(Drive::after_restart);
    }

    /// Runs one frame with `keys` held, and returns what happened.
    pub fn run_frame(&mut self, keys: Keys) -> Vec<Event> {
        self.run_frame_with(Watch::Nothing, |_| Some(keys))
    }

    /// Runs one frame, and calls `keys` before the instructions in `watch` and some others.
    /// If `keys` returns `None` the machine stops there, and the next call runs the rest of the
    /// frame.
    pub fn run_frame_with(
        &mut self,
        watch: Watch,
        mut keys: impl FnMut(&mut Self) -> Option<Keys>,
    ) -> Vec<Event> {
        if !std::mem::replace(&mut self.is_mid_frame, true) {
            self.board.start_frame();
        }
        while !self.board.is_frame_over() {
            let Some(keys) = keys(self) else {
                return self.take_events();
            };
            self.board.set_keys(keys);
            self.step();
            if watch != Watch::Everything
                && self.board.now() >= self.model().interrupt_t_states
                && self.dos_trap().is_none()
            {
                self.run_fast(watch);
            }
        }
        self.end_frame();
        self.is_mid_frame = false;
        self.take_events()
    }

    /// Runs one instruction with `keys` held, and returns how long it took.
    pub fn run_instruction(&mut self, keys: Keys) -> TStates {
        let start = self.board.now();
        self.board.set_keys(keys);
        self.step();
        let elapsed = self.board.now() - start;
        if self.board.is_frame_over() {
            self.end_frame();
            self.board.start_frame();
        }
        elapsed
    }

    /// Returns the events that [`Self::run_instruction`] has collected.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Takes an interrupt, or runs one instruction on the CPU's slow path.
    fn step(&mut self) {
        if self.dos_trap().is_some_and(|trap| self.serve_dos(trap)) {
            return;
        }
        let origin @ (pc, _) = self.origin();
        if self.board.is_interrupting() && self.cpu.interrupt(&mut self.board) {
            return self.detect_interrupt_vector(pc);
        }
        if instant_tape::is_entry(&self.board, pc) {
            self.enter_tape_routine();
        }
        self.cpu.step(&mut self.board);
        self.detect_rom_entry(origin);
        // A loader gives up within a frame, so the tape cannot wait for the frame's end to start.
        if self.board.devices.tape.take_start_of_polling() {
            loader_detection::start_tape_if_loading(self);
        }
    }

    /// Runs on the CPU's fast path, up to an instruction that needs [`Self::step`] or is in
    /// `watch`.
    fn run_fast(&mut self, watch: Watch) {
        let watched_reads = match watch {
            Watch::Reads(start, end) => start..end,
            _ => 0..0,
        };
        let model = self.model();
        let routines = instant_tape::routines(&self.board);
        let (save, load) = (routines.save, routines.load);
        let jumps = self.entries.jumps();
        let handler = if watched_reads.is_empty() {
            load
        } else {
            INTERRUPT_HANDLER
        };
        let stops = &StopConditions {
            area: self.area_around_pc(),
            low_addresses: [0, save, load, handler, jumps.usr, jumps.error],
            dos_addresses: self.dos_addresses(),
            address: self.entries.stacked_return(),
            jump: jumps.channel,
            watched_reads,
        };
        let start = self.board.now();
        let (now, exit_address) = self.cpu.run_fast(&mut self.board, model, start, stops);
        self.board.set_now(now);
        if let Some(from) = exit_address {
            self.detect_rom_entry((from, self.bank_at(from)));
        }
    }

    /// The addresses within which the CPU can neither enter the ROM nor leave it.
    #[inline]
    fn area_around_pc(&self) -> RangeInclusive<u16> {
        const SECOND_CHUNK: u16 = CHUNK_SIZE as u16;
        match self.cpu.pc() {
            RAM_START.. => RAM_START..=u16::MAX,
            _ if self.bank_at(0) == self.bank_at(SECOND_CHUNK) => 0..=RAM_START - 1,
            ..SECOND_CHUNK => 0..=SECOND_CHUNK - 1,
            _ => SECOND_CHUNK..=RAM_START - 1,
        }
    }

    fn end_frame(&mut self) {
        let frame = self.frames();
        self.board.end_frame(&mut self.events);
        let event = loader_detection::stop_tape_unless_loading(self, frame);
        self.events.extend(event);
    }

    pub fn deck_mut(&mut self) -> &mut Deck {
        &mut self.board.devices.tape.deck
    }

    /// Writes memory as the CPU now sees it.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.board.poke(address, value);
    }

    pub fn poke_word(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.poke(address, low);
        self.poke(address.wrapping_add(1), high);
    }

    /// Changes the HOME ROM, as fitting another chip would.
    pub fn patch_home_rom(&mut self, start: u16, bytes: &[u8]) {
        for (address, &byte) in (start..RAM_START).zip(bytes) {
            self.board.memory.patch_home(address, byte);
        }
    }

    /// Writes to a port, taking no time.
    pub fn write_port(&mut self, port: u16, value: u8) {
        self.board.poke_port(port, value);
    }

    pub fn set_registers(&mut self, registers: &Registers) {
        self.cpu.set_registers(registers);
    }

    /// Adds to the events that the caller will be given.
    pub fn report(&mut self, event: Event) {
        self.events.push(event);
    }

    pub fn disable_interrupts(&mut self) {
        self.cpu.disable_interrupts();
    }

    /// Turns on or off the log of memory writes and port accesses, which a debugger needs.
    pub fn log_accesses(&mut self, is_enabled: bool) {
        self.board.log_accesses(is_enabled);
    }

    pub fn take_accesses(&mut self) -> Vec<Access> {
        self.board.take_accesses()
    }

    /// Copies from `other` what the hardware counts by itself: the time in the frame, and R.
    #[cfg(feature = "compare")]
    pub fn sync_time_with(&mut self, other: &Self) {
        self.board.set_now(other.board.now());
        self.cpu.set_refresh(other.cpu.refresh());
    }
}
