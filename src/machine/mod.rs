//! The hardware, as one plain value: keys and tape blocks in; pictures, sound and blocks out.
//!
//! A [`Machine`] is a CPU beside a board, which holds the memory and the [`devices`]. Its timings
//! and ports come from a [`Model`]. This file changes the machine, `running` runs it, and
//! `inspection` reads it.

mod board;
mod bus_log;
mod checkpoint;
mod cpu;
mod devices;
pub mod disk;
#[cfg(test)]
mod fast_path_tests;
mod hooks;
mod inspection;
mod model;
mod running;
pub mod sound;
pub mod state;
#[cfg(test)]
mod test_support;
#[cfg(test)]
mod tests;
mod traps;
mod user_files;
mod wait_loops;
pub mod wanted;
mod write_filter;

use std::sync::Arc;

use drive::Drive;
use printer::DotRow;
use tape::Pulse;
use ts_pico::{PicoHost, TsPico};

use board::Board;
use cpu::Cpu;
use devices::memory::Memory;
use hooks::rom_entry::EntryDetector;
use wait_loops::CountingLoops;

pub use checkpoint::Checkpoint;
pub use cpu::{INTERRUPT_HANDLER, Read, Registers, WatchedJump, is_call};
pub use devices::keyboard::{Keys, Stick};
pub use devices::memory::{CHUNK_SIZE, CHUNKS, Chunk, RAM_START, Rom, is_rom};
pub use devices::scld::picture;
pub use devices::{AddOn, printer, scld, szx_block, tape, ts_pico};
pub use hooks::rom_entry::{ProgramJumps, RomEntry, Route};
pub use hooks::{Hook, dos_traps, drive};
pub use model::{Bank, Model, TStates};
pub use running::FrameRun;
pub use tape::{Block, Deck, Motor, TapePosition};
pub use traps::{Access, AccessTrap, Traps, Watch};
pub use user_files::{SavedBy, UserFiles};
pub use wanted::Wanted;

/// Something that happened while the machine ran.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// Instant tape saved a block.
    Saved(Block),
    /// The MIC socket has fallen silent after these pulses, which may encode blocks.
    Recorded(Vec<Pulse>),
    /// The machine asked for a block after the tape's last one.
    EndOfTape,
    /// A LOAD gets the file of this name from among the user's saves.
    FoundInSaves(Vec<u8>),
    Printed(DotRow),
    /// The bytes that the parallel printer has been given in this frame.
    SentToPrinter(Vec<u8>),
}

/// `M` is the form of the memory, which differs only inside a [`Checkpoint`].
#[derive(Clone)]
pub struct Machine<M = Memory> {
    cpu: Cpu,
    board: Board<M>,
    /// Whether standard blocks load and save at once.
    pub has_instant_tape: bool,
    /// Whether a tape that has ended starts again.
    pub loops_tape: bool,
    pub user_files: Option<Arc<dyn UserFiles>>,
    /// A file that is saved is not among the user's until the frame has ended.
    has_saved_in_frame: bool,
    drive: Option<Drive>,
    entries: EntryDetector,
    /// Events that the caller has not been given yet.
    events: Vec<Event>,
    is_mid_frame: bool,
    /// Before this frame, no waiting loop is looked for. This and the next affect only the emulator's speed.
    busy_until: u64,
    counting_loops: CountingLoops,
    /// Counts the writes to memory that the CPU did not make.
    pokes: u32,
}

impl<M> Machine<M> {
    /// A clone with other memory, and without the events that this machine has yet to return.
    fn copy_with_memory<N>(&self, memory: N) -> Machine<N> {
        Machine {
            cpu: self.cpu.clone(),
            board: self.board.copy_with_memory(memory),
            has_instant_tape: self.has_instant_tape,
            loops_tape: self.loops_tape,
            user_files: self.user_files.clone(),
            has_saved_in_frame: self.has_saved_in_frame,
            drive: self.drive.clone(),
            entries: self.entries,
            events: Vec::new(),
            is_mid_frame: self.is_mid_frame,
            busy_until: self.busy_until,
            counting_loops: CountingLoops::default(),
            pokes: self.pokes,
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
            loops_tape: false,
            user_files: None,
            has_saved_in_frame: false,
            drive: None,
            entries: EntryDetector::default(),
            events: Vec::new(),
            is_mid_frame: false,
            busy_until: 0,
            counting_loops: CountingLoops::default(),
            pokes: 0,
        }
    }

    pub fn insert_cartridge(&mut self, chunks: &[Chunk]) {
        for chunk in chunks {
            self.board.memory.insert(chunk);
        }
    }

    /// Plugs an add-on in, or pulls it out unless the model has it built in.
    pub fn attach(&mut self, add_on: AddOn, is_attached: bool) {
        let model = self.model();
        self.board.devices.attach(add_on, is_attached, model);
    }

    /// With a host, attaches the TS-Pico and links it to that. A TS-Pico, even one that a snapshot has
    /// brought, leaves no room for a Kempston interface. The TC 2048 has one built in, and so no TS-Pico.
    pub fn link_pico(&mut self, host: Option<&Arc<dyn PicoHost>>) {
        let (has_room, devices) = (!self.model().has_kempston, &mut self.board.devices);
        if let (Some(host), true) = (host, has_room) {
            devices
                .ts_pico
                .get_or_insert_with(TsPico::default)
                .link(host);
        }
        if has_room && devices.ts_pico.is_some() {
            devices.kempston = None;
        }
    }

    /// For a machine that the debugger has taken back. Going on sends the TS-Pico's host nothing twice.
    pub fn retrace_pico_accesses(&mut self) {
        if let Some(pico) = &mut self.board.devices.ts_pico {
            pico.is_retracing = true;
        }
    }

    /// Whether the last run stopped before an instruction, for which the TS-Pico's host has no answer yet.
    pub fn is_waiting_for_host(&self) -> bool {
        self.board
            .devices
            .ts_pico
            .as_ref()
            .is_some_and(|pico| pico.is_waiting)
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

    pub fn deck_mut(&mut self) -> &mut Deck {
        &mut self.board.devices.tape.deck
    }

    /// Writes memory as the CPU now sees it.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.pokes = self.pokes.wrapping_add(1);
        self.board.poke(address, value);
    }

    pub fn poke_word(&mut self, address: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.poke(address, low);
        self.poke(address.wrapping_add(1), high);
    }

    /// Bytes that would lie past the end of memory are left out.
    pub fn poke_bytes(&mut self, start: u16, bytes: &[u8]) {
        for (address, &byte) in (start..=u16::MAX).zip(bytes) {
            self.poke(address, byte);
        }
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

    pub fn disable_interrupts(&mut self) {
        self.cpu.disable_interrupts();
    }

    /// Copies from `other` what the hardware counts by itself: the time in the frame, and R.
    pub fn sync_time_with(&mut self, other: &Self) {
        self.board.set_now(other.board.now());
        self.cpu.set_refresh(other.cpu.refresh());
    }
}
