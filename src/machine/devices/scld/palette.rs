//! The colours that a picture can have: the SCLD's 16, and the 256 from which ULAplus picks 64.

pub type Rgb = [u8; 3];
/// An index into [`PALETTE`].
pub type Colour = u16;

pub const STANDARD_COLOURS: usize = 16;
/// Fuse's levels; no measured palette is known.
const NORMAL_LEVEL: u8 = 0xC0;
const BRIGHT_LEVEL: u8 = 0xFF;

/// The eight colours, whose bits are green, red and blue, and the same when bright. Then each value of
/// a ULAplus register, whose bits are GGGRRRBB.
pub const PALETTE: [Rgb; STANDARD_COLOURS + 256] = {
    let (mut palette, mut index) = ([[0; 3]; STANDARD_COLOURS + 256], 0);
    while index < palette.len() {
        palette[index] = match index.checked_sub(STANDARD_COLOURS) {
            None => standard(index as u8),
            Some(value) => ulaplus(value as u8),
        };
        index += 1;
    }
    palette
};

const fn standard(colour: u8) -> Rgb {
    let level = if colour < 8 {
        NORMAL_LEVEL
    } else {
        BRIGHT_LEVEL
    };
    [
        (colour >> 1 & 1) * level,
        (colour >> 2 & 1) * level,
        (colour & 1) * level,
    ]
}

const fn ulaplus(value: u8) -> Rgb {
    /// Three bits are repeated to fill eight.
    const fn level(bits: u8) -> u8 {
        bits << 5 | bits << 2 | bits >> 1
    }
    // Blue's missing bit is set if either of the others is.
    let blue = (value & 3) << 1 | (value & 3 != 0) as u8;
    [level(value >> 2 & 7), level(value >> 5), level(blue)]
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PaletteRegisters {
    /// Four tables, each of eight inks and then eight papers.
    pub colours: [u8; Self::COLOURS],
    pub is_on: bool,
}

impl Default for PaletteRegisters {
    fn default() -> Self {
        Self {
            colours: [0; Self::COLOURS],
            is_on: false,
        }
    }
}

impl PaletteRegisters {
    pub const COLOURS: usize = 64;
    /// A register's top two bits are its group. All 64 of the second group are the mode.
    pub const MODE: u8 = 0x40;
    const RESERVED: u8 = 0x80;

    pub fn read(&self, register: u8) -> Option<u8> {
        match register {
            ..Self::MODE => Some(self.colours[usize::from(register)]),
            Self::MODE..Self::RESERVED => Some(self.is_on.into()),
            _ => None,
        }
    }

    pub fn write(&mut self, register: u8, value: u8) {
        match register {
            ..Self::MODE => self.colours[usize::from(register)] = value,
            Self::MODE..Self::RESERVED => self.is_on = value & 1 != 0,
            _ => {}
        }
    }

    /// The paper and the ink. FLASH and BRIGHT choose the table, and the 512-column mode takes both
    /// colours from its papers.
    pub(super) fn colours_of(&self, attribute: u8, is_hi_res: bool) -> [Colour; 2] {
        const PAPERS: u8 = 8;
        let table = attribute >> 6 << 4;
        let inks = if is_hi_res { table | PAPERS } else { table };
        [table | PAPERS | attribute >> 3 & 7, inks | attribute & 7].map(|register| {
            STANDARD_COLOURS as Colour + Colour::from(self.colours[usize::from(register)])
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct PaletteWrite {
    /// The line and the column of the first cell that shows it.
    place: (u8, u8),
    register: u8,
    value: u8,
}

/// The registers as a frame began, and each write to them during it.
#[derive(Clone, PartialEq, Eq)]
pub struct PaletteLog {
    start: PaletteRegisters,
    writes: Vec<PaletteWrite>,
}

/// Follows a log down the picture. The default is for a picture that has none.
#[derive(Default)]
pub(super) struct PaletteReader<'a> {
    registers: PaletteRegisters,
    writes: &'a [PaletteWrite],
}

impl PaletteLog {
    /// It is boxed, since every copy of a machine has room for two and most have none.
    pub fn new(start: PaletteRegisters) -> Box<Self> {
        Box::new(Self {
            start,
            writes: Vec::new(),
        })
    }

    pub fn add(&mut self, line: usize, column: usize, register: u8, value: u8) {
        self.writes.push(PaletteWrite {
            place: (line as u8, column as u8),
            register,
            value,
        });
    }

    pub fn was_ever_on(&self) -> bool {
        let is_mode = |write: &PaletteWrite| write.register >= PaletteRegisters::MODE;
        self.start.is_on || self.writes.iter().any(is_mode)
    }

    pub fn heap_size(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.writes[..])
    }

    pub(super) fn reader(&self) -> PaletteReader<'_> {
        PaletteReader {
            registers: self.start,
            writes: &self.writes,
        }
    }
}

impl PaletteReader<'_> {
    /// The registers at a cell, if the palette is on there. No cell may come before the last one asked for.
    #[inline]
    pub fn at(&mut self, line: usize, column: usize) -> Option<&PaletteRegisters> {
        while let [write, rest @ ..] = self.writes
            && write.place <= (line as u8, column as u8)
        {
            self.registers.write(write.register, write.value);
            self.writes = rest;
        }
        self.registers.is_on.then_some(&self.registers)
    }
}
