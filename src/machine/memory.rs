//! The HOME, EXROM and DOCK banks, seen through eight chunks of 8 KB.

use std::sync::Arc;

const CHUNK_SIZE: usize = 0x2000;
const RAM_START: usize = Rom::HOME_SIZE;
const RAM_SIZE: usize = 0x10000 - RAM_START;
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

#[derive(Clone)]
pub struct Memory {
    rom: Rom,
    ram: Box<[u8; RAM_SIZE]>,
    /// Port F4: bit n takes chunk n away from HOME.
    pub switched_chunks: u8,
    /// Port FF bit 7 chooses the bank that the switched chunks show.
    pub other_bank: Bank,
}

impl Memory {
    pub fn new(rom: Rom) -> Self {
        Self {
            rom,
            ram: Box::new([0; RAM_SIZE]),
            switched_chunks: 0,
            other_bank: Bank::Dock,
        }
    }

    pub fn rom(&self) -> &Rom {
        &self.rom
    }

    /// HOME RAM from address 4000, which the SCLD shows whatever the CPU has switched in.
    pub fn video_ram(&self) -> &[u8] {
        &self.ram[..2 * CHUNK_SIZE]
    }

    pub fn bank_at(&self, address: u16) -> Bank {
        let chunk = usize::from(address) / CHUNK_SIZE;
        if self.switched_chunks >> chunk & 1 == 0 {
            Bank::Home
        } else {
            self.other_bank
        }
    }

    pub fn read(&self, address: u16) -> u8 {
        let index = usize::from(address);
        match self.bank_at(address) {
            Bank::Home if index < RAM_START => self.rom.0[index],
            Bank::Home => self.ram[index - RAM_START],
            // The EXROM ignores the top address lines, so it repeats in every chunk.
            Bank::Exrom => self.rom.0[Rom::HOME_SIZE + index % CHUNK_SIZE],
            Bank::Dock => EMPTY_DOCK,
        }
    }

    /// A write to ROM or an empty chunk is lost; it does not reach the RAM beneath.
    pub fn write(&mut self, address: u16, value: u8) {
        let index = usize::from(address);
        if index >= RAM_START && self.bank_at(address) == Bank::Home {
            self.ram[index - RAM_START] = value;
        }
    }
}
