//! What the player is being told.

use std::fmt::Display;
use std::time::{Duration, Instant};

use crate::console;

const NEWS_TIME: Duration = Duration::from_secs(8);

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Messages {
    /// With the time at which it goes.
    news: Option<(String, Instant)>,
    trouble: Option<String>,
    /// Each goes to standard error too, where that does not spoil the picture.
    is_echoed: bool,
}

impl Messages {
    pub fn new(is_echoed: bool) -> Self {
        Self {
            is_echoed,
            ..Self::default()
        }
    }

    /// Shows a message for a while.
    pub fn say(&mut self, message: impl Display) {
        self.news = Some((self.echo(message), Instant::now() + NEWS_TIME));
    }

    /// Shows a message until the user has dealt with it.
    pub fn complain(&mut self, message: impl Display) {
        self.trouble = Some(self.echo(message));
    }

    pub fn complain_of(&mut self, outcome: anyhow::Result<()>) {
        if let Err(error) = outcome {
            self.complain(format_args!("{error:#}"));
        }
    }

    fn echo(&self, message: impl Display) -> String {
        if self.is_echoed {
            console::tell(&message);
        }
        console::printable(message)
    }

    pub fn resolve_trouble(&mut self) {
        self.trouble = None;
    }

    pub fn let_old_news_go(&mut self, now: Instant) {
        self.news.take_if(|(_, end)| *end <= now);
    }

    pub fn news(&self) -> Option<&str> {
        self.news.as_ref().map(|(text, _)| text.as_str())
    }

    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }
}
