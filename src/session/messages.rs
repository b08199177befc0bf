//! The messages that the player is being shown.

use std::mem;
use std::time::Duration;

use crate::message::{Message, Severity};

const INFO_TIME: Duration = Duration::from_secs(8);

#[derive(Default)]
pub struct Messages {
    info: Option<Message>,
    /// When the info disappears. It is set at the first [`Self::expire`] after the info came.
    info_ends_at: Option<Duration>,
    error: Option<Message>,
    /// Why closing would lose something.
    risk: Option<Message>,
    things_at_risk: usize,
    /// Every message since the log was last taken.
    log: Vec<Message>,
    has_warned_of_loss: bool,
}

impl Messages {
    /// An error stays until the user dismisses it, or something succeeds that ends the trouble.
    /// Any other message is info, which goes after a few seconds.
    pub fn show(&mut self, message: Message) {
        self.log.push(message.clone());
        if message.severity() == Severity::Error {
            self.error = Some(message);
        } else {
            (self.info, self.info_ends_at) = (Some(message), None);
        }
    }

    /// Shows that closing would lose something, and tells whether this is the first such warning.
    pub fn warn_of_loss(&mut self, message: Message) -> bool {
        self.show(message);
        !mem::replace(&mut self.has_warned_of_loss, true)
    }

    /// `failure` is the number of things that are not stored, and why. Once dismissed, the risk
    /// shows again only if that number grows.
    pub fn set_risk(&mut self, failure: Option<(usize, String)>) {
        let (count, cause) = failure.unwrap_or_default();
        let before = mem::replace(&mut self.things_at_risk, count);
        if count > before && self.risk.is_none() {
            let risk = Message::error(format!(
                "something that you have made is not stored: {cause}"
            ))
            .and("It will be stored as soon as it can be, unless you close first");
            self.log.push(risk.clone());
            self.risk = Some(risk);
        } else if count == 0 && before > 0 {
            self.risk = None;
            if mem::take(&mut self.has_warned_of_loss) {
                self.clear_error();
            }
            self.show(Message::news("everything is stored now"));
        }
    }

    pub fn dismiss_risk(&mut self) {
        self.risk = None;
    }

    pub fn take_log(&mut self) -> Vec<Message> {
        mem::take(&mut self.log)
    }

    pub fn dismiss_info(&mut self) {
        self.info = None;
    }

    pub fn clear_error(&mut self) {
        self.error = None;
    }

    pub fn expire(&mut self, now: Duration) {
        if *self.info_ends_at.get_or_insert(now + INFO_TIME) <= now {
            self.info = None;
        }
    }

    pub fn info(&self) -> Option<&Message> {
        self.info.as_ref()
    }

    pub fn error(&self) -> Option<&Message> {
        self.error.as_ref()
    }

    pub fn risk(&self) -> Option<&Message> {
        self.risk.as_ref()
    }
}
