//! A file as programs: what it holds, which program is which, and all that starts one.

pub mod builtin;
pub mod catalogue;
pub mod export;
pub mod launch;
pub mod program;
pub mod program_id;
pub mod screen_viewer;
pub mod setup;
pub mod snapshot_origin;
pub mod snapshot_rom;
pub mod software;
pub mod spectrum_detection;
pub mod symbols;
pub mod tape_index;

pub use launch::Launch;
pub use program_id::ProgramId;
pub use setup::{Setup, SpectrumMode};
