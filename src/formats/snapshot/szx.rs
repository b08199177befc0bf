//! SZX snapshots. Ours include or name the ROM, and hold any cartridge and our own details in the creator block.

use super::{
    HALT, MAX_BLOCKS, PAGE_SIZE, Snapshot, SnapshotError, SnapshotModel, details, drive, named_rom,
    run_notes,
};
use crate::formats::compressed::{deflate, inflate};
use crate::formats::reader::{Reader, word_bytes};
use crate::machine::state::State;
use crate::machine::szx_block::{BlockKind, DeviceBlock};
use crate::machine::{AddOn, Bank, CHUNK_SIZE, CHUNKS, Chunk, Registers, Rom};

pub const SIGNATURE: &[u8] = b"ZXST";
const VERSION: [u8; 2] = [1, 4];
const MODELS: [(u8, SnapshotModel); 6] = [
    (0, SnapshotModel::Spectrum16k),
    (1, SnapshotModel::Spectrum),
    (15, SnapshotModel::Spectrum),
    (8, SnapshotModel::Tc2048),
    (9, SnapshotModel::Tc2068),
    (12, SnapshotModel::Ts2068),
];
/// The numbers of the pages at 4000, 8000 and C000.
const RAM_PAGES: [u8; 3] = [5, 2, 0];
const IS_PACKED: u16 = 1;
const IS_RAM: u16 = 2;
const IS_DOCK: u16 = 4;
/// Flags for an AY that is an add-on: a Fuller Box, or one at the ports of a 128K Spectrum.
const FULLER_AY: u8 = 1;
const ADDED_AY: u8 = 2;
const KEMPSTON: u8 = 0;
const AFTER_EI: u8 = 1;
const HALTED: u8 = 2;
const INTERRUPT_LENGTH: u8 = 32;
/// A creator block starts with a name of this size, and a version of four bytes.
const CREATOR_SIZE: usize = 32;
/// The starts of our creator blocks. Fuse would stop with a message at a block of a new kind.
const DETAILS: [u8; CREATOR_SIZE + 4] = creator(b"ts2068", 2);
const NAMED_ROM: [u8; CREATOR_SIZE + 4] = creator(b"ts2068 ROM", 1);
const RUN_NOTES: [u8; CREATOR_SIZE + 4] = creator(b"ts2068 run", 1);
const DRIVE: &[u8; 4] = b"TSD1";

/// `version` is that of the layout of the data that follows.
const fn creator(name: &[u8], version: u8) -> [u8; CREATOR_SIZE + 4] {
    let mut start = [0; CREATOR_SIZE + 4];
    start.split_at_mut(name.len()).0.copy_from_slice(name);
    start[CREATOR_SIZE] = version;
    start
}

pub fn read(bytes: &[u8]) -> Result<Snapshot, SnapshotError> {
    let mut file = Reader(bytes);
    let damaged =
        |part: &str, at: Reader| SnapshotError::Damaged(part.to_string(), bytes.len() - at.0.len());
    let [.., machine, _flags] = file
        .array::<8>()
        .ok_or_else(|| damaged("its header", file))?;
    let model = MODELS
        .iter()
        .find(|model| model.0 == machine)
        .ok_or(SnapshotError::OtherMachine)?;
    let mut snapshot = Snapshot::new(model.1);
    let (mut pages, mut has_registers) = ([None, None, None], false);
    let mut allowed = 0..MAX_BLOCKS;
    while !file.0.is_empty() {
        allowed.next().ok_or(SnapshotError::TooMany)?;
        let start = file;
        let (id, length) = file
            .array()
            .zip(file.u32())
            .ok_or_else(|| damaged("a block's header", start))?;
        let read = file
            .take(length as usize)
            .and_then(|body| read_block(&id, Reader(body), &mut snapshot, &mut pages));
        read.ok_or_else(|| damaged(&format!("its {} block", id.escape_ascii()), start))?;
        has_registers |= &id == b"Z80R";
    }
    if !has_registers {
        return Err(SnapshotError::Lacks("its registers"));
    }
    snapshot.set_ram(pages)?;

    // A halted CPU's PC is moved past its HALT, unless the file's emulator has already done so.
    let State {
        registers,
        ram,
        switched_chunks,
        ..
    } = &mut snapshot.state;
    let opcode = usize::from(registers.pc)
        .checked_sub(Rom::HOME_SIZE)
        .map(|at| ram[at]);
    if registers.halted && (opcode.is_none_or(|opcode| opcode == HALT) || *switched_chunks != 0) {
        registers.pc = registers.pc.wrapping_add(1);
    }
    Ok(snapshot)
}

