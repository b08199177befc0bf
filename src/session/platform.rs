//! What a session needs from its host besides storage: a clock, somewhere to do slow work, and TOML.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::settings::TomlCodec;

pub trait Platform {
    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;
    /// The time since 1970.
    fn date(&self) -> Duration;
    /// Runs `work` on another thread, or at once if the host has no threads.
    fn spawn(&self, work: Box<dyn FnOnce() + Send>);

    fn toml_codec(&self) -> TomlCodec {
        TomlCodec::NATIVE
    }
}

/// The result of work that is being done in the background.
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn start(platform: &dyn Platform, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        // Sending fails only if the task has been dropped, and then nobody wants the result.
        platform.spawn(Box::new(move || drop(sender.send(work()))));
        Self(receiver)
    }

    /// Gives the result once, when it is ready.
    pub fn poll(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    pub fn wait(self) -> Option<T> {
        self.0.recv().ok()
    }
}
