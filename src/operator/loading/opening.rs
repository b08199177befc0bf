//! The progress of opening a file, from its start until the caller has taken the result.

use std::mem;

use anyhow::{Context, Result};

use super::boot_trial::BootTrial;
use super::loader::{LoadProgress, Loader};
use crate::machine::{Keys, Machine};
use crate::message::Message;
use crate::operator::event::Event;
use crate::operator::running::Running;

/// A tape or a disk that is loading.
pub struct Loading {
    pub loader: Loader,
    /// Until this is over, the machine and the loader wait.
    pub boot_trial: Option<BootTrial>,
    /// What to go back to if the load fails.
    pub previous: (Machine, Running),
    /// The file's name, for an error.
    pub source: String,
    /// Reported only if the load succeeds.
    pub warnings: Vec<String>,
}

pub fn left_to_cartridge(source: &str) -> String {
    format!(
        "{source} is in the deck for the cartridge to load. To run it by itself, eject the cartridge"
    )
}

/// For a disk that starts no program. `fault` is what is wrong with its boot program, if it has one.
pub fn showing_catalogue(source: &str, fault: Option<String>) -> [Event; 2] {
    let (reason, plain) = match fault {
        Some(fault) => (
            format!("has a boot program that cannot run ({fault})"),
            "this disk's menu cannot run",
        ),
        None => ("has no boot program".to_string(), "this disk has no menu"),
    };
    let note = Message::note(format!("{source} {reason}, so its catalogue is shown"));
    let note = note.for_player(format!("{plain}. Choose a program from the list"));
    [Event::Message(note), Event::ShowCatalogue]
}

/// A player sees only the last message, so that one has the first few warnings too.
fn messages_of(warnings: &[String]) -> impl Iterator<Item = Message> {
    const MOST_SHOWN: usize = 3;
    let mut summary = warnings[..warnings.len().min(MOST_SHOWN)].join("; ");
    if warnings.len() > MOST_SHOWN {
        summary += &format!("; and {} more", warnings.len() - MOST_SHOWN);
    }
    let mut messages: Vec<Message> = warnings.iter().map(Message::warning).collect();
    let last = messages.pop().map(|last| last.for_player(summary));
    messages.into_iter().chain(last)
}

#[derive(Default)]
pub enum Opening {
    #[default]
    Idle,
    Loading(Box<Loading>),
    Ended(Result<()>),
}

impl Opening {
    pub fn is_loading(&self) -> bool {
        matches!(self, Self::Loading(_))
    }

    pub fn is_trying_boot_program(&self) -> bool {
        matches!(self, Self::Loading(loading) if loading.boot_trial.is_some())
    }

    /// Runs a frame of the boot program's trial, if one is under way.
    pub fn advance_boot_trial(&mut self, events: &mut Vec<Event>) {
        if let Self::Loading(loading) = self
            && let Some(verdict) = loading.boot_trial.as_mut().and_then(BootTrial::advance)
        {
            loading.boot_trial = None;
            if let Err(fault) = verdict {
                events.extend(showing_catalogue(&loading.source, Some(fault)));
                loading.loader.show_catalogue_instead();
            }
        }
    }

    /// The keys that the loader holds in the next frame, while it is at work.
    pub fn next_keys(&mut self) -> Option<Keys> {
        match self {
            Self::Loading(loading) => Some(loading.loader.next_keys()),
            _ => None,
        }
    }

    /// Call this after each frame. Tells whether a load has just ended, well or badly.
    pub fn advance(
        &mut self,
        machine: &mut Machine,
        running: &mut Running,
        events: &mut Vec<Event>,
    ) -> bool {
        let Self::Loading(loading) = self else {
            return false;
        };
        let result = match loading.loader.advance(machine) {
            Ok(LoadProgress::Loading) => return false,
            Ok(LoadProgress::Loaded) => Ok(()),
            Ok(LoadProgress::LeftToCartridge) => {
                loading.warnings.push(left_to_cartridge(&loading.source));
                Ok(())
            }
            Err(error) => Err(error).context(loading.source.clone()),
        };
        match result {
            Ok(()) => events.extend(messages_of(&loading.warnings).map(Event::Message)),
            Err(_) => (*machine, *running) = loading.previous.clone(),
        }
        *self = Self::Ended(result);
        true
    }

    /// Puts the previous machine back, and tells whether a tape was loading.
    pub fn cancel(&mut self, machine: &mut Machine, running: &mut Running) -> bool {
        let Self::Loading(loading) = mem::take(self) else {
            return false;
        };
        (*machine, *running) = loading.previous;
        true
    }

    pub fn take_result(&mut self) -> Option<Result<()>> {
        match mem::take(self) {
            Self::Ended(result) => return Some(result),
            other => *self = other,
        }
        None
    }
}
