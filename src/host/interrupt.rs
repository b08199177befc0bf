//! The signals that ask the process to end, caught so that it can finish its files first.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{io, thread};

#[cfg(unix)]
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

pub const POLLING_INTERVAL: Duration = Duration::from_millis(250);
/// The number of SIGINT.
const CTRL_C: usize = 2;

/// Holds the number of the signal that has come, or 0. The default value catches no signal.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicUsize>);

#[cfg(unix)]
impl Interrupt {
    /// Catches Ctrl+C and a request to terminate.
    pub fn for_script() -> Self {
        Self::catch(&[SIGINT, SIGTERM])
    }

    /// Also catches the loss of the terminal, so that the machine is autosaved then too.
    pub fn for_session() -> Self {
        Self::catch(&[SIGINT, SIGTERM, SIGHUP, SIGQUIT])
    }

    fn catch(signals: &[i32]) -> Self {
        let interrupt = Self::default();
        for &signal in signals {
            // Without the handler, the signal ends the program as usual.
            let _ = signal_hook::flag::register_usize(signal, interrupt.0.clone(), signal as usize);
        }
        interrupt
    }

    fn end_by(signal: i32) {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

/// Windows has no signals. Its Ctrl+C and Ctrl+Break count as SIGINT.
#[cfg(windows)]
impl Interrupt {
    pub fn for_script() -> Self {
        let interrupt = Self::default();
        let signal = interrupt.0.clone();
        // Without the handler, the key ends the program as usual.
        let _ = ctrlc::set_handler(move || signal.store(CTRL_C, Ordering::Relaxed));
        interrupt
    }

    pub fn for_session() -> Self {
        Self::for_script()
    }

    /// Gives the status that a Unix shell would.
    fn end_by(signal: i32) {
        std::process::exit(128 + signal);
    }
}

impl Interrupt {
    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Whether a signal has come that ends even a shell, where Ctrl+C ends only a command.
    pub fn is_final(&self) -> bool {
        ![0, CTRL_C].contains(&self.0.load(Ordering::Relaxed))
    }

    /// Does what Ctrl+C does.
    pub fn stop_command(&self) {
        let _ = self
            .0
            .compare_exchange(0, CTRL_C, Ordering::Relaxed, Ordering::Relaxed);
    }

    pub fn forget_ctrl_c(&self) {
        let _ = self
            .0
            .compare_exchange(CTRL_C, 0, Ordering::Relaxed, Ordering::Relaxed);
    }

    /// Long work calls this often, and stops at the error.
    pub fn check(&self) -> io::Result<()> {
        match self.has_come() {
            true => Err(io::Error::other("it was interrupted")),
            false => Ok(()),
        }
    }

    /// Ends the process by the signal, if one has come, so that a shell sees what happened.
    pub fn raise(&self) {
        if self.has_come() {
            Self::end_by(self.0.load(Ordering::Relaxed) as i32);
        }
    }

    /// Ends the process at most `grace` after `is_ending` holds, since it may be stuck on a full pipe.
    pub fn raise_within(&self, grace: Duration, is_ending: fn(&Self) -> bool) {
        let interrupt = self.clone();
        thread::spawn(move || {
            while !is_ending(&interrupt) {
                thread::sleep(POLLING_INTERVAL);
            }
            thread::sleep(grace);
            interrupt.raise();
        });
    }
}
