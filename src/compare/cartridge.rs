//! What the two machines must share for a cartridge to run alike on both.

use std::ops::Range;

use super::side::{Side, banner_offsets};
use crate::firmware::{font, images};
use crate::machine::scld::DISPLAY_FILE_SIZE;
use crate::machine::{Bank, Chunk};

const GRAPHICS_SIZE: usize = 21 * 8;
/// Offsets in RAM.
const STACK_AND_RESIDENT: Range<usize> = 0x2000..0x2840;

/// The address in the header of an LROS, or of an AROS of machine code that starts itself.
pub fn entry(chunks: &[Chunk]) -> Option<u16> {
    let header = |index: usize| {
        let is_wanted = |chunk: &&Chunk| chunk.bank == Bank::Dock && chunk.index == index;
        chunks.iter().find(is_wanted).map(|chunk| &chunk.bytes[..])
    };
    match (header(0), header(4)) {
        (Some(&[_, 1, low, high, ..]), _) | (_, Some(&[2, 2, low, high, _, 1, ..])) => {
            Some(u16::from_le_bytes([low, high]))
        }
        _ => None,
    }
}

/// Machine code starts with the banner still on the screen, and may leave it there.
pub fn share_banner(genuine: &Side, ours: &mut Side) {
    share_ram(genuine, ours, banner_offsets());
}

/// A wild run leaves stray bytes on the screen and in the registers.
pub fn share_wild_run(genuine: &Side, ours: &mut Side) {
    share_ram(genuine, ours, 0..DISPLAY_FILE_SIZE);
    ours.edit_state(|state| state.registers = genuine.machine().state().0.registers);
}

/// A game may read the stack and the resident routines as random data, just as it may read the ROM.
fn share_ram(genuine: &Side, ours: &mut Side, offsets: impl Iterator<Item = usize>) {
    let (_, theirs) = genuine.machine().video();
    let lent = ours.borrows_rom_data().then_some(STACK_AND_RESIDENT);
    let offsets = offsets.chain(lent.into_iter().flatten());
    ours.edit_state(|state| offsets.for_each(|offset| state.ram[offset] = theirs[offset]));
}

/// The user-defined graphics start as copies of the font's letters, and a wild run goes through
/// them as code. So our side needs those of our own font.
pub fn restore_own_graphics(ours: &mut Side) {
    let letters = &font::in_rom(images::FIRMWARE)[usize::from(b'A' - b' ') * 8..];
    ours.edit_state(|state| {
        let start = state.ram.len() - GRAPHICS_SIZE;
        state.ram[start..].copy_from_slice(&letters[..GRAPHICS_SIZE]);
    });
}
