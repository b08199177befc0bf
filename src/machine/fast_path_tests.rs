//! Compares the CPU's fast path with its slow path, on seeded random machines.

use std::ops::Range;

use fastrand::Rng;

use super::cpu::stop_conditions::StopConditions;
use super::state::{RAM_SIZE, State};
use super::test_support::Happenings;
use super::*;

const MODEL: &Model = &Model::TS2068;
/// A made-up model, whose times all differ from the TS 2068's and whose frame exceeds 16 bits.
const OTHER_MODEL: &Model = &Model {
    line_t_states: 228,
    frame_t_states: 312 * 228,
    interrupt_t_states: 36,
    first_pixel: 14362,
    contention: model::Contention {
        start: 14361,
        waits: [1, 0, 7, 6, 5, 4, 3, 2],
    },
    ..Model::TS2068
};
const HALT: u8 = 0x76;
const JP_HL: u8 = 0xE9;
const WATCHED: Range<u16> = 0x5000..0x7000;
const PORTS: [u8; 5] = [0xF4, 0xF5, 0xF6, 0xFE, 0xFF];

/// A random address, often at the edge of contended memory, of a display file or of memory, or at a
/// tape entry.
fn address(random: &mut Rng) -> u16 {
    let edges: [u16; 8] = [
        0x0000, 0x0068, 0x00FC, 0x4000, 0x5800, 0x5B00, 0x7B00, 0x8000,
    ];
    match random.u8(..4) {
        0 => random
            .choice(edges)
            .unwrap()
            .wrapping_add_signed(random.i16(-4..3)),
        1 => random.u16(..),
        _ => random.u16(0x4000..0x8000),
    }
}

/// Random bytes, with extra prefixes, delay loops and accesses to the machine's ports, and few HALTs.
fn code(random: &mut Rng, length: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while bytes.len() < length {
        match (random.u8(..40), random.u8(..)) {
            (0, _) => bytes.extend([0xD3, random.choice(PORTS).unwrap()]),
            (1, _) => bytes.extend([0xDB, random.choice(PORTS).unwrap()]),
            // Delay loops: DEC r and JR NZ, or DJNZ
            (5, byte @ ..0x20) => bytes.extend([byte << 3 & 0x38 | 0x05, 0x20, 0xFD]),
            (5, 0x20..0x30) => bytes.extend([0x10, 0xFE]),
            (2..5, byte) => bytes.extend([random.choice([0xDD, 0xED, 0xFD]).unwrap(), byte]),
            (8.., HALT) => {}
            (_, byte) => bytes.push(byte),
        }
    }
    bytes.truncate(length);
    bytes
}

pub fn registers(random: &mut Rng) -> Registers {
    Registers {
        af: random.u16(..),
        // A count of 1 is what ends DJNZ and LDIR.
        bc: [address(random), 1, 0x0100][random.usize(..3)],
        de: address(random),
        hl: address(random),
        alternates: [(); 4].map(|()| address(random)),
        ix: address(random),
        iy: address(random),
        sp: address(random),
        pc: address(random),
        memptr: random.u16(..),
        i: random.u8(..) >> random.u8(..4),
        r: random.u8(..),
        iff1: random.bool(),
        iff2: random.bool(),
        interrupt_mode: random.u8(..3),
        halted: false,
    }
}

fn machine(random: &mut Rng) -> Machine {
    machine_of(MODEL, random)
}

pub fn machine_of(model: &'static Model, random: &mut Rng) -> Machine {
    let image: [u8; Rom::SIZE] = code(random, Rom::SIZE).try_into().unwrap();
    let mut machine = Machine::with_model(model, &Rom::new(&image));
    let chunk = |index| Chunk {
        bank: Bank::Dock,
        index,
        is_ram: random.bool(),
        bytes: code(random, CHUNK_SIZE).try_into().unwrap(),
    };
    let cartridge = (0..CHUNKS).map(chunk).collect();
    machine.restore(&State {
        ram: code(random, RAM_SIZE),
        control: random.u8(..),
        cartridge,
        ..State::default()
    });
    let jumps_to_hl = (0..RAM_START).filter(|&address| image[usize::from(address)] == JP_HL);
    let channel = WatchedJump {
        address: random.choice(jumps_to_hl.collect::<Vec<_>>()).unwrap(),
        usual_targets: [0x4000, 0x8000],
    };
    let jumps = ProgramJumps {
        usr: random.u16(..0x100),
        error: random.u16(..0x100),
        channel,
    };
    machine.watch_rom_entries(jumps);
    machine
}

