//! What a session needs from its host besides storage: a clock, somewhere to do slow work, TOML and the TS-Pico's host.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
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
pub struct Task<T> {
    result: Arc<Mutex<Option<T>>>,
    /// This closes when the work ends. A channel of each `T` would add much code to the web page.
    ended: Receiver<()>,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(platform: &dyn Platform, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (result, (sender, ended)) = (Arc::new(Mutex::new(None)), mpsc::channel());
        let shared = result.clone();
        platform.spawn(Box::new(move || {
            let value = work();
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(value);
            drop(sender);
        }));
        Self { result, ended }
    }

    /// Gives the result once, when it is ready.
    pub fn poll(&self) -> Option<T> {
        self.result.lock().ok()?.take()
    }

    pub fn wait(self) -> Option<T> {
        let _ = self.ended.recv();
        self.poll()
    }
}
