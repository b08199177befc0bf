//! Runs Fuse's Z80 test vectors, from the folder that `TS2068_Z80_VECTORS` names.
//!
//! The CPU passes all 1,356, in registers, memory and bus timing. In ten of them a real Z80 differs
//! from Fuse, and the test expects what the Z80 does:
//!
//! - The five in [`UNTAKEN_JUMPS`] are allowed one extra bus event.
//! - The five in [`UNFINISHED_REPEATS`] differ in exactly the flags and MEMPTR that are listed there.

use std::path::PathBuf;
use std::{env, fs};

use super::registers::{HALF_CARRY, PARITY};
use super::{Bus, Cpu, Registers};

/// Fuse does not read the displacement of a relative jump that is not taken. A Z80 does.
const UNTAKEN_JUMPS: [&str; 5] = ["10", "20_2", "28_1", "30_2", "38_1"];

const FLAG_BIT_3: u8 = 0x08;
/// These cases stop a block instruction that is about to repeat, and Fuse lacks the rules in
/// [`super::repeats`]. Each has the flags that a Z80 leaves the other way, and whether a Z80 leaves
/// another MEMPTR, which is then PC + 1.
const UNFINISHED_REPEATS: [(&str, u8, bool); 5] = [
    ("edb2_1", FLAG_BIT_3 | PARITY, true), // INIR
    ("edb3_1", HALF_CARRY | PARITY, true), // OTIR
    ("edb9_2", FLAG_BIT_3, false),         // CPDR
    ("edba_1", 0, true),                   // INDR
    ("edbb_1", HALF_CARRY | PARITY, true), // OTDR
];

/// Flat RAM that logs its cycles in the vectors' notation.
struct LoggingBus {
    memory: Vec<u8>,
    now: u32,
    events: Vec<String>,
}

impl LoggingBus {
    fn log(&mut self, kind: &str, address: u16, value: Option<u8>) {
        let value = value
            .map(|value| format!(" {value:02x}"))
            .unwrap_or_default();
        self.events
            .push(format!("{} {kind} {address:04x}{value}", self.now));
    }

    fn memory_cycle(&mut self, kind: &str, address: u16, t_states: u32) -> u8 {
        let value = self.peek(address);
        self.log("MC", address, None);
        self.now += t_states;
        self.log(kind, address, Some(value));
        value
    }

    fn port_cycle(&mut self, kind: &str, port: u16, value: u8) {
        let contended = match (port & 0xC000 == 0x4000, port & 1 == 0) {
            (true, true) => 0..2,
            (true, false) => 0..4,
            (false, true) => 1..2,
            (false, false) => 0..0,
        };
        for offset in 0..4 {
            if offset == 1 {
                self.log(kind, port, Some(value));
            }
            if contended.contains(&offset) {
                self.log("PC", port, None);
            }
            self.now += 1;
        }
    }
}

impl Bus for LoggingBus {
    fn peek(&self, address: u16) -> u8 {
        self.memory[usize::from(address)]
    }

    fn fetch(&mut self, address: u16) -> u8 {
        self.memory_cycle("MR", address, 4)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.memory_cycle("MR", address, 3)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.memory[usize::from(address)] = value;
        self.memory_cycle("MW", address, 3);
    }

    fn idle(&mut self, address: u16, t_states: u32) {
        for _ in 0..t_states {
            self.log("MC", address, None);
            self.now += 1;
        }
    }

    fn input(&mut self, port: u16) -> u8 {
        let [high, _] = port.to_be_bytes();
        self.port_cycle("PR", port, high);
        high
    }

    fn output(&mut self, port: u16, value: u8) {
        self.port_cycle("PW", port, value);
    }

    fn acknowledge(&mut self) -> u8 {
        unreachable!("no vector raises an interrupt")
    }
}

fn hex_fields(line: &str) -> Vec<u16> {
    line.split_whitespace()
        .map_while(|field| u16::from_str_radix(field, 16).ok())
        .collect()
}