/// Distinct seeds: `count` of them for the TS 2068, and then `others` for the made-up model.
pub fn seeds(count: u64, others: u64) -> impl Iterator<Item = (&'static Model, u64)> {
    (0..count + others).map(move |seed| (if seed < count { MODEL } else { OTHER_MODEL }, seed))
}

pub fn assert_same(fast: &Machine, slow: &Machine, case: &str) {
    let cpu = |machine: &Machine| {
        (
            machine.registers(),
            machine.cpu.last_opcode(),
            machine.time(),
        )
    };
    assert_eq!(cpu(fast), cpu(slow), "{case}");
    let [(ours, _), (theirs, _)] = [fast.state(), slow.state()];
    assert!(
        ours.ram == theirs.ram && ours.cartridge == theirs.cartridge,
        "memory, {case}"
    );
    assert!(fast.picture() == slow.picture(), "picture, {case}");
    assert!(fast.sound() == slow.sound(), "sound, {case}");
}

/// Runs a frame. Returns its events, and the times of the callbacks that `Watch::Reads` guarantees.
fn watch_frame(machine: &mut Machine, watch: Watch) -> (Happenings, Vec<u64>) {
    let mut times = Vec::new();
    let events = machine.run_frame_with(watch, |machine| {
        let is_watched =
            |read| !matches!(read, Read::Memory(address) if !WATCHED.contains(&address));
        if machine.next_read().is_some_and(is_watched) || machine.pc() == INTERRUPT_HANDLER {
            times.push(machine.time());
        }
        Some(Keys::BREAK)
    });
    (events, times)
}

#[test]
fn random_memory_run_as_code_ends_the_same_on_every_path() {
    for (model, seed) in seeds(12, 3) {
        let random = &mut Rng::with_seed(seed);
        let mut machines = [machine_of(model, random)]
            .map(|first| [first.clone(), first.clone(), first])
            .concat();
        for frame in 0..40 {
            // Random code soon gets stuck, so it is often put somewhere else.
            if frame % 2 == 0 {
                let registers = registers(random);
                machines
                    .iter_mut()
                    .for_each(|machine| machine.cpu.set_registers(&registers));
            }
            let [fast, watched, slow] = &mut machines[..] else {
                unreachable!()
            };
            let case = &format!("seed {seed}, frame {frame}");
            let (events, reads) = watch_frame(slow, Watch::Everything);
            assert!(fast.run_frame(Keys::BREAK) == events, "events, {case}");
            assert!(
                watch_frame(watched, Watch::Reads(WATCHED.start, WATCHED.end)) == (events, reads),
                "reads, {case}"
            );
            assert_same(fast, slow, case);
            assert_same(watched, slow, case);
        }
    }
}

/// Runs a frame. Returns the time of each turn at which one of `traps` has been met.
pub fn trap_frame(machine: &mut Machine, watch: Watch, traps: &Traps, keys: Keys) -> Vec<u64> {
    let mut times = Vec::new();
    machine.run_frame_with_traps(watch, traps, &mut |machine| {
        let is_caught =
            |access: Access| traps.accesses.iter().any(|&trap| access.is_caught_by(trap));
        if traps.addresses.contains(&machine.pc()) && !machine.is_halted()
            || machine.last_accesses().any(is_caught)
            || traps.statements && machine.has_counted_statement()
            || machine.is_in_trapped_ram(traps)
        {
            times.push(machine.time());
        }
        Some(keys)
    });
    times
}

#[test]
fn traps_catch_on_the_fast_path_all_that_a_look_at_every_instruction_finds() {
    let mut caught = 0;
    for (model, seed) in seeds(10, 2) {
        let random = &mut Rng::with_seed(seed);
        let mut fast = machine_of(model, random);
        let mut slow = fast.clone();
        for frame in 0..30 {
            let registers = registers(random);
            let Registers {
                bc,
                de,
                hl,
                sp,
                ix,
                iy,
                pc,
                ..
            } = registers;
            // The traps lie near where the registers point, so that they are often met.
            let mut near = |places: &[u16]| -> Vec<u16> {
                let mut near = |place: &u16| place.wrapping_add_signed(random.i16(-3..12));
                places.repeat(4).iter().map(&mut near).collect()
            };
            let reads = near(&[bc, de, hl, sp, ix, iy])
                .into_iter()
                .map(|first| AccessTrap::Read(first, first.saturating_add(first % 3)));
            let writes = near(&[de, hl, sp, ix])
                .into_iter()
                .map(|first| AccessTrap::Write(first, first.saturating_add(first % 3)));
            let traps = Traps {
                statements: true,
                tape: false,
                code_in_ram: frame % 8 == 0,
                addresses: near(&[pc, pc.wrapping_add(30), INTERRUPT_HANDLER]),
                accesses: reads
                    .chain(writes)
                    .chain((frame % 2 == 0).then_some(AccessTrap::Port(0xFE)))
                    .collect(),
            };
            let [times, all] = [(&mut fast, Watch::Nothing), (&mut slow, Watch::Everything)].map(
                |(machine, watch)| {
                    machine.cpu.set_registers(&registers);
                    machine.board.log.restart(false);
                    trap_frame(machine, watch, &traps, Keys::BREAK)
                },
            );
            let case = &format!("seed {seed}, frame {frame}");
            assert!(times == all, "traps, {case}");
            assert_same(&fast, &slow, case);
            caught += usize::from(!times.is_empty());
        }
    }
    assert!(caught > 300, "{caught}");
}

