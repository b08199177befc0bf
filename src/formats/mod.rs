//! Reads and writes file formats: bytes to values and back.
//!
//! Each format has a module of its own, and `kind` tells from a file's content which one applies.

pub mod archive_index;
pub mod cartridge;
pub mod compressed;
pub mod disk;
pub mod gif;
pub mod intel_hex;
mod kind;
pub mod limits;
pub mod png;
pub mod pok;
mod reader;
pub mod scr;
mod signatures;
pub mod snapshot;
pub mod tape;
pub mod text;

pub use kind::{Kind, identify};
pub use reader::Source;
