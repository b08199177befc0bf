//! Animated GIFs, in which each frame holds only the cells that have changed. The others are transparent.

mod lzw;
#[cfg(test)]
mod tests;

use std::io::Write;

use ::gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::machine::picture::{
    CELL_WIDTH, COLUMNS, Colour, HEIGHT, LINES, PALETTE, Picture, ShownCell, WIDTH,
};
use lzw::Compressor;

pub struct Animation<W: Write> {
    encoder: Encoder<W>,
    /// The last frame's picture, and its phase of FLASH.
    last: Option<(Picture, bool)>,
    /// Each cell as the frames so far have left it, line by line.
    shown: Vec<Option<ShownCell>>,
}

struct Change {
    line: usize,
    column: usize,
    cell: ShownCell,
}

impl<W: Write> Animation<W> {
    pub fn new(writer: W) -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(writer, WIDTH as u16, HEIGHT as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            last: None,
            shown: vec![None; LINES * COLUMNS],
        })
    }

    /// Adds a frame. `delay` is in hundredths of a second.
    pub fn add(
        &mut self,
        picture: Picture,
        flash_swapped: bool,
        delay: u16,
    ) -> Result<(), EncodingError> {
        let mut changes = self.changes(&picture, flash_swapped);
        let mut table = ColourTable::of(&changes);
        if table.transparent.is_none() {
            // The colours have filled the table, so every cell must be drawn.
            self.shown.fill(None);
            changes = self.changes(&picture, flash_swapped);
            table = ColourTable::of(&changes);
        }
        self.last = Some((picture, flash_swapped));
        self.encoder.write_lzw_pre_encoded_frame(&Frame {
            delay,
            dispose: DisposalMethod::Keep,
            ..frame_of(&changes, table)
        })
    }

    /// The cells that `picture` changes, in order.
    fn changes(&mut self, picture: &Picture, flash_swapped: bool) -> Vec<Change> {
        let earlier = match self.last.take() {
            Some((earlier, was_swapped)) if was_swapped == flash_swapped => Some(earlier),
            _ => None,
        };
        let mut changes = Vec::new();
        picture.each_cell_unlike(earlier.as_ref(), flash_swapped, |line, column, cell| {
            if self.shown[line * COLUMNS + column].replace(cell) != Some(cell) {
                changes.push(Change { line, column, cell });
            }
        });
        changes
    }

    pub fn finish(self) -> Result<(), EncodingError> {
        Ok(self.encoder.into_inner()?.flush()?)
    }
}

/// The smallest frame that holds every change. With none, it is one transparent cell.
fn frame_of(changes: &[Change], table: ColourTable) -> Frame<'static> {
    let [top, bottom] = [changes.first(), changes.last()].map(|end| end.map_or(0, |at| at.line));
    let columns = changes.iter().map(|change| change.column);
    let left = columns.clone().min().unwrap_or(0);
    let width = (columns.max().unwrap_or(0) + 1 - left) * CELL_WIDTH;
    let height = 2 * (bottom + 1 - top);

    let (mut compressor, mut done) = (Compressor::new(table.colours.len()), 0);
    for line in changes.chunk_by(|one, other| one.line == other.line) {
        // Each line of the machine's is two rows of pixels.
        for row in [0, 1].map(|half| 2 * (line[0].line - top) + half) {
            for Change { column, cell, .. } in line {
                let start = row * width + (column - left) * CELL_WIDTH;
                compressor.add_transparent(start - done);
                compressor.add(&cell.render(|colour| table.indices[usize::from(colour)]));
                done = start + CELL_WIDTH;
            }
        }
    }
    compressor.add_transparent(width * height - done);
    Frame {
        left: (left * CELL_WIDTH) as u16,
        top: 2 * top as u16,
        width: width as u16,
        height: height as u16,
        transparent: table.transparent,
        palette: Some(table.colours.into_flattened()),
        buffer: compressor.finish().into(),
        ..Frame::default()
    }
}

/// The colours of one frame.
struct ColourTable {
    colours: Vec<[u8; 3]>,
    /// Where each of the machine's colours is in the table.
    indices: [u8; PALETTE.len()],
    /// The last colour, unless the frame's own leave no room for it.
    transparent: Option<u8>,
}

impl ColourTable {
    fn of(changes: &[Change]) -> Self {
        let mut is_used = [false; PALETTE.len()];
        for colour in changes.iter().flat_map(|change| change.cell.colours) {
            is_used[usize::from(colour)] = true;
        }
        // A table has room for all of ULAplus's colours, so only a standard one can be left out.
        let used = (0..PALETTE.len() as Colour)
            .rev()
            .filter(|&colour| is_used[usize::from(colour)]);
        let (mut indices, mut colours) = ([0; PALETTE.len()], Vec::new());
        for (colour, index) in used.zip(0..=u8::MAX) {
            indices[usize::from(colour)] = index;
            colours.push(PALETTE[usize::from(colour)]);
        }
        let transparent = u8::try_from(colours.len()).ok();
        colours.extend(transparent.map(|_| [0; 3]));
        Self {
            colours,
            indices,
            transparent,
        }
    }
}