#[test]
fn every_opcode_takes_the_same_time_on_both_paths_wherever_it_and_the_beam_are() {
    let random = &mut Rng::with_seed(1);
    let mut fast = machine(random);
    let mut slow = fast.clone();
    let prefixes: [&[u8]; 6] = [&[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB, 1]];
    let mut fast_runs = 0;
    for (prefix, byte) in prefixes
        .iter()
        .flat_map(|prefix| (0..=255).map(move |byte| (prefix, byte)))
    {
        for _ in 0..48 {
            let registers = Registers {
                i: 0,
                ..registers(random)
            };
            let instruction = [prefix, &[byte][..], &address(random).to_le_bytes()].concat();
            let start = random.u32(MODEL.first_pixel - 100..MODEL.frame_t_states - 6000);
            for machine in [&mut fast, &mut slow] {
                machine.cpu.set_registers(&registers);
                machine.board.set_now(start);
                let mapped = machine.board.memory.mapped_mut();
                for (offset, &byte) in (0..).zip(&instruction) {
                    mapped[usize::from(registers.pc.wrapping_add(offset))] = byte;
                }
            }
            let stops = StopConditions {
                until: start + 1,
                other_areas: 0,
                addresses: [registers.pc.wrapping_sub(1); _],
                rare_addresses: &[],
                at_statements: false,
                jump: WatchedJump::default(),
                watched_reads: 0..0,
                at_ports: false,
                traps: &Traps::default(),
            };
            let (end, _) = fast
                .cpu
                .run_fast(&mut fast.board, MODEL, start, &stops, |_, _| true);
            fast.board.set_now(end);
            fast_runs += u32::from(fast.board.now() > start);
            while slow.board.now() < fast.board.now() {
                slow.cpu.step(&mut slow.board);
            }
            assert_eq!(
                (fast.board.now(), fast.registers(), fast.cpu.last_opcode()),
                (slow.board.now(), slow.registers(), slow.cpu.last_opcode()),
                "{instruction:02X?} at {start}"
            );
        }
        assert!(
            fast.state().0.ram == slow.state().0.ram,
            "{prefix:02X?} {byte:02X}"
        );
    }
    assert!(fast_runs > 50_000, "{fast_runs}");
}

#[test]
fn a_block_move_that_is_cut_short_leaves_the_same_flags_on_both_paths() {
    const START: u16 = 0xA800;
    const PUSH_AF: u8 = 0xF5;
    // Each move fills memory with a byte. The frame's end cuts the first two short. The others
    // overwrite themselves, to make a PUSH AF and an undefined ED opcode.
    let moves = [
        (0xB0, 0xC000, 0),
        (0xB8, 0xF000, 0),
        (0xB0, START - 3, PUSH_AF),
        (0xB8, START + 1, 0),
    ];
    for (byte, de, fill) in moves {
        let mut fast = machine(&mut Rng::with_seed(1));
        (0x8000..=0xFFFF).for_each(|at| fast.poke(at, fill));
        (START..)
            .zip([0xED, byte, HALT])
            .for_each(|(at, byte)| fast.poke(at, byte));
        fast.cpu.set_registers(&Registers {
            pc: START,
            bc: 0x1000,
            de,
            hl: 0x9000,
            ..Registers::default()
        });
        let mut slow = fast.clone();
        fast.run_frame(Keys::BREAK);
        watch_frame(&mut slow, Watch::Everything);
        let case = &format!("ED {byte:02X} to {de:04X}");
        assert_same(&fast, &slow, case);
        let flags = if fill == PUSH_AF {
            fast.peek(0xFFFE)
        } else {
            fast.registers().af as u8
        };
        assert_eq!(flags & 0x28, 0x28, "{case}");
    }
}

