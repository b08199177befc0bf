//! Parts of the screen that a comparison leaves out.

use std::ops::Range;

use crate::machine::picture::{BORDER_COLUMNS, BORDER_LINES, CELL_WIDTH, SCREEN_COLUMNS, WIDTH};

const CELL_HEIGHT: usize = 16;

/// In the pixels of a screenshot.
#[derive(Clone)]
pub struct Region {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

#[derive(Default)]
pub struct Masks(pub Vec<Region>);

impl Region {
    /// A row of the screen has `cells_per_row` cells.
    pub fn of_cells(rows: Range<usize>, columns: Range<usize>, cells_per_row: usize) -> Self {
        let x = |column: usize| {
            (BORDER_COLUMNS * cells_per_row + column * SCREEN_COLUMNS) * CELL_WIDTH / cells_per_row
        };
        let y = |row: usize| 2 * BORDER_LINES + row * CELL_HEIGHT;
        Self {
            columns: x(columns.start)..x(columns.end),
            rows: y(rows.start)..y(rows.end),
        }
    }
}

impl Masks {
    pub fn cover_pixel(&self, index: usize) -> bool {
        let (x, y) = (index % WIDTH, index / WIDTH);
        self.0
            .iter()
            .any(|region| region.columns.contains(&x) && region.rows.contains(&y))
    }

    /// Whether any part of the cell is masked.
    pub fn cover_cell(&self, row: usize, column: usize, cells_per_row: usize) -> bool {
        let cell = Region::of_cells(row..row + 1, column..column + 1, cells_per_row);
        let overlap = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
        self.0.iter().any(|region| {
            overlap(&region.columns, &cell.columns) && overlap(&region.rows, &cell.rows)
        })
    }
}
