//! The hardware, each behaviour shown by a few instructions in a ROM of their own.

use super::picture::{BORDER_COLUMNS, BORDER_LINES, Rgb, WIDTH};
use super::*;
use crate::firmware::images::FIRMWARE;
use crate::machine::hooks::instant_tape;

const FIRST_PIXEL: TStates = Model::TS2068.first_pixel;
const LINE: TStates = Model::TS2068.line_t_states;
const HALT: u8 = 0x76;
const EXROM_FILL: u8 = 0xEE;
const BLACK: Rgb = [0, 0, 0];
const RED: Rgb = [0xC0, 0, 0];
const BRIGHT_BLUE: Rgb = [0, 0, 0xFF];
const BRIGHT_YELLOW: Rgb = [0xFF, 0xFF, 0];

fn machine_with(program: &[u8]) -> Machine {
    let mut image = [HALT; Rom::SIZE];
    image[..program.len()].copy_from_slice(program);
    image[Rom::HOME_SIZE..].fill(EXROM_FILL);
    Machine::new(&Rom::new(&image))
}

/// LD A,value; OUT (port),A
fn out(port: u8, value: u8) -> [u8; 4] {
    [0x3E, value, 0xD3, port]
}

/// The colour at a pixel, counted from the top left of the picture inside the border.
fn colour_at(machine: &Machine, x: isize, y: isize, flash_swapped: bool) -> Rgb {
    let (x, y) = (x + BORDER_COLUMNS as isize * 8, y + BORDER_LINES as isize);
    machine.picture().render(flash_swapped)[2 * y as usize * WIDTH + 2 * x as usize]
}

/// How long the instruction takes, if it starts at `now` with HL = `address`.
fn time_of(instruction: &[u8], address: u16, now: u32) -> u32 {
    let [low, high] = address.to_le_bytes();
    let mut machine = machine_with(&[&[0x21, low, high], instruction].concat());
    machine.cpu.step(&mut machine.board);
    machine.board.set_now(now);
    machine.cpu.step(&mut machine.board);
    machine.board.now() - now
}

#[test]
fn a_switched_chunk_shows_the_dock_or_the_exrom_and_hides_the_ram() {
    for (control, seen) in [(0x00, 0xFF), (0x80, EXROM_FILL)] {
        let mut machine = machine_with(&[out(0xFF, control), out(0xF4, 0x10)].concat());
        machine.poke(0x8000, 1);
        machine.run_frame(Keys::NONE);
        machine.poke(0x8000, 2);
        machine.poke(0xA000, 3);
        assert_eq!([machine.peek(0x8000), machine.peek(0xA000)], [seen, 3]);

        machine.board.poke_port(0xF4, 0);
        assert_eq!(machine.peek(0x8000), 1);
    }
}

#[test]
fn video_ram_is_contended_only_while_the_picture_is_fetched() {
    const LD_A_FROM_HL: [u8; 1] = [0x7E];
    // The read follows the 4 T-states of the opcode's fetch.
    let first = FIRST_PIXEL - 1 - 4;
    let waits = |address, start| -> Vec<u32> {
        (0..8)
            .map(|late| time_of(&LD_A_FROM_HL, address, start + late) - 7)
            .collect()
    };
    assert_eq!(waits(0x4000, first), [6, 5, 4, 3, 2, 1, 0, 0]);
    assert_eq!(waits(0x7FFF, first + 191 * LINE), [6, 5, 4, 3, 2, 1, 0, 0]);
    assert_eq!(waits(0x8000, first), [0; 8]);
    assert_eq!(waits(0x4000, first + 128), [0; 8]);
    assert_eq!(waits(0x4000, first + 192 * LINE), [0; 8]);
}

#[test]
fn the_sclds_own_ports_are_contended() {
    // The port's second T-state is 8 after the instruction's start.
    let start = FIRST_PIXEL - 1 - 8;
    assert_eq!(time_of(&[0xDB, 0xFE], 0, start), 11 + 6);
    assert_eq!(time_of(&[0xDB, 0xFC], 0, start), 11);
}

#[test]
fn bright_and_flash_colour_a_cell() {
    let mut machine = machine_with(&[]);
    machine.poke(0x4000, 0x80);
    machine.poke(0x5800, 0b11_110_001);
    machine.run_frame(Keys::NONE);
    let pair = |swapped| [0, 1].map(|x| colour_at(&machine, x, 0, swapped));
    assert_eq!(pair(false), [BRIGHT_BLUE, BRIGHT_YELLOW]);
    assert_eq!(pair(true), [BRIGHT_YELLOW, BRIGHT_BLUE]);
}

#[test]
fn flash_swaps_every_sixteen_frames() {
    let mut machine = machine_with(&[]);
    let changes: Vec<u64> = (1..=40)
        .filter(|_| {
            let before = picture::flash_swapped(machine.frames());
            machine.run_frame(Keys::NONE);
            picture::flash_swapped(machine.frames()) != before
        })
        .collect();
    assert_eq!(changes, [16, 32]);
}

