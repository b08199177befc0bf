//! The HOME, EXROM and DOCK banks, seen through eight chunks of 8 KB.

use std::sync::Arc;

pub const CHUNK_SIZE: usize = 0x2000;
pub const CHUNKS: usize = 8;
const BANK_SIZE: usize = CHUNKS * CHUNK_SIZE;
/// A bit for each chunk of HOME that is RAM.
const HOME_RAM: u8 = 0b1111_1100;

const EMPTY_DOCK: u8 = 0xFF;

/// The 16 KB HOME ROM followed by the 8 KB EXROM. Clones share the bytes.
#[derive(Clone)]
pub struct Rom(Arc<[u8; Rom::SIZE]>);

impl Rom {
    pub const HOME_SIZE: usize = 0x4000;
    pub const EXROM_SIZE: usize = CHUNK_SIZE;
    pub const SIZE: usize = Self::HOME_SIZE + Self::EXROM_SIZE;

    pub fn new(image: &[u8; Self::SIZE]) -> Self {
        Self(Arc::new(*image))
    }

    pub fn image(&self) -> &[u8; Self::SIZE] {
        &self.0
    }

    pub fn home(&self) -> &[u8] {
        &self.0[..Self::HOME_SIZE]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    Home,
    Exrom,
    Dock,
}

impl Bank {
    pub fn name(self) -> &'static str {
        match self {
            Self::Home => "HOME",
            Self::Exrom => "EXROM",
            Self::Dock => "DOCK",
        }
    }
}

/// What a cartridge puts in one chunk of a bank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub bank: Bank,
    pub index: usize,
    pub is_ram: bool,
    pub bytes: Box<[u8; CHUNK_SIZE]>,
}

#[derive(Clone)]
pub struct Memory {
    /// Indexed by bank.
    banks: Box<[[u8; BANK_SIZE]; 3]>,
    /// For each bank, bit n is set if chunk n is RAM.
    ram_chunks: [u8; 3],
    /// Likewise for the chunks that a cartridge fills.
    filled_chunks: [u8; 3],
    /// Port F4: bit n takes chunk n away from HOME.
    pub switched_chunks: u8,
    /// Port FF bit 7 chooses the bank that the switched chunks show.
    pub other_bank: Bank,
}

fn chunk_of(address: u16) -> usize {
    usize::from(address) / CHUNK_SIZE
}

impl Memory {
    pub fn new(rom: &Rom) -> Self {
        let mut banks = Box::new([[0; BANK_SIZE]; 3]);
        let [home, exrom, dock] = &mut *banks;
        home[..Rom::HOME_SIZE].copy_from_slice(rom.home());
        // The EXROM ignores the top address lines, so it repeats in every chunk.
        exrom.copy_from_slice(&rom.0[Rom::HOME_SIZE..].repeat(CHUNKS));
        dock.fill(EMPTY_DOCK);
        Self {
            banks,
            ram_chunks: [HOME_RAM, 0, 0],
            filled_chunks: [0; 3],
            switched_chunks: 0,
            other_bank: Bank::Dock,
        }
    }

    pub fn insert(&mut self, chunk: &Chunk) {
        let bank = chunk.bank as usize;
        self.banks[bank][chunk.index * CHUNK_SIZE..][..CHUNK_SIZE].copy_from_slice(&*chunk.bytes);
        self.filled_chunks[bank] |= 1 << chunk.index;
        self.ram_chunks[bank] &= !(1 << chunk.index);
        self.ram_chunks[bank] |= u8::from(chunk.is_ram) << chunk.index;
    }

    /// What cartridges have put in the DOCK and the EXROM, as it now is.
    pub fn cartridge(&self) -> Vec<Chunk> {
        let in_bank = |bank: Bank| {
            let has = move |bits: [u8; 3], index: usize| bits[bank as usize] >> index & 1 != 0;
            let chunks = self.banks[bank as usize].as_chunks().0.iter().enumerate();
            let filled = chunks.filter(move |&(index, _)| has(self.filled_chunks, index));
            filled.map(move |(index, &bytes)| Chunk {
                bank,
                index,
                is_ram: has(self.ram_chunks, index),
                bytes: Box::new(bytes),
            })
        };
        in_bank(Bank::Dock).chain(in_bank(Bank::Exrom)).collect()
    }

    pub fn rom(&self) -> Rom {
        let exrom = &self.banks[Bank::Exrom as usize];
        Rom::new(&std::array::from_fn(|at| {
            *self.home_rom().get(at).unwrap_or(&exrom[at % CHUNK_SIZE])
        }))
    }

    pub fn home_ram(&self) -> &[u8] {
        &self.banks[Bank::Home as usize][Rom::HOME_SIZE..]
    }

    pub fn home_ram_chunks(&self) -> u8 {
        self.ram_chunks[Bank::Home as usize]
    }

    pub fn restore_home(&mut self, ram: &[u8], ram_chunks: Option<u8>) {
        self.banks[Bank::Home as usize][Rom::HOME_SIZE..].copy_from_slice(ram);
        self.ram_chunks[Bank::Home as usize] = ram_chunks.unwrap_or(HOME_RAM);
    }

    /// The HOME ROM, or what a cartridge has put in its place.
    pub fn home_rom(&self) -> &[u8] {
        &self.banks[Bank::Home as usize][..Rom::HOME_SIZE]
    }

    /// HOME RAM from address 4000, which the SCLD shows whatever the CPU has switched in.
    pub fn video_ram(&self) -> &[u8] {
        &self.home_ram()[..2 * CHUNK_SIZE]
    }

    pub fn bank_at(&self, address: u16) -> Bank {
        if self.switched_chunks >> chunk_of(address) & 1 == 0 {
            Bank::Home
        } else {
            self.other_bank
        }
    }

    pub fn read(&self, address: u16) -> u8 {
        self.read_in(self.bank_at(address), address)
    }

    pub fn read_in(&self, bank: Bank, address: u16) -> u8 {
        self.banks[bank as usize][usize::from(address)]
    }

    /// A write to ROM or an empty chunk is lost; it does not reach the RAM beneath.
    pub fn write(&mut self, address: u16, value: u8) {
        let bank = self.bank_at(address) as usize;
        if self.ram_chunks[bank] >> chunk_of(address) & 1 != 0 {
            self.banks[bank][usize::from(address)] = value;
        }
    }
}