/// Reads a state's lines into `memory`, and returns its registers and time.
fn read_state(lines: &[&str], memory: &mut [u8]) -> (Registers, u32) {
    for run in lines[2..]
        .iter()
        .map(|line| hex_fields(line))
        .filter(|run| !run.is_empty())
    {
        for (offset, &byte) in run[1..].iter().enumerate() {
            memory[(usize::from(run[0]) + offset) & 0xFFFF] = byte as u8;
        }
    }
    let (words, rest) = (hex_fields(lines[0]), hex_fields(lines[1]));
    let halted = rest[5] == 1;
    let registers = Registers {
        af: words[0],
        bc: words[1],
        de: words[2],
        hl: words[3],
        alternates: [words[4], words[5], words[6], words[7]],
        ix: words[8],
        iy: words[9],
        sp: words[10],
        pc: words[11] + u16::from(halted), // Fuse leaves PC on the HALT.
        memptr: words[12],
        i: rest[0] as u8,
        r: rest[1] as u8,
        iff1: rest[2] == 1,
        iff2: rest[3] == 1,
        interrupt_mode: rest[4] as u8,
        halted,
    };
    (
        registers,
        lines[1].split_whitespace().last().unwrap().parse().unwrap(),
    )
}

/// Changes the registers that Fuse expects to those of a Z80, if `case` is one where they differ.
fn correct_unfinished_repeat(case: &str, expected: &mut Registers) {
    if let Some(&(_, flags, memptr_differs)) = UNFINISHED_REPEATS.iter().find(|row| row.0 == case) {
        expected.af ^= u16::from(flags);
        if memptr_differs {
            assert_ne!(expected.memptr, expected.pc + 1, "{case}");
            expected.memptr = expected.pc + 1;
        }
    }
}

/// Returns the first way in which the CPU differs from a case, if any.
fn difference(start: &[&str], expected: &[&str]) -> Option<String> {
    let mut bus = LoggingBus {
        memory: [0xDE, 0xAD, 0xBE, 0xEF].repeat(0x4000),
        now: 0,
        events: Vec::new(),
    };
    let (registers, duration) = read_state(&start[1..], &mut bus.memory);
    let mut memory = bus.memory.clone();
    let events: Vec<_> = expected[1..]
        .iter()
        .take_while(|line| line.starts_with(' '))
        .map(|line| line.trim())
        .collect();
    let mut end = read_state(&expected[1 + events.len()..], &mut memory);
    correct_unfinished_repeat(start[0], &mut end.0);

    let mut cpu = Cpu::new();
    cpu.set_registers(&registers);
    while bus.now < duration {
        cpu.step(&mut bus);
    }
    if UNTAKEN_JUMPS.contains(&start[0]) {
        let only_ours = bus
            .events
            .iter()
            .position(|event| !events.contains(&event.as_str()))
            .unwrap();
        assert!(bus.events.remove(only_ours).contains("MR"));
    }

    if (cpu.registers(), bus.now) != end {
        Some(format!(
            "ends as {:x?}, not {end:x?}",
            (cpu.registers(), bus.now)
        ))
    } else if bus.events != events {
        Some(format!("makes {:?}, not {events:?}", bus.events))
    } else {
        (bus.memory != memory).then(|| "leaves other memory".to_string())
    }
}

#[test]
#[ignore = "needs TS2068_Z80_VECTORS"]
fn every_z80_vector_matches_in_registers_memory_and_bus_timing() {
    let folder =
        PathBuf::from(env::var_os("TS2068_Z80_VECTORS").expect("TS2068_Z80_VECTORS is not set"));
    let [starts, ends] =
        ["tests.in", "tests.expected"].map(|name| fs::read_to_string(folder.join(name)).unwrap());
    let cases = |text: &'_ str| {
        text.trim()
            .split("\n\n")
            .map(|case| case.trim().to_string())
            .collect::<Vec<_>>()
    };
    let (starts, ends) = (cases(&starts), cases(&ends));
    assert_eq!((starts.len(), ends.len()), (1356, 1356));

    let mut failures = Vec::new();
    for (start, end) in starts.iter().zip(&ends) {
        let (start, end): (Vec<_>, Vec<_>) = (start.lines().collect(), end.lines().collect());
        assert_eq!(start[0], end[0]);
        failures.extend(difference(&start, &end).map(|how| format!("{} {how}", start[0])));
    }
    assert!(
        failures.is_empty(),
        "{} cases differ:\n{}",
        failures.len(),
        failures.join("\n")
    );
}
