//! Holds skipped passes, and the motor's rare trials, to the slow path, on seeded random loops.

use fastrand::Rng;

use crate::machine::fast_path_tests::{assert_same, machine_of, registers, seeds, trap_frame};
use crate::machine::hooks::loader_detection::{FRAMES_PER_CHECK, stop_tape_unless_loading};
use crate::machine::tape::{Pulse, Segment};
use crate::machine::*;

const IN_FE: [u8; 2] = [0xDB, 0xFE];
const JR: u8 = 0x18;

/// Loops as loaders have them, each up to the displacement of its jump back.
const EDGE_LOOPS: [&[u8]; 5] = [
    // INC B; RET Z; LD A,7F; IN A,(FE); RRA; XOR C; AND 20; JR Z
    &[
        0x04, 0xC8, 0x3E, 0x7F, 0xDB, 0xFE, 0x1F, 0xA9, 0xE6, 0x20, 0x28,
    ],
    // DEC H; RET Z; IN A,(FE); XOR C; AND 40; JR Z
    &[0x25, 0xC8, 0xDB, 0xFE, 0xA9, 0xE6, 0x40, 0x28],
    // LD A,FF; IN A,(FE); XOR C; BIT 6,A; RET NZ; DJNZ
    &[0x3E, 0xFF, 0xDB, 0xFE, 0xA9, 0xCB, 0x77, 0xC0, 0x10],
    // INC E; JR NZ,+1; RET; LD A,7F; IN A,(FE); XOR C; AND 40; JR Z
    &[
        0x1C, 0x20, 0x01, 0xC9, 0x3E, 0x7F, 0xDB, 0xFE, 0xA9, 0xE6, 0x40, 0x28,
    ],
    // With no counter: XOR A; IN A,(FE); XOR C; AND 40; JR Z
    &[0xAF, 0xDB, 0xFE, 0xA9, 0xE6, 0x40, 0x28],
];

/// Ways to count a pass, and then perhaps to overwrite some of the count's flags.
const COUNTS: [&[u8]; 7] = [
    &[0x04, 0xC8],             // INC B; RET Z
    &[0x1D, 0xC8],             // DEC E; RET Z
    &[0x04, 0xC8, 0x2F],       // INC B; RET Z; CPL
    &[0x1D, 0xC8, 0x0F],       // DEC E; RET Z; RRCA
    &[0x04, 0xC8, 0xCB, 0x7F], // INC B; RET Z; BIT 7,A
    &[0xB7, 0x04, 0xC8],       // OR A; INC B; RET Z
    &[0x10, 0x01, 0xC9],       // DJNZ +1; RET
];

/// Instructions that a waiting loop may have, and some that must keep it from being skipped.
const EXTRAS: [&[u8]; 22] = [
    &[0x00],                   // NOP
    &[0x17],                   // RLA
    &[0x37],                   // SCF
    &[0x27],                   // DAA
    &[0x08],                   // EX AF,AF'
    &[0xD9, 0xD9],             // EXX twice
    &[0xF5, 0xF1],             // PUSH AF; POP AF
    &[0xA8],                   // XOR B
    &[0x8A],                   // ADC A,D
    &[0x14],                   // INC D
    &[0x7E],                   // LD A,(HL)
    &[0x77],                   // LD (HL),A
    &[0x34],                   // INC (HL)
    &[0x34, 0x35],             // INC (HL); DEC (HL)
    &[0xF8],                   // RET M
    &[0xE8],                   // RET PE
    &[0xED, 0x5F, 0xE6, 0x40], // LD A,R; AND 40
    &[0xED, 0x78],             // IN A,(C)
    &[0xDB, 0xFE],             // IN A,(FE)
    &[0xDB, 0xFB],             // IN A,(FB), the printer
    &[0xD3, 0xFE],             // OUT (FE),A
    &[0xFD, 0xCB, 0x01, 0x6E], // BIT 5,(IY+1)
];

fn extras(random: &mut Rng, most: usize) -> Vec<u8> {
    let count = random.usize(..=most);
    (0..count)
        .flat_map(|_| random.choice(EXTRAS).unwrap())
        .copied()
        .collect()
}

/// Adds the displacement by which the jump that ends `code` goes to its start.
fn closed(mut code: Vec<u8>) -> Vec<u8> {
    code.push((code.len() as u8 + 1).wrapping_neg());
    code
}

fn put(machine: &mut Machine, start: u16, code: &[u8]) {
    (start..)
        .zip(code)
        .for_each(|(address, &byte)| machine.poke(address, byte));
}

