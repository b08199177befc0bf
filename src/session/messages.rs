//! The messages that the player is being shown.

use std::fmt::Display;
use std::time::Duration;

use crate::printable::printable;

const INFO_TIME: Duration = Duration::from_secs(8);

#[derive(Default)]
pub struct Messages {
    info: Option<String>,
    /// When the info disappears. It is set at the first [`Self::expire`] after the info came.
    info_ends_at: Option<Duration>,
    error: Option<String>,
    /// Why closing would lose something.
    risk: Option<String>,
    things_at_risk: usize,
    /// Every message since the log was last taken.
    log: Vec<String>,
    has_warned_of_loss: bool,
}

impl Messages {
    /// Shows a message for a few seconds.
    pub fn show_info(&mut self, message: impl Display) {
        (self.info, self.info_ends_at) = (Some(self.add_to_log(message)), None);
    }

    /// Shows a message until the user dismisses it, or something succeeds that ends the trouble.
    pub fn show_error(&mut self, message: impl Display) {
        self.error = Some(self.add_to_log(message));
    }

    /// Shows that closing would lose something, and tells whether this is the first such warning.
    pub fn warn_of_loss(&mut self, message: impl Display) -> bool {
        self.show_error(message);
        !std::mem::replace(&mut self.has_warned_of_loss, true)
    }

    /// `risk` has the number of things that closing would lose. Once dismissed, it shows again only if that grows.
    pub fn set_risk(&mut self, risk: Option<(usize, String)>) {
        let (count, text) = risk.unwrap_or_default();
        let before = std::mem::replace(&mut self.things_at_risk, count);
        if count > before && self.risk.is_none() {
            self.risk = Some(self.add_to_log(text));
        } else if count == 0 && before > 0 {
            self.risk = None;
            if std::mem::take(&mut self.has_warned_of_loss) {
                self.clear_error();
            }
            self.show_info("everything is stored now");
        }
    }

    pub fn dismiss_risk(&mut self) {
        self.risk = None;
    }

    pub fn risk(&self) -> Option<&str> {
        self.risk.as_deref()
    }

    /// Shows the error, if there is one.
    pub fn report(&mut self, result: anyhow::Result<()>) {
        if let Err(error) = result {
            self.show_error(format_args!("{error:#}"));
        }
    }

    fn add_to_log(&mut self, message: impl Display) -> String {
        let text = printable(message);
        self.log.push(text.clone());
        text
    }

    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.log)
    }

    pub fn clear_error(&mut self) {
        self.error = None;
    }

    pub fn expire(&mut self, now: Duration) {
        if *self.info_ends_at.get_or_insert(now + INFO_TIME) <= now {
            self.info = None;
        }
    }

    pub fn info(&self) -> Option<&str> {
        self.info.as_deref()
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }
}
