//! Playing the session's sound, on a device that may come and go.

use std::time::{Duration, Instant};

use super::speaker::Speaker;
use crate::machine::sound::FrameSound;
use crate::message::Message;
use crate::session::Command;
use crate::session::settings::Settings;

const RETRY_INTERVAL: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct WindowSound {
    speaker: Option<Speaker>,
    /// Only a device that has been lost is tried again, since a host with none may be slow to say so.
    retry_at: Option<Instant>,
}

fn message(text: &str) -> Option<Command> {
    Some(Command::Show(Message::note(text)))
}

impl WindowSound {
    /// Gives a message for the user if there is no device.
    pub fn open(&mut self) -> Option<Command> {
        self.speaker = Speaker::open().ok();
        match self.speaker {
            Some(_) => None,
            None => message("there is no sound device to use, so it plays silently"),
        }
    }

    /// Changes to the host's default device when the one in use is lost, and gives a message about it.
    pub fn follow_device(&mut self, now: Instant) -> Option<Command> {
        if self.speaker.take_if(|speaker| speaker.is_lost()).is_some() {
            self.retry_at = Some(now + RETRY_INTERVAL);
            return message("the sound device has gone or changed, so it plays silently for now");
        }
        self.retry_at.filter(|&at| at <= now)?;
        self.speaker = Speaker::open().ok();
        self.retry_at = self.speaker.is_none().then_some(now + RETRY_INTERVAL);
        self.speaker.as_ref().and(message("the sound is back"))
    }

    pub fn play(&mut self, sound: &FrameSound, settings: &Settings) {
        if let Some(speaker) = &mut self.speaker {
            speaker.play_frame(sound, settings);
        }
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        if let Some(speaker) = &mut self.speaker {
            speaker.set_paused(is_paused);
        }
    }
}
