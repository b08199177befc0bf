//! A command as a front end offers it.

use super::Command;
use crate::session::Session;
use crate::session::environment::FrontEnd;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    Action,
    Toggle,
    /// One of a set, of which one holds at a time.
    Choice,
}

/// Whether a row's command is on, or is the one that is chosen.
pub type RowState = fn(&Session, &Command) -> bool;

pub struct Row {
    pub label: &'static str,
    /// The shortcuts, such as `Ctrl+Shift+S`, with spaces between them.
    pub keys: &'static str,
    pub command: Command,
    pub kind: RowKind,
    state: RowState,
    front_ends: &'static [FrontEnd],
    condition: fn(&Session) -> bool,
}

pub enum MenuItem {
    Row(Row),
    Menu(&'static str, &'static [MenuItem]),
    /// A row that has only its keys, and is in no menu.
    Unlisted(Row),
    Separator,
    Note(&'static str),
    /// These four stand for items that depend on the user's files and settings.
    RecentFiles,
    BuiltInTapes,
    Runs,
    VolumeSlider,
}

/// The state of a command that only changes a setting.
pub fn in_settings(session: &Session, command: &Command) -> bool {
    matches!(command, Command::Set(change) if session.settings().has(change))
}

impl Row {
    /// The window and the page have a row, unless [`Self::in_front_ends`] says otherwise.
    pub const fn new(
        kind: RowKind,
        label: &'static str,
        keys: &'static str,
        command: Command,
    ) -> Self {
        Self {
            label,
            keys,
            command,
            kind,
            state: in_settings,
            front_ends: &[FrontEnd::Window, FrontEnd::Page],
            condition: |_| true,
        }
    }

    pub const fn with_state(mut self, state: RowState) -> Self {
        self.state = state;
        self
    }

    pub const fn in_front_ends(mut self, front_ends: &'static [FrontEnd]) -> Self {
        self.front_ends = front_ends;
        self
    }

    pub const fn only_when(mut self, condition: fn(&Session) -> bool) -> Self {
        self.condition = condition;
        self
    }

    pub fn is_in(&self, front_end: FrontEnd) -> bool {
        self.front_ends.contains(&front_end)
    }

    pub fn is_on(&self, session: &Session) -> bool {
        (self.state)(session, &self.command)
    }

    /// Whether the session's front end should offer the command now.
    pub fn is_offered(&self, session: &Session) -> bool {
        self.is_in(session.environment.front_end) && (self.condition)(session)
    }
}