fn read_block(
    id: &[u8; 4],
    mut body: Reader,
    snapshot: &mut Snapshot,
    pages: &mut [Option<Vec<u8>>; 3],
) -> Option<()> {
    let state = &mut snapshot.state;
    for kind in BlockKind::all() {
        let (device_id, start) = heading_of(kind);
        if device_id == *id
            && let Some(body) = body.0.strip_prefix(&start[..])
        {
            return read_device(kind, body, state);
        }
    }
    match id {
        b"Z80R" => read_cpu(body, state)?,
        b"SPCR" => {
            let [border, _, _, port] = body.array()?;
            state.border_and_sound = port & !7 | border & 7;
        }
        // The block has four bytes of flags, and then the joystick that the keyboard stands for.
        b"KEYB" if body.0.get(4) == Some(&KEMPSTON) => state.attach(AddOn::Kempston),
        b"SCLD" => [state.switched_chunks, state.control] = body.array()?,
        b"AY\0\0" => {
            let ([flags, selected], registers) = (body.array()?, body.array()?);
            if snapshot.model.is_2068() || flags & (FULLER_AY | ADDED_AY) != 0 {
                (state.ay_selected, state.ay_registers) = (selected, registers);
            }
        }
        b"RAMP" => {
            let (flags, number) = (body.u16()?, body.u8()?);
            if let Some(index) = RAM_PAGES.iter().position(|&page| page == number) {
                pages[index] = Some(memory(body, flags, PAGE_SIZE)?);
            }
        }
        b"DOCK" => {
            let (flags, index) = (body.u16()?, usize::from(body.u8()?));
            let bank = if flags & IS_DOCK == 0 {
                Bank::Exrom
            } else {
                Bank::Dock
            };
            if index >= CHUNKS {
                return None;
            }
            let bytes = memory(body, flags, CHUNK_SIZE)?.try_into().ok()?;
            state.cartridge.push(Chunk {
                bank,
                index,
                is_ram: flags & IS_RAM != 0,
                bytes,
            });
        }
        b"ROM\0" => {
            let (flags, size) = (body.u16()?, body.u32()? as usize);
            if [Rom::HOME_SIZE, Rom::SIZE, Rom::LONG_SIZE].contains(&size) {
                let mut image = memory(body, flags, size)?;
                image.resize(size.max(Rom::SIZE), 0xFF);
                snapshot.rom = Rom::of(&image);
            }
        }
        b"CRTR" => match body.array() {
            Some(DETAILS) if state.details.is_none() => {
                state.details = Some(details::read(body.0)?)
            }
            Some(NAMED_ROM) => snapshot.partial_rom = Some(named_rom::read(body.0)?),
            Some(RUN_NOTES) => snapshot.run = Some(run_notes::read(body)?),
            _ => {}
        },
        DRIVE if state.drive.is_none() => state.drive = Some(drive::read(body.0)?),
        _ => {}
    }
    Some(())
}

/// The id of a device's block, and the bytes that come before what the device writes.
fn heading_of(kind: BlockKind) -> ([u8; 4], Vec<u8>) {
    match kind.name.try_into() {
        Ok(id) if kind.is_standard => (id, Vec::new()),
        _ => (*b"CRTR", creator(kind.name, 1).into()),
    }
}

fn read_device(kind: BlockKind, body: &[u8], state: &mut State) -> Option<()> {
    if body.len() < kind.least_size {
        return None;
    }
    let block = DeviceBlock {
        kind,
        body: body.into(),
    };
    state.device_blocks.retain(|earlier| earlier.kind != kind);
    state.device_blocks.extend(block.normalized());
    Some(())
}

fn memory(body: Reader, flags: u16, size: usize) -> Option<Vec<u8>> {
    let bytes = if flags & IS_PACKED == 0 {
        body.0.to_vec()
    } else {
        inflate(body.0, size)?
    };
    (bytes.len() == size).then_some(bytes)
}

