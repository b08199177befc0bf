//! Opcodes, and the properties of them that the timing and the fixups depend on.

use super::{PREFIX_BITS, PREFIX_EXTENDED, PREFIX_IX, PREFIX_IY};

pub const PUSH: u8 = 0xC5;
pub const POP: u8 = 0xC1;

/// Whether an instruction that starts with this byte is a CALL, with a condition or without.
#[inline]
pub fn is_call(byte: u8) -> bool {
    byte == 0xCD || byte & 0xC7 == 0xC4
}

/// A register pair, as its bits in PUSH and POP.
#[derive(Clone, Copy)]
pub enum Pair {
    Bc = 0x00,
    De = 0x10,
    Hl = 0x20,
    Af = 0x30,
}

/// The table of opcodes that a prefix selects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Plain,
    /// After CB.
    Bits,
    /// After ED.
    Extended,
    /// After DD or FD.
    Indexed,
}

pub const PAGES: [Page; 4] = [Page::Plain, Page::Bits, Page::Extended, Page::Indexed];

impl Page {
    /// The page of the instruction that starts with this byte.
    #[inline]
    pub fn of(first: u8) -> Self {
        match first {
            PREFIX_BITS => Self::Bits,
            PREFIX_EXTENDED => Self::Extended,
            PREFIX_IX | PREFIX_IY => Self::Indexed,
            _ => Self::Plain,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Opcode {
    pub page: Page,
    pub byte: u8,
}

impl Opcode {
    pub const NOP: Self = Self::plain(0);
    pub const COUNT: usize = PAGES.len() << 8;

    #[inline]
    pub const fn plain(byte: u8) -> Self {
        Self {
            page: Page::Plain,
            byte,
        }
    }

    /// The opcode of the instruction that starts with these two bytes.
    #[inline]
    pub fn decode(first: u8, second: u8) -> Self {
        match Page::of(first) {
            Page::Plain => Self::plain(first),
            page => Self { page, byte: second },
        }
    }

    /// The opcode to keep as the last one run. DD CB and FD CB are kept as the CB opcode in their
    /// fourth byte, because only that byte says whether the instruction computes flags.
    #[inline]
    pub fn to_previous(self, fourth_byte: impl FnOnce() -> u8) -> Self {
        match (self.page, self.byte) {
            (Page::Indexed, PREFIX_BITS) => Self {
                page: Page::Bits,
                byte: fourth_byte(),
            },
            _ => self,
        }
    }

    /// A number below [`Self::COUNT`] that identifies the opcode.
    #[inline]
    pub fn index(self) -> usize {
        (self.page as usize) << 8 | self.byte as usize
    }

    #[inline]
    pub fn fetches(self) -> u8 {
        if self.page == Page::Plain { 1 } else { 2 }
    }

    /// The instruction's length in bytes, leaving out any operand that follows a prefix.
    #[inline]
    pub fn least_length(self) -> u8 {
        match (self.page, self.byte, self.byte & 0xC7) {
            // LD rr,nn; the loads from and to (nn); JP; CALL
            (Page::Plain, 0x01 | 0x11 | 0x21 | 0x31 | 0x22 | 0x2A | 0x32 | 0x3A, _) => 3,
            (Page::Plain, 0xC3 | 0xCD, _) | (Page::Plain, _, 0xC2 | 0xC4) => 3,
            // DJNZ; JR; LD r,n; arithmetic with a number
            (Page::Plain, 0x10..=0x38, 0x00) | (Page::Plain, _, 0x06 | 0xC6) => 2,
            _ => self.fetches(),
        }
    }

    /// Whether this is DI.
    #[inline]
    pub fn disables_interrupts(self) -> bool {
        matches!((self.page, self.byte), (Page::Plain | Page::Indexed, 0xF3))
    }

    /// Whether this is SCF or CCF, with no prefix.
    #[inline]
    pub fn sets_carry(self) -> bool {
        matches!((self.page, self.byte), (Page::Plain, 0x37 | 0x3F))
    }

    /// Whether this is JP (HL).
    #[inline]
    pub fn jumps_to_hl(self) -> bool {
        matches!((self.page, self.byte), (Page::Plain, 0xE9))
    }

    /// Whether this is EI, or a prefix whose instruction is still to come.
    pub fn defers_interrupt(self) -> bool {
        matches!(
            (self.page, self.byte),
            (Page::Plain | Page::Indexed, 0xFB | 0xDD | 0xFD)
        )
    }

    /// Whether this is LD A,I or LD A,R.
    pub fn copies_iff2(self) -> bool {
        matches!((self.page, self.byte), (Page::Extended, 0x57 | 0x5F))
    }

    /// Whether this is LDIR or LDDR.
    #[inline]
    pub fn is_repeating_move(self) -> bool {
        matches!((self.page, self.byte), (Page::Extended, 0xB0 | 0xB8))
    }

    /// Whether this is OUTI, OUTD, OTIR or OTDR.
    pub fn is_block_output(self) -> bool {
        matches!(
            (self.page, self.byte),
            (Page::Extended, 0xA3 | 0xAB | 0xB3 | 0xBB)
        )
    }

    /// Whether the instruction computes flags. POP AF and EX AF,AF' only move them.
    /// DD CB with no fourth byte comes only from an older snapshot, and counts as computing them.
    pub fn computes_flags(self) -> bool {
        let (group, column) = (self.byte >> 6, self.byte & 7);
        match self.page {
            Page::Plain | Page::Indexed => match group {
                0 => matches!(column, 4 | 5 | 7) || self.byte & 0x0F == 0x09,
                1 => false,
                2 => true,
                _ => column == 6 || self.byte == 0xCB,
            },
            Page::Bits => group < 2,
            Page::Extended => match self.byte {
                0x57 | 0x5F | 0x67 | 0x6F => true,
                0x40..=0x7F => matches!(column, 0 | 2 | 4),
                0xA0..=0xBF => column < 4,
                _ => false,
            },
        }
    }
}
