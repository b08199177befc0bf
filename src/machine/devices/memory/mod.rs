//! The HOME, EXROM and DOCK banks, which are mapped into the CPU's memory in chunks of 8 KB.

mod paged;
mod rom;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::dialect::Dialect;
use crate::machine::model::{Bank, Model};

pub use paged::PagedMemory;
pub use rom::Rom;

pub const CHUNK_SIZE: usize = 0x2000;
pub const CHUNKS: usize = 8;
const BANKS: [Bank; 3] = [Bank::Home, Bank::Exrom, Bank::Dock];
const BANK_SIZE: usize = CHUNKS * CHUNK_SIZE;
pub const RAM_START: u16 = Rom::HOME_SIZE as u16;
const ROM_CHUNKS: usize = Rom::HOME_SIZE / CHUNK_SIZE;
const VIDEO_CHUNKS: Range<usize> = 2..4;
/// A bit for each chunk of HOME that is RAM.
const HOME_RAM: u8 = 0b1111_1100;

/// What a chunk with no memory in it reads as.
const EMPTY: u8 = 0xFF;

/// What a cartridge puts in one chunk of a bank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub bank: Bank,
    pub index: usize,
    pub is_ram: bool,
    pub bytes: Box<[u8; CHUNK_SIZE]>,
}

impl Chunk {
    pub fn starts_spectrum_rom(&self) -> bool {
        self.index == 0 && Dialect::is_spectrum_rom(&*self.bytes)
    }
}

#[derive(Clone)]
pub struct Memory {
    /// HOME, but a chunk that is switched in has changed places with HOME's. So this is always what
    /// the CPU sees, and a read needs no page table.
    mapped: Box<[u8; BANK_SIZE]>,
    /// EXROM and DOCK. Clones share them until a switch, which makes a clone a third of the work.
    others: Arc<[[u8; BANK_SIZE]; 2]>,
    mapping: ChunkMap,
}

/// What each chunk is, and which chunks the CPU sees.
#[derive(Clone, Copy)]
struct ChunkMap {
    /// For each bank, bit n is set if chunk n is RAM.
    ram_chunks: [u8; 3],
    /// For each bank, bit n is set if a cartridge fills chunk n.
    cartridge_chunks: [u8; 3],
    /// Port F4: if bit n is set, chunk n comes from `other_bank` and not from HOME.
    switched_chunks: u8,
    /// DOCK or EXROM, as bit 7 of port FF chooses.
    other_bank: Bank,
    /// For each bank, whether it starts with a Spectrum's ROM.
    has_spectrum_rom: [bool; 3],
    has_long_exrom: bool,
}

/// Whether `address` is in the ROM of the HOME bank.
pub fn is_rom(address: u16) -> bool {
    address < RAM_START
}

/// Whether `address` is in one of the chunks whose bits are set in `ram_chunks`.
#[inline]
pub fn is_ram(ram_chunks: u8, address: u16) -> bool {
    ram_chunks >> chunk_of(address) & 1 != 0
}

fn span(chunks: Range<usize>) -> Range<usize> {
    chunks.start * CHUNK_SIZE..chunks.end * CHUNK_SIZE
}

fn chunk_of(address: u16) -> usize {
    usize::from(address) / CHUNK_SIZE
}

impl Memory {
    pub fn new(model: &Model, rom: &Rom) -> Self {
        let mut memory = Self::zeroed(ChunkMap {
            ram_chunks: [HOME_RAM, 0, 0],
            cartridge_chunks: [0; 3],
            switched_chunks: 0,
            other_bank: Bank::Dock,
            has_spectrum_rom: [Dialect::is_spectrum_rom(rom.home()), false, false],
            has_long_exrom: model.is_2068 && rom.has_long_exrom(),
        });
        let [exrom, dock] = Arc::make_mut(&mut memory.others);
        memory.mapped[..Rom::HOME_SIZE].copy_from_slice(rom.home());
        if model.is_2068 {
            // The EXROM ignores the top address lines, so it repeats.
            exrom.copy_from_slice(&rom.exrom().repeat(BANK_SIZE / rom.exrom().len()));
        } else {
            exrom.fill(EMPTY);
        }
        dock.fill(EMPTY);
        memory
    }