#[test]
fn a_program_that_races_the_beam_draws_the_same_picture_on_both_paths() {
    // Each writes over and over, with A and the pairs changing as it goes.
    let loops: [&[u8]; 4] = [
        &[0x3C, 0x77, 0x19, 0xCB, 0xBC, 0xCB, 0xF4], // INC A; LD (HL),A; ADD HL,DE; RES 7,H; SET 6,H
        &[0x03, 0xC5, 0x09, 0xCB, 0xBC, 0xCB, 0xF4, 0xF9], // INC BC; PUSH BC; ADD HL,BC; ...; LD SP,HL
        &[0xED, 0xA0, 0x09, 0xCB, 0xBA, 0xCB, 0xF2],       // LDI; ADD HL,BC; RES 7,D; SET 6,D
        &[0x2C, 0x34, 0xE3, 0xE3],                         // INC L; INC (HL); EX (SP),HL twice
    ];
    for (model, seed) in seeds(64, 16) {
        let random = &mut Rng::with_seed(seed);
        let mut fast = machine_of(model, random);
        let body = loops[seed as usize % loops.len()];
        let jump_back = [0x18, (body.len() as u8 + 2).wrapping_neg()];
        (0xC000..)
            .zip([body, &jump_back].concat())
            .for_each(|(at, byte)| fast.poke(at, byte));
        let [hl, sp] = [(); 2].map(|()| random.u16(0x4002..0x5B00));
        fast.cpu.set_registers(&Registers {
            pc: 0xC000,
            hl,
            sp,
            iff1: false,
            i: 0,
            ..registers(random)
        });
        let mut slow = fast.clone();
        for frame in 0..4 {
            fast.run_frame(Keys::BREAK);
            watch_frame(&mut slow, Watch::Everything);
            assert_same(&fast, &slow, &format!("seed {seed}, frame {frame}"));
        }
    }
}

#[test]
fn a_machine_takes_its_frame_and_contention_from_its_model() {
    let mut machine = Machine::with_model(OTHER_MODEL, &Rom::new(&[0; Rom::SIZE]));
    machine.run_frame(Keys::NONE);
    assert!((71_136..71_140).contains(&machine.time()));

    let nop_times = [0, 2, 228 + 2, 128].map(|late| {
        machine.cpu.set_registers(&Registers {
            pc: 0x4000,
            ..Registers::default()
        });
        machine.board.set_now(14361 + late);
        machine.run_instruction(Keys::NONE);
        machine.time_in_frame() - (14361 + late)
    });
    assert_eq!(nop_times, [4 + 1, 4 + 7, 4 + 7, 4]);
}

#[test]
fn a_halt_is_waited_out_the_same_in_any_memory() {
    let random = &mut Rng::with_seed(1);
    let mut fast = machine(random);
    for _ in 0..50 {
        fast.cpu.set_registers(&Registers {
            halted: true,
            iff1: false,
            ..registers(random)
        });
        fast.board.set_now(random.u32(..MODEL.frame_t_states));
        let mut slow = fast.clone();
        fast.run_frame(Keys::BREAK);
        watch_frame(&mut slow, Watch::Everything);
        assert_same(&fast, &slow, "halted");
    }
}

#[test]
fn chunks_that_change_places_read_and_write_as_separate_banks_do() {
    let random = &mut Rng::with_seed(1);
    let memory = &mut machine(random).board.memory;
    let banks = [Bank::Home, Bank::Exrom, Bank::Dock];
    let read = |memory: &devices::memory::Memory| {
        banks.map(|bank| {
            (0..=u16::MAX)
                .map(|at| memory.read_in(bank, at))
                .collect::<Vec<u8>>()
        })
    };
    let mut expected = read(memory);
    let dock_ram: Vec<bool> = memory
        .cartridge()
        .iter()
        .map(|chunk| chunk.is_ram)
        .collect();
    for _ in 0..2000 {
        let (chunks, other) = (random.u8(..), banks[random.usize(1..3)]);
        memory.switch(chunks, other);
        let (address, value) = (random.u16(..), random.u8(..));
        let chunk = usize::from(address) / CHUNK_SIZE;
        let (bank, is_ram) = match chunks >> chunk & 1 {
            0 => (Bank::Home, address >= RAM_START),
            _ => (other, other == Bank::Dock && dock_ram[chunk]),
        };
        memory.write(address, value);
        let byte = &mut expected[bank as usize][usize::from(address)];
        *byte = if is_ram { value } else { *byte };
        assert_eq!(memory.read(address), *byte);
        assert!(*memory.video_ram() == expected[Bank::Home as usize][0x4000..0x8000]);
    }
    assert!(read(memory) == expected);
}
