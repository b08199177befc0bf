//! Showing an SCR file, on a machine that is halted for good.

use crate::formats::scr::Screen;

use crate::machine::state::{RAM_SIZE, State};
use crate::machine::{Registers, Rom};

const HALT: u8 = 0x76;
const WHITE: u8 = 7;
/// Any address that the display files leave free.
const IDLE_ADDRESS: u16 = 0x8001;

pub fn viewer_state(screen: &Screen) -> State {
    let mut ram = screen.video_ram.clone();
    ram.resize(RAM_SIZE, 0);
    ram[usize::from(IDLE_ADDRESS) - 1 - Rom::HOME_SIZE] = HALT;
    State {
        registers: Registers {
            pc: IDLE_ADDRESS,
            halted: true,
            ..Registers::default()
        },
        border_and_sound: WHITE,
        control: screen.mode.0,
        ram,
        ..State::default()
    }
}
