//! Snapshots: files that hold the whole state of a machine.

mod details;
pub mod drive;
pub mod named_rom;
pub mod run_notes;
pub mod sna;
pub mod szx;
pub mod z80;

use thiserror::Error;

use crate::machine::state::State;
use crate::machine::{Bank, CHUNK_SIZE, Model, Registers, Rom};
use named_rom::PartialRom;
use run_notes::RunNotes;

const PAGE_SIZE: usize = 0x4000;
/// The most blocks in an SZX, or pages in a Z80 file. Each can unpack from a few bytes to many.
const MAX_BLOCKS: usize = 256;
/// The byte that is read at an address where a machine has no RAM.
const NO_MEMORY: u8 = 0xFF;
pub(super) const HALT: u8 = 0x76;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotModel {
    Spectrum16k,
    Spectrum,
    Tc2048,
    Tc2068,
    Ts2068,
}

impl SnapshotModel {
    pub fn name(self) -> &'static str {
        match self.timex() {
            Some(model) => model.name,
            None if self == Self::Spectrum16k => "16K Spectrum",
            None => "48K Spectrum",
        }
    }

    /// The emulated model, unless this is one of Sinclair's machines.
    pub fn timex(self) -> Option<&'static Model> {
        match self {
            Self::Spectrum16k | Self::Spectrum => None,
            Self::Tc2048 => Some(&Model::TC2048),
            Self::Tc2068 => Some(&Model::TC2068),
            Self::Ts2068 => Some(&Model::TS2068),
        }
    }

    pub fn of(model: &Model) -> Self {
        let mut others = [Self::Tc2048, Self::Tc2068].into_iter();
        others
            .find(|other| other.timex() == Some(model))
            .unwrap_or(Self::Ts2068)
    }

    fn is_timex(self) -> bool {
        self.timex().is_some()
    }

    /// Whether the model has an EXROM and an AY. The other models get an AY only as an add-on.
    pub fn is_2068(self) -> bool {
        self.timex().is_some_and(|model| model.is_2068)
    }

    /// How many pages of RAM the model has, from address 4000.
    fn pages(self) -> usize {
        if self == Self::Spectrum16k { 1 } else { 3 }
    }

    /// The T-states in one of the model's frames. A Spectrum has as many as a TC 2048.
    fn frame(self) -> u32 {
        self.timex().unwrap_or(&Model::TC2048).frame_t_states
    }
}

#[derive(Clone)]
pub struct Snapshot {
    pub model: SnapshotModel,
    pub state: State,
    pub rom: Option<Rom>,
    /// What stands in place of `rom`, if that is the user's own.
    pub partial_rom: Option<PartialRom>,
    /// In a Z80 file of ours, the short hash of the ROM that it has no room for.
    pub rom_hash: Option<u64>,
    /// The file is an SLT: a Z80 snapshot, and then the levels that its game loads by a trap.
    pub has_level_data: bool,
    pub run: Option<RunNotes>,
}

#[derive(Debug, Error, PartialEq, Eq)]
pub enum SnapshotError {
    #[error("the snapshot is cut short or damaged in {0}, at byte {1}")]
    Damaged(String, usize),
    #[error("the snapshot lacks {0}")]
    Lacks(&'static str),
    #[error(
        "this is a snapshot of a 128K Spectrum or another machine, which no Timex model can run"
    )]
    OtherMachine,
    #[error("the snapshot is over the limit of {MAX_BLOCKS} blocks")]
    TooMany,
}

impl Snapshot {
    pub fn new(model: SnapshotModel) -> Self {
        Self {
            model,
            state: State::default(),
            rom: None,
            partial_rom: None,
            rom_hash: None,
            has_level_data: false,
            run: None,
        }
    }

    /// The bank that the CPU sees at an address.
    pub fn bank_at(&self, address: u16) -> Bank {
        match (
            self.state.switched_chunks >> (usize::from(address) / CHUNK_SIZE) & 1,
            self.state.control >> 7,
        ) {
            (0, _) => Bank::Home,
            (_, 0) => Bank::Dock,
            _ => Bank::Exrom,
        }
    }

    /// Whether the model has an AY, or one has been added and used.
    fn has_ay(&self) -> bool {
        self.model.is_2068() || self.state.ay_registers != [0; 16]
    }

    /// The registers to write to a file. For a halted CPU, files hold the address of the HALT itself.
    fn stored_registers(&self) -> Registers {
        let mut registers = self.state.registers;
        registers.pc = registers.pc.wrapping_sub(registers.halted.into());
        registers
    }

    /// The pages of RAM from address 4000. Those that the model lacks are left out if they are empty.
    fn pages(&self) -> impl Iterator<Item = &[u8]> {
        let (fitted, beyond) = self.state.ram.split_at(self.model.pages() * PAGE_SIZE);
        let is_empty = beyond.iter().all(|&byte| byte == NO_MEMORY);
        if is_empty { fitted } else { &self.state.ram }.chunks(PAGE_SIZE)
    }

    /// Sets the RAM from the pages for 4000, 8000 and C000.
    fn set_ram(&mut self, mut pages: [Option<Vec<u8>>; 3]) -> Result<(), SnapshotError> {
        for page in &mut pages[self.model.pages()..] {
            page.get_or_insert_with(|| vec![NO_MEMORY; PAGE_SIZE]);
        }
        let pages: Option<Vec<Vec<u8>>> = pages.into_iter().collect();
        self.state.ram = pages
            .ok_or(SnapshotError::Lacks("a page of its memory"))?
            .concat();
        Ok(())
    }
}
