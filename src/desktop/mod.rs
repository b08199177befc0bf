//! The desktop front end: a session in a window.

mod app;
mod canvas;
mod clipboard;
mod dialogs;
mod folder_scanner;
mod gamepads;
mod geometry;
mod host_keys;
mod monitors;
mod sample_queue;
mod sound;
mod speaker;
mod ui;
mod view;

use anyhow::{Context, Result, bail};
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;

use crate::session::Session;
use app::App;
use dialogs::Answer;
#[cfg(windows)]
pub use dialogs::show_failure;

/// The connection to the desktop.
pub struct Display(EventLoop<Answer>);

pub fn connect() -> Option<Display> {
    let mut builder = EventLoop::with_user_event();
    // The default menu's Cmd+Q would end the process with no warning of an unsaved SAVE.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build().map(Display).ok()
}

/// Plays until the window is closed.
pub fn play(Display(event_loop): Display, session: Session) -> Result<()> {
    let mut app = App::new(session, event_loop.create_proxy());
    match event_loop.run_app(&mut app) {
        Err(EventLoopError::ExitFailure(_)) => bail!("the connection to the desktop was lost"),
        ended => ended.context("the window was lost")?,
    }
    app.outcome()
}
