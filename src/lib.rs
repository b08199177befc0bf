//! A Timex/Sinclair TS 2068 emulator that brings its own firmware.
//!
//! `docs/architecture.md` is the map. The command line is the public interface.

// Parts of the machine and operator serve only the window.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod basic;
mod cli;
#[cfg(feature = "compare")]
mod compare;
mod console;
mod formats;
mod machine;
mod operator;
mod script;
mod terminal;
#[cfg(feature = "window")]
mod window;

pub use cli::main;