    fn zeroed(mapping: ChunkMap) -> Self {
        Self {
            mapped: Box::new([0; _]),
            others: Arc::new([[0; _]; _]),
            mapping,
        }
    }

    pub fn switched_chunks(&self) -> u8 {
        self.mapping.switched_chunks
    }

    pub fn switch(&mut self, chunks: u8, other_bank: Bank) {
        let before: [Bank; CHUNKS] = std::array::from_fn(|chunk| self.mapped_bank(chunk));
        (self.mapping.switched_chunks, self.mapping.other_bank) = (chunks, other_bank);
        for (chunk, before) in before.into_iter().enumerate() {
            if before != self.mapped_bank(chunk) {
                self.swap_with_home(before, chunk);
                self.swap_with_home(self.mapped_bank(chunk), chunk);
            }
        }
    }

    fn mapped_bank(&self, chunk: usize) -> Bank {
        match self.mapping.switched_chunks >> chunk & 1 {
            0 => Bank::Home,
            _ => self.mapping.other_bank,
        }
    }

    fn swap_with_home(&mut self, bank: Bank, chunk: usize) {
        if bank != Bank::Home {
            let other = &mut Arc::make_mut(&mut self.others)[bank as usize - 1];
            self.mapped[span(chunk..chunk + 1)].swap_with_slice(&mut other[span(chunk..chunk + 1)]);
        }
    }

    /// The bank whose place now holds this chunk of `bank`.
    fn place_of(&self, bank: Bank, chunk: usize) -> Bank {
        match self.mapped_bank(chunk) {
            mapped_bank if mapped_bank == bank => Bank::Home,
            mapped_bank if bank == Bank::Home => mapped_bank,
            _ => bank,
        }
    }

    fn chunk(&self, bank: Bank, chunk: usize) -> &[u8; CHUNK_SIZE] {
        let bytes = match self.place_of(bank, chunk) {
            Bank::Home => &*self.mapped,
            other => &self.others[other as usize - 1],
        };
        &bytes.as_chunks().0[chunk]
    }

    fn chunk_mut(&mut self, bank: Bank, chunk: usize) -> &mut [u8; CHUNK_SIZE] {
        let bytes = match self.place_of(bank, chunk) {
            Bank::Home => &mut *self.mapped,
            other => &mut Arc::make_mut(&mut self.others)[other as usize - 1],
        };
        &mut bytes.as_chunks_mut().0[chunk]
    }

    fn fill(&mut self, bank: Bank, chunk: usize, bytes: &[u8]) {
        self.chunk_mut(bank, chunk).copy_from_slice(bytes);
    }

