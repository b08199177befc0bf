//! A Timex/Sinclair TS 2068 emulator that brings its own firmware.
//!
//! [`Emulator`] puts a 2068 program under test from Rust, with no ROM, display or sound card.
//! Depend on this crate with `default-features = false`, and it needs no system package either.
//!
//! ```
//! let mut machine = ts2068::Emulator::new();
//! machine.type_text("10 input n: print n*n\nrun\n12\n")?;
//! machine.until("0 OK")?;
//! assert_eq!(machine.text()[0], "144");
//! # Ok::<(), ts2068::Error>(())
//! ```

#![warn(missing_docs)]
// Parts of the machine and operator serve only the window.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

mod basic;
mod cli;
#[cfg(feature = "compare")]
mod compare;
mod console;
mod emulator;
mod formats;
#[cfg(fuzzing)]
pub mod fuzzing;
mod machine;
mod operator;
mod script;
mod terminal;
#[cfg(feature = "window")]
mod window;

pub use cli::main;
pub use emulator::{Emulator, Error};
