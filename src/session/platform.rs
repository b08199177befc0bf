//! What a session needs from its host besides storage: a clock, somewhere to do slow work, TOML and the TS-Pico's host.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Result, bail};

use super::settings::TomlCodec;
use crate::machine::ts_pico::PicoHost;

pub trait Platform {
    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;
    /// The time since 1970.
    fn date(&self) -> Duration;
    /// Runs `work` on another thread, or at once if the host has no threads.
    fn spawn(&self, work: Box<dyn FnOnce() + Send>);

    /// The way to the user's TS-Pico host. It connects at the machine's first access.
    fn pico_host(&self) -> Result<Arc<dyn PicoHost>> {
        bail!("a TS-Pico host cannot be reached from here")
    }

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