    #[inline(always)]
    fn home(&self, chunks: Range<usize>) -> Cow<'_, [u8]> {
        if chunks
            .clone()
            .all(|chunk| self.mapped_bank(chunk) == Bank::Home)
        {
            return self.mapped[span(chunks)].into();
        }
        let parts: Vec<&[u8]> = chunks
            .map(|chunk| &self.chunk(Bank::Home, chunk)[..])
            .collect();
        parts.concat().into()
    }

    /// The 64 KB that the CPU sees.
    pub fn mapped(&self) -> &[u8; BANK_SIZE] {
        &self.mapped
    }

    /// The caller must write only to [`Self::mapped_ram_chunks`].
    pub fn mapped_mut(&mut self) -> &mut [u8; BANK_SIZE] {
        &mut self.mapped
    }

    /// Bit n is set if the CPU sees RAM in chunk n.
    pub fn mapped_ram_chunks(&self) -> u8 {
        let other_bank = self.mapping.ram_chunks[self.mapping.other_bank as usize];
        self.home_ram_chunks() & !self.mapping.switched_chunks
            | other_bank & self.mapping.switched_chunks
    }

    pub fn insert(&mut self, chunk: &Chunk) {
        let bank = chunk.bank as usize;
        self.fill(chunk.bank, chunk.index, &*chunk.bytes);
        self.mapping.cartridge_chunks[bank] |= 1 << chunk.index;
        self.mapping.ram_chunks[bank] &= !(1 << chunk.index);
        self.mapping.ram_chunks[bank] |= u8::from(chunk.is_ram) << chunk.index;
        if chunk.index == 0 {
            self.mapping.has_spectrum_rom[bank] = chunk.starts_spectrum_rom();
        }
    }

    #[inline]
    pub fn has_spectrum_rom(&self, bank: Bank) -> bool {
        self.mapping.has_spectrum_rom[bank as usize]
    }

    /// The dialect of the ROM that the CPU now sees.
    #[inline]
    pub fn dialect(&self) -> Dialect {
        match self.has_spectrum_rom(self.mapped_bank(0)) {
            true => Dialect::Spectrum,
            false => Dialect::Timex,
        }
    }

    pub fn has_cartridge(&self) -> bool {
        self.mapping.cartridge_chunks != [0; 3]
    }

    /// The chunks that cartridges have put in the DOCK and the EXROM, with their present contents.
    pub fn cartridge(&self) -> Vec<Chunk> {
        let in_bank = |bank: Bank| {
            let has = move |bits: [u8; 3], index: usize| bits[bank as usize] >> index & 1 != 0;
            let filled =
                (0..CHUNKS).filter(move |&index| has(self.mapping.cartridge_chunks, index));
            filled.map(move |index| Chunk {
                bank,
                index,
                is_ram: has(self.mapping.ram_chunks, index),
                bytes: Box::new(*self.chunk(bank, index)),
            })
        };
        in_bank(Bank::Dock).chain(in_bank(Bank::Exrom)).collect()
    }

    pub fn rom(&self) -> Rom {
        let mut image = self.home_rom().into_owned();
        for chunk in 0..=usize::from(self.has_long_exrom()) {
            image.extend(self.chunk(Bank::Exrom, chunk));
        }
        Rom::of(&image).expect("the EXROM has one chunk or two")
    }

    #[inline]
    pub fn has_long_exrom(&self) -> bool {
        self.mapping.has_long_exrom
    }

    pub fn home_ram(&self) -> Cow<'_, [u8]> {
        self.home(ROM_CHUNKS..CHUNKS)
    }

    pub fn home_ram_chunks(&self) -> u8 {
        self.mapping.ram_chunks[Bank::Home as usize]
    }

    pub fn restore_home(&mut self, ram: &[u8], ram_chunks: Option<u8>) {
        for (chunk, bytes) in (ROM_CHUNKS..).zip(ram.chunks(CHUNK_SIZE)) {
            self.fill(Bank::Home, chunk, bytes);
        }
        self.mapping.ram_chunks[Bank::Home as usize] = ram_chunks.unwrap_or(HOME_RAM);
    }

    /// The HOME ROM, or what a cartridge has put in its place.
    pub fn home_rom(&self) -> Cow<'_, [u8]> {
        self.home(0..ROM_CHUNKS)
    }

    /// Changes a byte of HOME, whether it is ROM or RAM, and whatever is switched in.
    pub fn patch_home(&mut self, address: u16, value: u8) {
        self.chunk_mut(Bank::Home, chunk_of(address))[usize::from(address) % CHUNK_SIZE] = value;
    }

    /// HOME RAM from address 4000, which the SCLD displays whatever the CPU has switched in.
    #[inline]
    pub fn video_ram(&self) -> Cow<'_, [u8]> {
        self.home(VIDEO_CHUNKS)
    }

    pub fn bank_at(&self, address: u16) -> Bank {
        self.mapped_bank(chunk_of(address))
    }

    pub fn read(&self, address: u16) -> u8 {
        self.mapped()[usize::from(address)]
    }

    pub fn read_in(&self, bank: Bank, address: u16) -> u8 {
        self.chunk(bank, chunk_of(address))[usize::from(address) % CHUNK_SIZE]
    }

    /// A write to ROM or an empty chunk is lost; it does not reach the RAM beneath.
    pub fn write(&mut self, address: u16, value: u8) {
        if is_ram(self.mapped_ram_chunks(), address) {
            self.mapped_mut()[usize::from(address)] = value;
        }
    }
}
