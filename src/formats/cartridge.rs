//! Cartridges: DCK files, and raw dumps whose own header says where they belong.

use thiserror::Error;

use crate::machine::{Bank, CHUNK_SIZE, CHUNKS, Chunk, Rom};

const RECORD_HEADER: usize = 1 + CHUNKS;
/// The machine has room for 24 chunks, but a later chunk in a file may replace an earlier one.
const MAX_CHUNKS: usize = 256;
const ABSENT: u8 = 0;
const BLANK_RAM: u8 = 1;
const ROM: u8 = 2;
const STORED_RAM: u8 = 3;

/// The banks, by the numbers that a DCK gives them.
const BANKS: [(u8, Bank); 3] = [(0x00, Bank::Dock), (0xFE, Bank::Exrom), (0xFF, Bank::Home)];

const LROS: u8 = 1;
const AROS: u8 = 2;
const IN_BASIC: u8 = 1;
pub const AROS_START: usize = 0x8000;
pub const AROS_HEADER_SIZE: usize = 8;
pub const BANK_SIZE: usize = CHUNKS * CHUNK_SIZE;
pub const ERASED: u8 = 0xFF;

#[derive(Debug, Error, PartialEq, Eq)]
pub enum CartridgeError {
    #[error(
        "the cartridge is cut short: the record at byte {0} has only {1} of its 9 header bytes"
    )]
    CutHeader(usize, usize),
    #[error("the cartridge is cut short: chunk {0}, at byte {1}, has only {2} of its 8192 bytes")]
    CutChunk(usize, usize, usize),
    #[error(
        "byte {0} of the cartridge names bank {1}, and the machine has only 0 (DOCK), 254 (EXROM) and 255 (HOME)"
    )]
    NoSuchBank(usize, u8),
    #[error("byte {0} of the cartridge gives chunk {1} type {2}, and the types are 0 to 3")]
    NoSuchType(usize, usize, u8),
    #[error("the cartridge has {0} bytes, and from address {1} there is room for only {2}")]
    TooLong(usize, usize, usize),
    #[error("at byte {0}, the cartridge is over the limit of {MAX_CHUNKS} chunks")]
    TooMany(usize),
}

fn bank(number: u8) -> Option<Bank> {
    Some(BANKS.iter().find(|bank| bank.0 == number)?.1)
}

/// Counts the invalid fields in the first header, which is how DCK is recognised without a signature.
/// Returns `None` for a file that is too short to judge, or that starts with mere padding.
pub fn dck_header_faults(bytes: &[u8]) -> Option<usize> {
    let (&number, types) = bytes.split_first()?;
    let types = &types[..types.len().min(CHUNKS)];
    let is_padding = types.iter().all(|&kind| kind == ABSENT) && bytes.len() != RECORD_HEADER;
    let bad_types = types.iter().filter(|&&kind| kind > STORED_RAM).count();
    (!is_padding).then_some(usize::from(bank(number).is_none()) + bad_types)
}

/// Whether the file is as long as a DCK of one record.
pub fn has_dck_size(bytes: &[u8]) -> bool {
    bytes.len() % CHUNK_SIZE == RECORD_HEADER
}

/// Whether the whole file is valid DCK records, each with a chunk. A screen of zeros is not.
pub fn is_valid_dck(mut bytes: &[u8]) -> bool {
    let has_stored_chunk = bytes.len() > CHUNK_SIZE;
    while !bytes.is_empty() {
        let Some(header) = bytes.get(..RECORD_HEADER) else {
            return false;
        };
        let stored = header[1..].iter().filter(|&&kind| kind >= ROM).count();
        match bytes.get(RECORD_HEADER + stored * CHUNK_SIZE..) {
            Some(rest)
                if header[1..] != [ABSENT; CHUNKS] && dck_header_faults(header) == Some(0) =>
            {
                bytes = rest
            }
            _ => return false,
        }
    }
    has_stored_chunk
}

pub fn read_dck(bytes: &[u8]) -> Result<Vec<Chunk>, CartridgeError> {
    let mut chunks = Vec::new();
    let mut at = 0;
    while at < bytes.len() {
        let record = at;
        let header = bytes
            .get(at..at + RECORD_HEADER)
            .ok_or(CartridgeError::CutHeader(at, bytes.len() - at))?;
        let bank = bank(header[0]).ok_or(CartridgeError::NoSuchBank(at, header[0]))?;
        if chunks.len() >= MAX_CHUNKS {
            return Err(CartridgeError::TooMany(at));
        }
        at += RECORD_HEADER;
        for (index, &kind) in header[1..].iter().enumerate() {
            let content = match kind {
                ABSENT => continue,
                BLANK_RAM => &[0; CHUNK_SIZE],
                ROM | STORED_RAM => {
                    let rest = &bytes[at..];
                    let stored = rest.first_chunk().ok_or(CartridgeError::CutChunk(
                        index,
                        at,
                        rest.len(),
                    ))?;
                    at += CHUNK_SIZE;
                    stored
                }
                _ => return Err(CartridgeError::NoSuchType(record + 1 + index, index, kind)),
            };
            chunks.push(Chunk {
                bank,
                index,
                is_ram: kind != ROM,
                bytes: Box::new(*content),
            });
        }
    }
    Ok(chunks)
}

