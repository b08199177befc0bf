//! The keyboard matrix: eight rows of five keys.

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

/// A set of the machine's keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(u64);

impl Keys {
    pub const NONE: Self = Self(0);
    pub const CAPS: Self = Self(1);
    pub const SYMBOL: Self = Self(1 << (7 * KEYS_PER_ROW + 1));

    /// Reads names joined by `+`, such as `SYMBOL+P`, in either case. Fails with the unknown name.
    pub fn parse(names: &str) -> Result<Self, &str> {
        names.split('+').try_fold(Self::NONE, |keys, name| {
            let position = MATRIX
                .as_flattened()
                .iter()
                .position(|key| key.eq_ignore_ascii_case(name));
            position
                .map(|position| keys | Self(1 << position))
                .ok_or(name)
        })
    }

    /// Bits 0-4 of port FE, which are low for keys that are down in any selected row.
    pub fn read(self, address_high: u8) -> u8 {
        let selected = (0..MATRIX.len()).filter(|row| address_high >> row & 1 == 0);
        let down = selected.fold(0, |down, row| down | (self.0 >> (row * KEYS_PER_ROW)) as u8);
        !down & ROW_MASK
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn without_shifts(self) -> Self {
        self.without(Self::CAPS | Self::SYMBOL)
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
