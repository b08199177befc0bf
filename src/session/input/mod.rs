//! From the host's keyboard, gamepads and keys on the screen to the machine.

pub mod controls;
pub mod host_keys;
mod program_controls;
