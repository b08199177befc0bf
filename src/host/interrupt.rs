//! The signals that ask the process to end, caught so that it can finish its files first.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{io, process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

const REQUESTS_TO_END: &[c_int] = &[
    SIGINT,
    SIGTERM,
    // Ctrl+Break
    #[cfg(windows)]
    signal_hook::consts::SIGBREAK,
];
const POLLING_INTERVAL: Duration = Duration::from_millis(250);
/// What a Unix shell gives for a program that Ctrl+C has ended.
const INTERRUPTED: i32 = 130;

/// Holds the number of the signal that has come, or 0. The default value catches no signal.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// Catches Ctrl+C and a request to terminate.
    pub fn for_script() -> Self {
        Self::catch(&[])
    }

    /// Also catches the loss of the terminal, so that the machine is autosaved then too.
    pub fn for_session() -> Self {
        Self::catch(&[
            #[cfg(unix)]
            signal_hook::consts::SIGHUP,
            #[cfg(unix)]
            signal_hook::consts::SIGQUIT,
        ])
    }

    fn catch(others: &[c_int]) -> Self {
        let interrupt = Self::default();
        for &signal in REQUESTS_TO_END.iter().chain(others) {
            // Without the handler, the signal ends the program as usual.
            let _ = flag::register_usize(signal, interrupt.0.clone(), signal as usize);
        }
        interrupt
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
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
        if !self.has_come() {
            return;
        }
        if cfg!(windows) {
            // No signal ends a process there, and `signal_hook` would abort as if it had crashed.
            process::exit(INTERRUPTED);
        }
        let _ = low_level::emulate_default_handler(self.0.load(Ordering::Relaxed) as c_int);
    }

    /// Ends the process at most `grace` after a signal, since it may be stuck on a full pipe.
    pub fn raise_within(&self, grace: Duration) {
        let interrupt = self.clone();
        thread::spawn(move || {
            while !interrupt.has_come() {
                thread::sleep(POLLING_INTERVAL);
            }
            thread::sleep(grace);
            interrupt.raise();
        });
    }
}
