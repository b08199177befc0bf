//! Reading what the machine has drawn, on the screen or on paper, as text.

pub mod printout;
pub mod screen_cells;
pub mod screen_text;
