//! Stories of play, on a session with a made-up clock and storage in memory.

mod automation;
mod closing;
mod debugging;
mod dialogs;
mod display;
mod folders;
mod fonts;
mod hardware;
mod media;
mod opening;
mod player;
mod playing;
mod port_wait;
mod printing;
mod recording;
mod saving;
mod soak;
