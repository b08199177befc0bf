//! SNA snapshots, which name no model and hold none of the Timex hardware's state.

use super::{Snapshot, SnapshotError, SnapshotModel};
use crate::formats::reader::Reader;
use crate::machine::state::RAM_SIZE;
use crate::machine::{Registers, Rom};

const SIZE: usize = 27 + RAM_SIZE;
pub const SIZES: [usize; 3] = [SIZE, 131_103, 147_487];

pub fn read(bytes: &[u8]) -> Result<Snapshot, SnapshotError> {
    if bytes.len() != SIZE {
        return Err(SnapshotError::OtherMachine);
    }
    read_fields(Reader(bytes)).ok_or(SnapshotError::Lacks(
        "a stack in RAM, where its program counter should be",
    ))
}

fn read_fields(mut file: Reader) -> Option<Snapshot> {
    let i = file.u8()?;
    let [hl_2, de_2, bc_2, af_2, hl, de, bc, iy, ix] = file.words()?;
    let [interrupts, r] = file.array()?;
    let [af, sp] = file.words()?;
    let [mode, border] = file.array()?;
    let pc = Reader(file.0.get(usize::from(sp).checked_sub(Rom::HOME_SIZE)?..)?).u16()?;
    let is_enabled = interrupts & 0x04 != 0;

    let mut snapshot = Snapshot::new(SnapshotModel::Spectrum);
    let (main, alternates) = ([af, bc, de, hl], [af_2, bc_2, de_2, hl_2]);
    let pairs = [main, alternates, [ix, iy, sp.wrapping_add(2), pc]];
    snapshot.state.registers = Registers {
        i,
        r,
        iff1: is_enabled,
        iff2: is_enabled,
        interrupt_mode: mode.min(2),
        ..Registers::default().with_pairs(pairs)
    };
    snapshot.state.border_and_sound = border & 7;
    snapshot.state.ram = file.0.to_vec();
    Some(snapshot)
}
