//! The built-in firmware, its fonts and its map, and the ROMs that users supply in its place.

pub mod firmware_map;
pub mod font;
pub mod images;
pub mod rom;
pub mod sinclair_snapshot;
pub mod user_rom;
