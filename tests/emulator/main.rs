//! The `ts2068` binary, used as a person or a script uses it.
//!
//! A test that needs material from outside the project is ignored by default. Its name says
//! what it needs, such as `listing_of_1988`, `genuine_rom`, `fuse` or `wayland`,
//! which is how `.ci/run` picks it.

mod abashi;
mod authoring;
mod bad_input;
mod breakpoints;
mod cartridges;
mod catalogue;
mod contention;
mod debugging;
#[cfg(all(feature = "window", target_os = "linux"))]
mod desktop;
mod folders;
#[cfg(all(feature = "window", target_os = "linux"))]
mod glyphs;
#[cfg(all(feature = "window", target_os = "linux"))]
mod gpu;
mod installing;
#[cfg(target_os = "linux")]
mod limits;
mod listings;
mod making;
mod manual;
mod mcp;
mod missing_entries;
mod models;
mod names;
mod observed;
#[cfg(feature = "online")]
mod online;
mod overwriting;
mod peers;
mod peripherals;
mod recordings;
mod released;
mod saving;
mod scripts;
mod shell;
mod sinclair_snapshots;
mod snapshots;
mod sound;
mod sources;
mod spectrum;
#[cfg(feature = "online")]
mod stand_in;
mod support;
mod survey;
mod tape_signals;
mod tapes;
#[cfg(target_os = "linux")]
mod terminal;
mod testing;
mod ts_pico;
mod type_ins;
mod ulaplus;
mod video;
#[cfg(all(feature = "window", target_os = "linux"))]
mod wayland;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window_display;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window_files;
#[cfg(all(feature = "window", feature = "online", target_os = "linux"))]
mod window_library;
#[cfg(windows)]
mod windows;
mod workbench;
#[cfg(target_os = "linux")]
mod writing;
mod yatz;
mod zips;
