//! Runs Patrik Rak's z80test 1.2a, from the folder of tapes that `TS2068_Z80TEST` names.
//!
//! Its checksums come from a real Zilog Z80 in a Spectrum. The suites call the ROM only to print,
//! so they run here with no ROM, on a bus with a Spectrum's port FE.
//!
//! The CPU passes all six suites. Nine tests of IN in each expect port FE to read BF, as a Spectrum's
//! does. A 2068's reads 1F, so those nine pass here and fail on the emulated machine.

use std::path::PathBuf;
use std::{env, fs};

use super::test_bus::FlatBus;
use super::{Cpu, Registers};
use crate::formats::tape::tap;

const START: u16 = 0x8000;
/// The stack holds zeros, so a suite returns to this address.
const END: u16 = 0x0000;
/// The ROM's routines that print the character in A, and that open a channel.
const PRINT: u16 = 0x0010;
const OPEN_CHANNEL: u16 = 0x1601;
const RET: u8 = 0xC9;
/// A control character, which two bytes for the column follow.
const TAB: u8 = 0x17;
/// Several times what the longest suite takes.
const MOST_T_STATES: u64 = 5_000_000_000;

/// Runs the code on a suite's tape, and returns the bytes that it prints.
fn run(suite: &str) -> Vec<u8> {
    let folder = PathBuf::from(env::var_os("TS2068_Z80TEST").expect("TS2068_Z80TEST is not set"));
    let blocks = tap::blocks(&fs::read(folder.join(format!("{suite}.tap"))).unwrap());
    let [_flag, code @ .., _checksum] = &blocks.last().unwrap()[..] else {
        panic!("the last block of {suite} is empty");
    };
    let mut bus = FlatBus::with_program(START, code);
    for routine in [PRINT, OPEN_CHANNEL] {
        bus.memory[usize::from(routine)] = RET;
    }
    let mut cpu = Cpu::new();
    cpu.set_registers(&Registers {
        pc: START,
        sp: START - 2,
        ..Registers::default()
    });
    let mut printed = Vec::new();
    while cpu.pc() != END && bus.now < MOST_T_STATES {
        if cpu.pc() == PRINT {
            printed.push(cpu.registers().af.to_be_bytes()[0]);
        }
        cpu.step(&mut bus);
    }
    printed
}

fn to_text(mut printed: &[u8]) -> String {
    let mut text = String::new();
    loop {
        let character;
        (character, printed) = match printed {
            [] => return text,
            [TAB, _, _, rest @ ..] => (' ', rest),
            [b'\r', rest @ ..] => ('\n', rest),
            [byte, rest @ ..] => (char::from(*byte), rest),
        };
        text.push(character);
    }
}

fn assert_passes(suite: &str) {
    let text = to_text(&run(suite));
    assert!(text.ends_with("Result: all tests passed.\n"), "{text}");
    // The other four of the 160 are SCF and CCF as NEC's and ST's chips do them.
    let passes = text.lines().filter(|line| line.ends_with(" OK"));
    assert_eq!(passes.count(), 156, "{text}");
}

#[test]
#[ignore = "needs TS2068_Z80TEST"]
fn z80full_passes() {
    assert_passes("z80full");
}

#[test]
#[ignore = "needs TS2068_Z80TEST"]
fn z80doc_passes() {
    assert_passes("z80doc");
}

#[test]
#[ignore = "needs TS2068_Z80TEST"]
fn z80flags_passes() {
    assert_passes("z80flags");
}

#[test]
#[ignore = "needs TS2068_Z80TEST"]
fn z80docflags_passes() {
    assert_passes("z80docflags");
}

#[test]
#[ignore = "needs TS2068_Z80TEST"]
fn z80ccf_passes() {
    assert_passes("z80ccf");
}

#[test]
#[ignore = "needs TS2068_Z80TEST"]
fn z80memptr_passes() {
    assert_passes("z80memptr");
}
