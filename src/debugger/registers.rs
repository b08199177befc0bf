//! The Z80's registers and flags, by their names.

use std::fmt;

use anyhow::{Context, Result};

use crate::machine::{Machine, Registers};
use crate::media::symbols::Symbols;

/// The names of each 16-bit register, and of its high and low halves.
const WORDS: [[&str; 3]; 13] = [
    ["af", "a", "f"],
    ["bc", "b", "c"],
    ["de", "d", "e"],
    ["hl", "h", "l"],
    ["af'", "a'", "f'"],
    ["bc'", "b'", "c'"],
    ["de'", "d'", "e'"],
    ["hl'", "h'", "l'"],
    ["pc", "", ""],
    ["sp", "", ""],
    ["ix", "ixh", "ixl"],
    ["iy", "iyh", "iyl"],
    ["ir", "i", "r"],
];
const FLAGS: [(&str, u16); 4] = [
    ("carry", 0x01),
    ("parity", 0x04),
    ("zero", 0x40),
    ("sign", 0x80),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Register {
    name: &'static str,
    /// The index in [`WORDS`], and the register's bits in that word.
    word: usize,
    mask: u16,
}

fn words(registers: &Registers) -> [u16; WORDS.len()] {
    let [[af, bc, de, hl], [af2, bc2, de2, hl2], [ix, iy, sp, pc]] = registers.pairs();
    let ir = u16::from_be_bytes([registers.i, registers.r]);
    [af, bc, de, hl, af2, bc2, de2, hl2, pc, sp, ix, iy, ir]
}

impl Register {
    fn all() -> impl Iterator<Item = Self> {
        let parts = WORDS.into_iter().enumerate().flat_map(|(word, names)| {
            let masks = names.into_iter().zip([0xFFFF, 0xFF00, 0x00FF]);
            masks.map(move |(name, mask)| Self { name, word, mask })
        });
        let flags = FLAGS.map(|(name, mask)| Self {
            name,
            word: 0,
            mask,
        });
        parts
            .filter(|register| !register.name.is_empty())
            .chain(flags)
    }

    /// Each 16-bit register, with its value.
    pub fn pairs(machine: &Machine) -> impl Iterator<Item = (Self, u16)> {
        let pairs = Self::all().filter(|register| register.mask == u16::MAX);
        pairs.zip(words(&machine.registers()))
    }

    /// Each bit of F as its letter, or as a dash if it is clear.
    pub fn flags(machine: &Machine) -> String {
        let (names, flags) = ("SZ5H3PNC".chars(), machine.registers().af);
        let shown = |(name, bit): (char, u16)| if flags >> bit & 1 == 0 { '-' } else { name };
        names.zip((0..8).rev()).map(shown).collect()
    }

    pub fn named(name: &str) -> Result<Self> {
        let mut all = Self::all();
        all.find(|register| register.name.eq_ignore_ascii_case(name))
            .with_context(|| format!("`{name}` is not a register, such as a, hl, bc' or carry"))
    }

    pub fn most(self) -> u16 {
        self.mask >> self.mask.trailing_zeros()
    }

    /// Reads a number or a label that the register can hold.
    pub fn parse_value(self, text: &str, symbols: &Symbols) -> Result<u16> {
        symbols.value(text, &format!("a value for {self}"), self.most())
    }

    pub fn get(self, machine: &Machine) -> u16 {
        (words(&machine.registers())[self.word] & self.mask) >> self.mask.trailing_zeros()
    }

    pub fn set(self, machine: &mut Machine, value: u16) {
        let old = machine.registers();
        let mut words = words(&old);
        words[self.word] = words[self.word] & !self.mask | value << self.mask.trailing_zeros();
        let [af, bc, de, hl, af2, bc2, de2, hl2, pc, sp, ix, iy, ir] = words;
        let mut new = old.with_pairs([[af, bc, de, hl], [af2, bc2, de2, hl2], [ix, iy, sp, pc]]);
        [new.i, new.r] = ir.to_be_bytes();
        // A halted CPU that is sent elsewhere is meant to run there.
        new.halted &= pc == old.pc;
        machine.set_registers(&new);
    }
}

impl fmt::Display for Register {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name)
    }
}
