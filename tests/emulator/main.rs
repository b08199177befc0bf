//! The `ts2068` binary, used as a person or a script uses it.
//!
//! A test that needs material from outside the project is ignored by default. Its name says
//! what it needs, `listing_of_1988` or `genuine_rom`, which is how `.ci/run` picks it.

mod abashi;
mod bad_input;
mod basic_cases;
mod saving;
mod scripts;
mod sound;
mod sources;
mod support;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
