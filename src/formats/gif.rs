//! Animated GIFs, in which each frame holds only the part that has changed.

use std::borrow::Cow;
use std::io::Write;
use std::ops::Range;

use ::gif::{Encoder, EncodingError, Frame, Repeat};

use crate::machine::picture::{
    CELL_WIDTH, COLUMNS, Colour, HEIGHT, LINES, PALETTE, Picture, STANDARD_COLOURS, ShownCell,
    WIDTH,
};

type Line = [ShownCell; COLUMNS];

pub struct Animation<W: Write> {
    encoder: Encoder<W>,
    /// The picture after the last frame. It is empty before the first.
    shown: Vec<Line>,
}

impl<W: Write> Animation<W> {
    pub fn new(writer: W) -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(
            writer,
            WIDTH as u16,
            HEIGHT as u16,
            PALETTE[..STANDARD_COLOURS].as_flattened(),
        )?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            shown: Vec::new(),
        })
    }

    /// Adds a frame. `delay` is in hundredths of a second.
    pub fn add(
        &mut self,
        picture: &Picture,
        flash_swapped: bool,
        delay: u16,
    ) -> Result<(), EncodingError> {
        let shown: Vec<Line> = picture.shown_lines(flash_swapped).collect();
        let (lines, columns) = changed_area(&self.shown, &shown);
        let part = || {
            shown[lines.clone()]
                .iter()
                .map(|line| &line[columns.clone()])
        };
        let table = ColourTable::of(part().flatten());
        let width = columns.len() * CELL_WIDTH;
        let mut pixels = Vec::with_capacity(2 * lines.len() * width);
        for cells in part() {
            for cell in cells {
                pixels.extend(cell.render(|colour| table.indices[usize::from(colour)]));
            }
            pixels.extend_from_within(pixels.len() - width..);
        }
        self.encoder.write_frame(&Frame {
            delay,
            left: (columns.start * CELL_WIDTH) as u16,
            top: 2 * lines.start as u16,
            width: width as u16,
            height: 2 * lines.len() as u16,
            palette: table.own,
            buffer: Cow::Owned(pixels),
            ..Frame::default()
        })?;
        self.shown = shown;
        Ok(())
    }

    pub fn finish(self) -> Result<(), EncodingError> {
        Ok(self.encoder.into_inner()?.flush()?)
    }
}

/// The lines and the columns of cells that hold every change. A frame needs at least one cell.
fn changed_area(old: &[Line], new: &[Line]) -> (Range<usize>, Range<usize>) {
    if old.is_empty() {
        return (0..LINES, 0..COLUMNS);
    }
    let (mut left, mut right, mut top, mut bottom) = (COLUMNS - 1, 0, LINES - 1, 0);
    for (y, (old, new)) in old.iter().zip(new).enumerate() {
        for x in (0..COLUMNS).filter(|&x| old[x] != new[x]) {
            (left, right, top, bottom) = (left.min(x), right.max(x), top.min(y), y);
        }
    }
    (top..bottom.max(top) + 1, left..right.max(left) + 1)
}

/// The colours of one frame.
struct ColourTable {
    /// Where each of the machine's colours is in the table.
    indices: [u8; PALETTE.len()],
    /// There is none if the GIF's table of the standard colours will do.
    own: Option<Vec<u8>>,
}

impl ColourTable {
    fn of<'a>(cells: impl Iterator<Item = &'a ShownCell>) -> Self {
        let mut is_used = [false; PALETTE.len()];
        for colour in cells.flat_map(|cell| cell.colours) {
            is_used[usize::from(colour)] = true;
        }
        if !is_used[STANDARD_COLOURS..].contains(&true) {
            return Self {
                indices: std::array::from_fn(|colour| colour as u8),
                own: None,
            };
        }
        // A table has room for all of ULAplus's colours, so only a standard one can be left out.
        let used = (0..PALETTE.len() as Colour)
            .rev()
            .filter(|&colour| is_used[usize::from(colour)]);
        let (mut indices, mut own) = ([0; PALETTE.len()], Vec::new());
        for (colour, index) in used.zip(0..=u8::MAX) {
            indices[usize::from(colour)] = index;
            own.extend(PALETTE[usize::from(colour)]);
        }
        Self {
            indices,
            own: Some(own),
        }
    }
}