/// A machine that calls the routine `wait` over and over, and keeps and shows what it leaves.
fn waiting_machine(model: &'static Model, random: &mut Rng, wait: &[u8]) -> (Machine, u16) {
    let mut machine = machine_of(model, random);
    let start: u16 = random.choice([0x7000, 0x7FF8, 0xC000, 0xC000]).unwrap();
    let ([low, high], count) = (start.to_le_bytes(), random.u8(..));
    #[rustfmt::skip]
    let main = closed(vec![
        0xCD, low, high,                    // CALL wait
        0xF5, 0xDD, 0x70, 0x00,             // PUSH AF; LD (IX+0),B
        0xDD, 0x73, 0x01, 0xD1,             // LD (IX+1),E; POP DE
        0xDD, 0x73, 0x02, 0xED, 0x5F,       // LD (IX+2),E; LD A,R
        0xDD, 0x77, 0x03, 0xDD, 0x2C,       // LD (IX+3),A; INC IXL
        0x79, 0x2F, 0x4F, 0xD3, 0xFE,       // LD A,C; CPL; LD C,A; OUT (FE),A
        0x06, count, JR,                    // LD B,count
    ]);
    put(&mut machine, 0xD000, &main);
    put(&mut machine, start, &[wait, &[0xC9]].concat());
    machine.attach(AddOn::Printer, true);
    machine.write_port(0xFF, 0);
    machine.cpu.set_registers(&Registers {
        pc: 0xD000,
        sp: random.choice([0x6200, 0xF000, 0x5000]).unwrap(),
        hl: random.choice([0x4100, 0x6400, 0x9000]).unwrap(),
        ix: 0xE000,
        iff1: false,
        i: random.choice([0, 0, 0, 0x40]).unwrap(),
        ..registers(random)
    });
    (machine, start)
}

fn play_noise(machine: &mut Machine, random: &mut Rng) {
    let longest = random.choice([900, 2500, 30_000]).unwrap();
    let pulse = |index: u32| Pulse {
        length: random.u32(..longest),
        is_high: index.is_multiple_of(2),
    };
    let pulses: Vec<Pulse> = (0..600_000 / longest).map(pulse).collect();
    let segment = |pulses: &[Pulse]| Segment::Recorded {
        pulses: pulses.into(),
        block: None,
    };
    *machine.deck_mut() = Deck::new(pulses.chunks(37).map(segment).collect());
    let motor = random.choice([Motor::Playing, Motor::Automatic]).unwrap();
    machine.deck_mut().set_motor(motor);
}

/// Runs both ways, at times with traps in the loop. Tells whether a waiting loop was found.
fn compare(mut fast: Machine, start: u16, random: &mut Rng, seed: u64) -> bool {
    let mut slow = fast.clone();
    let traps = match random.u8(..12) {
        0 => Traps {
            addresses: vec![start],
            ..Traps::default()
        },
        1 => Traps {
            accesses: vec![AccessTrap::Port(0xFE)],
            ..Traps::default()
        },
        2 => Traps {
            accesses: vec![AccessTrap::Read(fast.registers().hl, fast.registers().hl)],
            ..Traps::default()
        },
        _ => Traps::default(),
    };
    // What has been learnt of the loop must not outlast a new trap, or a change to its code.
    let (first_trapped, patched) = (random.u32(..4), random.u32(1..24));
    for frame in 0..6 {
        let none = Traps::default();
        let traps = if frame < first_trapped { &none } else { &traps };
        if frame == patched {
            let (address, byte) = (start + random.u16(..8), random.u8(..));
            fast.poke(address, byte);
            slow.poke(address, byte);
        }
        let keys = random
            .choice([Keys::NONE, Keys::NONE, Keys::BREAK])
            .unwrap();
        let case = &format!("seed {seed}, frame {frame}");
        assert!(
            trap_frame(&mut fast, Watch::Nothing, traps, keys)
                == trap_frame(&mut slow, Watch::Everything, traps, keys),
            "traps, {case}"
        );
        assert_same(&fast, &slow, case);
        let deck = |machine: &Machine| (machine.deck().position, machine.deck().is_playing);
        assert_eq!(deck(&fast), deck(&slow), "{case}");
    }
    fast.busy_until == 0
}

#[test]
fn a_loop_that_waits_for_an_edge_ends_the_same_when_its_passes_are_skipped() {
    let mut found = 0;
    for (model, seed) in seeds(250, 50) {
        let random = &mut Rng::with_seed(seed);
        let body = random.choice(EDGE_LOOPS).unwrap();
        let wait = closed([&extras(random, 2), body].concat());
        let (mut machine, start) = waiting_machine(model, random, &wait);
        play_noise(&mut machine, random);
        found += u32::from(compare(machine, start, random, seed));
    }
    assert!((80..280).contains(&found), "{found}");
}

