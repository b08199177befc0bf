//! Sets of keys and joystick switches: eight rows of five keys, and three joysticks.

use std::ops::BitOr;

const KEYS_PER_ROW: usize = 5;
const ROW_MASK: u8 = (1 << KEYS_PER_ROW) - 1;

/// Row n answers when address line 8 + n is low. Within a row, bit 0 comes first.
const MATRIX: [[&str; KEYS_PER_ROW]; 8] = [
    ["CAPS", "Z", "X", "C", "V"],
    ["A", "S", "D", "F", "G"],
    ["Q", "W", "E", "R", "T"],
    ["1", "2", "3", "4", "5"],
    ["0", "9", "8", "7", "6"],
    ["P", "O", "I", "U", "Y"],
    ["ENTER", "L", "K", "J", "H"],
    ["SPACE", "SYMBOL", "M", "N", "B"],
];

/// Each stick's switches, by their bit in the AY's port.
const STICK_SWITCHES: [(&str, usize); 5] = [
    ("up", 0),
    ("down", 1),
    ("left", 2),
    ("right", 3),
    ("fire", 7),
];
/// The same for the Kempston's port.
const KEMPSTON_SWITCHES: [(&str, usize); 5] = [
    ("up", 3),
    ("down", 2),
    ("left", 1),
    ("right", 0),
    ("fire", 4),
];
/// In [`Keys`], a byte for each stick follows the bits of the keys.
const FIRST_STICK: usize = MATRIX.len() * KEYS_PER_ROW;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    One,
    Two,
    Kempston,
}

impl Stick {
    /// The two that a 2068 has sockets for.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];
    pub const ALL: [Self; 3] = [Self::One, Self::Two, Self::Kempston];

    /// The stick's name in a script.
    pub fn name(self) -> &'static str {
        ["1", "2", "kempston"][self as usize]
    }

    /// Parses names joined by `+`, such as `up+fire`, in either case. The error is the unknown
    /// name.
    pub fn parse(self, names: &str) -> Result<Keys, &str> {
        Keys::parse_with(names, |name| {
            let mut switches = self.switches().iter();
            let (_, bit) = switches.find(|switch| switch.0.eq_ignore_ascii_case(name))?;
            Some(self.first_bit() + bit)
        })
    }

    /// All of the stick's switches.
    pub fn keys(self) -> Keys {
        let bits = self
            .switches()
            .iter()
            .map(|(_, bit)| self.first_bit() + bit);
        Keys(bits.map(|bit| 1 << bit).sum())
    }

    /// The names of this stick's switches among `keys`, as [`Self::parse`] reads them.
    pub fn names(self, keys: Keys) -> String {
        let closed = self
            .switches()
            .iter()
            .filter(|(_, bit)| keys.0 >> (self.first_bit() + bit) & 1 != 0);
        closed.map(|switch| switch.0).collect::<Vec<_>>().join("+")
    }

    fn switches(self) -> &'static [(&'static str, usize)] {
        match self {
            Self::Kempston => &KEMPSTON_SWITCHES,
            _ => &STICK_SWITCHES,
        }
    }

    fn first_bit(self) -> usize {
        FIRST_STICK + 8 * self as usize
    }
}

/// A set of the machine's keys and joystick switches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(u64);

impl Keys {
    pub const NONE: Self = Self(0);
    pub const CAPS: Self = Self(1);
    pub const SYMBOL: Self = Self(1 << (7 * KEYS_PER_ROW + 1));

    pub const SHIFTS: Self = Self(Self::CAPS.0 | Self::SYMBOL.0);
    pub const BREAK: Self = Self(Self::CAPS.0 | 1 << (7 * KEYS_PER_ROW));

    pub const KEYBOARD: Self = Self((1 << FIRST_STICK) - 1);
    /// Every key but CAPS SHIFT and SPACE.
    pub const ALL_BUT_BREAK: Self = Self(Self::KEYBOARD.0 - Self::BREAK.0);

    /// Parses names joined by `+`, such as `SYMBOL+P`, in either case. The error is the unknown
    /// name.
    pub fn parse(names: &str) -> Result<Self, &str> {
        Self::parse_with(names, |name| {
            let mut keys = MATRIX.as_flattened().iter();
            keys.position(|key| key.eq_ignore_ascii_case(name))
        })
    }

    /// `bit_of` gives the number of the bit that a name stands for.
    fn parse_with(names: &str, bit_of: impl Fn(&str) -> Option<usize>) -> Result<Self, &str> {
        names.split('+').try_fold(Self::NONE, |keys, name| {
            Ok(keys | Self(1 << bit_of(name).ok_or(name)?))
        })
    }

    /// Parses names that are written in the source, and panics at an unknown one.
    pub fn named(names: &str) -> Self {
        Self::parse(names).expect("the machine has these keys")
    }

    /// The keys' names in the form that [`Self::parse`] reads, with the shifts first.
    pub fn names(self) -> String {
        let among = |keys: Self| {
            let names = MATRIX.as_flattened().iter().copied();
            names.filter(move |name| keys.overlaps(Self::named(name)))
        };
        let others = self.without_shifts();
        let names: Vec<&str> = among(self.without(others)).chain(among(others)).collect();
        names.join("+")
    }

    /// Splits the set into its single keys and switches.
    pub fn each(self) -> impl Iterator<Item = Self> {
        (0..u64::BITS)
            .map(|bit| Self(1 << bit))
            .filter(move |&one| self.overlaps(one))
    }

    /// Bits 0-4 of port FE, which are low for keys that are down in any selected row.
    #[inline]
    pub fn read(self, address_high: u8) -> u8 {
        if self == Self::NONE {
            return ROW_MASK;
        }
        let selected = (0..MATRIX.len()).filter(|row| address_high >> row & 1 == 0);
        let down = selected.fold(0, |down, row| down | (self.0 >> (row * KEYS_PER_ROW)) as u8);
        !down & ROW_MASK
    }

    /// A 1 for each closed switch of the sticks that address lines 8 and 9 select.
    pub fn read_sticks(self, address_high: u8) -> u8 {
        let selected = Stick::BOTH
            .into_iter()
            .filter(|&stick| address_high >> stick as u8 & 1 != 0);
        selected.fold(0, |closed, stick| {
            closed | (self.0 >> stick.first_bit()) as u8
        })
    }

    /// A 1 for each closed switch of the Kempston joystick.
    pub fn read_kempston(self) -> u8 {
        (self.0 >> Stick::Kempston.first_bit()) as u8
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn without_sticks(self) -> Self {
        Self(self.0 & Self::KEYBOARD.0)
    }

    pub fn without_shifts(self) -> Self {
        self.without(Self::SHIFTS)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
