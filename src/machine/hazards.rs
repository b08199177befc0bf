//! Which writes can simply be made, with no thought of ROM or of the beam.

use super::memory::{self, CHUNK_SIZE, CHUNKS};
use super::picture::{BORDER_LINES, SCREEN_COLUMNS, SCREEN_LINES};
use super::scld::{BITMAP_SIZE, SECOND_FILE, Scld, line_offset};
use super::timing::{self, TStates};

const BLOCKS: usize = SECOND_FILE / SCREEN_COLUMNS;
const LINES_PER_ROW: usize = 8;

/// Where a line's worth of a display file shows.
#[derive(Clone, Copy)]
struct Block {
    /// An instruction that starts before this time ends before the beam comes to it.
    earliest: u16,
    /// Counted from the top of the border.
    last_line: u16,
}

impl Block {
    const fn of_lines(first: usize, count: usize) -> Self {
        let time = timing::FIRST_PIXEL + first as TStates * timing::LINE;
        Self {
            earliest: (time - timing::LONGEST_DELAYED_INSTRUCTION) as u16,
            last_line: (BORDER_LINES + first + count - 1) as u16,
        }
    }
}

static SHOWN_AT: [Block; BLOCKS] = {
    let never = Block {
        earliest: u16::MAX,
        last_line: 0,
    };
    let (mut table, mut line) = ([never; BLOCKS], 0);
    while line < SCREEN_LINES {
        let row = line / LINES_PER_ROW;
        table[line_offset(line) / SCREEN_COLUMNS] = Block::of_lines(line, 1);
        table[BITMAP_SIZE / SCREEN_COLUMNS + row] =
            Block::of_lines(row * LINES_PER_ROW, LINES_PER_ROW);
        line += 1;
    }
    table
};

/// Holds until a port is written to or the picture catches up.
pub struct Hazards {
    ram_chunks: u8,
    end_of_display: u16,
    /// From here up, all is RAM that the picture does not show.
    end: u32,
    lines_drawn: u16,
}

impl Hazards {
    pub fn new(ram_chunks: u8, scld: &Scld) -> Self {
        let end_of_rom = (CHUNKS as u32 - ram_chunks.leading_ones()) * CHUNK_SIZE as u32;
        Self {
            ram_chunks,
            end_of_display: scld.end_of_display(),
            end: end_of_rom.max(scld.end_of_display().into()),
            lines_drawn: scld.lines_drawn() as u16,
        }
    }

    /// Whether an instruction that starts at `start` may write to `address` without more ado.
    #[inline(always)]
    pub fn spare(&self, address: u16, start: TStates) -> bool {
        let block = SHOWN_AT[usize::from(address) / SCREEN_COLUMNS % BLOCKS];
        let is_behind_or_ahead =
            || start < block.earliest.into() || self.lines_drawn > block.last_line;
        u32::from(address) >= self.end
            || memory::is_ram(self.ram_chunks, address)
                && (is_behind_or_ahead() || address >= self.end_of_display)
    }
}
