//! Z80 snapshots, versions 1 to 3.

use super::{MAX_BLOCKS, PAGE_SIZE, Snapshot, SnapshotError, SnapshotModel};
use crate::dialect::Dialect;
use crate::digest;
use crate::formats::reader::{Reader, word_bytes};
use crate::formats::tape::unpadded_length;
use crate::machine::Rom;
use crate::machine::state::RAM_SIZE;
use crate::machine::{AddOn, Registers};

pub const NO_CARTRIDGE: &str = "a Z80 snapshot cannot hold the cartridge, and an SZX can";
pub const LEVEL_DATA: &str =
    "its level data (SLT) is not used, so the game may stop at a new level";

const HEADER_SIZE: usize = 30;
const VERSION_2_EXTRA: u16 = 23;
const VERSION_3_EXTRA: u16 = 54;
const IS_PACKED: u8 = 0x20;
const VERSION_1_END: [u8; 4] = [0, RUN, RUN, 0];
const RUN: u8 = 0xED;
const MIN_RUN: usize = 5;
const NOT_PACKED: u16 = 0xFFFF;
const USES_AY: u8 = 0x04;
/// The flag that makes a 48K Spectrum a 16K one.
const IS_MODIFIED: u8 = 0x80;
/// The top bits of the interrupt mode's byte name a joystick.
const JOYSTICK: u8 = 0xC0;
const KEMPSTON: u8 = 0x40;
/// Version 3 has 20 bytes here for the keys of a joystick that the user defines. Our files have no such
/// joystick, and use the room for this mark and the hash of their ROM.
const JOYSTICK_KEYS: usize = 63;
const ROM_MARK: &[u8] = b"ts2068";
/// What follows the last page in an SLT file.
const LEVELS_MARK: &[u8] = b"\0\0\0SLT";
/// The numbers of the pages at 4000, 8000 and C000.
const RAM_PAGES: [u8; 3] = [8, 4, 5];

const MODELS: [(u8, SnapshotModel); 4] = [
    (0, SnapshotModel::Spectrum),
    (14, SnapshotModel::Tc2048),
    (15, SnapshotModel::Tc2068),
    (128, SnapshotModel::Ts2068),
];

/// The format has no signature, so it is recognised by the lengths in its header, or by its end mark.
pub fn is_z80(bytes: &[u8]) -> bool {
    match *bytes {
        _ if bytes.len() < HEADER_SIZE + 2 => false,
        [_, _, _, _, _, _, 0, 0, ..] => matches!(bytes[HEADER_SIZE..], [23 | 54 | 55, 0, ..]),
        _ if bytes[12] & IS_PACKED != 0 && bytes[12] != 0xFF => bytes.ends_with(&VERSION_1_END),
        _ => bytes.len() == HEADER_SIZE + RAM_SIZE,
    }
}

pub fn read(bytes: &[u8]) -> Result<Snapshot, SnapshotError> {
    let mut file = Reader(bytes);
    let mut snapshot = Snapshot::new(SnapshotModel::Spectrum);
    let damaged = |part: &str, file: Reader| {
        SnapshotError::Damaged(part.to_string(), bytes.len() - file.0.len())
    };
    let is_packed =
        read_header(&mut file, &mut snapshot).ok_or_else(|| damaged("its header", file))?;
    if snapshot.state.registers.pc != 0 {
        let ram = if is_packed {
            unpack(file.0.strip_suffix(&VERSION_1_END).unwrap_or(file.0))
        } else {
            file.0.to_vec()
        };
        snapshot.state.ram = Some(ram)
            .filter(|ram| ram.len() == RAM_SIZE)
            .ok_or_else(|| damaged("its memory", file))?;
        return Ok(snapshot);
    }
    read_extra(&mut file, &mut snapshot).ok_or_else(|| damaged("its header", file))??;

    let keys = bytes[..bytes.len() - file.0.len()].get(JOYSTICK_KEYS..);
    snapshot.rom_hash = keys.and_then(|keys| Reader(keys.strip_prefix(ROM_MARK)?).u64());

    let mut pages: Vec<(u8, Vec<u8>)> = Vec::new();
    let padding = bytes.len() - unpadded_length(bytes);
    while file.0.len() > padding {
        if file.0.starts_with(LEVELS_MARK) {
            snapshot.has_level_data = true;
            break;
        }
        if pages.len() == MAX_BLOCKS {
            return Err(SnapshotError::TooMany);
        }
        let start = file;
        pages.push(read_page(&mut file).ok_or_else(|| damaged("a page of memory", start))?);
    }
    let page = |number: u8| {
        pages
            .iter()
            .find(|page| page.0 == number)
            .map(|page| page.1.clone())
    };

    snapshot.set_ram(RAM_PAGES.map(page))?;
    Ok(snapshot)
}