#[test]
fn a_change_shows_only_where_the_beam_has_yet_to_come() {
    let paint_cell = |row: u8| [0x32, row * 32, 0x58]; // LD (attribute),A
    let program = [&out(0xFE, 0x12)[..], &paint_cell(0), &paint_cell(7)].concat();
    let mut machine = machine_with(&program);
    machine.board.set_now(FIRST_PIXEL + 20 * LINE);
    machine.run_frame(Keys::NONE);
    let colours = |x| [0, 56].map(|y| colour_at(&machine, x, y, false));
    assert_eq!(colours(-1), [BLACK, RED], "the border");
    assert_eq!(colours(0), [BLACK, RED], "the paper");
}

#[test]
fn there_is_one_interrupt_a_frame_unless_it_is_inhibited() {
    for (control, wanted) in [(0x00, 9), (0x40, 0)] {
        // LD HL,8000; IM 1; then EI; HALT for ever. The handler is INC (HL); RET.
        let mut program = out(0xFF, control).to_vec();
        program.extend([0x21, 0x00, 0x80, 0xED, 0x56, 0xFB, HALT, 0x18, 0xFC]);
        program.resize(0x38, 0);
        program.extend([0x34, 0xC9]);
        let mut machine = machine_with(&program);
        (0..10).for_each(|_| drop(machine.run_frame(Keys::NONE)));
        assert_eq!(machine.peek(0x8000), wanted);
    }
}

#[test]
fn the_keyboard_answers_on_the_selected_rows() {
    let read = |rows: u8, names: &str| {
        // LD A,rows; IN A,(FE); LD (8000),A
        let mut machine = machine_with(&[0x3E, rows, 0xDB, 0xFE, 0x32, 0x00, 0x80]);
        machine.run_frame(Keys::parse(names).unwrap());
        machine.peek(0x8000)
    };
    assert_eq!(read(0xFB, "R"), 0b10111);
    assert_eq!(read(0xFD, "R"), 0b11111);
    assert_eq!(read(0x7E, "CAPS+B"), 0b01110);
}

#[test]
fn a_clone_goes_the_same_way_as_its_original() {
    let mut random = fastrand::Rng::with_seed(2068);
    let mut original = Machine::new(&Rom::new(FIRMWARE));
    (0..60).for_each(|_| drop(original.run_frame(Keys::NONE)));
    let mut clone = original.clone();
    for _ in 0..200 {
        let keys = Keys::parse(random.choice(["P", "1", "ENTER", "CAPS"]).unwrap()).unwrap();
        original.run_frame(keys);
        clone.run_frame(keys);
        assert!(original.picture() == clone.picture() && original.sound() == clone.sound());
    }
    assert_eq!(original.cpu.registers(), clone.cpu.registers());
}

#[test]
fn instant_tape_acts_at_the_firmwares_own_addresses() {
    let routines = instant_tape::TIMEX;
    let constants = include_str!("../../assets/firmware/system.inc");
    for (name, address) in [
        ("X_SAVE", routines.save),
        ("X_LOAD", routines.load),
        ("X_TAPE_EXIT", routines.after_save),
        ("X_TAPE_EXIT", routines.after_load),
    ] {
        let definition = [name, "equ", &format!("${address:04X}")].map(str::to_string);
        let defines = |line: &str| line.split_whitespace().take(3).eq(&definition);
        assert!(constants.lines().any(defines), "{name}");
    }
}

#[test]
fn the_tape_stops_soon_after_a_loader_hands_over_to_a_wait_for_a_key() {
    // Counts 256 edges of EAR, and then polls the keys with no pause between.
    let loader = [
        0xDB, 0xFE, 0xA9, 0xE6, 0x40, 0x28, 0xF9, 0xA9, 0x4F, 0x10, 0xF5,
    ];
    let wait_for_a_key = [0xDB, 0xFE, 0x1F, 0x38, 0xFB];
    let start = [0x01, 0x00, 0x00]; // LD BC,0
    let mut machine = machine_with(&[&start[..], &loader, &wait_for_a_key].concat());
    *machine.deck_mut() = Deck::new(vec![tape::Segment::standard([0].into())]);
    while usize::from(machine.pc()) < start.len() + loader.len() {
        machine.run_frame(Keys::NONE);
        assert!(machine.frames() < 60, "the tape did not start");
    }
    assert!(machine.deck().is_playing);

    (0..8).for_each(|_| drop(machine.run_frame(Keys::NONE)));
    let position = machine.deck().position;
    (0..60).for_each(|_| drop(machine.run_frame(Keys::NONE)));
    assert_eq!(machine.deck().position, position);
}