/// A DCK file in which each chunk of RAM has its contents.
pub fn write_dck(chunks: &[Chunk]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (number, bank) in BANKS {
        let mut header = [ABSENT; CHUNKS];
        let mut contents = Vec::new();
        for (index, kind) in header.iter_mut().enumerate() {
            if let Some(chunk) = chunks
                .iter()
                .rfind(|chunk| (chunk.bank, chunk.index) == (bank, index))
            {
                *kind = if chunk.is_ram { STORED_RAM } else { ROM };
                contents.extend(*chunk.bytes);
            }
        }
        if !contents.is_empty() {
            bytes.extend([&[number], &header[..], &contents].concat());
        }
    }
    bytes
}

/// Where a raw dump belongs in the DOCK bank, if it has the header of an LROS or an AROS.
pub fn dump_address(bytes: &[u8]) -> Option<usize> {
    let is_aros = |bytes: &[u8]| matches!(bytes, [1 | 2, AROS, _, 0x80..=0xFF, _, 0 | 1, _, _, ..]);
    // An LROS must leave chunk 3, where the firmware is running, to HOME.
    let is_lros = matches!(bytes, [_, LROS, _, _, chunks, ..] if chunks & 0x08 != 0);
    if is_aros(bytes) {
        Some(AROS_START)
    } else {
        (is_lros || bytes.get(AROS_START..).is_some_and(is_aros)).then_some(0)
    }
}

/// Whether the header of a dump at `address` names exactly the chunks that the dump fills. The
/// first bytes of a screen are unlikely to.
pub fn matches_header(bytes: &[u8], address: usize) -> bool {
    let chunks = (1_u32 << bytes.len().div_ceil(CHUNK_SIZE).min(CHUNKS)) - 1;
    let header_chunks = bytes.get(4).map(|mask| u32::from(!mask));
    header_chunks == Some(chunks << (address / CHUNK_SIZE))
}

pub fn describe_header(chunk: &Chunk) -> Option<String> {
    let [language, kind, low, high, _, autostart, ..] = *chunk.bytes;
    let start = u16::from_le_bytes([low, high]);
    let how = if autostart == 1 {
        "starts by itself"
    } else {
        "does not start by itself"
    };
    match (chunk.bank, chunk.index * CHUNK_SIZE, kind, language) {
        (Bank::Dock, 0, LROS, _) => Some(format!("an LROS that starts at 0x{start:04X}")),
        (Bank::Dock, AROS_START, AROS, IN_BASIC) => Some(format!("a BASIC AROS that {how}")),
        (Bank::Dock, AROS_START, AROS, _) => {
            Some(format!("a machine-code AROS at 0x{start:04X} that {how}"))
        }
        _ => None,
    }
}

/// Whether the machine runs the cartridge when it is switched on, in place of its own BASIC.
pub fn takes_over(chunks: &[Chunk]) -> bool {
    chunks.iter().any(|chunk| {
        let [_, kind, _, _, _, autostart, ..] = *chunk.bytes;
        matches!(
            (chunk.bank, chunk.index * CHUNK_SIZE, kind, autostart),
            (Bank::Home, 0, ..) | (Bank::Dock, 0, LROS, _) | (Bank::Dock, AROS_START, AROS, 1)
        )
    })
}

/// Whether the cartridge holds a Spectrum's ROM, and no other program beside it.
pub fn is_spectrum_emulator(chunks: &[Chunk]) -> bool {
    let is_beside_rom = |chunk: &Chunk| !chunk.is_ram && chunk.index * CHUNK_SIZE >= Rom::HOME_SIZE;
    chunks.iter().any(Chunk::starts_spectrum_rom) && !chunks.iter().any(is_beside_rom)
}

/// The header of a BASIC AROS that starts by itself and fills `size` bytes, with its lines right after.
pub fn basic_header(size: usize) -> [u8; AROS_HEADER_SIZE] {
    let used = ((1 << size.div_ceil(CHUNK_SIZE)) - 1) << (AROS_START / CHUNK_SIZE);
    let [low, high] = ((AROS_START + AROS_HEADER_SIZE) as u16).to_le_bytes();
    [IN_BASIC, AROS, low, high, !(used as u8), 1, 0, 0]
}

/// The address of the program in a BASIC AROS, and its stored lines.
pub fn basic_program(chunks: &[Chunk]) -> Option<(u16, Vec<u8>)> {
    let mut dock = vec![ERASED; BANK_SIZE];
    for chunk in chunks.iter().filter(|chunk| chunk.bank == Bank::Dock) {
        dock[chunk.index * CHUNK_SIZE..][..CHUNK_SIZE].copy_from_slice(&*chunk.bytes);
    }
    let [IN_BASIC, AROS, low, high, ..] = dock[AROS_START..] else {
        return None;
    };
    let start = usize::from(u16::from_le_bytes([low, high]));
    let mut end = start;
    while let Some(&[0..=0x7F, _, low, high, ..]) = dock.get(end..) {
        end += 4 + usize::from(u16::from_le_bytes([low, high]));
    }
    Some((start as u16, dock[start..end.min(BANK_SIZE)].to_vec()))
}

pub fn read_dump(bytes: &[u8], address: usize) -> Result<Vec<Chunk>, CartridgeError> {
    let room = BANK_SIZE - address;
    if bytes.len() > room {
        return Err(CartridgeError::TooLong(bytes.len(), address, room));
    }
    let chunk = |(part, index): (&[u8], usize)| {
        let mut bytes = Box::new([ERASED; CHUNK_SIZE]);
        bytes[..part.len()].copy_from_slice(part);
        Chunk {
            bank: Bank::Dock,
            index,
            is_ram: false,
            bytes,
        }
    };
    Ok(bytes
        .chunks(CHUNK_SIZE)
        .zip(address / CHUNK_SIZE..)
        .map(chunk)
        .collect())
}