/// Reads the header that all versions share. Returns whether a version 1 file's memory is packed.
fn read_header(file: &mut Reader, snapshot: &mut Snapshot) -> Option<bool> {
    let [af, bc, hl, pc, sp] = file.words()?;
    let [i, r, flags] = file.array()?;
    let [de, bc_2, de_2, hl_2, af_2, iy, ix] = file.words()?;
    let [iff1, iff2, mode] = file.array()?;
    let flags = if flags == 0xFF { 1 } else { flags };
    let main = [af.swap_bytes(), bc, de, hl];
    let alternates = [af_2.swap_bytes(), bc_2, de_2, hl_2];
    snapshot.state.registers = Registers {
        i,
        r: r & 0x7F | flags << 7,
        iff1: iff1 != 0,
        iff2: iff2 != 0,
        interrupt_mode: (mode & 3).min(2),
        ..Registers::default().with_pairs([main, alternates, [ix, iy, sp, pc]])
    };
    snapshot.state.border_and_sound = flags >> 1 & 7;
    if mode & JOYSTICK == KEMPSTON {
        snapshot.state.attach(AddOn::Kempston);
    }
    Some(flags & IS_PACKED != 0)
}

fn read_extra(file: &mut Reader, snapshot: &mut Snapshot) -> Option<Result<(), SnapshotError>> {
    let length = file.u16()?;
    let mut extra = Reader(file.take(length.into())?);
    let state = &mut snapshot.state;
    state.registers.pc = extra.u16()?;
    let [hardware, chunks, control, options, ay_selected] = extra.array()?;
    let is_spectrum_with_extras = hardware == 1 || hardware == 3 && length > VERSION_2_EXTRA;
    let known = MODELS
        .iter()
        .find(|model| model.0 == hardware || is_spectrum_with_extras);
    let Some(&(_, model)) = known else {
        return Some(Err(SnapshotError::OtherMachine));
    };
    let is_16k = model == SnapshotModel::Spectrum && options & IS_MODIFIED != 0;
    snapshot.model = if is_16k {
        SnapshotModel::Spectrum16k
    } else {
        model
    };
    if model.is_timex() {
        (state.switched_chunks, state.control) = (chunks, control);
    }
    let ay_registers = extra.array()?;
    // Emulators leave old values in these fields when the machine has no AY.
    if model.is_2068() || options & USES_AY != 0 {
        (state.ay_selected, state.ay_registers) = (ay_selected, ay_registers);
    }
    if let (Some(left), Some(quarter)) = (extra.u16(), extra.u8()) {
        let end = ((u32::from(quarter) + 1) % 4 + 1) * (model.frame() / 4);
        state.time = end.saturating_sub(u32::from(left) + 1);
    }
    Some(Ok(()))
}

fn read_page(file: &mut Reader) -> Option<(u8, Vec<u8>)> {
    let (length, number) = (file.u16()?, file.u8()?);
    let page = match length {
        NOT_PACKED => file.take(PAGE_SIZE)?.to_vec(),
        _ => unpack(file.take(length.into())?),
    };
    (page.len() == PAGE_SIZE).then_some((number, page))
}

fn unpack(mut packed: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    while bytes.len() <= RAM_SIZE {
        let (byte, count);
        (byte, count, packed) = match packed {
            [RUN, RUN, count, byte, rest @ ..] => (*byte, *count, rest),
            [byte, rest @ ..] => (*byte, 1, rest),
            [] => break,
        };
        bytes.extend(std::iter::repeat_n(byte, count.into()));
    }
    bytes
}

