//! Reading what the machine has drawn, on the screen or on paper, as text.

mod printer_codes;
pub mod printout;
pub mod screen_cells;
pub mod screen_text;
