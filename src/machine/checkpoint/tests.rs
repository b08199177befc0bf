//! A machine made from a checkpoint goes on exactly, and checkpoints are small.

use crate::machine::tape::Segment;
use crate::machine::*;

/// Uses every device, over and over, with values that depend on what the devices return.
#[rustfmt::skip]
const BUSY_LOOP: &[u8] = &[
    0x21, 0x00, 0x40,       // LD HL,4000
    0xDB, 0xFE,             // loop: IN A,(FE)    the keys and the tape
    0x83, 0x5F,             // ADD A,E; LD E,A
    0xDB, 0xFB,             // IN A,(FB)          the printer
    0x83, 0x5F,             // ADD A,E; LD E,A
    0xE6, 0x80, 0xD3, 0xFB, // AND 80; OUT (FB),A
    0x7D, 0xD3, 0xF5,       // LD A,L; OUT (F5),A the AY
    0x7B, 0xD3, 0xF6,       // LD A,E; OUT (F6),A
    0xD3, 0xFE,             // OUT (FE),A         the border, the beeper and MIC
    0xE6, 0xF0, 0xD3, 0xF4, // AND F0; OUT (F4),A the upper four chunks
    0x7B, 0x32, 0x00, 0x80, // LD A,E; LD (8000),A
    0xE6, 0x87, 0xD3, 0xFF, // AND 87; OUT (FF),A the video mode and the bank
    0x73, 0x19,             // LD (HL),E; ADD HL,DE
    0xCB, 0xBC, 0xCB, 0xF4, // RES 7,H; SET 6,H
    0x14,                   // INC D
    0x06, 0x14, 0x10, 0xFE, // LD B,20; DJNZ $
    0xC3, 0x03, 0x00,       // JP loop
];

fn machine_with(program: &[u8]) -> Machine {
    let mut image = [0; Rom::SIZE];
    image[..program.len()].copy_from_slice(program);
    Machine::new(&Rom::new(&image))
}

fn busy_machine() -> Machine {
    let mut machine = machine_with(BUSY_LOOP);
    machine.attach(AddOn::Printer, true);
    machine.insert_cartridge(&[Chunk {
        bank: Bank::Dock,
        index: 4,
        is_ram: true,
        bytes: Box::new([7; CHUNK_SIZE]),
    }]);
    *machine.deck_mut() = Deck::new(vec![Segment::standard([0; 19].into())]);
    machine.deck_mut().set_motor(Motor::Playing);
    machine
}

/// Runs both machines, checks that they agree in every frame, and returns the events.
fn assert_same_future(original: &mut Machine, restored: &mut Machine, frames: u32) -> Vec<Event> {
    let mut all_events = Vec::new();
    for frame in 0..frames {
        let events = original.run_frame(Keys::BREAK);
        assert!(restored.run_frame(Keys::BREAK) == events, "events, {frame}");
        assert!(restored.picture() == original.picture(), "picture, {frame}");
        assert!(restored.sound() == original.sound(), "sound, {frame}");
        let summary = |machine: &Machine| {
            let (state, _) = machine.state();
            let clocks = (machine.time(), machine.deck().position);
            (state.registers, clocks, state.ram, state.cartridge)
        };
        assert!(summary(restored) == summary(original), "state, {frame}");
        all_events.extend(events.events);
    }
    all_events
}

#[test]
fn a_checkpoint_between_frames_keeps_a_row_being_printed() {
    let mut original = busy_machine();
    let first = original.checkpoint(None);
    (0..7).for_each(|_| drop(original.run_frame(Keys::BREAK)));
    assert!(original.is_printing());

    let mut restored = original.checkpoint(Some(&first)).machine();
    assert!(*restored.picture() == original.still_picture());
    let events = assert_same_future(&mut original, &mut restored, 10);
    assert!(matches!(events[..], [Event::Printed(_), ..]));
}

