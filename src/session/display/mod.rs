//! The picture that front ends show.

pub mod monitor;
pub mod video;