fn pack(mut bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    while let [first, ..] = *bytes {
        let run = bytes
            .iter()
            .take(u8::MAX.into())
            .take_while(|&&byte| byte == first)
            .count();
        let taken = if run >= MIN_RUN || first == RUN && run > 1 {
            packed.extend([RUN, RUN, run as u8, first]);
            run
        } else {
            // The byte after a lone ED must not start a run.
            let count = if first == RUN { bytes.len().min(2) } else { 1 };
            packed.extend(&bytes[..count]);
            count
        };
        bytes = &bytes[taken..];
    }
    packed
}

/// A Spectrum's ROM never uses the EXROM, so that is no part of its hash.
fn hash_of(rom: &Rom) -> u64 {
    if Dialect::is_spectrum_rom(rom.home()) {
        digest::short([rom.home()])
    } else {
        digest::short([rom.image()])
    }
}

/// Writes version 3, which has no room for the ROM or a cartridge.
pub fn write(snapshot: &Snapshot) -> Vec<u8> {
    let state = &snapshot.state;
    let registers = snapshot.stored_registers();
    let [[af, bc, de, hl], [af_2, bc_2, de_2, hl_2], [ix, iy, sp, pc]] = registers.pairs();
    let Registers {
        i, r, iff1, iff2, ..
    } = registers;
    let hardware = MODELS
        .iter()
        .find(|model| model.1 == snapshot.model)
        .map_or(0, |model| model.0);
    let quarter = snapshot.model.frame() / 4;
    let time = state.time % snapshot.model.frame();
    let joystick = KEMPSTON * u8::from(state.has(AddOn::Kempston));
    let mut bytes = [
        word_bytes(&[af.swap_bytes(), bc, hl, 0, sp]),
        vec![i, r & 0x7F, r >> 7 | (state.border_and_sound & 7) << 1],
        word_bytes(&[de, bc_2, de_2, hl_2, af_2.swap_bytes(), iy, ix]),
        vec![
            iff1.into(),
            iff2.into(),
            registers.interrupt_mode | joystick,
        ],
        word_bytes(&[VERSION_3_EXTRA, pc]),
        vec![
            hardware,
            state.switched_chunks,
            state.control,
            (USES_AY * u8::from(snapshot.has_ay()))
                | (IS_MODIFIED * u8::from(snapshot.model == SnapshotModel::Spectrum16k)),
            state.ay_selected,
        ],
        state.ay_registers.to_vec(),
        word_bytes(&[(quarter - 1 - time % quarter) as u16]),
        // The quarter of the frame; then no interfaces paged in, and ROM in the first two chunks.
        vec![((time / quarter + 3) % 4) as u8, 0, 0, 0, 0xFF, 0xFF],
    ]
    .concat();
    // With a cartridge in, the ROM may not be what was running.
    let hash = snapshot.rom.as_ref().map(hash_of);
    if let Some(hash) = hash.or(snapshot.rom_hash)
        && state.cartridge.is_empty()
    {
        bytes.extend([ROM_MARK, &hash.to_le_bytes()].concat());
    }
    bytes.resize(HEADER_SIZE + 2 + usize::from(VERSION_3_EXTRA), 0);

    for (page, number) in snapshot.pages().zip(RAM_PAGES) {
        let packed = pack(page);
        let (length, content) = if packed.len() < PAGE_SIZE {
            (packed.len() as u16, &packed[..])
        } else {
            (NOT_PACKED, page)
        };
        bytes.extend([&word_bytes(&[length]), &[number][..], content].concat());
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_loses_nothing() {
        let mut random = fastrand::Rng::with_seed(80);
        for _ in 0..2000 {
            let mut run = |_| {
                vec![random.choice([0, 1, RUN]).unwrap(); random.choice([1, 1, 2, 5, 300]).unwrap()]
            };
            let bytes: Vec<u8> = (0..8).flat_map(&mut run).collect();
            assert_eq!(unpack(&pack(&bytes)), bytes);
        }
    }
}