#[test]
fn a_checkpoint_keeps_a_recording_that_is_under_way() {
    // 1,000 pulses of a pilot tone, and then short ones for ever.
    #[rustfmt::skip]
    let mut original = machine_with(&[
        0x11, 0xE8, 0x03,       // LD DE,1000
        0x06, 0xA0, 0x10, 0xFE, // tone: LD B,160; DJNZ $
        0x7C, 0xEE, 0x08, 0x67, // LD A,H; XOR 8; LD H,A
        0xD3, 0xFE,             // OUT (FE),A
        0x1B, 0x7A, 0xB3,       // DEC DE; LD A,D; OR E
        0x20, 0xF1,             // JR NZ,tone
        0x06, 0x38, 0x1C,       // LD B,56; INC E
        0x18, 0xEE,             // JR tone+2
    ]);
    (0..45).for_each(|_| drop(original.run_frame(Keys::NONE)));
    assert!(original.is_saving_pulses());
    let mut restored = original.checkpoint(None).machine();

    // A halted CPU leaves MIC silent, which ends the recording.
    for machine in [&mut original, &mut restored] {
        machine.cpu.set_registers(&Registers {
            halted: true,
            ..Registers::default()
        });
    }
    let events = assert_same_future(&mut original, &mut restored, 6);
    assert!(matches!(&events[..], [Event::Recorded(pulses)] if pulses.len() > 1000));
}

#[test]
fn a_checkpoint_in_the_middle_of_a_frame_finishes_that_frame_exactly() {
    let mut original = busy_machine();
    let mut last = original.checkpoint(None);
    for time in (0..Model::TS2068.frame_t_states - 50).step_by(1777) {
        // The checkpoint is taken inside the callback, as a debugger takes it.
        original.run_frame_with(Watch::Everything, |machine| {
            if machine.time_in_frame() < time {
                return Some(Keys::BREAK);
            }
            last = machine.checkpoint(Some(&last));
            None
        });
        let mut restored = last.machine();
        assert!(restored.is_mid_frame());
        // The original has yet to report any row that it finished before the checkpoint.
        let [whole, rest] = [&mut original, &mut restored].map(|side| side.run_frame(Keys::BREAK));
        assert!(whole.events.ends_with(&rest.events) && whole.hooks == rest.hooks);
        assert!(restored.picture() == original.picture(), "picture, {time}");
        assert!(restored.sound() == original.sound(), "sound, {time}");
        assert_same_future(&mut original, &mut restored, 2);
    }
}

#[test]
fn a_checkpoint_does_not_report_again_what_happened_before_it() {
    let mut original = machine_with(&[]);
    original.write_port(0xF4, 1);
    original.write_port(0xFF, 0x80);
    original.cpu.set_registers(&Registers {
        pc: hooks::instant_tape::TIMEX.save,
        ..Registers::default()
    });
    original.run_instruction(Keys::NONE);
    let mut restored = original.checkpoint(None).machine();
    assert!(matches!(original.take_events()[..], [Event::Saved(_)]));
    assert_eq!(restored.take_events(), []);
}

#[test]
fn a_checkpoint_owns_little_more_than_the_pages_that_changed() {
    let mut machine = machine_with(&[0x76]); // HALT
    let first = machine.checkpoint(None);
    let whole = first.unshared_size();
    assert!(whole > 3 * 0x10000);

    machine.run_frame(Keys::NONE);
    machine.board.poke_port(0xF4, 0xF0);
    let unchanged = machine.checkpoint(Some(&first));
    let fixed = unchanged.unshared_size();
    // This is the CPU and the registers of every device, of which ULAplus has 64.
    assert!(fixed < 1280, "{fixed}");

    machine.poke(0x4000, 1);
    machine.poke(0x7FFF, 1);
    let changed = machine.checkpoint(Some(&unchanged));
    assert!((2048..2048 + 256).contains(&(changed.unshared_size() - fixed)));

    drop((first, unchanged));
    assert_eq!(changed.unshared_size(), whole);
    assert_eq!(changed.machine().peek_bytes(0x7FFF..0x8001), [1, 0xFF]);
}

#[test]
fn a_mid_frame_checkpoint_keeps_only_the_lines_that_changed_behind_the_beam() {
    let mut machine = machine_with(&[0x76]); // HALT
    let first = machine.checkpoint(None);
    machine.run_frame_with(Watch::Everything, |machine| {
        (machine.time_in_frame() < 50_000).then_some(Keys::NONE)
    });
    machine.poke(0x5800, 0x38);
    let size = machine.checkpoint(Some(&first)).unshared_size();
    assert!(size < 4096, "{size}");
}
