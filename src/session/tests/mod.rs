//! Stories of play, on a session with a made-up clock and storage in memory.

mod automation;
mod closing;
mod controls;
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
mod pokes;
mod port_wait;
mod printing;
mod quick_saves;
mod recording;
mod saving;
mod soak;
