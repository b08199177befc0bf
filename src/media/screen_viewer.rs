//! Showing an SCR file, on a machine that is halted for good.

use crate::formats::scr::ScreenFile;

use crate::firmware::images;
use crate::machine::picture::{Picture, Rgb};
use crate::machine::state::{RAM_SIZE, State};
use crate::machine::{Machine, Registers, Rom};

const HALT: u8 = 0x76;
const WHITE: u8 = 7;
/// Any address that the display files leave free.
const IDLE_ADDRESS: u16 = 0x8001;

pub fn viewer_state(screen: &ScreenFile) -> State {
    let mut ram = screen.video_ram.clone();
    ram.resize(RAM_SIZE, 0);
    ram[usize::from(IDLE_ADDRESS) - 1 - Rom::HOME_SIZE] = HALT;
    let mut state = State {
        registers: Registers {
            pc: IDLE_ADDRESS,
            halted: true,
            ..Registers::default()
        },
        border_and_sound: WHITE,
        control: screen.mode.0,
        ram,
        ..State::default()
    };
    if let Some(colours) = screen.palette {
        state.turn_palette_on(colours);
    }
    state
}

pub fn picture_of(screen: &ScreenFile, border_and_sound: Option<u8>) -> Vec<Rgb> {
    still_of(screen, border_and_sound).render(false)
}

/// `border_and_sound` is the value of port FE. With none, the border is white.
pub fn still_of(screen: &ScreenFile, border_and_sound: Option<u8>) -> Picture {
    let mut still = viewer_state(screen);
    still.border_and_sound = border_and_sound.unwrap_or(still.border_and_sound);
    let mut machine = Machine::new(&Rom::new(images::FIRMWARE));
    machine.restore(&still);
    machine.still_picture()
}