fn read_cpu(mut body: Reader, state: &mut State) -> Option<()> {
    let pairs = [body.words()?, body.words()?, body.words()?];
    let [i, r, iff1, iff2, mode] = body.array()?;
    state.time = body.u32()?;
    let [_interrupt_length, flags] = body.array().unwrap_or_default();
    state.is_after_ei = flags & AFTER_EI != 0;
    state.registers = Registers {
        memptr: body.u16().unwrap_or(0),
        i,
        r,
        iff1: iff1 != 0,
        iff2: iff2 != 0,
        interrupt_mode: mode.min(2),
        halted: flags & HALTED != 0,
        ..Registers::default().with_pairs(pairs)
    };
    Some(())
}

pub fn write(snapshot: &Snapshot) -> Vec<u8> {
    let state = &snapshot.state;
    let machine = MODELS
        .iter()
        .find(|model| model.1 == snapshot.model)
        .map_or(0, |model| model.0);
    let mut bytes = [SIGNATURE, &VERSION, &[machine, 0]].concat();
    let mut add = |id: &[u8; 4], parts: &[&[u8]]| {
        let body = parts.concat();
        bytes.extend([id, &(body.len() as u32).to_le_bytes(), &body[..]].concat());
    };

    if let Some(details) = &state.details {
        add(b"CRTR", &[&DETAILS, &details::write(details)]);
    }
    let registers = snapshot.stored_registers();
    let pairs = word_bytes(registers.pairs().as_flattened());
    let flags = (AFTER_EI * u8::from(state.is_after_ei)) | (HALTED * u8::from(registers.halted));
    let [iff1, iff2] = [registers.iff1, registers.iff2].map(u8::from);
    let modes = [
        registers.i,
        registers.r,
        iff1,
        iff2,
        registers.interrupt_mode,
    ];
    add(
        b"Z80R",
        &[
            &pairs,
            &modes,
            &state.time.to_le_bytes(),
            &[INTERRUPT_LENGTH, flags],
            &registers.memptr.to_le_bytes(),
        ],
    );
    add(
        b"SPCR",
        &[
            &[state.border_and_sound & 7, 0, 0, state.border_and_sound],
            &[0; 4],
        ],
    );
    let is_2068 = snapshot.model.is_2068();
    if snapshot.model.is_timex() {
        add(b"SCLD", &[&[state.switched_chunks, state.control]]);
    }
    if snapshot.has_ay() {
        let flags = if is_2068 { 0 } else { ADDED_AY };
        add(
            b"AY\0\0",
            &[&[flags, state.ay_selected], &state.ay_registers],
        );
    }
    for DeviceBlock { kind, body } in &state.device_blocks {
        let (id, start) = heading_of(*kind);
        add(&id, &[&start, body]);
    }
    if let Some(rom) = &snapshot.rom {
        let image = if is_2068 { rom.image() } else { rom.home() };
        add(
            b"ROM\0",
            &[
                &IS_PACKED.to_le_bytes(),
                &(image.len() as u32).to_le_bytes(),
                &deflate(image),
            ],
        );
    }
    for (page, number) in snapshot.pages().zip(RAM_PAGES) {
        add(
            b"RAMP",
            &[&IS_PACKED.to_le_bytes(), &[number], &deflate(page)],
        );
    }
    for chunk in &state.cartridge {
        let flags = IS_PACKED
            | (IS_RAM * u16::from(chunk.is_ram))
            | (IS_DOCK * u16::from(chunk.bank == Bank::Dock));
        add(
            b"DOCK",
            &[
                &flags.to_le_bytes(),
                &[chunk.index as u8],
                &deflate(&*chunk.bytes),
            ],
        );
    }
    if let Some(drive) = &state.drive {
        add(DRIVE, &[&drive::write(drive)]);
    }
    if let Some(rom) = &snapshot.partial_rom {
        add(b"CRTR", &[&NAMED_ROM, &named_rom::write(rom)]);
    }
    if let Some(notes) = &snapshot.run {
        add(b"CRTR", &[&RUN_NOTES, &run_notes::write(notes)]);
    }
    bytes
}
