//! The operating system: files, folders, the clock, threads, signals and standard error.

mod atomic_file;
pub mod confinement;
pub mod console;
mod disk;
#[cfg(windows)]
pub mod explorer;
pub mod file_plan;
mod folder_lock;
mod html_parser;
#[cfg(feature = "online")]
mod http;
pub mod interrupt;
pub mod overwrite_guard;
pub mod pico_bridge;
pub mod sound_decoder;
mod system;

pub use disk::{DISK, Disk, cache_folder};
pub use system::{System, now};
