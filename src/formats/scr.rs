//! Screens as SCR files, whose size tells the video mode.

use super::snapshot::{HALT, Model, Snapshot};
use crate::machine::scld::{BITMAP_SIZE, DISPLAY_FILE_SIZE, Mode, SECOND_FILE};
use crate::machine::state::{RAM_SIZE, State};
use crate::machine::{Registers, Rom};

/// The bits of port FF that give the 512-column mode its colours.
const INK: u8 = 0x38;

pub const SIZES: [usize; 3] = [DISPLAY_FILE_SIZE, 2 * BITMAP_SIZE, 2 * BITMAP_SIZE + 1];
const HI_COLOUR: u8 = 2;
const HI_RES: u8 = 6;
const WHITE: u8 = 7;
/// Any address that the screens leave free.
const IDLE_ADDRESS: u16 = 0x8001;

/// A screen of one byte over and over could pass for text.
pub fn is_all_one_byte(bytes: &[u8]) -> bool {
    SIZES.contains(&bytes.len()) && bytes[..BITMAP_SIZE].iter().all(|&byte| byte == bytes[0])
}

/// Gives a halted machine that shows the screen. `bytes` must have one of the [`SIZES`].
pub fn read(bytes: &[u8]) -> Snapshot {
    let mut ram = vec![0; RAM_SIZE];
    let (bitmap, rest) = bytes.split_at(BITMAP_SIZE);
    let (second, place, control) = match rest.split_at_checked(BITMAP_SIZE) {
        None => (rest, BITMAP_SIZE, 0),
        Some((second, [])) => (second, SECOND_FILE, HI_COLOUR),
        Some((second, [control, ..])) => (second, SECOND_FILE, control & INK | HI_RES),
    };
    ram[..BITMAP_SIZE].copy_from_slice(bitmap);
    ram[place..][..second.len()].copy_from_slice(second);
    ram[usize::from(IDLE_ADDRESS) - 1 - Rom::HOME_SIZE] = HALT;
    let registers = Registers {
        pc: IDLE_ADDRESS,
        halted: true,
        ..Registers::default()
    };
    let state = State {
        registers,
        border_and_sound: WHITE,
        control,
        ram,
        ..State::default()
    };
    Snapshot {
        model: Model::Ts2068,
        state,
        rom: None,
    }
}

pub fn write(mode: Mode, video_ram: &[u8]) -> Vec<u8> {
    let first = &video_ram[mode.first_file()..];
    if !mode.uses_second_bitmap() {
        return first[..DISPLAY_FILE_SIZE].to_vec();
    }
    let mut bytes = [
        &first[..BITMAP_SIZE],
        &video_ram[SECOND_FILE..][..BITMAP_SIZE],
    ]
    .concat();
    bytes.extend(mode.is_hi_res().then_some(mode.0 & INK | HI_RES));
    bytes
}
