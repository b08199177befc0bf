//! The real clock and threads, as a session's platform.

use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyhow::Result;

use super::pico_bridge::{PicoAddress, PicoBridge};
use crate::machine::ts_pico::PicoHost;
use crate::session::Platform;

/// The time on the clock that sessions run by.
pub fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// The time since 1970.
pub fn date() -> Duration {
    UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub struct System {
    /// With none, the TS-Pico's host is at its usual address.
    pub pico_address: Option<PicoAddress>,
}

impl Platform for System {
    fn now(&self) -> Duration {
        now()
    }

    fn date(&self) -> Duration {
        date()
    }

    fn spawn(&self, work: Box<dyn FnOnce() + Send>) {
        thread::spawn(work);
    }

    fn pico_host(&self) -> Result<Arc<dyn PicoHost>> {
        PicoAddress::or_usual(self.pico_address.as_ref()).map(PicoBridge::for_player)
    }
}
