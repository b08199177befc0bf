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
// The core is the same in every build, so a build with fewer front ends leaves some of it unused.
#![cfg_attr(
    not(all(
        feature = "window",
        feature = "online",
        feature = "web",
        feature = "compare"
    )),
    allow(dead_code, unused_imports)
)]

// The core, which touches no file, clock, thread or signal.
mod basic;
mod collection;
mod debugger;
mod dialect;
mod digest;
mod firmware;
mod formats;
mod machine;
mod media;
mod message;
mod notation;
mod operator;
mod outputs;
mod printable;
mod session;
mod storage;
mod store;

// These need an operating system.
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(any(feature = "compare", test))]
mod compare;
#[cfg(feature = "window")]
mod desktop;
#[cfg(not(target_family = "wasm"))]
mod emulator;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(not(target_family = "wasm"))]
mod host;
#[cfg(not(target_family = "wasm"))]
mod script;
#[cfg(not(target_family = "wasm"))]
mod shell;
#[cfg(not(target_family = "wasm"))]
mod survey;
#[cfg(not(target_family = "wasm"))]
mod terminal;

#[cfg(feature = "web")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use {
    cli::main,
    emulator::{Emulator, Error},
};