#[test]
fn flags_that_outlast_the_last_read_are_the_same_when_passes_are_skipped() {
    const JR_NC: u8 = 0x30;
    const JR_C: u8 = 0x38;
    // LD A,7F; IN A,(FE); RLA; RLA. These leave S, Z and P/V as they were.
    const READ_INTO_CARRY: [u8; 6] = [0x3E, 0x7F, 0xDB, 0xFE, 0x17, 0x17];
    let mut found = 0;
    for (model, seed) in seeds(120, 20) {
        let random = &mut Rng::with_seed(seed);
        let count = random.choice(COUNTS).unwrap();
        let wait = [JR_NC, JR_C].map(|jump| closed([count, &READ_INTO_CARRY, &[jump]].concat()));
        let (mut machine, start) = waiting_machine(model, random, &wait.concat());
        play_noise(&mut machine, random);
        found += u32::from(compare(machine, start, random, seed));
    }
    assert!(found > 50, "{found}");
}

#[test]
fn a_loop_that_is_known_still_starts_a_tape_that_has_stopped() {
    for (model, seed) in seeds(40, 5) {
        let random = &mut Rng::with_seed(seed);
        let wait = closed(random.choice(EDGE_LOOPS).unwrap().into());
        let (mut machine, start) = waiting_machine(model, random, &wait);
        play_noise(&mut machine, random);
        (0..2).for_each(|_| drop(machine.run_frame(Keys::NONE)));
        machine.deck_mut().set_motor(Motor::Automatic);
        compare(machine, start, random, seed);
    }
}

#[test]
fn a_loop_that_waits_for_ever_ends_the_same_when_its_passes_are_skipped() {
    let mut found = 0;
    for (model, seed) in seeds(150, 30) {
        let random = &mut Rng::with_seed(seed);
        let wait = closed([extras(random, 5), vec![JR]].concat());
        let (mut machine, start) = waiting_machine(model, random, &wait);
        if random.bool() {
            play_noise(&mut machine, random);
        }
        found += u32::from(compare(machine, start, random, seed));
    }
    assert!((40..170).contains(&found), "{found}");
}

#[test]
fn trying_the_loader_every_eighth_frame_only_lets_the_tape_run_on_a_little() {
    for (model, seed) in seeds(12, 4) {
        let random = &mut Rng::with_seed(seed);
        let mut rare = machine_of(model, random);
        // A loader that stores the length of each of DE pulses, and then a loop that waits for a key.
        let [low, high] = random.u16(100..900).to_le_bytes();
        #[rustfmt::skip]
        let code = [
            &[0x11, low, high][..],             // LD DE,pulses
            &closed(vec![
                0xCD, 0x00, 0xC1, 0x70, 0x23,   // CALL edge; LD (HL),B; INC HL
                0x06, 0x00, 0x79, 0x2F, 0x4F,   // LD B,0; LD A,C; CPL; LD C,A
                0x1B, 0x7A, 0xB3, 0x20,         // DEC DE; LD A,D; OR E; JR NZ
            ]),
            &closed([&[0xAF][..], &IN_FE, &[0x2F, 0xE6, 0x1F, 0x28]].concat()), // CPL; AND 1F; JR Z
        ];
        put(&mut rare, 0xC000, &code.concat());
        put(
            &mut rare,
            0xC100,
            &[closed(EDGE_LOOPS[0].into()), vec![0xC9]].concat(),
        );
        rare.cpu.set_registers(&Registers {
            pc: 0xC000,
            sp: 0xF000,
            hl: 0x4000,
            ..Registers::default()
        });
        *rare.deck_mut() = Deck::new(vec![Segment::standard([0xFF; 9].into())]);
        let (mut often, mut late_frames) = (rare.clone(), 0);
        for frame in 0..50 {
            rare.run_frame(Keys::NONE);
            often.run_frame_with(Watch::Everything, |_| Some(Keys::NONE));
            // This is the trial of a frame whose number is a multiple of eight.
            often.board.devices.tape.count_reads(1000);
            stop_tape_unless_loading(&mut often, 0);
            let case = &format!("seed {seed}, frame {frame}");
            if often.deck().is_playing {
                assert_same(&rare, &often, case);
                assert_eq!(rare.deck().position, often.deck().position, "{case}");
            }
            assert!(
                rare.picture() == often.picture() && rare.time() == often.time(),
                "{case}"
            );
            late_frames += u64::from(rare.deck().is_playing != often.deck().is_playing);
        }
        assert!(
            rare.registers().de == 0 && !rare.deck().is_playing,
            "seed {seed}"
        );
        assert!(rare.home_ram() == often.home_ram(), "seed {seed}");
        assert!(late_frames < FRAMES_PER_CHECK, "seed {seed}");
    }
}
